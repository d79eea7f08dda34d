import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction

import pytest

from rules.dice.odds import odds
from rules.values.refusal import Refusal
from tabletop.odds_worker import OddsWorker, bounded_odds

# The real worker, except that it never finishes a d13 and dies on a d17.
UNRELIABLE = """
import os, sys
from tabletop import odds_worker

def odds_of(planned, real=odds_worker.odds_of):
    assert "django" not in sys.modules
    notation = getattr(planned.tree, "notation", "")
    if notation == "d17":
        os._exit(1)
    if notation == "d13":
        print("stuck", file=sys.stderr, flush=True)
        while True:
            pass
    return real(planned)

odds_worker.odds_of = odds_of
odds_worker.work()
"""


@pytest.fixture
def started(monkeypatch):
    """The processes started during the test."""
    processes = []

    def popen(*arguments, real=subprocess.Popen, **options):
        processes.append(real(*arguments, **options))
        return processes[-1]

    monkeypatch.setattr(subprocess, "Popen", popen)
    return processes


@pytest.fixture
def make_worker():
    workers = []

    def make(**options):
        workers.append(OddsWorker([sys.executable, "-c", UNRELIABLE], **options))
        return workers[-1]

    yield make
    for worker in workers:
        worker.stop()


def declined(worker, text):
    with pytest.raises(Refusal) as refused:
        worker.odds(text)
    assert refused.value.code == "odds_declined"
    return refused.value.message


def test_the_answer_follows_the_sheet_values():
    assert [bounded_odds("2d6+@vigor", {"vigor": vigor}).mean for vigor in (1, 3)] == [8, 10]


def test_odds_over_the_budget_start_no_process(make_worker, started):
    assert "too long" in declined(make_worker(), "100d100")
    assert started == []


def test_many_threads_share_one_process_and_each_gets_its_own_answer(make_worker, started):
    worker, texts = make_worker(patience=60, deadline=60), [f"{count}d4" for count in range(1, 9)]
    with ThreadPoolExecutor(8) as threads:
        assert list(threads.map(worker.odds, texts)) == [odds(text) for text in texts]
    assert "divides by zero" in declined(worker, "2/(d2-1)")
    assert len(started) == 1


def test_the_cache_forgets_the_answer_least_recently_used(make_worker):
    worker = make_worker(cached_outcomes=250)
    d4, d6 = worker.odds("d4"), worker.odds("d6")
    assert worker.odds("d4 # again") is d4
    worker.odds("d8")
    assert worker.odds("d4") is d4
    assert worker.odds("d6") is not d6


@pytest.mark.parametrize(("text", "words"), [("d13", "too long"), ("d17", "could not be worked out")])
def test_a_worker_that_overruns_or_dies_is_replaced(make_worker, started, text, words):
    worker = make_worker(deadline=1)
    assert words in declined(worker, text)
    assert started[0].poll() is not None
    assert worker.odds("d6").mean == Fraction(7, 2)


def test_a_busy_worker_declines_new_odds_but_still_gives_remembered_ones(make_worker):
    worker = make_worker(patience=0)
    d4 = worker.odds("d4")
    with worker._turn:
        assert "busy" in declined(worker, "d6")
        assert worker.odds("d4") is d4


def test_the_worker_ends_when_the_server_is_killed_in_the_middle_of_a_sum():
    script = (
        "import sys; from tabletop.odds_worker import OddsWorker;"
        "OddsWorker([sys.executable, '-c', sys.argv[1]], deadline=60).odds('d13')"
    )
    with subprocess.Popen(
        [sys.executable, "-c", script, UNRELIABLE], stderr=subprocess.PIPE, text=True
    ) as server:
        said = server.stderr.readline()
        server.kill()
        # The worker shares this pipe, so it closes only when both have ended.
        assert (said, server.communicate(timeout=30)[1]) == ("stuck\n", "")
