"""Works out odds in one other process, so that a slow expression cannot hold up the server."""

import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import IO, Any

from cachetools import LRUCache, cached

from rules.dice.odds import Odds, Plan, odds_of, plan
from rules.dice.odds.cost import declined
from rules.values.refusal import Refusal

# Not multiprocessing: its spawn imports the server's main module, and Django with it.
COMMAND = (sys.executable, "-P", "-m", "tabletop.odds_worker")
START_SECONDS = 10.0
DEADLINE_SECONDS = 2.0
PATIENCE_SECONDS = 2.0
CACHED_OUTCOMES = 50_000
OUTCOMES_PER_ENTRY = 100


class OddsWorker:
    def __init__(
        self,
        command: Sequence[str] = COMMAND,
        deadline: float = DEADLINE_SECONDS,
        patience: float = PATIENCE_SECONDS,
        cached_outcomes: int = CACHED_OUTCOMES,
    ) -> None:
        self._command = command
        self._deadline = deadline
        self._patience = patience
        remembered = cached(LRUCache[Any, Odds | str](cached_outcomes, _size), lock=threading.Lock())
        # Looked up again in turn, since whoever had the turn may have been asking the same thing.
        self._answer, self._answer_in_turn = remembered(self._in_turn), remembered(self._ask)
        self._turn = threading.Lock()
        self._child: _Child | None = None

    def odds(self, text: str, variables: Mapping[str, int] | None = None) -> Odds:
        answer = self._answer(plan(text, variables))
        if isinstance(answer, str):
            raise Refusal("odds_declined", answer)
        return answer

    def stop(self) -> None:
        if self._child:
            self._child.kill()
            self._child = None

    def _in_turn(self, planned: Plan) -> Odds | str:
        if not self._turn.acquire(timeout=self._patience):
            raise declined("The server is busy with other odds.")
        try:
            return self._answer_in_turn(planned)
        finally:
            self._turn.release()

    def _ask(self, planned: Plan) -> Odds | str:
        try:
            if self._child is None or self._child.process.poll() is not None:
                self.stop()
                self._child = _Child(self._command)
                self._child.receive(START_SECONDS)
            _send(self._child.process.stdin, planned)
            answer: Odds | str = self._child.receive(self._deadline)
        except (OSError, queue.Empty) as error:
            self.stop()
            if isinstance(error, queue.Empty):
                raise declined() from None
            raise declined("The odds could not be worked out.") from error
        return answer


def _size(answer: Odds | str) -> int:
    """The cache is bounded by outcomes rather than entries, since one answer can hold thousands."""
    return OUTCOMES_PER_ENTRY + (len(answer.outcomes) if isinstance(answer, Odds) else 0)


class _Child:
    def __init__(self, command: Sequence[str]) -> None:
        self.process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        )
        self._inbox: queue.SimpleQueue[Any] = queue.SimpleQueue()
        threading.Thread(target=self._listen, name="odds", daemon=True).start()

    def receive(self, seconds: float) -> Any:
        message = self._inbox.get(timeout=seconds)
        if message is None:
            raise ChildProcessError("The odds worker stopped.")
        return message

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()
        with suppress(OSError):
            if self.process.stdin:
                self.process.stdin.close()

    def _listen(self) -> None:
        if self.process.stdout:
            _read_into(self._inbox, self.process.stdout)
        self._inbox.put(None)


def _send(stream: IO[bytes] | None, message: object) -> None:
    if stream:
        pickle.dump(message, stream)
        stream.flush()


def _read_into(inbox: queue.SimpleQueue[Any], stream: IO[bytes]) -> None:
    with stream, suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            inbox.put(pickle.load(stream))


def work() -> None:
    """The worker's side: an answer is the odds, or the sentence that declines them."""
    # Ctrl-C reaches the whole terminal, and the server is the one to act on it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    inbox: queue.SimpleQueue[Plan] = queue.SimpleQueue()

    def listen() -> None:
        _read_into(inbox, os.fdopen(os.dup(sys.stdin.fileno()), "rb"))
        # The pipe closes however the server ends, even by SIGKILL in the middle of a sum.
        os._exit(0)

    threading.Thread(target=listen, daemon=True).start()
    answer: Odds | str = "ready"
    with suppress(BrokenPipeError):
        while True:
            _send(sys.stdout.buffer, answer)
            try:
                answer = odds_of(inbox.get())
            except Refusal as refusal:
                answer = refusal.message
    os._exit(0)


_shared = OddsWorker()


def bounded_odds(text: str, variables: Mapping[str, int] | None = None) -> Odds:
    """Blocks for a few seconds at most, from any thread. Refuses with `odds_declined` if it cannot answer."""
    return _shared.odds(text, variables)


if __name__ == "__main__":
    work()
