"""A character's attribute rolls, and the dashboard's row."""

from dataclasses import dataclass

from rules.core.characters import Character
from rules.core.game import Row
from rules.core.view import View
from rules.games.flare_fall.advantage import on_a_roll, reasons_in_words, stated_advantage
from rules.games.flare_fall.options import ATTRIBUTES, FlareOptions
from rules.games.flare_fall.rolls import Test
from rules.games.flare_fall.scene import FlareScene
from rules.games.flare_fall.sheet import FlarePc, Sheet
from rules.games.flare_fall.wounds import Rest
from rules.ui.controls import Control, form_button, percent
from rules.values.words import counted, dotted


@dataclass(frozen=True)
class Actions:
    # Empty for a GM who is acting for nobody.
    character: str
    controls: tuple[Control, ...] = ()
    dc: int = 0
    advantage: int = 0
    dcs: tuple[tuple[str, int], ...] = ()
    # Each attribute's name, score and chance.
    attributes: tuple[tuple[str, int, int], ...] = ()
    reasons: str = ""
    # Every attribute is still 0.
    blank: bool = False

    @property
    def chances(self) -> dict[str, int]:
        return {name: chance for name, _, chance in self.attributes}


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
        attributes=tuple((test.attribute, test.score, percent(test.chance)) for test in tests),
        blank=isinstance(sheet, FlarePc) and not any(test.score for test in tests),
        reasons=dotted(*(f"{label}: {text}" for label, text in reasons.items() if text)),
    )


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
