"""A Scene’s Zones and tokens, as both the board and its editor draw them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from rules.common.targeting import is_enemy
from rules.core.characters import Character
from rules.core.view import View
from rules.games.anesidora.movement import LayOutZones
from rules.games.anesidora.scene import AnesidoraScene, is_beaten
from rules.games.anesidora.zones import Zone
from rules.ui.controls import Control, form_button
from rules.ui.forms import Field
from rules.ui.tokens import Token


@dataclass(frozen=True)
class Cell:
    zone: Zone
    pieces: tuple[Token, ...]
    # Whether there is a neighbour to the right and below, and the link to it is cut.
    walls: tuple[bool, bool]
    here: bool = False
    note: str = ""
    move: Control | None = None
    # While laying out: the Zone's fields, and the buttons that cut or join to the right and below.
    fields: Field | None = None
    links: tuple[Control | None, Control | None] = (None, None)


@dataclass(frozen=True)
class Board:
    scene: str
    picture: str
    columns: int
    # Row by row, with None for a gap.
    cells: tuple[Cell | None, ...]
    # For the GM alone.
    lay_out: Control | None = None
    # The Scene has a map as well, which the rules do not go by.
    mapped: bool = False


def grid(view: View, scene: AnesidoraScene, pieces: Mapping[str, Iterable[Token]]) -> Board:
    """`pieces` has the tokens in each Zone, by its id."""
    columns = max((zone.column + 1 for zone in scene.zones), default=0)
    rows = max((zone.row + 1 for zone in scene.zones), default=0)
    cells: list[Cell | None] = [None] * (rows * columns)
    for zone in scene.zones:
        right, below = (bool(other and not scene.joined(zone, other)) for other in next_to(scene, zone))
        within = tuple(pieces.get(zone.id, ()))
        cells[zone.row * columns + zone.column] = Cell(zone, within, (right, below))
    return Board(
        scene=scene.id,
        picture=scene.picture,
        mapped=bool(scene.map),
        columns=columns,
        cells=tuple(cells),
        lay_out=laying_out(scene, rows, columns) if view.seat.is_gm else None,
    )


def laying_out(scene: AnesidoraScene, rows: int = 0, columns: int = 0) -> Control:
    size = {"scene": scene.id, "rows": rows or 2, "columns": columns or 3}
    return form_button(
        "Change the grid" if scene.zones else "Lay out Zones", LayOutZones, args=size, icon="map"
    )


class Progress(NamedTuple):
    """What a token shows of the Round."""

    active: bool = False
    escaping: bool = False
    has_struck: bool = False


def progress_in(scene: AnesidoraScene) -> dict[str, Progress]:
    """By id, for those of whom there is anything to show."""
    striking, drawn = scene.phase == "enemies", None if scene.held else scene.drawn
    found = {done.id: Progress(False, done.escaping, striking and done.acted) for done in scene.doings}
    for id in drawn.members if drawn else ():
        found[id] = found.get(id, Progress())._replace(active=True)
    return found


def piece_of(view: View, character: Character, progress: Progress) -> Token:
    bar = view.bar(character)
    # Players are sent an NPC's bar, and not its Morale.
    state = "Escaping" if progress.escaping else "Beaten" if bar == 0 or is_beaten(character) else ""
    acted = "Acted" if progress.has_struck and is_enemy(character) else ""
    return Token(
        who=view.who(character),
        bar=bar,
        note=character.status.capitalize() if character.status != "active" else state or acted,
        hidden=character.is_hidden,
        active=progress.active,
        chosen=False,
    )


def next_to(scene: AnesidoraScene, zone: Zone) -> tuple[Zone | None, Zone | None]:
    places = {(other.row, other.column): other for other in scene.zones}
    return places.get((zone.row, zone.column + 1)), places.get((zone.row + 1, zone.column))
