"""Conditions and other tags, and combat fumbles."""

from typing import Annotated

from rules.common.turns.initiative import OrderedScene
from rules.core.commands import Order
from rules.core.events import Remark
from rules.core.moves import GM_ONLY, Move
from rules.core.prompts import OpenRoll, Prompt
from rules.core.state import State
from rules.core.table import Table
from rules.dice.source import d
from rules.games.flare_fall.options import FlareOptions, Mishap
from rules.games.flare_fall.scene import Owed
from rules.games.flare_fall.sheet import Sheet
from rules.games.flare_fall.tags import EDGE, SCOPE, UNTIL, Affliction, Edge, Scope, Tag, Until, name_of
from rules.games.flare_fall.wounds import follow_the_sheet, lose_hp
from rules.values.model import Edit, Id, Phrase
from rules.values.refusal import Refusal
from rules.values.words import dotted, possessive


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
        usual = (name_of(word) for word in (self.condition, self.edge) if word != "none")
        name = self.name or next(usual, "")
        if not name:
            raise Refusal("invalid", "Choose a condition, advantage or disadvantage, or give it a name.")
        tag = Tag(id=table.new_id(), **{**self.model_dump(), "name": name})
        table.put(sheet.tagged(tag))
        table.tell(dotted(f"{sheet.name}: {name}", tag.meaning))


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
        table.tell(f"{sheet.name}: no longer {tag.name}.")


_TAGS: dict[Mishap, tuple[dict[str, str], ...]] = {
    "exposed": ({"name": "Exposed", "edge": "advantage", "on": "attacked"},),
    "shaken": ({"name": "Shaken", "edge": "disadvantage", "on": "all"},),
    "stunned_and_dazed": (
        {"name": "Stunned", "condition": "stunned"},
        {"name": "Dazed", "condition": "dazed"},
    ),
}


def fumble(table: Table, id: str | None, roll: OpenRoll) -> None:
    """Roll on the table for that character, and say so on the roll's card."""
    sheet = table.state.get(Sheet, id)
    if sheet is None or not table.state.current(OrderedScene).round:
        table.follow_up(roll, Remark(label="Fumble", text="The GM describes it."))
        return
    entries = table.state.one(FlareOptions).fumbles
    face = table.dice.roll(d(len(entries)))
    entry = entries[face - 1]
    table.follow_up(
        roll, Remark(label="Fumble", text=f"{sheet.name} rolls {face}: {entry.name}"), about=[sheet]
    )
    for tag in _TAGS.get(entry.effect, ()):
        table.put(
            sheet := sheet.tagged(Tag.model_validate({"id": table.new_id(), "until": "turn_end", **tag}))
        )
    if entry.effect == "lose_hp":
        lose_hp(table, sheet, 1)
    elif entry.effect == "drop":
        table.put(sheet.but(weapons=tuple(weapon.but(held=False) for weapon in sheet.weapons)))
    elif entry.effect == "attack_an_ally":
        card = table.tell(f"{possessive(sheet.name)} attack goes wild.", to=roll.audience, about=[sheet])
        table.put(WildAttack(id=table.new_id(), card=card, character=sheet.id, audience=roll.audience))
    # A focus that this breaks must not help the attack that is still under way.
    follow_the_sheet(table, table.state.needed(Sheet, sheet.id))


class FriendlyFire(Move):
    """Say whom a fumbled attack hits. It has advantage, and AP that are missing come off the next turn."""

    slug = "friendly_fire"
    caption = "Attack an ally"
    by = GM_ONLY

    prompt: Id
    target: Id

    def play(self, table: Table) -> None:
        prompt = table.owed(WildAttack, self.prompt)
        sheet = table.find(Sheet, prompt.character)
        table.close(prompt)
        weapon = next((weapon.id for weapon in sheet.weapons if weapon.held and not weapon.empty), "")
        args = {"target": self.target, "weapon": weapon or "-", "fumbled": True}
        order = Order.model_validate(
            {"move": "attack", "args": args, "character": sheet.id, "overrule": table.attempt.order.overrule}
        )
        table.game.read(order).play(table.relay(order))


class WildAttack(Prompt, Owed):
    kind = "wild_attack"
    for_gm = True

    def debt(self, state: State) -> str:
        return f"{possessive(state.needed(Sheet, self.character).name)} fumbled attack"
