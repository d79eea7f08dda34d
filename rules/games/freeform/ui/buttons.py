"""What the chosen character can roll at the table."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from rules.common.editing import AddItem
from rules.common.rolling import Roll
from rules.core.characters import Character
from rules.core.game import Row
from rules.core.view import View
from rules.dice.variables import variable_key
from rules.games.freeform.sheet import Sheet
from rules.ui.controls import Control, button, form_button
from rules.ui.rolls import Rollable

_NAME = re.compile(r"@(?:\{([^{}]+)\}|(\w+))")


@dataclass(frozen=True)
class Actions:
    rolls: tuple[Rollable, ...]
    others: tuple[Control, ...]
    numbers: tuple[tuple[str, int], ...]


def actions(view: View) -> Actions | None:
    sheet = view.character
    if not isinstance(sheet, Sheet):
        return None
    rolls = (
        Rollable(
            roll.id,
            button(roll.name, Roll(expression=roll.expression, label=roll.name), character=sheet.id),
            score=_in_numbers(roll.expression, sheet.variables()),
        )
        for roll in sheet.rolls
    )
    others = (
        form_button(Roll.caption, Roll, character=sheet.id, icon="roll"),
        form_button("Add a roll", AddItem, args={"document": sheet.id, "path": "rolls"}, icon="plus"),
    )
    return Actions(tuple(rolls), others, tuple((number.name, number.value) for number in sheet.numbers))


def _in_numbers(expression: str, variables: Mapping[str, int]) -> str:
    """The roll with the sheet's values in place of their names, or the first name that the sheet lacks."""
    values = {variable_key(name): value for name, value in variables.items()}

    def key(name: re.Match[str]) -> str:
        return variable_key(name[1] or name[2])

    for name in _NAME.finditer(expression):
        if key(name) not in values:
            return f"no {name[0]} on the sheet"
    return _NAME.sub(lambda name: str(values[key(name)]), expression).replace("+-", "-").replace("--", "+")


def row(view: View, sheet: Character) -> Row:
    assert isinstance(sheet, Sheet)
    return Row(counters=("hit_points", *(f"tracks.{track.id}" for track in sheet.tracks)))
