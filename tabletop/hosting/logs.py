import logging
from http import HTTPStatus


class RoutesNotPaths(logging.Filter):
    """Names a failed request by its route, because paths hold invite codes and personal links."""

    def filter(self, record: logging.LogRecord) -> bool:
        request, status = getattr(record, "request", None), getattr(record, "status_code", None)
        if request is None or status is None:
            return True
        match = getattr(request, "resolver_match", None)
        route = f"/{match.route}" if match else "(no route)"
        record.msg = "%s %s: %s %s"
        record.args = (status, HTTPStatus(status).phrase, request.method, route)
        if status < HTTPStatus.INTERNAL_SERVER_ERROR and record.exc_info:
            # The visitor's mistake, not the code's: its kind is enough.
            record.msg += f" ({type(record.exc_info[1]).__name__})"
            record.exc_info = None
        return True
