"""The map shows Movement, and says who has Line of Fire and who is within the Zone of Control."""

from rules.core.characters import Character
from rules.core.ground import Ground, Ring, Walk
from rules.core.state import State
from rules.core.view import View
from rules.games.infinity.options import InfinityOptions
from rules.games.infinity.scene import Conflict, in_the_open, side_of
from rules.games.infinity.sheet import Sheet
from rules.maps.geometry import Point
from rules.maps.units import measure, whole
from rules.values.words import clipped, dotted, listed


def inches_between(state: State, one: str | None, other: str | None) -> int | None:
    return state.map.between(one, other, "inches") if state.map else None


def is_near(state: State, inches: int) -> bool:
    return inches <= state.one(InfinityOptions).zone_of_control


def has_walls(state: State) -> bool:
    return bool(state.map and state.map.knows_sight)


def notices(state: State, opponent: str, actor: str, at: Point | None = None) -> bool:
    """Whether an Action is in the opponent's Line of Fire or Zone of Control. With no tokens, it may be."""
    if not (map := state.map):
        return True
    # Under a GM's fog, being left out would say where someone is. Out of sight, it says only that.
    place = map.place_of if map.sight else map.seen_at
    if not ((here := place(opponent)) and (there := at or place(actor))):
        return True
    return is_near(state, map.gap(opponent, here, actor, there, "inches")) or map.sees(
        opponent, here, there, actor
    )


def standing(state: State, inches: int) -> str:
    far = "with Line of Fire" if has_walls(state) else "only with Line of Fire"
    return f"{measure(inches, 'inches')} away, {'in the Zone of Control' if is_near(state, inches) else far}"


def _mov(view: View, character: Character) -> tuple[int, int]:
    return view.state.needed(Sheet, character.id).mov(view.state.one(InfinityOptions))


class InfinityGround(Ground):
    unit = "inches"

    def rings(self, view: View, character: Character) -> tuple[Ring, ...]:
        first, second = _mov(view, character)
        return Ring("Move", first), Ring("Move + Move", first + second)

    def remark(self, view: View, walk: Walk) -> str:
        (first, second), inches = _mov(view, walk.character), whole(walk.length("inches"))
        takes = "one Move" if inches <= first else "Move + Move" if inches <= first + second else "too far"
        near = listed(view.who(sheet).short_name for sheet in self._watchers(view.state, walk))
        return dotted(
            f"Movement {first} then {second}: {takes}", f"{clipped(near, 40)} may react" if near else ""
        )

    def _watchers(self, state: State, walk: Walk) -> list[Sheet]:
        """Opponents whom the map would let react where the walk ends."""
        id, scene = walk.character.id, state.current(Conflict)
        side = side_of(state.needed(Sheet, id))
        opponents = (one for one in in_the_open(state) if side_of(one) != side and scene.in_action(one))
        placed = [(one, at) for one in opponents if (at := walk.map.seen_at(one.id))]
        if has_walls(state):
            return [one for one, _ in placed if notices(state, one.id, id, walk.end)]
        return [one for one, at in placed if is_near(state, walk.map.gap(one.id, at, id, walk.end, "inches"))]
