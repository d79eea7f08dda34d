"""Prompts as parts: on their cards, and in the list of what a seat is asked."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace

from rules.common.requests import RollRequest
from rules.core.characters import Character
from rules.core.prompts import OpenRoll, Prompt
from rules.core.view import View
from rules.engine.approval import Approval
from rules.ui.cards import Who
from rules.ui.controls import Offer
from tabletop.live.parts import Part, part


@dataclass(frozen=True)
class Shown:
    id: str
    who: Who | None
    # With no controls for a seat that cannot answer.
    offer: Offer
    mine: bool
    waits_for: str
    fleeting: bool
    optional: bool
    # As JSON, the roll that a request asks of this seat.
    order: str = ""


def shown(view: View, prompt: Prompt) -> Shown | None:
    if (prompt.optional and not view.may(prompt)) or (offer := view.offer(prompt)) is None:
        return None
    character, seat = view.state.get(Character, prompt.character), view.state.seat(prompt.seat)
    who = view.who(character) if character else Who.seat(seat) if seat else None
    mine = view.is_asked(prompt) and view.may(prompt)
    return Shown(
        id=prompt.id,
        who=who,
        offer=offer if view.may(prompt) else replace(offer, controls=(), note=""),
        mine=mine,
        waits_for="the GM" if prompt.for_gm or not who else who.short_name,
        fleeting=prompt.fleeting,
        optional=prompt.optional,
        order=prompt.order.model_dump_json() if mine and isinstance(prompt, RollRequest) else "",
    )


def choices_id(card: str) -> str:
    return f"choices-{card}"


def no_choices(card: str) -> Part:
    return part(choices_id(card), "table/log/choices.html", prompts=())


def choices(view: View) -> tuple[Part, ...]:
    by_card = defaultdict(list)
    for prompt in view.state.all(Prompt):
        if not prompt.fleeting and (not prompt.optional or view.may(prompt)):
            by_card[prompt.card].append(prompt.id)
    return tuple(filter(None, [_for_the_seat(view, card, tuple(ids)) for card, ids in by_card.items()]))


def _for_the_seat(view: View, card: str, ids: tuple[str, ...]) -> Part | None:
    """Those who only wait read the same as a spectator, if a spectator is shown it at all."""
    waits = not any(id in view.allowed for id in ids)
    return (waits and view.on_stage(_choices, card, ids)) or view.recall(_choices, card, ids)


def _choices(view: View, card: str, ids: tuple[str, ...]) -> Part | None:
    found = [view.state.get(Prompt, id) for id in ids]
    prompts = tuple(filter(None, [prompt and shown(view, prompt) for prompt in found])) if all(found) else ()
    return part(choices_id(card), "table/log/choices.html", prompts=prompts) if prompts else None


def asked(view: View) -> tuple[Shown, ...]:
    """What this seat is asked that is not a step of its own roll, which has its card."""
    prompts = (p for p in filter(view.may, view.state.all(Prompt)) if p.for_gm or not _is_a_step(view, p))
    return _in_order(view, filter(view.is_asked, prompts))


def _is_a_step(view: View, prompt: Prompt) -> bool:
    """A reaction to someone else's roll is no step of one's own. What is optional stays on its card."""
    if prompt.optional:
        return True
    roll = view.state.get(OpenRoll, prompt.card)
    return roll is not None and roll.character == prompt.character


def queue(view: View) -> tuple[Shown, ...]:
    """For the GM: everything that holds up play, then what has passed and can be vetoed."""
    # A player who has asked for the GM's word on a roll is not the one who holds it up.
    asking = {(approval.card, approval.character) for approval in view.state.all(Approval)}
    owed = (prompt for prompt in view.state.all(Prompt) if not prompt.optional)
    return _in_order(view, (one for one in owed if one.for_gm or (one.card, one.character) not in asking))


def _in_order(view: View, prompts: Iterable[Prompt]) -> tuple[Shown, ...]:
    ranked = sorted(prompts, key=lambda prompt: (prompt.fleeting, not prompt.for_gm))
    return tuple(filter(None, (shown(view, prompt) for prompt in ranked)))
