"""A campaign in the database, played through the write path with repeatable chance."""

import json
from collections import Counter, OrderedDict
from contextlib import contextmanager
from dataclasses import dataclass, field
from hashlib import blake2b
from itertools import count
from random import Random
from unittest import mock

from django.db import transaction

from rules.values.refusal import Refusal
from tabletop.campaigns.models import Campaign, Seat
from tabletop.seating import seats
from tabletop.sheets.models import Character
from tabletop.table import randomness, snapshots, write
from tabletop.table.models import Command, Event, Record
from tabletop.table.snapshots import Credential

GM, ANA, BEN, SPECTATOR = "seatgale0000", "seatana00000", "seatben00000", "seatsam00000"
CAST = {GM: ("Gale", "gm"), ANA: ("Ana", "player"), BEN: ("Ben", "player"), SPECTATOR: ("Sam", "spectator")}
# Seats are not changed by moves, but games must follow such changes all the same.
AWAY = "(away)"


@dataclass(frozen=True)
class Step:
    seat: str
    move: str
    args: object = field(default_factory=dict)
    character: object = None
    # The rest of the command: its audience, typed dice or overrules.
    settings: dict = field(default_factory=dict)

    def __str__(self):
        extras = " ".join(str(extra)[:300] for extra in (self.args, self.character, self.settings) if extra)
        return f"{CAST[self.seat][0]}: {self.move} {extras}".encode(errors="replace").decode()

    def names(self, id):
        return id in repr((self.args, self.character))


@dataclass(frozen=True)
class Outcome:
    # The JSON that the sender got back.
    reply: object
    refusal: Refusal | None
    updates: tuple

    @property
    def events(self):
        return [event for update in self.updates for event in update.events]

    @property
    def made(self):
        assert not self.refusal, self.refusal.message
        return self.events[0].posted.event.document


class Evening:
    """Two evenings with one seed, given the same steps, get the same ids, dice and cards."""

    def __init__(self, game, seed):
        self.game, self.seed = game, seed
        self.tabs, self.story, self.played = [], [], Counter()
        self._numbers = count(1)
        campaign = Campaign.objects.create(name="Harness", game=game.slug, epoch="epoch")
        self.id = campaign.id
        self._seats = {
            key: Seat.objects.create(campaign=campaign, key=key, name=name, role=role, colour=colour)
            for colour, (key, (name, role)) in enumerate(CAST.items(), 1)
        }
        with self._chance(0, None):
            write.begin(campaign, sample=True)

    def credential(self, seat):
        return Credential.of(self._seats[seat])

    def send(self, step, *, luck=None):
        """Steps with the same `luck` roll the same dice. Open tabs follow what is published."""
        number, updates = next(self._numbers), []
        self.story.append(str(step))

        def published(update, **_):
            updates.append(update)

        write.committed.connect(published)
        try:
            with self._chance(number, luck):
                reply, refusal = self._submit(step, number), None
        except Refusal as error:
            reply, refusal = error.as_json(), error
        finally:
            write.committed.disconnect(published)
        numbers = [event.seq for update in updates for event in update.events]
        self.story[-1] += f" -> {refusal.code if refusal else numbers}"
        self.played[step.move] += not refusal
        for update in updates:
            for tab in self.tabs:
                tab.follow(update)
        return Outcome(reply, refusal, tuple(updates))

    @contextmanager
    def trial(self):
        """What is sent inside this is rolled back, and no tab hears of it."""
        story, played, number = list(self.story), self.played.copy(), next(self._numbers)
        with transaction.atomic():
            yield
            transaction.set_rollback(True)
        self.story, self.played, self._numbers = story, played, count(number)

    def refusal_of(self, step):
        with self.trial():
            return self.send(step).refusal

    def _submit(self, step, number):
        if step.move == AWAY:
            return seats.mark_away(self._seats[step.seat], **step.args)
        body = {"id": str(number), "move": step.move, "args": step.args, "character": step.character}
        return write.submit(
            self.credential(step.seat), json.loads(json.dumps(body | step.settings))
        ).as_json()

    def _chance(self, number, luck):
        counter = count()

        def choose(ids, occasion):
            return min(ids, key=lambda id: blake2b(f"{self.seed}:{occasion}:{id}".encode()).digest())

        return mock.patch.multiple(
            randomness,
            SystemRandom=lambda: Random(f"{self.seed}:{number if luck is None else luck}"),
            ids=lambda seq: lambda: f"id{number:06}{next(counter):04}",
            chooser=lambda campaign: choose,
        )

    def snapshot(self):
        """With every character and note, at hand or not."""
        with snapshots.reading(self.id) as snapshot:
            characters = Character.objects.filter(campaign=self.id).values_list("key", flat=True)
            notes = Record.objects.filter(campaign=self.id, kind="note").values_list("key", flat=True)
            return snapshot.including([*characters, *notes])

    def stored(self):
        """Every document, straight from the database."""
        rows = (
            model.objects.filter(campaign=self.id).values_list("key", "data") for model in (Character, Record)
        )
        return {key: data for found in rows for key, data in found}

    def log_marks(self):
        commands = Command.objects.filter(campaign=self.id).order_by("seq")
        return (
            Campaign.objects.values_list("seq", flat=True).get(pk=self.id),
            Event.objects.filter(campaign=self.id).count(),
            list(commands.values_list("seq", "undone_by", "revealed_by")),
        )

    @contextmanager
    def told_on_failure(self):
        try:
            yield
        except Exception as error:
            error.add_note(
                "\n".join((f"{self.game.name}, seed {self.seed}. The last steps:", *self.story[-25:]))
            )
            raise


def from_the_database():
    """Inside this, readers pass over the cache, as after a restart."""
    return mock.patch.object(snapshots, "_cache", OrderedDict())
