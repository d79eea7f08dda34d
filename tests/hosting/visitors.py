"""Programs and browsers that talk to a real server process."""

import json
import re
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

from websockets.sync.client import connect

PATIENCE = 20


class Program:
    def __init__(self, server, token):
        self.server = server
        self.headers = {"Authorization": f"Bearer {token}"}

    def call(self, path, body=None):
        data = None if body is None else json.dumps(body).encode()
        request = Request(f"{self.server.url}/api/v1{path}", data, self.headers)
        with build_opener(ProxyHandler({})).open(request, timeout=PATIENCE) as response:
            return json.load(response)

    def socket(self, campaign, **query):
        url = f"ws://127.0.0.1:{self.server.port}/api/v1/campaigns/{campaign}/socket?{urlencode(query)}"
        # No pings: the server stops reading a socket that has sent more than it has answered.
        return connect(url, additional_headers=self.headers, proxy=None, max_queue=None, ping_interval=None)


class Browser:
    """Cookies and forms, with no scripts."""

    def __init__(self, server):
        self.server = server
        self._cookies = HTTPCookieProcessor()
        self._opener = build_opener(ProxyHandler({}), self._cookies)

    def open(self, url, **form):
        with self._opener.open(url, urlencode(form).encode() or None, timeout=PATIENCE) as response:
            return response.read().decode()

    def submit(self, url, **form):
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', self.open(url))[1]
        return self.open(url, csrfmiddlewaretoken=token, **form)

    @property
    def cookie(self):
        return "; ".join(f"{cookie.name}={cookie.value}" for cookie in self._cookies.cookiejar)

    @staticmethod
    def link_in(page):
        """What a page gives its socket."""
        link = json.loads(re.search(r'<script id="link"[^>]*>(.*?)</script>', page)[1])
        return {name: link[name] for name in ("screen", "document", "after", "epoch", "build")}

    def table_socket(self, campaign, connect=connect):
        """Loads the table page, and opens the socket that it would open."""
        query = urlencode(self.link_in(self.open(f"{self.server.url}/c/{campaign}/")))
        return connect(
            f"ws://127.0.0.1:{self.server.port}/c/{campaign}/socket?{query}",
            origin=self.server.url,
            additional_headers={"Cookie": self.cookie},
            proxy=None,
            max_queue=None,
        )


def until(socket, kind):
    """The frames up to and including the next of that type."""
    frames = []
    while not frames or frames[-1]["type"] != kind:
        frames.append(json.loads(socket.recv(PATIENCE)))
    return frames
