"""The sides and their pools, a character's rolls, and the dashboard's row."""

import json
from dataclasses import dataclass

from rules import limits
from rules.cards import Who
from rules.characters import Character
from rules.controls import Control, Turn, button, form_button, percent
from rules.game import Row
from rules.infinity import reading
from rules.infinity.building import Totals, totals
from rules.infinity.initiative import EndConflict, NextTurn, PassSide
from rules.infinity.options import InfinityOptions
from rules.infinity.rolls import ArmorRoll, FaceToFace
from rules.infinity.scene import Conflict, Side
from rules.infinity.sheet import Sheet
from rules.infinity.skills import MASTERIES, SKILLS, name_of
from rules.view import View
from rules.words import counted, dotted, signed


def turn(view: View) -> Turn:
    scene, gm = view.state.current(Conflict), view.seat.is_gm
    if scene.side is None:
        label = "Next Turn" if scene.turn else "Roll initiative"
        begin = button(label, NextTurn(moment=scene.moment), style="primary", icon="roll")
        title, note = (
            ("The Turn is over", f"Turn {scene.turn}") if scene.turn else ("Anyone may act", scene.name)
        )
        return Turn(title, note, controls=(begin,) if gm and view.state.present(Sheet) else ())
    members = scene.members(view.state, scene.side)
    yours = any(sheet.played_by(view.seat) for sheet in members)
    left = counted(scene.pool(view.state, scene.side), "Action")
    controls = (button("Pass", PassSide(moment=scene.moment), icon="next"),) if yours or gm else ()
    return Turn(
        scene.side.name if yours else f"{scene.side.name} to act",
        f"Turn {scene.turn} · {left} left",
        yours,
        controls=controls,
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
    controls: tuple[Control, ...]


def sides(view: View) -> Sides | None:
    scene = view.state.current(Conflict)
    end = (button("End the conflict", EndConflict(), style="quiet"),) if view.seat.is_gm else ()
    return Sides(tuple(_pool(view, scene, side) for side in scene.sides), end) if scene.turn else None


def _pool(view: View, scene: Conflict, side: Side) -> Pool:
    members = []
    for sheet in scene.members(view.state, side):
        tally = scene.tally(sheet)
        reserve = "" if tally.reserve is None else f"Reserve {signed(tally.reserve) if tally.reserve else 0}"
        members.append(
            Member(
                view.who(sheet), signed(tally.due) if tally.due else "", reserve, not scene.in_action(sheet)
            )
        )
    left = scene.pool(view.state, side)
    initiative = f"Initiative {side.initiative}" if side.initiative else "No success"
    return Pool(
        side.name, initiative, side.id == scene.acting, (True,) * left + (False,) * side.used, tuple(members)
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
    uses = [
        (dotted(p.name, p.type), use, p.id) for p in sheet.masteries if (use := MASTERIES[p.name].skill)
    ]
    rolls = []
    for name, skill, pick in (
        *((name_of(s), s, "") for s in SKILLS),
        *uses,
        ("PH", "ph", ""),
        ("WIP", "wip", ""),
    ):
        target = sheet.target(skill)[0] + modifier
        args = json.dumps({"skill": skill, "modifier": modifier, "note": name[: limits.NAME] if pick else ""})
        rolls.append(Rollable(skill, name, target, percent(reading.chance(target)), args, pick))
    return Actions(
        sheet.id, controls, modifier, tuple(rolls), _figures(sheet, options), totals(sheet, options)
    )


def _figures(sheet: Sheet, options: InfinityOptions) -> str:
    first, second = sheet.mov(options)
    return f"MOV {first}-{second} · ARM {sheet.arm}"


def row(view: View, sheet: Character) -> Row:
    assert isinstance(sheet, Sheet)
    known = f"PH {sheet.ph} · WIP {sheet.wip}"
    return Row(
        counters=("wounds",),
        note=dotted(known, _figures(sheet, view.state.one(InfinityOptions))),
        known=known,
    )
