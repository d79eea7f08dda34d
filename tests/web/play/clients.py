"""A seat as a program sees it, and sockets to the application in this process."""

import asyncio
import json
import queue
from dataclasses import dataclass
from itertools import count
from urllib.parse import urlencode

from django.conf import settings
from django.test import Client

from tabletop.asgi import application
from tabletop.campaigns.models import Seat
from tabletop.hosting.static import build
from tests.harness.patches import Patches

PATIENCE = 20
_ids = count(1)


def command(move, /, **args):
    settings = {key: args.pop(key) for key in ("character", "audience", "dice", "overrule") if key in args}
    return {"id": f"command-{next(_ids)}", "move": move, "args": args, **settings}


def call(path, body=None, token=None):
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    client = Client(enforce_csrf_checks=True, headers=headers)
    if body is None:
        return client.get(f"/api/v1{path}")
    text = body if isinstance(body, str | bytes) else json.dumps(body)
    return client.post(f"/api/v1{path}", text, content_type="application/json")


def refusal(response):
    """The status and the code, having checked that there is a sentence too."""
    assert list(response.json()) == ["error"]
    error = response.json()["error"]
    assert error["message"].strip()
    return response.status_code, error["code"]


@dataclass
class Bot:
    seat: Seat
    token: str

    def get(self, path=""):
        return call(f"/campaigns/{self.seat.campaign_id}{path}", token=self.token)

    def send(self, body):
        return call(f"/campaigns/{self.seat.campaign_id}/commands", body, self.token)

    def attempt(self, move, /, **args):
        return self.send(command(move, **args))

    def play(self, move, /, **args):
        response = self.attempt(move, **args)
        assert response.status_code == 200, response.content
        return response.json()["events"]

    def make(self, move, name, **args):
        return self.play(move, name=name, **args)[0]["data"]["document"]

    def events(self, after=0):
        return self.get(f"/events?after={after}").json()["events"]

    def view(self):
        return self.get().json()

    def everything(self):
        return json.dumps([self.view(), self.events()])

    def browser(self):
        """A client that holds this seat, by way of its personal link."""
        client = Client()
        client.post(self.seat.link_path)
        return client


class Socket:
    """One connection, driven from the test's thread while the application runs on `loop`."""

    def __init__(self, loop, path, query, headers):
        self._loop, self._inbox, self._outbox = loop, asyncio.Queue(), queue.Queue()
        self.closed_with, self._patches = None, Patches()
        scope = {
            "type": "websocket",
            "path": path,
            "query_string": (query if isinstance(query, str) else urlencode(query)).encode(),
            "headers": [(name.encode(), text.encode()) for name, text in headers.items() if text],
        }
        self._running = asyncio.run_coroutine_threadsafe(application(scope, self._inbox.get, self._put), loop)
        self._tell(type="websocket.connect")
        self.accepted = self._outbox.get(timeout=PATIENCE)["type"] == "websocket.accept"

    async def _put(self, message):
        self._outbox.put(message)

    def _tell(self, **message):
        self._loop.call_soon_threadsafe(self._inbox.put_nowait, message)

    def send(self, message):
        if isinstance(message, bytes):
            self._tell(type="websocket.receive", bytes=message)
        else:
            self._tell(
                type="websocket.receive", text=message if isinstance(message, str) else json.dumps(message)
            )

    def until(self, kind):
        """The frames up to and including the next of that type, or up to the server's close."""
        frames = []
        while not frames or frames[-1]["type"] != kind:
            message = self._outbox.get(timeout=PATIENCE)
            if message["type"] == "websocket.close":
                self.closed_with = message.get("code", 1000)
                break
            frames.append(self._patches.applied(json.loads(message["text"])))
        return frames

    def ask(self, message):
        self.send(message)
        return self.until("reply")[-1]

    def drain(self):
        """All that has been sent so far. No waiting is needed, since a reply never overtakes a frame."""
        self.send("")
        return [frame for frame in self.until("reply") if frame["type"] != "reply"]

    def events(self):
        return [frame["event"] for frame in self.drain() if frame["type"] == "event"]

    def close(self):
        self._tell(type="websocket.disconnect", code=1000)
        self._running.result(PATIENCE)


class Network:
    def __init__(self, loop):
        self.loop = loop
        self.sockets = []

    def run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self.loop).result(PATIENCE)

    def open(self, path, query="", **headers):
        self.sockets.append(Socket(self.loop, path, query, {"host": "table.test"} | headers))
        return self.sockets[-1]

    def api(self, bot, **query):
        path = f"/api/v1/campaigns/{bot.seat.campaign_id}/socket"
        return self.open(path, query, authorization=f"Bearer {bot.token}")

    def page(self, bot, origin="http://table.test", client=None, **query):
        """By default, the socket of a table page that was served just now."""
        session = (client or bot.browser()).cookies[settings.SESSION_COOKIE_NAME]
        now = bot.view()
        query = {"screen": "table", "build": build(), "after": now["seq"], "epoch": now["epoch"]} | query
        cookie = f"{session.key}={session.value}"
        return self.open(f"/c/{bot.seat.campaign_id}/socket", query, origin=origin, cookie=cookie)
