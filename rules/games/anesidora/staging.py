"""The GM lays out Zones, and puts characters in them."""

import re
from typing import Annotated

from pydantic import Field, StringConstraints

from rules.common.scenes import Staging
from rules.core.characters import Character, Npc
from rules.core.events import Happened, Noted
from rules.core.game import Vocabulary
from rules.core.table import Table
from rules.games.anesidora.movement import CANCELS_ESCAPE, call_off_escape, cancels_escape
from rules.games.anesidora.scene import AnesidoraScene
from rules.games.anesidora.zones import LONGEST_SIDE, Zone
from rules.values import limits
from rules.values.audience import EVERYONE
from rules.values.model import Edit, Id
from rules.values.refusal import Refusal
from rules.values.words import listed

Side = Annotated[int, Field(ge=0, le=LONGEST_SIDE)]


class ZoneStaging(Staging):
    def zoned(self, table: Table) -> AnesidoraScene:
        return table.find(AnesidoraScene, self.staged(table).id)


class LayOutZones(ZoneStaging):
    """Make a grid of Zones. Those that still fit keep what they have, and 0 rows removes them all."""

    slug = "lay_out_zones"
    caption = "Lay out Zones"

    columns: Annotated[Side, Edit("Across", suggests=3)]
    rows: Annotated[Side, Edit("Down", suggests=2)]
    names: Annotated[
        str,
        StringConstraints(max_length=limits.MESSAGE),
        Edit("Names", control="long", help="Optional. Row by row, with commas or new lines between."),
    ] = ""

    def play(self, table: Table) -> None:
        scene = self.zoned(table)
        places = [(row, column) for row in range(self.rows) for column in range(self.columns)]
        names = [name for part in re.split(r"[,\n]", self.names) if (name := part.strip())]
        if len(names) > len(places):
            raise Refusal("invalid", f"There are {len(names)} names for {len(places)} Zones.", field="names")
        kept = {(zone.row, zone.column): zone for zone in scene.zones}
        zones = [kept.get(place) or self._new(table, *place) for place in places]
        zones[: len(names)] = (zone.but(name=name) for zone, name in zip(zones, names, strict=False))
        ids = {zone.id for zone in zones}
        table.put(
            scene.but(
                zones=tuple(zones),
                cuts=tuple(cut for cut in scene.cuts if ids.issuperset(cut.id.split())),
                standings=tuple(at for at in scene.standings if at.zone in ids),
            )
        )
        table.emit(Noted(text=f"{scene.name} has {len(zones)} Zones."), about=[scene])

    def _new(self, table: Table, row: int, column: int) -> Zone:
        name, edge = f"Zone {'ABCDEF'[column]}{row + 1}", column in (0, self.columns - 1)
        return Zone(id=table.new_id(), name=name, row=row, column=column, edge=edge)


class LinkZones(ZoneStaging):
    """Cut the link between two neighbouring Zones, or join them again."""

    slug = "link_zones"
    caption = "Join or cut"

    zones: tuple[Id, Id]
    joined: bool

    def play(self, table: Table) -> None:
        scene = self.zoned(table)
        one, other = (scene.find_zone(id) for id in self.zones)
        if not one.borders(other):
            raise Refusal("invalid", f"{one.name} and {other.name} are not neighbours.")
        link = one.link_to(other)
        cuts = tuple(cut for cut in scene.cuts if cut != link)
        table.put(scene.but(cuts=cuts if self.joined else (*cuts, link)))
        news = "joined" if self.joined else "no longer joined"
        table.emit(Noted(text=f"{one.name} and {other.name} are {news}."), about=[scene])


class Place(ZoneStaging):
    """Put the character, or with `group` its whole group, in a Zone. No rule of movement applies."""

    slug = "place"
    caption = "Place"

    zone: Id
    group: bool = False

    def play(self, table: Table) -> None:
        character, scene = table.actor(Character), self.zoned(table)
        zone = scene.find_zone(self.zone)
        if isinstance(character, Npc) and not scene.has(character.id):
            raise Refusal("not_there", f"{character.name} is not in this Scene.")
        moving = scene.group_of(table.state, character) if self.group else [character]
        staying = [one for one in moving if scene.playing and cancels_escape(table.state, one, zone)]
        table.require(not staying, "cancels_escape", CANCELS_ESCAPE)
        for one in moving:
            scene = scene.placing(one, zone)
        table.put(scene)
        text = f"{listed(one.name for one in moving)} {'move' if moving[1:] else 'moves'} to {zone.name}."
        table.emit((Happened if scene.playing else Noted)(text=text), to=EVERYONE, about=[scene, *moving])
        for one in staying:
            call_off_escape(table, one)


VOCABULARY = Vocabulary(moves=(LayOutZones, LinkZones, Place))
