"""What people do on a map without changing it. A gesture is passed on at once, and never stored."""

from typing import Literal

from rules.common.maps.moving import Bends, walk_of
from rules.core.characters import Character
from rules.core.ground import FREE
from rules.core.maps import Map
from rules.core.state import State
from rules.core.view import View
from rules.maps.geometry import Point
from rules.values.audience import OUTSIDER, Seat
from rules.values.model import Id, Phrase, Value
from rules.values.refusal import Refusal


class Gesture(Value):
    """An "aim" only asks what a move would cost. A "drag" also shows it, until its "release"."""

    kind: Literal["ping", "aim", "drag", "release"]
    map: Id
    at: Point
    token: Id | None = None
    gait: Phrase = ""
    via: Bends = ()

    def reach(self, state: State, seat: Seat) -> Literal["all", "gm"] | None:
        """Who is shown it, if anyone."""
        map, character = state.get(Map, self.map), state.get(Character, self.token)
        if not (map and state.sees(seat, map.id)) or self.kind == "aim" or seat.role == "spectator":
            return None
        in_the_open = state.sees(OUTSIDER, map.id)
        if self.kind != "ping":
            if not (character and state.sees(seat, character.id) and character.editable_by(seat)):
                return None
            in_the_open &= state.sees(OUTSIDER, character.id) and map.seen_at(character.id) is not None
            in_the_open &= self.kind == "release" or not map.conceals(character.id, self.at)
        return "all" if in_the_open else "gm"

    def remark(self, view: View) -> str:
        """For the one who makes it: the cost of the move, or why it would be refused."""
        map, character = view.state.get(Map, self.map), view.state.get(Character, self.token)
        if not (map and character and view.may(character) and map is view.state.map):
            return ""
        try:
            walk = walk_of(map, view.seat, character, self.at, self.gait, self.via)
        except Refusal as refusal:
            return refusal.message
        return "at no cost" if self.gait == FREE else view.game.ground.remark(view, walk)
