"""The party's Supply: the transport, travel, upkeep and resupply."""

from typing import Annotated

from rules.core.events import Happened, Notice
from rules.core.game import Vocabulary
from rules.core.moves import GM_ONLY, Move
from rules.core.state import State
from rules.core.table import Table
from rules.games.anesidora.acting import scene_of
from rules.games.anesidora.options import Small
from rules.games.anesidora.sheet import Hero
from rules.values.audience import EVERYONE
from rules.values.model import Edit
from rules.values.refusal import Refusal
from rules.values.words import listed


def party(state: State) -> list[Hero]:
    return [hero for hero in state.all(Hero) if hero.owners and not hero.archived and hero.status != "dead"]


def in_transport(state: State) -> int:
    """Each Hero brings a share, and anyone may use all of it."""
    return sum(hero.transport.current for hero in party(state))


def pay(table: Table, hero_id: str, cost: int, source: str = "hero") -> int:
    """Take from the source first and then from the other. Returns what could not be paid."""
    for purse in ("supply", "transport") if source == "hero" else ("transport", "supply"):
        for hero in [table.find(Hero, hero_id)] if purse == "supply" else party(table.state):
            track = getattr(hero, purse)
            if taken := min(cost, track.current):
                table.put(hero.but(**{purse: track.plus(-taken)}))
                cost -= taken
    return cost


def _require_peace(table: Table) -> None:
    table.require(
        not scene_of(table).combat, "in_combat", "That happens between fights. End the Combat first."
    )


def _charge(table: Table, costs: dict[str, int], what: str) -> None:
    """Everyone pays what they can from their own Supply, so the transport goes to those who run short."""
    _require_peace(table)
    if not any(costs.values()):
        raise Refusal("nothing_owed", "Nobody has anything to pay.")
    short = [table.find(Hero, id).name for id, cost in costs.items() if pay(table, id, cost)]
    table.emit(
        Happened(text=f"{what} {f'Supply runs out for {listed(short)}.' if short else ''}".strip()),
        to=EVERYONE,
    )


class TravelTheWild(Move):
    """Charge each Hero for food and water, from their own Supply and then the transport."""

    slug = "travel_the_wild"
    caption = "Travel the Wild"
    by = GM_ONLY

    supply: Annotated[
        Small, Edit("Supply for each Hero’s food and water", presets=("1", "2", "3"), suggests=1)
    ]

    def play(self, table: Table) -> None:
        costs = {hero.id: self.supply for hero in party(table.state)}
        _charge(table, costs, f"Travel in the Wild costs each Hero {self.supply} Supply.")


def upkeep(hero: Hero) -> int:
    return sum(item.upkeep for item in (*hero.weapons, *hero.inventory) if item.at_hand)


class ChargeUpkeep(Move):
    """Charge each Hero the upkeep of the Items they have at hand."""

    slug = "charge_upkeep"
    caption = "Charge upkeep"
    by = GM_ONLY

    def play(self, table: Table) -> None:
        owing = [hero for hero in party(table.state) if upkeep(hero)]
        _charge(
            table,
            {hero.id: upkeep(hero) for hero in owing},
            f"Upkeep is due from {listed(h.name for h in owing)}.",
        )


class Resupply(Move):
    """Rest and trade in a friendly settlement: all Supply refills, and produced Items are cleared."""

    slug = "resupply"
    caption = "Resupply"
    by = GM_ONLY

    def play(self, table: Table) -> None:
        _require_peace(table)
        for hero in party(table.state):
            rested = hero.but(supply=hero.supply.refilled(), transport=hero.transport.refilled())
            table.put(rested.marking(None, produced=False))
        table.emit(Notice(text="The party resupplies"), to=EVERYONE)


VOCABULARY = Vocabulary(moves=(TravelTheWild, ChargeUpkeep, Resupply))
