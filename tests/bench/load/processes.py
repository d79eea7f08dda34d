"""Several server processes on one PostgreSQL."""

from tests.browser.server import Server
from tests.hosting.services import PostgreSQL, Redis


def one(stack):
    """With a database of its own, and no Redis."""
    return stack.enter_context(
        Server(env={"DATABASE_URL": stack.enter_context(PostgreSQL(durable=True)).url})
    )


def two(stack):
    env = {
        "DATABASE_URL": stack.enter_context(PostgreSQL(durable=True)).url,
        "REDIS_URL": stack.enter_context(Redis()).url,
    }
    first = stack.enter_context(Server(env=env))
    return [first, stack.enter_context(Server(env=first.env))]
