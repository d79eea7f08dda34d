"""Who goes when: by rolled initiative, by the players' choice, or by dealt cards."""

from collections.abc import Iterable
from typing import Annotated, Self

from rules.common.cards.records import STANDARD
from rules.common.turns.guards import require_own_turn
from rules.common.turns.initiative import OrderedScene, Place
from rules.core.characters import Character
from rules.core.moves import Move
from rules.core.state import State
from rules.core.table import Table
from rules.core.view import View
from rules.dice.formulas import with_zeroes
from rules.dice.text import read
from rules.dice.variables import variable_key
from rules.games.freeform.definition import OwnGame
from rules.games.freeform.options import FreeformOptions
from rules.games.freeform.sheet import Sheet
from rules.values.audience import PUBLIC
from rules.values.model import Count, Edit, Id
from rules.values.refusal import Refusal


def turns_in(state: State) -> str:
    game = OwnGame.of(state)
    return game.turns if game else "rolled"


class FreeformScene(OrderedScene):
    # The last round for which cards were dealt. Each initiative is then a card's place in `STANDARD`.
    dealt: Count = 0
    by_cards: Annotated[bool, PUBLIC] = False

    def initiative_of(self, character: Character, table: Table) -> str:
        own = character.initiative if isinstance(character, Sheet) else None
        usual = table.state.one(FreeformOptions).initiative
        if game := OwnGame.of(table.state):
            # As in its other rolls, a number that only the other sheet has counts as 0.
            usual = with_zeroes(game.initiative, {*map(variable_key, character.variables_in(table.state))})
        if own and read(own).code.lstrip().startswith(("+", "-")):
            roll = read(usual)
            return f"{roll.text[: len(roll.code)].strip()}{own}"
        return own or usual

    def rolls_for_places(self, table: Table) -> bool:
        return turns_in(table.state) == "rolled"

    def stopped(self) -> Self:
        return super().stopped().but(dealt=0, by_cards=False)

    def without_cards(self) -> Self:
        """The order stands, but a card is no score."""
        order = tuple(place.but(initiative=None) for place in self.order)
        return self.but(order=order, dealt=0, by_cards=False)

    def announce_turn(self, table: Table) -> None:
        """A new round starts with a new deal. One that was begun without cards is finished without them."""
        if turns_in(table.state) == "cards" and self.dealt != self.round and not self.done:
            table.put(scene := self._dealt(table))
            scene.announce_turn(table)
        else:
            super().announce_turn(table)

    def _dealt(self, table: Table) -> Self:
        """From a fresh deck of their own, so that the campaign's cards tell nothing of hidden NPCs."""
        places, deck = [], list[str]()
        for id in sorted(self.ids):
            deck = deck or [str(rank) for rank in range(len(STANDARD))]
            deck.remove(card := table.choose(deck, f"turns {self.id} {table.sources.seq} {id}"))
            places.append(Place(id=id, initiative=int(card)))
        order = tuple(sorted(places, key=lambda place: -(place.initiative or 0)))
        return self.but(order=order, dealt=self.round, by_cards=True).starting_with(order[0].id)

    def starting_with(self, id: str) -> Self:
        return self.but(active=id)._having_acted(())

    @property
    def yet_to_act(self) -> list[str]:
        acted = {*self.done, self.active}
        return [id for id in self.ids if id not in acted]


def _next_up(view: View) -> Iterable[tuple[str, str]]:
    scene = view.state.current(FreeformScene)
    return [(id, view.state.needed(Character, id).name) for id in scene.yet_to_act or scene.ids]


class ChooseNext(Move):
    """End the turn, and hand it `to` someone who has yet to act. After the last, that starts a new round."""

    slug = "choose_next"
    caption = "Who is next?"

    to: Annotated[Id, Edit("Next", control="buttons", choices=_next_up)]
    turn: Id | None = None

    def play(self, table: Table) -> None:
        scene = table.state.current(FreeformScene)
        active = table.state.get(Character, scene.active)
        if turns_in(table.state) != "chosen":
            raise Refusal("invalid", "In this game, the order says who is next.")
        require_own_turn(
            table, self.turn, [active] if active else [], "That turn is over, or is not yours to end."
        )
        chosen, waiting = table.find(Character, self.to), scene.yet_to_act
        if chosen.id not in scene.ids:
            raise Refusal("not_there", f"{chosen.name} is not in the order.")
        if chosen.id in waiting:
            scene = scene.giving(chosen.id)
        elif any(table.state.sees(table.seat, id) for id in waiting):
            raise Refusal("already_acted", f"{chosen.name} has acted this round, and others have not.")
        else:
            # Anyone who is hidden still has their turn before the round ends.
            scene = scene.advanced(scene.ids)
            scene = scene if waiting else scene.starting_with(chosen.id)
        table.put(scene)
        scene.announce_turn(table)
