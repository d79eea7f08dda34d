"""What each character and the stash gained and lost in a night, from the stored revisions."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from math import inf

from django.db.models import Exists, F, OuterRef, Q, QuerySet, Subquery

from rules.common.sheets.giving import GiveItem, Stashed
from rules.common.sheets.history import Difference, describe
from rules.core.characters import Character, Pc
from rules.core.past import LOOKING_BACK, Change, Path
from rules.core.view import View
from rules.engine.forms import fields_of
from rules.ui.cards import Who
from rules.values.audience import Seat
from tabletop.screens.nights.spans import Span
from tabletop.sheets import models
from tabletop.table import log
from tabletop.table.models import Command, Revision
from tabletop.table.revisions import RevisionReader
from tabletop.table.snapshots import Snapshot

_FATES = {"active": "Back in action", "down": "Went down", "fled": "Fled", "dead": "Died"}


@dataclass(frozen=True)
class Changed:
    who: Who
    differences: tuple[Difference, ...]


def changed(snapshot: Snapshot, seat: Seat, night: Span) -> list[Changed]:
    """PCs first. It shows no more than each sheet's own history would."""
    net = _net_changes(snapshot, seat, night)
    view = View.of(snapshot.game, snapshot.including(net).state, seat)
    found = []
    for character in sorted(view.state.all(Character), key=lambda one: not isinstance(one, Pc)):
        if changes := net.get(character.id):
            fields = fields_of(view, character)
            lasting = (one for one in changes if character.per_turn.isdisjoint(one.path[1:2]))
            described = ((one, describe(view, character, fields, one)) for one in lasting)
            if differences := _netted(
                _worded(one, said) for one, said in described if said and _is_news(one, said)
            ):
                found.append(Changed(view.who(character), differences))
    stashed = (change for changes in net.values() for change in changes if change.kind == Stashed.kind)
    if differences := _netted(map(_of_the_stash, stashed)):
        found.append(Changed(Who(name="The party’s stash"), differences))
    return found


def _is_news(change: Change, difference: Difference) -> bool:
    """Numbers, items and fates are. Words, pictures and who may read a sheet are not."""
    if difference.field is None:
        return change.path[1:] == ("status",)
    return difference.field.control in ("number", "counter", "track", "list", "dice")


def _worded(change: Change, difference: Difference) -> Difference:
    if change.path[1:] == ("status",):
        return Difference(_FATES[str(change.after)])
    label = {"Added": "Gained", "Removed": "Lost"}.get(difference.label, difference.label)
    return replace(difference, label=label)


def _netted(differences: Iterable[Difference]) -> tuple[Difference, ...]:
    """An item gets a new id each time that it changes hands, so one that came back is known by its name."""
    found = list(differences)
    gained, lost = (Counter(one.after for one in found if one.label == way) for way in ("Gained", "Lost"))
    both = {"Gained": gained & lost, "Lost": gained & lost}
    kept = []
    for one in found:
        if one.label in both and both[one.label][one.after]:
            both[one.label][one.after] -= 1
        else:
            kept.append(one)
    return tuple(kept)


def _of_the_stash(change: Change) -> Difference:
    thing = change.after or change.before
    return Difference(
        "Gained" if change.after else "Lost", after=str(thing["name"]) if isinstance(thing, dict) else ""
    )


def _net_changes(snapshot: Snapshot, seat: Seat, night: Span) -> dict[str, list[Change]]:
    """By character: each field from its first value of the night to its last, where they differ."""
    campaign_id, moves = snapshot.campaign, snapshot.game.vocabulary.moves
    no_play = (*LOOKING_BACK, "begin", *(move.slug for move in moves if move.changes_rules))
    standing = Command.objects.filter(
        campaign_id=campaign_id, seq__gt=night.after, seq__lte=night.last, undone_by=None
    ).exclude(order__move__in=no_play)
    revisions = Revision.objects.filter(
        Exists(log.events(campaign_id, seat).filter(command=OuterRef("command"))),
        Q(document__in=models.Character.objects.filter(campaign_id=campaign_id).values("key"))
        | Q(changes__0__kind=Stashed.kind),
        campaign_id=campaign_id,
        command__in=standing,
    )
    net: dict[Path, Change] = {}
    reader, making = RevisionReader(), _being_made(revisions, campaign_id, seat)
    revisions = revisions.annotate(
        by=F("command__seat"), seq=F("command__seq"), move=F("command__order__move")
    )
    for revision in revisions.order_by("-id").iterator():
        if revision.move != GiveItem.slug and revision.seq < making.get((revision.document, revision.by), 0):
            continue
        for change in reversed(reader.changes(revision)):
            last = net.pop(change.path, change)
            net[change.path] = change.but(after=last.after)
    by_character = defaultdict(list)
    for change in reversed(net.values()):
        if change.before != change.after:
            by_character[change.document].append(change)
    return by_character


def _being_made(revisions: QuerySet[Revision], campaign_id: str, seat: Seat) -> dict[tuple[str, str], float]:
    """Filling in a new sheet is no gain. By character and maker: that seat's next roll or message."""
    # Only a creation or a deletion changes a document whole.
    creations = revisions.filter(changes__0__path__1__isnull=True).exclude(changes__0__kind=Stashed.kind)
    play = log.events(campaign_id, seat).filter(
        look__in=("roll", "say"), seat=OuterRef("command__seat"), seq__gt=OuterRef("command__seq")
    )
    rows = creations.annotate(end=Subquery(play.values("seq")[:1]))
    return {(id, by): end or inf for id, by, end in rows.values_list("document", "command__seat", "end")}
