"""A campaign of any game, kept in memory. It does for the engine what the write path does."""

import json
from contextlib import contextmanager
from dataclasses import dataclass, replace
from hashlib import blake2b
from random import Random

import pytest

from rules.common.editing import SetField
from rules.common.sheets.creating import CreateCharacter, CreateNpc
from rules.core.commands import Order
from rules.core.events import Posted, drawn
from rules.core.links import Renamed, key_of, keys_in
from rules.core.moves import Move
from rules.core.past import LOOKING_BACK, RECENT, Past, PastCommand, Summary
from rules.core.prompts import Prompt
from rules.core.state import State
from rules.core.table import Attempt, Sources
from rules.core.view import View
from rules.dice.source import RandomDice, TypedDice
from rules.engine import running
from rules.engine.undo import Undo
from rules.ui.controls import Control
from rules.values.audience import EVERYONE, Seat, shown_json
from rules.values.refusal import Refusal

GM = Seat("seat-gm", "Gale", "gm")
ANA = Seat("seat-ana", "Ana", "player", colour=1)
BEN = Seat("seat-ben", "Ben", "player", colour=2)
SPECTATOR = Seat("seat-sam", "Sam", "spectator", colour=3)
CAST = (GM, ANA, BEN, SPECTATOR)


@contextmanager
def refused(code, saying=""):
    """`with refused("forbidden"): table.play(...)`. Yields pytest's record of the exception."""
    with pytest.raises(Refusal) as caught:
        yield caught
    assert caught.value.code == code, caught.value.message
    assert saying in caught.value.message


@dataclass(frozen=True)
class Played:
    """What a command reported. Any other attribute is its first event's, as the GM sees it."""

    seq: int
    posted: tuple[Posted, ...]

    @property
    def id(self):
        """The id of its first card, which is also that of an open roll."""
        return self.posted[0].card

    def __getattr__(self, name):
        return getattr(self.posted[0].event, name)

    def events(self, seat=GM):
        return [posted.event.seen_by(seat) for posted in self.posted if posted.audience.includes(seat)]

    def told(self, seat=GM):
        return [event.sentence() for event in self.events(seat)]


class MemoryTable:
    """Wherever a method wants a document, it takes the document or its id."""

    def __init__(self, game, *, seats=CAST, seed=0, sample=False):
        self.game, self.seed = game, seed
        self.state = State({}, tuple(seats))
        # Event number n is `log[n - 1]`.
        self.log, self.commands, self._undone_by = [], [], {}
        self._random, self._ids, self._draws = Random(seed), iter(range(1, 10**10)), []
        self._keep(running.begin(game, self.state, self._sources(), sample=sample))

    def play(self, move, *, by=GM, character=None, dice=None, audience="all", overrule=(), mode="all"):
        """Play a move or a whole `Order`. Without typed `dice`, seeded ones are rolled."""
        order = move
        if isinstance(move, Move):
            order = move.order(character=_id(character), audience=audience, overrule=tuple(overrule))
        order = order if mode == "all" else order.but(mode=mode)
        seat = self.state.seat(by.id)
        past = self._past(order, seat)
        named = order.named_ids().union(*(c.named_ids() for c in (past.recalled, *past.later) if c))
        source = RandomDice(self._random) if dice is None else TypedDice(dice)
        start = len(self.log)
        state = self._loaded(named)
        for step in running.run(self.game, state, Attempt(seat, order, source), self._sources(past)):
            self._keep(step, state)
            state = step.state
        return Played(start + 1, tuple(self.log[start:]))

    def send(self, move, args=None, *, character=None, audience="all", overrule=(), **how):
        """Play a move by its name, with arguments as raw as a client's."""
        order = Order(
            move=move, args=args or {}, character=_id(character), audience=audience, overrule=tuple(overrule)
        )
        return self.play(order, **how)

    def tap(self, control: Control, *, by=GM, dice=None, **fields):
        """Press a button, filling in any fields of its form."""
        args = json.loads(control.args) | fields
        return self.send(control.move, args, character=control.character, by=by, dice=dice)

    def undo(self, played, *, by=GM, cascade=False):
        return self.play(Undo(seq=played.seq, cascade=cascade), by=by)

    def pc(self, name, player=ANA, values=None):
        return self[self.play(CreateCharacter(name=name, values=values or {}), by=player).document]

    def npc(self, name, values=None, *, hidden=False):
        return self[self.play(CreateNpc(name=name, values=values or {}, hidden=hidden)).document]

    def edit(self, document, path, value, *, by=GM):
        return self.play(SetField(document=_id(document), path=path, value=value), by=by)

    def reseat(self, *seats):
        """Change who is at the table, as when someone joins, leaves or is marked away."""
        self.state = replace(self.state, seats=seats)
        state = self._loaded(())
        self._keep(running.announce(self.game, state, "The seats changed.", EVERYONE, self._sources()), state)

    def stack(self, *ids):
        """Fix the next card draws. Later ones are left to the seed."""
        self._draws = [_id(id) for id in ids]

    def __getitem__(self, document):
        """The document as it is now, secrets and all."""
        return self.state.documents[_id(document)]

    @property
    def scene(self):
        return self.state.scene

    def view(self, seat=GM, **dials):
        view = View.of(self.game, self._loaded(()), self.state.seat(seat.id))
        return view.turned_to({name: str(value) for name, value in dials.items()})

    def turn(self, seat=GM):
        return self.game.turn(self.view(seat))

    def panel(self, name, seat=GM, **dials):
        return self.game.panels[name](self.view(seat, **dials))

    def events(self, seat=GM):
        return Played(1, tuple(self.log)).events(seat)

    def menu(self, character, seat=GM):
        view = self.view(seat)
        return self.game.menu(view, view.state.documents[_id(character)])

    def card(self, played, seat=GM):
        """The card of a command, or with that id, as the seat's log draws it now."""
        return drawn(Played(1, tuple(p for p in self.log if p.card == _id(played))).events(seat))

    def offers(self, seat=GM, card=None):
        """The decisions that the seat may make now, on one card or on all."""
        view = self.view(seat)
        prompts = (p for p in view.state.all(Prompt) if view.may(p) and _id(card) in (None, p.card))
        return [offer for prompt in prompts if (offer := view.offer(prompt))]

    def buttons(self, seat):
        return {control.label: control for offer in self.offers(seat) for control in offer.controls}

    def lines(self, played, seat=GM):
        return {line.label: line.text for line in self.card(played, seat).working}

    @contextmanager
    def refusing(self, code, saying=""):
        before = self.state
        with refused(code, saying) as caught:
            yield caught
        assert self.state == before

    def received(self, seat):
        """Everything that the seat has been told or can see, as one text to search for a secret."""
        view, events = self.view(seat), self.events(seat)
        data = [shown_json(value) for value in (*view.state.documents.values(), *events)]
        panels = [self.panel(name, seat) for name in self.game.panels]
        return str((data, [event.sentence() for event in events], panels, self.turn(seat), self.offers(seat)))

    def _loaded(self, named):
        """Only what the store would load: the documents at hand, those named, and what they refer to."""
        documents = self.state.documents
        named = [id for id in named if id in documents]
        wanted = (*named, *(other for id in named for other in documents[id].refers()))
        return self.state.at_hand().having(documents[id] for id in wanted if id in documents)

    def _sources(self, past=None):
        return Sources(
            seq=len(self.log) + 1,
            new_id=lambda: f"id{next(self._ids):010}",
            choose=self._choose,
            past=past or Past(),
            count_characters=lambda: len(self.state.all(self.game.pc) + self.state.all(self.game.npc)),
            count_made_by=lambda seat: sum(pc.made_by == seat for pc in self.state.all(self.game.pc)),
            named=self._named,
            linking_to=lambda name: [d.subject for d in self.state.documents.values() if name in keys_in(d)],
        )

    def _named(self, names):
        found = [document for document in self.state.documents.values() if key_of(document) in names]
        bearers = (id for one in found if isinstance(one, Renamed) for id in one.refers())
        return [*found, *filter(None, map(self.state.documents.get, bearers))]

    def _choose(self, ids, occasion):
        if self._draws:
            assert self._draws[0] in ids, f"The stacked card {self._draws[0]} is not among {ids}"
            return self._draws.pop(0)
        return min(ids, key=lambda id: blake2b(f"{self.seed}:{occasion}:{id}".encode()).digest())

    def _past(self, order, seat):
        recent = tuple(self._summary(c) for c in self.commands if c.undoable and not c.typing)[-RECENT:]
        allowed = seat.role in self.game.move_named(order.move).by
        seq = self.game.read(order).recalls() if allowed else None
        recalled = next((c for c in self.commands if seq and c.seq <= seq < c.seq + len(c.posted)), None)
        if recalled is None:
            return Past(recent)
        later = (
            c
            for c in self.commands
            if c.seq > recalled.seq and c.changes and not c.closed and c.order.move not in LOOKING_BACK
        )
        taken_back = (c for c in self.commands if self._undone_by.get(c.seq) == recalled.seq)
        return Past(recent, recalled, tuple(later)[:RECENT], tuple(taken_back))

    def _summary(self, command):
        caption, sentence = self.game.moves[command.core.move].caption, command.posted[0].event.sentence()
        undone_by = self._undone_by.get(command.seq, 0)
        return Summary(
            command.seq, command.seat, caption, sentence, not command.faces, command.closed, undone_by
        )

    def _keep(self, step, before=None):
        gone = before.documents.keys() - step.state.documents.keys() if before else ()
        self.state = self.state.without(gone).having(step.state.documents.values())
        for place, command in enumerate(self.commands if step.undone or step.revealed else ()):
            if command.seq in step.undone:
                self.commands[place] = replace(command, closed=True)
                self._undone_by[command.seq] = len(self.log) + 1
            elif command.seq in step.redone:
                self.commands[place] = replace(command, closed=False)
                del self._undone_by[command.seq]
            elif command.seq == step.revealed:
                self.commands[place] = replace(command, closed=True, undoable=False)
        attempt = step.attempt
        self.commands.append(
            PastCommand(
                seq=len(self.log) + 1,
                seat=attempt.seat.id,
                order=attempt.order,
                core=step.core,
                faces=tuple(attempt.dice.faces),
                typed=attempt.dice.typed and bool(attempt.dice.faces),
                posted=step.posted,
                changes=step.changes,
                undoable=step.undoable,
                closed=False,
                typing=step.typing,
            )
        )
        self.log += step.posted


def _id(thing):
    return thing if thing is None or isinstance(thing, str) else thing.id
