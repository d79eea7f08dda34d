"""A hit, and the armor roll that turns it into Wounds."""

from collections.abc import Container
from fractions import Fraction
from typing import Annotated, Self

from rules.common.rolling import numbered
from rules.core.commands import Order
from rules.core.moves import Move
from rules.core.prompts import Prompt
from rules.core.state import State
from rules.core.table import Table
from rules.core.view import View
from rules.engine.permissions import perform
from rules.games.infinity import reading
from rules.games.infinity.reading import SIDES
from rules.games.infinity.rolls import Thrown, d20
from rules.games.infinity.sheet import Sheet
from rules.ui.cards import Handful, Line
from rules.ui.controls import Preview, percent
from rules.values.audience import PUBLIC, Seat, Secrecy
from rules.values.model import Edit, Id, Number
from rules.values.words import counted, possessive


class ArmorRolled(Thrown):
    kind = "armor_roll"

    # What the hit deals, which can be more than were left to lose.
    wounds: Annotated[int, PUBLIC]

    @property
    def repeatable(self) -> bool:
        """A character takes each hit once."""
        return self.who.character is None


class ArmorRoll(Move):
    """Roll d20 + Armor against Damage + the hit's Level of Effect. A character loses the Wounds."""

    slug = "armor_roll"
    caption = "Armor roll"
    rolls = True

    dam: Annotated[Number, Edit("Damage", suggests=13)]
    effect: Annotated[Number, Edit("Level of Effect")] = 0
    arm: Annotated[Number | None, Edit("Armor", needs="nobody")] = None
    # Keeps the working from players, for a Damage that is a secret.
    secret: bool = False

    def _arm(self, sheet: object) -> int:
        return self.arm if self.arm is not None else sheet.arm if isinstance(sheet, Sheet) else 0

    def preview(self, view: View) -> Preview:
        arm, against = self._arm(view.character), self.dam + self.effect
        unharmed = Fraction(
            sum(not reading.wounds_from(die, arm, against) for die in range(1, SIDES + 1)), SIDES
        )
        return Preview(f"{percent(unharmed)}% unharmed")

    def play(self, table: Table) -> None:
        sheet, die = table.character, table.dice.roll(d20(f"{possessive(table.who.name)} armor"))
        arm, against = self._arm(sheet), self.dam + self.effect
        wounds = lost = reading.wounds_from(die, arm, against)
        detail = ""
        if isinstance(sheet, Sheet) and wounds:
            lost = min(wounds, sheet.wounds.current)
            table.put(sheet.but(wounds=sheet.wounds.plus(-lost)))
            if lost == sheet.wounds.current:
                detail = "and out of action" if lost else "already at 0 Wounds"
        text = (
            f"{die} + Armor {arm} = {die + arm}, against Damage {self.dam} + Effect {self.effect} = {against}"
        )
        event = ArmorRolled(
            who=table.who,
            title=self.caption,
            dice=(Handful(faces=(numbered("d20", die),)),),
            verdict=counted(lost, "Wound") if wounds else "No harm",
            detail=detail,
            good=not wounds,
            working=(Line(label="Armor", text=text),),
            wounds=wounds,
            guarded=self.secret,
        )
        table.emit(event)


class Hit(Prompt):
    kind = "hit"
    dismissal = "No armor roll."

    dam: Annotated[int, PUBLIC]
    effect: Annotated[int, PUBLIC]
    # Dealt by an NPC that is kept secret.
    secret: Annotated[bool, PUBLIC] = False

    @property
    def roll(self) -> Order:
        return ArmorRoll(dam=self.dam, effect=self.effect, secret=self.secret).order(character=self.character)

    def clearance(self, seat: Seat, state: State) -> Secrecy | None:
        """It holds none of the victim's numbers, so players see that even a secret NPC owes the roll."""
        return PUBLIC if self.audience.includes(seat) and state.sees(seat, self.character or "") else None

    def for_viewer(self, visible: Container[str]) -> Self:
        return self.but(dam=0) if self.secret else self


def owes_armor(state: State, sheet: Sheet) -> bool:
    return any(hit.character == sheet.id for hit in state.all(Hit))


class TakeHit(Move):
    """Make the armor roll that a hit calls for."""

    slug = "take_hit"
    caption = "Roll armor"
    relays = True

    prompt: Id

    def play(self, table: Table) -> None:
        hit = table.owed(Hit, self.prompt)
        table.close(hit)
        perform(table.relay(hit.roll.but(audience="all" if hit.audience.everyone else "gm")))
