"""A night's scenes, each with what was said in character, what was shown, and its big rolls."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from operator import attrgetter

from django.db.models import Q, QuerySet

from rules.common.cards.playing import CardPlayed
from rules.common.chat import Said
from rules.common.notes.moves import ShowNote
from rules.common.notes.records import Note
from rules.common.requests import Requested
from rules.common.scenes import StartScene
from rules.common.sheets.aliases import RevealName
from rules.core.events import Notice
from rules.ui.cards import Card, Mention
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
# The same for lines that were spoken or shown. A scene with too many keeps the longest.
MOST_READ = 600
LINES_PER_SCENE = 40
# These are drawn like rolls.
_NO_ROLLS = (Requested.kind, CardPlayed.kind)


@dataclass(frozen=True)
class Chapter:
    scene: str
    rolls: int
    notable: tuple[Entry, ...]
    # Those rolls with the rest, in the order that they happened.
    moments: tuple[Entry, ...] = ()


def chapters(snapshot: Snapshot, seat: Seat, night: Span) -> list[Chapter]:
    standing = log.events(snapshot.campaign, seat).filter(
        seq__gt=night.after, seq__lte=night.last, command__undone_by=None
    )
    # A blind roll that was revealed has a second card, which is the one that counts.
    starts = standing.filter(look="roll", command__revealed_by=None).exclude(kind__in=_NO_ROLLS)
    weighed = list(starts.reverse().values_list("seq", "card")[:MOST_WEIGHED])
    rolls = entries(snapshot.game, snapshot.campaign, seat, weighed)
    rare = _with_rare_outcomes(rolls)
    scenes, told = _scenes(standing, night), _told(snapshot, seat, standing)
    found = []
    for (name, start), end in zip(scenes, [*(seq for _, seq in scenes[1:]), night.last], strict=True):
        cards = [roll for roll in rolls if start < roll.seq <= end]
        count = starts.filter(seq__gt=start, seq__lte=end).values("card").distinct().count()
        count -= sum(not _was_rolled(one.card) for one in cards)
        # The scene that a night opens on may only have been left.
        lines = sorted((one for one in told if start < one.seq <= end), key=_worth)[-LINES_PER_SCENE:]
        if count or lines or start > night.after or len(scenes) == 1:
            notable = _notable(cards, rare)
            found.append(
                Chapter(name, count, notable, tuple(sorted((*notable, *lines), key=attrgetter("seq"))))
            )
    return found


def _told(snapshot: Snapshot, seat: Seat, standing: QuerySet[Event]) -> list[Entry]:
    """Lines in character, handouts, revealed names and played cards."""
    # Lines from an earlier release say only whose they are.
    spoken = Q(kind=Said.kind) & (
        Q(data__in_character=True) | Q(data__who__character__regex="^[0-9a-z]{12}$")
    )
    shown = Q(kind=Notice.kind, command__order__move__in=(ShowNote.slug, RevealName.slug))
    shown |= Q(kind=CardPlayed.kind)
    rows = list(
        standing.filter(spoken | shown)
        .reverse()
        .values_list("seq", "card", "command__order__args__note")[:MOST_READ]
    )
    notes = {seq: note for seq, _, note in rows if note}
    found = entries(snapshot.game, snapshot.campaign, seat, [row[:2] for row in rows])
    return [_linked(entry, notes[entry.seq]) if entry.seq in notes else entry for entry in found]


def _linked(entry: Entry, note: str) -> Entry:
    title = entry.card.text.partition("“")[2].removesuffix("”")
    return replace(
        entry, card=entry.card.but(links=(Mention(words=title, document=note, kind=Note.linked_as),))
    )


def _worth(entry: Entry) -> tuple[bool, int]:
    return entry.card.look != "say", len(entry.card.text)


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


def _was_rolled(card: Card) -> bool:
    """An attack is declared on a card like a roll's. A secret NPC's roll has an outcome but no dice."""
    return bool(card.dice or card.tone)


def _with_rare_outcomes(rolls: Sequence[Entry]) -> set[int]:
    """Their numbers. “Raider 1 wins” and “6 damage” are not rare for the name or the figure in them."""
    names = {roll.card.who.name for roll in rolls if roll.card.who}

    def sort_of(card: Card) -> str:
        is_particular = any(map(str.isdigit, card.outcome)) or any(name in card.outcome for name in names)
        return "" if is_particular else card.outcome

    sorts = {roll.seq: sort_of(roll.card) for roll in rolls}
    counts = Counter(sorts.values())
    return {seq for seq, sort in sorts.items() if sort and counts[sort] * RARE < len(rolls)}


def _notable(rolls: Sequence[Entry], rare: set[int]) -> tuple[Entry, ...]:
    def weight(roll: Entry) -> tuple[int, bool, bool]:
        card = roll.card
        signs = [sign for sign in (card.tone and roll.seq in rare, _extreme(card), roll.later_steps) if sign]
        # A roll with no tone, such as for initiative, neither succeeded nor failed.
        return len(signs), bool(card.tone), bool(card.title)

    seen = (roll for roll in rolls if _was_rolled(roll.card) and roll.card.tone != "secret")
    ranked = sorted(seen, key=lambda roll: (bool(roll.card.dice), weight(roll), roll.seq))
    chosen = [roll for roll in ranked if any(weight(roll))][-NOTABLE_PER_SCENE:]
    return tuple(map(_in_short, sorted(chosen, key=attrgetter("seq"))))


def _in_short(roll: Entry) -> Entry:
    """Its gauges were advice for the next move."""
    return replace(roll, card=roll.card.but(gauges=()), typed=False)


def _extreme(card: Card) -> bool:
    """Every die at its lowest or every die at its highest, unless that is as likely as on one small die."""
    faces = [face for handful in card.dice if not handful.replaced for face in handful.faces]
    if len(faces) < 2 and [face.outline for face in faces] != ["d20"]:
        return False
    return all(face.text == "1" for face in faces) or all(face.outline == f"d{face.text}" for face in faces)
