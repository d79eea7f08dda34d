"""The order itself: who stands where, and whose turn it is."""

from collections.abc import Container
from itertools import accumulate
from typing import Annotated, Self

from pydantic import model_validator

from rules.common.turns.holding import TurnScene
from rules.core.characters import Character
from rules.core.documents import Member
from rules.core.events import Event
from rules.core.table import Table
from rules.ui.cards import Who
from rules.values.audience import PUBLIC
from rules.values.model import Count, Id, Value
from rules.values.words import possessive


class Place(Value):
    """A character's place in the order; `id` is the character's."""

    id: Id
    initiative: int | float | None = None


class Marker(Value):
    """A turn as the players saw it."""

    round: Count
    active: Id


class TurnBegan(Event):
    kind = "turn_began"
    look = "event"

    who: Annotated[Who, PUBLIC]
    round: Annotated[int, PUBLIC]

    def sentence(self) -> str:
        return f"Round {self.round} · {possessive(self.who.name)} turn"


class OrderedScene(TurnScene):
    """Everyone present has a place, unless they sit out."""

    order: Annotated[tuple[Place, ...], PUBLIC] = ()
    sitting_out: Annotated[tuple[Member, ...], PUBLIC] = ()
    active: Annotated[Id | None, PUBLIC] = None
    # Those whose turn this round is over. None in a round that was begun before this was stored.
    acted: Annotated[tuple[Id, ...] | None, PUBLIC] = None
    # Those who joined during this round. At a place that has passed, they wait for the next.
    latecomers: tuple[Id, ...] = ()
    # Those of `acted` who stand below the active character.
    overtaken: Annotated[tuple[Id, ...], PUBLIC] = ()
    last_seen: Marker | None = None

    @model_validator(mode="after")
    def _the_turn_is_someones(self) -> Self:
        # Only undoing an older move can break this.
        if self.active not in (self.ids if self.round else [None]):
            raise ValueError("The order has changed since. Undo the later changes first.")
        return self

    @property
    def ids(self) -> list[str]:
        return list(self.by_id("order"))

    @property
    def turn(self) -> str:
        return f"{self.round}:{self.active}"

    @property
    def done(self) -> tuple[str, ...]:
        """Those who get no further turn this round."""
        ids = self.ids
        above = ids[: ids.index(self.active)] if self.active in ids else []
        if self.acted is None:
            return (*above, *self.overtaken)
        late = set(self.latecomers).difference(self.acted)
        return (*self.acted, *filter(late.__contains__, above))

    @property
    def following(self) -> str | None:
        """Whose turn is next, if nobody leaves."""
        if self.active is None or len(self.order) < 2:
            return None
        acted, ids = {*self.done, self.active}, self.ids
        return next((id for id in ids if id not in acted), ids[0])

    def waits(self, id: str, *, for_gm: bool) -> bool:
        """Whether that character must wait for another's turn."""
        return bool(self.round) and (self.active != id or self.holds_up(for_gm=for_gm))

    @property
    def under_way(self) -> bool:
        return bool(self.round) or any(place.initiative is not None for place in self.order)

    def initiative_of(self, character: Character, table: Table) -> str:
        """The dice expression that the game rolls for this character's place."""
        raise NotImplementedError

    def rolls_for_places(self, table: Table) -> bool:
        """Whether those who have no initiative roll it when the turns begin."""
        return True

    def placing(self, id: str, initiative: float) -> Self:
        """With that character after everyone of the same or higher initiative, so ties keep their order."""
        others = [place for place in self.order if place.id != id]
        # The GM may have moved people out of numerical order, so take the place that is wrong for the fewest.
        ahead = (place.initiative is not None and place.initiative >= initiative for place in others)
        fits = list(accumulate((1 if is_ahead else -1 for is_ahead in ahead), initial=0))
        scene = self.but(sitting_out=tuple(member for member in self.sitting_out if member.id != id))
        return scene.moving(Place(id=id, initiative=initiative), fits.index(max(fits)))

    def moving(self, place: Place, index: int) -> Self:
        """With that place at an index. Nobody gains or loses a turn by it."""
        others = [other for other in self.order if other.id != place.id]
        scene = self.but(order=(*others[:index], place, *others[index:]))
        if self.active is None:
            return scene
        if place.id != self.active:
            return scene._having_acted(self.done if self.acted is None else self.acted)
        # The active character lets anyone whom they drop below go first.
        done = set(self.done)
        passed = [id for id in self.ids[self.ids.index(place.id) + 1 : index + 1] if id not in done]
        if passed:
            scene = scene.but(active=passed[0]).at_a_new_turn()
        return scene._having_acted(self.done)

    def begun(self) -> Self:
        return self.giving(self.ids[0])

    def giving(self, id: str) -> Self:
        """With the turn handed to that character. Handed back, it stays owed to the one who had it."""
        if id == self.active:
            return self
        if id in self.done or self.active is None:
            acted = tuple(other for other in self.done if other != id)
        else:
            acted = (*self.done, self.active)
        scene = self.but(active=id, round=max(1, self.round), latecomers=())
        return scene.at_a_new_turn()._having_acted(acted)

    def advanced(self, among: Container[str]) -> Self:
        """With the turn passed to the first of those characters who has not acted, or a new round begun."""
        acted = dict.fromkeys((*self.done, *filter(None, [self.active])))
        able = [id for id in self.ids if id in among]
        if not able:
            return self.stopped()
        if due := next((id for id in able if id not in acted), None):
            return self.but(active=due).at_a_new_turn()._having_acted(tuple(acted))
        return self.but(active=able[0], round=self.round + 1, latecomers=()).at_a_new_turn()._having_acted(())

    def stopped(self) -> Self:
        return self.but(round=0, active=None, acted=None, overtaken=(), latecomers=(), held=False)

    def _having_acted(self, acted: tuple[str, ...]) -> Self:
        below = self.ids[self.ids.index(self.active) + 1 :] if self.active else []
        return self.but(acted=acted, overtaken=tuple(filter(set(acted).__contains__, below)))

    def announce_turn(self, table: Table) -> None:
        if character := table.state.get(Character, self.active):
            event = TurnBegan(who=Who.of(character, table.state), round=self.round)
            table.emit(event, to=self.turn_audience, about=[character])

    def for_viewer(self, visible: Container[str]) -> Self:
        scene = super().for_viewer(visible)
        scene = scene.but(
            order=tuple(place for place in self.order if place.id in visible),
            sitting_out=tuple(member for member in self.sitting_out if member.id in visible),
        )
        if self.active is None:
            return scene
        if self.active in visible and not self.held:
            return scene._having_acted(tuple(id for id in self.done if id in visible))
        # Nothing moves while players wait, not even the round, so several hidden turns look like one.
        round = self.last_seen.round if self.last_seen else 1
        return scene.but(held=True, round=round, active=None)._having_acted(())

    def reconcile(self, table: Table) -> None:
        self._follow_the_cast(table)
        scene = table.state.current(OrderedScene)
        active, marker = table.state.get(Character, scene.active), scene.last_seen
        if active is None:
            marker = None
        elif table.aware_of(active).everyone and not scene.held:
            marker = Marker(round=scene.round, active=active.id)
        if marker != scene.last_seen:
            table.put(scene.but(last_seen=marker))

    def _follow_the_cast(self, table: Table) -> None:
        out = {member.id for member in self.sitting_out}
        present = {one.id: one for one in table.state.present(Character) if one.id not in out}
        places = self.by_id("order")
        if present.keys() == places.keys():
            return
        new = [id for id in present if id not in places]
        scene = self.but(order=(*self.order, *(Place(id=id) for id in new)))
        if scene.round:
            scene = scene.but(latecomers=tuple(dict.fromkeys((*scene.latecomers, *new))))
        passes = scene.active is not None and scene.active not in present
        if passes:
            scene = scene.advanced(present)
        table.put(scene := scene.but(order=tuple(place for place in scene.order if place.id in present)))
        if passes:
            scene.announce_turn(table)
