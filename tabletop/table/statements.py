"""What every command asks of the database, in plain SQL: the ORM is slow to build them."""

from functools import cache
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import Field, Model

from tabletop.campaigns.models import Campaign
from tabletop.campaigns.stored import StoredDocument
from tabletop.table.models import Command

_CAMPAIGNS, _COMMANDS = Campaign._meta.db_table, Command._meta.db_table
_FEW = 8


def lock(campaign_id: str) -> tuple[str, int] | None:
    """An open campaign's epoch and last event number, held until the transaction ends."""
    # SQLite has no row locks. Its transaction already holds the one write lock.
    hold = " FOR UPDATE" if connection.features.has_select_for_update else ""
    return _first(f"SELECT epoch, seq FROM {_CAMPAIGNS} WHERE id = %s AND is_open{hold}", campaign_id)


def sent_before(campaign_id: str, seat: str, client_id: str) -> tuple[str, int, int] | None:
    """The digest of the command with that id, and the numbers of its first and last events."""
    # The last condition is the unique index's own, without which the database would not use it.
    where = "campaign_id = %s AND seat = %s AND client_id = %s AND client_id > ''"
    return _first(
        f"SELECT digest, seq, last_seq FROM {_COMMANDS} WHERE {where}", campaign_id, seat, client_id
    )


def advance(campaign_id: str, seq: int) -> None:
    with connection.cursor() as cursor:
        cursor.execute(f"UPDATE {_CAMPAIGNS} SET seq = %s WHERE id = %s", [seq, campaign_id])


def insert(*rows: Model) -> None:
    """Like `bulk_create`, for rows of one model. It is quicker for the usual few."""
    if len(rows) > _FEW:
        type(rows[0])._default_manager.bulk_create(rows)
    elif rows:
        database, (sql, fields) = connections[DEFAULT_DB_ALIAS], _insertion(type(rows[0]), len(rows))
        values = [f.get_db_prep_save(getattr(row, f.attname), database) for row in rows for f in fields]
        with database.cursor() as cursor:
            cursor.execute(sql, values)
            for row, (key,) in zip(rows, cursor.fetchall(), strict=True):
                row.pk = key


def rewrite(model: type[StoredDocument], campaign_id: str, key: str, **columns: object) -> None:
    """Like `filter(campaign_id=..., key=...).update(**columns)`."""
    database, fields = connections[DEFAULT_DB_ALIAS], {field.name: field for field in model._meta.fields}
    values = [fields[name].get_db_prep_save(value, database) for name, value in columns.items()]
    setting = ", ".join(f'"{name}" = %s' for name in columns)
    with database.cursor() as cursor:
        sql = f'UPDATE {model._meta.db_table} SET {setting} WHERE campaign_id = %s AND "key" = %s'
        cursor.execute(sql, [*values, campaign_id, key])


@cache
def _insertion(model: type[Model], rows: int) -> tuple[str, list["Field[Any, Any]"]]:
    fields = [field for field in model._meta.fields if not field.primary_key]
    columns, row = ", ".join(f'"{field.column}"' for field in fields), ", ".join(["%s"] * len(fields))
    values = ", ".join([f"({row})"] * rows)
    return f"INSERT INTO {model._meta.db_table} ({columns}) VALUES {values} RETURNING id", fields


def _first(sql: str, *values: str) -> tuple[Any, ...] | None:
    with connection.cursor() as cursor:
        cursor.execute(sql, values)
        row: tuple[Any, ...] | None = cursor.fetchone()
    return row
