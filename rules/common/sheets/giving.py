"""Handing an item to another character, and the party's stash."""

from collections.abc import Iterable
from typing import Annotated

from pydantic import JsonValue

from rules.common.editing import Path, rewritten
from rules.common.links import kept_back
from rules.core.characters import Character, Npc, Pc
from rules.core.documents import PublicRecord
from rules.core.moves import Move
from rules.core.table import Table
from rules.core.view import View
from rules.values import limits
from rules.values.audience import EVERYONE, GMS, PUBLIC
from rules.values.links import for_players
from rules.values.model import Edit, Id, Name, Sentence, about, described_in
from rules.values.refusal import Refusal

STASH = "stash"


class Stashed(PublicRecord):
    """One item in the stash. Any player may take it."""

    kind = "stashed"

    name: Annotated[Name, PUBLIC]
    about: Annotated[Sentence, PUBLIC] = ""
    # The list of a sheet that it belongs in, and all its fields there.
    path: Annotated[Path, PUBLIC]
    values: Annotated[dict[str, JsonValue], PUBLIC]


def _takers(view: View) -> Iterable[tuple[str, str]]:
    giver = view.dials.get("character")
    party = [pc for pc in view.state.all(Pc) if pc.owners and not pc.archived]
    for one in (*party, *view.state.present(Npc)):
        if one.id != giver and one.carried():
            yield one.id, one.name
    if giver:
        yield STASH, "The party’s stash"


class GiveItem(Move):
    """Hand one of the character's items `to` another character, or to "stash".

    With no character, `item` is the id of something in the stash.
    """

    slug = "give_item"
    caption = "Give an item"

    item: Id
    to: Annotated[Id, Edit("To", control="buttons", choices=_takers)]

    def play(self, table: Table) -> None:
        giver = table.character
        taker = None if self.to == STASH else table.find(Character, self.to)
        if taker is giver:
            raise Refusal("invalid", "It is there already.")
        thing = self._take_from(table, giver) if giver else _out_of_the_stash(table, self.item)
        if taker:
            _hand_to(table, taker, thing)
        elif len(table.state.all(Stashed)) >= limits.LIST_ITEMS:
            raise Refusal("limit", f"The stash has a limit of {limits.LIST_ITEMS} items.")
        else:
            table.put(thing.but(id=table.new_id()))
        _report(table, thing.name, giver, taker)

    def _take_from(self, table: Table, giver: Character) -> Stashed:
        for path, items in giver.carried().items():
            if item := next((one for one in items if one.id == self.item), None):
                giver = rewritten(giver, {f"{path}.{item.id}": None})
                if isinstance(giver, Npc) and not giver.players_write:
                    giver = kept_back(table, giver, [about(item)])
                    item = item.but(**{described_in(item): for_players(about(item), table.state.aliases)})
                table.put(giver)
                values = item.model_dump(mode="json", exclude={"id"})
                return Stashed(id=STASH, name=item.name, about=about(item), path=path, values=values)
        raise Refusal("not_found", f"{giver.name} does not have that, or no longer.")


class DiscardItem(Move):
    """Throw away something that is in the stash."""

    slug = "discard_item"
    caption = "Throw away"

    item: Id

    def play(self, table: Table) -> None:
        thing = _out_of_the_stash(table, self.item)
        table.tell(f"{table.seat.name} throws away {thing.name} from the stash.", to=EVERYONE)


def _out_of_the_stash(table: Table, id: str) -> Stashed:
    if (thing := table.state.get(Stashed, id)) is None:
        raise Refusal("not_found", "That is no longer in the stash.")
    table.remove(thing)
    return thing


def _hand_to(table: Table, taker: Character, thing: Stashed) -> None:
    if taker.archived or thing.path not in taker.carried():
        raise Refusal("invalid", f"{taker.name} has no place for {thing.name}.")
    id = table.new_id()
    table.put(rewritten(taker, {f"{thing.path}.{id}": {**thing.values, "id": id}}))


def _report(table: Table, name: str, giver: Character | None, taker: Character | None) -> None:
    """Players hear only of the ends that they can see, and nothing of what passes between the GM's NPCs."""
    if giver and taker:
        whole = f"{giver.name} gives {name} to {taker.name}."
    elif giver:
        whole = f"{giver.name} puts {name} in the stash."
    else:
        whole = f"{taker and taker.name} gets {name} from the stash."
    unseen = [one for one in (giver, taker) if one and not table.aware_of(one).everyone]
    if giver and taker and not (giver.players_write or taker.players_write):
        table.tell(whole, to=GMS)
    elif not unseen:
        table.tell(whole, to=EVERYONE)
    else:
        table.tell(whole, to=GMS)
        if giver not in unseen:
            table.tell(
                f"{giver.name} parts with {name}." if giver else f"{name} leaves the stash.", to=EVERYONE
            )
        if taker not in unseen:
            table.tell(f"{taker.name} gets {name}." if taker else f"{name} is put in the stash.", to=EVERYONE)
