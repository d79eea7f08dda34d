"""Documents, from the database and back."""

import re
from collections.abc import Collection, Iterable
from typing import Any, TypeVar

from rules.core import characters
from rules.core.documents import Document
from rules.core.game import Game
from rules.core.links import Renamed
from rules.core.past import Change
from rules.core.state import State
from tabletop.campaigns.stored import columns_of
from tabletop.sheets.models import Character
from tabletop.table import index, statements
from tabletop.table.models import Record

Stored = TypeVar("Stored", Character, Record)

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
    return adding(game, campaign_id, empty.having(documents), brought)


def every_key(campaign_id: str) -> list[str]:
    """The ids of all the campaign's documents, at hand or not."""
    characters, records = (
        model.objects.filter(campaign_id=campaign_id).values_list("key", flat=True)
        for model in (Character, Record)
    )
    return [*characters, *records]


def including(game: Game, campaign_id: str, state: State, ids: Iterable[str]) -> State:
    """The state with those documents too, and what they refer to. Unknown ids are passed over."""
    ids = set(ids)
    state = adding(game, campaign_id, state, ids)
    referred = [other for id in ids & state.documents.keys() for other in state.documents[id].refers()]
    return adding(game, campaign_id, state, referred)


def adding(game: Game, campaign_id: str, state: State, ids: Iterable[str]) -> State:
    missing = [id for id in ids if id not in state.documents and _KEY.fullmatch(id)]
    return state.having(_read(game, campaign_id, key__in=missing)) if missing else state


def named(game: Game, campaign_id: str, names: Collection[str]) -> Iterable[Document]:
    """Those with any of these folded names, and the bearers of those that are earlier names."""
    state = adding(game, campaign_id, State({}, ()), index.named(campaign_id, names))
    bearers = [id for record in state.all(Renamed) for id in record.refers()]
    return adding(game, campaign_id, state, bearers).documents.values()


def save(game: Game, campaign_id: str, before: State, after: State, changes: Iterable[Change]) -> None:
    kinds = {change.document: game.documents[change.kind] for change in changes}
    sheets = [key for key, kind in kinds.items() if issubclass(kind, characters.Character)]
    _save(Character, campaign_id, before, after, sheets)
    _save(Record, campaign_id, before, after, [key for key in kinds if key not in sheets])
    index.update(campaign_id, before, after, kinds)


def _save(model: type[Stored], campaign_id: str, before: State, after: State, keys: list[str]) -> None:
    statements.delete(model, campaign_id, [key for key in keys if key not in after.documents])
    new = []
    for document in (after.documents[key] for key in keys if key in after.documents):
        row = columns_of(document, document.as_json())
        if document.id in before.documents:
            statements.rewrite(model, campaign_id, document.id, row)
        else:
            new.append({"campaign_id": campaign_id, "key": document.id, "kind": document.kind, **row})
    statements.insert(model, new)


def count_made_by(campaign_id: str, seat: str) -> int:
    rows = Character.objects.filter(campaign_id=campaign_id).values_list("data__made_by", "data__owners")
    return sum(maker == seat or (not maker and seat in owners) for maker, owners in rows)
