"""Finds the sheet value that an @name means."""

import re
import unicodedata
from collections.abc import Mapping
from difflib import get_close_matches

from rules.dice.arithmetic import within_limit
from rules.dice.text import PLAIN, Source
from rules.dice.tree import Variable
from rules.words import folded


def look_up(variable: Variable, variables: Mapping[str, int], source: Source) -> int:
    name = variable.name
    matches = (
        [name]
        if name in variables
        else [each for each in variables if variable_key(each) == variable_key(name)]
    )
    matches = matches or [
        each for each in variables if folded(variable_key(each)) == folded(variable_key(name))
    ]
    values = {variables[each] for each in matches}
    if len(values) == 1:
        return int(within_limit(values.pop()))
    if values:
        message = f"More than one value is called @{name}. Spell it exactly."
        raise source.mistake(message, variable.place, *map(_spelled, matches))
    known = {variable_key(each): each for each in variables}
    guesses = [_spelled(known[key]) for key in get_close_matches(variable_key(name), known, cutoff=0.7)]
    if (dice := re.fullmatch(r"(.+)(d[0-9]+\w*)", variable_key(name))) and dice[1] in known:
        guesses = [f"({_spelled(known[dice[1]])}){dice[2]}"]
    raise source.mistake(f"There is no value called @{name}.", variable.place, *guesses)


def variable_key(name: str) -> str:
    words = name.translate(PLAIN).replace("_", " ").casefold().split()
    return unicodedata.normalize("NFC", " ".join(words))


def _spelled(name: str) -> str:
    return f"@{name}" if re.fullmatch(r"\w+", name) else f"@{{{name}}}"
