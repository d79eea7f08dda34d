"""Zones: named places on a grid, each joined to its neighbours unless the link is cut."""

from collections.abc import Container, Iterable
from typing import Annotated, Self

from pydantic import Field

from rules.common.targeting import is_enemy
from rules.core.characters import Character
from rules.core.documents import Member, Scene
from rules.games.anesidora.options import Small
from rules.values.audience import PUBLIC
from rules.values.model import Edit, Id, Item
from rules.values.refusal import Refusal

LONGEST_SIDE = 6
Route = tuple["Zone", ...]


class Zone(Item):
    row: Annotated[int, Field(ge=0, lt=LONGEST_SIDE)]
    column: Annotated[int, Field(ge=0, lt=LONGEST_SIDE)]
    cover: Annotated[Small, Edit("Cover")] = 0
    difficult: Annotated[bool, Edit("Difficult Terrain")] = False
    edge: Annotated[bool, Edit("Edge")] = False

    def borders(self, other: "Zone") -> bool:
        return abs(self.row - other.row) + abs(self.column - other.column) == 1

    def link_to(self, other: "Zone") -> Member:
        return Member(id=" ".join(sorted((self.id, other.id))))


class Standing(Member):
    """Where a character is."""

    zone: Id


class ZonedScene(Scene):
    zones: Annotated[tuple[Zone, ...], PUBLIC, Edit("Zones", own_screen=True)] = ()
    cuts: Annotated[tuple[Member, ...], PUBLIC] = ()
    standings: Annotated[tuple[Standing, ...], PUBLIC] = ()

    def zone(self, id: str | None) -> Zone | None:
        zone: Zone | None = self.by_id("zones").get(id or "")
        return zone

    def find_zone(self, id: str) -> Zone:
        if zone := self.zone(id):
            return zone
        raise Refusal("not_found", "There is no such Zone in this Scene.")

    def zone_of(self, character: Character) -> Zone | None:
        """Until they are placed, enemies wait in the last Zone and everyone else in the first."""
        if not self.zones:
            return None
        at = self.by_id("standings").get(character.id)
        return self.zone(at and at.zone) or self.zones[-1 if is_enemy(character) else 0]

    def zones_of(self, ids: Iterable[str], *, enemies: bool) -> list[Zone]:
        """`zone_of` for many of one side at once. The Scene must have Zones."""
        zones, standings = self.by_id("zones"), self.by_id("standings")
        unplaced = self.zones[-1 if enemies else 0]
        return [zones.get(standings[id].zone, unplaced) if id in standings else unplaced for id in ids]

    def placing(self, character: Character, zone: Zone) -> Self:
        standings = {at.id: at for at in self.standings}
        standings[character.id] = Standing(id=character.id, zone=zone.id)
        return self.but(standings=tuple(standings.values()))

    def joined(self, one: Zone, other: Zone) -> bool:
        return one.borders(other) and one.link_to(other) not in self.cuts

    def routes(self, start: Zone, barred: Container[str] = ()) -> dict[str, Route]:
        """The Zones entered on the shortest way to each Zone, with the least Difficult Terrain.

        A `barred` Zone can be entered but not crossed.
        """
        found: dict[str, Route] = {start.id: ()}
        frontier = [start]
        while frontier:
            frontier.sort(key=lambda zone: sum(step.difficult for step in found[zone.id]))
            reached = []
            for here in frontier:
                for zone in self.zones:
                    if zone.id not in found and self.joined(here, zone):
                        found[zone.id] = (*found[here.id], zone)
                        reached.append(zone)
            frontier = [zone for zone in reached if zone.id not in barred]
        return found

    def distance(self, one: Character, other: Character) -> int | None:
        """The fewest steps between them. None without Zones, or with no way between."""
        here, there = self.zone_of(one), self.zone_of(other)
        route = self.routes(here).get(there.id) if here and there else None
        return None if route is None else len(route)

    def for_viewer(self, visible: Container[str]) -> Self:
        standings = tuple(at for at in self.standings if at.id in visible)
        return super().for_viewer(visible).but(standings=standings)
