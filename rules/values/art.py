"""Pictures that come with Tabletop. A document names one as it would an upload."""

import re

# No upload's name has a colon.
_PREFIX = "art:"
_NAME = re.compile(rf"{_PREFIX}([a-z-]+/[a-z-]+)")


def art_of(game: str, name: str) -> str:
    """Numbered copies share a picture: that of "The Guard 2" is the game's "guard"."""
    words = re.findall("[a-z]+", name.lower().removeprefix("the "))
    return f"{_PREFIX}{game}/{'-'.join(words)}"


def art_file(picture: str) -> str:
    """Its path among the static files, or "" for any other picture."""
    found = _NAME.fullmatch(picture)
    return f"art/{found[1]}.svg" if found else ""
