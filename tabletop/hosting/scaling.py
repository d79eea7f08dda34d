"""What several processes on one PostgreSQL must agree on, checked as each starts."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.db import connection
from django.utils.crypto import salted_hmac

from tabletop.hosting.problems import HostingError

PATIENCE_SECONDS = 3
_SERVING = "tabletop serve"
_TURN_LOCK = 0x7AB1E707


def fingerprint() -> str:
    """Tells one secret from another, without giving either away."""
    return salted_hmac("scaling", "", algorithm="sha256").hexdigest()[:16]


@contextmanager
def one_at_a_time() -> Iterator[None]:
    """Keeps processes that start together from migrating together."""
    if connection.vendor != "postgresql":
        yield
        return
    with connection.cursor() as cursor:
        # Another process's migration may take longer than a command should wait.
        cursor.execute("SET lock_timeout = 0")
        cursor.execute("SELECT pg_advisory_lock(%s)", [_TURN_LOCK])
    try:
        yield
    finally:
        _reconnect()


def join_the_others() -> None:
    """Refuses to serve beside a process whose players this one would fail."""
    if settings.TABLETOP_REDIS_URL:
        _try_redis(settings.TABLETOP_REDIS_URL)
    if connection.vendor != "postgresql":
        return
    # Every connection bears this name, so the database itself lists who is serving, and forgets the dead.
    own = [fingerprint(), "shared" if settings.TABLETOP_REDIS_URL else "alone"]
    _reconnect()
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT DISTINCT application_name FROM pg_stat_activity "
            "WHERE datname = current_database() AND application_name LIKE %s",
            [f"{_SERVING} %"],
        )
        others = [name.split()[2:] for (name,) in cursor.fetchall()]
    if any(secret != own[0] for secret, _ in others):
        raise HostingError(
            "Another Tabletop is serving this database with a different secret; "
            "give every process the same data folder (TABLETOP_DATA)."
        )
    if others and "alone" in (own[1], *(manner for _, manner in others)):
        raise HostingError(
            "Another Tabletop is serving this database; set the same REDIS_URL for every process, "
            "so that their players hear of each other's rolls at once."
        )
    connection.settings_dict["OPTIONS"]["application_name"] = " ".join([_SERVING, *own])
    _reconnect()
    connection.ensure_connection()


def _reconnect() -> None:
    """Ends the pool's sessions, and with them their locks and settings."""
    postgresql: Any = connection
    postgresql.close()
    postgresql.close_pool()


def _try_redis(url: str) -> None:
    from redis import Redis, RedisError  # An extra, which a laptop does without.

    try:
        with Redis.from_url(url, socket_timeout=PATIENCE_SECONDS) as client:
            client.ping()
    except (RedisError, ValueError) as error:
        raise HostingError(
            f"Tabletop cannot use Redis ({str(error).rstrip('.')}); start it, or correct REDIS_URL."
        ) from error
