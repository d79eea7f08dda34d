"""Reading what commands changed. An edit of a long text is rebuilt from the text as it is now."""

from collections.abc import Iterator
from typing import Any

from rules.core.past import Change
from rules.engine import changes
from rules.engine.text_edits import TextEdit
from tabletop.sheets.models import Character
from tabletop.table.models import Record, Revision


class RevisionReader:
    """Use it within one transaction, and give it each document's revisions newest first."""

    def __init__(self) -> None:
        self._walks: dict[str, Iterator[tuple[int, list[Change]]]] = {}

    def changes(self, revision: Revision) -> list[Change]:
        if not any("spans" in stored for stored in revision.changes):
            return [Change.model_validate(stored) for stored in revision.changes]
        if revision.document not in self._walks:
            self._walks[revision.document] = _walk_back(revision.campaign_id, revision.document)
        return next(made for pk, made in self._walks[revision.document] if pk == revision.pk)


def _walk_back(campaign_id: str, document: str) -> Iterator[tuple[int, list[Change]]]:
    """Each revision of a document in full, newest first, while the document is wound back."""
    characters, records = (
        model.objects.filter(campaign_id=campaign_id, key=document).values_list("data", flat=True)
        for model in (Character, Record)
    )
    tree = {document: characters.first() or records.first()}
    rows = Revision.objects.filter(campaign_id=campaign_id, document=document).order_by("-command_id")
    last = None
    while batch := list((rows.filter(command_id__lt=last) if last else rows)[:50]):
        for revision in batch:
            yield revision.pk, [_wind_back(tree, stored) for stored in reversed(revision.changes)][::-1]
        last = batch[-1].command_id


def _wind_back(tree: dict[str, Any], stored: dict[str, Any]) -> Change:
    if "spans" in stored:
        edit = TextEdit.model_validate(stored)
        change = edit.in_full(str(changes.read(tree, edit.path) or ""))
    else:
        change = Change.model_validate(stored)
    if change.path[-1] != changes.SEQUENCE and isinstance(changes.read(tree, change.path[:-1]), dict | list):
        changes.write(tree, change.path, change.before, change.place)
    return change
