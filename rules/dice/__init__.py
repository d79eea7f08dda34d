"""Dice notation. The odds are in `rules.dice.odds`, apart, because icepool is slow to import."""

from rules.dice.checks import check
from rules.dice.rolled import Face, Mark, Rolled, Term
from rules.dice.roller import roll

__all__ = ["Face", "Mark", "Rolled", "Term", "check", "roll"]
