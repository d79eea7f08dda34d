"""What to tell people while nothing can be stored. No state is kept, so play resumes as soon as it can."""

import errno
import sqlite3
import sys
from collections.abc import Iterator
from http import HTTPStatus

from django.db import OperationalError
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views import defaults

from rules.values.refusal import Refusal

FULL = "The server's disk is full, so that was not saved. Ask the host to make room, then try again."
FAILING = "The server could not write to its disk, so that was not saved. Tell the host: it may be full."
BUSY = "The server's database is busy or locked, so that was not saved. Try again in a moment."
AWAY = "The server could not reach its database just now. Try again."

_BY_ERRNO = {errno.ENOSPC: FULL, errno.EDQUOT: FULL, errno.EFBIG: FAILING, errno.EROFS: FAILING}
_BY_SQLITE_CODE = {
    sqlite3.SQLITE_FULL: FULL,
    sqlite3.SQLITE_IOERR: FAILING,
    sqlite3.SQLITE_READONLY: FAILING,
    sqlite3.SQLITE_BUSY: BUSY,
    sqlite3.SQLITE_LOCKED: BUSY,
}
_BY_SQLSTATE = {"53100": FULL, "55P03": BUSY}


def refusal(error: BaseException) -> Refusal:
    return Refusal("unavailable", _explain(error) or AWAY)


def server_error(request: HttpRequest) -> HttpResponse:
    """The handler for 500, which unlike a middleware also hears of failures in other middleware."""
    return _answer(request, sys.exception()) or defaults.server_error(request)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Django takes a session that it could not save for one that was deleted, and blames the request."""
    return _answer(request, exception) or defaults.bad_request(request, exception)


def _answer(request: HttpRequest, error: BaseException | None) -> HttpResponse | None:
    sentence = _explain(error)
    if sentence is None:
        return None
    response = HttpResponse(sentence, content_type="text/plain; charset=utf-8")
    if "text/html" in request.headers.get("Accept", ""):
        # Drawn without the request, whose user and session are in the database.
        response = HttpResponse(render_to_string("503.html", {"sentence": sentence}))
    response.status_code = HTTPStatus.SERVICE_UNAVAILABLE
    return response


def _explain(error: BaseException | None) -> str | None:
    causes = list(_causes(error))
    for cause in causes:
        sentence = (
            _BY_ERRNO.get(getattr(cause, "errno", 0))
            # The low byte of SQLite's code is the kind of failure.
            or _BY_SQLITE_CODE.get(getattr(cause, "sqlite_errorcode", 0) & 0xFF)
            or _BY_SQLSTATE.get(getattr(cause, "sqlstate", ""))
        )
        if sentence:
            return sentence
    return AWAY if any(isinstance(cause, OperationalError) for cause in causes) else None


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    while error is not None:
        yield error
        error = error.__cause__ or error.__context__
