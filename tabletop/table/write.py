"""The one write path. Sockets, forms and the API all change a campaign through here."""

import json
import logging
from collections.abc import Sequence
from dataclasses import dataclass, replace
from hashlib import blake2b
from typing import Any

from django.db import OperationalError, transaction
from django.dispatch import Signal

from rules.common.nights import EndNight, end_night
from rules.core.commands import Command
from rules.core.moves import Move
from rules.core.past import Past
from rules.core.table import Attempt, Sources
from rules.engine import running
from rules.engine.running import Step
from rules.values.audience import EVERYONE, GMS, Seat
from rules.values.refusal import Refusal
from tabletop.campaigns.models import Campaign
from tabletop.hosting import outages
from tabletop.hosting.problems import reason
from tabletop.pictures import storage
from tabletop.sheets.models import Character
from tabletop.table import index, journal, log, randomness, rate, silence, snapshots, statements, store
from tabletop.table.log import Logged
from tabletop.table.snapshots import Credential, LogPosition, Snapshot

logger = logging.getLogger(__name__)

_in_order = json.JSONEncoder(sort_keys=True).encode

# Sent with an `update`, and only once that is safely in the database.
committed = Signal()


@dataclass(frozen=True)
class Receipt:
    seat: Seat
    events: Sequence[Logged]

    def as_json(self) -> list[dict[str, Any]]:
        return [event.as_json(self.seat) for event in self.events if event.reaches(self.seat)]


def submit(credential: Credential, body: object) -> Receipt:
    """Carry out a command, or raise a `Refusal` having changed nothing."""
    rate.check(credential.campaign, credential.seat)
    with rate.charging(credential.campaign, credential.seat):
        return _submit(credential, Command.read(body))


def _submit(credential: Credential, command: Command) -> Receipt:
    try:
        receipt = None
        # The end of a night is committed first and alone, so that it stands if the command is refused.
        while receipt is None:
            with transaction.atomic(), statements.sharing_a_cursor():
                receipt = _carry_out(credential, command)
        return receipt
    except OperationalError as error:
        logger.error("A command could not be stored: %s", reason(error))
        raise outages.refusal(error) from None


def _carry_out(credential: Credential, command: Command) -> Receipt | None:
    """None if a night had to end first."""
    snapshot = snapshots.of(_locked(credential.campaign))
    seat = snapshot.seat(credential)
    if seat is None:
        raise Refusal("no_seat", "You no longer have a seat at this table.")
    # Without a field that was added later, so that a command resent across an upgrade is still known.
    body = command.model_dump(exclude={"mode"} if command.mode == "all" else None)
    digest = blake2b(_in_order(body).encode(), digest_size=16).hexdigest()
    if earlier := _earlier(snapshot, seat, command.id, digest):
        return earlier
    if command.move != EndNight.slug and silence.has_ended_the_night(snapshot):
        sources, dice = _sources(snapshot), randomness.dice(None)
        _commit(snapshot, [end_night(snapshot.game, snapshot.state, sources, dice, command.named_ids())])
        return None

    past = _past(snapshot, seat, command)
    named = command.named_ids().union(
        *(earlier.named_ids() for earlier in (past.recalled, *past.later) if earlier)
    )
    snapshot = snapshot.including(named - snapshot.generations.keys())
    attempt = Attempt(seat, command.order, randomness.dice(command.dice))
    steps = running.run(snapshot.game, snapshot.state, attempt, _sources(snapshot, past))
    # An anonymous move cannot be told from its repeat, so each of them is harmless to make twice.
    known_as = ("", "") if snapshot.game.moves[command.move].anonymous else (command.id, digest)
    return Receipt(seat, _commit(snapshot, steps, *known_as))


def begin(campaign: Campaign, *, sample: bool = False) -> None:
    """Give a new campaign its options and first scene."""
    with transaction.atomic():
        snapshot = snapshots.load(_locked(campaign.id))
        _commit(snapshot, [running.begin(snapshot.game, snapshot.state, _sources(snapshot), sample=sample)])


def announce(campaign_id: str, text: str, *, gms_only: bool = False) -> None:
    """Log a change of seats or knocks, in the transaction that made it, so that open pages follow."""
    with transaction.atomic():
        snapshot = snapshots.load(_locked(campaign_id))
        audience = GMS if gms_only else EVERYONE
        _commit(
            snapshot, [running.announce(snapshot.game, snapshot.state, text, audience, _sources(snapshot))]
        )


def _locked(campaign_id: str) -> LogPosition:
    if row := statements.lock(campaign_id):
        return LogPosition(campaign_id, *row)
    raise Refusal("no_seat", "This campaign no longer exists.")


def _earlier(snapshot: Snapshot, seat: Seat, client_id: str, digest: str) -> Receipt | None:
    """The first result of a command that was sent before."""
    sent = statements.sent_before(snapshot.campaign, seat.id, client_id)
    if sent is None:
        return None
    first_digest, first, last = sent
    if first_digest != digest:
        raise Refusal("id_reused", "That command id was already used for something else.")
    rows = log.events(snapshot.campaign).filter(seq__range=(first, last))
    return Receipt(seat, log.read(snapshot.game, rows))


def _past(snapshot: Snapshot, seat: Seat, command: Command) -> Past:
    move = snapshot.game.move_named(command.move)
    looks_back = move.recalls is not Move.recalls and seat.role in move.by
    seq = snapshot.game.read(command).recalls() if looks_back else None
    return log.recall(snapshot.game, snapshot.campaign, seq, snapshot.recent)


def _sources(snapshot: Snapshot, past: Past | None = None) -> Sources:
    return Sources(
        seq=snapshot.seq + 1,
        new_id=randomness.ids(snapshot.seq + 1),
        choose=randomness.chooser(snapshot.campaign),
        past=past or Past(),
        is_erased=lambda name: storage.is_erased(snapshot.campaign, name),
        count_characters=lambda: Character.objects.filter(campaign_id=snapshot.campaign).count(),
        count_made_by=lambda seat: store.count_made_by(snapshot.campaign, seat),
        named=lambda names: store.named(snapshot.game, snapshot.campaign, names),
        linking_to=lambda name: index.linking_to(snapshot.campaign, name).values_list("subject", flat=True),
    )


def _commit(before: Snapshot, steps: list[Step], client_id: str = "", digest: str = "") -> Sequence[Logged]:
    update = journal.append(before, steps, client_id, digest)
    # The scene that is now in play may have a cast that no command has named.
    scene = update.snapshot.state.scene
    if not update.snapshot.state.documents.keys() >= set(scene.refers()):
        update = replace(update, snapshot=update.snapshot.including([scene.id]))

    def publish() -> None:
        snapshots.remember(update.snapshot)
        committed.send_robust(None, update=update)

    transaction.on_commit(publish)
    return update.events
