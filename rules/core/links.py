"""Where a link leads. Texts are stored as they were typed, and each reader's links are looked up afresh."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from typing import NamedTuple

from rules.core.characters import Npc
from rules.core.documents import Document, Record
from rules.core.state import State
from rules.values.audience import Seat
from rules.values.links import Link, links_in
from rules.values.model import Id
from rules.values.words import folded

# Where several things have one name, the first of these is meant.
KINDS = ("note", "character", "scene", "table")

LookUp = Callable[[Collection[str]], Iterable[Document]]


class Renamed(Record):
    """An earlier name, which still leads to its bearer from the texts that were using it."""

    kind = "renamed"

    name: str = ""
    folder: str = ""
    target: Id | None = None
    sources: tuple[Id, ...] = ()
    # Whether players knew the name. If not, one who had only guessed it must not learn that they were right.
    known: bool = False

    @property
    def at_hand(self) -> bool:
        return False

    def refers(self) -> Iterable[str]:
        return filter(None, [self.target])


def key_of(document: Document) -> str:
    """The folded name under which it is looked up, if it is."""
    return folded(document.caption) if document.linked_as or isinstance(document, Renamed) else ""


def keys_in(document: Document) -> list[str]:
    return sorted({key for link in links_in(*document.texts) for key in link.keys})


def name_for(seat: Seat, document: Document) -> str:
    return (seat.is_gm and isinstance(document, Npc) and document.true_name) or document.caption


def as_read(state: State, seat: Seat, document: Document) -> Document | None:
    """As the seat may read it, but with the targets of its links. Never send this on."""
    level = state.clearance(seat, document)
    if level is None or seat.is_gm:
        return None if level is None else document
    return document.veiled(state.aliases, targets=True).at_level(level)


class _Candidate(NamedTuple):
    document: Document
    # Folded, with a slash before each step.
    folder: str
    earlier: Renamed | None = None


class _Namesakes:
    """All that have one name. A vault may have an "index" in each of a thousand folders."""

    def __init__(self, candidates: list[_Candidate]) -> None:
        self._groups: dict[tuple[str, str], list[_Candidate]] = defaultdict(list)
        for one in sorted(candidates, key=lambda one: (one.folder.count("/"), one.document.id)):
            steps = one.folder.split("/")
            keys = [("kind", one.document.linked_as), ("in", one.folder)]
            keys += [("ends", "/".join(steps[start:])) for start in range(1, len(steps))]
            for key in [("from", source) for source in one.earlier.sources] if one.earlier else keys:
                self._groups[key].append(one)

    def likely(self, written: str, source: Document | None) -> list[_Candidate]:
        """The best of each sort."""
        keys = [("ends", written), *(("kind", kind) for kind in KINDS)]
        keys += [("in", _path(source.shelf))] if source else []
        earlier = self._groups.get(("from", source.id), []) if source else []
        return [*earlier, *(one for key in keys for one in self._groups.get(key, ())[:1])]


def _path(folder: str) -> str:
    return f"/{folded(folder)}" if folder else ""


class Directory:
    """What one seat can reach by some links. To it, anything else does not exist."""

    def __init__(self, state: State, seat: Seat, links: Iterable[Link], look_up: LookUp) -> None:
        keys = {key for link in links for key in link.keys}
        found = [one for one in (look_up(keys) if keys else ()) if one.id not in state.documents]
        self.state, self.seat = state.having(found), seat
        named: dict[str, list[_Candidate]] = defaultdict(list)
        for document in self.state.documents.values() if keys else ():
            if isinstance(document, Renamed):
                if self.state.sees(seat, target := document.target or ""):
                    candidate = _Candidate(self.state.documents[target], _path(document.folder), document)
                    named[key_of(document)].append(candidate)
            elif document.linked_as and self.state.sees(seat, document.id):
                for name in {document.caption, name_for(seat, document)}:
                    named[folded(name)].append(_Candidate(document, _path(document.shelf)))
        self._named = {key: _Namesakes(named[key]) for key in keys & named.keys()}

    def find(self, link: Link, source: Document | None = None, *, prefer: str = "") -> Document | None:
        """`source` is the note, character, scene or table in which the link stands."""
        written = folded(link.path.rpartition("/")[0].lstrip("./"))
        for namesakes in filter(None, map(self._named.get, link.keys)):
            if candidates := [one for one in namesakes.likely(written, source) if self._counts(one, source)]:
                return min(candidates, key=lambda one: _rank(one, written, source, prefer)).document
        return None

    def _counts(self, candidate: _Candidate, source: Document | None) -> bool:
        guessed = candidate.earlier and not candidate.earlier.known and source and source.players_write
        return self.seat.is_gm or not guessed

    def words(self, link: Link, target: Document | None) -> str:
        """A link with no words of its own follows a rename."""
        if link.words or target is None:
            return link.text
        names = {folded(name): name for name in (target.caption, name_for(self.seat, target))}
        if folded(link.target) in names:
            return link.target
        return link.name if folded(link.name) in names else name_for(self.seat, target)


def _rank(candidate: _Candidate, written: str, source: Document | None, prefer: str) -> tuple[object, ...]:
    document, folder = candidate.document, candidate.folder
    return (
        document.linked_as != prefer,
        # A note that is named for a character means the character by that name, and not itself.
        bool(source and not written and (document.kind, key_of(document)) == (source.kind, key_of(source))),
        KINDS.index(document.linked_as),
        bool(written) and not folder.endswith(f"/{written}"),
        source is not None and folder != _path(source.shelf),
        folder.count("/"),
        # A link stays with what was renamed, though something else has taken the name since.
        candidate.earlier is None,
        document.id,
    )
