"""What `serve` does about the computer that it starts on."""

import os
import stat
import subprocess
import sys

import pytest

from tabletop.hosting import data
from tests.browser.server import TABLETOP, Server, environment, free_port
from tests.hosting.cloudflared import eventually
from tests.hosting.test_commands import assert_one_sentence

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes or terminals.")


def test_a_second_server_on_the_same_database_is_refused(server):
    assert_one_sentence(server.run("serve", "--port", str(free_port())), "already serving")


@posix_only
def test_data_that_others_could_read_is_made_private():
    with Server() as server:
        server.kill()
        paths = [server.data, server.data / "secret", server.data / "tabletop.sqlite3"]
        for path in paths:
            path.chmod(0o755 if path.is_dir() else 0o644)
        server.start()
        assert {stat.S_IMODE(path.stat().st_mode) for path in paths} == {0o700, 0o600}


@posix_only
def test_a_folder_that_everyone_shares_is_left_as_it_is(tmp_path):
    tmp_path.chmod(0o1777)
    data.keep_private(tmp_path)
    assert stat.S_IMODE(tmp_path.stat().st_mode) == 0o1777


@posix_only
@pytest.mark.parametrize(
    ("options", "env", "opens"),
    [
        ([], {"DISPLAY": ":0"}, True),
        (["--no-browser"], {"DISPLAY": ":0"}, False),
        ([], {"DISPLAY": ":0", "SSH_CONNECTION": "yes"}, False),
    ],
)
def test_the_first_run_link_opens_for_a_person_at_this_computer(tmp_path, options, env, opens):
    browser, opened = tmp_path / "browser", tmp_path / "opened"
    browser.write_text(f'#!/bin/sh\necho "$1" > {opened}\n')
    browser.chmod(0o700)
    inherited = environment(tmp_path / "data", BROWSER=str(browser))
    inherited.pop("SSH_CONNECTION", None)
    screen, terminal = os.openpty()
    command = [*TABLETOP, "serve", "--port", "0", *options]
    with (
        subprocess.Popen(command, env=inherited | env, stdout=terminal) as server,
        os.fdopen(screen) as lines,
    ):
        os.close(terminal)
        try:
            link = next(line.strip() for line in lines if line.strip().startswith("http://"))
            if opens:
                eventually(lambda: opened.exists() and opened.read_text().strip() == link)
        finally:
            server.terminate()
    assert opened.exists() == opens
