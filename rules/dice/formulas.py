"""The notation's arithmetic by itself, for numbers that are worked out from others."""

import math
import re
from collections.abc import Container, Mapping
from functools import lru_cache

from rules.dice.parser import parse
from rules.dice.roller import value_of
from rules.dice.tree import Node, Pool, Variable, walk
from rules.dice.variables import spelled, variable_key

_NAME = re.compile(r"@(?:\{([^{}]+)\}|(\w+))")


@lru_cache(maxsize=4096)
def parsed(text: str) -> tuple[Node, tuple[str, ...], bool]:
    """Its tree, the @names in it, and whether it has dice."""
    _, tree = parse(text)
    nodes = list(walk(tree))
    names = dict.fromkeys(node.name for node in nodes if isinstance(node, Variable))
    return tree, tuple(names), any(isinstance(node, Pool) for node in nodes)


def keys_in(text: str) -> list[str]:
    return list(map(variable_key, parsed(text)[1])) if text else []


def worked_out(text: str, values: Mapping[str, int]) -> int:
    """Rounded down. `values` go by `variable_key`, and a name that they lack counts as 0."""
    tree, names, _ = parsed(text)
    return math.floor(value_of(tree, {name: values.get(variable_key(name), 0) for name in names}))


def renamed(text: str, names: Mapping[str, str]) -> str:
    """`names` has the new name for each old `variable_key`."""

    def replacement(found: re.Match[str]) -> str:
        new = names.get(variable_key(found[1] or found[2]))
        return spelled(new) if new else found[0]

    return _NAME.sub(replacement, text)


def with_values(text: str, values: Mapping[str, int]) -> str:
    """With each value in place of its name, or else the first name that has none."""

    def key(name: re.Match[str]) -> str:
        return variable_key(name[1] or name[2])

    for name in _NAME.finditer(text):
        if key(name) not in values:
            return f"no {name[0]} on the sheet"
    return _NAME.sub(lambda name: str(values[key(name)]), text).replace("+-", "-").replace("--", "+")


def with_zeroes(text: str, known: Container[str]) -> str:
    """With 0 in place of each name whose `variable_key` is not known."""
    return _NAME.sub(lambda name: name[0] if variable_key(name[1] or name[2]) in known else "0", text)
