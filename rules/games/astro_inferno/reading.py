"""Reading a d20 against a goal."""

from fractions import Fraction
from itertools import count
from typing import Literal, Self

from rules.values.model import Value

Outcome = Literal["perfect", "success", "failure", "botch"]

SIDES = 20
HIGHEST_SUCCESS = 16
# A story point for each full step of margin; a strain takes a step off; panic divides the goal by it.
STEP = 5


def strain_cost(die: int, *, kink: bool) -> int:
    """In Sanity. The kink halves it, rounded up."""
    return -(-die // 2) if kink else die


class Reading(Value):
    # After any panic.
    goal: int
    die: int = 0
    modifier: int = 0
    claims: int = 0
    required: int = 0
    panic: bool = False
    strains: int = 0
    # The player accepted an offering.
    given_up: bool = False

    @classmethod
    def of(
        cls, goal: int, *, modifier: int = 0, claims: int = 0, required: int = 0, panic: bool = False
    ) -> Self:
        if panic:
            return cls(goal=goal // STEP, modifier=modifier, panic=True)
        return cls(goal=goal, modifier=modifier, claims=claims, required=required)

    @property
    def result(self) -> int:
        return max(1, self.die + self.modifier - STEP * self.strains)

    @property
    def hits(self) -> bool:
        return self.die == 1 or (self.die != SIDES and self.result <= min(self.goal, HIGHEST_SUCCESS))

    @property
    def from_the_die(self) -> int:
        if self.panic or not self.hits:
            return 0
        return max(0, 2 * (self.goal // STEP) if self.die == 1 else (self.goal - self.result) // STEP)

    @property
    def earned(self) -> int:
        return self.from_the_die + self.claims if self.hits else 0

    @property
    def outcome(self) -> Outcome:
        if self.given_up:
            return "failure"
        if not self.hits:
            return "botch" if self.die == SIDES or self.panic else "failure"
        if self.earned < self.required:
            return "failure"
        return "perfect" if self.die == 1 else "success"

    @property
    def succeeded(self) -> bool:
        return self.outcome in ("perfect", "success")

    @property
    def story_points(self) -> int:
        return self.earned - self.required if self.succeeded else 0

    @property
    def skill_points(self) -> int:
        return int(self.die == 1 or (self.die == SIDES and not self.panic))

    def strained(self, times: int = 1) -> Self:
        return self.but(strains=self.strains + times)

    def _beats(self, other: "Reading") -> bool:
        return (self.succeeded, self.story_points) > (other.succeeded, other.story_points)

    @property
    def strains_to_gain(self) -> int | None:
        """The fewest further strains that would improve the outcome or the points, if any number would."""
        if not self.strained(self.result // STEP + 1)._beats(self):
            return None
        # Nothing changes while the result is above the highest success.
        first = max(1, (self.result - HIGHEST_SUCCESS) // STEP)
        return next(times for times in count(first) if self.strained(times)._beats(self))

    @property
    def chance(self) -> Fraction:
        """Of a success or a perfect, before any strain."""
        return Fraction(sum(self.but(die=die).succeeded for die in range(1, SIDES + 1)), SIDES)
