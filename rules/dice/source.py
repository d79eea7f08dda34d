"""Where faces come from: a generator, real dice on a real table, or an earlier roll."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from rules.values import limits
from rules.values.refusal import Refusal


@dataclass(frozen=True)
class Die:
    name: str
    high: int
    low: int = 1
    # For a die with symbols and not numbers: the one on each side, lowest side first.
    symbols: tuple[str, ...] = ()
    # Whose it is or what it decides, where one command asks for several alike.
    purpose: str = ""

    def shows(self, face: int) -> bool:
        return self.low <= face <= self.high


def d(sides: int) -> Die:
    return Die(f"d{sides}", sides)


class Dice:
    """Hands out faces for one command and remembers them."""

    typed = False

    def __init__(self) -> None:
        self.faces: list[int] = []

    def roll(self, die: Die) -> int:
        return self.roll_many(die, 1)[0]

    def roll_first_of(self, die: Die, count: int) -> int:
        """One die, but whoever types in real dice is asked for all of them at once."""
        self.faces.append(self._next(die, count))
        return self.faces[-1]

    def roll_many(self, die: Die, count: int) -> tuple[int, ...]:
        if len(self.faces) + count > limits.DICE_PER_COMMAND:
            raise Refusal("limit", f"That takes more than the limit of {limits.DICE_PER_COMMAND:,} dice.")
        for still_needed in range(count, 0, -1):
            self.faces.append(self._next(die, still_needed))
        return tuple(self.faces[len(self.faces) - count :])

    @property
    def has_spare_faces(self) -> bool:
        """Whether more faces were typed in than have been used so far."""
        return False

    def finish(self) -> None:
        """Called once the command has all the dice it wants."""

    def _next(self, die: Die, still_needed: int) -> int:
        raise NotImplementedError


class RandomDice(Dice):
    def __init__(self, generator: Random) -> None:
        super().__init__()
        self._generator = generator

    def _next(self, die: Die, still_needed: int) -> int:
        return self._generator.randint(die.low, die.high)


class TypedDice(Dice):
    """Faces read off real dice, in the order rolled."""

    typed = True

    def __init__(self, faces: Sequence[int]) -> None:
        super().__init__()
        self._given = faces

    @property
    def has_spare_faces(self) -> bool:
        return len(self._given) > len(self.faces)

    def finish(self) -> None:
        if self.has_spare_faces:
            raise Refusal(
                "too_many_dice",
                f"Too many faces: you gave {len(self._given)} and this takes {len(self.faces)}.",
            )

    def _next(self, die: Die, still_needed: int) -> int:
        if len(self.faces) == len(self._given):
            wanted = {"name": die.name, "low": die.low, "high": die.high, "count": still_needed}
            extras = {"symbols": list(die.symbols), "purpose": die.purpose}
            raise Refusal(
                "dice_needed",
                f"Roll {still_needed} × {die.name} ({die.low} to {die.high}) and give the "
                + ("face." if still_needed == 1 else "faces."),
                die=wanted | {name: value for name, value in extras.items() if value},
            )
        face = self._given[len(self.faces)]
        if not die.shows(face):
            raise Refusal(
                "impossible_face", f"A {die.name} cannot show {face}: it goes from {die.low} to {die.high}."
            )
        return face


class ReplayedDice(Dice):
    """The faces of an earlier roll again. `extra` rolls any more that are needed; a surplus is dropped."""

    def __init__(self, faces: Sequence[int], *, typed: bool, extra: Dice | None = None) -> None:
        super().__init__()
        self.typed = typed
        self._earlier = faces
        self._extra = extra

    def _next(self, die: Die, still_needed: int) -> int:
        place = len(self.faces)
        if place < len(self._earlier) and die.shows(self._earlier[place]):
            return self._earlier[place]
        if self._extra is None:
            raise Refusal("other_dice", "It would now take other dice.")
        return self._extra.roll_first_of(die, still_needed)
