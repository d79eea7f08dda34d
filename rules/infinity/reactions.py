"""Reacting to an Action, and rolling it once nobody is left to."""

from collections.abc import Iterable
from typing import Annotated

from rules.audience import PUBLIC
from rules.cards import Line
from rules.command import Move
from rules.controls import Control, Offer, Preview, button, form_button, percent
from rules.events import Remark
from rules.game import Vocabulary
from rules.infinity import reading
from rules.infinity.exchange import (
    Attempt,
    Awaited,
    OpenAction,
    Opposing,
    Reaction,
    RollAction,
    RollDue,
    is_secret,
    opposed_by,
    require_weapon,
    skills_of,
    weapons_for,
)
from rules.infinity.ground import inches_between, standing
from rules.infinity.options import ActionSkill, InfinityOptions
from rules.infinity.rolls import throw
from rules.infinity.scene import Conflict
from rules.infinity.sheet import InfinityNpc, Sheet
from rules.infinity.skills import ATTACKS
from rules.model import Edit, Id, Number
from rules.refusal import Refusal
from rules.state import State
from rules.table import Table
from rules.view import View
from rules.words import listed

MOST_PLACED = 4
MODIFIER = Edit("Modifier", presets=("-6", "-3", "0", "3", "6"))


def find_skill(state: State, id: str) -> ActionSkill:
    for skill in state.one(InfinityOptions).skills:
        if skill.id == id:
            return skill
    raise Refusal("not_found", "There is no such Short or Long Skill in this campaign.")


def make_known(table: Table, *sheets: Sheet | None) -> None:
    npcs = (table.state.get(InfinityNpc, sheet.id) for sheet in sheets if sheet)
    table.put(*(npc.but(targeted=True) for npc in npcs if npc))


def require_able(table: Table, sheet: Sheet, skills: Iterable[ActionSkill]) -> None:
    in_action = table.state.current(Conflict).in_action(sheet)
    table.require(in_action, "out_of_action", f"{sheet.name} is out of action.")
    for skill in skills:
        mastered = skill in skills_of(table.state, sheet)
        table.require(mastered, "no_mastery", f"{skill.name} needs the Mastery {skill.mastery}.")


def in_plain_sight(table: Table) -> Sheet:
    """The command's character. To act or react gives a hidden NPC away."""
    sheet = table.actor(Sheet)
    if isinstance(sheet, InfinityNpc) and sheet.hidden:
        table.put(sheet := sheet.but(hidden=False))
    return sheet


def _short_skills(view: View) -> Iterable[tuple[str, str]]:
    skills = skills_of(view.state, view.character) if isinstance(view.character, Sheet) else []
    return [(skill.id, skill.name) for skill in skills if skill.length == "short"]


def _weapons(view: View) -> Iterable[tuple[str, str]]:
    return [(one.id, one.name) for one in view.character.weapons] if isinstance(view.character, Sheet) else []


def _opposing(view: View) -> Iterable[tuple[str, str]]:
    return [("usual", "As usual"), ("yes", "Yes"), ("no", "No")]


class React(Move):
    """React to an open Action with one Short Skill. `opposed` overrides whether it is rolled face to face."""

    slug = "react"
    caption = "React"

    action: Id
    skill: Annotated[Id, Edit("Skill", choices=_short_skills)]
    weapon: Annotated[Id | None, Edit("Another weapon", choices=_weapons, rare=True)] = None
    modifier: Annotated[Number, MODIFIER] = 0
    opposed: Annotated[Opposing, Edit("Face to face", choices=_opposing, rare=True)] = "usual"

    def _reaction(self, state: State, sheet: Sheet, action: OpenAction) -> Reaction:
        skill, tally = find_skill(state, self.skill), state.current(Conflict).tally(sheet)
        require_weapon(sheet, [skill], self.weapon)
        if not skill.rolls:
            return Reaction(id=sheet.id)
        due = (tally.reacting, "for acting again" if tally.reserve is None else "from the reserve")
        modifiers = (due, (self.modifier, ""))
        attempt = Attempt.of(sheet, skill, modifiers, action.character, self.weapon, burst=False)
        opposes = opposed_by(action.attempts, sheet.id, attempt.skill, self.opposed)
        return Reaction(id=sheet.id, attempt=attempt, opposes=opposes, secret=is_secret(sheet))

    def preview(self, view: View) -> Preview | None:
        sheet, action = view.character, view.state.get(OpenAction, self.action)
        if not (isinstance(sheet, Sheet) and action):
            return None
        reaction = self._reaction(view.state, sheet, action)
        if not (mine := reaction.attempt):
            return None
        working = (Line(label="Target", text=mine.sum),)
        if reaction.opposes is None:
            return Preview(f"{percent(reading.chance(mine.target))}%", working)
        theirs, criticals = action.attempts[reaction.opposes], view.state.one(InfinityOptions).criticals
        lose, win, neither = reading.odds(theirs.target, mine.target, dice=theirs.dice, criticals=criticals)
        return Preview(reading.odds_in_words(win, lose, neither), working)

    def _allow(self, table: Table, sheet: Sheet, action: OpenAction, skill: ActionSkill) -> None:
        if sheet.id == action.character:
            raise Refusal("own_action", "Nobody reacts to their own Action.")
        if isinstance(sheet, InfinityNpc) and not table.state.scene.has(sheet.id):
            raise Refusal("not_there", f"{sheet.name} is not in this scene.")
        require_able(table, sheet, [skill])
        if any(earlier.id == sheet.id for earlier in action.reactions):
            table.require(False, "one_reaction", "Each opponent reacts once to an Action.")
        else:
            asked = any(sheet.id in prompt.reactors for prompt in action.awaited(table.state))
            table.require(asked, "not_asked", f"That Action is not open to a Reaction from {sheet.name}.")
        table.require(skill.length == "short", "not_short", "A Reaction is one Short Skill.")

    def play(self, table: Table) -> None:
        sheet, scene = in_plain_sight(table), table.state.current(Conflict)
        action, skill = table.state.get(OpenAction, self.action), find_skill(table.state, self.skill)
        if action is None or not action.audience.includes(table.seat):
            raise Refusal("settled", "That Action has already been settled.")
        self._allow(table, sheet, action, skill)
        reaction = self._reaction(table.state, sheet, action)
        if reaction.attempt:
            reaction = reaction.but(die=throw(table, reaction.attempt.target)[0].die)
        # A second Reaction that the GM allows takes the place of the first.
        others = [one for one in action.reactions if one.id != sheet.id]
        if scene.turn and len(others) == len(action.reactions):
            table.put(scene.after_reaction(sheet))
        table.put(action := action.but(reactions=(*others, reaction)))
        make_known(table, sheet)
        for prompt in action.awaited(table.state):
            prompt.excuse(table, [sheet.id])
        table.follow_up(action, Remark(label=sheet.name, text=f"reacts with {skill.name}"))
        action.carry_on(table)


class LetPass(Move):
    """Make no Reaction, or no more of them: the Action is out of sight, or not worth it."""

    slug = "let_pass"
    caption = "No Reaction"

    prompt: Id

    def play(self, table: Table) -> None:
        table.owed(MayReact, self.prompt).dismiss(table)


class MayReact(Awaited):
    kind = "may_react"

    what: Annotated[str, PUBLIC]

    def _sheets(self, state: State) -> list[Sheet]:
        return [sheet for id in self.reactors if (sheet := state.get(Sheet, id))]

    def dismiss(self, table: Table) -> None:
        table.close(self)
        names = listed(sheet.name for sheet in self._sheets(table.state))
        table.follow_up(self, Remark(label="No Reaction", text=names))
        table.state.needed(OpenAction, self.card).carry_on(table)

    def offer(self, view: View) -> Offer:
        controls = []
        for place, sheet in enumerate(self._sheets(view.state) if view.may(self) else ()):
            controls += self._ways(view, sheet, first=not place)
        controls.append(button("No Reaction", LetPass(prompt=self.id)))
        if view.seat.is_gm and not self.for_gm:
            controls.append(button("Roll now", RollAction(action=self.card), style="quiet"))
        rule = self._on_the_map(view) or "React only with Line of Fire, or within the Zone of Control."
        return Offer("Reaction", tuple(controls), note=f"{self.what}. {rule}")

    def _on_the_map(self, view: View) -> str:
        """The nearest few. Whether there is Line of Fire is still the table's call."""
        action = view.state.get(OpenAction, self.card)
        return " ".join(
            f"{view.who(sheet).short_name} is {standing(view.state, inches)}."
            for sheet in self._sheets(view.state)[:MOST_PLACED]
            if action and (inches := inches_between(view.state, action.character, sheet.id)) is not None
        )

    def _ways(self, view: View, sheet: Sheet, *, first: bool) -> list[Control]:
        """For the first to react, the two usual Reactions are one tap. The form has the rest."""
        name, usual = view.who(sheet).short_name, _usual_reactions(view.state, sheet)
        args = {"action": self.card, **({"skill": usual[0].id} if usual else {})}
        if not first:
            return [form_button(f"{name} reacts", React, args=args, character=sheet.id)]
        controls: list[Control] = []
        for skill in usual:
            react = React(action=self.card, skill=skill.id)
            chance = view.preview(react.order(character=sheet.id))
            label = f"{name}: {skill.name}" if self.for_gm else skill.name
            hint = chance.hint if chance else ""
            controls.append(
                button(label, react, character=sheet.id, hint=hint, style="" if controls else "primary")
            )
        label = f"{name}: another way" if self.for_gm else "Another way"
        return [*controls, form_button(label, React, args=args, character=sheet.id, style="quiet")]


def _usual_reactions(state: State, sheet: Sheet) -> list[ActionSkill]:
    """To strike back, at range if they can, and to dodge."""
    skills = [skill for skill in skills_of(state, sheet) if skill.length == "short"]
    armed = [skill for skill in skills if skill.rolls in ATTACKS and weapons_for(sheet, skill)]
    armed.sort(key=lambda skill: skill.rolls != "ranged_combat")
    return armed[:1] + [skill for skill in skills if skill.rolls == "dodge"]


class NpcsMayReact(MayReact):
    kind = "npcs_may_react"
    for_gm = True


VOCABULARY = Vocabulary(moves=(React, LetPass, RollAction), documents=(MayReact, NpcsMayReact, RollDue))
