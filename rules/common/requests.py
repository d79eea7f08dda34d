"""The GM asks players for a roll, and the results gather in one card."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import Annotated, Any

from pydantic import Field, JsonValue

from rules.core.characters import Character, Pc
from rules.core.commands import Order, Reach, narrower
from rules.core.events import Event, Posted, Remark, drawn
from rules.core.game import Vocabulary
from rules.core.moves import GM_ONLY, Move
from rules.core.past import PastCommand
from rules.core.prompts import OpenRoll, Prompt
from rules.core.state import State
from rules.core.table import Table
from rules.core.view import View
from rules.dice.source import RandomDice
from rules.engine.approval import Approval
from rules.engine.permissions import perform
from rules.ui.cards import Card, Line, Who
from rules.values import limits
from rules.values.audience import EVERYONE, GMS, PUBLIC, Audience
from rules.values.links import for_players
from rules.values.model import Edit, Id, Phrase
from rules.values.passages import passages_in
from rules.values.refusal import Refusal
from rules.values.words import dotted, listed

_SECRECY = {"all": "", "gm": "for the GM", "blind": "blind"}


class Requested(Event):
    kind = "requested"
    look = "roll"

    who: Annotated[Who, PUBLIC]
    characters: Annotated[tuple[Id, ...], PUBLIC]
    names: Annotated[tuple[str, ...], PUBLIC]
    what: Annotated[str, PUBLIC]
    note: Annotated[str, PUBLIC]

    def sentence(self) -> str:
        return f"{self.who.name} asks {listed(self.names)} to roll {dotted(self.what, self.note)}."

    def draw(self, card: Card) -> Card:
        asked = zip(self.characters, self.names, strict=True)
        working = tuple(Line(label=name, text="asked", key=id) for id, name in asked)
        return Card(look="roll", who=self.who, title=f"asks for {self.what}", text=self.note, working=working)


class Gathered(Event):
    kind = "gathered"

    character: Annotated[Id, PUBLIC]
    name: Annotated[str, PUBLIC]
    result: Annotated[str, PUBLIC]

    @classmethod
    def of(cls, character: Character, result: str) -> "Gathered":
        return cls(character=character.id, name=character.name, result=result)

    def sentence(self) -> str:
        return f"{self.name}: {self.result}"

    def draw(self, card: Card) -> Card:
        if card.look == "quiet":
            return card
        line = Line(label=self.name, text=self.result, key=self.character)
        return card.but(working=tuple(line if old.key == line.key else old for old in card.working))


class RollRequest(Prompt):
    kind = "roll_request"

    what: Annotated[str, PUBLIC]
    note: Annotated[str, PUBLIC]
    order: Annotated[Order, PUBLIC]

    def settle(self, table: Table) -> None:
        table.close(self)
        if character := table.state.get(Character, self.character):
            table.follow_up(self, Gathered.of(character, "no longer asked"))

    def dismiss(self, table: Table) -> None:
        self.settle(table)


def _party(view: View) -> Iterable[tuple[str, str]]:
    party = [view.who(pc) for pc in view.state.present(Pc)]
    shared = Counter(who.short_name for who in party)
    return [(str(who.character), who.name if shared[who.short_name] > 1 else who.short_name) for who in party]


def _secrecies(view: View) -> Iterable[tuple[str, str]]:
    return [("all", "Everyone"), ("gm", "The roller and the GM"), ("blind", "Only the GM")]


class Request(Move):
    """Ask characters for the game's usual roll with these `args`. With none named, the whole party."""

    slug = "request_roll"
    caption = "Ask for a roll"
    by = GM_ONLY

    characters: Annotated[
        tuple[Id, ...],
        Field(max_length=limits.SEATS),
        Edit("Who", help="With nobody chosen, the whole party.", choices=_party),
    ] = ()
    args: dict[str, JsonValue] = Field(default_factory=dict)
    note: Annotated[Phrase, Edit("What for")] = ""
    secrecy: Annotated[Reach, Edit("Who sees the result", choices=_secrecies)] = "all"

    @classmethod
    def wraps(cls, view: View, given: Mapping[str, Any], recalled: PastCommand | None) -> Order:
        args = given.get("args")
        return Order(move=view.game.check_in(view.state, args if isinstance(args, dict) else ()).slug)

    def play(self, table: Table) -> None:
        asked = [table.find(Pc, id) for id in dict.fromkeys(self.characters)] or table.state.present(Pc)
        if not asked:
            raise Refusal("nobody", "There is nobody to ask yet. Players need a character first.")
        given = table.attempt.order
        secrecy = narrower(self.secrecy, given.audience)
        kind = table.game.check_in(table.state, self.args)
        args = {**kind.when_asked, **self.args}
        check = Order(move=kind.slug, args=args, audience=secrecy, overrule=given.overrule)
        orders = [check.but(character=pc.id) for pc in asked]
        _rehearse(table, asked, orders)
        what = dotted(table.game.read(orders[0]).summary_in(table.state), _SECRECY[secrecy])
        note = for_players(self.note, table.state.aliases)
        seats = tuple(dict.fromkeys(seat.id for pc in asked for seat in table.state.players_of(pc)))
        audience = EVERYONE if secrecy == "all" else Audience(seats=seats)
        event = Requested(
            who=Who.seat(table.seat),
            characters=tuple(pc.id for pc in asked),
            names=tuple(pc.name for pc in asked),
            what=what,
            note=note,
        )
        card = table.emit(event, to=audience)
        for passage in passages_in(self.note):
            table.emit(Remark(label="Only GMs see", text=passage.words), card=card, to=GMS)
        for order in orders:
            request = RollRequest(id=table.new_id(), card=card, what=what, note=note, order=order)
            table.put(request.but(character=order.character, audience=audience))


def _rehearse(table: Table, asked: Sequence[Pc], orders: Sequence[Order]) -> None:
    """With throwaway dice, so that the GM hears of a mistake and not the player."""
    refusals = []
    for pc, order in zip(asked, orders, strict=True):
        move = table.game.read(order)
        try:
            move.play(table.trial().relay(order, dice=RandomDice(Random(0))))
        except Refusal as refusal:
            refusals.append((pc.name, refusal))
    if refusals:
        first = refusals[0][1]
        names = [name for name, refusal in refusals if refusal.message == first.message]
        named = f"{listed(names)} cannot roll that. {first.message}"
        raise Refusal(first.code, first.message if names[0] in first.message else named, **first.detail)


class Answer(Move):
    """Make the roll that a prompt asks for, at the difficulty and secrecy that the GM fixed."""

    slug = "answer_request"
    caption = "Roll"
    relays = True

    prompt: Id

    def play(self, table: Table) -> None:
        request = table.owed(RollRequest, self.prompt)
        table.close(request)
        overrule = (*request.order.overrule, *table.attempt.order.overrule)
        perform(table.relay(request.order.but(overrule=overrule, mode=table.attempt.order.mode)))
        before = table.ledger.first_state
        if waiting := [one for one in table.state.all(Approval) if one.id not in before.documents]:
            # Nothing is rolled until the GM agrees, so the request stands as it was.
            table.put(before.needed(RollRequest, request.id), waiting[0].but(via=table.attempt.order))
            return
        first = table.ledger.posted[0]
        if roll := table.state.get(OpenRoll, first.card):
            table.put(roll.but(gathered_in=request.card))
        if request.note:
            table.emit(Remark(label="Asked for", text=request.note), card=first.card, to=first.audience)
        _report(table, request.card, request.character, first)
        # Those who saw the request and may not see the result still learn that it was answered.
        others = tuple(
            s.id for s in table.state.seats if request.audience.includes(s) and not first.audience.includes(s)
        )
        if others:
            how = _SECRECY[narrower(request.order.audience, table.attempt.order.mode)]
            done = Gathered.of(table.find(Character, request.character), f"rolled {how}".strip())
            table.emit(done, card=request.card, to=Audience(gms=False, seats=others))


def gather(table: Table, before: State) -> None:
    """Keep a request's card up to date when one of its rolls changes outcome."""
    for roll in before.all(OpenRoll):
        if roll.gathered_in and (first := next((p for p in table.ledger.posted if p.card == roll.id), None)):
            _report(table, roll.gathered_in, roll.character, first)


def _drop_approvals(table: Table, before: State) -> None:
    """An answer that waits for the GM's word goes with its request."""
    for approval in table.state.all(Approval):
        if approval.via and approval.via.args["prompt"] not in table.state.documents:
            table.close(approval)


def _report(table: Table, card: str, character_id: str | None, first: Posted) -> None:
    events = [p.event for p in table.ledger.posted if p.card == first.card and p.audience == first.audience]
    shown = drawn(events, Card(look="roll"))
    character = table.state.get(Character, character_id)
    if character and shown.outcome:
        table.emit(Gathered.of(character, dotted(shown.outcome, shown.detail)), card=card, to=first.audience)


VOCABULARY = Vocabulary(
    moves=(Request, Answer),
    events=(Requested, Gathered),
    documents=(RollRequest,),
    after_move=(gather, _drop_approvals),
)
