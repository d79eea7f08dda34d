"""What one of a campaign's own rolls comes to, and the exact chance of each outcome."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from math import inf, lcm

from rules.dice.checks import check
from rules.dice.formulas import parsed, with_values
from rules.dice.text import read
from rules.dice.throws import Sight, Throws, Watch, Ways
from rules.dice.variables import variable_key
from rules.games.freeform.answers import or_zero
from rules.games.freeform.definition import Outcome, OwnRoll
from rules.values.refusal import Refusal
from rules.values.words import in_figures, signed

# Dice that explode or are rerolled go to the dice tray's odds, with a tenth of its time.
_MOST_STEPS = 100_000


@dataclass(frozen=True)
class Band:
    outcome: Outcome
    low: float
    high: float

    @property
    def in_words(self) -> str:
        low, high = (in_figures(int(end)) if abs(end) < inf else "" for end in (self.low, self.high))
        span = f"{low} to {high}" if low and high and low != high else low if low == high else ""
        span = span or (f"{low} or more" if low else f"{high} or less" if high else "anything")
        by = {"total": "", "highest": "a highest die of ", "faces": ""}[self.outcome.reads]
        return f"{span} showing {self.outcome.face}" if self.outcome.reads == "faces" else by + span


@dataclass(frozen=True)
class Try:
    """One roll as it is about to be made."""

    roll: OwnRoll
    # The sheet's numbers that it uses, by `variable_key`, with the value and the difficulty.
    numbers: tuple[tuple[str, int], ...]
    # Added to the total.
    bonus: int = 0
    advantage: int = 0
    # The part of the value that is a modifier.
    raised_by: int = 0

    @classmethod
    def of(
        cls,
        roll: OwnRoll,
        sheet: Mapping[str, int],
        value: int,
        *,
        modifier: int = 0,
        difficulty: int | None = None,
        advantage: int = 0,
    ) -> "Try":
        # Added to a total that no outcome reads, it would do nothing.
        readings = {outcome.reads for outcome in roll.outcomes}
        to_the_value = roll.modifier_adds_to == "value" or ("highest" in readings and "total" not in readings)
        known = {**sheet, "value": value + modifier * to_the_value}
        known["difficulty"] = roll.difficulty if difficulty is None else difficulty
        numbers = tuple((key, known.get(key, 0)) for key in sorted({*roll.keys, "value"}))
        return cls(roll, numbers, 0 if to_the_value else modifier, advantage, modifier if to_the_value else 0)

    @cached_property
    def dice(self) -> str:
        return with_a_bonus(self._written, self.bonus)

    @property
    def _written(self) -> str:
        roll = self.roll
        usual = {1: roll.advantage, -1: roll.disadvantage}.get(self.advantage) or roll.dice
        return roll.no_dice if roll.no_dice and dict(self.numbers)["value"] <= 0 else usual

    @cached_property
    def variables(self) -> dict[str, int]:
        """By the names that its dice spell."""
        return {name: dict(self.numbers)[variable_key(name)] for name in parsed(self._written)[1]}

    @property
    def in_numbers(self) -> str:
        return with_values(self.dice, dict(self.numbers))

    def fault(self) -> str:
        """Why it cannot be rolled with these numbers, if it cannot."""
        return _fault(self.dice, tuple(self.variables.items()))

    @cached_property
    def watch(self) -> Watch:
        outcomes = self.roll.outcomes
        faces = tuple(sorted({one.face for one in outcomes if one.reads == "faces"}))
        readings = {one.reads for one in outcomes}
        return Watch("total" in readings or "highest" not in readings, "highest" in readings, faces)

    @cached_property
    def bands(self) -> tuple[Band, ...]:
        """Those that go by natural faces first, since they outrank the rest."""
        numbers = dict(self.numbers)
        bands = (
            Band(
                one,
                or_zero(one.low, numbers) if one.low else _open_end(one),
                or_zero(one.high, numbers) if one.high else inf,
            )
            for one in self.roll.outcomes
        )
        return tuple(sorted(bands, key=lambda band: band.outcome.reads != "faces"))

    def matches(self, sight: Sight) -> list[Band]:
        """The first one counts. A total that is not whole is rounded down."""

        def reading(outcome: Outcome) -> int:
            if outcome.reads == "faces":
                return sight.counts[self.watch.faces.index(outcome.face)]
            return sight.highest if outcome.reads == "highest" else sight.total // 1

        return [band for band in self.bands if band.low <= reading(band.outcome) <= band.high]

    def ways(self) -> Ways:
        """Empty if they cannot be worked out."""
        return _ways(self.dice, tuple(self.variables.items()), self.watch)


def with_a_bonus(dice: str, bonus: int) -> str:
    if not bonus:
        return dice
    source = read(dice)
    code = source.text[: len(source.code)].strip()
    # After a count of successes, a bare bonus would read as part of the target.
    return f"({code}) {signed(bonus)}" if set("<=>") & set(source.code) else f"{code} {signed(bonus)}"


@lru_cache(maxsize=1024)
def _fault(dice: str, variables: tuple[tuple[str, int], ...]) -> str:
    try:
        check(dice, dict(variables))
    except Refusal as refusal:
        return refusal.message
    return ""


@lru_cache(maxsize=1024)
def _ways(dice: str, variables: tuple[tuple[str, int], ...], watch: Watch) -> Ways:
    try:
        return Throws(dict(variables), watch).of(parsed(dice)[0])
    except Refusal:
        return {} if watch.highest or watch.faces else _by_totals(dice, dict(variables))


def _by_totals(dice: str, variables: Mapping[str, int]) -> Ways:
    # Here, since its library is slow to import.
    from rules.dice import odds

    try:
        outcomes = odds.odds_of(odds.plan(dice, variables, steps=_MOST_STEPS)).outcomes
    except Refusal:
        return {}
    whole = lcm(*(chance.denominator for _, chance in outcomes))
    return {Sight(total, 0, ()): int(chance * whole) for total, chance in outcomes}


@lru_cache(maxsize=4096)
def chances(attempt: Try) -> tuple[tuple[Outcome, Fraction], ...]:
    """In the order of the roll's outcomes. Empty if they cannot be worked out."""
    ways, found = attempt.ways(), Counter[str]()
    for sight, number in ways.items():
        for band in attempt.matches(sight)[:1]:
            found[band.outcome.id] += number
    whole = sum(ways.values())
    return tuple((one, Fraction(found[one.id], whole)) for one in attempt.roll.outcomes) if whole else ()


def _open_end(outcome: Outcome) -> float:
    """Dice that show a face, with no count given, means at least one."""
    return 1 if outcome.reads == "faces" and not outcome.high else -inf
