"""The GM edits the provisional faces of the two dice."""

from dataclasses import dataclass
from typing import Annotated, Literal, get_args

from pydantic import Field

from rules.core.events import Noted
from rules.core.moves import GM_ONLY, Move
from rules.core.table import Table
from rules.core.view import View
from rules.games.anesidora.faces import Sides, Symbol
from rules.games.anesidora.options import AnesidoraOptions
from rules.values import limits
from rules.values.refusal import Refusal

_SYMBOLS: Sides = get_args(Symbol)
_NAMES = {"fate_die": "Fate Die", "rune_die": "Rune Die"}


class SetSide(Move):
    """Give a die's `side` a symbol, or with none remove it. One past the last side adds a side."""

    slug = "set_side"
    caption = "Edit a die"
    by = GM_ONLY

    die: Literal["fate_die", "rune_die"]
    side: Annotated[int, Field(ge=1, le=limits.SIDES_OF_EDITED_DIE)]
    symbol: Symbol | None = None

    def play(self, table: Table) -> None:
        options = table.state.one(AnesidoraOptions)
        sides = list(getattr(options, self.die))
        if self.side > len(sides) + bool(self.symbol):
            raise Refusal("not_found", f"The {_NAMES[self.die]} has {len(sides)} sides.")
        sides[self.side - 1 : self.side] = [self.symbol] if self.symbol else []
        if not sides:
            raise Refusal("invalid", "A die needs at least one side.")
        table.put(options.but(**{self.die: tuple(sides)}))
        table.emit(Noted(text=f"The {_NAMES[self.die]} now reads: {', '.join(sides)}."))


@dataclass(frozen=True)
class DiceEditor:
    # Each die's field, name and sides.
    dice: tuple[tuple[str, str, Sides], ...]
    symbols: Sides = _SYMBOLS
    most_sides: int = limits.SIDES_OF_EDITED_DIE


def dice_editor(view: View) -> DiceEditor:
    options = view.state.one(AnesidoraOptions)
    return DiceEditor(tuple((die, name, getattr(options, die)) for die, name in _NAMES.items()))
