"""Real PostgreSQL and Redis servers on loopback, each in a throwaway folder."""

import os
import re
import shutil
import signal
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import psycopg
import pytest
import redis

from tests.browser.server import free_port

# PostgreSQL will not run as root.
UNPRIVILEGED = {"user": "nobody"} if hasattr(os, "geteuid") and os.geteuid() == 0 else {}


def program(name, package):
    # Debian keeps PostgreSQL's server programs off the PATH.
    debian = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"))
    if found := shutil.which(name) or (debian and debian[-1]):
        return str(found)
    pytest.skip(f"SCALING TESTS need {name}: install the package {package}.")


class Service:
    stop_signal = signal.SIGTERM

    def __init__(self):
        self.port, self.process = free_port(), None
        self._scratch = tempfile.TemporaryDirectory(prefix="tabletop-service-", ignore_cleanup_errors=True)
        self.folder = Path(self._scratch.name)
        if UNPRIVILEGED:
            shutil.chown(self.folder, UNPRIVILEGED["user"])

    def __enter__(self):
        return self.start()

    def __exit__(self, *exception):
        self.stop()
        self._scratch.cleanup()

    def start(self):
        log = self.folder / "output.txt"
        with log.open("ab") as output:
            self.process = subprocess.Popen(
                self.command(), cwd=self.folder, stdout=output, stderr=output, **UNPRIVILEGED
            )
        deadline = time.monotonic() + 60
        while not self.answers():
            assert self.process.poll() is None, log.read_text()
            assert time.monotonic() < deadline, log.read_text()
            time.sleep(0.05)
        return self

    def stop(self):
        self.process.send_signal(self.stop_signal)
        self.process.wait(30)


class PostgreSQL(Service):
    # Its "fast" shutdown, which does not wait for clients.
    stop_signal = signal.SIGINT

    def __init__(self, durable=False):
        self.server, initdb = program("postgres", "postgresql"), program("initdb", "postgresql")
        super().__init__()
        self.url = f"postgres://tabletop@127.0.0.1:{self.port}/postgres"
        self.settings = ["listen_addresses=127.0.0.1", "unix_socket_directories=", f"fsync={durable}"]
        options = ["--username=tabletop", "--auth=trust", "--encoding=UTF8", "--locale=C.UTF-8", "--no-sync"]
        subprocess.run(
            [initdb, *options, "data"], cwd=self.folder, capture_output=True, check=True, **UNPRIVILEGED
        )

    def command(self):
        return [self.server, "-D", "data", "-p", str(self.port), *(f"--{each}" for each in self.settings)]

    def answers(self):
        try:
            psycopg.connect(self.url).close()
        except psycopg.OperationalError:
            return False
        return True


class Redis(Service):
    def __init__(self):
        self.server = program("redis-server", "redis-server")
        super().__init__()
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def command(self):
        return [self.server, "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]

    def answers(self):
        try:
            with redis.Redis.from_url(self.url) as client:
                return client.ping()
        except redis.ConnectionError:
            return False

    def subscribers(self, count):
        """Whether that many come to listen."""
        with redis.Redis.from_url(self.url) as client:
            for _ in range(400):
                if len(client.client_list("pubsub")) == count:
                    return True
                time.sleep(0.05)
        return False


def recipe_in(page):
    return re.search(r"```nginx\n(.*?)```", (Path(__file__).parents[2] / page).read_text(), re.DOTALL)[1]


@contextmanager
def nginx_running(folder, recipe):
    program = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
    if not program:
        pytest.skip("THE PROXY TESTS need nginx: apt-get install nginx-light.")
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    files = "".join(f"{kind}_temp_path {kind};" for kind in kinds) + "access_log access.log;"
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid nginx.pid; events {{}} http {{ {files} {recipe} }}"
    )
    with subprocess.Popen([program, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as process:
        try:
            deadline = time.monotonic() + 20
            while not (folder / "nginx.pid").exists():
                assert process.poll() is None
                assert time.monotonic() < deadline
                time.sleep(0.02)
            yield
        finally:
            process.terminate()
