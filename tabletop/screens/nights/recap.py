"""A night's scenes, and the rolls in each that are worth remembering."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import QuerySet

from rules.common.scenes import StartScene
from rules.core.events import Notice
from rules.ui.cards import Card
from rules.values.audience import Seat
from tabletop.screens.nights.reading import Entry, entries
from tabletop.screens.nights.spans import Span
from tabletop.table import log
from tabletop.table.models import Event, Record, Revision
from tabletop.table.snapshots import Snapshot

NOTABLE_PER_SCENE = 6
# Only a night's latest rolls are weighed, so that one which never ended still loads quickly.
MOST_WEIGHED = 600
# An outcome is rare if fewer than one roll in this many had it.
RARE = 6


@dataclass(frozen=True)
class Chapter:
    scene: str
    rolls: int
    notable: tuple[Entry, ...]


def chapters(snapshot: Snapshot, seat: Seat, night: Span) -> list[Chapter]:
    standing = log.events(snapshot.campaign, seat).filter(
        seq__gt=night.after, seq__lte=night.last, command__undone_by=None
    )
    starts = standing.filter(look="roll")
    weighed = list(starts.reverse().values_list("seq", "card")[:MOST_WEIGHED])
    rolls = entries(snapshot.game, snapshot.campaign, seat, weighed)
    outcomes = Counter(roll.card.outcome for roll in rolls)
    scenes = _scenes(standing, night)
    found = []
    for (name, start), end in zip(scenes, [*(seq for _, seq in scenes[1:]), night.last], strict=True):
        count = starts.filter(seq__gt=start, seq__lte=end).values("card").distinct().count()
        # The scene that a night opens on may only have been left.
        if count or start > night.after or len(scenes) == 1:
            found.append(Chapter(name, count, _notable([r for r in rolls if start < r.seq <= end], outcomes)))
    return found


def _scenes(standing: QuerySet[Event], night: Span) -> list[tuple[str, int]]:
    """Each scene's name, and the number of the event that started it."""
    notices = standing.filter(kind=Notice.kind, command__order__move=StartScene.slug)
    started = [
        (data["text"].removeprefix("Scene: "), seq) for data, seq in notices.values_list("data", "seq")
    ]
    if not started:
        return [(night.closing_scene, night.after)]
    return [(night.opening_scene or _scene_left(notices[0]), night.after), *started]


def _scene_left(start: Event) -> str:
    """The name of the scene that was in play until this one started."""
    revisions = Revision.objects.filter(command_id=start.command_id)
    left = [
        r.document for r in revisions for c in r.changes if c["path"][1:] == ["playing"] and c.get("before")
    ]
    scenes = Record.objects.filter(campaign_id=start.campaign_id, key__in=left)
    return scenes.values_list("name", flat=True).first() or "A scene that has been deleted"


def _notable(rolls: Sequence[Entry], outcomes: Counter[str]) -> tuple[Entry, ...]:
    def weight(roll: Entry) -> tuple[bool, int, bool, int]:
        card = roll.card
        rare = bool(card.tone) and outcomes[card.outcome] * RARE < outcomes.total()
        signs = [sign for sign in (rare, _extreme(card), roll.later_steps) if sign]
        return bool(card.dice), len(signs), bool(card.title), roll.seq

    chosen = sorted((roll for roll in rolls if roll.card.tone != "secret"), key=weight)[-NOTABLE_PER_SCENE:]
    return tuple(sorted(chosen, key=lambda roll: roll.seq))


def _extreme(card: Card) -> bool:
    """Every die at its lowest or every die at its highest, unless that is as likely as on one small die."""
    faces = [face for handful in card.dice if not handful.replaced for face in handful.faces]
    if len(faces) < 2 and [face.outline for face in faces] != ["d20"]:
        return False
    return all(face.text == "1" for face in faces) or all(face.outline == f"d{face.text}" for face in faces)
