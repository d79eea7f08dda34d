"""The buttons that each prompt offers."""

from typing import Any

from rules.common.requests import Answer, RollRequest
from rules.common.sheets.status import DeathPrompt, SetStatus
from rules.core.characters import Character
from rules.core.game import Offers
from rules.core.moves import Move
from rules.core.view import View
from rules.engine.approval import Agree, Approval, Dismiss, Question, Review
from rules.engine.undo import Amend, Undo
from rules.ui.controls import Control, Offer, button, form_button


def roll_request_offer(prompt: RollRequest, view: View) -> Offer | None:
    character = view.state.get(Character, prompt.character)
    if character is None:
        return None
    hint = view.hint(prompt.order) if view.may(prompt) else ""
    controls = [
        button(f"Roll {prompt.what}", Answer(prompt=prompt.id), hint=hint, style="primary", icon="roll")
    ]
    if view.seat.is_gm:
        controls.append(button("Cancel", Dismiss(prompt=prompt.id), style="quiet"))
    return Offer("Asked to roll", tuple(controls), prompt.note)


def death_offer(prompt: DeathPrompt, view: View) -> Offer:
    controls = (
        button("Confirm death", SetStatus(status="dead"), character=prompt.character, style="primary"),
        button("Spare them", Dismiss(prompt=prompt.id), style="quiet"),
    )
    return Offer("Dies by the rules", controls, note="They keep their sheet, and you can reverse it.")


def _changes(prompt: Question, move: type[Move], args: dict[str, Any]) -> list[Control]:
    priced = args if prompt.usual_price is None else {**args, "args": {prompt.price: prompt.usual_price}}
    asked = (("Reword", prompt.wording, args), ("Reprice", prompt.price, priced))
    return [
        form_button(label, move, args=given, ask=name, style="quiet") for label, name, given in asked if name
    ]


def approval_offer(prompt: Approval, view: View) -> Offer:
    controls = (
        button("Agree", Agree(prompt=prompt.id), style="primary"),
        *_changes(prompt, Agree, {"prompt": prompt.id}),
        button("Refuse", Dismiss(prompt=prompt.id), style="quiet"),
    )
    return Offer(prompt.title, controls, prompt.text, prompt.note)


def review_offer(prompt: Review, view: View) -> Offer:
    veto = Amend(seq=prompt.seq, args=prompt.without) if prompt.without else Undo(seq=prompt.seq, veto=True)
    controls = (
        button("Fine", Dismiss(prompt=prompt.id)),
        *_changes(prompt, Amend, {"seq": prompt.seq}),
        button("Veto", veto, style="quiet"),
    )
    return Offer(prompt.title, controls, prompt.text, prompt.note)


OFFERS: Offers = {
    RollRequest: roll_request_offer,
    DeathPrompt: death_offer,
    Approval: approval_offer,
    Review: review_offer,
}
