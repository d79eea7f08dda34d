"""A character's attribute rolls, and the dashboard's row."""

from dataclasses import dataclass

from rules.core.characters import Character
from rules.core.game import Row
from rules.core.view import View
from rules.games.flare_fall.actions.attribute_rolls import AttributeRoll
from rules.games.flare_fall.advantage import on_a_roll, reasons_in_words, stated_advantage
from rules.games.flare_fall.options import ATTRIBUTES, FlareOptions
from rules.games.flare_fall.rolls import Test
from rules.games.flare_fall.scene import FlareScene
from rules.games.flare_fall.sheet import FlarePc, Sheet
from rules.games.flare_fall.wounds import Rest
from rules.ui.controls import Control, button, form_button, percent
from rules.ui.rolls import Rollable
from rules.values.words import counted, dotted


@dataclass(frozen=True)
class Actions:
    # Empty for a GM who is acting for nobody.
    character: str
    controls: tuple[Control, ...] = ()
    dc: int = 0
    advantage: int = 0
    dcs: tuple[tuple[str, int], ...] = ()
    rolls: tuple[Rollable, ...] = ()
    reasons: str = ""
    # Every attribute is still 0.
    blank: bool = False

    @property
    def by_key(self) -> dict[str, Rollable]:
        return {roll.key: roll for roll in self.rolls}


def actions(view: View) -> Actions | None:
    sheet, numbers = view.character, view.state.one(FlareOptions).numbers
    if not isinstance(sheet, Sheet):
        resting = view.seat.is_gm and not view.state.current(FlareScene).round
        return Actions("", (form_button("The party rests", Rest),)) if resting else None
    dc, advantage = view.dial("dc", numbers.medium, 0, 99), view.dial("advantage", 0, -20, 20)
    tests = [Test.of(sheet, name, dc, *stated_advantage(advantage)) for name in ATTRIBUTES]
    reasons = reasons_in_words(on_a_roll(sheet))
    return Actions(
        character=sheet.id,
        dc=dc,
        advantage=advantage,
        dcs=(("Easy", numbers.easy), ("Medium", numbers.medium), ("Hard", numbers.hard)),
        rolls=tuple(_rollable(sheet, test, dc, advantage) for test in tests),
        blank=isinstance(sheet, FlarePc) and not any(test.score for test in tests),
        reasons=dotted(*(f"{label}: {text}" for label, text in reasons.items() if text)),
    )


def _rollable(sheet: Sheet, test: Test, dc: int, advantage: int) -> Rollable:
    roll = AttributeRoll(attribute=test.attribute, dc=dc, advantage=advantage)
    control = button(test.attribute.capitalize(), roll, character=sheet.id)
    return Rollable(test.attribute, control, percent(test.chance), str(test.score))


def row(view: View, sheet: Character) -> Row:
    assert isinstance(sheet, Sheet)
    known = f"Threshold {sheet.threshold}"
    wounds = counted(sheet.wounds, "wound") if isinstance(sheet, FlarePc) and sheet.wounds else ""
    return Row(
        counters=("hp", "ap"),
        note=dotted(known, wounds),
        known=known,
        tags=tuple(tag.name for tag in sheet.tags),
    )
