"""Imports and exports a log of EVENTS rolls, while another table rolls. Reads memory from Linux's /proc."""

import json
import os
import re
import time
from concurrent.futures import ThreadPoolExecutor
from http.cookiejar import CookieJar
from io import BytesIO
from pathlib import Path
from statistics import median, quantiles
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener
from uuid import uuid4
from zipfile import ZIP_DEFLATED, ZipFile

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
        csrf = next((cookie.value for cookie in self.cookies if cookie.name == "csrftoken"), "")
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
        peak = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{self.server.process.pid}/status").read_text())[1]
        print(
            f"{what}: {time.perf_counter() - started:.1f} s; a roll's median {median(waits):.0f} ms, "
            f"95% {quantiles(waits, n=20, method='inclusive')[-1]:.0f} ms, "
            f"worst {max(waits):.0f} ms; peak {int(peak) // 1024} MB",
            flush=True,
        )
        return running.result()


def lengthened(archive):
    """With its last command, a roll, repeated."""
    longer = BytesIO()
    with ZipFile(BytesIO(archive)) as old, ZipFile(longer, "w", ZIP_DEFLATED) as new:
        files = {name: old.read(name) for name in old.namelist()}
        manifest, roll = json.loads(files["manifest.json"]), json.loads(files["log.jsonl"].splitlines()[-1])
        manifest["counts"]["events"] = EVENTS
        rolls = (
            json.dumps(roll | {"seq": seq, "events": [roll["events"][0] | {"card": f"card{seq}"}]})
            for seq in range(roll["seq"] + 1, EVENTS + 1)
        )
        files["log.jsonl"] += "\n".join(rolls).encode()
        files["manifest.json"] = json.dumps(manifest)
        for name, content in files.items():
            new.writestr(name, content)
    print(f"{sum(map(len, files.values())) / 2**20:.0f} MB unpacked")
    return longer.getvalue()


def main():
    with Server() as server:
        host = Host(server)
        host.roll()
        archive = lengthened(host.ask(f"/c/{host.table}/archive.zip"))
        host.beside("Idle", lambda: time.sleep(3))
        campaign = host.beside("Import", lambda: host.open(archive))
        host.beside("Export", lambda: host.ask(f"{campaign}archive.zip"))


if __name__ == "__main__":
    main()
