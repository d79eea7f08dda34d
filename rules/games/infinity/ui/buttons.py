"""A character's rolls, and their row on the dashboard."""

from dataclasses import dataclass

from rules.core.characters import Character
from rules.core.game import Row
from rules.core.view import View
from rules.games.infinity import reading
from rules.games.infinity.options import InfinityOptions
from rules.games.infinity.rolls import FaceToFace, NormalRoll
from rules.games.infinity.sheet import CHOSEN_SKILLS, MASTERY_PICKS, InfinityPc, Sheet
from rules.games.infinity.skills import MASTERIES, SKILLS, name_of
from rules.games.infinity.wounds import ArmorRoll
from rules.ui.controls import Control, button, form_button, percent
from rules.ui.rolls import Rollable
from rules.values import limits
from rules.values.words import dotted


@dataclass(frozen=True)
class Totals:
    """What is left to spend."""

    attributes: int
    choices: int
    skills: int
    masteries: int
    # None without a budget.
    money: float | None

    @property
    def unfinished(self) -> bool:
        return any((self.attributes, self.choices, self.skills, self.masteries))


def totals(sheet: Sheet, options: InfinityOptions) -> Totals | None:
    if not isinstance(sheet, InfinityPc) or sheet.veteran:
        return None
    money = None if options.budget is None else round(options.budget - sheet.gear_cost, 6)
    picks = MASTERY_PICKS - len(sheet.masteries)
    return Totals(sheet.attribute_points, CHOSEN_SKILLS - len(sheet.chosen), sheet.skill_points, picks, money)


@dataclass(frozen=True)
class Actions:
    # Empty for a GM who is acting for nobody.
    character: str
    controls: tuple[Control, ...]
    modifier: int = 0
    rolls: tuple[Rollable, ...] = ()
    figures: str = ""
    totals: Totals | None = None

    @property
    def by_key(self) -> dict[str, Rollable]:
        """By skill, or by the id of the Mastery that opens a use of one."""
        return {roll.key: roll for roll in self.rolls}

    @property
    def gives(self) -> dict[str, str]:
        return {name: kind.gives for name, kind in MASTERIES.items()}


def actions(view: View) -> Actions | None:
    sheet, options = view.character, view.state.one(InfinityOptions)
    id = sheet.id if sheet else None
    controls = tuple(form_button(move.caption, move, character=id) for move in (FaceToFace, ArmorRoll))
    if not isinstance(sheet, Sheet):
        return Actions("", controls) if view.seat.is_gm else None
    modifier = view.dial("modifier", 0, -99, 99)
    rolls = (
        *(_rollable(sheet, skill, name_of(skill), modifier) for skill in SKILLS),
        *(
            _rollable(sheet, use, dotted(pick.name, pick.type), modifier, pick.id)
            for pick in sheet.masteries
            if (use := MASTERIES[pick.name].skill)
        ),
        *(_rollable(sheet, attribute, name_of(attribute), modifier) for attribute in ("ph", "wip")),
    )
    return Actions(
        character=sheet.id,
        controls=controls,
        modifier=modifier,
        rolls=rolls,
        figures=_figures(sheet, options),
        totals=totals(sheet, options),
    )


def _rollable(sheet: Sheet, skill: str, name: str, modifier: int, mastery: str = "") -> Rollable:
    target = sheet.target(skill)[0] + modifier
    roll = NormalRoll(skill=skill, modifier=modifier, note=name[: limits.NAME] if mastery else "")
    control = button(name, roll, character=sheet.id)
    return Rollable(mastery or skill, control, percent(reading.chance(target)), str(target))


def _figures(sheet: Sheet, options: InfinityOptions) -> str:
    first, second = sheet.mov(options)
    return f"Armor {sheet.arm} · Movement {first} then {second}"


def row(view: View, sheet: Character) -> Row:
    assert isinstance(sheet, Sheet)
    known = f"Physique {sheet.ph} · Willpower {sheet.wip}"
    return Row(
        counters=("wounds",),
        note=dotted(known, _figures(sheet, view.state.one(InfinityOptions))),
        known=known,
    )
