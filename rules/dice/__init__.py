"""Dice and their notation. The odds are in `rules.dice.odds`, apart, because icepool is slow to import."""

from rules.dice.checks import check
from rules.dice.rolled import Face, Mark, Rolled, Term
from rules.dice.roller import roll
from rules.dice.source import Dice, Die, RandomDice, TypedDice, d

__all__ = ["Dice", "Die", "Face", "Mark", "RandomDice", "Rolled", "Term", "TypedDice", "check", "d", "roll"]
