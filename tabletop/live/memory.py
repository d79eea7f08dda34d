"""What has been worked out from a view, kept for as long as whatever it read stays the same."""

from collections.abc import Callable, Hashable
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, Protocol, TypeVar, cast

from rules.core.characters import Character
from rules.core.view import View
from tabletop.live.watching import Reading, Watcher, noting

T = TypeVar("T")
Key = tuple[Callable[..., Any], tuple[Hashable, ...]]

# Results that are no longer asked for are kept, since a turn comes round again, until they are this many
# more than those in use.
SPARE = 100


class Source(Protocol):
    def result(self, key: Key) -> "Result": ...


@dataclass(slots=True, eq=False)
class Result:
    key: Key
    value: Any = None
    readings: set[Reading] = field(default_factory=set)
    # The results that it was made from, in order, each with whether it is the stage's.
    parts: list[tuple["Result", bool]] = field(default_factory=list)
    stale: bool = False
    # The last turn at which it was known to be right.
    checked: int = 0


_making: ContextVar[tuple["Memory", Result]] = ContextVar("making")


class _Remembering(View):
    def recall(self, work: Callable[..., T], *args: Hashable) -> T:
        memory, making = _making.get()
        result = memory.result((work, args))
        making.parts.append((result, False))
        return cast(T, result.value)

    def on_stage(self, work: Callable[..., T], *args: Hashable) -> T:
        memory, making = _making.get()
        if memory.stage is None:
            return self.recall(work, *args)
        result = memory.stage.result((work, args))
        making.parts.append((result, True))
        return cast(T, result.value)

    @property
    def playable(self) -> tuple[Character, ...]:
        return _making.get()[0].watcher.selection(View.playable.func, ())


class Memory:
    """One seat's, or one audience's. A result that comes out as before is the same object as before."""

    watcher: Watcher

    def __init__(self) -> None:
        self.stage: Source | None = None
        self._view: View | None = None
        self._results: dict[Key, Result] = {}
        self._stale: dict[Key, Result] = {}
        self._turn = 0
        self._room = SPARE

    def turn_to(self, view: View, stage: Source | None = None) -> None:
        before, self._view, self.stage = self._view, view, stage
        if len(self._results) > self._room:
            self._drop_unused()
        self._turn += 1
        if view is before:
            return
        results = self._results.values()
        if before and (view.seat, view.state.seats) == (before.seat, before.state.seats):
            changed = self.watcher.turn_to(view)
            self._drop([result for result in results if not changed.isdisjoint(result.readings)])
        else:
            self.watcher = Watcher(view, _Remembering)
            self._drop(list(results))

    def _drop(self, results: list[Result]) -> None:
        self._stale = {result.key: result for result in results}
        for result in results:
            result.stale = True
            del self._results[result.key]

    def _drop_unused(self) -> None:
        last = max(result.checked for result in self._results.values())
        used = [result for result in self._results.values() if result.checked == last]
        kept = {*used, *(part for result in used for part, _ in result.parts)}
        self._drop([result for result in self._results.values() if result not in kept])
        self._room = 2 * len(self._results) + SPARE

    def result(self, key: Key) -> Result:
        earlier = self._results.get(key)
        if earlier is None:
            earlier = self._stale.pop(key, None)
        elif earlier.checked == self._turn or self._stands(earlier):
            earlier.checked = self._turn
            return earlier
        result = self._work_out(key)
        if earlier:
            earlier.stale = True
            if earlier.value == result.value:
                result.value = earlier.value
        self._results[key] = result
        return result

    def _stands(self, result: Result) -> bool:
        """Whether all that it was made from has come out the same."""
        for place, (part, shared) in enumerate(result.parts):
            if shared or part.stale or part.parts:
                now = (self.stage if shared and self.stage else self).result(part.key)
                if now.value is not part.value:
                    return False
                result.parts[place] = now, shared
        return True

    def _work_out(self, key: Key) -> Result:
        work, args = key

        def hashed() -> Any:
            # Hashing reads the whole of any document that the value holds, as a template may later.
            hash(value := work(self.watcher.view, *args))
            return value

        result = Result(key, checked=self._turn)
        token = _making.set((self, result))
        try:
            result.value, result.readings = noting(hashed)
        finally:
            _making.reset(token)
        return result
