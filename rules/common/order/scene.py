"""The order itself: who stands where, and whose turn it is."""

from collections.abc import Container
from typing import Annotated, Self

from rules.audience import EVERYONE, PUBLIC
from rules.cards import Who
from rules.characters import Character
from rules.documents import Member, Scene
from rules.events import Event
from rules.model import Count, Id, Value
from rules.table import Table


class Place(Value):
    """A character's place in the order; `id` is the character's."""

    id: Id
    initiative: int | float | None = None


class TurnBegan(Event):
    kind = "turn_began"
    look = "event"

    who: Annotated[Who, PUBLIC]
    round: Annotated[int, PUBLIC]

    def sentence(self) -> str:
        return f"Round {self.round} · {self.who.name}’s turn"


class OrderedScene(Scene):
    """Everyone present has a place, unless they sit out."""

    order: Annotated[tuple[Place, ...], PUBLIC] = ()
    sitting_out: Annotated[tuple[Member, ...], PUBLIC] = ()
    # 0 until the turns begin.
    round: Annotated[Count, PUBLIC] = 0
    active: Annotated[Id | None, PUBLIC] = None

    @property
    def ids(self) -> list[str]:
        return [place.id for place in self.order]

    @property
    def turn(self) -> str:
        """Names the turn, so that two people who end it at once end only it."""
        return f"{self.round}:{self.active}"

    def initiative_of(self, character: Character, table: Table) -> str:
        """The dice expression that the game rolls for this character's place."""
        raise NotImplementedError

    def placing(self, id: str, initiative: float | None) -> Self:
        """With that character after everyone of the same or higher initiative, so ties keep their order."""
        others = [place for place in self.order if place.id != id]
        lower = (
            index
            for index, place in enumerate(others)
            if initiative is not None and (place.initiative is None or place.initiative < initiative)
        )
        others.insert(next(lower, len(others)), Place(id=id, initiative=initiative))
        return self.but(order=tuple(others), sitting_out=tuple(m for m in self.sitting_out if m.id != id))

    def advanced(self, among: Container[str]) -> Self:
        """With the turn passed to the next of those characters."""
        ids = self.ids
        start = ids.index(self.active) + 1 if self.active in ids else 0
        for index in range(start, start + len(ids)):
            if ids[index % len(ids)] in among:
                return self.but(active=ids[index % len(ids)], round=self.round + (index >= len(ids)))
        return self.but(active=None, round=0)

    def announce_turn(self, table: Table) -> None:
        if character := table.state.get(Character, self.active):
            event = TurnBegan(who=Who.of(character, table.state), round=self.round)
            table.emit(event, to=EVERYONE, about=[character])

    def for_viewer(self, visible: Container[str]) -> Self:
        scene = super().for_viewer(visible)
        shown = scene.but(
            order=tuple(place for place in self.order if place.id in visible),
            sitting_out=tuple(member for member in self.sitting_out if member.id in visible),
        )
        if self.active is None or self.active in visible:
            return shown
        # During a hidden turn the marker stays where players last saw it, or it would give the game away.
        earlier = [id for id in self.ids[: self.ids.index(self.active)] if id in visible]
        if earlier or not shown.order:
            return shown.but(active=earlier[-1] if earlier else None, round=self.round if earlier else 0)
        return shown.but(active=shown.ids[-1 if self.round > 1 else 0], round=max(1, self.round - 1))

    def reconcile(self, table: Table) -> None:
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
