import signal
import time
from contextlib import contextmanager
from datetime import timedelta
from unittest import mock

import pytest
from django.contrib.auth.management import create_permissions
from django.contrib.contenttypes.management import create_contenttypes
from django.db.models.signals import post_migrate
from django.utils import timezone

from tests.browser.server import Server

# So that a failed `refused` shows both sides of its comparison.
pytest.register_assert_rewrite("tests.rules.table")

SLOW = ("tests/browser/", "tests/hosting/", "tests/test_adding_a_game.py")
# A quick run still plays a table in a real browser.
ALWAYS = "tests/browser/test_an_evening.py"


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="leave out the slow suites, unless paths are given")
    parser.addoption("--no-skips", action="store_true", help="fail the run if any test is skipped")


def _is_slow(item):
    return item.nodeid.startswith(SLOW) and not item.nodeid.startswith(ALWAYS)


def pytest_collection_modifyitems(config, items):
    if config.getoption("--quick") and config.args_source != pytest.Config.ArgsSource.ARGS:
        config.hook.pytest_deselected(items=[item for item in items if _is_slow(item)])
        items[:] = [item for item in items if not _is_slow(item)]


def pytest_sessionstart():
    # A shell's background jobs ignore Ctrl-C, and so would every server that the tests start.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # Tabletop uses neither, and Django would make them afresh after each test that commits.
    post_migrate.disconnect(
        create_permissions, dispatch_uid="django.contrib.auth.management.create_permissions"
    )
    post_migrate.disconnect(create_contenttypes)


@pytest.fixture(scope="module")
def server():
    with Server() as running:
        yield running


def _skipped(config):
    reporter = config.pluginmanager.get_plugin("terminalreporter")
    return reporter.stats.get("skipped", []) if reporter else []


def pytest_sessionfinish(session):
    config = session.config
    if config.getoption("--no-skips") and _skipped(config) and session.exitstatus == pytest.ExitCode.OK:
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


def pytest_terminal_summary(terminalreporter, config):
    if skipped := _skipped(config):
        terminalreporter.section(f"{len(skipped)} TESTS DID NOT RUN", sep="!", red=True, bold=True)
        for reason in sorted({report.longrepr[2] for report in skipped}):
            terminalreporter.line(reason, red=True, bold=True)
        if config.getoption("--no-skips"):
            terminalreporter.line("--no-skips makes that a failure.", red=True, bold=True)


@pytest.fixture
def clock():
    """`with clock(days=366):` is the server's clock being that far out."""

    @contextmanager
    def out_by(**how_far):
        jump, now, seconds = timedelta(**how_far), timezone.now, time.time
        with (
            mock.patch("django.utils.timezone.now", side_effect=lambda: now() + jump),
            mock.patch("time.time", side_effect=lambda: seconds() + jump.total_seconds()),
        ):
            yield

    return out_by
