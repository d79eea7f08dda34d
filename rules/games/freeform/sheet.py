"""A sheet of named numbers, tracks and rolls."""

from collections.abc import Mapping
from typing import Annotated, Self

from pydantic import model_validator

from rules.common.rolling import Formula
from rules.core.characters import Character, Npc, Pc
from rules.dice.variables import variable_key
from rules.values import limits
from rules.values.audience import SHEET
from rules.values.model import Count, Edit, Item, ListOf, Number, Track
from rules.values.refusal import Refusal


class NamedNumber(Item):
    value: Annotated[Number, Edit("Value")] = 0


class NamedTrack(Track, Item):
    maximum: Annotated[Count, Edit("maximum", presets=("3", "6", "10", "20"))] = 0


class NamedRoll(Item):
    expression: Annotated[
        Formula,
        Edit("Dice", control="dice", help="Such as 2d6+3, or 1d20+@strength to add one of your numbers."),
    ]


class Sheet(Character):
    open_numbers = "numbers"
    open_tracks = "tracks"

    hit_points: Annotated[Track, SHEET, Edit("Health")] = Track.full(10)
    numbers: Annotated[
        ListOf[NamedNumber], SHEET, Edit("Numbers", help="Add scores such as Strength, to use in rolls.")
    ] = ()
    tracks: Annotated[
        ListOf[NamedTrack], SHEET, Edit("Tracks", help="Add what runs out: stress, ammo, spell slots.")
    ] = ()
    rolls: Annotated[
        ListOf[NamedRoll], SHEET, Edit("Rolls", help="Add a roll, and it is one tap at the table.")
    ] = ()
    initiative: Annotated[
        Formula | None,
        SHEET,
        Edit("Initiative", control="dice", help="Empty uses the campaign’s roll, and +2 adds to it."),
    ] = None

    @model_validator(mode="after")
    def _names_are_distinct(self) -> Self:
        seen = set()
        for item in (*self.numbers, *self.tracks):
            if variable_key(item.name) in seen:
                raise ValueError(f"There is already a number or track called {item.name}.")
            seen.add(variable_key(item.name))
        return self

    @property
    def health(self) -> Track:
        return self.hit_points

    @property
    def _length_of_dice(self) -> int:
        return sum(len(roll.expression) for roll in self.rolls)

    def require_room(self, earlier: Self | None) -> None:
        most = limits.DICE_IN_A_LIST
        if self._length_of_dice > max(most, earlier._length_of_dice if earlier else 0):
            raise Refusal("limit", f"A sheet’s rolls have a limit of {most:,} characters of dice in all.")

    def points(self) -> tuple[str, ...]:
        named = (number for number in self.numbers if variable_key(number.name) in ("xp", "experience"))
        return tuple(f"numbers.{number.id}.value" for number in named)

    def variables(self) -> Mapping[str, int]:
        own = {item.name: item.value for item in self.numbers}
        own |= {item.name: item.current for item in self.tracks}
        return own if "health" in map(variable_key, own) else {"Health": self.hit_points.current, **own}


class FreeformPc(Pc, Sheet):
    pass


class FreeformNpc(Npc, Sheet):
    pass
