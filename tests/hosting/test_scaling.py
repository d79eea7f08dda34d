"""Two real servers on one PostgreSQL and one Redis, with a table split between them."""

import json
import re
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from urllib.error import HTTPError

import pytest

from tabletop.hosting import environment
from tabletop.hosting.problems import HostingError
from tests.browser.server import Server, free_port
from tests.hosting.services import PostgreSQL, Redis
from tests.hosting.visitors import PATIENCE, Browser, Program, until


@pytest.fixture(scope="module")
def postgresql():
    with PostgreSQL() as running:
        yield running


@pytest.fixture(scope="module")
def redis():
    with Redis() as running:
        yield running


@pytest.fixture(scope="module")
def servers(postgresql, redis):
    """Started at the same moment, on an empty database."""
    first = Server(env={"DATABASE_URL": postgresql.url, "REDIS_URL": redis.url})
    second = Server(env=first.env)
    with ExitStack() as stack, ThreadPoolExecutor(2) as pool:
        yield list(pool.map(stack.enter_context, (first, second)))


@pytest.fixture(scope="module")
def token(servers):
    return servers[0].token("Gwen")


class Split:
    """The GM on the first process, and Bram on the second."""

    def __init__(self, servers, token, game="freeform"):
        self.gm = Program(servers[0], token)
        made = self.gm.call("/campaigns", {"name": "The Long Thaw", "game": game})
        self.id, self.invite, self.path = made["id"], made["invite"], f"/campaigns/{made['id']}"
        self.bram = Program(
            servers[1], self.gm.call(f"/invites/{self.invite}/join", {"name": "Bram"})["token"]
        )

    def watch(self, stack, program, after=None):
        now = program.call(self.path)
        socket = stack.enter_context(program.socket(self.id, after=after or now["seq"], epoch=now["epoch"]))
        if after is None:
            until(socket, "ready")
        return socket

    def send(self, program, command):
        return program.call(f"{self.path}/commands", command)["events"]


@pytest.fixture
def table(servers, token):
    return Split(servers, token)


@pytest.fixture
def stack():
    with ExitStack() as opened:
        yield opened


def roll(label):
    return {"id": str(label), "move": "roll", "args": {"expression": "1d1000000", "label": str(label)}}


def events(socket, count):
    return [until(socket, "event")[-1]["event"] for _ in range(count)]


def labels(heard):
    return [event["data"]["label"] for event in heard]


def test_processes_that_start_together_offer_the_same_first_link(servers):
    assert len({server.setup_link.removeprefix(server.url) for server in servers}) == 1


def test_a_thousand_commands_at_once_have_one_order_with_no_gap_or_repeat(table, stack):
    first = table.gm.call(table.path)["seq"] + 1
    sockets = [table.watch(stack, program) for program in (table.gm, table.bram) * 2]
    for number in range(1000):
        sockets[number % 4].send(json.dumps(roll(number)))
    heard = [events(socket, 1000) for socket in sockets]
    assert [event["seq"] for event in heard[0]] == list(range(first, first + 1000))
    assert sorted(map(int, labels(heard[0]))) == list(range(1000))
    assert all(each == heard[0] for each in heard)
    assert table.bram.call(f"{table.path}/events?after={first + 899}")["events"] == heard[0][900:]


def test_of_two_people_spending_the_last_point_one_is_refused(servers, token):
    table = Split(servers, token, "astro-inferno")
    made = table.send(table.bram, {"id": "ash", "move": "create_character", "args": {"name": "Ash"}})
    ash = made[0]["data"]["document"]

    def spend(program, attempt):
        args = {"points": "skill_points", "cost": 1, "path": "skills.movement.climb", "increase": 1}
        try:
            table.send(program, {"id": f"spend {attempt}", "move": "spend", "character": ash, "args": args})
        except HTTPError as refusal:
            return json.load(refusal)["error"]["code"]
        return "spent"

    for attempt in range(5):
        give = {"path": "skill_points", "value": 1}
        table.send(table.gm, {"id": f"give {attempt}", "move": "set_field", "character": ash, "args": give})
        with ThreadPoolExecutor(2) as pool:
            outcomes = list(pool.map(spend, (table.gm, table.bram), [attempt] * 2))
        assert sorted(outcomes) == ["spent", "too_few_points"]


def test_a_page_follows_the_other_process_and_sees_who_is_there(servers, table, stack):
    pages = []
    for server, name in zip(servers, ("Ana", "Nim"), strict=True):
        browser = Browser(server)
        browser.submit(f"{server.url}/join/{table.invite}/", name=name, role="player")
        pages.append(stack.enter_context(browser.table_socket(table.id)))
    ana, nim = pages

    def shown(page, text):
        while text not in (frame := page.recv(PATIENCE)):
            pass
        return frame

    nim.send(json.dumps({"type": "ping", "focus": "chat"}))
    shown(ana, "Nim is typing")
    table.send(table.gm, {"id": "wolf", "move": "create_npc", "args": {"name": "Wolf"}})
    table.send(table.gm, {"id": "x", "move": "create_npc", "args": {"name": "Lurker", "hidden": True}})
    table.send(table.gm, roll("Last"))
    frames = ""
    while "Last" not in frames or "Wolf" not in frames:
        frames += nim.recv(PATIENCE)
    assert "Lurker" not in frames

    table.send(table.gm, {"id": "map", "move": "add_map"})
    map = re.search(r'data-id=\\"(\w+)', shown(nim, "data-id="))[1]
    shown(ana, map)
    nim.send(json.dumps({"type": "gesture", "gesture": {"kind": "ping", "map": map, "at": {"x": 3, "y": 4}}}))
    assert json.loads(shown(ana, '"gesture"'))["by"] == "Nim"


def test_killing_a_process_loses_nothing_and_its_players_go_on_at_the_other(servers, table, stack):
    start = table.gm.call(table.path)["seq"]
    watching, playing = table.watch(stack, table.gm), table.watch(stack, table.bram)
    for number in range(100):
        playing.send(json.dumps(roll(number)))
    heard = events(watching, 5)
    servers[1].kill()
    try:
        table.bram.server = servers[0]
        playing = table.watch(stack, table.bram, after=start)
        for number in range(100):
            playing.send(json.dumps(roll(number)))
        heard += events(watching, 95)
        assert labels(heard) == list(map(str, range(100)))
        assert events(playing, 100) == heard
    finally:
        servers[1].start()


def test_without_redis_play_goes_on_and_the_heartbeat_brings_the_news(redis, table, stack):
    watching = table.watch(stack, table.bram)
    redis.stop()
    try:
        sent = table.send(table.gm, roll("without"))
        assert events(watching, 1) == sent
    finally:
        redis.start()
    assert redis.subscribers(2)
    sent = table.send(table.gm, roll("with"))
    assert events(watching, 1) == sent


def test_while_postgresql_restarts_commands_are_refused_and_then_all_goes_on(postgresql, table, stack):
    watching, playing = table.watch(stack, table.gm), table.watch(stack, table.bram)
    playing.send(json.dumps(roll("before")))
    until(playing, "reply")
    heard = events(watching, 1)
    postgresql.stop()
    try:
        playing.send(json.dumps(roll("during")))
        assert until(playing, "reply")[-1]["error"]["code"] == "unavailable"
    finally:
        postgresql.start()
    for _ in range(5):
        playing.send(json.dumps(roll("during")))
        if "error" not in until(playing, "reply")[-1]:
            break
    assert labels(heard + events(watching, 1)) == ["before", "during"]


@pytest.mark.parametrize(
    ("change", "told"),
    [
        ({"TABLETOP_SECRET_KEY": "another secret"}, "with a different secret"),
        ({"REDIS_URL": ""}, "set the same REDIS_URL"),
        ({"REDIS_URL": "redis://127.0.0.1:{port}"}, "cannot use Redis"),
    ],
)
def test_a_process_that_does_not_fit_the_others_will_not_start(servers, change, told):
    env = servers[0].env | {name: value.format(port=free_port()) for name, value in change.items()}
    command = [*servers[0].command, "serve", "--port", str(free_port())]
    result = subprocess.run(command, env=env, capture_output=True, text=True, timeout=90)
    assert result.returncode != 0
    assert told in result.stderr
    assert "Traceback" not in result.stderr


@pytest.mark.parametrize(
    ("url", "database", "told"),
    [("redis://host", "", "need PostgreSQL"), ("host:6379", "postgres://host/name", "must look like")],
)
def test_a_redis_url_that_cannot_work_is_refused(tmp_path, url, database, told):
    with pytest.raises(HostingError, match=told):
        environment.redis_url(url, environment.database(database, tmp_path))
