"""A real `tabletop serve` process on loopback."""

import os
import re
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

TABLETOP = (sys.executable, "-m", "tabletop.cli")


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def environment(data, **extra):
    """The environment of a user who has set nothing but the data folder."""
    ours = ("TABLETOP_", "DJANGO_", "DATABASE_URL", "REDIS_URL")
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    return inherited | {"TABLETOP_DATA": str(data)} | extra


class Server:
    """`with Server("--lan", env={...}) as server:` fails on leaving if the server printed a traceback."""

    def __init__(self, *args, env=None, command=TABLETOP):
        self._scratch = tempfile.TemporaryDirectory(prefix="tabletop-server-", ignore_cleanup_errors=True)
        self.folder = Path(self._scratch.name)
        self.data = self.folder / "data"
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.args = args
        self.command = command
        defaults = {"TABLETOP_HOSTS": "table.test,other.test", "TABLETOP_RATE_LIMIT": "0"}
        self.env = environment(self.data, **defaults | (env or {}))
        self.process = None
        self._log = self.folder / "output.txt"
        self._log.touch()

    def __enter__(self):
        return self.start()

    def __exit__(self, *exception):
        self.stop()
        output = self.output()
        self._scratch.cleanup()
        assert "Traceback" not in output, f"The server printed a traceback:\n{output}"

    def start(self):
        """Starts, or starts again on the same port and data, and waits until it serves."""
        earlier = len(self.output())
        with self._log.open("ab") as log:
            self.process = subprocess.Popen(
                [*self.command, "serve", "--port", str(self.port), *self.args],
                env=self.env,
                cwd=self.folder,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=subprocess.STDOUT,
            )
        deadline = time.monotonic() + 90
        while "Tabletop is running" not in self.output()[earlier:]:
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.kill()
                raise AssertionError(f"The server did not start:\n{self.output()}")
            time.sleep(0.02)
        return self

    def stop(self):
        """Asks it to stop, as a service manager would, and returns its exit status."""
        self.process.terminate()
        try:
            return self.process.wait(20)
        finally:
            self.kill()

    def kill(self):
        """Ends it with no warning, as a power cut would."""
        self.process.kill()
        self.process.wait()

    def output(self):
        """All that it has printed, over every start."""
        return self._log.read_text(errors="replace")

    @property
    def setup_link(self):
        """The one-time link printed most recently."""
        return re.findall(rf"{re.escape(self.url)}/\S+", self.output())[-1]

    def run(self, *args, stdin=""):
        """Runs another `tabletop` command on the same data."""
        return subprocess.run(
            [*self.command, *args],
            env=self.env,
            cwd=self.folder,
            input=stdin,
            capture_output=True,
            text=True,
            timeout=90,
        )

    def token(self, name):
        result = self.run("token", name)
        assert result.returncode == 0, result.stderr
        return result.stdout.splitlines()[-1]
