"""Putting tags on characters, and taking them off."""

from typing import Annotated

from rules.core.events import Happened
from rules.core.game import Vocabulary
from rules.core.moves import GM_ONLY, Move
from rules.core.table import Table
from rules.games.flare_fall.sheet import Sheet
from rules.games.flare_fall.tags import EDGE, SCOPE, UNTIL, Affliction, Edge, Scope, Tag, Until, name_of
from rules.values.model import Edit, Id, Phrase
from rules.values.refusal import Refusal
from rules.values.words import dotted


def afflict(table: Table, id: str, condition: Affliction) -> None:
    """A limb hit lasts until it is shaken off; anything else through the victim's next turn."""
    if condition != "none" and (sheet := table.state.get(Sheet, id)):
        tag = Tag(id=table.new_id(), name=name_of(condition), condition=condition)
        table.put(sheet.tagged(tag if condition.endswith("_hit") else tag.but(until="turn_end")))


class GiveTag(Move):
    """Give the character a condition, or advantage or disadvantage on stated rolls until a stated moment."""

    slug = "give_tag"
    caption = "Add a tag"
    by = GM_ONLY

    condition: Annotated[Affliction, Edit("Condition")] = "none"
    edge: Annotated[Edge, EDGE] = "none"
    on: Annotated[Scope, SCOPE] = "all"
    until: Annotated[Until, UNTIL] = "removed"
    name: Annotated[Phrase, Edit("Name", help="Optional.")] = ""

    def play(self, table: Table) -> None:
        sheet = table.actor(Sheet)
        name = self.name or next(
            (name_of(word) for word in (self.condition, self.edge) if word != "none"), ""
        )
        if not name:
            raise Refusal("invalid", "Choose a condition, advantage or disadvantage, or give it a name.")
        tag = Tag(id=table.new_id(), **{**self.model_dump(), "name": name})
        table.put(sheet.tagged(tag))
        table.emit(Happened(text=dotted(f"{sheet.name}: {name}", tag.meaning)))


def may_drop(tag: Tag) -> bool:
    return tag.is_focus or tag.condition == "hidden"


class DropTag(Move):
    """Drop a focus or stop hiding, at any time and for free. A GM can remove any tag."""

    slug = "drop_tag"
    caption = "Drop"

    tag: Id

    def play(self, table: Table) -> None:
        sheet = table.actor(Sheet)
        tag = next((tag for tag in sheet.tags if tag.id == self.tag), None)
        if tag is None:
            raise Refusal("not_found", "That has already ended.")
        if not (table.seat.is_gm or may_drop(tag)):
            raise Refusal("forbidden", f"Only a GM can end {tag.name}.")
        table.put(sheet.but(tags=tuple(other for other in sheet.tags if other != tag)))
        table.emit(Happened(text=f"{sheet.name}: no longer {tag.name}."))


VOCABULARY = Vocabulary(moves=(GiveTag, DropTag))
