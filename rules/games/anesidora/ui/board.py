"""The Zones as a seat sees them, with what its character can do there."""

from rules.common.targeting import Target
from rules.core.characters import Character
from rules.core.view import View
from rules.games.anesidora.attacks import Attack
from rules.games.anesidora.challenges import RUNNING_COST
from rules.games.anesidora.movement import MoveToZone, Place, Way, cancels_escape, ways
from rules.games.anesidora.scene import AnesidoraScene
from rules.games.anesidora.sheet import AnesidoraNpc, Hero
from rules.games.anesidora.ui import toolbar
from rules.games.anesidora.ui.grid import Board, Cell, grid, piece_of
from rules.games.anesidora.ui.toolbar import Toolbar
from rules.games.anesidora.zones import Zone
from rules.ui.controls import Control, button, form_button
from rules.ui.tokens import Token
from rules.values.audience import KNOWN
from rules.values.model import altered
from rules.values.words import counted, dotted


def board(view: View) -> Board | None:
    """Without Zones, the cast stands on the stage as in any game."""
    scene, actor = view.state.current(AnesidoraScene), toolbar.actor(view)
    if not scene.zones:
        return None
    hand = toolbar.toolbar_of(view, actor)
    pieces = {c.id: (c, _playing(view, scene, c, actor, hand)) for c in view.state.present(Character)}
    drawn = grid(view, scene, pieces)
    reach = ways(view.state, actor) if isinstance(actor, Hero) else {}
    cells = tuple(
        (cell and actor and _going(view, scene, cell, actor, reach)) or cell for cell in drawn.cells
    )
    return altered(drawn, cells=cells)


def _playing(
    view: View, scene: AnesidoraScene, character: Character, actor: Character | None, hand: Toolbar | None
) -> Token:
    piece = piece_of(view, scene, character)
    mine = isinstance(character, Hero) and view.may(character)
    piece = altered(piece, drag=Place.slug if view.seat.is_gm else MoveToZone.slug if mine else "")
    if character == actor:
        return altered(piece, chosen=True)
    aimed = character.id == view.dials.get("target")
    armed = hand and hand.weapon
    if armed and isinstance(actor, Hero) and isinstance(character, AnesidoraNpc) and character.enemy:
        attack = Attack(target=character.id, weapon=toolbar.weapon_against(view, actor, character).id)
        chance = attack.preview(view.turned_to({"character": actor.id}))
        aim = None if view.knows(character, KNOWN) else button("", Target(npc=character.id))
        piece = altered(piece, aimed=aimed, note=piece.note or (chance.hint if chance else ""))
        return piece if aimed and not aim else altered(piece, verb="Target", dial="target", tap=aim)
    strikes = hand and hand.strikes
    if isinstance(actor, AnesidoraNpc) and strikes and (strike := toolbar.strike(view, actor, character)):
        return altered(piece, verb="Attack", tap=strike, note=f"Attack · {strike.hint}", aimed=aimed)
    return altered(piece, verb="Act for", dial="character") if character in view.playable else piece


def _going(view: View, scene: AnesidoraScene, cell: Cell, actor: Character, reach: dict[str, Way]) -> Cell:
    zone = cell.zone
    if scene.zone_of(actor) == zone:
        return altered(cell, here=True)
    if not isinstance(actor, Hero):
        place = Place(zone=zone.id, group=toolbar.together(view, actor))
        return altered(cell, move=button("Move here", place, character=actor.id)) if view.seat.is_gm else cell
    way, here = reach.get(zone.id), scene.zone_of(actor)
    may_move = scene.phase == "idle" or scene.is_turn_of(actor) or scene.must_escape(actor)
    if way and may_move and not way.too_far:
        return altered(cell, move=_step(view, actor, zone, way))
    if view.seat.is_gm:
        return altered(
            cell, move=button("Place here", Place(zone=zone.id), character=actor.id, style="quiet")
        )
    if way is None or here is None:
        return altered(cell, note="No way there")
    return altered(cell, note=f"{counted(len(scene.routes(here)[zone.id]), 'Zone')} away")


def _step(view: View, hero: Hero, zone: Zone, way: Way) -> Control:
    end = way.route[-1]
    label = f"{way.verb} {'here' if end == zone else 'this way'}"
    move = MoveToZone(zone=zone.id, run=way.needs_run)
    if cancels_escape(view.state, hero, end):
        # Its form has the warning.
        args = {**move.order().args, "cancel_escape": True}
        return form_button(
            label, MoveToZone, args=args, character=hero.id, hint="cancels Escape", style="quiet"
        )
    stop = "" if not way.stopped else "you stop here" if end == zone else f"stopped at {end.name}"
    hint = dotted(RUNNING_COST if way.needs_run else "", stop)
    return button(label, move, character=hero.id, hint=hint, style="quiet" if way.needs_run else "")
