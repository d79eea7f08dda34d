"""`serve --tunnel`, against a stand-in program."""

import os
import signal
import sys

import pytest

from tabletop.hosting import tunnel as tunnels
from tests.browser.server import TABLETOP, Server
from tests.hosting.cloudflared import Cloudflared, eventually
from tests.hosting.test_commands import assert_one_sentence, get, run

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="The stand-in for cloudflared is a script.")
FIRST, SECOND = "night-1.trycloudflare.com", "night-2.trycloudflare.com"


def answers(server):
    return [get(server, "/healthz", host=host).status for host in (FIRST, SECOND)]


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT])
def test_the_server_answers_at_the_tunnels_address_follows_a_restart_and_stops_it(tmp_path, stop):
    program = Cloudflared(tmp_path, "works")
    with Server("--tunnel", env=program.env) as server:
        eventually(lambda: f"https://{FIRST}" in server.output())
        assert answers(server) == [200, 400]
        assert "Secure" in get(server, "/sign-in/", host=FIRST).getheader("Set-Cookie")
        ((first, arguments),) = program.starts()
        assert arguments == f"tunnel --no-autoupdate --url {server.url}"

        os.kill(first, signal.SIGKILL)
        eventually(lambda: f"https://{SECOND}" in server.output())
        assert answers(server) == [400, 200]
        server.process.send_signal(stop)
        assert server.process.wait(20) == 0
        assert program.running() == []
        assert "a-secret-code" not in server.output()


def test_one_that_hangs_does_not_keep_the_server_from_serving_or_from_stopping(tmp_path):
    program = Cloudflared(tmp_path, "hangs")
    with Server("--tunnel", env=program.env) as server:
        assert get(server, "/healthz").status == 200
        eventually((tmp_path / "starts").exists)
        assert (server.stop(), program.running()) == (0, [])


def test_one_that_fails_or_hangs_is_started_again_and_each_cause_is_told_once(tmp_path, monkeypatch):
    monkeypatch.setattr(tunnels, "PATIENCE_SECONDS", 3)
    monkeypatch.setattr(tunnels, "FIRST_PAUSE_SECONDS", 0.01)
    program, tunnel, told = Cloudflared(tmp_path, "hangs", "fails", "works"), tunnels.Tunnel(), []
    with tunnel.kept_open(str(program.path), "http://127.0.0.1:1", told.append):
        eventually(lambda: len(told) == 3)
        assert (tunnel.address, tunnel.trouble) == ("https://night-3.trycloudflare.com", "")
        assert len(program.running()) == 1
    assert "gave no address within 3 seconds" in told[0]
    assert "no <route>" in told[1]
    assert program.running() == []


def test_without_the_program_it_says_how_to_get_it(tmp_path):
    result = run(tmp_path, *TABLETOP, "serve", "--tunnel", PATH=str(tmp_path))
    assert_one_sentence(result, "github.com/cloudflare/cloudflared/releases")


def test_it_does_not_go_with_an_address_of_ones_own(tmp_path):
    result = run(tmp_path, *TABLETOP, "serve", "--tunnel", "--url", "https://table.test")
    assert_one_sentence(result, "leave out --url")
