"""What is worked out once for a table's GMs, and once for everyone else."""

from collections.abc import Callable, Hashable
from threading import Lock
from typing import TypeVar
from weakref import WeakValueDictionary

from rules.core.state import State
from rules.core.view import View
from tabletop.live.memory import Memory
from tabletop.table.snapshots import Snapshot

T = TypeVar("T")


class Stage:
    """It is never told of a seat, so nothing that it draws can be one seat's secret."""

    def __init__(self, *, gms: bool) -> None:
        self._gms = gms
        # Pages are drawn both on the event loop and in threads.
        self._lock = Lock()
        self._memory = Memory()
        self._latest: tuple[State, View] | None = None

    def view(self, snapshot: Snapshot) -> View:
        with self._lock:
            if self._latest is None or self._latest[0] != snapshot.state:
                self._latest = snapshot.state, View.of_audience(snapshot.game, snapshot.state, gms=self._gms)
            return self._latest[1]

    def recall(self, view: View, work: Callable[..., T], *args: Hashable) -> T:
        with self._lock:
            return self._memory.recall(view, work, *args)


# A stage lasts as long as some page is looking at it.
_STAGES: WeakValueDictionary[tuple[str, str, bool], Stage] = WeakValueDictionary()


def stage_of(campaign: str, document: str, *, gms: bool) -> Stage:
    """A page that is about a document has more in its state, so it shares only with others about the same."""
    return _STAGES.setdefault((campaign, document, gms), Stage(gms=gms))
