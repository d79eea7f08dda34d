"""What is worked out once for a table's GMs, and once for everyone else."""

from dataclasses import dataclass
from threading import Lock
from weakref import WeakValueDictionary

from rules.core.view import Earlier, View
from tabletop.live.memory import Key, Memory, Result
from tabletop.table.snapshots import Snapshot


class Stage:
    """It is never told of a seat, so nothing that it draws can be one seat's secret."""

    def __init__(self, *, gms: bool) -> None:
        self._gms = gms
        # Pages are drawn both on the event loop and in threads.
        self._lock = Lock()
        self._memory = Memory()
        self._latest: Earlier | None = None

    def result(self, snapshot: Snapshot, key: Key) -> Result:
        state = snapshot.state
        with self._lock:
            if self._latest is None or state is not self._latest[0]:
                view = View.of_audience(snapshot.game, state, gms=self._gms, earlier=self._latest)
                self._memory.turn_to(view)
                self._latest = state, view
            return self._memory.result(key)


@dataclass(frozen=True)
class StageAt:
    """A stage, as it stands in one snapshot."""

    stage: Stage
    snapshot: Snapshot

    def result(self, key: Key) -> Result:
        return self.stage.result(self.snapshot, key)


# A stage lasts as long as some page is looking at it.
_STAGES: WeakValueDictionary[tuple[str, str, bool], Stage] = WeakValueDictionary()


def stage_of(snapshot: Snapshot, document: str, *, gms: bool) -> StageAt:
    """A page that is about a document has more in its state, so it shares only with others about the same."""
    key = snapshot.campaign, document, gms
    return StageAt(_STAGES.get(key) or _STAGES.setdefault(key, Stage(gms=gms)), snapshot)
