"""Static files. A page names them under the build's own address, which a browser may keep for good."""

import gzip
import re
from collections.abc import Iterator
from functools import cache
from hashlib import blake2b
from importlib.metadata import version
from posixpath import dirname, join, normpath

from django.conf import settings
from django.contrib.staticfiles.storage import StaticFilesStorage
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from whitenoise.middleware import WhiteNoiseMiddleware
from whitenoise.responders import StaticFile

FOR_GOOD = "public, max-age=31536000, immutable"
_VERSIONED = re.compile(r"/static/v-(?P<build>[0-9a-f]+)/(?P<name>.+)")
_IMPORT = re.compile(r'^import (?:[^"]* from )?"(\.[^"]+)";', re.MULTILINE)


@cache
def build() -> str:
    """Tells one version of the pages from another, so that an old tab knows to reload."""
    digest = blake2b(version("django-htmx").encode(), digest_size=6)
    for folder in ("static", "templates"):
        for path in sorted((settings.ASSETS_DIR / folder).rglob("*")):
            if path.is_file():
                digest.update(path.read_bytes())
    return digest.hexdigest()


class VersionedStorage(StaticFilesStorage):
    """The version is a folder's name, so modules can import each other by their plain names."""

    def url(self, name: str | None) -> str:
        return super().url(f"v-{build()}/{name}")


@cache
def imports_of(module: str) -> tuple[str, ...]:
    """Every module that one imports, at any depth."""
    found = [module]
    for each in found:
        found += [name for name in dict.fromkeys(_imported_by(each)) if name not in found]
    return tuple(found[1:])


def _imported_by(module: str) -> Iterator[str]:
    for name in _IMPORT.findall((settings.ASSETS_DIR / "static" / module).read_text(encoding="utf-8")):
        yield normpath(join(dirname(module), name))


class StaticFilesMiddleware(WhiteNoiseMiddleware):  # type: ignore[misc]  # WhiteNoise has no types.
    """WhiteNoise, answering with whole files: they are small, and ASGI cannot stream an ordinary file."""

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        versioned = _VERSIONED.fullmatch(request.path_info)
        if versioned:
            request.path_info = f"/static/{versioned['name']}"
        response: HttpResponseBase = super().__call__(request)
        # A tab from before an update may still ask for a picture, but must not keep it under the old address.
        if versioned and versioned["build"] == build() and response.status_code == 200:
            response["Cache-Control"] = FOR_GOOD
        return response

    @staticmethod
    def serve(static_file: StaticFile, request: HttpRequest) -> HttpResponse:
        headers = dict(request.META)
        if etag := headers.get("HTTP_IF_NONE_MATCH"):
            headers["HTTP_IF_NONE_MATCH"] = etag.removeprefix("W/")
        # A range of a file could not be compressed.
        headers.pop("HTTP_RANGE", None)
        found = static_file.get_response(request.method, headers)
        response = HttpResponse(status=found.status, headers=dict(found.headers))
        if found.file:
            with found.file:
                response.content = found.file.read()
            if "gzip" in headers.get("HTTP_ACCEPT_ENCODING", ""):
                _compress(response)
        response["Vary"] = "Accept-Encoding"
        return response


def _compress(response: HttpResponse) -> None:
    response.content = _gzipped(response.content)
    response["Content-Encoding"], response["Content-Length"] = "gzip", len(response.content)
    # The bytes differ from the file's, which makes its ETag a weak one. WhiteNoise knows it by the plain one.
    response["ETag"] = f"W/{response['ETag']}"


_gzipped = cache(gzip.compress)
