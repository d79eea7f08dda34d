"""Combat fumbles."""

from rules.common.turns.initiative import OrderedScene
from rules.core.commands import Order
from rules.core.events import Happened, Remark
from rules.core.game import Vocabulary
from rules.core.moves import GM_ONLY, Move
from rules.core.prompts import OpenRoll, Prompt
from rules.core.state import State
from rules.core.table import Table
from rules.core.view import View
from rules.dice.source import d
from rules.engine.approval import Dismiss
from rules.games.flare_fall.harm import follow_the_sheet, lose_hp
from rules.games.flare_fall.options import FlareOptions, Mishap
from rules.games.flare_fall.scene import Owed
from rules.games.flare_fall.sheet import Sheet
from rules.games.flare_fall.tags import Tag
from rules.ui.controls import Offer, button
from rules.values.model import Id
from rules.values.words import possessive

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
        card = table.emit(
            Happened(text=f"{possessive(sheet.name)} attack goes wild."), to=roll.audience, about=[sheet]
        )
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

    def offer(self, view: View) -> Offer:
        sheet = view.state.needed(Sheet, self.character)
        armed = any(weapon.held and not weapon.empty for weapon in sheet.weapons)
        side = [other for other in view.state.present(Sheet) if other.is_enemy == sheet.is_enemy and armed]
        controls = [
            button(
                "Themselves" if other == sheet else other.name, FriendlyFire(prompt=self.id, target=other.id)
            )
            for other in sorted(side, key=lambda other: other == sheet)
        ]
        controls.append(button("No attack", Dismiss(prompt=self.id), style="quiet"))
        return Offer("A fumbled attack", tuple(controls), note="Choose an ally in range, or else themselves.")


VOCABULARY = Vocabulary(moves=(FriendlyFire,), documents=(WildAttack,))
