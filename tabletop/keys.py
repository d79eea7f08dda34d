"""Random identifiers."""

import secrets

_ALPHABET = "abcdefghijkmnpqrstuvwxyz23456789"


def new_key() -> str:
    """60 random bits that are safe in a URL, an element id and a field path."""
    bits = secrets.randbits(60)
    return "".join(_ALPHABET[bits >> shift & 31] for shift in range(0, 60, 5))
