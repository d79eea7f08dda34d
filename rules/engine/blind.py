"""Blind rolls: played for the GM's eyes without consequences, and again when revealed."""

from dataclasses import replace
from typing import Annotated

from pydantic import JsonValue

from rules.core.characters import Character, Npc
from rules.core.events import Event, Posted, Remark, drawn
from rules.core.game import Vocabulary
from rules.core.moves import GM_ONLY, Move
from rules.core.past import PastCommand
from rules.core.prompts import OpenRoll
from rules.core.table import Table
from rules.dice.source import ReplayedDice
from rules.ui.cards import Card, Line, Who
from rules.values.audience import EVERYONE, GMS, PUBLIC, Audience
from rules.values.model import EventNumber, Value
from rules.values.refusal import Refusal


class Withheld(Value):
    kind: str
    data: dict[str, JsonValue]
    text: str
    card: str
    audience: Audience


class BlindResult(Event):
    kind = "blind_result"
    look = "roll"

    move: str = ""
    args: dict[str, JsonValue] | None = None
    faces: tuple[int, ...] = ()
    results: tuple[Withheld, ...] = ()
    shown: Card = Card()
    once: bool = False
    # Its consequences are secret, and have been applied.
    applied: bool = False

    @property
    def repeatable(self) -> bool:
        return not self.once

    def sentence(self) -> str:
        return "Blind: " + (" ".join(result.text for result in self.results) or self.shown.text)

    def draw(self, card: Card) -> Card:
        return self.shown


class RolledBlind(Event):
    kind = "rolled_blind"
    look = "roll"

    who: Annotated[Who, PUBLIC]
    once: Annotated[bool, PUBLIC] = False

    @property
    def repeatable(self) -> bool:
        return not self.once

    def sentence(self) -> str:
        return f"{self.who.name} rolled blind."

    def draw(self, card: Card) -> Card:
        return Card(
            look="roll", who=self.who, outcome="Rolled blind", tone="secret", detail="only the GM sees it"
        )


def not_a_roll() -> Refusal:
    return Refusal("not_a_roll", "Only a roll can be made blind.")


def play(table: Table, move: Move) -> None:
    if not move.rolls:
        raise not_a_roll()
    order = table.attempt.order
    # Ids are numbered, so one made after the trial would tell whether the roll left a choice open.
    card = table.new_id()
    trial = table.trial().relay(order.but(audience="all"))
    try:
        move.play(trial)
        trial.log_overrules()
        shown = _on_one_card(trial.ledger.posted)
    except Refusal as refusal:
        # A refusal that depends on the server's dice would tell the sender what they showed.
        if table.dice.typed or not table.dice.faces:
            raise
        trial.ledger.posted.clear()
        shown = Card(look="roll", who=table.who, text=refusal.message)
    results = tuple(map(_withheld, trial.ledger.posted))
    faces = tuple(table.dice.faces)
    applied = move.acts_in_secret and bool(results)
    if applied:
        table.ledger.state = trial.state
    once = any(not posted.event.repeatable for posted in trial.ledger.posted[:1])
    table.emit(
        BlindResult(
            move=order.move,
            args=order.args,
            faces=faces,
            results=results,
            shown=shown,
            once=once,
            applied=applied,
        ),
        card=card,
        to=GMS,
    )
    if not table.seat.is_gm:
        table.emit(RolledBlind(who=table.who, once=once), card=card, to=table.sender_only)


def _on_one_card(posted: list[Posted]) -> Card:
    """Any further roll that it led to is a line of the working."""
    first = posted[0].card
    shown = drawn(one.event for one in posted if one.card == first)
    further = [one.event for one in posted if one.card != first and one.event.look == "roll"]
    lines = (Line(label="Also", text=event.sentence(), key=str(place)) for place, event in enumerate(further))
    return shown.but(working=(*shown.working, *lines))


def _withheld(posted: Posted) -> Withheld:
    event = posted.event
    data = event.model_dump(mode="json")
    return Withheld(
        kind=event.kind, data=data, text=event.sentence(), card=posted.card, audience=posted.audience
    )


class Reveal(Move):
    """Show a blind roll to everyone, and apply its consequences."""

    slug = "reveal"
    caption = "Reveal"
    by = GM_ONLY
    undoable = False

    seq: EventNumber
    consequences: bool = True

    def recalls(self) -> int:
        return self.seq

    def play(self, table: Table) -> None:
        past = table.sources.past.recalled
        posted = next((p for p in past.posted if isinstance(p.event, BlindResult)), None) if past else None
        if not (past and posted and isinstance(posted.event, BlindResult) and posted.event.results):
            raise Refusal("not_found", "There is no blind roll to reveal there.")
        if past.closed:
            raise Refusal("settled", "That roll has already been revealed or undone.")
        if self.consequences and not posted.event.applied:
            _play_again(table, past, posted.event)
        else:
            _post_as_it_was(table, past, posted.event)
        first = table.ledger.posted[0]
        # The result was also noted for the GM on the card of any request that it answered.
        for note in past.posted:
            if note.card == posted.card and isinstance(note.event, Remark) and note.audience.gms:
                table.emit(note.event, card=first.card, to=first.audience)
            elif note.card != posted.card and note.audience.gms and not note.starts_card:
                table.emit(note.event, card=note.card, to=first.audience)
                if roll := table.state.get(OpenRoll, first.card):
                    table.put(roll.but(gathered_in=note.card))
        everyone = first.audience.everyone
        seen = "Everyone has now seen it." if everyone else "It still reaches only those who may see it."
        table.emit(Remark(label="Revealed", text=seen), card=posted.card, to=GMS)
        table.ledger.revealed = past.seq


def _play_again(table: Table, past: PastCommand, blind: BlindResult) -> None:
    table = replace(table, sources=replace(table.sources, past=replace(table.sources.past, revealing=True)))
    if "differs" in table.attempt.order.overrule:
        past = _with_rules_set_aside(table, past, blind)
    retry = {"label": "Reveal without consequences", "args": {"consequences": False}}
    try:
        difference = _replay(table, past, blind)
    except Refusal as refusal:
        if _is_a_rule(refusal):
            sentence = f"Play has moved on since that roll. {refusal.message}"
            raise Refusal("differs", sentence, overrulable=True, retry=retry) from None
        difference = refusal.message
    if difference:
        raise Refusal("differs", f"The same dice now come out differently: {difference}", retry=retry)


def _replay(table: Table, past: PastCommand, blind: BlindResult) -> str:
    """Returns what the roll now comes to, if that is not what it came to."""
    seat = table.state.seat(past.seat) or table.seat
    dice = ReplayedDice(blind.faces, typed=past.typed)
    again = table.relay(past.core.but(audience="all"), seat=seat, dice=dice)
    if past.core.character and again.character is None:
        raise Refusal("not_found", "The character is gone.")
    table.game.read(past.core).play(again)
    again.log_overrules()
    table.ledger.overruled.clear()
    now = table.ledger.posted[0].event
    same = tuple(dice.faces) == blind.faces and _comes_to_the_same(table, blind.results[0], now)
    return "" if same else now.sentence()


def _with_rules_set_aside(table: Table, past: PastCommand, blind: BlindResult) -> PastCommand:
    """The roll was legal when it was made, so a GM may overrule all that forbids it now, such as the turn."""
    try:
        _replay(table.trial(), past, blind)
    except Refusal as refusal:
        if _is_a_rule(refusal) and refusal.code not in past.core.overrule:
            core = past.core.but(overrule=(*past.core.overrule, refusal.code))
            return _with_rules_set_aside(table, replace(past, core=core), blind)
    return past


def _is_a_rule(refusal: Refusal) -> bool:
    return "overrulable" in refusal.detail


def _comes_to_the_same(table: Table, stored: Withheld, now: Event) -> bool:
    """Stored wording is never compared, since a later version may put it differently."""
    then = table.game.events[stored.kind].model_validate(stored.data)
    if then.sentence() == now.sentence():
        return True
    fresh = now.model_dump(mode="json", include={*stored.data})
    return then.kind == now.kind and _facts(stored.data) == _facts(fresh)


def _facts(data: JsonValue) -> JsonValue:
    """Without its texts, except outcomes."""
    if isinstance(data, dict):
        return {name: value if name == "outcome" else _facts(value) for name, value in data.items()}
    if isinstance(data, list):
        return [_facts(value) for value in data]
    return None if isinstance(data, str) else data


def _post_as_it_was(table: Table, past: PastCommand, blind: BlindResult) -> None:
    first = blind.results[0]
    for npc in table.state.all(Npc):
        # The roll may be from before the NPC had its alias.
        spelled = npc.true_name and any(
            npc.true_name in one.text.replace(npc.name, "") for one in blind.results
        )
        if spelled and npc.id in f"{past.core.named_ids()} {first.data}":
            raise Refusal(
                "hidden", f"That would give away the true name of {npc.name}. Reveal the name first."
            )
    card = table.new_id()
    # The roller may have been hidden, or made secret, since.
    roller = table.state.get(Character, past.core.character)
    aware = table.aware_of(roller) if roller else EVERYONE
    for result in blind.results:
        if result.card == first.card:
            event = table.game.events[result.kind].model_validate(result.data)
            if roller and roller.is_secret:
                event = event.but(guarded=True)
            posted = replace(past.posted[0], event=event, card=card, audience=result.audience.within(aware))
            table.ledger.posted.append(replace(posted, starts_card=result is first))
    if not blind.applied:
        note = Remark(label="Revealed", text="Without consequences.")
        table.emit(note, card=card, to=first.audience.within(aware))


VOCABULARY = Vocabulary(moves=(Reveal,), events=(BlindResult, RolledBlind))
