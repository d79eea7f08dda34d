"""The symbol dice: building a pool and reading it."""

from collections.abc import Sequence
from typing import Literal, Self

from rules.values.model import Value

Symbol = Literal["blank", "half", "circle", "infinity", "lightning", "valknut", "wadjet", "biohazard"]
Effect = Literal["insight", "sacrifice", "intervention", "punishment"]
Outcome = Literal["success", "failure", "pending"]
Sides = tuple[Symbol, ...]

FATE_DICE = 7
TO_SUCCEED = 4
TO_TRIGGER = 4
HALVES: dict[Symbol, int] = {"half": 1, "circle": 2, "infinity": 4}
# In the order that settles a tie between them.
EFFECTS: dict[Symbol, Effect] = {
    "lightning": "insight",
    "valknut": "sacrifice",
    "wadjet": "intervention",
    "biohazard": "punishment",
}


class Pool(Value):
    fate: int
    runes: int

    @classmethod
    def of(cls, net: int) -> Self:
        """`net` is Skill Total − Difficulty ± modifiers. A shortfall comes off the Fate Dice."""
        return cls(fate=max(0, FATE_DICE + min(0, net)), runes=max(0, net))

    @property
    def size(self) -> int:
        return self.fate + self.runes


def triggered(counts: Sequence[int]) -> Symbol | None:
    """The Fate symbol that takes effect, given how many there are of each."""
    most = max(counts)
    return list(EFFECTS)[counts.index(most)] if most >= TO_TRIGGER else None


class Reading(Value):
    """A rolled pool, and what the player chose if it called for a Sacrifice."""

    fate: Sides = ()
    runes: Sides = ()
    sacrificed: bool | None = None

    @property
    def symbols(self) -> Sides:
        return self.fate + self.runes

    @property
    def fated(self) -> Symbol | None:
        return triggered([self.symbols.count(symbol) for symbol in EFFECTS])

    @property
    def effect(self) -> Effect | None:
        return EFFECTS[self.fated] if self.fated else None

    @property
    def promoted(self) -> int:
        """Fate symbols that count as Circles."""
        return self.symbols.count(self.fated) if self.effect == "insight" or self.sacrificed else 0

    @property
    def circles(self) -> int:
        return sum(HALVES.get(symbol, 0) for symbol in self.symbols) // 2 + self.promoted

    @property
    def outcome(self) -> Outcome:
        if self.effect == "sacrifice" and not self.sacrificed:
            return "pending" if self.sacrificed is None else "failure"
        return "success" if self.circles >= TO_SUCCEED else "failure"

    @property
    def heroic(self) -> int:
        return (self.circles - TO_SUCCEED) // 2 if self.outcome == "success" else 0
