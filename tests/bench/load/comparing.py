"""What every comparison needs."""

from contextlib import AsyncExitStack, asynccontextmanager


@asynccontextmanager
async def seated(*sides, count=1):
    """For each host and kind of play, a list of tables."""
    async with AsyncExitStack() as stack:
        found = [[] for _ in sides]
        for tables, (host, play) in zip(found, sides, strict=True):
            for number in range(count):
                tables.append(await host.table(play()))
                tables[-1].random.seed(number)
                stack.push_async_callback(tables[-1].leave)
        yield found


def compared(ours, theirs):
    return {"ms": round(ours, 2), "against_ms": round(theirs, 2), "ratio": round(ours / theirs, 2)}
