"""Using a weapon, and being hurt by one."""

from typing import Annotated

from rules.core.events import Event
from rules.core.moves import Move
from rules.core.state import State
from rules.core.table import Table
from rules.core.view import View
from rules.games.afterhack.checks import Chance
from rules.games.afterhack.options import AfterhackOptions
from rules.games.afterhack.sheet import UNARMED, Sheet, Weapon
from rules.ui.cards import Card
from rules.ui.controls import Preview
from rules.values.audience import KNOWN, PUBLIC
from rules.values.model import Edit, Id, Number
from rules.values.refusal import Refusal
from rules.values.words import dotted, signed


class Damaged(Event):
    kind = "damaged"

    name: Annotated[str, PUBLIC]
    out: Annotated[bool, PUBLIC]
    damage: Annotated[int | None, KNOWN] = None
    working: Annotated[str, KNOWN] = ""

    def _result(self) -> str:
        harm = "is hit" if self.damage is None else f"takes {self.damage}"
        return f"{self.name} {harm}, and is out" if self.out else f"{self.name} {harm}"

    def sentence(self) -> str:
        return f"{self._result()}."

    def draw(self, card: Card) -> Card:
        if card.look != "roll":
            return super().draw(card)
        working = self.working and f"{self.working} (provisional)"
        # Whoever is hurt reads this card too, so it is never green.
        return card.but(detail=dotted(card.detail, self._result()), tone="accent").noting("Damage", working)


def hurt(table: Table, victim: Sheet, rolled: tuple[int, str], *terms: tuple[int, str]) -> Damaged:
    terms = (*terms, (-victim.armour, "armour"))
    damage = max(0, rolled[0] + sum(amount for amount, _ in terms))
    table.put(victim := victim.but(hit_points=victim.hit_points.plus(-damage)))
    words = " ".join((rolled[1], *(f"{signed(amount)} {reason}" for amount, reason in terms if amount)))
    return Damaged(
        name=victim.name, out=not victim.hit_points.current, damage=damage, working=f"{words} = {damage}"
    )


class Armed(Move):
    weapon: Id = UNARMED.id
    modifier: Annotated[Number, Edit("Modifier", presets=("-4", "-2", "0", "2", "4"))] = 0

    def held(self, sheet: Sheet) -> Weapon:
        for weapon in (*sheet.weapons, UNARMED):
            if weapon.id == self.weapon:
                return weapon
        raise Refusal("not_found", f"{sheet.name} has no such weapon.")

    def chance(self, state: State, sheet: Sheet) -> Chance:
        return Chance.of(
            [sheet.skill_with(self.held(sheet), state.one(AfterhackOptions))], (self.modifier, "")
        )

    def preview(self, view: View) -> Preview | None:
        return self.chance(view.state, view.character).preview if isinstance(view.character, Sheet) else None
