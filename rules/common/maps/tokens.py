"""The GM's moves that arrange tokens."""

from typing import Annotated, Any

from pydantic import Field

from rules.common.maps.drawing import Drawing, map_of, require_inside
from rules.common.maps.placing import spots_around, uncovered_around
from rules.common.scenes import Staging
from rules.core.characters import Character, Pc
from rules.core.maps import Map, TokenSize
from rules.core.table import Table
from rules.maps.geometry import Box, Point
from rules.values import limits
from rules.values.audience import GMS
from rules.values.model import Edit, Id, Value
from rules.values.refusal import Refusal
from rules.values.words import counted


def _require_token(map: Map, id: str) -> None:
    if map.place_of(id) is None:
        raise Refusal("no_token", "That character has no token on this map.")


class SetTokenSize(Drawing):
    """Make the character's token so many squares across."""

    slug = "set_token_size"
    caption = "Change a token’s size"

    size: Annotated[TokenSize, Edit("Squares across", presets=("1", "2", "3", "4"))]

    def drawn(self, table: Table, map: Map) -> dict[str, Any]:
        id = table.actor(Character).id
        _require_token(map, id)
        token = map.by_id("tokens")[id]
        # On a grid, its top left square stays where it is, unless its middle would meet a wall.
        shift = (self.size - token.size) * map.square / 2 if map.grid else 0
        at = map.bounds.nearest(token.at.x + shift, token.at.y + shift)
        grown = token.but(size=self.size, at=at if map.can_step(token.at, at) else token.at)
        return {"tokens": tuple(grown if each is token else each for each in map.tokens)}


class Placing(Value):
    character: Id
    to: Point


class MoveTokens(Staging):
    """Put several tokens in new places at once, at no cost."""

    slug = "move_tokens"
    caption = "Move several tokens"

    places: Annotated[tuple[Placing, ...], Field(min_length=1, max_length=limits.COMBATANTS)]

    def play(self, table: Table) -> None:
        map = map_of(table, self.staged(table))
        for place in self.places:
            _require_token(map, place.character)
            require_inside(map, place.to)
            map = map.moving(place.character, place.to)
        table.put(map)
        table.note(f"Move {counted(len(self.places), 'token')}.", to=GMS)


class SetStart(Drawing):
    """Say where the party starts, and bring it there. Whoever joins later arrives there too."""

    slug = "set_start"
    caption = "Set where the party starts"

    at: Point

    def drawn(self, table: Table, map: Map) -> dict[str, Any]:
        require_inside(map, self.at)
        entrance = Box(x=self.at.x, y=self.at.y, width=1, height=1)
        party = [token.id for token in map.tokens if table.state.get(Pc, token.id)]
        # Nobody steps around a hidden NPC, or the gap would show.
        others = (table.state.get(Character, token.id) for token in map.tokens if token.id not in party)
        taken = [at for one in others if one and not one.is_hidden and (at := map.place_of(one.id))]
        places = spots_around(map, entrance, len(party), taken)
        for id, place in zip(party, places, strict=True):
            map = map.moving(id, place)
        return dict(uncovered_around(map, places)) | {"entrance": entrance}
