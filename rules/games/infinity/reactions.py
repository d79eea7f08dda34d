"""Reacting to an Action."""

from collections.abc import Iterable
from typing import Annotated

from rules.common.maps.seeing import has_line_of_sight
from rules.common.targeting import make_known
from rules.core.events import Remark
from rules.core.moves import Move
from rules.core.state import State
from rules.core.table import Table
from rules.core.view import View
from rules.games.infinity import reading
from rules.games.infinity.actions import in_plain_sight, require_able
from rules.games.infinity.attempts import (
    Attempt,
    Opposing,
    Reaction,
    find_skill,
    opposed_by,
    require_weapon,
    skills_of,
)
from rules.games.infinity.on_a_map import notices
from rules.games.infinity.open_action import Awaited, OpenAction
from rules.games.infinity.options import ActionSkill, InfinityOptions
from rules.games.infinity.rolls import MODIFIER, d20
from rules.games.infinity.scene import Conflict, side_of
from rules.games.infinity.sheet import InfinityNpc, Sheet
from rules.games.infinity.skills import ATTACKS
from rules.ui.cards import Line
from rules.ui.controls import Preview, percent
from rules.values.audience import KNOWN, Seat
from rules.values.model import Edit, Id, Number
from rules.values.refusal import Refusal
from rules.values.words import possessive

CHANCES = "Chances"


def lying_in_wait(state: State, action: OpenAction) -> list[InfinityNpc]:
    """Hidden opponents. Nobody asks them, since the wait would give them away."""
    actor = state.needed(Sheet, action.character)
    hidden = (npc for npc in state.present(InfinityNpc) if npc.hidden and npc.status == "active")
    return [npc for npc in hidden if side_of(npc) != side_of(actor)]


def has_line_of_fire(state: State, seat: Seat, reactor: Sheet, action: OpenAction) -> bool:
    """The Zone of Control reaches through a wall, and an attack does not."""
    return action.in_plain_view or has_line_of_sight(state, seat, reactor.id, action.character or "")


def _reactors(view: View) -> list[Sheet]:
    """The form's character; or else those whom the GM still has to answer for, then those not asked."""
    if isinstance(view.character, Sheet):
        return [view.character]
    state = view.state
    asked = [sheet for prompt in state.all(Awaited) if prompt.for_gm for sheet in prompt.sheets(state)]
    unasked = (
        npc for one in state.all(OpenAction) for npc in (*lying_in_wait(state, one), *_unaware(state, one))
    )
    return [*asked, *(npc for npc in unasked if npc not in asked)]


def _unaware(state: State, action: OpenAction) -> list[InfinityNpc]:
    """Opponents to whom the map gives no Line of Fire. The GM can overrule it."""
    actor = state.needed(Sheet, action.character)
    opponents = (npc for npc in state.present(InfinityNpc) if side_of(npc) != side_of(actor))
    return [npc for npc in opponents if not notices(state, npc.id, actor.id)]


def _names(view: View) -> Iterable[tuple[str, str]]:
    return [(one.id, f"{one.name}, hidden" if one.is_hidden else one.name) for one in _reactors(view)]


def _short_skills(view: View) -> Iterable[tuple[str, str]]:
    skills = (skill for sheet in _reactors(view) for skill in skills_of(view.state, sheet))
    return {skill.id: skill.name for skill in skills if skill.length == "short"}.items()


def _weapons(view: View) -> Iterable[tuple[str, str]]:
    return {weapon.id: weapon.name for sheet in _reactors(view) for weapon in sheet.weapons}.items()


def _opposing(view: View) -> Iterable[tuple[str, str]]:
    return [("usual", "As usual"), ("yes", "Yes"), ("no", "No")]


class React(Move):
    """React to an open Action with one Short Skill. `opposed` overrides whether it is rolled face to face."""

    slug = "react"
    caption = "React"

    action: Id
    # In place of the command's character.
    reactor: Annotated[Id | None, Edit("Who", needs="nobody", choices=_names)] = None
    skill: Annotated[Id, Edit("Skill", choices=_short_skills)]
    weapon: Annotated[Id | None, Edit("Another weapon", choices=_weapons, rare=True)] = None
    modifier: Annotated[Number, MODIFIER] = 0
    opposed: Annotated[Opposing, Edit("Face to face", choices=_opposing, rare=True)] = "usual"
    in_sight: Annotated[bool, Edit("Has Line of Fire, whatever the map says", rare=True)] = False

    def against(self, state: State, sheet: Sheet, action: OpenAction) -> Reaction:
        skill, tally = find_skill(state, self.skill), state.current(Conflict).tally(sheet)
        require_weapon(sheet, [skill], self.weapon)
        if not skill.rolls:
            return Reaction(id=sheet.id)
        due = (tally.reacting, "for acting again" if tally.reserve is None else "from the reserve")
        modifiers = (due, (self.modifier, ""))
        attempt = Attempt.of(sheet, skill, modifiers, action.character, self.weapon, burst=False)
        opposes = opposed_by(action.attempts, sheet.id, attempt.skill, self.opposed)
        return Reaction(id=sheet.id, attempt=attempt, opposes=opposes, secret=sheet.is_secret)

    def preview(self, view: View) -> Preview | None:
        sheet = view.state.get(Sheet, self.reactor) if self.reactor else view.character
        action = view.state.get(OpenAction, self.action)
        if not (isinstance(sheet, Sheet) and action and view.knows(action, KNOWN)):
            return None
        reaction = self.against(view.state, sheet, action)
        if not (mine := reaction.attempt):
            return None
        working = (Line(label="Target", text=mine.sum),)
        if reaction.opposes is None:
            return Preview(f"{percent(reading.chance(mine.target))}%", working)
        theirs, criticals = action.attempts[reaction.opposes], view.state.one(InfinityOptions).criticals
        lose, win, neither = reading.odds(theirs.target, mine.target, dice=theirs.dice, criticals=criticals)
        chances = Line(label=CHANCES, text=reading.odds_in_words(win, lose, neither))
        return Preview(f"{percent(win)}% to win", (*working, chances))

    def _allow(self, table: Table, sheet: Sheet, action: OpenAction, skill: ActionSkill) -> None:
        if sheet.id == action.character:
            raise Refusal("own_action", "Nobody reacts to their own Action.")
        if isinstance(sheet, InfinityNpc) and not table.state.scene.has(sheet.id):
            raise Refusal("not_there", f"{sheet.name} is not in this scene.")
        require_able(table, sheet, [skill])
        asked = any(sheet.id in prompt.reactors for prompt in action.awaited(table.state))
        asked = asked or sheet in lying_in_wait(table.state, action)
        if any(earlier.id == sheet.id for earlier in action.reactions):
            table.require(False, "one_reaction", "Each opponent reacts once to an Action.")
        else:
            table.require(asked, "not_asked", f"That Action is not open to a Reaction from {sheet.name}.")
        table.require(skill.length == "short", "not_short", "A Reaction is one Short Skill.")
        # A GM who brings in someone who was not asked has overruled the map already.
        if asked and skill.rolls in ATTACKS and not self.in_sight:
            clear = has_line_of_fire(table.state, table.seat, sheet, action)
            table.require(clear, "no_line_of_sight", f"{sheet.name} has no Line of Fire from there.")

    def play(self, table: Table) -> None:
        if self.reactor:
            table = table.relay(table.attempt.order.but(character=table.controlled(Sheet, self.reactor).id))
        sheet, scene = table.actor(Sheet), table.state.current(Conflict)
        action, skill = table.state.get(OpenAction, self.action), find_skill(table.state, self.skill)
        if action is None or not action.audience.includes(table.seat):
            raise Refusal("settled", "That Action has already been settled.")
        self._allow(table, sheet, action, skill)
        reaction = self.against(table.state, sheet, action)
        if reaction.attempt:
            reaction = reaction.but(die=table.dice.roll(d20(f"{possessive(sheet.name)} Reaction")))
        # A second Reaction that the GM allows takes the place of the first.
        others = [one for one in action.reactions if one.id != sheet.id]
        if scene.turn and len(others) == len(action.reactions):
            table.put(scene.after_reaction(sheet))
        table.put(action := action.but(reactions=(*others, reaction)))
        make_known(table, in_plain_sight(table))
        for prompt in action.awaited(table.state):
            prompt.excuse(table, [sheet.id])
        table.follow_up(action, Remark(label=sheet.name, text=f"reacts with {skill.name}"))
        action.carry_on(table)
