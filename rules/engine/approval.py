"""Moves that need the GM's word: they pass at once and can be vetoed, or wait if the campaign says so."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any

from pydantic import Field, JsonValue

from rules.core.commands import Order
from rules.core.events import Happened, Remark
from rules.core.game import Vocabulary
from rules.core.moves import GM_ONLY, Move, Proposal
from rules.core.past import PastCommand
from rules.core.prompts import OpenRoll, Prompt
from rules.core.table import Attempt, Table
from rules.core.view import View
from rules.dice.source import ReplayedDice
from rules.values.audience import GMS, PUBLIC
from rules.values.model import Id
from rules.values.refusal import Refusal

# Older ones lapse, so that the queue never piles up.
MOST_REVIEWS = 6


class Question(Prompt):
    for_gm = True

    title: Annotated[str, PUBLIC]
    text: Annotated[str, PUBLIC]
    note: Annotated[str, PUBLIC]
    wording: str = ""
    price: str = ""
    without: dict[str, JsonValue] = Field(default_factory=dict)
    usual_price: int | None = None


class Approval(Question):
    """An order that waits for the GM."""

    kind = "approval"

    order: Order | None = None
    # The order that passed it on, such as the answer to a request, and that an agreement sends again.
    via: Order | None = None

    def refers(self) -> Iterable[str]:
        return self.order.named_ids() if self.order else ()


class Review(Question):
    """A command that has passed, and that the GM can still veto or amend."""

    kind = "review"
    fleeting = True

    seq: int = 0


def play(table: Table, move: Move, proposal: Proposal) -> None:
    order = table.attempt.order
    roll = table.state.get(OpenRoll, proposal.card)
    character = roll.character if roll else order.character
    question: dict[str, Any] = {**vars(proposal), "character": character, "seat": table.seat.id}
    if table.state.options.approval_first:
        _ask_first(table, order, question)
        return
    move.play(table)
    question["card"] = table.ledger.posted[0].card
    table.put(Review(id=table.new_id(), audience=GMS, seq=table.sources.seq, **question))
    table.remove(*table.state.all(Review)[:-MOST_REVIEWS])


def _ask_first(table: Table, order: Order, question: dict[str, Any]) -> None:
    waiting = [approval for approval in table.state.all(Approval) if approval.seat == table.seat.id]
    if any(approval.order == order for approval in waiting) or len(waiting) >= MOST_REVIEWS:
        raise Refusal("waiting", "That is already waiting for the GM's word.")
    roll = table.state.get(OpenRoll, question["card"])
    audience = roll.audience if roll else table.audience
    asks = Happened(text=f"{table.who.name} asks the GM. {question['title']}: {question['text']}")
    question["card"] = table.emit(asks, card=question["card"], to=audience)
    table.put(Approval(id=table.new_id(), audience=audience, order=order, **question))


class Agree(Move):
    """Let a waiting move go ahead, with any changed arguments."""

    slug = "agree"
    caption = "Agree"
    by = GM_ONLY
    leads_on = True

    prompt: Id
    args: dict[str, JsonValue] = Field(default_factory=dict)

    @classmethod
    def wraps(cls, view: View, given: Mapping[str, Any], recalled: PastCommand | None) -> Order | None:
        approval = view.state.get(Approval, str(given.get("prompt")))
        return approval.order if approval else None

    def play(self, table: Table) -> None:
        approval = table.owed(Approval, self.prompt)
        assert approval.order
        table.close(approval)
        table.follow_up(approval, Remark(label="GM", text="Agreed."))
        seat = table.state.seat(approval.seat) or table.seat
        order = (approval.via or approval.order).but(overrule=table.attempt.order.overrule)
        agreed = {**approval.order.args, **self.args} if approval.via else self.args
        dice = ReplayedDice((), typed=table.dice.typed, extra=table.dice)
        table.ledger.sequel = Attempt(seat, order, dice, agreed)


class Dismiss(Move):
    """Close a prompt without doing what it asks."""

    slug = "dismiss"
    caption = "Dismiss"
    by = GM_ONLY

    prompt: Id

    def play(self, table: Table) -> None:
        prompt = table.owed(Prompt, self.prompt)
        if prompt.fleeting:
            table.remove(prompt)
            table.note("A reminder was dismissed.", to=GMS)
            table.ledger.undoable = False
            return
        prompt.dismiss(table)
        if not table.ledger.posted:
            table.follow_up(prompt, Remark(label="GM", text="Closed without an answer."))


VOCABULARY = Vocabulary(moves=(Agree, Dismiss), documents=(Approval, Review))
