"""Exact odds of a dice expression."""

from rules.dice.odds.chart import Bar, histogram, percent
from rules.dice.odds.cost import Plan, plan
from rules.dice.odds.exact import Odds, odds, odds_of

__all__ = ["Bar", "Odds", "Plan", "histogram", "odds", "odds_of", "percent", "plan"]
