"""The buttons that each prompt offers."""

import json

from rules.core.game import Offers
from rules.core.view import View
from rules.engine.approval import Dismiss
from rules.games.flare_fall.actions import costs
from rules.games.flare_fall.actions.base import LuckPrompt, OpenAction, PushLuck, Resist, ResistPrompt
from rules.games.flare_fall.actions.technique import ChooseHack, HackChoice
from rules.games.flare_fall.attacks.open_attack import STEPS, FireAgain, GoOn, NextStep, OpenAttack
from rules.games.flare_fall.attacks.reactions import Held, LetPass, Reaction, ReactionPrompt, reaction_of
from rules.games.flare_fall.conditions import FriendlyFire, WildAttack
from rules.games.flare_fall.scene import FlareScene
from rules.games.flare_fall.sheet import FlareNpc, Sheet
from rules.games.flare_fall.wounds import ChooseFate, Fate, LastChoice
from rules.ui.controls import Control, Offer, button, form_button
from rules.values.words import dotted


def resist_offer(prompt: ResistPrompt, view: View) -> Offer:
    roll = view.state.needed(OpenAction, prompt.card)
    return Offer(
        roll.title,
        (button("Resist", Resist(roll=roll.id), hint=roll.prospect, style="primary", icon="roll"),),
    )


def luck_offer(prompt: LuckPrompt, view: View) -> Offer:
    controls = (
        button("Push your luck", PushLuck(roll=prompt.card), hint="50%", style="primary"),
        button("Accept failure", PushLuck(roll=prompt.card, push=False)),
    )
    return Offer("Luck", controls, note="Toss a coin: heads succeeds, and tails fails with a fumble.")


def wild_attack_offer(prompt: WildAttack, view: View) -> Offer:
    sheet = view.state.needed(Sheet, prompt.character)
    armed = any(weapon.held and not weapon.empty for weapon in sheet.weapons)
    side = [other for other in view.state.present(Sheet) if other.is_enemy == sheet.is_enemy and armed]
    controls = [
        button(
            "Themselves" if other == sheet else other.name, FriendlyFire(prompt=prompt.id, target=other.id)
        )
        for other in sorted(side, key=lambda other: other == sheet)
    ]
    controls.append(button("No attack", Dismiss(prompt=prompt.id), style="quiet"))
    return Offer("A fumbled attack", tuple(controls), note="Choose an ally in range, or else themselves.")


def last_choice_offer(prompt: LastChoice, view: View) -> Offer:
    labels: dict[Fate, str] = {
        "last_action": "A last action, then death",
        "sit_out": "Sit out 1d4 rests",
        "gm_decides": "Let the GM decide",
    }
    return Offer(
        "Maximum HP 0",
        tuple(button(label, ChooseFate(prompt=prompt.id, fate=fate)) for fate, label in labels.items()),
    )


def next_step_offer(prompt: NextStep, view: View) -> Offer:
    attack = view.state.needed(OpenAttack, prompt.card)
    label = STEPS.get(attack.step, "Roll damage")
    return Offer("Attack", (button(label, GoOn(attack=attack.id), style="primary", icon="roll"),))


def fire_again_offer(prompt: FireAgain, view: View) -> Offer | None:
    sheet = view.state.get(Sheet, prompt.character)
    target = view.state.get(Sheet, str(prompt.order.args.get("target")))
    if not (sheet and target) or target.downed or prompt.round != view.state.current(FlareScene).round:
        return None
    attack = view.game.read(prompt.order)
    assert isinstance(attack, costs.Priced)
    if not view.may(prompt) or attack.refusal(view, sheet):
        return None
    hint = costs.price_in_words(sheet, prompt.ap)
    return Offer(
        "Attack", (Control("Attack again", prompt.order.move, json.dumps(prompt.order.args), sheet.id, hint),)
    )


def reaction_offer(prompt: ReactionPrompt, view: View) -> Offer | None:
    attack, sheet = view.state.get(OpenAttack, prompt.card), view.state.get(Sheet, prompt.character)
    kind = reaction_of(view.state, attack, sheet) if attack and sheet else None
    if not (attack and sheet):
        return None
    controls, note = [], ""
    if kind and view.may(prompt) and (control := _reacting(prompt, view, kind(attack=attack.id), sheet)):
        cost = "actions for its" if isinstance(sheet, FlareNpc) else "AP for your"
        controls, note = [control], f"A reaction leaves fewer {cost} next turn."
    if not prompt.optional:
        controls.append(button("No reaction", LetPass(prompt=prompt.id)))
        if view.seat.is_gm:
            controls.append(button("Skip the wait", GoOn(attack=attack.id), style="quiet"))
    return Offer(kind.caption if kind else "Reaction", tuple(controls), note=note)


def _reacting(prompt: ReactionPrompt, view: View, reaction: Reaction, sheet: Sheet) -> Control | None:
    """A volunteer who is too far by the map can still state the metres."""
    if reaction.refusal(view, sheet, "too_far"):
        return None
    chance = view.preview(reaction.order(character=sheet.id))
    price = costs.price_in_words(sheet, reaction.ap(view.state, sheet))
    whose = "" if sheet.played_by(view.seat) else view.who(sheet).short_name
    hint = dotted(whose, price, chance.hint if chance and "%" in chance.hint else "")
    asked = reaction.questions(view.state, sheet)
    if not (prompt.optional or asked):
        return button(reaction.caption, reaction, character=sheet.id, hint=hint, style="primary")
    label = f"Try to {reaction.caption}" if prompt.optional else reaction.caption
    args = {"attack": prompt.card, **asked}
    return form_button(label, type(reaction), args=args, character=sheet.id, hint=hint, ask=" ".join(asked))


def held_offer(prompt: Held, view: View) -> Offer:
    return Offer(
        "Held for reactions", (button("Go on", GoOn(attack=prompt.card), style="primary", icon="next"),)
    )


def hack_choice_offer(prompt: HackChoice, view: View) -> Offer:
    hacks = prompt.hacks(view.state)
    controls = tuple(
        button(hack.name, ChooseHack(prompt=prompt.id, hack=hack.id), style="" if place else "primary")
        for place, hack in enumerate(hacks)
    )
    none = button("None", ChooseHack(prompt=prompt.id), style="quiet")
    return Offer(
        "Choose a hack", (*controls, none), note=" ".join(f"{h.name}: {h.effect}" for h in hacks if h.effect)
    )


OFFERS: Offers = {
    ResistPrompt: resist_offer,
    LuckPrompt: luck_offer,
    WildAttack: wild_attack_offer,
    LastChoice: last_choice_offer,
    NextStep: next_step_offer,
    FireAgain: fire_again_offer,
    ReactionPrompt: reaction_offer,
    Held: held_offer,
    HackChoice: hack_choice_offer,
}
