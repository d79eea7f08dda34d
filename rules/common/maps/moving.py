"""Moving a token."""

from typing import Annotated

from pydantic import Field

from rules.common.maps.drawing import map_of, require_inside
from rules.common.maps.exploring import explored_by
from rules.core.characters import Character
from rules.core.documents import Scene
from rules.core.events import Happened, Noted
from rules.core.ground import FREE, Walk
from rules.core.maps import Map
from rules.core.moves import Move, Proposal
from rules.core.table import Table
from rules.maps.geometry import Point
from rules.maps.sight import Eye
from rules.values.audience import Seat
from rules.values.model import Id, Phrase
from rules.values.refusal import Refusal

MOST_BENDS = 20
Bends = Annotated[tuple[Point, ...], Field(max_length=MOST_BENDS)]


def walk_of(map: Map, seat: Seat, character: Character, to: Point, gait: str, via: Bends = ()) -> Walk:
    """Refuses what no game allows. Only a GM moves a token through a wall, or into or out of the fog."""
    start = map.place_of(character.id) if seat.is_gm else map.seen_at(character.id)
    if start is None:
        raise Refusal("no_token", f"{character.name} is not in sight on this map.")
    walk = Walk(map, character, start, to, gait, via)
    require_inside(map, *via, to)
    if seat.is_gm:
        return walk
    # The fog comes first, so that no refusal tells of a wall beneath it.
    if not all(map.is_known(point) for point in (*via, to)):
        if map.sight:
            raise Refusal("in_fog", "The party has not seen that place yet.")
        raise Refusal("in_fog", "That is under the fog. Ask the GM to uncover it.")
    if map.conceals(character.id, to):
        raise Refusal(
            "in_fog", f"No hero sees that place now, so the party would lose sight of {character.name}."
        )
    if not all(map.can_step(*leg) for leg in walk.legs):
        raise Refusal("blocked", "A wall or a shut door is in the way.")
    return walk


def discreetly(table: Table, walk: Walk) -> Table:
    """How far a token went would say where in the fog it was or is."""
    if any(walk.map.conceals(walk.character.id, point) for point in (walk.start, *walk.via, walk.end)):
        return table.relay(table.attempt.order.but(audience="gm"))
    return table


def put_token(table: Table, character: str, to: Point, via: Bends = ()) -> None:
    """For a game's own rules, such as a push, on the map in play. A hero looks around at each bend."""
    map = table.state.map
    assert map
    if character in map.by_id("watchers"):
        bends = (map.bounds.nearest(point.x, point.y) for point in via)
        map = explored_by(map, (Eye((at.x, at.y), map.reach_of(character)) for at in bends))
    table.put(map.moving(character, to))
    table.game.ground.arrived(table, character)


class MoveToken(Move):
    """Move the character's token, and pay what the game asks. The `gait` "free" only corrects its place."""

    slug = "move_token"
    caption = "Move a token"

    to: Point
    # The corners that its way bends at.
    via: Bends = ()
    gait: Phrase = ""
    # By default, the scene in play.
    scene: Id | None = None
    # Stop before a roll, with a refusal that gives its chance and the move that makes it.
    warn: bool = False

    def _read(self, table: Table) -> tuple[Scene, Walk]:
        scene = table.find(Scene, self.scene or table.state.scene.id)
        if self.gait not in ("", FREE, *dict(table.game.ground.gaits)):
            raise Refusal("invalid", f"{table.game.name} has no such way of moving.", field="gait")
        map, character = map_of(table, scene), table.actor(Character)
        return scene, walk_of(map, table.seat, character, self.to, self.gait, self.via)

    def proposal(self, table: Table) -> Proposal | None:
        """Where moving costs something, a player's correction needs the GM's word."""
        scene, walk = self._read(table)
        if self.gait == FREE and walk.start != walk.end and _costs(table, scene):
            return Proposal("Correct a position", f"{walk.in_words}, at no cost")
        return None

    def play(self, table: Table) -> None:
        scene, walk = self._read(table)
        if walk.start == walk.end:
            return
        table = discreetly(table, walk)
        if scene.playing and self.gait != FREE:
            _walk(table, walk, warn=self.warn)
            return
        table.put(walk.map.moving(walk.character.id, self.to))
        text = f"{walk.character.name} is put {walk.in_words} away, at no cost."
        table.emit(Happened(text=text) if _costs(table, scene) else Noted(text=text), about=[scene])


def _costs(table: Table, scene: Scene) -> bool:
    return scene.playing and table.game.ground.charges(table.state)


def _walk(table: Table, walk: Walk, *, warn: bool) -> None:
    ground = table.game.ground
    if payment := ground.payment(table.state, walk, by_gm=table.seat.is_gm):
        order = payment.order()
        if warn and (risk := ground.risk(table, payment)):
            retry = {"label": "Roll", "move": order.move, "args": order.args}
            raise Refusal("needs_a_roll", risk, retry=retry)
        payment.play(table.relay(table.attempt.order.but(move=order.move, args=order.args)))
    else:
        table.note(f"{walk.character.name} moves {walk.in_words}.")
    if not (payment and ground.payment_moves_token):
        put_token(table, walk.character.id, walk.end, walk.via)
