"""Warning a GM who spells out the true name of an NPC under an alias. Only a link is veiled unasked."""

import re
from collections.abc import Iterable
from functools import cached_property

from rules.common.links import is_masked
from rules.common.notes.records import Note, Written
from rules.core.characters import Character, Npc, Pc
from rules.core.commands import texts_in
from rules.core.documents import Document, PublicRecord, Scene
from rules.core.game import Vocabulary
from rules.core.state import State
from rules.core.table import Table
from rules.values.audience import GMS, KNOWN, OUTSIDER, PUBLIC, SHEET, Secrecy
from rules.values.links import Aliases, for_players
from rules.values.words import folded, listed

MOST_PLACES_NAMED = 3
_EMPHASIS = re.compile(r"[*_~`]")
_WORD = re.compile(r"[^\W\d]{3,}")
# Words of a name that tell nobody who is meant.
_IDLE = frozenset({"the", "and", "old", "van", "von", "der", "del", "sir", "lord", "lady"})

# A true name or a word of one, folded, with the alias that hides it.
Slip = tuple[str, str]


class _Watch:
    """The names that one move must not let slip."""

    def __init__(self, table: Table, aliases: Aliases) -> None:
        self.table, self.aliases = table, aliases

    @cached_property
    def _telling(self) -> set[str]:
        return _telling_words(self.table.state) - _familiar_words(self.table.ledger.first_state)

    def slips(self, texts: Iterable[str]) -> set[Slip]:
        """One word of a name counts where it has a capital, unless players can read that word already."""
        if not (text := _EMPHASIS.sub("", " ".join(texts)) if self.aliases else ""):
            return set()
        capitalised = {folded(word) for word in _WORD.findall(text) if not word.islower()} - _IDLE
        whole, found = folded(text), set[Slip]()
        for name, alias in self.aliases:
            spelled = re.escape(_EMPHASIS.sub("", name))
            if re.search(rf"(?<!\w){spelled}(?!\w)", whole.replace(folded(alias), " ")):
                found.add((name, alias))
            words = capitalised.intersection(_WORD.findall(name))
            found.update((word, alias) for word in words if word in self._telling)
        return found

    def warn(self, slips: set[Slip], sentence: str = "Players would read {}.", where: str = "") -> None:
        if slips:
            name, alias = min(slips, key=lambda slip: (-len(slip[0]), slip))
            what = "the" if (name, alias) in self.aliases else f"“{name.capitalize()}”, from the"
            self.table.warn_unless(False, "true_name", sentence.format(f"{what} true name of {alias}", where))


def require_no_true_name(table: Table, *texts: str) -> None:
    """For what a GM is about to let players read."""
    watch = _Watch(table, _watched(table))
    watch.warn(watch.slips(texts))


def _watched(table: Table) -> Aliases:
    """None in a player's move, in an undo, or in a move that lets a name out on purpose."""
    aliases = table.state.aliases if table.has_gm_word and not table.ledger.undone else ()
    return () if aliases and len(aliases) < len(table.ledger.first_state.aliases) else aliases


def _telling_words(state: State) -> set[str]:
    """“Ysolde Marrack” is a proper name. “Dock guard” is a description, whose words tell nothing."""
    words = set[str]()
    for npc in filter(is_masked, state.all(Npc)):
        names = (_WORD.findall(name) for name in (npc.true_name, *npc.former_names))
        own = {folded(word) for name in names if name and not name[-1].islower() for word in name}
        words |= own.difference(_WORD.findall(folded(npc.name)))
    return words


def _familiar_words(state: State) -> set[str]:
    seen = (one for one in (state.scene, *state.all(Character)) if state.aware_of(one).everyone)
    texts = (text for one in seen for text in _fields(one, state.aliases, PUBLIC))
    return set(_WORD.findall(folded(" ".join(texts))))


def _fields(document: Document, aliases: Aliases, level: Secrecy) -> Iterable[str]:
    return texts_in(document.veiled(aliases).at_level(level).model_dump(mode="json"))


def _on_show(state: State, document: Document | None, aliases: Aliases) -> set[str]:
    """What players read of it, now or once it is started, revealed or drawn."""
    if document is None:
        return set()
    texts = {for_players(text, aliases) for text in document.words_to_come}
    is_shared_note = isinstance(document, Written) and state.aware_of(document) != GMS
    if is_shared_note or isinstance(document, Scene | Character | PublicRecord):
        is_open = isinstance(document, Pc) or document.readers(state, SHEET).seats
        texts.update(_fields(document, aliases, SHEET if is_open else KNOWN))
    return texts


def _check_what_was_written_earlier(table: Table, before: State) -> None:
    """A name may have been spelled out before it became a secret."""
    state, secret_already = table.state, dict(before.aliases)
    if not (fresh := tuple(one for one in state.aliases if one[0] not in secret_already)):
        return
    watch, documents = _Watch(table, fresh), state.documents.values()
    found = [(one.caption, watch.slips(_on_show(state, one, state.aliases))) for one in documents]
    places = sorted(f"“{place}”" for place, slips in found if slips)
    where = listed(places[:MOST_PLACES_NAMED] + ["more"] * (len(places) > MOST_PLACES_NAMED))
    watch.warn({slip for _, slips in found for slip in slips}, "Players could still read {}, in {}.", where)


def _check_what_is_told(table: Table, watch: _Watch) -> None:
    """Only what is typed or revealed now, or a name that was let pass would hold up every later roll."""
    if table.ledger.revealed or watch.slips(texts_in([table.attempt.order.args, table.attempt.amendments])):
        readers = [OUTSIDER, *(seat for seat in table.state.seats if not seat.is_gm)]
        told = (one.event for one in table.ledger.posted if any(map(one.audience.includes, readers)))
        watch.warn(watch.slips(texts_in([event.seen_by(OUTSIDER).model_dump(mode="json") for event in told])))


def _check_what_is_stored(table: Table, before: State, watch: _Watch) -> None:
    changed = sorted(table.state.differences(before))
    # Sharing a note changes nothing in its text, but lets players read it.
    texts = (note.body for id in changed if (note := table.state.get(Note, id)))
    for id in (*changed, *texts):
        old, new = (
            _on_show(state, state.documents.get(id), watch.aliases) for state in (before, table.state)
        )
        if slips := watch.slips(new - old):
            watch.warn(slips - watch.slips(old))


def _check(table: Table, before: State) -> None:
    if aliases := _watched(table):
        watch = _Watch(table, aliases)
        _check_what_was_written_earlier(table, before)
        _check_what_is_told(table, watch)
        _check_what_is_stored(table, before, watch)


VOCABULARY = Vocabulary(after_move=(_check,))
