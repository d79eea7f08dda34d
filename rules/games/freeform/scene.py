"""The initiative roll."""

from rules.common.turns.initiative import OrderedScene
from rules.core.characters import Character
from rules.core.table import Table
from rules.dice.text import read
from rules.games.freeform.options import FreeformOptions
from rules.games.freeform.sheet import Sheet


class FreeformScene(OrderedScene):
    def initiative_of(self, character: Character, table: Table) -> str:
        own = character.initiative if isinstance(character, Sheet) else None
        usual = table.state.one(FreeformOptions).initiative
        if own and read(own).code.lstrip().startswith(("+", "-")):
            roll = read(usual)
            return f"{roll.text[: len(roll.code)].strip()}{own}"
        return own or usual
