"""What is worked out once for a table's GMs, and once for everyone else."""

from threading import Lock
from typing import NamedTuple
from weakref import WeakValueDictionary

from rules.core.view import Earlier, View
from tabletop.live.memory import Key, Memory, Result
from tabletop.table.snapshots import Snapshot


class Stage:
    """It is never told of a seat, so nothing that it draws can be one seat's secret."""

    def __init__(self, *, gms: bool) -> None:
        self._gms = gms
        # Pages are drawn both on the event loop and in threads.
        self.lock = Lock()
        self.memory = Memory()
        self._latest: Earlier | None = None

    def turn_to(self, snapshot: Snapshot) -> None:
        if self._latest is None or snapshot.state is not self._latest[0]:
            view = View.of_audience(snapshot.game, snapshot.state, gms=self._gms, earlier=self._latest)
            self.memory.turn_to(view)
            self._latest = snapshot.state, view


class StageAt(NamedTuple):
    """A stage, as it stands in one snapshot."""

    stage: Stage
    snapshot: Snapshot

    def result(self, key: Key) -> Result:
        with self.stage.lock:
            self.stage.turn_to(self.snapshot)
            return self.stage.memory.result(key)


# A stage lasts as long as some page is looking at it.
_STAGES: WeakValueDictionary[tuple[str, str, bool], Stage] = WeakValueDictionary()


def stage_of(campaign: str, document: str, *, gms: bool) -> Stage:
    """A page that is about a document has more in its state, so it shares only with others about the same."""
    key = campaign, document, gms
    return _STAGES.get(key) or _STAGES.setdefault(key, Stage(gms=gms))


def turn(memory: Memory, view: View, snapshot: Snapshot, document: str) -> View:
    """Turns a seat's memory to its view of the snapshot, and its audience's stage with it."""
    stage = stage_of(snapshot.campaign, document, gms=view.seat.is_gm)
    with stage.lock:
        stage.turn_to(snapshot)
        return memory.turn_to(view, StageAt(stage, snapshot))
