"""Which of a campaign's pictures are in use, and which of the others can still be brought back."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast

from tabletop.pictures import storage
from tabletop.pictures.quotas import Usage
from tabletop.pictures.storage import Stored
from tabletop.sheets.models import Character
from tabletop.table.models import Event, Record, Revision

# Undo, redo and revert can bring back this many of a document's earlier pictures, for this many events.
SPARES_A_DOCUMENT = 3
SPARE_FOR_EVENTS = 5_000


@dataclass(frozen=True)
class Holdings:
    in_use: list[Stored]
    # Earlier pictures, and the thumbnails that cards in the log show.
    spare: list[Stored]
    unwanted: list[Stored]


def in_use(campaign_id: str) -> list[Stored]:
    used = _on_documents(campaign_id)
    return [file for file in storage.files(campaign_id) if file.name in used]


def of(campaign_id: str, seq: int) -> Holdings:
    """Call inside `snapshots.reading`. Spares get what room is left: the newest first, thumbnails last."""
    others = defaultdict[str, list[Stored]](list)
    for file in storage.files(campaign_id):
        others[file.name].append(file)
    if not others:
        return Holdings([], [], [])
    used = [file for name in sorted(_on_documents(campaign_id)) for file in others.pop(name, ())]
    usage, spare = Usage(campaign_id, used), list[Stored]()
    for name in _earlier(campaign_id, seq, set(others)):
        if usage.take(others[name]):
            spare += others.pop(name)
    spare += [file for file in _on_cards(campaign_id, others) if usage.take([file])]
    kept = set(spare)
    return Holdings(used, spare, [file for files in others.values() for file in files if file not in kept])


def changed_after(campaign_id: str, seq: int) -> Iterator[tuple[str, list[str]]]:
    """Each document that gained or lost a picture after that event, and the pictures, newest first."""
    revisions = Revision.objects.filter(command__campaign_id=campaign_id, command__seq__gt=seq)
    return _naming(campaign_id, revisions.order_by("-command__seq"), "document", "changes")


def _on_documents(campaign_id: str) -> set[str]:
    return {
        name
        for model in (Character, Record)
        for _, names in _naming(campaign_id, model.objects.filter(campaign_id=campaign_id), "key", "data")
        for name in names
    }


def _earlier(campaign_id: str, seq: int, unused: set[str]) -> Iterator[str]:
    found = Counter[str]()
    for document, names in changed_after(campaign_id, seq - SPARE_FOR_EVENTS) if unused else ():
        for name in names:
            if name in unused and found[document] < SPARES_A_DOCUMENT:
                unused.remove(name)
                found[document] += 1
                yield name


def _on_cards(campaign_id: str, pictures: dict[str, list[Stored]]) -> list[Stored]:
    """A thumbnail that has outlived its picture was found on a card before, and cards stay in the log."""
    shown = {name for name, files in pictures.items() if all(file.is_thumbnail for file in files)}
    if len(shown) < len(pictures):
        cards = Event.objects.filter(campaign_id=campaign_id).exclude(look="")
        for _, names in _naming(campaign_id, cards, "card", "data"):
            shown.update(names)
    return [file for name in sorted(shown) for file in pictures.get(name, ()) if file.is_thumbnail]


def _naming(
    campaign_id: str, rows: QuerySet[Any], label: str, column: str
) -> Iterator[tuple[str, list[str]]]:
    """The JSON is searched as text, so that a picture is found in whatever field a game keeps it."""
    pattern = re.compile(rf'"({campaign_id}/[0-9a-z]+)"')
    found = rows.annotate(text=Cast(column, TextField())).filter(text__contains=f'"{campaign_id}/')
    for key, text in found.values_list(label, "text").iterator(chunk_size=20):
        yield key, pattern.findall(text)
