"""The order itself: who stands where, and whose turn it is."""

from collections.abc import Container
from itertools import accumulate
from typing import Annotated, Self

from pydantic import model_validator

from rules.audience import EVERYONE, PUBLIC
from rules.cards import Who
from rules.characters import Character
from rules.documents import Member, Scene
from rules.events import Event
from rules.model import Count, Id, Value
from rules.table import Table
from rules.words import possessive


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


class OrderedScene(Scene):
    """Everyone present has a place, unless they sit out."""

    order: Annotated[tuple[Place, ...], PUBLIC] = ()
    sitting_out: Annotated[tuple[Member, ...], PUBLIC] = ()
    # 0 until the turns begin.
    round: Annotated[Count, PUBLIC] = 0
    active: Annotated[Id | None, PUBLIC] = None
    # Those whose turn this round is over, although the active character has since moved ahead of them.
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
        return [place.id for place in self.order]

    @property
    def turn(self) -> str:
        """Names the turn, so that two people who end it at once end only it."""
        return f"{self.round}:{self.active}"

    @property
    def under_way(self) -> bool:
        return bool(self.round) or any(place.initiative is not None for place in self.order)

    def initiative_of(self, character: Character, table: Table) -> str:
        """The dice expression that the game rolls for this character's place."""
        raise NotImplementedError

    def placing(self, id: str, initiative: float) -> Self:
        """With that character after everyone of the same or higher initiative, so ties keep their order."""
        others = [place for place in self.order if place.id != id]
        # The GM may have moved people out of numerical order, so take the place that is wrong for the fewest.
        ahead = (place.initiative is not None and place.initiative >= initiative for place in others)
        fits = list(accumulate((1 if is_ahead else -1 for is_ahead in ahead), initial=0))
        scene = self.but(sitting_out=tuple(member for member in self.sitting_out if member.id != id))
        return scene.moving(Place(id=id, initiative=initiative), fits.index(max(fits)))

    def moving(self, place: Place, index: int) -> Self:
        """With that place at an index. Moving the active character costs or gains nobody else a turn."""
        others = [other for other in self.order if other.id != place.id]
        scene = self.but(order=(*others[:index], place, *others[index:]))
        if place.id != self.active:
            return scene.but(overtaken=tuple(id for id in self.overtaken if id != place.id))
        done = {*self.ids[: self.ids.index(place.id)], *self.overtaken} - {place.id}
        active = next(id for id in scene.ids if id not in done)
        later = scene.ids[scene.ids.index(active) :]
        return scene.but(active=active, overtaken=tuple(id for id in later if id in done))

    def advanced(self, among: Container[str]) -> Self:
        """With the turn passed to the next of those characters."""
        ids = self.ids
        start = ids.index(self.active) + 1 if self.active in ids else 0
        if active := next((id for id in ids[start:] if id in among and id not in self.overtaken), None):
            return self.but(active=active)
        active = next((id for id in ids if id in among), None)
        return self.but(active=active, round=self.round + 1 if active else 0, overtaken=())

    def announce_turn(self, table: Table) -> None:
        if character := table.state.get(Character, self.active):
            event = TurnBegan(who=Who.of(character, table.state), round=self.round)
            table.emit(event, to=EVERYONE, about=[character])

    def for_viewer(self, visible: Container[str]) -> Self:
        round, active = self._as_seen(visible)
        later = self.ids[self.ids.index(active) :] if active else ()
        scene = super().for_viewer(visible)
        return scene.but(
            round=round,
            active=active,
            order=tuple(place for place in self.order if place.id in visible),
            sitting_out=tuple(member for member in self.sitting_out if member.id in visible),
            overtaken=tuple(id for id in self.overtaken if id in visible and id in later),
        )

    def _as_seen(self, visible: Container[str]) -> tuple[int, str | None]:
        """During a hidden turn the marker stays where players last saw it, or it would give the game away."""
        if self.active is None or self.active in visible:
            return self.round, self.active
        shown = [id for id in self.ids if id in visible]
        if self.last_seen and self.last_seen.active in shown:
            return self.last_seen.round, self.last_seen.active
        # If that character has left too, it falls back to the nearest turn before.
        if earlier := [id for id in self.ids[: self.ids.index(self.active)] if id in visible]:
            return self.round, earlier[-1]
        return (self.round - 1, shown[-1]) if shown and self.round > 1 else (0, None)

    def reconcile(self, table: Table) -> None:
        self._follow_the_cast(table)
        scene = table.state.current(OrderedScene)
        active, marker = table.state.get(Character, scene.active), scene.last_seen
        if active is None or table.aware_of(active).everyone:
            marker = Marker(round=scene.round, active=active.id) if active else None
        if marker != scene.last_seen:
            table.put(scene.but(last_seen=marker))

    def _follow_the_cast(self, table: Table) -> None:
        out = {member.id for member in self.sitting_out}
        present = [character.id for character in table.state.present(Character) if character.id not in out]
        if set(present) == set(self.ids):
            return
        scene = self.but(order=(*self.order, *(Place(id=id) for id in present if id not in self.ids)))
        passes = scene.active is not None and scene.active not in present
        if passes:
            scene = scene.advanced(present)
        table.put(scene := scene.but(order=tuple(place for place in scene.order if place.id in present)))
        if passes:
            scene.announce_turn(table)
