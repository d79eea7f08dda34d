"""What every command asks of the database, in plain SQL: the ORM is slow to build them."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import datetime
from functools import cache
from typing import Any

from django.db import connection
from django.db.backends.utils import CursorWrapper
from django.db.models import Model
from pydantic_core import to_json

from tabletop.campaigns.models import Campaign
from tabletop.campaigns.stored import StoredDocument
from tabletop.table.models import Command

_CAMPAIGNS, _COMMANDS = Campaign._meta.db_table, Command._meta.db_table
_ROWS_AT_ONCE = 50
_cursor: ContextVar[CursorWrapper | None] = ContextVar("cursor", default=None)
# Values by column, as the database takes them: see `as_json` and `as_time`.
Row = dict[str, Any]


def lock(campaign_id: str) -> tuple[str, int] | None:
    """An open campaign's epoch and last event number, held until the transaction ends."""
    # SQLite has no row locks. Its transaction already holds the one write lock.
    hold = " FOR UPDATE" if connection.features.has_select_for_update else ""
    return _run(
        f"SELECT epoch, seq FROM {_CAMPAIGNS} WHERE id = %s AND is_open{hold}", campaign_id, fetch=True
    )


def sent_before(campaign_id: str, seat: str, client_id: str) -> tuple[str, int, int] | None:
    """The digest of the command with that id, and the numbers of its first and last events."""
    # The last condition is the unique index's own, without which the database would not use it.
    where = "campaign_id = %s AND seat = %s AND client_id = %s AND client_id > ''"
    return _run(
        f"SELECT digest, seq, last_seq FROM {_COMMANDS} WHERE {where}",
        campaign_id,
        seat,
        client_id,
        fetch=True,
    )


def advance(campaign_id: str, seq: int) -> None:
    _run(f"UPDATE {_CAMPAIGNS} SET seq = %s WHERE id = %s", seq, campaign_id)


def insert(model: type[Model], rows: list[Row]) -> None:
    """Like `bulk_create`. Each row has every column but the primary key, as `Row` says."""
    for start in range(0, len(rows), _ROWS_AT_ONCE):
        some = rows[start : start + _ROWS_AT_ONCE]
        _run(_insertion(model, tuple(some[0]), len(some)), *[value for row in some for value in row.values()])


def insert_one(model: type[Model], row: Row) -> int:
    """Returns its primary key."""
    insertion = _insertion(model, tuple(row), 1)
    if connection.features.can_return_columns_from_insert:
        made = _run(f"{insertion} RETURNING id", *row.values(), fetch=True)
    else:  # SQLite before 3.35.
        _run(insertion, *row.values())
        made = _run("SELECT last_insert_rowid()", fetch=True)
    assert made
    return int(made[0])


def rewrite(model: type[StoredDocument], campaign_id: str, key: str, row: Row) -> None:
    """Like `filter(campaign_id=..., key=...).update(**row)`."""
    setting = ", ".join(f'"{name}" = %s' for name in row)
    sql = f'UPDATE {model._meta.db_table} SET {setting} WHERE campaign_id = %s AND "key" = %s'
    _run(sql, *row.values(), campaign_id, key)


def delete(model: type[Model], campaign_id: str, keys: list[str]) -> None:
    """No row refers to a document's, so nothing has to go with it."""
    if keys:
        among = ", ".join(["%s"] * len(keys))
        _run(
            f'DELETE FROM {model._meta.db_table} WHERE campaign_id = %s AND "key" IN ({among})',
            campaign_id,
            *keys,
        )


def as_json(value: object) -> str:
    return to_json(value).decode()


def as_time(moment: datetime) -> object:
    return connection.ops.adapt_datetimefield_value(moment)


@cache
def _insertion(model: type[Model], columns: tuple[str, ...], rows: int) -> str:
    names, values = ", ".join(f'"{name}"' for name in columns), ", ".join(["%s"] * len(columns))
    return f"INSERT INTO {model._meta.db_table} ({names}) VALUES " + ", ".join([f"({values})"] * rows)


@contextmanager
def sharing_a_cursor() -> Iterator[None]:
    """Django takes longer to hand one out than SQLite takes over a statement."""
    with connection.cursor() as cursor:
        token = _cursor.set(cursor)
        try:
            yield
        finally:
            _cursor.reset(token)


def _run(sql: str, *values: Any, fetch: bool = False) -> tuple[Any, ...] | None:
    if (cursor := _cursor.get()) is None:
        with sharing_a_cursor():
            return _run(sql, *values, fetch=fetch)
    cursor.execute(sql, values)
    # To the end, since SQLite holds a statement open until then.
    rows = cursor.fetchall() if fetch else ()
    return rows[0] if rows else None
