"""The commands, run as a host would run them."""

import os
import signal
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection

import pytest
from django.contrib.auth.hashers import PBKDF2PasswordHasher

from tests.browser.server import TABLETOP, Server, environment


def run(data, *command, **env):
    return subprocess.run(command, env=environment(data, **env), capture_output=True, text=True, timeout=90)


def get(server, path, host=None):
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=20)) as connection:
        connection.request("GET", path, headers={"Host": host} if host else {})
        response = connection.getresponse()
        response.read()
        return response


def assert_one_sentence(result, advice):
    assert result.returncode == 1
    assert len(result.stderr.splitlines()) == 1, result.stderr
    assert advice in result.stderr


def test_the_first_run_prints_a_link_that_opens_and_then_stays_quiet(server):
    printed = server.output()
    assert get(server, server.setup_link.removeprefix(server.url)).status == 200
    assert [get(server, path).status for path in ("/healthz", "/static/icon.svg", "/no/")] == [200, 200, 404]
    assert get(server, "/healthz", host="192.168.1.23").status == 400
    assert printed.startswith("Tabletop is running")
    assert server.output() == printed


def test_a_port_in_use_gets_a_sentence(server):
    assert_one_sentence(server.run("serve", "--port", str(server.port)), f"Port {server.port} is in use")


def test_a_forgotten_password_is_reset_from_a_pipe(server):
    server.token("Morgan")
    refused = server.run("password", "Morgan", stdin="short\n")
    assert refused.returncode == 2
    assert "8 characters" in refused.stderr
    assert server.run("password", "Morgan", stdin="a longer one\n").returncode == 0
    with closing(sqlite3.connect(server.data / "tabletop.sqlite3")) as database:
        [(stored,)] = database.execute("SELECT password FROM accounts_user")
    assert PBKDF2PasswordHasher().verify("a longer one", stored)


@pytest.mark.skipif(os.name != "posix", reason="Signals are POSIX's.")
def test_it_stops_cleanly_with_a_visitor_connected_and_starts_again_on_the_same_port():
    with Server("--lan", "--url", "https://play.test/") as server:
        secret = (server.data / "secret").read_text()
        with socket.create_connection(("127.0.0.1", server.port)) as visitor:
            visitor.sendall(b"GET /healthz HTTP/1.1\r\n")
            assert get(server, "/healthz").status == 200
            server.process.send_signal(signal.SIGINT)
            assert server.process.wait(20) == 0
        server.start()
        assert (server.data / "secret").read_text() == secret

        link = server.setup_link.removeprefix(server.url)
        assert f"https://play.test{link}" in server.output()
        assert "Secure" in get(server, link, host="play.test").headers["Set-Cookie"]
        assert "Secure" not in get(server, link, host="192.168.1.23:8000").headers["Set-Cookie"]
        assert get(server, link, host="stranger.test").status == 400
        assert server.stop() == 0


@pytest.mark.parametrize(
    ("options", "advice"),
    [(["--host", "not..a..host"], "leave --host out"), (["--url", "play.test"], "such as https://")],
)
def test_a_bad_option_gets_a_sentence(tmp_path, options, advice):
    assert_one_sentence(run(tmp_path, *TABLETOP, "serve", "--port", "0", *options), advice)


def test_a_data_folder_that_cannot_be_written_gets_a_sentence(tmp_path):
    (tmp_path / "file").touch()
    result = run(tmp_path / "file" / "data", *TABLETOP, "serve", "--port", "0")
    assert_one_sentence(result, "set TABLETOP_DATA")


def test_a_damaged_database_gets_a_sentence_and_is_left_alone(tmp_path):
    (tmp_path / "tabletop.sqlite3").write_text("Not a database. " * 20)
    assert_one_sentence(run(tmp_path, *TABLETOP, "token", "Morgan"), "cannot use its database")
    assert (tmp_path / "tabletop.sqlite3").read_text() == "Not a database. " * 20


def test_rolling_needs_neither_django_nor_a_data_folder(tmp_path):
    result = run(tmp_path / "data", *TABLETOP, "roll", "2d6", "--dice", "4,3", PYTHONPROFILEIMPORTTIME="1")
    assert result.returncode == 0
    assert "7" in result.stdout
    assert "rules.dice" in result.stderr
    assert "django" not in result.stderr
    assert not (tmp_path / "data").exists()


def test_manage_py_makes_the_secret_too(tmp_path, pytestconfig):
    result = run(tmp_path / "data", sys.executable, pytestconfig.rootpath / "manage.py", "check")
    assert result.returncode == 0, result.stderr
    assert (tmp_path / "data" / "secret").read_text()
