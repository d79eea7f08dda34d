"""A text as a list of things, and back, for a field that changes its kind."""

import re
from collections.abc import Iterator
from itertools import count

from rules.values import limits
from rules.values.model import Thing
from rules.values.passages import passages_in
from rules.values.words import clipped

LONGEST_TEXT = 500
# A comma in brackets, or in a number such as 1,000, does not end a thing.
_PIECE = re.compile(r"(?:\([^()]*\)|\[\[[^\[\]]*\]\]|(?<=\d),(?=\d{3})|[^,])+")
_NAMELESS = "Note"


def as_things(text: str, earlier: tuple[Thing, ...]) -> tuple[Thing, ...]:
    """One for each part between commas. Any of `earlier` that it still names keeps its description."""
    if text == as_text(earlier):
        return earlier
    unused, ids = list(earlier), _free_ids(earlier)
    things = []
    for piece in _pieces(text):
        if known := next((thing for thing in unused if _words(thing) == piece), None):
            unused.remove(known)
            things.append(known)
        else:
            name = _name_for(piece)
            things.append(Thing(id=next(ids), name=name, description="" if name == piece else piece))
    return tuple(things)


def as_text(things: tuple[Thing, ...]) -> str:
    whole = ", ".join(map(_words, things))
    return whole if len(whole) <= LONGEST_TEXT else ", ".join(one.name for one in things)[:LONGEST_TEXT]


def _pieces(text: str) -> list[str]:
    pieces = [piece.strip() for piece in _PIECE.findall(text) if piece.strip()]
    # A passage for GMs that was cut at a comma would lose its marks.
    return [text] if passages_in(text) or len(pieces) > limits.LIST_ITEMS else pieces


def _name_for(piece: str) -> str:
    """A name hides nothing from players, so it stops at a passage for GMs, or at a link to a true name."""
    end = next((passage.start for passage in passages_in(piece)), len(piece))
    return clipped(piece[:end].partition("[[")[0], limits.NAME) or _NAMELESS


def _words(thing: Thing) -> str:
    """What did not fit in a name is whole in the description."""
    if thing.description and thing.name == _name_for(thing.description):
        return thing.description
    return thing.name


def _free_ids(taken: tuple[Thing, ...]) -> Iterator[str]:
    """They are the same each time, since a sheet that is out of play is fitted whenever it is read."""
    used = {thing.id for thing in taken}
    return (id for id in (f"typed-{number}" for number in count(1)) if id not in used)
