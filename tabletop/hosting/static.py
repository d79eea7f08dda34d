from django.http import HttpRequest, HttpResponse
from whitenoise.middleware import WhiteNoiseMiddleware
from whitenoise.responders import StaticFile


class StaticFilesMiddleware(WhiteNoiseMiddleware):  # type: ignore[misc]  # WhiteNoise has no types.
    """WhiteNoise, answering with whole files: they are small, and ASGI cannot stream an ordinary file."""

    @staticmethod
    def serve(static_file: StaticFile, request: HttpRequest) -> HttpResponse:
        headers = dict(request.META)
        # Compression marks an ETag as weak, and WhiteNoise compares them letter for letter.
        if etag := headers.get("HTTP_IF_NONE_MATCH"):
            headers["HTTP_IF_NONE_MATCH"] = etag.removeprefix("W/")
        # A range of a file could not be compressed on the way out.
        headers.pop("HTTP_RANGE", None)
        found = static_file.get_response(request.method, headers)
        response = HttpResponse(status=found.status, headers=dict(found.headers))
        if found.file:
            with found.file:
                response.content = found.file.read()
        return response
