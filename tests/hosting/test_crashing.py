"""A real server, killed with no warning while commands are in flight."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from websockets.exceptions import ConnectionClosed

from tests.hosting.visitors import Program, until


@pytest.fixture(scope="module")
def gm(server):
    return Program(server, server.token("Gwen"))


def roll(number):
    return {"id": str(number), "move": "roll", "args": {"expression": "1d1000000", "label": str(number)}}


def events_in(frames):
    return [frame["event"] for frame in frames if frame["type"] == "event"]


def rest_of(socket):
    frames = []
    with suppress(ConnectionClosed):
        frames.extend(map(json.loads, socket))
    return frames


def test_a_kill_loses_nothing_that_anyone_saw_and_resent_commands_do_not_roll_twice(server, gm):
    campaign = gm.call("/campaigns", {"name": "The Long Thaw", "game": "freeform"})
    id, path, rolls = campaign["id"], f"/campaigns/{campaign['id']}", [roll(n) for n in range(300)]
    bram = Program(server, gm.call(f"/invites/{campaign['invite']}/join", {"name": "Bram"})["token"])
    bram.call(f"{path}/commands", {"id": "ash", "move": "create_character", "args": {"name": "Ash"}})
    gm.call(f"{path}/commands", {"id": "begin", "move": "begin_turns"})
    before = gm.call(path)
    place = {"after": before["seq"], "epoch": before["epoch"]}

    with bram.socket(id, **place) as playing, gm.socket(id, **place) as watching:
        until(watching, "ready")
        for command in rolls:
            playing.send(json.dumps(command))
        early = [frame for _ in range(10) for frame in until(watching, "event")]
        server.kill()
        played, watched = events_in(rest_of(playing)), events_in(early + rest_of(watching))

    server.start()
    stored = gm.call(f"{path}/events?after={before['seq']}")["events"]
    assert stored[: len(watched)] == watched
    assert stored[: len(played)] == played
    assert gm.call(path) == before | {"seq": stored[-1]["seq"]}

    with (
        bram.socket(id, **place) as playing,
        gm.socket(id, **place | {"after": watched[-1]["seq"]}) as watching,
    ):
        for command in rolls:
            playing.send(json.dumps(command))
            assert until(playing, "reply")[-1] == {"type": "reply", "id": command["id"]}
        watching.send("{}")
        watched += events_in(until(watching, "reply"))
    assert [event["data"]["label"] for event in watched] == [command["id"] for command in rolls]
    assert watched[: len(stored)] == stored
    assert watched == gm.call(f"{path}/events?after={before['seq']}")["events"]


def test_commands_by_http_all_at_once_are_numbered_and_delivered_in_order(gm):
    id = gm.call("/campaigns", {"name": "Busy", "game": "freeform"})["id"]
    with gm.socket(id, after=1) as watching, ThreadPoolExecutor(8) as pool:
        replies = list(pool.map(lambda n: gm.call(f"/campaigns/{id}/commands", roll(n // 2)), range(40)))
        watching.send("{}")
        watched = events_in(until(watching, "reply"))
    assert replies[::2] == replies[1::2]
    assert watched == sorted((reply["events"][0] for reply in replies[::2]), key=lambda event: event["seq"])


def test_an_oversized_frame_is_answered_and_the_socket_stays_open(gm):
    with gm.socket(gm.call("/campaigns", {"name": "Long", "game": "freeform"})["id"]) as socket:
        socket.send(json.dumps({"id": "long", "move": "say", "args": {"text": "x" * 900_000}}))
        reply = until(socket, "reply")[-1]
        assert (reply["id"], reply["error"]["code"]) == ("long", "too_large")
        socket.send(json.dumps(roll(1)))
        assert until(socket, "reply")[-1] == {"type": "reply", "id": "1"}
