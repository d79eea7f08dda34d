"""The Zones as a seat sees them, with what its character can do there."""

from dataclasses import dataclass

from rules.anesidora import enemies, hands
from rules.anesidora.acting import RUNNING_DICE
from rules.anesidora.attack import Attack
from rules.anesidora.hands import Hand
from rules.anesidora.movement import MoveToZone, Way, ways
from rules.anesidora.scene import AnesidoraScene, is_beaten, is_enemy
from rules.anesidora.sheet import AnesidoraNpc, Hero
from rules.anesidora.staging import LayOutZones, LinkZones, Place
from rules.anesidora.zones import Zone
from rules.audience import KNOWN
from rules.cards import Who
from rules.characters import Character
from rules.common.targeting import Target
from rules.controls import Control, button, form_button
from rules.fields import Field, fields_of
from rules.model import altered
from rules.view import View
from rules.words import counted, dotted


@dataclass(frozen=True)
class Piece:
    who: Who
    bar: int | None
    note: str
    hidden: bool
    active: bool
    chosen: bool
    # The move that dragging it to a Zone makes.
    drag: str = ""
    # What tapping it does, in words; the dial that it turns to this character; the move that it makes.
    verb: str = ""
    dial: str = ""
    tap: Control | None = None


@dataclass(frozen=True)
class Cell:
    zone: Zone
    pieces: tuple[Piece, ...]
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
    # In a Scene without Zones.
    pieces: tuple[Piece, ...]
    hand: Hand | None = None
    lay_out: Control | None = None


def board(view: View) -> Board:
    scene, actor = view.state.current(AnesidoraScene), hands.actor(view)
    hand = hands.hand(view, actor)
    pieces = {c.id: (c, _playing(view, scene, c, actor, hand)) for c in view.state.present(Character)}
    drawn = _drawn(view, scene, pieces)
    reach = ways(view.state, actor) if isinstance(actor, Hero) else {}
    cells = tuple(
        (cell and actor and _going(view, scene, cell, actor, reach)) or cell for cell in drawn.cells
    )
    return altered(drawn, cells=cells, hand=hand, lay_out=None if scene.zones else drawn.lay_out)


def layout(view: View) -> Board | None:
    """The Scene that the "scene" dial names, for the GM to edit."""
    scene = view.state.get(AnesidoraScene, view.dials.get("scene"))
    if scene is None or not view.seat.is_gm:
        return None
    cast = filter(None, (view.state.get(AnesidoraNpc, member.id) for member in scene.cast))
    characters: list[Character] = [*view.state.present(Hero), *(npc for npc in cast if npc.in_play)]
    chosen = view.dials.get("piece")
    pieces = {
        c.id: (
            c,
            altered(
                _piece(view, scene, c), chosen=c.id == chosen, drag=Place.slug, verb="Place", dial="piece"
            ),
        )
        for c in characters
    }
    drawn, fields = _drawn(view, scene, pieces), fields_of(view, scene)

    def editing(cell: Cell) -> Cell:
        place = Place(scene=scene.id, zone=cell.zone.id)
        elsewhere = chosen in pieces and not any(piece.chosen for piece in cell.pieces)
        right, below = (
            _link(scene, cell.zone, other) if other else None for other in _next_to(scene, cell.zone)
        )
        return altered(
            cell,
            fields=fields.find(f"zones.{cell.zone.id}"),
            links=(right, below),
            move=button("Place here", place, character=chosen) if elsewhere else None,
        )

    return altered(drawn, cells=tuple(cell and editing(cell) for cell in drawn.cells))


def _next_to(scene: AnesidoraScene, zone: Zone) -> tuple[Zone | None, Zone | None]:
    places = {(other.row, other.column): other for other in scene.zones}
    return places.get((zone.row, zone.column + 1)), places.get((zone.row + 1, zone.column))


def _link(scene: AnesidoraScene, one: Zone, other: Zone) -> Control:
    joined = scene.joined(one, other)
    move = LinkZones(scene=scene.id, zones=(one.id, other.id), joined=not joined)
    return button(
        f"{'Cut' if joined else 'Join'} {one.name} and {other.name}", move, icon="link" if joined else "cross"
    )


def _drawn(view: View, scene: AnesidoraScene, pieces: dict[str, tuple[Character, Piece]]) -> Board:
    columns = max((zone.column + 1 for zone in scene.zones), default=0)
    rows = max((zone.row + 1 for zone in scene.zones), default=0)
    cells: list[Cell | None] = [None] * (rows * columns)
    for zone in scene.zones:
        right, below = (bool(other and not scene.joined(zone, other)) for other in _next_to(scene, zone))
        within = tuple(piece for character, piece in pieces.values() if scene.zone_of(character) == zone)
        cells[zone.row * columns + zone.column] = Cell(zone, within, (right, below))
    size = {"scene": scene.id, "rows": rows or 2, "columns": columns or 3}
    label = "Change the grid" if scene.zones else "Lay out Zones"
    return Board(
        scene=scene.id,
        picture=scene.picture,
        columns=columns,
        cells=tuple(cells),
        pieces=() if scene.zones else tuple(piece for _, piece in pieces.values()),
        lay_out=form_button(label, LayOutZones, args=size, icon="map") if view.seat.is_gm else None,
    )


def _piece(view: View, scene: AnesidoraScene, character: Character) -> Piece:
    done, bar = scene.doings_of(character), view.bar(character)
    # Players are sent an NPC's bar, and not its Morale.
    state = "Escaping" if done.escaping else "Beaten" if bar == 0 or is_beaten(character) else ""
    acted = "Acted" if scene.phase == "enemies" and is_enemy(character) and done.acted else ""
    return Piece(
        who=view.who(character),
        bar=bar,
        note=character.status.capitalize() if character.status != "active" else state or acted,
        hidden=isinstance(character, AnesidoraNpc) and character.hidden,
        active=scene.is_turn_of(character),
        chosen=False,
    )


def _playing(
    view: View, scene: AnesidoraScene, character: Character, actor: Character | None, hand: Hand | None
) -> Piece:
    piece = _piece(view, scene, character)
    mine = isinstance(character, Hero) and view.may(character)
    piece = altered(piece, drag=Place.slug if view.seat.is_gm else MoveToZone.slug if mine else "")
    if character == actor:
        return altered(piece, chosen=True)
    if (
        isinstance(actor, Hero)
        and isinstance(character, AnesidoraNpc)
        and character.enemy
        and hand
        and hand.weapon
    ):
        attack = Attack(target=character.id, weapon=hand.weapon)
        chance = attack.preview(view.turned_to({"character": actor.id}))
        aim = None if view.knows(character, KNOWN) else button("", Target(npc=character.id))
        return altered(
            piece, verb="Target", dial="target", tap=aim, note=piece.note or (chance.hint if chance else "")
        )
    if isinstance(actor, AnesidoraNpc) and hand and hand.strikes and is_enemy(actor) != is_enemy(character):
        attackers = enemies.strikers(view.state, actor, character)
        if actor in attackers or (attackers and hand.together):
            strike = button(
                "", enemies.NpcAttack(target=character.id, group=hand.together), character=actor.id
            )
            count = f" ×{len(attackers)}" if hand.together and attackers[1:] else ""
            return altered(piece, verb="Attack", tap=strike, note=f"Attack{count}")
    return altered(piece, verb="Act for", dial="character") if character in view.playable else piece


def _going(view: View, scene: AnesidoraScene, cell: Cell, actor: Character, reach: dict[str, Way]) -> Cell:
    zone = cell.zone
    if scene.zone_of(actor) == zone:
        return altered(cell, here=True)
    if not isinstance(actor, Hero):
        place = Place(zone=zone.id, group=hands.together(view, actor))
        return altered(cell, move=button("Move here", place, character=actor.id)) if view.seat.is_gm else cell
    way, here = reach.get(zone.id), scene.zone_of(actor)
    if way is None or here is None:
        return altered(cell, note="No way there")
    if way.too_far or not (scene.phase == "idle" or scene.is_turn_of(actor) or scene.must_escape(actor)):
        return altered(cell, note=f"{counted(len(scene.routes(here)[zone.id]), 'Zone')} away")
    end = way.route[-1]
    verb = "Run" if way.needs_run else "Move"
    stop = "" if not way.stopped else "an enemy stops you" if end == zone else f"stopped at {end.name}"
    hint = dotted(f"−{-RUNNING_DICE} dice" if way.needs_run else "", stop)
    move = MoveToZone(zone=zone.id, run=way.needs_run)
    label = f"{verb} here" if end == zone else f"{verb} this way"
    return altered(
        cell, move=button(label, move, character=actor.id, hint=hint, style="quiet" if way.needs_run else "")
    )
