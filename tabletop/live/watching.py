"""A view that notes what is read from it, field by field, and says which of that a later view changes."""

from abc import ABCMeta
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from contextvars import ContextVar
from functools import cache
from typing import Any, NamedTuple, TypeVar, cast
from weakref import proxy

from rules.core.characters import Character
from rules.core.documents import Document, Scene
from rules.core.maps import Map
from rules.core.state import State
from rules.core.view import View

D = TypeVar("D", bound=Document)
T = TypeVar("T")

# What can be read, and can change:
#   (id, name)      a field of a large document, or with WHOLE any of its fields
#   (id, name, key) an item of that field, if it was looked up `by_id`; or with ITEMS, that some item was
#   id              whether a document is there and what the seat may do with it; all of a small one
#   a class         the same, for any document of that kind
#   (work, args)    which documents a selection holds
#   DIALS           the page's dials
Reading = Hashable
WHOLE, ITEMS = "*", object()
DIALS = ("dials",)
# These change often and are read by most of a page. Any other document counts as read once it is fetched.
LARGE = (Character, Scene, Map)
# Several times what a page with 200 combatants reads. Past it, the page is worked out afresh.
MOST_READINGS = 50_000

_note: ContextVar[Callable[[Reading], None]] = ContextVar("note", default=lambda reading: None)


class _Watched:
    """Mixed into a large document's class. It holds no fields, and reads them from the plain document."""

    __slots__ = ()
    id: str
    _plain: Document

    @property
    def __dict__(self) -> dict[str, Any]:  # type: ignore[override]
        _note.get()((self.id, WHOLE))
        return self._plain.__dict__

    def __eq__(self, other: object) -> bool:
        if self is other or not isinstance(other, Document) or other.id != self.id:
            return self is other
        return self.__dict__ == other.__dict__

    def __hash__(self) -> int:
        return hash(self.__copy__())

    def __copy__(self) -> Document:
        _note.get()((self.id, WHOLE))
        return self._plain.but()

    def by_id(self, field: str) -> Mapping[str, Any]:
        _note.get()((self.id, field, ITEMS))
        return _Noted(self._plain.by_id(field), (self.id, field), lambda key: (self.id, field, key))

    def but(self, **changes: Any) -> Document:
        _note.get()((self.id, WHOLE))
        return self._plain.but(**changes)


def _field(name: str) -> property:
    def read(document: _Watched) -> Any:
        _note.get()((document.id, name))
        return document._plain.__dict__[name]

    return property(read)


@cache
def _watched_class(kind: type[Document]) -> type:
    fields = {name: _field(name) for name in kind.model_fields if name != "id"}
    # Pydantic's own metaclass would take the properties for new fields, and build another schema.
    return ABCMeta.__new__(
        type(kind), kind.__name__, (_Watched, kind), {**fields, "__slots__": ("id", "_plain")}
    )


def _watched(document: Document) -> Document:
    if not isinstance(document, LARGE):
        return document
    watched: Document = object.__new__(_watched_class(type(document)))
    object.__setattr__(watched, "id", document.id)
    object.__setattr__(watched, "_plain", document)
    for name in ("__pydantic_fields_set__", "__pydantic_extra__", "__pydantic_private__"):
        object.__setattr__(watched, name, getattr(document, name))
    return watched


class _Noted(Mapping[str, T]):
    """Looking a key up is the reading that `one` gives. Going through them all is `everything`."""

    def __init__(
        self, items: Mapping[str, T], everything: Reading, one: Callable[[Any], Reading] = str
    ) -> None:
        self.unwatched, self._everything, self._one = items, everything, one

    def __getitem__(self, key: str) -> T:
        _note.get()(self._one(key))
        return self.unwatched[key]

    def get(self, key: str, default: Any = None) -> Any:
        _note.get()(self._one(key))
        return self.unwatched.get(key, default)

    def __contains__(self, key: object) -> bool:
        _note.get()(self._one(key))
        return key in self.unwatched

    def __iter__(self) -> Iterator[str]:
        _note.get()(self._everything)
        return iter(self.unwatched)

    def __len__(self) -> int:
        _note.get()(self._everything)
        return len(self.unwatched)


Selecting = tuple[Callable[..., Iterable[Document]], tuple[Hashable, ...]]


class _Selection(NamedTuple):
    ids: tuple[str, ...]
    readings: set[Reading]


class Watcher:
    """Follows one seat's or audience's views, as long as its seat and the table's seats stay the same."""

    def __init__(self, view: View, kind: type[View], owner: Any) -> None:
        # The ways back are weak, so that all of this is freed as soon as its page closes.
        self.owner: Any = proxy(owner)
        # All that has been read and has not changed since.
        self._read = set[Reading]()
        self.documents = {id: _watched(document) for id, document in view.state.documents.items()}
        self._ids: dict[type, list[str]] = {}
        self._selections: dict[Selecting, _Selection] = {}
        self._levels, self._allowed = _Noted[Any]({}, Document), _Noted[Any]({}, Document)
        self._dials = _Noted[str]({}, DIALS, lambda name: DIALS)
        state = WatchedState(_Noted(self.documents, Document), view.state.seats)
        object.__setattr__(state, "watcher", proxy(self))
        self.view = kind(view.game, view.seat, state, self._levels, cast(Any, self._allowed), self._dials)
        self._take(view)

    def _take(self, view: View) -> None:
        self.plain = view
        self._selected: dict[Hashable, tuple[Any, ...]] = {}
        self._levels.unwatched, self._allowed.unwatched = view.levels, cast(Any, view.allowed)
        self._dials.unwatched = view.dials

    def can_follow(self, view: View) -> bool:
        same = (view.seat, view.state.seats) == (self.plain.seat, self.plain.state.seats)
        return same and len(self._read) < MOST_READINGS

    def noting(self, work: Callable[[], T]) -> tuple[T, set[Reading]]:
        """What `work` gives, and what it read."""
        readings = set[Reading]()
        token = _note.set(readings.add)
        try:
            return work(), readings
        finally:
            _note.reset(token)
            self._read |= readings

    def turn_to(self, view: View) -> set[Reading]:
        """Returns the readings that would now come out differently."""
        before, documents = self.plain, self.documents
        if view is before:
            return set()
        old, new = before.state.documents, view.state.documents
        changed: set[Reading] = {DIALS} if view.dials != before.dials else set()
        standing = {*(before.allowed ^ view.allowed), *(old.keys() - new.keys())}
        if view.levels != before.levels:
            standing.update(id for id, _ in view.levels.items() ^ before.levels.items())
        for id in [id for id, document in new.items() if old.get(id) is not document]:
            documents[id] = _watched(new[id])
            if id in old and isinstance(new[id], LARGE):
                changed.update(_fields_changed(old[id], new[id], self._read))
            elif old.get(id) != new[id]:
                standing.add(id)
        for id in standing:
            document = new.get(id) or old[id]
            changed.update((id, *type(document).__mro__))
            if isinstance(document, LARGE):
                changed.update((id, name) for name in (WHOLE, *document.__dict__))
            if id not in new:
                del documents[id]
        self._take(view)
        for kind in changed.intersection(self._ids):
            del self._ids[cast(type, kind)]
        changed &= self._read
        self._read -= changed
        # In the order of their making, so each comes after those that it read.
        for key, selection in list(self._selections.items()) if changed else ():
            if not changed.isdisjoint(selection.readings) and self._select(key).ids != selection.ids:
                changed.add(key)
        return changed

    def all(self, kind: type[D]) -> tuple[D, ...]:
        if (found := self._selected.get(kind)) is None:
            if kind not in self._ids:
                self._ids[kind] = sorted(
                    [id for id, each in self.documents.items() if kind in type(each).__mro__]
                )
            found = self._selected[kind] = tuple(map(self.documents.__getitem__, self._ids[kind]))
        return found

    def selection(self, work: Callable[..., Iterable[D]], args: tuple[Hashable, ...]) -> tuple[D, ...]:
        """Whoever asks has read which documents it holds, and not the fields that decided that."""
        key = work, args
        _note.get()(key)
        if (found := self._selected.get(key)) is None:
            ids = (self._selections.get(key) or self._select(key)).ids
            found = self._selected[key] = tuple(map(self.documents.__getitem__, ids))
        return found

    def _select(self, key: Selecting) -> _Selection:
        work, args = key
        self._selected.pop(key, None)
        selection = self._selections[key] = _Selection(
            *self.noting(lambda: tuple(d.id for d in work(self.view, *args)))
        )
        return selection


def _fields_changed(old: Document, new: Document, read: set[Reading]) -> Iterator[Reading]:
    earlier = old.__dict__
    for name, value in new.__dict__.items():
        if value is (was := earlier[name]) or value == was:
            continue
        yield from ((new.id, WHOLE), (new.id, name))
        if (new.id, name, ITEMS) in read:
            before, after = old.by_id(name), new.by_id(name)
            moved = [
                key for key, item in after.items() if (had := before.get(key)) is not item and had != item
            ]
            yield from ((new.id, name, key) for key in (*moved, *(before.keys() - after.keys())))


def _from_state(view: View, work: Callable[..., Iterable[D]], *args: Hashable) -> Iterable[D]:
    return work(view.state, *args)


class WatchedState(State):
    watcher: Watcher

    def all(self, kind: type[D]) -> tuple[D, ...]:
        _note.get()(kind)
        return self.watcher.all(kind)

    def selection(self, work: Callable[..., Iterable[D]], *args: Hashable) -> tuple[D, ...]:
        return self.watcher.selection(_from_state, (work, *args))

    def having(self, documents: Iterable[Document]) -> State:
        _note.get()(Document)
        return State(dict(self.watcher.documents), self.seats).having(documents)
