"""Moving a token."""

from rules.audience import Seat
from rules.characters import Character
from rules.command import Move
from rules.common.maps.drawing import map_of
from rules.documents import Scene
from rules.events import Happened, Noted
from rules.geometry import Point
from rules.ground import FREE, Walk
from rules.maps import Map
from rules.model import Id, Phrase
from rules.refusal import Refusal
from rules.table import Table


def walk_of(map: Map, seat: Seat, character: Character, to: Point, gait: str) -> Walk:
    """Refuses what no game allows. Only a GM moves a token into or out of the fog."""
    start = map.place_of(character.id) if seat.is_gm else map.seen_at(character.id)
    if start is None:
        raise Refusal("no_token", f"{character.name} is not in sight on this map.")
    if not map.bounds.holds(to):
        raise Refusal("off_the_map", "That is off the map.")
    if map.in_fog(to) and not seat.is_gm:
        raise Refusal("in_fog", "That is under the fog. Ask the GM to uncover it.")
    return Walk(map, character, start, to, gait)


def put_token(table: Table, character: str, to: Point) -> None:
    """For a game's own rules, such as a push, on the map in play."""
    assert table.state.map
    table.put(table.state.map.moving(character, to))
    table.game.ground.arrived(table, character)


class MoveToken(Move):
    """Move the character's token, and pay what the game asks. The `gait` "free" only corrects its place."""

    slug = "move_token"
    caption = "Move a token"

    to: Point
    gait: Phrase = ""
    # By default, the scene in play.
    scene: Id | None = None

    def play(self, table: Table) -> None:
        scene, ground = table.find(Scene, self.scene or table.state.scene.id), table.game.ground
        if self.gait not in ("", FREE, *dict(ground.gaits)):
            raise Refusal("invalid", f"{table.game.name} has no such way of moving.", field="gait")
        walk = walk_of(map_of(table, scene), table.seat, table.actor(Character), self.to, self.gait)
        if walk.start == walk.end:
            return
        # How far a token went would say where in the fog it was or is.
        if walk.map.in_fog(walk.start) or walk.map.in_fog(walk.end):
            table = table.relay(table.attempt.order.but(audience="gm"))
        if scene.playing and self.gait != FREE:
            _walk(table, walk)
            return
        table.put(walk.map.moving(walk.character.id, self.to))
        text = f"{walk.character.name} is put {walk.in_words} away, at no cost."
        unpaid = scene.playing and ground.charges(table.state)
        table.emit(Happened(text=text) if unpaid else Noted(text=text), about=[scene])


def _walk(table: Table, walk: Walk) -> None:
    if payment := table.game.ground.payment(table.state, walk, by_gm=table.seat.is_gm):
        order = payment.order()
        payment.play(table.relay(table.attempt.order.but(move=order.move, args=order.args)))
    else:
        table.emit(Noted(text=f"{walk.character.name} moves {walk.in_words}."))
    put_token(table, walk.character.id, walk.end)
