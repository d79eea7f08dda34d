import asyncio
from threading import Thread

import pytest
from django.core.cache import cache

from tabletop.accounts.tokens import token_for_gm
from tabletop.campaigns.models import Seat
from tabletop.live.hub import hub
from tabletop.seating import seats
from tests.web.play.clients import Bot, Network, call


@pytest.fixture(autouse=True)
def _real_commits(transactional_db):
    """Commands run on their own thread, and are published only once committed."""
    cache.clear()


def found(name, game="freeform"):
    token = token_for_gm(name)
    campaign = call("/campaigns", {"name": "The Long Thaw", "game": game}, token).json()
    return Bot(Seat.objects.get(campaign=campaign["id"]), token)


def join(gm, name, role="player"):
    seat = seats.join(gm.seat.campaign.invite, name, role=role)
    return Bot(seat, seats.token_for_seat(seat))


@pytest.fixture
def gm():
    return found("Gwen")


@pytest.fixture
def bram(gm):
    return join(gm, "Bram")


@pytest.fixture
def nim(gm):
    return join(gm, "Nim")


@pytest.fixture
def spectator(gm):
    return join(gm, "Sol", "spectator")


@pytest.fixture
def stranger():
    return found("Otto")


@pytest.fixture
def network(_real_commits):
    loop = asyncio.new_event_loop()
    thread = Thread(target=loop.run_forever)
    thread.start()
    network = Network(loop)
    try:
        yield network
        for socket in network.sockets:
            socket.close()
        network.run(_until_idle())
        assert not hub.rooms
    finally:
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()


async def _until_idle():
    await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()}, return_exceptions=True)
