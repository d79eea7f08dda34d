"""What the GM can set for a campaign."""

from fractions import Fraction
from typing import Annotated

from pydantic import Field

from rules import limits
from rules.anesidora import odds
from rules.anesidora.faces import Pool, Sides
from rules.audience import PUBLIC
from rules.dice.source import Die
from rules.documents import Options
from rules.model import Edit

_Die = Annotated[Sides, Field(min_length=1, max_length=limits.SIDES_OF_EDITED_DIE), PUBLIC]
Small = Annotated[int, Field(ge=0, le=99)]


class AnesidoraOptions(Options):
    fate_die: Annotated[_Die, Edit("Fate Die", control="sides", provisional=True)] = (
        "lightning",
        "valknut",
        "wadjet",
        "biohazard",
        "circle",
        "infinity",
    )
    rune_die: Annotated[_Die, Edit("Rune Die", control="sides", provisional=True)] = (
        "blank",
        "blank",
        "half",
        "half",
        "circle",
        "circle",
    )
    starting_morale: Annotated[Small, PUBLIC, Edit("A new Hero's Morale", provisional=True)] = 10

    @property
    def fate(self) -> Die:
        return Die("Fate Die", len(self.fate_die), symbols=self.fate_die)

    @property
    def rune(self) -> Die:
        return Die("Rune Die", len(self.rune_die), symbols=self.rune_die)

    def chance(self, pool: Pool) -> Fraction | None:
        return odds.chance(self.fate_die, self.rune_die, pool) if pool.size <= limits.DICE_PER_POOL else None
