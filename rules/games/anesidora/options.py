"""What the GM can set for a campaign."""

from fractions import Fraction
from typing import Annotated, Literal

from pydantic import Field

from rules.core.documents import Options
from rules.core.moves import GM_ONLY, Move
from rules.core.table import Table
from rules.dice.source import Die
from rules.games.anesidora import faces
from rules.games.anesidora.faces import Pool, Sides, Symbol
from rules.values import limits
from rules.values.audience import PUBLIC
from rules.values.model import Edit, Value
from rules.values.refusal import Refusal

_Die = Annotated[Sides, Field(min_length=1, max_length=limits.SIDES_OF_EDITED_DIE), PUBLIC]
Small = Annotated[int, Field(ge=0, le=99)]


class ItemCosts(Value):
    single_use: Annotated[Small, Edit("A strong single-use Item")] = 1
    gear: Annotated[Small, Edit("A skill’s gear")] = 1
    melee_weapon: Annotated[Small, Edit("A melee weapon")] = 1
    ranged_weapon: Annotated[Small, Edit("A ranged weapon")] = 2
    uncommon: Annotated[Small, Edit("Uncommon, large or hard to maintain")] = 2
    trait: Annotated[Small, Edit("An Item that grants a Trait", help="The Trait’s own cost is added.")] = 2
    pounds: Annotated[
        int, Field(ge=1, le=999), Edit("Pounds for 1 Supply", help="The first that many weigh nothing.")
    ] = 20


class AnesidoraOptions(Options):
    fate_die: Annotated[_Die, Edit("Fate Die", control="sides", provisional=True, own_screen=True)] = (
        "lightning",
        "valknut",
        "wadjet",
        "biohazard",
        "circle",
        "infinity",
    )
    rune_die: Annotated[_Die, Edit("Rune Die", control="sides", provisional=True, own_screen=True)] = (
        "blank",
        "blank",
        "half",
        "half",
        "circle",
        "circle",
    )
    starting_morale: Annotated[Small, PUBLIC, Edit("A new Hero’s Morale", provisional=True)] = 10
    weakening: Annotated[
        Small, PUBLIC, Edit("Damage that a Maneuver takes off an enemy", provisional=True)
    ] = 1
    healed: Annotated[Small, PUBLIC, Edit("Wounds or Injuries that a success heals", provisional=True)] = 1
    healed_per_heroic: Annotated[
        Small, PUBLIC, Edit("More healed by each Heroic Success", provisional=True)
    ] = 1
    costs: Annotated[ItemCosts, PUBLIC, Edit("Supply costs")] = ItemCosts()

    @property
    def fate(self) -> Die:
        return Die("Fate Die", len(self.fate_die), symbols=self.fate_die)

    @property
    def rune(self) -> Die:
        return Die("Rune Die", len(self.rune_die), symbols=self.rune_die)

    def chance(self, pool: Pool) -> Fraction | None:
        return faces.chance(self.fate_die, self.rune_die, pool) if pool.size <= limits.DICE_PER_POOL else None


DIE_NAMES = {"fate_die": "Fate Die", "rune_die": "Rune Die"}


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
            raise Refusal("not_found", f"The {DIE_NAMES[self.die]} has {len(sides)} sides.")
        sides[self.side - 1 : self.side] = [self.symbol] if self.symbol else []
        if not sides:
            raise Refusal("invalid", "A die needs at least one side.")
        table.put(options.but(**{self.die: tuple(sides)}))
        table.note(f"The {DIE_NAMES[self.die]} now reads: {', '.join(sides)}.")
