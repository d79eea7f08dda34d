"""A stand-in for cloudflared. Each start takes the next word of its script, and the last one repeats."""

import os
import sys
import time
from pathlib import Path

PROGRAM = """#!{python}
import os, signal, sys, time
from pathlib import Path

starts = Path(__file__).with_name("starts")
with starts.open("a") as file:
    print(os.getpid(), *sys.argv[1:], file=file)
count, script = len(starts.read_text().splitlines()), {script!r}
does = script[min(count, len(script)) - 1]
say = lambda line: print("2026-01-01T20:00:00Z", line, file=sys.stderr, flush=True)
say("INF Thank you for trying this. See https://www.cloudflare.com/website-terms/")
if does == "fails":
    say('ERR failed to request a tunnel: Post "https://api.trycloudflare.com/tunnel": no <route>')
    sys.exit(1)
if does == "hangs":
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
else:
    say(f"INF |  https://night-{{count}}.trycloudflare.com     |")
    # More than a pipe holds.
    for _ in range(2000):
        say("ERR Request failed dest=/join/a-secret-code/")
time.sleep(120)
"""


class Cloudflared:
    def __init__(self, folder, *script):
        self.path = Path(folder, "cloudflared")
        self.path.write_text(PROGRAM.format(python=sys.executable, script=script))
        self.path.chmod(0o700)
        self.env = {"PATH": str(folder)}

    def starts(self):
        """The process id and the arguments of each."""
        lines = self.path.with_name("starts").read_text().splitlines()
        return [(int(id), arguments) for id, arguments in (line.split(" ", 1) for line in lines)]

    def running(self):
        return [id for id, _ in self.starts() if _is_running(id)]


def _is_running(id):
    try:
        os.kill(id, 0)
    except ProcessLookupError:
        return False
    return True


def eventually(condition):
    deadline = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)
