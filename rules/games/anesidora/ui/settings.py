"""The GM's editors, for the faces of the dice and for a Scene’s Zones."""

from collections import defaultdict
from dataclasses import dataclass
from typing import get_args

from rules.core.characters import Character
from rules.core.view import View
from rules.engine.forms import fields_of
from rules.games.anesidora.faces import Sides, Symbol
from rules.games.anesidora.movement import LinkZones, Place
from rules.games.anesidora.options import DIE_NAMES, AnesidoraOptions
from rules.games.anesidora.scene import AnesidoraScene
from rules.games.anesidora.sheet import AnesidoraNpc, Hero
from rules.games.anesidora.ui.grid import Board, Cell, Progress, grid, next_to, piece_of, progress_in
from rules.games.anesidora.zones import Zone
from rules.ui.controls import Control, button
from rules.values import limits
from rules.values.model import altered

_SYMBOLS: Sides = get_args(Symbol)


@dataclass(frozen=True)
class DiceEditor:
    # Each die's field, name and sides.
    dice: tuple[tuple[str, str, Sides], ...]
    symbols: Sides = _SYMBOLS
    most_sides: int = limits.SIDES_OF_EDITED_DIE


def dice_editor(view: View) -> DiceEditor:
    options = view.state.one(AnesidoraOptions)
    return DiceEditor(tuple((die, name, getattr(options, die)) for die, name in DIE_NAMES.items()))


def layout(view: View) -> Board | None:
    """The Scene that the "scene" dial names, for the GM to edit."""
    scene = view.state.get(AnesidoraScene, view.dials.get("scene"))
    if scene is None or not view.seat.is_gm:
        return None
    cast = filter(None, (view.state.get(AnesidoraNpc, member.id) for member in scene.cast))
    characters: list[Character] = [*view.state.present(Hero), *(npc for npc in cast if npc.in_play)]
    chosen = view.dials.get("piece")
    pieces, progress = defaultdict(list), progress_in(scene)
    for one in characters:
        piece = piece_of(view, one, progress.get(one.id, Progress()))
        if zone := scene.zone_of(one):
            piece = altered(piece, drag=Place.slug, verb="Place", dial="piece", chosen=one.id == chosen)
            pieces[zone.id].append(piece)
    drawn, fields = grid(view, scene, pieces), fields_of(view, scene)

    def editing(cell: Cell) -> Cell:
        place = Place(scene=scene.id, zone=cell.zone.id)
        placeable = any(one.id == chosen for one in characters)
        elsewhere = placeable and not any(piece.chosen for piece in cell.pieces)
        right, below = (
            _link(scene, cell.zone, other) if other else None for other in next_to(scene, cell.zone)
        )
        return altered(
            cell,
            fields=fields.find(f"zones.{cell.zone.id}"),
            links=(right, below),
            move=button("Place here", place, character=chosen) if elsewhere else None,
        )

    return altered(drawn, cells=tuple(cell and editing(cell) for cell in drawn.cells))


def _link(scene: AnesidoraScene, one: Zone, other: Zone) -> Control:
    joined = scene.joined(one, other)
    move = LinkZones(scene=scene.id, zones=(one.id, other.id), joined=not joined)
    return button(
        f"{'Cut' if joined else 'Join'} {one.name} and {other.name}", move, icon="link" if joined else "cross"
    )
