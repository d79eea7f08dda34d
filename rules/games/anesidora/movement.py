"""Moving between Zones, running and Escaping; and the GM's laying out and placing."""

import re
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field, StringConstraints

from rules.common.scenes import Staging
from rules.core.characters import Character, Npc
from rules.core.events import Happened, Noted
from rules.core.moves import Move
from rules.core.state import State
from rules.core.table import Table
from rules.core.view import View
from rules.games.anesidora.challenges import (
    CrossingPrompt,
    close_crossings,
    require_present,
    require_turn,
    scene_of,
    take_action,
)
from rules.games.anesidora.scene import RUN, WALK, AnesidoraScene, escaped
from rules.games.anesidora.sheet import Hero
from rules.games.anesidora.zones import LONGEST_SIDE, Route, Zone
from rules.ui.cards import Line
from rules.ui.controls import Preview
from rules.values import limits
from rules.values.audience import EVERYONE
from rules.values.model import Edit, Id
from rules.values.refusal import Refusal
from rules.values.words import counted, listed

CANCELS_ESCAPE = "That Zone has an enemy in it, or no clear way out. Going there cancels the Escape."


@dataclass(frozen=True)
class Way:
    """What setting out for a Zone would come to."""

    route: Route
    # It ends in the Zone of a melee-armed enemy, which may be short of where it was going.
    stopped: bool = False
    needs_run: bool = False
    too_far: bool = False

    @property
    def verb(self) -> str:
        return "Run" if self.needs_run else "Move"


def may_start_running(scene: AnesidoraScene, hero: Hero) -> bool:
    done = scene.doings_of(hero)
    return scene.is_turn_of(hero) and not (done.running or done.challenged or done.stopped)


def ways(state: State, hero: Hero) -> dict[str, Way]:
    """By the id of each other Zone. A way round the enemy is preferred, if the Hero can go that far."""
    scene = state.current(AnesidoraScene)
    here, done = scene.zone_of(hero), scene.doings_of(hero)
    if here is None:
        return {}
    direct = {id: route for id, route in scene.routes(here).items() if route}
    if scene.phase == "idle":
        return {id: Way(route) for id, route in direct.items()}
    held = scene.held_zones(state, hero, by_melee=True)
    clear = scene.routes(here, held)
    furthest = RUN - done.moved if may_start_running(scene, hero) else done.zones_left
    found = {}
    for id, route in direct.items():
        if id in clear and len(clear[id]) <= furthest:
            steps = clear[id]
        else:
            steps = route[: next((n for n, zone in enumerate(route, 1) if zone.id in held), len(route))]
        found[id] = Way(steps, steps[-1].id in held, len(steps) > done.zones_left, len(steps) > furthest)
    return found


def cancels_escape(state: State, character: Character, zone: Zone) -> bool:
    """Whether going to that Zone calls off an Escape that the character has begun."""
    scene = state.current(AnesidoraScene)
    return scene.doings_of(character).escaping and not scene.can_escape_from(zone, state, character)


def call_off_escape(table: Table, character: Character) -> None:
    table.put(scene_of(table).noting(character, escaping=False))
    table.tell(f"{character.name} is no longer Escaping.", about=[character])


def _start_running(table: Table, hero: Hero) -> None:
    scene = scene_of(table)
    table.require(scene.phase == "turns", "no_running", "Running is part of a Turn.")
    challenged = scene.doings_of(hero).challenged
    table.require(not challenged, "too_late_to_run", "Running must be declared before a Challenge is rolled.")
    table.put(scene.noting(hero, running=True))


class MoveToZone(Move):
    """Move the Hero towards a Zone: two Zones a Turn, or six with `run`. A melee-armed enemy stops them."""

    slug = "move_to_zone"
    caption = "Move"

    zone: Id
    # The Scene that you saw.
    scene: Id | None = None
    run: bool = False
    # Go ahead although it cancels the Hero's Escape.
    cancel_escape: bool = False

    def preview(self, view: View) -> Preview | None:
        return Preview(working=(Line(label="", text=CANCELS_ESCAPE),)) if self.cancel_escape else None

    def play(self, table: Table) -> None:
        hero, scene = table.actor(Hero), scene_of(table)
        if self.scene not in (None, scene.id):
            raise Refusal("not_found", "That Scene is no longer in play.")
        goal, start = scene.find_zone(self.zone), scene.zone_of(hero)
        if scene.must_escape(hero):
            require_present(table, hero)
        else:
            require_turn(table, hero)
        way = ways(table.state, hero).get(goal.id)
        if way is None:
            reason = f"{hero.name} is already there." if goal == start else f"No way leads to {goal.name}."
            raise Refusal("no_way", reason)
        if scene.phase != "idle":
            self._spend(table, hero, way)
        end = way.route[-1]
        cancels = cancels_escape(table.state, hero, end)
        if cancels and not self.cancel_escape:
            retry = {"label": "Move anyway", "args": {"cancel_escape": True}}
            raise Refusal("cancels_escape", CANCELS_ESCAPE, retry=retry)
        table.put(scene_of(table).placing(hero, end))
        verb = "runs" if scene_of(table).doings_of(hero).running else "moves"
        stop = ", where an enemy stops them" if way.stopped else ""
        card = table.tell(f"{hero.name} {verb} to {end.name}{stop}.")
        if cancels:
            call_off_escape(table, hero)
        close_crossings(table, hero)
        if rough := listed(zone.name for zone in way.route if zone.difficult):
            prompt = CrossingPrompt(id=table.new_id(), card=card, character=hero.id, zones=rough)
            table.put(prompt.but(audience=table.audience))

    def _spend(self, table: Table, hero: Hero, way: Way) -> None:
        done = scene_of(table).doings_of(hero)
        table.require(
            not done.stopped, "stopped", "Movement ends on entering the Zone of a melee-armed enemy."
        )
        if self.run and not done.running:
            _start_running(table, hero)
        scene = scene_of(table)
        left = scene.doings_of(hero).zones_left
        table.require(
            len(way.route) <= left or done.stopped,
            "too_far",
            f"That is {counted(len(way.route), 'Zone')} away, and {hero.name} can move {left} more. "
            f"A Turn allows {WALK}, or {RUN} when running.",
        )
        table.put(scene.noting(hero, moved=done.moved + len(way.route), stopped=way.stopped))


class Run(Move):
    """Run this Turn: three times the movement, and two dice off every Challenge."""

    slug = "run"
    caption = "Run"

    def play(self, table: Table) -> None:
        hero = table.actor(Hero)
        require_turn(table, hero)
        if scene_of(table).doings_of(hero).running:
            raise Refusal("already_running", f"{hero.name} is already running.")
        _start_running(table, hero)
        table.tell(f"{hero.name} runs.")


def may_escape(state: State, character: Character) -> bool:
    """As far as the Zones go. Without them, the table judges."""
    scene = state.current(AnesidoraScene)
    here = scene.zone_of(character)
    if here and scene.must_escape(character):
        return scene.way_out(state, character) is not None
    return here is None or scene.can_escape_from(here, state, character)


class Escape(Move):
    """Escape as an Action, taking effect when the Round ends; or with no Morale, after the enemies act."""

    slug = "escape"
    caption = "Escape"

    def play(self, table: Table) -> None:
        character, scene = table.actor(Character), scene_of(table)
        forced = scene.must_escape(character)
        if forced:
            require_present(table, character)
        else:
            require_turn(table, character)
        table.require(
            may_escape(table.state, character),
            "no_way_out",
            "An Escape needs a Zone with no enemies, and a clear way to the edge.",
        )
        if forced or scene.phase == "idle":
            escaped(table, character)
            return
        take_action(table, character)
        table.put(scene_of(table).noting(character, escaping=True))
        table.tell(f"{character.name} makes for the edge, and Escapes if they survive this Round.")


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
        cuts = tuple(cut for cut in scene.cuts if ids.issuperset(cut.id.split()))
        standings = tuple(at for at in scene.standings if at.zone in ids)
        table.put(scene.but(zones=tuple(zones), cuts=cuts, standings=standings))
        table.note(f"{scene.name} has {len(zones)} Zones.", about=[scene])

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
        table.note(f"{one.name} and {other.name} are {news}.", about=[scene])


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
        event = Happened(text=text) if scene.playing else Noted(text=text)
        table.emit(event, to=EVERYONE, about=[scene, *moving])
        for one in staying:
            call_off_escape(table, one)
