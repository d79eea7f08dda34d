"""Tells one version of the pages from another, so that an old tab knows to reload."""

from functools import cache
from hashlib import blake2b

from django.conf import settings


@cache
def build() -> str:
    digest = blake2b(digest_size=6)
    for folder in ("static", "templates"):
        for path in sorted((settings.ASSETS_DIR / folder).rglob("*")):
            if path.is_file():
                digest.update(path.read_bytes())
    return digest.hexdigest()
