"""Exports and imports a year of weekly play, while another table rolls. On loopback, under Linux.

python -m tests.bench.archive [--events N] [--notes N] [--pictures N] [--side PIXELS]
"""

import argparse
import json
import shutil
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from http.cookiejar import CookieJar
from statistics import median
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener
from uuid import uuid4
from zipfile import ZipFile

from tests.bench.usage import memory_kb
from tests.bench.year import play_on
from tests.browser.server import Server


@dataclass
class Journey:
    """What a campaign's archive held before and after a move, and what the move took."""

    sent: dict
    arrived: dict
    peak_megabytes: int
    export_percents: list
    import_percents: list


class Host:
    def __init__(self, server):
        self.server, self.cookies = server, CookieJar()
        self.opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(self.cookies))
        self.token, setup = "", server.setup_link.removeprefix(server.url)
        self.ask(setup)
        self.ask(setup, urlencode({"name": "Gwen", "password": "a long password"}).encode())
        self.token = server.token("Gwen")
        self.table = self.api("/campaigns", name="Another table", game="freeform")["id"]

    def request(self, path, body=None, method=None):
        csrf = next((cookie.value for cookie in self.cookies if cookie.name.startswith("csrftoken")), "")
        headers = {"X-CSRFToken": csrf, "Authorization": f"Bearer {self.token}"}
        return self.opener.open(Request(self.server.url + path, body, headers, method=method), timeout=60)

    def ask(self, path, body=None, method=None):
        with self.request(path, body, method) as reply:
            return reply.read()

    def api(self, path, **body):
        return json.loads(self.ask(f"/api/v1{path}", json.dumps(body).encode()))

    def roll(self):
        self.api(
            f"/campaigns/{self.table}/commands", id=uuid4().hex, move="roll", args={"expression": "4d6kh3"}
        )

    def download(self, campaign, file):
        """Returns the percentages that the page would have shown."""
        address, watcher, percents = f"/c/{campaign}/archive", uuid4().hex, []

        def save():
            with self.request(f"{address}.zip?watcher={watcher}") as reply, file.open("wb") as saved:
                shutil.copyfileobj(reply, saved)

        with ThreadPoolExecutor(1) as pool:
            saving = pool.submit(save)
            while 100 not in percents and not (saving.done() and saving.exception()):
                time.sleep(0.4)
                percents.append(json.loads(self.ask(f"{address}/{watcher}/")).get("percent", 0))
            saving.result()
        return percents

    def open(self, file):
        """Returns the new campaign, and the percentages that the page would have shown."""
        job, percents = json.loads(self.ask(f"/import/?size={file.stat().st_size}", b"")), []
        with file.open("rb") as archive:
            while piece := archive.read(job["piece"]):
                self.ask(f"{job['address']}?offset={archive.tell() - len(piece)}", piece, "PUT")
        answer = {}
        while "next" not in answer:
            time.sleep(0.4)
            answer = json.loads(self.ask(job["address"]))
            assert "problem" not in answer, answer
            percents.append(answer["percent"])
        return answer["next"].split("/")[2], percents

    def beside(self, what, work):
        waits, started = [], time.perf_counter()
        with ThreadPoolExecutor(1) as pool:
            running = pool.submit(work)
            while not running.done():
                sent = time.perf_counter()
                self.roll()
                waits.append(1000 * (time.perf_counter() - sent))
                time.sleep(0.1)
        print(
            f"{what}: {time.perf_counter() - started:.1f} s; a roll's median {median(waits):.0f} ms, "
            f"worst {max(waits):.0f} ms; peak {self.peak_megabytes()} MB",
            flush=True,
        )
        return running.result()

    def peak_megabytes(self):
        return memory_kb(self.server, peak=True) // 1024


def contents(file):
    """The manifest's counts, and each file's length. Names of pictures change, but not in length."""
    with ZipFile(file) as archive:
        lengths = {each.filename: each.file_size for each in archive.infolist()}
        return {**lengths, "manifest.json": json.loads(archive.read("manifest.json"))["counts"]}


def move(events, notes, pictures, side):
    """The campaign is played by another process, so that playing does not count towards the peak."""
    with Server() as server:
        host, first, second = Host(server), server.folder / "first.zip", server.folder / "second.zip"
        campaign = host.api("/campaigns", name="A year", game="freeform")["id"]
        play_on(server, campaign, events, notes, pictures, side)
        host.roll()
        host.beside("Idle", lambda: time.sleep(1))
        exported = host.beside("Export", lambda: host.download(campaign, first))
        sent = contents(first)
        unpacked = sum(length for length in sent.values() if isinstance(length, int))
        print(f"{first.stat().st_size >> 20} MB, {unpacked >> 20} MB unpacked: {sent['manifest.json']}")
        campaign, imported = host.beside("Import", lambda: host.open(first))
        host.download(campaign, second)
        return Journey(sent, contents(second), host.peak_megabytes(), exported, imported)


def main():
    parser = argparse.ArgumentParser()
    for name, default in {"events": 100_000, "notes": 200, "pictures": 300, "side": 2200}.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    journey = move(**vars(parser.parse_args()))
    assert journey.arrived == journey.sent
    print(
        f"The same arrived. Peak {journey.peak_megabytes} MB. The page showed "
        f"{len(set(journey.export_percents))} steps of the export and "
        f"{len(set(journey.import_percents))} of the import."
    )


if __name__ == "__main__":
    main()
