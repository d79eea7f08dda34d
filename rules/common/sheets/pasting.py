"""Filling many fields at once from lines of "name value"."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count
from typing import Annotated

from pydantic import JsonValue, StringConstraints

from rules.common.editing import editable_fields, in_words, label_of, report, report_value, rewritten
from rules.core.characters import Character
from rules.core.moves import Move
from rules.core.table import Table
from rules.core.view import View
from rules.engine.forms import fields_of
from rules.ui.cards import Line
from rules.ui.controls import Preview
from rules.ui.forms import Field
from rules.values.model import Edit
from rules.values.refusal import Refusal
from rules.values.words import clipped, counted, folded, listed

LONGEST = 4_000
MOST_LINES = 200
# The whole sheet is checked after each line, so a large one takes fewer: lines times its characters.
MOST_CHECKED = 4_000_000
SHORTEST_PREFIX = 3
_NUMBER = re.compile(r"[+-]?[0-9]{1,9}")
_NUMBERS = re.compile(rf"{_NUMBER.pattern}(?:[ /]+{_NUMBER.pattern})*")
_TRACK = re.compile(r"([0-9]{1,9}) ?/ ?([0-9]{1,9})")
_BULLET = re.compile(r"^(?:[-*•–]|[0-9]+[.)])\s+")
_SEPARATOR = re.compile(r"[:=\t]")

Values = dict[str, JsonValue]


@dataclass(frozen=True)
class Reading:
    """The character with every line that fits, and each other line with the reason."""

    character: Character
    filled: tuple[Line, ...]
    left: tuple[tuple[str, str], ...]


def read(character: Character, fields: Field, text: str, new_id: Callable[[], str]) -> Reading:
    targets, taken = _targets(fields), set[str]()
    entries = list(_entries(text))
    most = min(MOST_LINES, max(1, MOST_CHECKED // character.size))
    if len(entries) > most:
        raise Refusal("limit", f"Paste at most {counted(most, 'line')} at a time.", field="text")
    filled, left = [], []
    for entry in entries:
        try:
            name, value = _split(entry, targets)
            if target := _match(name, value, targets):
                name, values = label_of(target), _values(target, value)
            else:
                values = _new_number(character, fields, name, value, new_id)
            if taken & values.keys():
                raise Refusal("invalid", f"An earlier line already sets {name}.")
            character = rewritten(character, values)
        except Refusal as refusal:
            left.append((entry, refusal.message))
        else:
            taken.update(values)
            filled.append(Line(label=name, text=in_words(value)))
    return Reading(character, tuple(filled), tuple(left))


def _entries(text: str) -> Iterator[str]:
    for line in filter(None, map(str.strip, text.replace("\ufeff", "").splitlines())):
        parts = [part.strip() for part in re.split(r"[,;|]", line) if part.strip()]
        several = parts and all(part[0].isalpha() and part[-1].isdigit() for part in parts)
        yield from parts if several else [line]


def _key(name: str) -> str:
    return "".join(filter(str.isalnum, folded(name)))


def _numbers_in(field: Field) -> list[Field]:
    parts = () if field.control == "list" else field.children or (field,)
    return [part for part in parts if part.control in ("number", "counter") and part.editable]


def _targets(fields: Field) -> dict[str, Field]:
    """What a line can name: a single field, or something made of numbers, such as a track."""
    targets: dict[str, Field] = {}
    for field in fields.walk():
        single = not field.children and field.control not in ("list", "choices", "sides")
        renames_item = field.name == "name" and "." in field.path
        if field.editable and not renames_item and (single or _numbers_in(field)):
            targets.setdefault(_key(label_of(field)), field)
            targets.setdefault(_key(field.short), field)
    targets.pop("", None)
    return targets


def _split(entry: str, targets: dict[str, Field]) -> tuple[str, str]:
    line = _BULLET.sub("", entry).replace("−", "-")
    name, *rest = _SEPARATOR.split(line, maxsplit=1)
    if rest and (value := rest[0].strip(" \t:=")):
        return name.strip(" *"), value.replace("\t", " ")
    words = line.split()
    cuts = [(" ".join(words[:cut]), " ".join(words[cut:])) for cut in range(1, min(len(words), 12))]
    known = [(name, value) for name, value in reversed(cuts) if _key(name) in targets]
    numeric = [(name, value) for name, value in cuts if _NUMBERS.fullmatch(value)]
    known_numbers = [cut for cut in known if cut in numeric]
    known_texts = [cut for cut in known if not _numbers_in(targets[_key(cut[0])])]
    if found := known_numbers or known_texts or numeric or known:
        return found[0]
    raise Refusal("invalid", "A line needs a name and then a value.")


def _match(name: str, value: str, targets: dict[str, Field]) -> Field | None:
    key = _key(name)
    if key in targets or len(key) < SHORTEST_PREFIX:
        return targets.get(key)
    # A number fits only a number, or "Con 14" would become the Concept.
    numeric = bool(_NUMBERS.fullmatch(value))
    fits = [f for known, f in targets.items() if known.startswith(key) and bool(_numbers_in(f)) == numeric]
    paths = {field.path for field in fits}
    outermost = [field for field in fits if paths.isdisjoint(_around(field.path))]
    if len(outermost) > 1:
        raise Refusal("invalid", f"It fits {listed(map(label_of, outermost[:3]))}.")
    return outermost[0] if outermost else None


def _around(path: str) -> Iterator[str]:
    while path := path.rpartition(".")[0]:
        yield path


def _values(target: Field, value: str) -> Values:
    if parts := _numbers_in(target):
        numbers = [int(number) for number in _NUMBER.findall(value)]
        if not _NUMBERS.fullmatch(value) or len(numbers) > len(parts):
            raise Refusal("invalid", f"{label_of(target)} takes {counted(len(parts), 'whole number')}.")
        if "maximum" in target.by_name:
            if numbers[0] > numbers[-1]:
                raise Refusal("invalid", f"{label_of(target)} cannot be above its maximum.")
            return {f"{target.path}.current": numbers[0], f"{target.path}.maximum": numbers[-1]}
        return {part.path: number for part, number in zip(parts, numbers, strict=False)}
    if target.control == "long":
        return {target.path: _appended(target.value, value)}
    return {target.path: next((id for id, label in target.choices if _key(label) == _key(value)), value)}


def _appended(text: str, *lines: str) -> str:
    return "\n".join(filter(None, (text, *lines)))


def _new_number(
    character: Character, fields: Field, name: str, value: str, new_id: Callable[[], str]
) -> Values:
    """A new number or, from 0/4, a new track."""
    track = _TRACK.fullmatch(value)
    items = fields.find(character.open_tracks if track else character.open_numbers)
    if not (items and items.editable and (track or _NUMBER.fullmatch(value)) and any(map(str.isalpha, name))):
        raise Refusal("invalid", "Nothing on this sheet has that name.")
    if track and int(track[1]) > int(track[2]):
        raise Refusal("invalid", f"{name} cannot be above its maximum.")
    numbers = {"current": int(track[1]), "maximum": int(track[2])} if track else {"value": int(value)}
    id = new_id()
    return {f"{items.path}.{id}": {"id": id, "name": name, **numbers}}


class Paste(Move):
    """Fill fields from "name value" lines. With `keep_rest`, lines that fit nothing go to the notes."""

    slug = "paste"
    caption = "Paste values"

    text: Annotated[
        str,
        StringConstraints(strip_whitespace=True, min_length=1, max_length=LONGEST),
        Edit("Lines", control="long", help="A name and a value on each line. Write a track as 7/12."),
    ]
    keep_rest: bool = False

    def preview(self, view: View) -> Preview | None:
        character = view.state.get(Character, view.dials.get("character"))
        if character is None or not view.may(character):
            return None
        ids = map(str, count())
        reading = read(character, fields_of(view, character), self.text, lambda: next(ids))
        left = (Line(label="Not understood", text=f"“{clipped(line)}” {why}") for line, why in reading.left)
        return Preview(f"{counted(len(reading.filled), 'value')} to fill in", (*left, *reading.filled))

    def play(self, table: Table) -> None:
        character = table.actor(Character)
        before = editable_fields(table, character)
        reading = read(character, before, self.text, table.new_id)
        if reading.left and not self.keep_rest:
            raise Refusal(
                "not_understood",
                " ".join(["Not understood:", *(f"“{clipped(line)}” ({why})" for line, why in reading.left)]),
                field="text",
                retry={"label": "Fill in the rest, and keep these in Notes", "args": {"keep_rest": True}},
            )
        notes = _appended(reading.character.notes, *(line for line, _ in reading.left))
        table.put(after := rewritten(reading.character, {"notes": notes}))
        for field in editable_fields(table, after).walk():
            old = before.find(field.path)
            if old is None and field.control == "item":
                report(table, after, field, f"added {field.label}")
            elif old and old.value != field.value:
                report_value(table, after, old, field.value)
