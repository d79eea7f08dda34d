"""Documents, from the database and back."""

import re
from collections.abc import Iterable
from typing import Any

from rules import characters
from rules.changes import Change
from rules.documents import Document
from rules.game import Game
from rules.state import State
from tabletop.sheets.models import Character
from tabletop.table.models import Record
from tabletop.table.stored import FORMAT

_KEY = re.compile(r"[0-9a-z]{12}")


def _read(game: Game, campaign_id: str, **where: Any) -> list[Document]:
    characters, records = (
        model.objects.filter(campaign_id=campaign_id, **where).values_list("kind", "data")
        for model in (Character, Record)
    )
    return [game.documents[kind].model_validate(data) for kind, data in characters.union(records, all=True)]


def load(game: Game, campaign_id: str, empty: State) -> State:
    """The documents that every command is given."""
    documents = _read(game, campaign_id, at_hand=True)
    brought = [id for document in documents for id in document.brings()]
    return _adding(game, campaign_id, empty.having(documents), brought)


def including(game: Game, campaign_id: str, state: State, ids: Iterable[str]) -> State:
    """The state with those documents too, and what they refer to. Unknown ids are passed over."""
    ids = set(ids)
    state = _adding(game, campaign_id, state, ids)
    referred = [other for id in ids & state.documents.keys() for other in state.documents[id].refers()]
    return _adding(game, campaign_id, state, referred)


def _adding(game: Game, campaign_id: str, state: State, ids: Iterable[str]) -> State:
    missing = [id for id in ids if id not in state.documents and _KEY.fullmatch(id)]
    return state.having(_read(game, campaign_id, key__in=missing)) if missing else state


def save(game: Game, campaign_id: str, before: State, after: State, changes: Iterable[Change]) -> None:
    for key, kind in {change.document: change.kind for change in changes}.items():
        model = Character if issubclass(game.documents[kind], characters.Character) else Record
        row = model.objects.filter(campaign_id=campaign_id, key=key)
        if (document := after.documents.get(key)) is None:
            row.delete()
            continue
        columns = {
            "name": document.caption,
            "at_hand": document.at_hand,
            "data": document.model_dump(mode="json"),
            "format": FORMAT,
        }
        if key in before.documents:
            row.update(**columns)
        else:
            model.objects.create(campaign_id=campaign_id, key=key, kind=kind, **columns)
