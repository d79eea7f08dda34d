"""The secrets inside links and API tokens."""

import hashlib

from tabletop.keys import new_key

CODE_LENGTH = 24


def new_code() -> str:
    """120 random bits, in letters and digits that are hard to mistake for one another."""
    return new_key() + new_key()


def digest(token: str) -> str:
    """Tokens are random, so a fast unsalted hash is enough to keep them out of the database."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
