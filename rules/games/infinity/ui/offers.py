"""The buttons that each prompt offers."""

from collections.abc import Iterator

from rules.core.game import Offers
from rules.core.view import View
from rules.games.infinity import reading
from rules.games.infinity.actions import obstacles_to_reacting
from rules.games.infinity.attempts import usual_reactions
from rules.games.infinity.on_a_map import inches_between, notices, standing
from rules.games.infinity.open_action import LetPass, MayReact, NpcsMayReact, OpenAction, RollAction, RollDue
from rules.games.infinity.options import ActionSkill, InfinityOptions
from rules.games.infinity.reactions import CHANCES, React, has_line_of_fire, lying_in_wait
from rules.games.infinity.rolls import NormalRoll
from rules.games.infinity.scene import RollValor, ValorPrompt
from rules.games.infinity.sheet import Sheet
from rules.games.infinity.skills import ATTACKS
from rules.games.infinity.wounds import Hit, TakeHit
from rules.ui.controls import Control, Offer, Preview, Style, button, form_button
from rules.values.words import possessive

MOST_PLACED = 4


def hit_offer(prompt: Hit, view: View) -> Offer:
    sheet = view.state.needed(Sheet, prompt.character)
    known = view.seat.is_gm or not prompt.secret
    chance = view.preview(prompt.roll) if known and view.may(prompt) else None
    roll = button(
        f"Roll {possessive(view.who(sheet).short_name)} armor",
        TakeHit(prompt=prompt.id),
        hint=chance.hint if chance else "",
        style="primary",
    )
    dam = f"Damage {prompt.dam}" if known else "its Damage"
    return Offer("Hit", (roll,), note=f"d20 + Armor must reach {dam} + Effect {prompt.effect}.")


def roll_due_offer(prompt: RollDue, view: View) -> Offer:
    action = view.state.needed(OpenAction, prompt.card)
    criticals = view.state.one(InfinityOptions).criticals
    notes = []
    for reaction in action.reactions:
        reactor = view.state.get(Sheet, reaction.id)
        if reactor and reaction.attempt and reaction.opposes is not None:
            mine = action.attempts[reaction.opposes]
            odds = reading.odds(mine.target, reaction.attempt.target, dice=mine.dice, criticals=criticals)
            notes.append(f"Against {reactor.name}: {reading.odds_in_words(*odds)}.")
    roll = button("Roll", RollAction(action=prompt.card), style="primary", icon="roll")
    return Offer("Action", (roll,), note=" ".join(notes))


def may_react_offer(prompt: MayReact, view: View) -> Offer:
    """The two usual Reactions of whoever is first in line are one tap. A form has the rest."""
    first = prompt.sheets(view.state)[:1] if view.may(prompt) else []
    for sheet in first:
        for obstacle in obstacles_to_reacting(view.state, sheet):
            declining = button("No Reaction", LetPass(prompt=prompt.id))
            return Offer("Reaction", (declining,), quote=prompt.what, note=obstacle.message)
    controls_of = _npc_controls if isinstance(prompt, NpcsMayReact) else _controls
    controls = [control for sheet in first for control in controls_of(prompt, view, sheet)]
    rule = _on_the_map(prompt, view) or "React only with Line of Fire, or within the Zone of Control."
    # The GM's queue has one narrow line for each player's answer, with no room to repeat the Action.
    quote = "" if view.seat.is_gm and not view.is_asked(prompt) else prompt.what
    return Offer("Reaction", tuple(controls), quote=quote, note=rule)


def _on_the_map(prompt: MayReact, view: View) -> str:
    """The nearest few."""
    action = view.state.get(OpenAction, prompt.card)
    places = (_place(view, sheet, action) for sheet in prompt.sheets(view.state)[:MOST_PLACED] if action)
    return " ".join(filter(None, places))


def _place(view: View, sheet: Sheet, action: OpenAction) -> str:
    name, inches = view.who(sheet).short_name, inches_between(view.state, action.character, sheet.id)
    if not has_line_of_fire(view.state, view.seat, sheet, action):
        return f"{name} has no Line of Fire."
    if inches is None or not notices(view.state, sheet.id, action.character or ""):
        return ""
    return f"{name} is {standing(view.state, inches)}."


def _usual(prompt: MayReact, view: View, sheet: Sheet) -> list[ActionSkill]:
    action = view.state.get(OpenAction, prompt.card)
    may_attack = action is None or has_line_of_fire(view.state, view.seat, sheet, action)
    return [skill for skill in usual_reactions(view.state, sheet) if may_attack or skill.rolls not in ATTACKS]


def _controls(prompt: MayReact, view: View, sheet: Sheet) -> Iterator[Control]:
    yield from _answers(prompt, view, sheet, "", "No Reaction")
    args = _form_args(prompt, view, sheet)
    yield form_button("Another Reaction", React, args=args, character=sheet.id, style="quiet")
    if view.seat.is_gm:
        yield button("Roll now", RollAction(action=prompt.card), style="quiet")


def _answers(prompt: MayReact, view: View, sheet: Sheet, prefix: str, declining: str) -> Iterator[Control]:
    """The first that would do some good stands out. A bystander's Dodge would not."""
    leading: Style = "primary"
    for skill in _usual(prompt, view, sheet):
        react = React(action=prompt.card, skill=skill.id)
        chance = view.preview(react.order(character=sheet.id)) or Preview()
        opposed = next((line.text for line in chance.working if line.label == CHANCES), "")
        style = leading if opposed or skill.rolls in ATTACKS else ""
        leading = "" if style else leading
        hint = opposed or chance.hint
        yield button(prefix + skill.name, react, character=sheet.id, hint=hint, style=style)
    yield button(declining, LetPass(prompt=prompt.id), style=leading)


def _form_args(prompt: MayReact, view: View, sheet: Sheet) -> dict[str, str]:
    usual = _usual(prompt, view, sheet)
    return {"action": prompt.card, **({"skill": usual[0].id} if usual else {})}


def _npc_controls(prompt: MayReact, view: View, sheet: Sheet) -> Iterator[Control]:
    action = view.state.needed(OpenAction, prompt.card)
    declining = "No more Reactions" if action.reactions else "No Reaction"
    yield from _answers(prompt, view, sheet, f"{view.who(sheet).short_name}: ", declining)
    yield _form(prompt, "Another Reaction", view, sheet)
    for npc in lying_in_wait(view.state, action)[:1]:
        yield _form(prompt, "Ambush", view, npc)


def _form(prompt: MayReact, label: str, view: View, sheet: Sheet) -> Control:
    args = {**_form_args(prompt, view, sheet), "reactor": sheet.id}
    return form_button(label, React, args=args, style="quiet")


def valor_offer(prompt: ValorPrompt, view: View) -> Offer:
    chance = view.may(prompt) and view.preview(NormalRoll(skill="wip").order(character=prompt.character))
    roll = button(
        "Roll Willpower", RollValor(prompt=prompt.id), hint=chance.hint if chance else "", style="primary"
    )
    return Offer("Valor", (roll,), note="Success keeps you acting this Turn.")


OFFERS: Offers = {
    Hit: hit_offer,
    RollDue: roll_due_offer,
    MayReact: may_react_offer,
    ValorPrompt: valor_offer,
}
