"""Effect dice and weapon dice: a few plain dice and a bonus."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
from typing import Annotated

from pydantic import AfterValidator

from rules.common.rolling import numbered
from rules.dice.source import Dice, d
from rules.ui.cards import Face

# A term follows a sign or starts the text, so that d6d6 and d6+12d4 are not read as other dice.
_TERM = re.compile(r"(?:^\+?|\+)([0-9]?)d([0-9]{1,2})|([+-][0-9]{1,2})")
_SPACE_IN_A_NUMBER = re.compile(r"(?<=[0-9]) (?=[0-9])")
MOST_DICE = 9


@dataclass(frozen=True)
class PlainDice:
    sides: tuple[int, ...]
    bonus: int = 0

    @classmethod
    def read(cls, text: str) -> "PlainDice":
        text = " ".join(text.lower().replace("−", "-").split())
        text = _SPACE_IN_A_NUMBER.sub("_", text).replace(" ", "")
        terms = list(_TERM.finditer(text[:40]))
        sides = tuple(int(term[2]) for term in terms if term[2] for _ in range(int(term[1] or 1)))
        if "".join(term[0] for term in terms) != text or not 0 < len(sides) <= MOST_DICE or 0 in sides:
            raise ValueError("Write a few plain dice and a bonus, such as d6, 2d6+1 or d10+d2.")
        return cls(sides, sum(int(term[3]) for term in terms if term[3]))

    def __str__(self) -> str:
        dice = "+".join(
            f"{count if count > 1 else ''}d{sides}" for sides, count in Counter(self.sides).items()
        )
        return f"{dice}{self.bonus:+}" if self.bonus else dice

    @property
    def maximum(self) -> int:
        return max(0, sum(self.sides) + self.bonus)

    @cached_property
    def ways(self) -> Counter[int]:
        """How many ways there are to roll each total."""
        ways = Counter({self.bonus: 1})
        for sides in self.sides:
            before, ways = ways, Counter()
            for total, count in before.items():
                ways.update({total + face: count for face in range(1, sides + 1)})
        return ways

    def roll(self, dice: Dice, purpose: str) -> tuple[int, tuple[Face, ...]]:
        """Real dice of one kind are asked for together, and nobody is asked to roll a d1."""
        faces: list[int] = []
        for sides, alike in groupby(self.sides):
            count = len(list(alike))
            faces += dice.roll_many(replace(d(sides), purpose=purpose), count) if sides > 1 else [1] * count
        shown = tuple(numbered(f"d{sides}", face) for sides, face in zip(self.sides, faces, strict=True))
        return max(0, sum(faces) + self.bonus), shown


DiceText = Annotated[str, AfterValidator(lambda text: str(PlainDice.read(text)))]
