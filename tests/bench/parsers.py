"""What each parser of people's text costs, and what its worst input does to another table. For Linux.

python -m tests.bench.parsers [--only PARSER] [--neighbour]
"""

import argparse
import json
import multiprocessing
import re
import resource
import signal
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from urllib.error import HTTPError
from urllib.request import Request

import django
from django.conf import settings

from rules.common import durations
from rules.core.commands import Command, Order
from rules.formats import character_file
from rules.registry import GAMES
from rules.values.refusal import Refusal
from tabletop.screens.notes.markdown import rendered
from tests.bench.texts import TEXTS
from tests.browser.server import Server
from tests.hosting.visitors import Browser, Program
from tests.rules.table import MemoryTable

MOST_SECONDS = 20
MOST_BYTES = 1024**3
SENDING_SECONDS = 3
PAUSE_SECONDS = 0.02
IDS = map(str, count())


def work_for(text):
    """A function that reads the text, at a table that is ready for it."""
    table = MemoryTable(GAMES[text.game])
    made = Order(move="import_character", args={"game": text.game, "kind": "pc", "sheet": text.sheet})
    character = table.play(made).document
    note = table.play(Order(move="add_note", args={"name": "Note", "text": text.note})).document

    def play(move, args):
        body = {"id": "-", "move": move, "args": args, "character": character}
        table.play(Command.read(body).order)

    def load(content):
        file = character_file.read(content)
        play("import_character", {"game": file.game, "kind": file.kind, "sheet": file.sheet})

    play("roll", {"expression": "d4"})
    match text.move:
        case "draw":
            return lambda: rendered(text.args["text"])
        case "duration":
            return lambda: durations.seconds_in(text.args["text"])
        case "file":
            content = text.args["text"].encode()
            return lambda: load(content)
        case "merge_note":
            return lambda: play(text.move, text.args | {"note": note})
        case _:
            return lambda: play(text.move, text.args)


def measure(text, results):
    """In a process of its own, so that it starts with empty caches and can be capped."""
    signal.alarm(MOST_SECONDS)
    resource.setrlimit(resource.RLIMIT_AS, (MOST_BYTES, MOST_BYTES))
    work, outcome = work_for(text), "done"
    memory, start = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss, time.process_time()
    try:
        work()
    except (Refusal, ValueError) as refusal:
        outcome = f"refused: {str(refusal)[:60]}"
    ms = 1000 * (time.process_time() - start)
    results.put((ms, (resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - memory) / 1024, outcome))


def costs(parsers):
    settings.configure(
        TEMPLATES=[{"BACKEND": "django.template.backends.django.DjangoTemplates", "DIRS": ["templates"]}]
    )
    django.setup()
    context = multiprocessing.get_context("fork")
    for parser, texts in parsers.items():
        usual = None
        for text in texts:
            results = context.SimpleQueue()
            process = context.Process(target=measure, args=(text, results))
            process.start()
            process.join()
            if results.empty():
                print(f"{parser:16}{text.name:22} failed, or passed a cap")
                continue
            ms, megabytes, outcome = results.get()
            usual = usual or ms
            print(f"{parser:16}{text.name:22}{ms:8.1f} ms{ms / usual:7.1f}×{megabytes:5.0f} MB  {outcome}")


class Sender:
    """A GM at a new table, who sends one text again and again."""

    def __init__(self, server, browser, program, text):
        self.browser, self.program, self.text = browser, program, text
        self.campaign = program.call("/campaigns", {"name": "Busy", "game": text.game})["id"]
        self.root = f"{server.url}/c/{self.campaign}/"
        self.character = None
        self.character = self.play("import_character", game=text.game, kind="pc", sheet=text.sheet)
        self.note = self.play("add_note", name="Note", text=text.note)

    def play(self, move, **args):
        body = {"id": next(IDS), "move": move, "args": args, "character": self.character}
        url = f"{self.program.server.url}/api/v1/campaigns/{self.campaign}/commands"
        reply = self.browser.open(
            Request(url, json.dumps(body, ensure_ascii=False).encode(), self.program.headers)
        )
        return json.loads(reply)["events"][0]["data"].get("document")

    def upload(self, content):
        home = self.browser.open(self.program.server.url)
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', home)[1]
        head = '--edge\r\nContent-Disposition: form-data; name="file"; filename="a.json"\r\n\r\n'
        headers = {"Content-Type": "multipart/form-data; boundary=edge", "X-CSRFToken": token}
        body = f"{head}{content}\r\n--edge--\r\n".encode()
        self.browser.open(Request(f"{self.root}import/", body, headers))

    def send(self):
        move, args = self.text.move, self.text.args
        if move == "draw":
            note = self.play("add_note", name="Note", text=f"{next(IDS)}\n\n{args['text']}"[:50_000])
            self.browser.open(f"{self.root}notes/{note}/text/")
        elif move == "file":
            self.upload(args["text"])
        elif move == "merge_note":
            self.play(move, note=self.note, **args)
        else:
            self.play(move, **args)

    def keep_sending(self):
        end = time.monotonic() + SENDING_SECONDS
        while time.monotonic() < end:
            try:
                self.send()
            except HTTPError as error:
                if error.code not in (409, 422, 429):
                    raise
            time.sleep(PAUSE_SECONDS)


def roll_times(socket, is_over):
    times = []
    while not is_over():
        start = time.perf_counter()
        socket.send(json.dumps({"id": next(IDS), "move": "roll", "args": {"expression": "2d6"}}))
        while '"type":"reply"' not in (frame := socket.recv(60)):
            pass
        assert '"error"' not in frame, frame
        times.append(1000 * (time.perf_counter() - start))
        time.sleep(3 * PAUSE_SECONDS)
    return times


def neighbour(parsers):
    with Server(env={"TABLETOP_RATE_LIMIT": "20"}) as server, ThreadPoolExecutor(1) as pool:
        browser = Browser(server)
        browser.submit(server.setup_link, name="Gwen", password="a long password")
        program = Program(server, server.token("Gwen"))
        with program.socket(
            program.call("/campaigns", {"name": "Quiet", "game": "freeform"})["id"]
        ) as socket:
            quiet = statistics.median(roll_times(socket, pool.submit(time.sleep, SENDING_SECONDS).done))
            print(f"{'Alone':38}{quiet:6.0f} ms")
            for parser, texts in parsers.items():
                for text in (text for text in texts[2:] if text.move != "duration"):
                    sending = pool.submit(Sender(server, browser, program, text).keep_sending)
                    times = roll_times(socket, sending.done)
                    sending.result()
                    median = statistics.median(times)
                    figures = f"{median:6.0f} ms{median / quiet:6.1f}×  longest {max(times):.0f} ms"
                    print(f"{parser:16}{text.name:22}{figures}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--only", choices=TEXTS, action="append")
    parser.add_argument("--neighbour", action="store_true", help="time the rolls of another table")
    options = parser.parse_args()
    chosen = {name: TEXTS[name] for name in options.only or TEXTS}
    if options.neighbour:
        neighbour(chosen)
    else:
        costs(chosen)


if __name__ == "__main__":
    main()
