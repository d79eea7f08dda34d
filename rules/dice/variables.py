"""Finds the sheet value that an @name means."""

import re
import unicodedata
from collections.abc import Mapping
from difflib import get_close_matches
from functools import lru_cache

from rules.dice.arithmetic import within_limit
from rules.dice.text import PLAIN, Source
from rules.dice.tree import Variable
from rules.values.words import folded

# Comparing two names takes cubic time at worst.
LONGEST_GUESSED = 24


def look_up(variable: Variable, variables: Mapping[str, int], source: Source) -> int:
    name = variable.name
    key, loose_key = variable_key(name), _loose_key(name)
    matches = [name] if name in variables else [each for each in variables if variable_key(each) == key]
    matches = matches or [each for each in variables if _loose_key(each) == loose_key]
    values = {variables[each] for each in matches}
    if len(values) == 1:
        return int(within_limit(values.pop()))
    if values:
        message = f"More than one value is called @{name}. Spell it exactly."
        raise source.mistake(message, variable.place, *map(spelled, matches))
    known = {variable_key(each): each for each in variables}
    close = get_close_matches(key, known, cutoff=0.7) if len(key) <= LONGEST_GUESSED else []
    guesses = [spelled(known[each]) for each in close]
    if (dice := re.fullmatch(r"(.+)(d[0-9]+\w*)", key)) and dice[1] in known:
        guesses = [f"({spelled(known[dice[1]])}){dice[2]}"]
    raise source.mistake(f"There is no value called @{name}.", variable.place, *guesses)


def variable_key(name: str) -> str:
    return _key(name)


@lru_cache(maxsize=2048)
def _key(name: str) -> str:
    words = name.translate(PLAIN).replace("_", " ").casefold().split()
    return unicodedata.normalize("NFC", " ".join(words))


@lru_cache(maxsize=2048)
def _loose_key(name: str) -> str:
    return folded(variable_key(name))


def spelled(name: str) -> str:
    return f"@{name}" if re.fullmatch(r"\w+", name) else f"@{{{name}}}"
