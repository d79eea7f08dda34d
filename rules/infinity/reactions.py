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
from rules.infinity.exchange import Attempt, OpenAction, Reaction, opposed_by, skills_of, weapons_for
from rules.infinity.options import ActionSkill, InfinityOptions
from rules.infinity.rolls import throw
from rules.infinity.scene import Conflict
from rules.infinity.sheet import InfinityNpc, Sheet
from rules.infinity.skills import ATTACKS
from rules.model import Edit, Id, Number
from rules.prompts import Prompt
from rules.refusal import Refusal
from rules.state import State
from rules.table import Table
from rules.view import View
from rules.words import listed

MODIFIER = Edit("Modifier", presets=("-6", "-3", "0", "3", "6"))


def find_skill(state: State, sheet: Sheet, id: str) -> ActionSkill:
    for skill in state.one(InfinityOptions).skills:
        if skill.id == id:
            return skill
    raise Refusal("not_found", "There is no such Short or Long Skill in this campaign.")


def make_known(table: Table, *sheets: Sheet | None) -> None:
    npcs = (table.state.get(InfinityNpc, sheet.id) for sheet in sheets if sheet)
    table.put(*(npc.but(targeted=True) for npc in npcs if npc))


def carry_on(table: Table, id: str) -> None:
    """Once nobody is left to react, roll; or leave that to the actor, if the dice are theirs."""
    action = table.state.needed(OpenAction, id)
    if any(prompt.card == id for prompt in table.state.all(MayReact)):
        return
    if not action.attempts or (
        action.answerable_by(table.seat, table.state)
        and (table.seat.id == action.seat or not table.dice.typed)
    ):
        action.resolve(table)
    else:
        table.ask(RollDue, action)


class React(Move):
    """React to an open Action with one Short Skill. `opposed` overrides whether it is rolled face to face."""

    slug = "react"
    caption = "React"

    action: Id
    skill: Annotated[Id, Edit("Skill", choices=lambda view: _short_skills(view))]
    weapon: Id | None = None
    modifier: Annotated[Number, MODIFIER] = 0
    opposed: bool | None = None

    def _attempt(self, state: State, sheet: Sheet, actor: str | None) -> Attempt | None:
        skill, scene = find_skill(state, sheet, self.skill), state.current(Conflict)
        tally = scene.tally(sheet)
        due = (tally.reacting, "for acting again" if tally.reserve is None else "from the reserve")
        modifiers = (due if scene.turn else (0, ""), (self.modifier, ""))
        return Attempt.of(sheet, skill, modifiers, actor, self.weapon, burst=False) if skill.rolls else None

    def preview(self, view: View) -> Preview | None:
        sheet, action = view.character, view.state.get(OpenAction, self.action)
        attempt = (
            self._attempt(view.state, sheet, action.character)
            if isinstance(sheet, Sheet) and action
            else None
        )
        if not (sheet and action and attempt):
            return None
        place = opposed_by(action.attempts, sheet.id, attempt.skill, insist=self.opposed)
        if place is None:
            return Preview(
                f"{percent(reading.chance(attempt.target))}%", (Line(label="Target", text=attempt.sum),)
            )
        theirs, criticals = action.attempts[place], view.state.one(InfinityOptions).criticals
        lose, win, neither = reading.odds(
            theirs.target, attempt.target, dice=theirs.dice, criticals=criticals
        )
        return Preview(reading.odds_in_words(win, lose, neither), (Line(label="Target", text=attempt.sum),))

    def play(self, table: Table) -> None:
        sheet, scene = table.actor(Sheet), table.state.current(Conflict)
        prompt = next(
            (p for p in table.state.all(MayReact) if p.card == self.action and sheet.id in p.reactors), None
        )
        if prompt is None:
            raise Refusal("settled", f"That Action is no longer open to a Reaction from {sheet.name}.")
        action, skill = (
            table.state.needed(OpenAction, self.action),
            find_skill(table.state, sheet, self.skill),
        )
        table.require(skill.length == "short", "not_short", "A Reaction is one Short Skill.")
        table.require(
            skill in skills_of(table.state, sheet),
            "no_mastery",
            f"{skill.name} needs the Mastery {skill.mastery}.",
        )
        if attempt := self._attempt(table.state, sheet, action.character):
            reaction = Reaction(
                id=sheet.id,
                attempt=attempt,
                opposes=opposed_by(action.attempts, sheet.id, attempt.skill, insist=self.opposed),
            )
            table.put(
                action.but(
                    reactions=(*action.reactions, reaction),
                    faces=(*action.faces, throw(table, attempt.target)[0].die),
                )
            )
        if scene.turn:
            tally = scene.tally(sheet)
            table.put(scene.counting(sheet, count=tally.count + (tally.reserve is None), reserve=None))
        make_known(table, sheet)
        rest = tuple(id for id in prompt.reactors if id != sheet.id)
        table.put(prompt.but(reactors=rest)) if rest else table.close(prompt)
        table.follow_up(action, Remark(label=sheet.name, text=f"reacts with {skill.name}"))
        carry_on(table, action.id)


def _short_skills(view: View) -> Iterable[tuple[str, str]]:
    sheet = view.character
    return (
        [(s.id, s.name) for s in skills_of(view.state, sheet) if s.length == "short"]
        if isinstance(sheet, Sheet)
        else []
    )


class LetPass(Move):
    """Make no Reaction, or no more of them: the Action is out of sight, or not worth it."""

    slug = "let_pass"
    caption = "No Reaction"

    prompt: Id

    def play(self, table: Table) -> None:
        table.owed(MayReact, self.prompt).dismiss(table)


class RollAction(Move):
    """Roll an open Action against its Reactions. A GM can also use it to stop waiting for more."""

    slug = "roll_action"
    caption = "Roll"

    action: Id

    def play(self, table: Table) -> None:
        action = table.owed(OpenAction, self.action)
        if not table.seat.is_gm and any(prompt.card == action.id for prompt in table.state.all(MayReact)):
            raise Refusal("waiting", "This Action is waiting for Reactions. The GM can skip the wait.")
        action.resolve(table)


class MayReact(Prompt):
    kind = "may_react"

    what: Annotated[str, PUBLIC]
    actor: Annotated[Id, PUBLIC]
    reactors: Annotated[tuple[Id, ...], PUBLIC]

    def dismiss(self, table: Table) -> None:
        table.close(self)
        names = listed(sheet.name for id in self.reactors if (sheet := table.state.get(Sheet, id)))
        table.follow_up(self, Remark(label="No Reaction", text=names or "Nobody is left to make one."))
        carry_on(table, self.card)

    def offer(self, view: View) -> Offer:
        sheets = (
            [sheet for id in self.reactors if (sheet := view.state.get(Sheet, id))] if view.may(self) else []
        )
        controls = [
            control
            for place, sheet in enumerate(sheets)
            for control in self._ways(view, sheet, first=not place)
        ]
        controls.append(button("No Reaction", LetPass(prompt=self.id)))
        controls += [button("Roll now", RollAction(action=self.card), style="quiet")] * (
            view.seat.is_gm and not self.for_gm
        )
        return Offer(
            "Reaction",
            tuple(controls),
            note=f"{self.what}. React only with Line of Fire, or within the Zone of Control.",
        )

    def _ways(self, view: View, sheet: Sheet, *, first: bool) -> list[Control]:
        """The two usual Reactions are one tap, and the form has the rest."""
        name = f"{view.who(sheet).short_name}: " * self.for_gm
        skills = [skill for skill in skills_of(view.state, sheet) if skill.length == "short"]
        armed = [skill for skill in skills if skill.rolls in ATTACKS and weapons_for(sheet, skill)]
        usual = [
            *sorted(armed, key=lambda skill: skill.rolls != "ranged_combat")[:1],
            *(s for s in skills if s.rolls == "dodge"),
        ]
        controls: list[Control] = []
        for skill in usual if first else ():
            react = React(action=self.card, skill=skill.id)
            chance = view.preview(react.order(character=sheet.id))
            controls.append(
                button(
                    name + skill.name,
                    react,
                    character=sheet.id,
                    hint=chance.hint if chance else "",
                    style="" if controls else "primary",
                )
            )
        args = {"action": self.card, **({"skill": usual[0].id} if usual else {})}
        label = (
            f"{name}another way"
            if first and name
            else "Another way"
            if first
            else f"{view.who(sheet).short_name} reacts"
        )
        return [
            *controls,
            form_button(label, React, args=args, character=sheet.id, style="quiet" if first else ""),
        ]


class NpcsMayReact(MayReact):
    kind = "npcs_may_react"
    for_gm = True


class RollDue(Prompt):
    kind = "roll_due"

    def offer(self, view: View) -> Offer:
        action, criticals = view.state.get(OpenAction, self.card), view.state.one(InfinityOptions).criticals
        notes = []
        for reaction in action.reactions if action else ():
            if action and reaction.opposes is not None and (reactor := view.state.get(Sheet, reaction.id)):
                mine = action.attempts[reaction.opposes]
                odds = reading.odds(mine.target, reaction.attempt.target, dice=mine.dice, criticals=criticals)
                notes.append(f"Against {reactor.name}: {reading.odds_in_words(*odds)}.")
        return Offer(
            "Action",
            (button("Roll", RollAction(action=self.card), style="primary", icon="roll"),),
            note=" ".join(notes),
        )


VOCABULARY = Vocabulary(moves=(React, LetPass, RollAction), documents=(MayReact, NpcsMayReact, RollDue))
