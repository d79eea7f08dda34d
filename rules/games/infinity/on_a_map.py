"""The map shows Movement, and who is within the Zone of Control. It knows nothing of Line of Fire."""

from rules.core.characters import Character
from rules.core.ground import Ground, Ring, Walk
from rules.core.state import State
from rules.core.view import View
from rules.games.infinity.options import InfinityOptions
from rules.games.infinity.scene import Conflict, in_the_open, side_of
from rules.games.infinity.sheet import Sheet
from rules.maps.units import measure, whole
from rules.values.words import clipped, dotted, listed


def inches_between(state: State, one: str | None, other: str | None) -> int | None:
    return state.map.between(one, other, "inches") if state.map else None


def is_near(state: State, inches: int) -> bool:
    return inches <= state.one(InfinityOptions).zone_of_control


def standing(state: State, inches: int) -> str:
    where = "in the Zone of Control" if is_near(state, inches) else "only with Line of Fire"
    return f"{measure(inches, 'inches')} away, {where}"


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
        """Opponents who would have the character in their Zone of Control where the walk ends."""
        side, scene = side_of(state.needed(Sheet, walk.character.id)), state.current(Conflict)
        opponents = (one for one in in_the_open(state) if side_of(one) != side and scene.in_action(one))
        return [
            one
            for one in opponents
            if (at := walk.map.seen_at(one.id))
            and is_near(state, whole(walk.map.distance(at, walk.end, "inches")))
        ]
