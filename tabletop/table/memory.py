"""What a page has worked out from its view, kept for as long as the documents that it read stay the same."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import replace
from typing import Any, TypeVar

from rules.documents import Document
from rules.state import State
from rules.view import View

D = TypeVar("D", bound=Document)
T = TypeVar("T")


class _Reads(Mapping[str, Document]):
    """Stands in for a state's documents, and notes every answer that it gives."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.by_id: dict[str, Document | None] = {}
        self.by_kind: dict[type[Any], tuple[Any, ...]] = {}

    def of_kind(self, kind: type[D]) -> tuple[D, ...]:
        return self.by_kind.setdefault(kind, self.state.all(kind))

    def __getitem__(self, id: str) -> Document:
        self.by_id[id] = self.state.documents.get(id)
        return self.state.documents[id]

    def __iter__(self) -> Iterator[str]:
        return (document.id for document in self.of_kind(Document))

    def __len__(self) -> int:
        return len(self.of_kind(Document))

    def hold_in(self, state: State) -> bool:
        self.state = state
        return all(state.all(kind) == found for kind, found in self.by_kind.items()) and all(
            state.documents.get(id) is found for id, found in self.by_id.items()
        )


class _Watched(State):
    def all(self, kind: type[D]) -> tuple[D, ...]:
        return self.documents.of_kind(kind) if isinstance(self.documents, _Reads) else super().all(kind)


class Memory:
    def __init__(self) -> None:
        self._view: View | None = None
        self._kept: dict[Hashable, tuple[_Reads, Any]] = {}
        self._earlier = self._kept

    def recall(self, view: View, work: Callable[..., T], *args: Hashable) -> T:
        """`work(view, *args)`, which may depend on nothing else."""
        if view is not self._view:
            self._earlier = self._kept if self._view and _same_standing(view, self._view) else {}
            self._view, self._kept = view, {}
        kept = self._earlier.pop((work, args), None) or self._kept.get((work, args))
        if kept is None or not kept[0].hold_in(view.state):
            reads = _Reads(view.state)
            kept = reads, work(replace(view, state=_Watched(reads, view.state.seats)), *args)
        self._kept[work, args] = kept
        result: T = kept[1]
        return result


def _same_standing(one: View, other: View) -> bool:
    """Whether two views differ in their documents alone."""
    shared = one.levels.keys() & other.levels.keys()
    return (
        (one.seat, one.state.seats, one.dials) == (other.seat, other.state.seats, other.dials)
        and all(one.levels[id] == other.levels[id] for id in shared)
        and shared.isdisjoint(one.allowed ^ other.allowed)
    )
