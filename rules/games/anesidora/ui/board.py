"""The Zones as a seat sees them, with what its character can do there."""

from collections import defaultdict
from collections.abc import Iterable

from rules.common.targeting import Target, is_enemy
from rules.common.ui.targets import is_opponent
from rules.core.characters import Character
from rules.core.view import View
from rules.games.anesidora.attacks import Attack
from rules.games.anesidora.challenges import RUNNING_COST
from rules.games.anesidora.movement import MoveToZone, Place, Way, cancels_escape, ways
from rules.games.anesidora.scene import AnesidoraScene
from rules.games.anesidora.sheet import AnesidoraNpc, Hero
from rules.games.anesidora.ui import toolbar
from rules.games.anesidora.ui.grid import Board, Cell, Progress, grid, piece_of, progress_in
from rules.games.anesidora.ui.toolbar import Toolbar
from rules.games.anesidora.zones import Zone
from rules.ui.controls import Control, button, form_button
from rules.ui.tokens import Token
from rules.values.audience import KNOWN
from rules.values.model import altered
from rules.values.words import counted, dotted

# In a larger crowd, the rest show their chance once they are the target.
MOST_WITH_A_CHANCE = 12


def board(view: View) -> Board | None:
    """Without Zones, the cast stands on the stage as in any game."""
    scene = view.state.current(AnesidoraScene)
    if not scene.zones:
        return None
    actor = toolbar.actor(view)
    hand = toolbar.toolbar_of(view, actor)
    armed = bool(hand and hand.weapon)
    pieces = {zone: list(tokens) for zone, tokens in view.on_stage(_pieces, armed)}
    progress = progress_in(scene)
    for character in _singled_out(view, actor, hand):
        piece = _piece(view, character.id, progress.get(character.id, Progress()), armed)
        zone = scene.zone_of(character)
        assert zone
        tokens = pieces[zone.id]
        place = next(place for place, token in enumerate(tokens) if token.who.character == character.id)
        tokens[place] = _playing(view, piece, character, actor, hand)
    drawn = grid(view, scene, pieces)
    reach = ways(view.state, actor) if isinstance(actor, Hero) else {}
    cells = tuple(
        (cell and actor and _going(view, scene, cell, actor, reach)) or cell for cell in drawn.cells
    )
    return altered(drawn, cells=cells)


def _pieces(view: View, armed: bool) -> tuple[tuple[str, tuple[Token, ...]], ...]:
    progress = progress_in(view.state.current(AnesidoraScene))
    by_zone, nothing = defaultdict(list), Progress()
    for id, zone in view.recall(_whereabouts):
        by_zone[zone].append(view.recall(_piece, id, progress.get(id, nothing), armed))
    return tuple((zone, tuple(tokens)) for zone, tokens in by_zone.items())


def _whereabouts(view: View) -> tuple[tuple[str, str], ...]:
    scene = view.state.current(AnesidoraScene)
    return tuple((one.id, zone.id) for one in view.state.present(Character) if (zone := scene.zone_of(one)))


def _piece(view: View, id: str, progress: Progress, armed: bool) -> Token:
    """`armed` says that a Hero is choosing whom to attack."""
    character = view.state.needed(Character, id)
    mine = isinstance(character, Hero) and view.may(character)
    drag = Place.slug if view.seat.is_gm else MoveToZone.slug if mine else ""
    piece = altered(piece_of(view, character, progress), drag=drag)
    if armed and is_enemy(character):
        aim = None if view.knows(character, KNOWN) else button("", Target(npc=id))
        return altered(piece, verb="Target", dial="target", tap=aim)
    return altered(piece, verb="Act for", dial="character") if view.can_play(character) else piece


def _singled_out(view: View, actor: Character | None, hand: Toolbar | None) -> Iterable[Character]:
    """Those whose tokens are not as the stage has them."""
    found = [*filter(None, [actor]), *(() if view.seat.is_gm else view.playable)]
    if actor and hand and (hand.weapon or hand.strikes):
        target = view.state.get(Character, view.dials.get("target"))
        opponents = [one for one in view.state.present(Character) if is_opponent(actor, one)]
        known = [one for one in opponents if hand.strikes or view.knows(one, KNOWN)]
        found += [*filter(None, [target]), *known[:MOST_WITH_A_CHANCE]] if hand.weapon else known
    return {one.id: one for one in found if view.state.is_present(one)}.values()


def _playing(
    view: View, piece: Token, character: Character, actor: Character | None, hand: Toolbar | None
) -> Token:
    if character == actor:
        return altered(piece, chosen=True, verb="", dial="", tap=None)
    aimed = character.id == view.dials.get("target")
    if piece.dial == "target" and isinstance(actor, Hero) and isinstance(character, AnesidoraNpc):
        attack = Attack(target=character.id, weapon=toolbar.weapon_against(view, actor, character).id)
        chance = attack.preview(view.turned_to({"character": actor.id}))
        piece = altered(piece, aimed=aimed, note=piece.note or (chance.hint if chance else ""))
        return altered(piece, verb="", dial="") if aimed and not piece.tap else piece
    strikes = hand and hand.strikes
    if isinstance(actor, AnesidoraNpc) and strikes and (strike := toolbar.strike(view, actor, character)):
        return altered(piece, verb="Attack", dial="", tap=strike, note=f"Attack · {strike.hint}", aimed=aimed)
    return piece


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
    # The Zone at the end shows its own terrain.
    terrain = "Difficult way" if any(step.difficult for step in way.route if step != zone) else ""
    hint = dotted(RUNNING_COST if way.needs_run else "", terrain, stop)
    return button(label, move, character=hero.id, hint=hint, style="quiet" if way.needs_run else "")
