"""A character's rolls, and their row on the dashboard."""

import json
from dataclasses import dataclass

from rules.core.characters import Character
from rules.core.game import Row
from rules.core.view import View
from rules.games.infinity import reading
from rules.games.infinity.options import InfinityOptions
from rules.games.infinity.rolls import FaceToFace
from rules.games.infinity.scene import Conflict
from rules.games.infinity.sheet import CHOSEN_SKILLS, MASTERY_PICKS, InfinityPc, Sheet
from rules.games.infinity.skills import MASTERIES, SKILLS, name_of
from rules.games.infinity.ui.board import may_act
from rules.games.infinity.wounds import ArmorRoll
from rules.ui.controls import Control, form_button, percent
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
class Rollable:
    skill: str
    name: str
    target: int
    chance: int
    args: str
    # The id of the pick that opens this use of the skill.
    mastery: str = ""


@dataclass(frozen=True)
class Actions:
    # Empty for a GM who is acting for nobody.
    character: str
    controls: tuple[Control, ...]
    modifier: int = 0
    rolls: tuple[Rollable, ...] = ()
    figures: str = ""
    totals: Totals | None = None
    # Whether their side has an Action for them to take.
    due: bool = False

    @property
    def by_skill(self) -> dict[str, Rollable]:
        return {one.skill: one for one in self.rolls if not one.mastery}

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
        *(_rollable(sheet, attribute, attribute.upper(), modifier) for attribute in ("ph", "wip")),
    )
    return Actions(
        character=sheet.id,
        controls=controls,
        modifier=modifier,
        rolls=rolls,
        figures=_figures(sheet, options),
        totals=totals(sheet, options),
        due=bool(view.state.current(Conflict).turn) and may_act(view, sheet),
    )


def _rollable(sheet: Sheet, skill: str, name: str, modifier: int, mastery: str = "") -> Rollable:
    target = sheet.target(skill)[0] + modifier
    args = {"skill": skill, "modifier": modifier, "note": name[: limits.NAME] if mastery else ""}
    return Rollable(skill, name, target, percent(reading.chance(target)), json.dumps(args), mastery)


def _figures(sheet: Sheet, options: InfinityOptions) -> str:
    first, second = sheet.mov(options)
    return f"ARM {sheet.arm} · MOV {first}-{second}"


def row(view: View, sheet: Character) -> Row:
    assert isinstance(sheet, Sheet)
    known = f"PH {sheet.ph} · WIP {sheet.wip}"
    return Row(
        counters=("wounds",),
        note=dotted(known, _figures(sheet, view.state.one(InfinityOptions))),
        known=known,
    )
