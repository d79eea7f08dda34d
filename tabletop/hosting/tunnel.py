"""Runs Cloudflare's `cloudflared` for as long as the server runs, and knows the address that it gives."""

import re
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event, Lock, Thread, Timer
from time import monotonic

from tabletop.hosting.problems import HostingError

PATIENCE_SECONDS = 30.0
FIRST_PAUSE_SECONDS = 1.0
LONGEST_PAUSE_SECONDS = 60.0
STOP_SECONDS = 2.0
# Its errors quote the service's own address, which starts with "api".
_ADDRESS = re.compile(r"https://(?!api\.)[a-z0-9-]+\.trycloudflare\.com\b")
_INSTALLERS = {"darwin": "brew install cloudflared", "win32": "winget install Cloudflare.cloudflared"}
_DOWNLOADS = "https://github.com/cloudflare/cloudflared/releases"


def find_program() -> str:
    if program := shutil.which("cloudflared"):
        return program
    raise HostingError(f"--tunnel needs the program cloudflared. {how_to_get_it()}, then try again.")


def how_to_get_it() -> str:
    installer = _INSTALLERS.get(sys.platform)
    return (
        f"Install it with “{installer}” or from {_DOWNLOADS}"
        if installer
        else f"Install it from {_DOWNLOADS}"
    )


class Tunnel:
    def __init__(self) -> None:
        self.address = ""
        # Why the last try ended, until the next one has an address.
        self.trouble = ""
        self._process: subprocess.Popen[str] | None = None
        self._stopping = Event()
        self._starting = Lock()

    @contextmanager
    def kept_open(self, program: str, target: str, tell: Callable[[str], None]) -> Iterator[None]:
        command = [program, "tunnel", "--no-autoupdate", "--url", target]
        Thread(target=self._keep, args=(command, tell), name="tunnel", daemon=True).start()
        try:
            yield
        finally:
            with self._starting:
                self._stopping.set()
            if self._process:
                _stop(self._process)

    def _keep(self, command: list[str], tell: Callable[[str], None]) -> None:
        pause = FIRST_PAUSE_SECONDS
        while True:
            began = monotonic()
            trouble = self._run(command, tell)
            is_news = trouble != self.trouble
            self.address, self.trouble = "", trouble
            if monotonic() - began > LONGEST_PAUSE_SECONDS:
                pause = FIRST_PAUSE_SECONDS
            # Ctrl-C reaches the program too, so only after the pause is its end known to be a fault.
            if self._stopping.wait(pause):
                return
            if is_news:
                tell(f"The tunnel is down: {trouble}. Trying again.")
            pause = min(2 * pause, LONGEST_PAUSE_SECONDS)

    def _run(self, command: list[str], tell: Callable[[str], None]) -> str:
        """Returns why the program ended."""
        with self._starting:
            if self._stopping.is_set():
                return ""
            try:
                process = self._process = _start(command)
            except OSError as error:
                return f"cloudflared could not be started ({error.strerror})"
        deadline = monotonic() + PATIENCE_SECONDS
        watchdog = Timer(PATIENCE_SECONDS, _stop, [process])
        watchdog.daemon = True
        watchdog.start()
        last_line = ""
        with process:
            # To the end, or the program would stall on a full pipe.
            for line in process.stdout or ():
                last_line = line.strip() or last_line
                if not self.address and (found := _ADDRESS.search(line)):
                    watchdog.cancel()
                    self.address, self.trouble = found[0], ""
                    tell(f"The tunnel is open at {self.address}. The invite page has its link.")
        watchdog.cancel()
        if self.address:
            # Its log may by now quote the paths of requests, which hold invite codes.
            return "cloudflared stopped"
        if monotonic() >= deadline:
            return f"cloudflared gave no address within {PATIENCE_SECONDS:g} seconds"
        return f"cloudflared stopped, saying “{last_line[-300:]}”" if last_line else "cloudflared stopped"


def _start(command: list[str]) -> subprocess.Popen[str]:
    return subprocess.Popen(
        command,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    )


def _stop(process: subprocess.Popen[str]) -> None:
    process.terminate()
    try:
        process.wait(STOP_SECONDS)
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()


tunnel = Tunnel()
