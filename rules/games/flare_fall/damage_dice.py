"""A weapon's damage dice, every one of which explodes."""

from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import Annotated

from pydantic import AfterValidator

from rules.dice.sums import plain_sum
from rules.values.model import LARGEST

MOST_DICE = 20
MOST_SIDES = 999
# Past this much damage still needed, no chance is shown.
_FURTHEST = 120


@dataclass(frozen=True)
class DamageDice:
    sides: tuple[int, ...]
    bonus: int

    @classmethod
    def read(cls, text: str) -> "DamageDice":
        dice = plain_sum(text)
        if not (dice and all(2 <= sides <= MOST_SIDES for sides in dice.sides)) or abs(dice.bonus) > LARGEST:
            raise ValueError("Damage is dice and a bonus, such as 2d4 or 1d8+2. Every die explodes.")
        if len(dice.sides) > MOST_DICE:
            raise ValueError(f"Damage has a limit of {MOST_DICE} dice.")
        return cls(dice.sides, dice.bonus)

    def plus(self, bonus: int) -> "DamageDice":
        return DamageDice(self.sides, self.bonus + bonus)

    def __str__(self) -> str:
        dice = "+".join(f"{self.sides.count(sides)}d{sides}!" for sides in dict.fromkeys(self.sides))
        return f"{dice}{self.bonus:+}" if self.bonus else dice

    def chance(self, at_least: int) -> Fraction | None:
        need = at_least - self.bonus
        return 1 - sum(_totals_below(self.sides, need), Fraction(0)) if need <= _FURTHEST else None


@lru_cache(maxsize=1024)
def _totals_below(dice: tuple[int, ...], limit: int) -> tuple[Fraction, ...]:
    """The chance of each total under the limit. Explosions only add, so these are exact."""
    if not dice:
        return tuple(Fraction(total == 0) for total in range(limit))
    sides, rest = dice[0], _totals_below(dice[1:], limit)
    totals: list[Fraction] = []
    for total in range(limit):
        exploded = totals[total - sides] if total >= sides else 0
        totals.append((sum(rest[max(0, total - sides + 1) : total], Fraction(0)) + exploded) / sides)
    return tuple(totals)


Damage = Annotated[str, AfterValidator(lambda text: str(DamageDice.read(text)))]
