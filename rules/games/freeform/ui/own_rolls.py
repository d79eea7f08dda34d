"""The buttons of a campaign's own rolls, each with the chance of every outcome."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from rules.core.state import State
from rules.core.view import View
from rules.games.freeform.definition import OwnGame
from rules.games.freeform.outcomes import Try, chances
from rules.games.freeform.rolling import MakeOwnRoll, Use, numbers_by_key, uses
from rules.games.freeform.sheet import Sheet
from rules.ui.controls import button, percent
from rules.ui.rolls import Chance, Rollable
from rules.values.model import LARGEST
from rules.values.words import in_figures

# Each different try takes up to a tenth of a second, so a sheet's further ones show no chances.
MOST_TRIES = 40


@dataclass(frozen=True)
class Settings:
    """What is set for the next roll. Each is None in a game that has no use for it."""

    modifier: int = 0
    difficulty: int | None = None
    advantage: int | None = None
    # Whether the difficulty was set by hand, and so holds for every roll.
    is_set: bool = False

    @classmethod
    def of(cls, view: View, game: OwnGame) -> "Settings":
        usual = next((roll.difficulty for roll in game.rolls if "difficulty" in roll.keys), None)
        has_edges = any(roll.advantage or roll.disadvantage for roll in game.rolls)
        return cls(
            modifier=view.dial("modifier", 0, -100, 100),
            difficulty=None if usual is None else view.dial("difficulty", usual, -LARGEST, LARGEST),
            advantage=view.dial("advantage", 0, -1, 1) if has_edges else None,
            is_set="difficulty" in view.dials,
        )

    def for_a(self, use: Use) -> dict[str, Any]:
        difficulty = self.difficulty if self.is_set and "difficulty" in use.roll.keys else None
        given = {
            "modifier": self.modifier or None,
            "difficulty": difficulty,
            "advantage": self.advantage or None,
        }
        return {name: value for name, value in given.items() if value is not None}


def rollables(game: OwnGame, sheet: Sheet, state: State, settings: Settings) -> Iterator[Rollable]:
    numbers, tried = numbers_by_key(sheet, state), set[Try]()
    for use in uses(game, sheet.kind):
        how = settings.for_a(use)
        attempt = Try.of(use.roll, numbers, numbers.get(use.key, 0), **how)
        if len(tried) < MOST_TRIES:
            tried.add(attempt)
        found = chances(attempt) if attempt in tried else ()
        not_bad = sum((chance for outcome, chance in found if outcome.tone != "bad"), Fraction())
        yield Rollable(
            use.id,
            button(use.name, MakeOwnRoll(using=use.id, **how), character=sheet.id),
            chance=percent(not_bad) if found else None,
            score=in_figures(numbers[use.key]) if use.key else attempt.in_numbers,
            barred=attempt.fault(),
            outcomes=tuple(Chance(outcome.name, outcome.tone, percent(chance)) for outcome, chance in found),
        )
