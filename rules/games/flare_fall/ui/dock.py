"""An attack on the target with each weapon that can make one, or else what would get one ready."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from rules.common.ui.dock import Dock, acting_for, aiming, dock_of
from rules.common.ui.targets import chosen_of, is_opponent, targets
from rules.common.ui.waiting import waiting_for
from rules.core.view import View
from rules.games.flare_fall.actions import costs
from rules.games.flare_fall.attacks.declaring import Attack
from rules.games.flare_fall.scene import FlareScene
from rules.games.flare_fall.sheet import Sheet, Weapon
from rules.games.flare_fall.sight import victims_of
from rules.games.flare_fall.ui import palette
from rules.games.flare_fall.ui.buttons import actions
from rules.games.flare_fall.ui.tracker import awaited
from rules.ui.controls import Control, button, form_button
from rules.values.words import dotted, listed

MOST_NAMED = 2


def dock(view: View) -> Dock:
    actor = palette.actor_of(view)
    if actor is None or not palette.may_act(view, actor):
        prompts = awaited(view.state)
        return Dock(note=f"{waiting_for(view, prompts)}." if prompts else "")
    if view.state.current(FlareScene).round:
        view = aiming(view, actor, Sheet, lambda other: bool(_usable(view, actor, other)))
    own, tokens = actions(acting_for(view, actor)), targets(view, actor)
    assert own
    if blast := _blast(view, actor):
        lead, chances, correcting = blast
        return Dock(
            view.who(actor), lead=lead, others=(correcting,), aims=True, chances=tuple(chances.items())
        )
    chosen = chosen_of(tokens)
    target = view.state.get(Sheet, chosen.who.character) if chosen else None
    if target is None or not is_opponent(actor, target):
        return dock_of(view.who(actor), own.rolls, marks=tokens)
    weapons = _usable(view, actor, target)
    if not weapons:
        note, readying = _hindrance(view, actor, target), _getting_ready(view, actor)
        return dock_of(view.who(actor), own.rolls, note=note, marks=tokens, others=readying)
    first, *rest = weapons
    attack = _attack(view, actor, first, target)
    hint = dotted(
        first.name, f"{attack.hint} to cost them 1 HP" if attack.hint.endswith("%") else attack.hint
    )
    lead = replace(attack, label=f"Attack {view.who(target).short_name}", hint=hint)
    others = [*_sweep(view, actor, first, target), *(_attack(view, actor, one, target) for one in rest)]
    attacking = dock_of(view.who(actor), own.rolls, marks=tokens, lead=lead, others=others)
    if view.state.map and any(one.area for one in weapons):
        # The button that aims takes the place of a roll.
        return replace(attacking, aims=True, rolls=attacking.rolls[:-1])
    return attacking


def _blast(view: View, actor: Sheet) -> tuple[Control, dict[str, str], Control] | None:
    """An attack on those in the actor's circle or cone, each one's chance, and a form to correct the list."""
    for weapon in actor.weapons:
        if not (weapon.area and (victims := victims_of(view.state, actor, weapon))):
            continue
        attack = Attack(target=victims[0], also=tuple(victims[1:]), weapon=weapon.id)
        if palette.allows(view, actor, attack):
            chances = attack.chances(view, actor)
            names = [view.who(view.state.needed(Sheet, id)).short_name for id in victims]
            label = f"Attack {listed(names) if len(names) <= MOST_NAMED else f'all {len(names)}'}"
            odds = (
                " and ".join(filter(None, chances.values()))
                if len(chances) == len(names) <= MOST_NAMED
                else ""
            )
            price = costs.price_in_words(actor, attack.ap(view.state, weapon))
            hint = dotted(weapon.name, price, odds and f"{odds} to cost HP")
            args = attack.with_all_listed().order().args
            correcting = form_button("Pick and attack", Attack, args=args, character=actor.id, ask="also")
            return button(label, attack, character=actor.id, hint=hint), chances, correcting
    return None


def _usable(view: View, actor: Sheet, target: Sheet) -> list[Weapon]:
    return [
        one for one in actor.weapons if palette.allows(view, actor, Attack(target=target.id, weapon=one.id))
    ]


def _attack(view: View, actor: Sheet, weapon: Weapon, target: Sheet) -> Control:
    attack = Attack(target=target.id, weapon=weapon.id)
    price = costs.price_in_words(actor, attack.ap(view.state, weapon))
    hint = dotted(price, view.hint(attack.order(character=actor.id)))
    return button(weapon.name, attack, character=actor.id, hint=hint)


def _sweep(view: View, actor: Sheet, weapon: Weapon, target: Sheet) -> Iterator[Control]:
    if weapon.area and not view.state.map:
        args = Attack(target=target.id, weapon=weapon.id).with_all_listed().order().args
        yield form_button("Hit several", Attack, args=args, character=actor.id, ask="also cover")


def _hindrance(view: View, actor: Sheet, target: Sheet) -> str:
    """Why the first weapon cannot attack, in the words of the move itself."""
    if not actor.weapons:
        return f"{view.who(actor).short_name} has no weapon."
    refusal = Attack(target=target.id, weapon=actor.weapons[0].id).refusal(view, actor)
    assert refusal
    return refusal.message


def _getting_ready(view: View, actor: Sheet) -> Iterator[Control]:
    if not actor.weapons:
        yield palette.adding_a_weapon(actor)
    for weapon in actor.weapons:
        if weapon.empty or not weapon.held:
            for choice in islice(palette.handling(view, actor, weapon), 1):
                yield replace(choice.control, label=f"{choice.control.label} {weapon.name}", style="")
