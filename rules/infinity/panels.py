"""The sides and their pools, a character's rolls, and the dashboard's row."""

import json
from dataclasses import dataclass
from itertools import takewhile

from rules import limits
from rules.cards import Who
from rules.characters import Character
from rules.controls import Control, Turn, button, form_button, percent
from rules.game import Row
from rules.infinity import reading
from rules.infinity.building import Totals, totals
from rules.infinity.exchange import OpenAction
from rules.infinity.initiative import EndConflict, NextTurn, PassSide
from rules.infinity.options import InfinityOptions
from rules.infinity.rolls import ArmorRoll, FaceToFace
from rules.infinity.scene import Conflict, Side, in_the_open, side_of
from rules.infinity.sheet import Sheet
from rules.infinity.skills import MASTERIES, SKILLS, name_of
from rules.view import View
from rules.words import counted, dotted, signed


def as_modifier(amount: int) -> str:
    return signed(amount).replace(" ", "") if amount else "0"


def run_by(view: View) -> list[Sheet]:
    """A seat's own characters, and for a GM those that nobody plays."""
    sheets = (sheet for sheet in view.playable if isinstance(sheet, Sheet))
    return [sheet for sheet in sheets if sheet.played_by(view.seat) or not view.state.players_of(sheet)]


def may_act(view: View, sheet: Sheet) -> bool:
    state, scene = view.state, view.state.current(Conflict)
    if state.all(OpenAction) or sheet not in state.present(Sheet) or not scene.in_action(sheet):
        return False
    if not scene.turn:
        return True
    return scene.side is not None and scene.acting == side_of(sheet) and scene.pool(state, scene.side) > 0


def turn(view: View) -> Turn:
    scene, gm = view.state.current(Conflict), view.seat.is_gm
    end = (button("End the conflict", EndConflict(), style="quiet"),) if gm and scene.turn else ()
    if scene.side is None:
        label = "Next Turn" if scene.turn else "Roll initiative"
        begin = button(label, NextTurn(moment=scene.moment), style="primary", icon="roll")
        controls = (begin, *end) if gm and in_the_open(view.state) else end
        if scene.turn:
            return Turn("The Turn is over", f"Turn {scene.turn}", controls=controls)
        return Turn("Anyone may act", scene.name, controls=controls)
    members = scene.members(view.state, scene.side)
    own = [sheet for sheet in members if sheet.played_by(view.seat)]
    able = [view.who(sheet).short_name for sheet in own if scene.in_action(sheet)]
    may_pass = (own or gm) and not view.state.all(OpenAction)
    return Turn(
        able[0] if able else f"{scene.side.name} to act",
        f"Turn {scene.turn} · {counted(scene.pool(view.state, scene.side), 'Action')} left",
        bool(able),
        controls=(button("Pass", PassSide(moment=scene.moment), icon="next"), *end) if may_pass else end,
    )


@dataclass(frozen=True)
class Member:
    who: Who
    # What their next roll takes, and what they hold in reserve.
    penalty: str
    reserve: str
    out: bool


@dataclass(frozen=True)
class Pool:
    name: str
    initiative: str
    acting: bool
    gems: tuple[bool, ...]
    members: tuple[Member, ...]

    @property
    def left(self) -> int:
        return sum(self.gems)


@dataclass(frozen=True)
class Sides:
    pools: tuple[Pool, ...]
    # Whether this seat has an Action to declare.
    due: bool


def sides(view: View) -> Sides | None:
    scene = view.state.current(Conflict)
    if not scene.turn:
        return None
    passed = list(takewhile(lambda side: side != scene.side, scene.sides))
    pools = tuple(_pool(view, scene, side, passed=side in passed) for side in scene.sides)
    return Sides(pools, any(may_act(view, sheet) for sheet in run_by(view)))


def _pool(view: View, scene: Conflict, side: Side, *, passed: bool) -> Pool:
    """A side that has passed has lost what was left."""
    return Pool(
        name=side.name,
        initiative=f"Initiative {side.initiative}" if side.initiative else "No success",
        acting=side.id == scene.acting,
        gems=(not passed,) * scene.pool(view.state, side) + (False,) * side.used,
        members=tuple(_member(view, scene, sheet) for sheet in scene.members(view.state, side)),
    )


def _member(view: View, scene: Conflict, sheet: Sheet) -> Member:
    tally = scene.tally(sheet)
    return Member(
        who=view.who(sheet),
        penalty=as_modifier(tally.due) if tally.due else "",
        reserve="" if tally.reserve is None else f"Reserve {as_modifier(tally.reserve)}",
        out=not scene.in_action(sheet),
    )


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
