"""Imports and exports a log of EVENTS rolls, while another table rolls. On loopback, under Linux."""

import json
import os
import time
from concurrent.futures import ThreadPoolExecutor
from http.cookiejar import CookieJar
from io import BytesIO
from statistics import median, quantiles
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener
from uuid import uuid4
from zipfile import ZipFile

from tests.bench.lengthening import lengthen_on
from tests.bench.usage import memory_kb
from tests.browser.server import Server

EVENTS = int(os.environ.get("EVENTS", "20000"))


class Host:
    def __init__(self, server):
        self.server, self.cookies = server, CookieJar()
        self.opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(self.cookies))
        self.token, setup = "", server.setup_link.removeprefix(server.url)
        self.ask(setup)
        self.ask(setup, urlencode({"name": "Gwen", "password": "a long password"}).encode())
        self.token = server.token("Gwen")
        self.table = self.api("/campaigns", name="Another table", game="freeform")["id"]

    def ask(self, path, body=None, method=None):
        csrf = next((cookie.value for cookie in self.cookies if cookie.name.startswith("csrftoken")), "")
        headers = {"X-CSRFToken": csrf, "Authorization": f"Bearer {self.token}"}
        with self.opener.open(
            Request(self.server.url + path, body, headers, method=method), timeout=60
        ) as reply:
            return reply.read()

    def api(self, path, **body):
        return json.loads(self.ask(f"/api/v1{path}", json.dumps(body).encode()))

    def roll(self):
        self.api(
            f"/campaigns/{self.table}/commands", id=uuid4().hex, move="roll", args={"expression": "4d6kh3"}
        )

    def open(self, archive):
        job = json.loads(self.ask(f"/import/?size={len(archive)}", b""))
        for offset in range(0, len(archive), job["piece"]):
            self.ask(f"{job['address']}?offset={offset}", archive[offset : offset + job["piece"]], "PUT")
        while "next" not in (answer := json.loads(self.ask(job["address"]))):
            time.sleep(0.4)
        return answer["next"].removesuffix("people/")

    def beside(self, what, work):
        waits, started = [], time.perf_counter()
        with ThreadPoolExecutor(1) as pool:
            running = pool.submit(work)
            while not running.done():
                sent = time.perf_counter()
                self.roll()
                waits.append(1000 * (time.perf_counter() - sent))
                time.sleep(0.1)
        peak = memory_kb(self.server, peak=True)
        print(
            f"{what}: {time.perf_counter() - started:.1f} s; a roll's median {median(waits):.0f} ms, "
            f"95% {quantiles(waits, n=20, method='inclusive')[-1]:.0f} ms, "
            f"worst {max(waits):.0f} ms; peak {peak // 1024} MB",
            flush=True,
        )
        return running.result()


def long_archive():
    """From a server of its own, so that making it does not count towards the other's peak."""
    with Server() as server:
        host = Host(server)
        host.roll()
        lengthen_on(server, host.table, 1, EVENTS)
        archive = host.ask(f"/c/{host.table}/archive.zip")
    with ZipFile(BytesIO(archive)) as files:
        print(f"{sum(file.file_size for file in files.infolist()) / 2**20:.0f} MB unpacked")
    return archive


def main():
    archive = long_archive()
    with Server() as server:
        host = Host(server)
        host.roll()
        host.beside("Idle", lambda: time.sleep(3))
        campaign = host.beside("Import", lambda: host.open(archive))
        host.beside("Export", lambda: host.ask(f"{campaign}archive.zip"))


if __name__ == "__main__":
    main()
