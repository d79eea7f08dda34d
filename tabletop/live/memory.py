"""What a page has worked out from its view, kept for as long as the documents that it read stay the same."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from typing import Any, NamedTuple, TypeVar, cast

from rules.core.documents import Document
from rules.core.state import State
from rules.core.view import View

D = TypeVar("D", bound=Document)
T = TypeVar("T")


class _Reads(Mapping[str, Document]):
    """Stands in for a state's documents, and notes the ids and kinds that it is asked for."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.asked: set[str | type[Document]] = set()

    def of_kind(self, kind: type[D]) -> tuple[D, ...]:
        self.asked.add(kind)
        return self.state.all(kind)

    def __getitem__(self, id: str) -> Document:
        self.asked.add(id)
        return self.state.documents[id]

    def __iter__(self) -> Iterator[str]:
        return (document.id for document in self.of_kind(Document))

    def __len__(self) -> int:
        return len(self.of_kind(Document))


class _Watched(State):
    def all(self, kind: type[D]) -> tuple[D, ...]:
        return cast(_Reads, self.documents).of_kind(kind)


class _Kept(NamedTuple):
    asked: tuple[str | type[Document], ...]
    result: Any


class Memory:
    def __init__(self) -> None:
        self._view: View | None = None
        self._kept: dict[Hashable, _Kept] = {}
        # What was kept for the view before. Whatever nobody asks for again is dropped with it.
        self._earlier: dict[Hashable, _Kept] = {}
        self._changed: set[object] = set()
        # Something shared, which lasts as long as any page holds it.
        self.holds: object = None

    def recall(self, view: View, work: Callable[..., T], *args: Hashable) -> T:
        """`work(view, *args)`, which may depend on nothing else."""
        if view is not self._view:
            self._turn_to(view)
        key = work, args
        if (kept := self._kept.get(key)) is None:
            kept = self._earlier.pop(key, None)
            if kept is None or not self._changed.isdisjoint(kept.asked):
                reads = _Reads(view.state)
                result = work(view.of_state(_Watched(reads, view.state.seats)), *args)
                kept = _Kept(tuple(reads.asked), result)
            self._kept[key] = kept
        recalled: T = kept.result
        return recalled

    def _turn_to(self, view: View) -> None:
        before, self._view = self._view, view
        self._earlier, self._kept = self._kept, {}
        if before and _same_standing(view, before):
            self._changed = _changed(before.state.documents, view.state.documents)
        else:
            self._earlier = {}


def _changed(old: Mapping[str, Document], new: Mapping[str, Document]) -> set[object]:
    """The ids of the documents that differ, and every kind that they are of."""
    changed = set[object]()
    for one, other in (old, new), (new, old):
        for id, document in one.items():
            if other.get(id) is not document:
                changed.update((id, *type(document).__mro__))
    return changed


def _same_standing(one: View, other: View) -> bool:
    """Whether two views differ in their documents alone."""
    shared = one.levels.keys() & other.levels.keys()
    return (
        (one.seat, one.state.seats, one.dials) == (other.seat, other.state.seats, other.dials)
        and shared.isdisjoint(id for id, _ in one.levels.items() ^ other.levels.items())
        and shared.isdisjoint(one.allowed ^ other.allowed)
    )
