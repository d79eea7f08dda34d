"""Warning a GM who spells out the true name of an NPC under an alias. Only a link is veiled unasked."""

import re
from collections.abc import Iterable

from rules.core.characters import Character, Pc
from rules.core.commands import texts_in
from rules.core.documents import Document, PublicRecord, Scene
from rules.core.game import Vocabulary
from rules.core.state import State
from rules.core.table import Table
from rules.values.audience import KNOWN, OUTSIDER
from rules.values.links import Aliases, for_players
from rules.values.words import folded, listed

MOST_PLACES_NAMED = 3


def require_no_true_name(table: Table, *texts: str) -> None:
    """For what a GM is about to let players read."""
    alias = _given_away(table.state.aliases, texts) if table.has_gm_word else ""
    table.warn_unless(not alias, "true_name", f"Players would read the true name of {alias} in that.")


def _given_away(aliases: Aliases, texts: Iterable[str]) -> str:
    """The alias of an NPC whose true name is spelled out in those texts, if there is one."""
    words = folded(" ".join(texts)) if aliases else ""
    for name, alias in aliases if words else ():
        if re.search(rf"(?<!\w){re.escape(name)}(?!\w)", words.replace(folded(alias), " ")):
            return alias
    return ""


def _on_show(document: Document | None, aliases: Aliases) -> set[str]:
    """What players read of it, now or once it is started, revealed or drawn."""
    if document is None:
        return set()
    texts = {for_players(text, aliases) for text in document.words_to_come}
    if isinstance(document, Scene | Character | PublicRecord):
        texts.update(texts_in(document.veiled(aliases).at_level(KNOWN).model_dump(mode="json")))
    return texts


def _check_what_was_typed(table: Table, before: State) -> None:
    aliases = table.state.aliases if table.has_gm_word else ()
    if not _given_away(aliases, texts_in([table.attempt.order.args, table.attempt.amendments])):
        return
    readers = [OUTSIDER, *(seat for seat in table.state.seats if not seat.is_gm)]
    told = (posted.event for posted in table.ledger.posted if any(map(posted.audience.includes, readers)))
    require_no_true_name(table, *texts_in([one.seen_by(OUTSIDER).model_dump(mode="json") for one in told]))
    for id in table.state.differences(before):
        old, new = (_on_show(state.documents.get(id), aliases) for state in (before, table.state))
        require_no_true_name(table, *new - old)


def _check_what_was_written_earlier(table: Table, before: State) -> None:
    """A name may have been spelled out before it became a secret."""
    aliases = table.state.aliases if table.has_gm_word and not table.ledger.undone else ()
    secret_already = dict(before.aliases if aliases else ())
    if not (fresh := tuple(one for one in aliases if one[0] not in secret_already)):
        return
    # What a player wrote on their own sheet, they know.
    prepared = (one for one in table.state.documents.values() if not isinstance(one, Pc))
    places = sorted(one.caption for one in prepared if _given_away(fresh, _on_show(one, aliases)))
    named = [f"“{place}”" for place in places[:MOST_PLACES_NAMED]]
    named += ["more"] * (len(places) > MOST_PLACES_NAMED)
    table.warn_unless(not places, "true_name", f"Players could still read the true name in {listed(named)}.")


VOCABULARY = Vocabulary(after_move=(_check_what_was_typed, _check_what_was_written_earlier))
