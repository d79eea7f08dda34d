"""What has been worked out from a view, kept for as long as whatever it read stays the same."""

from collections.abc import Callable, Hashable
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, Protocol, TypeVar

from rules.core.characters import Character
from rules.core.view import View
from tabletop.live.watching import Reading, WatchedState, Watcher

T = TypeVar("T")
Key = tuple[Callable[..., Any], tuple[Hashable, ...]]

# Results that are out of use are kept, since a turn comes round again, until they outnumber the rest by this.
SPARE = 100


@dataclass(slots=True, eq=False)
class Result:
    key: Key
    # Whether it is the stage's.
    shared: bool
    value: Any = None
    readings: set[Reading] = field(default_factory=set)
    # The results that it was made from, in order.
    parts: dict["Result", None] = field(default_factory=dict)
    # Something that it or one of its parts read has changed, so it may not come out the same.
    doubtful: bool = False


class Source(Protocol):
    def result(self, key: Key) -> Result: ...


_making: ContextVar[Result | None] = ContextVar("making", default=None)


class _Remembering(View):
    state: WatchedState

    def recall(self, work: Callable[..., T], *args: Hashable) -> T:
        memory: Memory = self.state.watcher.owner
        if (making := _making.get()) is None:
            part = memory.result((work, args))
        else:
            making.parts[part := memory.current((work, args))] = None
        value: T = part.value
        return value

    def on_stage(self, work: Callable[..., T], *args: Hashable) -> T:
        memory: Memory = self.state.watcher.owner
        if (making := _making.get()) is None:
            part = (memory.stage or memory).result((work, args))
        else:
            making.parts[part := memory.borrowed((work, args))] = None
        value: T = part.value
        return value

    @property
    def playable(self) -> tuple[Character, ...]:
        return self.state.watcher.selection(View._find_playable, ())


class Memory:
    """One seat's, or with no `stage` one audience's. A value that comes out the same stays one object."""

    def __init__(self) -> None:
        self._watcher: Watcher | None = None
        self.stage: Source | None = None
        # Each comes after its parts.
        self._results: dict[Key, Result] = {}
        self._stale: dict[Key, Result] = {}
        self._borrowed = set[Result]()
        # What was asked for since the last turn, and at the last turn at which anything was.
        self._asking, self._asked = set[Key](), set[Key]()
        self._room = SPARE

    def turn_to(self, view: View, stage: Source | None = None) -> View:
        """The view whose `recall` remembers. The stage must have been turned to the same state."""
        self.stage = stage
        if self._asking:
            self._asking, self._asked = set(), self._asking
        if len(self._results) > self._room:
            self._drop_unused()
        if self._watcher and self._watcher.can_follow(view):
            self._doubt(self._watcher.turn_to(view))
        else:
            self._watcher = Watcher(view, _Remembering, self)
            self._drop(list(self._results.values()))
        return self._watcher.view

    def result(self, key: Key) -> Result:
        """`work(view, *args)`, for a caller that is not itself being remembered."""
        self._asking.add(key)
        kept = self._results.get(key)
        return kept if kept and not kept.doubtful else self.current(key)

    def borrowed(self, key: Key) -> Result:
        if self.stage is None:
            return self.current(key)
        self._borrowed.add(result := self.stage.result(key))
        return result

    def current(self, key: Key) -> Result:
        kept = self._results.get(key)
        if kept and not kept.doubtful:
            return kept
        result = kept if kept and self._stands(kept) else self._work_out(key)
        if (earlier := self._results.pop(key, None) or self._stale.pop(key, None)) and earlier is not result:
            earlier.doubtful = True
            if earlier.value == result.value:
                result.value = earlier.value
        self._results[key] = result
        return result

    def _stands(self, result: Result) -> bool:
        parts: dict[Result, None] = {}
        for part in result.parts:
            now = part
            if part.doubtful or (part.shared and self.stage):
                now = self.borrowed(part.key) if part.shared else self.current(part.key)
            if now.value is not part.value:
                return False
            parts[now] = None
        result.parts, result.doubtful = parts, False
        return True

    def _work_out(self, key: Key) -> Result:
        assert self._watcher
        (work, args), view = key, self._watcher.view

        def hashed() -> Any:
            # Hashing reads the whole of any document that the value holds, as a template may later.
            hash(value := work(view, *args))
            return value

        result = Result(key, shared=self.stage is None)
        token = _making.set(result)
        try:
            result.value, result.readings = self._watcher.noting(hashed)
        finally:
            _making.reset(token)
        return result

    def _doubt(self, changed: set[Reading]) -> None:
        doubted, stale = {part for part in self._borrowed if part.doubtful}, []
        self._borrowed -= doubted
        for result in self._results.values() if changed or doubted else ():
            if not changed.isdisjoint(result.readings):
                stale.append(result)
                doubted.add(result)
            elif result.parts and not result.parts.keys().isdisjoint(doubted):
                result.doubtful = True
                doubted.add(result)
        if stale:
            self._drop(stale)

    def _drop(self, results: list[Result]) -> None:
        self._stale = {result.key: result for result in results}
        for result in results:
            result.doubtful = True
            del self._results[result.key]

    def _drop_unused(self) -> None:
        used = set(filter(None, map(self._results.get, self._asked)))
        for result in reversed(self._results.values()):
            if result in used:
                used.update(result.parts)
        self._drop([result for result in self._results.values() if result not in used])
        self._room = 2 * len(self._results) + SPARE
