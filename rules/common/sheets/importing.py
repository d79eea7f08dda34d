"""Filling a sheet from a file."""

import re
from typing import Any

from pydantic import BaseModel, JsonValue

from rules.common.pictures import PictureName, SetPicture
from rules.core.characters import Character, Npc
from rules.core.events import Happened
from rules.core.game import Vocabulary
from rules.core.moves import Move
from rules.core.table import Table
from rules.formats.character_file import Kind
from rules.values import limits
from rules.values.audience import Secrecy, secrecy_of
from rules.values.model import LARGEST, Derived, Id, Track
from rules.values.refusal import Refusal
from rules.values.validation import edit_mark, model_within, validated

# An item's id becomes a step in the paths of its fields.
_ITEM_ID = re.compile(r"[0-9A-Za-z_-]{1,64}")
_A_KIND = {"pc": "a player character", "npc": "an NPC"}


class ImportCharacter(Move):
    """Make a character from the `sheet` of a character file, or put that sheet `onto` an existing one."""

    slug = "import_character"
    caption = "Import a character"

    game: Id
    kind: Kind
    sheet: dict[str, JsonValue]
    portrait: PictureName = ""
    onto: Id | None = None

    def play(self, table: Table) -> None:
        if self.game != table.game.slug:
            raise Refusal(
                "other_game",
                f"That file is for another game, “{self.game}”. This campaign plays {table.game.name}.",
            )
        before = self._existing(table) if self.onto else self._blank(table)
        data = _merged(table, type(before), before.model_dump(mode="json"), self.sheet, "sheet")
        after = validated(type(before), data | {"portrait": self.portrait or before.portrait})
        if (
            isinstance(before, Npc)
            and isinstance(after, Npc)
            and before.true_name
            and not self.sheet.get("true_name")
        ):
            # The file is from before the alias.
            after = after.but(
                name=before.name, true_name=before.true_name if after.name == before.name else after.name
            )
        table.put(after)
        what = f"a file onto the sheet of {before.name}" if self.onto else after.name
        table.emit(Happened(text=f"{table.seat.name} imported {what}.", document=after.id), about=[after])

    def _existing(self, table: Table) -> Character:
        character = table.controlled(Character, self.onto)
        if character.kind != self.kind:
            raise Refusal(
                "other_kind",
                f"That file holds {_A_KIND[self.kind]}, and {character.name} is {_A_KIND[character.kind]}.",
            )
        return character

    def _blank(self, table: Table) -> Character:
        table.make_room(1)
        if self.kind == "npc" and not table.seat.is_gm:
            raise Refusal("forbidden", "That file holds an NPC, which only a GM can import.")
        if "name" not in self.sheet:
            raise Refusal("invalid", "Name is needed.", field="name")
        if self.kind == "npc":
            return table.game.npc(id=table.new_id(), name="New")
        return table.game.pc(id=table.new_id(), name="New", owners=(table.seat.id,)).fresh(table.state)


def _merged(
    table: Table, model: type[BaseModel], own: dict[str, Any], given: dict[str, Any], path: str
) -> dict[str, Any]:
    """`own`, with those of the given values that the seat could also have typed in."""
    merged = dict(own)
    for name, value in given.items():
        at = f"{path}.{name[:64]}"
        if name not in model.model_fields:
            raise Refusal("invalid", f"The file has “{at}”, which is not a field of this sheet.", field=at)
        if not _may_set(table, model, name):
            continue
        declared = model.model_fields[name].annotation
        inner = model_within(declared)
        if inner and isinstance(value, dict) and not isinstance(own.get(name), list):
            value = _merged(table, inner, own.get(name) or {}, value, at)
        elif inner and isinstance(value, list) and not isinstance(own.get(name), dict):
            value = _items(table, inner, own.get(name) or [], value, at)
        elif isinstance(value, bool) and declared in (int, float, int | None):
            raise Refusal("invalid", f"The file’s “{at}” must be a number.", field=at)
        merged[name] = value
    if issubclass(model, Derived) and "current" in given:
        # The game works the maximum out after the move. Until then the track must not look full.
        merged["maximum"] = LARGEST
    # A track would quietly stop at its maximum.
    current, maximum = given.get("current"), merged.get("maximum", 0)
    above = isinstance(current, int) and isinstance(maximum, int) and current > maximum
    if above and issubclass(model, Track):
        raise Refusal("invalid", f"The file’s “{path}.current” is above its maximum.", field=path)
    return merged


def _may_set(table: Table, model: type[BaseModel], name: str) -> bool:
    mark = edit_mark(model, name)
    if mark is None:
        return False
    return table.seat.is_gm or not (mark.gm_only or secrecy_of(model, name) == Secrecy.GM)


def _length_of_dice(model: type[BaseModel], items: list[Any]) -> int:
    """Expressions are slow to check, so they are measured first."""
    names = [
        name for name in model.model_fields if (mark := edit_mark(model, name)) and mark.control == "dice"
    ]
    written = (item.get(name) for item in items if isinstance(item, dict) for name in names)
    return sum(len(text) for text in written if isinstance(text, str))


def _items(table: Table, model: type[BaseModel], own: list[Any], given: list[Any], path: str) -> list[Any]:
    """An item that is already on the sheet keeps whatever the seat may not set."""
    if len(given) > limits.LIST_ITEMS:
        raise Refusal("limit", f"The file’s “{path}” is over the limit of {limits.LIST_ITEMS} entries.")
    if _length_of_dice(model, given) > limits.DICE_IN_A_LIST:
        raise Refusal(
            "limit", f"The file’s “{path}” is over the limit of {limits.DICE_IN_A_LIST:,} characters of dice."
        )
    known = {item["id"]: item for item in own}
    items: dict[str, Any] = {}
    for number, item in enumerate(given, 1):
        if not isinstance(item, dict):
            raise Refusal("invalid", f"Entry {number} of the file’s “{path}” must be an object.", field=path)
        id = item.get("id")
        if not isinstance(id, str) or not _ITEM_ID.fullmatch(id) or id in items:
            id = table.new_id()
        items[id] = _merged(table, model, known.get(id, {"id": id}), item, f"{path}.{number}")
    return list(items.values())


VOCABULARY = Vocabulary(moves=(SetPicture, ImportCharacter))
