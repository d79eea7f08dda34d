"""Who owns a character, and who else may see or change its sheet."""

from collections.abc import Iterable
from typing import Annotated, Literal

from rules.core.characters import Access, Character, Grant, Pc
from rules.core.moves import GM_ONLY, Move
from rules.core.state import State
from rules.core.table import Table
from rules.core.view import View
from rules.values.audience import SHEET, Seat
from rules.values.model import Edit, Id
from rules.values.refusal import Refusal
from rules.values.words import listed

Standing = Literal["owner", "edit", "view", "hidden", "default"]
WORDS = {"owner": "Owner", "edit": "Can edit", "view": "Can view", "hidden": "Hidden", "default": "Default"}


def managed(table: Table) -> Character:
    character = table.actor(Character)
    if not character.managed_by(table.seat):
        raise Refusal("forbidden", f"Only a GM or an owner of {character.name} can do that.")
    return character


def names_of(state: State, seats: Iterable[str]) -> str:
    return listed(seat.name for seat in filter(None, map(state.seat, seats)))


def readable_by_link(character: Character) -> bool:
    return not (character.archived or character.is_hidden or character.is_secret)


def leaves_no_owner(state: State, by: Seat, character: Character, seat: Seat) -> bool:
    """Whether `seat` is the last owner at the table, whom only a GM can take off."""
    return not by.is_gm and not any(state.seat(owner) for owner in character.owners if owner != seat.id)


def _seat(table: Table, id: str) -> Seat:
    seat = table.state.seat(id)
    if seat is None:
        raise Refusal("not_found", "That player is not at this table.", field="seat")
    return seat


def _hand_to(table: Table, character: Character, owners: tuple[str, ...]) -> None:
    grants = tuple(grant for grant in character.grants if grant.id not in owners)
    table.put(after := character.but(owners=owners, grants=grants))
    if owners != character.owners:
        players = names_of(table.state, owners) or "nobody"
        table.tell(f"{character.name} is now played by {players}.", about=[after])


def _tell_readers(table: Table, character: Character, change: str) -> None:
    if character != table.character:
        table.put(character)
        table.note(f"{character.name}: {change}.", to=character.readers(table.state, SHEET))


class Share(Move):
    """Make a seat an owner of the character, or set its access. "default" gives it what everyone has."""

    slug = "share"
    caption = "Share"

    seat: Id
    access: Standing

    def play(self, table: Table) -> None:
        character, seat = managed(table), _seat(table, self.seat)
        if seat.role == "spectator" and self.access in ("owner", "edit"):
            raise Refusal("invalid", f"{seat.name} is a spectator, and can only view.")
        if self.access == "owner":
            _hand_to(table, character, tuple(dict.fromkeys((*character.owners, seat.id))))
            return
        owners = tuple(owner for owner in character.owners if owner != seat.id)
        if leaves_no_owner(table.state, table.seat, character, seat):
            raise Refusal("invalid", f"{character.name} needs an owner. Make someone else one first.")
        _hand_to(table, character, owners)
        grants = [grant for grant in character.grants if grant.id != seat.id]
        if self.access != "default" and not seat.is_gm:
            grants.append(Grant(id=seat.id, access=self.access))
        after = character.but(owners=owners, grants=tuple(sorted(grants, key=lambda grant: grant.id)))
        _tell_readers(table, after, f"access for {seat.name} is now “{WORDS[self.access]}”")


class ShareByDefault(Move):
    """Set the access of every seat that has none of its own, those who join later included."""

    slug = "share_by_default"
    caption = "Share with everyone"

    access: Access

    def play(self, table: Table) -> None:
        after = managed(table).but(shared=self.access)
        _tell_readers(table, after, f"access by default is now “{WORDS[self.access]}”")


def _players(view: View) -> list[tuple[str, str]]:
    seats = sorted(view.state.seats, key=lambda seat: seat.is_gm)
    return [(seat.id, seat.name) for seat in seats if seat.role != "spectator"]


class Give(Move):
    """Make one seat the character's only owner."""

    slug = "give"
    caption = "Give to a player"
    by = GM_ONLY

    seat: Annotated[Id, Edit("Player", choices=_players)]

    def play(self, table: Table) -> None:
        character, seat = table.actor(Character), _seat(table, self.seat)
        if seat.role == "spectator":
            raise Refusal("invalid", f"{seat.name} is a spectator, and can only view.", field="seat")
        _hand_to(table, character, (seat.id,))


class Claim(Move):
    """Take a ready-made character that nobody plays yet. Of two claims, the first stands."""

    slug = "claim"
    caption = "Play this character"

    # An argument, because a command's own character must already be the sender's.
    character: Id

    def play(self, table: Table) -> None:
        pc = table.find(Pc, self.character)
        if table.seat.id in pc.owners:
            return
        if pc.owners:
            taker = names_of(table.state, pc.owners) or "Someone"
            raise Refusal("taken", f"{taker} already took {pc.name}. Choose another.")
        if not pc.unclaimed:
            raise Refusal("out_of_play", f"{pc.name} is out of play.")
        if pc.access(table.seat) == "hidden":
            raise Refusal("forbidden", f"{pc.name} is not on offer to you. Ask the GM.")
        _hand_to(table, pc, (table.seat.id,))
