"""The two kinds of pushing back that a client cannot see."""

import asyncio
from unittest.mock import Mock

import pytest

from tabletop.hosting import connections


def transport(unsent=0):
    return Mock(dataBuffer=b"", offset=0, _tempDataLen=unsent)


@pytest.mark.parametrize("messages", [[b"{}"] * 65, [b" " * 600_000] * 2], ids=["many", "large"])
def test_a_socket_is_not_read_while_too_much_from_it_is_unanswered(messages):
    async def flood():
        socket, resumed = connections.BoundedSocket(), asyncio.Event()
        socket.transport, socket.application_queue = transport(), asyncio.Queue()
        socket.state, socket.client_addr = socket.STATE_OPEN, None
        socket.transport.resumeProducing = resumed.set
        for message in messages:
            assert not socket.transport.pauseProducing.called
            socket.onMessage(message, True)
        assert socket.transport.pauseProducing.called
        assert not resumed.is_set()
        for _ in messages:
            socket.application_queue.get_nowait()
        await asyncio.wait_for(resumed.wait(), 20)

    asyncio.run(flood())


@pytest.mark.parametrize("unsent", [connections.MOST_UNSENT, connections.MOST_UNSENT + 1])
def test_a_download_that_is_not_read_is_held_back_and_then_dropped(monkeypatch, unsent):
    monkeypatch.setattr(connections, "STALL_SECONDS", 0)
    request = connections.BoundedRequest(Mock(transport=transport(unsent)))
    request.transport.abortConnection = lambda: request.connectionLost(None)
    asyncio.run(request.drained())
    assert (request.channel is None) is (unsent > connections.MOST_UNSENT)
