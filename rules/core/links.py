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
    folder: str
    earlier: Renamed | None = None


class Directory:
    """What one seat can reach by some links. To it, anything else does not exist."""

    def __init__(self, state: State, seat: Seat, links: Iterable[Link], look_up: LookUp) -> None:
        keys = {key for link in links for key in link.keys}
        found = [one for one in (look_up(keys) if keys else ()) if one.id not in state.documents]
        self.state, self.seat = state.having(found), seat
        self._named: dict[str, list[_Candidate]] = defaultdict(list)
        for document in self.state.documents.values() if keys else ():
            if isinstance(document, Renamed):
                if self.state.sees(seat, target := document.target or ""):
                    candidate = _Candidate(self.state.documents[target], document.folder, document)
                    self._named[key_of(document)].append(candidate)
            elif document.linked_as and self.state.sees(seat, document.id):
                for name in {document.caption, name_for(seat, document)}:
                    self._named[folded(name)].append(_Candidate(document, document.shelf))

    def find(self, link: Link, source: Document | None = None, *, prefer: str = "") -> Document | None:
        """`source` is the note, character, scene or table in which the link stands."""
        for key in link.keys:
            if candidates := [one for one in self._named.get(key, ()) if self._counts(one, source)]:
                return min(candidates, key=lambda one: _rank(one, link, source, prefer)).document
        return None

    def _counts(self, candidate: _Candidate, source: Document | None) -> bool:
        if (earlier := candidate.earlier) is None:
            return True
        if source is None or source.id not in earlier.sources:
            return False
        return earlier.known or self.seat.is_gm or not source.players_write

    def words(self, link: Link, target: Document | None) -> str:
        """A link with no words of its own follows a rename."""
        if link.words or target is None:
            return link.text
        names = {folded(name): name for name in (target.caption, name_for(self.seat, target))}
        if folded(link.target) in names:
            return link.target
        return link.name if folded(link.name) in names else name_for(self.seat, target)


def _rank(candidate: _Candidate, link: Link, source: Document | None, prefer: str) -> tuple[object, ...]:
    document, folder = candidate.document, folded(candidate.folder)
    written = folded(link.path.rpartition("/")[0].lstrip("./"))
    return (
        document.linked_as != prefer,
        # A note that is named for a character means the character by that name, and not itself.
        source is not None and document.id == source.id,
        KINDS.index(document.linked_as),
        bool(written) and not f"/{folder}".endswith(f"/{written}"),
        source is not None and folder != folded(source.shelf),
        folder.count("/") + bool(folder),
        document.id,
    )
