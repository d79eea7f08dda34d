"""The threads on which commands run and sockets read the database."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from django.db import DatabaseError, InterfaceError, connection, transaction

T = TypeVar("T")

# Commands have threads that do nothing else, so no read or export can hold one up.
# SQLite takes one writer at a time. PostgreSQL locks each campaign by itself.
_writer = ThreadPoolExecutor(1 if connection.vendor == "sqlite" else 4, thread_name_prefix="commands")
_readers = ThreadPoolExecutor(2, thread_name_prefix="reads")


async def writing(work: Callable[[], T]) -> T:
    return await asyncio.get_running_loop().run_in_executor(_writer, _run, work)


def wait_for_writing(work: Callable[[], T]) -> T:
    """For a view. In this queue a command waits its turn; at SQLite's lock it would poll and could starve."""
    if connection.in_atomic_block:
        # The caller may hold the lock that the other thread would wait for.
        return work()
    return _writer.submit(_run, work).result()


def write(work: Callable[[], T]) -> T:
    """One short transaction, in the same queue as the commands."""
    return wait_for_writing(transaction.atomic(work))


async def reading(work: Callable[[], T]) -> T:
    return await asyncio.get_running_loop().run_in_executor(_readers, _run, work)


def _run(work: Callable[[], T]) -> T:
    """SQLite's connection stays open between jobs. Any other is closed, or goes back to its pool."""
    try:
        return work()
    except (DatabaseError, InterfaceError):
        connection.close()
        raise
    finally:
        if connection.vendor != "sqlite":
            connection.close()
