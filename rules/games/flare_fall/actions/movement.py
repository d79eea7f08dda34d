"""Move and Sprint."""

from typing import Annotated, Self

from pydantic import Field

from rules.common.maps.moving import Bends, discreetly, put_token, walk_of
from rules.core.events import Happened
from rules.core.ground import Walk
from rules.core.state import State
from rules.core.table import Table
from rules.games.flare_fall.actions.base import Action, OpenAction
from rules.games.flare_fall.options import FlareOptions
from rules.games.flare_fall.sheet import Sheet
from rules.maps.geometry import Point, share_inside
from rules.maps.units import whole
from rules.values.model import Count, Edit
from rules.values.refusal import Refusal

KeepsHold = Annotated[bool, Edit("Stay in reach of the one you hold", help="Otherwise the Grapple breaks.")]


def require_mobile(table: Table, actor: Sheet) -> None:
    table.require(not actor.has("restrained"), "restrained", f"{actor.name} is Restrained, and cannot move.")


def break_holds(table: Table, id: str) -> None:
    """After a character has moved, their Grapples break unless a map has the two within reach."""
    sheet, map = table.state.needed(Sheet, id), table.state.map
    reach = table.state.one(FlareOptions).numbers.reach
    for hold in sheet.tags:
        other = table.state.get(Sheet, hold.other)
        if other is None or hold.condition not in ("grappling", "restrained"):
            continue
        here, there = (map.place_of(id), map.place_of(other.id)) if map else (None, None)
        if map and here and there and map.gap(id, here, other.id, there, "metres") <= reach:
            continue
        # The hold's other end goes as the scene is tidied.
        table.put(sheet := sheet.but(tags=tuple(tag for tag in sheet.tags if tag != hold)))
        news = Happened(text=f"The Grapple between {sheet.name} and {other.name} breaks.")
        table.emit(news, about=[sheet, other])


class Moving(Action):
    """On a map it needs the place `to`. The map then gives the metres, and the token moves if it works."""

    to: Point | None = None
    via: Bends = ()
    keeps_hold: KeepsHold = False

    def along(self, walk: Walk) -> Self:
        moved = self.but(to=walk.end, metres=max(1, whole(walk.length("metres"))))
        return moved.but(via=walk.via) if walk.via else moved

    def is_repeatable(self, state: State) -> bool:
        return self.to is None

    def play(self, table: Table) -> None:
        map = table.state.map
        if self.to is None:
            table.require(
                map is None, "on_the_map", "This scene has a map. Move the token, and it is paid for."
            )
            super().play(table)
            return
        if map is None:
            raise Refusal("invalid", "This scene has no map. Give the metres instead.", field="to")
        walk = walk_of(map, table.seat, table.actor(Sheet), self.to, "", self.via)
        measured = self.along(walk)
        table = table.relay(table.attempt.order.but(args=measured.order().args))
        Action.play(measured, discreetly(table, walk))

    def go(self, table: Table, actor: Sheet) -> None:
        if map := table.state.map:
            if self.to:
                # The map may have shrunk while a push of luck was open.
                put_token(table, actor.id, map.bounds.nearest(self.to.x, self.to.y), self.via)
        elif not self.keeps_hold:
            break_holds(table, actor.id)


class MoveAbout(Moving):
    """Move some metres, or on a map `to` a place. Focus, a leg hit and the terrain make each one dearer."""

    slug = "move"
    caption = "Move"

    metres: Annotated[Count, Field(ge=1), Edit("Metres", presets=("1", "2", "3", "4", "5", "8"), suggests=1)]
    difficult: Annotated[bool, Edit("Difficult terrain")] = False
    crawling: Annotated[bool, Edit("Crawling")] = False
    climbing: Annotated[bool, Edit("Climbing")] = False
    # For a way that is only partly difficult.
    difficult_metres: Count = 0

    def along(self, walk: Walk) -> Self:
        moved = super().along(walk)
        boxes = walk.map.boxes("difficult_terrain")
        rough = sum(start.distance_to(end) * share_inside(start, end, boxes) for start, end in walk.legs)
        share = rough / (sum(start.distance_to(end) for start, end in walk.legs) or 1)
        return moved.but(difficult_metres=whole(moved.metres * share))

    def ap(self, state: State, actor: Sheet) -> int:
        hindrances = [self.crawling, self.climbing, actor.focused, actor.has("leg_hit")].count(True)
        difficult = self.metres if self.difficult else min(self.metres, self.difficult_metres)
        extra = (self.metres * hindrances + difficult) * state.one(FlareOptions).numbers.hindrance
        return self.metres * super().ap(state, actor) + extra

    def title(self, state: State) -> str:
        return f"Move {self.metres} m"

    def allow(self, table: Table, actor: Sheet) -> None:
        require_mobile(table, actor)

    def take_effect(self, table: Table, actor: Sheet, roll: OpenAction) -> str:
        self.go(table, actor)
        return ""


class Sprint(Moving):
    """Move a fixed distance for a fixed cost, on a map `to` a place. Not with a leg hit."""

    slug = "sprint"
    caption = "Sprint"

    metres: Count | None = None

    def allow(self, table: Table, actor: Sheet) -> None:
        require_mobile(table, actor)
        table.require(not actor.has("leg_hit"), "leg_hit", f"{actor.name} cannot Sprint with a leg hit.")
        most = table.state.one(FlareOptions).sprint_metres
        table.require((self.metres or 0) <= most, "too_far", f"A Sprint covers up to {most} m.")

    def take_effect(self, table: Table, actor: Sheet, roll: OpenAction) -> str:
        self.go(table, actor)
        return f"Moves {self.metres or f'up to {table.state.one(FlareOptions).sprint_metres}'} m."
