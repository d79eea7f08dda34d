"""Links in what is said and rolled, and what keeps every link working after a rename."""

from collections.abc import Iterable
from typing import Annotated, Self

from rules.core.characters import Npc
from rules.core.documents import Document
from rules.core.events import Event
from rules.core.game import Vocabulary
from rules.core.links import Directory, Renamed, key_of, name_for
from rules.core.state import State
from rules.core.table import Table
from rules.ui.cards import Mention
from rules.values.audience import EVERYONE, GMS, HOUSE, PUBLIC, Seat
from rules.values.links import Link, alias_for, for_players
from rules.values.passages import passages_in
from rules.values.refusal import Refusal
from rules.values.words import folded

MOST_FORMER_NAMES = 20


class Mentioning(Event):
    """Its text has only the words of each link. Where one leads is told to those who could see that."""

    links: Annotated[tuple[Mention, ...], PUBLIC] = ()

    def seen_by(self, seat: Seat) -> Self:
        seen = super().seen_by(seat)
        if not self.links:
            return seen
        reached = (link for link in self.links if link.audience.includes(seat))
        return seen.but(links=tuple(link.but(audience=EVERYONE) for link in reached))


class Linker:
    """Turns the links that one seat wrote into words, and notes where they lead."""

    def __init__(self, table: Table, writer: Seat, links: Iterable[Link]) -> None:
        self.directory = Directory(table.state, writer, links, table.sources.named)
        self._aliases = dict(table.state.aliases if writer.is_gm else ())
        self.mentions: list[Mention] = []

    def words(self, link: Link, source: Document | None = None) -> str:
        target, state = self.directory.find(link, source), self.directory.state
        if target is None:
            return alias_for(link, self._aliases) or link.text
        audience = state.aware_of(target)
        # Players learn a new name only of something that they can see.
        words = self.directory.words(link, target) if audience.everyone else link.text
        words = alias_for(Link(words), self._aliases) or words
        if is_masked(target) and words != target.caption and folded(link.name) != folded(target.caption):
            audience = GMS
        self.mentions.append(
            Mention(words=words, document=target.id, kind=target.linked_as, audience=audience)
        )
        return words


def is_masked(document: Document) -> bool:
    return isinstance(document, Npc) and bool(document.true_name)


def _names(document: Document) -> set[str]:
    return {folded(document.caption), folded(name_for(HOUSE, document))}


def _remember_old_names(table: Table, before: State) -> None:
    if table.state is before or table.ledger.undone:
        return
    for id in sorted(table.state.differences(before)):
        old, new = before.documents.get(id), table.state.documents.get(id)
        if old and new and old.linked_as:
            for name in sorted(_names(old) - _names(new)):
                known = name == key_of(old) and before.aware_of(old).everyone
                _remember(table, old, name, known=known)


def _remember(table: Table, old: Document, name: str, *, known: bool) -> None:
    if not (sources := set(table.sources.linking_to(name))):
        return
    records = (one for one in table.sources.named([name]) if isinstance(one, Renamed))
    # Each rename has a record of its own, since one that is not at hand cannot be changed here.
    sources.difference_update(*(one.sources for one in records if one.target == old.id))
    if sources:
        record = Renamed(id=table.new_id(), name=name, folder=old.shelf, target=old.id, known=known)
        table.put(record.but(sources=tuple(sorted(sources))))


def kept_back(table: Table, npc: Npc, texts: Iterable[str]) -> Npc:
    """With the whole of those texts in its GM notes, if players are to get less of them."""
    whole = (text for text in texts if for_players(text, table.state.aliases) != text)
    return npc.but(gm_notes="\n\n".join(filter(None, (npc.gm_notes, *whole))))


def _keep_secrets(table: Table, before: State) -> None:
    for id in table.state.differences(before) if table.state is not before else ():
        old, new = before.get(Npc, id), table.state.get(Npc, id)
        if old and new:
            new = _with_former_name(old, new) if not table.ledger.undone else new
            table.put(_opened(table, old, new) if new.players_write else new)


def _opened(table: Table, old: Npc, new: Npc) -> Npc:
    """A sheet can hide nothing once a player may edit it, so what it hid moves to the GM notes."""
    notes, _, *descriptions = new.texts
    # An undo or a revert can bring back what was written before then.
    restored = {notes, *descriptions}.difference(old.texts) if table.sources.past.recalled else ()
    if old.players_write and not any(map(passages_in, restored)):
        return new
    kept = kept_back(table, new, (notes, *descriptions))
    return kept.retold(lambda text: for_players(text, table.state.aliases))


def _with_former_name(old: Npc, new: Npc) -> Npc:
    if not old.true_name or old.true_name == new.true_name:
        return new
    if new.true_name:
        return new.but(former_names=(*new.former_names, old.true_name)[-MOST_FORMER_NAMES:])
    if new.name == old.name:
        raise Refusal("invalid", "A true name cannot be empty. To drop the alias, reveal the name.")
    return new.but(former_names=())


VOCABULARY = Vocabulary(documents=(Renamed,), after_move=(_keep_secrets, _remember_old_names))
