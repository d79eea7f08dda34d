"""Putting an Action together: a target, one or two skills, and a weapon."""

from dataclasses import dataclass, replace

from rules.audience import KNOWN
from rules.cards import Line, Who
from rules.common.targeting import Mark, marks
from rules.controls import Control, button, form_button
from rules.infinity import reading
from rules.infinity.actions import Act, fault_in
from rules.infinity.exchange import OpenAction, skills_of, weapons_for
from rules.infinity.options import ActionSkill, InfinityOptions
from rules.infinity.scene import Conflict, side_of
from rules.infinity.sheet import Sheet
from rules.infinity.skills import ATTACKS, name_of
from rules.view import View
from rules.words import signed


@dataclass(frozen=True)
class Chip:
    label: str
    pressed: bool
    # What its dial becomes when it is tapped.
    value: str


@dataclass(frozen=True)
class Board:
    marks: tuple[Mark, ...]
    # For a GM: the members of the acting side who could take the Action.
    actors: tuple[Chip, ...] = ()
    actor: Who | None = None
    short: tuple[Chip, ...] = ()
    long: tuple[Chip, ...] = ()
    weapons: tuple[Chip, ...] = ()
    working: tuple[Line, ...] = ()
    note: str = ""
    controls: tuple[Control, ...] = ()


def _may_act(view: View, sheet: Sheet) -> bool:
    scene = view.state.current(Conflict)
    floor = not scene.turn or (
        scene.side and scene.acting == side_of(sheet) and scene.pool(view.state, scene.side)
    )
    return (
        bool(floor)
        and scene.in_action(sheet)
        and sheet in view.state.present(Sheet)
        and not view.state.all(OpenAction)
    )


def board(view: View) -> Board:
    scene = view.state.current(Conflict)
    able = [sheet for sheet in view.playable if isinstance(sheet, Sheet) and _may_act(view, sheet)]
    ours = [sheet for sheet in able if not sheet.owners or sheet.played_by(view.seat)]
    actor = next((sheet for sheet in able if sheet == view.character), None) or (
        ours[0] if ours and scene.turn else None
    )
    actors = (
        tuple(Chip(sheet.name, sheet == actor, sheet.id) for sheet in ours) if ours[1:] and scene.turn else ()
    )
    if actor is None:
        return Board(marks(view, view.character))
    listed = skills_of(view.state, actor)
    by_id = {skill.id: skill for skill in listed}
    picked = [by_id[id] for id in view.dials.get("skills", "").split()[:2] if id in by_id]
    picked = picked[:1] if fault_in(picked) else picked
    short, long = (
        tuple(_chip(skill, picked) for skill in listed if skill.length == length)
        for length in ("short", "long")
    )
    drawn = Board(
        marks(view, actor),
        actors,
        view.who(actor),
        short,
        long,
        note="Choose one or two Short Skills, or a Long one.",
    )
    return _declaring(view, drawn, actor, picked) if picked else drawn


def _chip(skill: ActionSkill, picked: list[ActionSkill]) -> Chip:
    """A tap adds the skill if it fits, and otherwise takes it out or starts afresh with it."""
    if len(picked) < 2 and not fault_in([*picked, skill]):
        after = [*picked, skill]
    else:
        after = [other for other in picked if other != skill] if skill in picked else [skill]
    twice = " × 2" * (picked.count(skill) > 1)
    return Chip(skill.name + twice, skill in picked, " ".join(one.id for one in after))


def _declaring(view: View, drawn: Board, actor: Sheet, picked: list[ActionSkill]) -> Board:
    scene = view.state.current(Conflict)
    attack = next((skill for skill in picked if skill.rolls in ATTACKS), None)
    target = next(
        (
            view.state.get(Sheet, mark.who.character)
            for mark in drawn.marks
            if mark.chosen and not mark.hidden
        ),
        None,
    )
    if attack and target is None:
        return replace(drawn, note="Tap the target of the attack.")
    weapons = weapons_for(actor, attack) if attack else []
    weapon = next((one for one in weapons if one.id == view.dials.get("weapon")), next(iter(weapons), None))
    act = Act(
        skills=tuple(skill.id for skill in picked),
        target=target.id if attack and target else None,
        weapon=weapon.id if weapon else None,
    )
    chance = view.preview(act.order(character=actor.id))
    controls = [
        button("Declare", act, character=actor.id, hint=chance.hint if chance else "", style="primary")
    ]
    if scene.turn and (tally := scene.tally(actor)).reserve is None:
        reserving = Act(**act.model_dump(exclude_unset=True), reserve=True)
        hint = f"hold {signed(tally.due) if tally.due else 0} for a Reaction"
        controls.append(button("With a reserve", reserving, character=actor.id, hint=hint))
    controls.append(
        form_button("With a modifier", Act, args=act.order().args, character=actor.id, style="quiet")
    )
    return replace(
        drawn,
        weapons=tuple(Chip(f"{one.name} · DAM {one.dam}", one == weapon, one.id) for one in weapons),
        working=(
            *(chance.working if chance else ()),
            *_if_opposed(view, act, actor, target if attack else None),
        ),
        note="",
        controls=tuple(controls),
    )


def _if_opposed(view: View, act: Act, actor: Sheet, target: Sheet | None) -> list[Line]:
    """The chances against the target's two likely Reactions."""
    if target is None or not view.knows(target, KNOWN):
        return []
    scene, criticals = view.state.current(Conflict), view.state.one(InfinityOptions).criticals
    mine = next(attempt for attempt in act.attempts(view.state, actor) if attempt.at)
    due = scene.tally(target).reacting if scene.turn else 0
    odds = {
        skill: reading.odds(mine.target, target.target(skill)[0] + due, dice=mine.dice, criticals=criticals)
        for skill in (mine.skill, "dodge")
    }
    return [
        Line(label=f"Against {name_of(skill)}", text=reading.odds_in_words(*chances))
        for skill, chances in odds.items()
    ]
