"""A game as its GM defines it: what is on a sheet, what is rolled, and who goes when."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from graphlib import CycleError, TopologicalSorter
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, StringConstraints, model_validator

from rules.common.rolling import Formula
from rules.core.documents import PublicRecord
from rules.core.state import State
from rules.core.view import View
from rules.dice.checks import fault_in
from rules.dice.formulas import keys_in, parsed
from rules.dice.variables import variable_key
from rules.values.audience import PUBLIC
from rules.values.model import Edit, Id, Item, Name, Number, Sentence

OWN_GAME = "yourowngame0"
MOST_SECTIONS = 20
MOST_FIELDS = 150
MOST_FORMULAS = 50
LONGEST_FORMULA = 200
MOST_ROLLS = 20
MOST_OUTCOMES = 10
MOST_CHOICES = 50
# What a roll and its outcomes know besides the sheet.
RESERVED = ("value", "difficulty")

Kind = Literal["number", "track", "text", "tick", "choice", "list", "formula"]
KINDS: dict[Kind, str] = {
    "number": "Number",
    "track": "Track",
    "text": "Text",
    "tick": "Tick box",
    "choice": "Choice",
    "list": "List",
    "formula": "Worked out",
}
NUMERIC = ("number", "track", "tick", "formula")
TURNS = {
    "none": "No turns",
    "rolled": "Rolled initiative",
    "chosen": "Players choose who is next",
    "cards": "Dealt cards",
}
READINGS = {"total": "The total", "highest": "The highest die", "faces": "Dice that show"}
_TONES = {"bad": "Bad", "mixed": "Mixed", "good": "Good"}
_DICE_OF_A_ROLL = ("dice", "no_dice", "advantage", "disadvantage")
_ADDS_TO = {"total": "The total", "value": "The value"}
# As people write both ends of an outcome in one.
RANGE = re.compile(r"([0-9]+) ?(?:(?:[-–]|to) ?([0-9]+)|\+)")
ONE_END = "Give each end of a range by itself, and leave an open end empty."


def needs_braces(name: str) -> str:
    return f"A name with a space in it goes in braces: @{{{name}}}."


def _fault(text: str) -> str:
    """The notation's own advice would take the rest of a name for a comment."""
    if not (fault := text and fault_in(text)):
        return ""
    code = text.partition("#")[0]
    if found := re.search(r"@(\w+) +(d[0-9]+)\b", code):
        return f"For that many dice, write (@{found[1]}){found[2]}."
    if " x " in code:
        return "To multiply, write *."
    if RANGE.fullmatch(code):
        return ONE_END
    found = re.search(r"@(\w+(?: +[^\W\d]\w*)+)", code)
    return needs_braces(found[1]) if found else fault


def _arithmetic(text: str) -> str:
    if fault := _fault(text):
        raise ValueError(f"“{text}” cannot be worked out. {fault}")
    if text and parsed(text)[2]:
        raise ValueError(f"“{text}” has dice in it. Use only numbers and @names.")
    return text


def _dice(text: str) -> str:
    if fault := _fault(text):
        raise ValueError(f"“{text}” cannot be rolled. {fault}")
    return text


_Short = Annotated[str, StringConstraints(strip_whitespace=True, max_length=LONGEST_FORMULA)]
Arithmetic = Annotated[_Short, AfterValidator(_arithmetic)]
Dice = Annotated[_Short, AfterValidator(_dice)]
Key = Annotated[str, StringConstraints(pattern=r"^[\w-]{1,40}$")]


class Part(Item):
    id: Key


class OwnField(Part):
    """It keeps the settings of every kind, so that trying another kind loses none."""

    kind: Annotated[Kind, Edit("Kind", choices=lambda view: KINDS.items())] = "number"
    low: Annotated[Number, Edit("From")] = 0
    # Also a track's usual maximum, and how many things a list holds.
    high: Annotated[Number, Edit("to")] = 10
    start: Annotated[Number, Edit("Starts at")] = 0
    starts_full: Annotated[bool, Edit("Starts full")] = True
    formula: Annotated[Arithmetic, Edit("Formula", control="dice")] = ""
    choices: Annotated[str, StringConstraints(max_length=2_000), Edit("Choices")] = ""
    rolled: Annotated[bool, Edit("Tap to roll")] = True
    on_dashboard: Annotated[bool, Edit("On the dashboard")] = False
    # Its id in the game file that it came from, if it took another field's place. Character files have that.
    filed_as: Key | None = None

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        if set("{}") & set(self.name):
            raise ValueError(f"{self.name}: a name cannot have {{ or }} in it.")
        if self.kind == "number" and self.low > self.high:
            raise ValueError(f"{self.name}: its lowest value is above its highest.")
        if len(self.options) > MOST_CHOICES:
            raise ValueError(f"{self.name}: a choice has a limit of {MOST_CHOICES} options.")
        return self

    @property
    def options(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(filter(None, (one.strip()[:100] for one in self.choices.split(",")))))

    @property
    def key(self) -> str:
        return variable_key(self.name)


def _rolls(view: View) -> Iterable[tuple[str, str]]:
    return [(roll.id, roll.name) for roll in view.state.one(OwnGame).rolls]


class Section(Part):
    # What each of its numbers rolls.
    roll: Annotated[Key | None, Edit("Roll", choices=_rolls)] = None
    fields: Annotated[tuple[OwnField, ...], Field(max_length=MOST_FIELDS), Edit("Fields")] = ()


class Outcome(Part):
    """A band, from `low` to `high`. An end that is left empty is open."""

    text: Annotated[Sentence, Edit("What happens")] = ""
    tone: Annotated[Literal["bad", "mixed", "good"], Edit("Colour", choices=lambda view: _TONES.items())] = (
        "mixed"
    )
    reads: Annotated[
        Literal["total", "highest", "faces"], Edit("Goes by", choices=lambda view: READINGS.items())
    ] = "total"
    face: Annotated[Number, Edit("Face")] = 6
    low: Annotated[Arithmetic, Edit("from", control="dice")] = ""
    high: Annotated[Arithmetic, Edit("to", control="dice")] = ""


class OwnRoll(Part):
    dice: Annotated[Dice, StringConstraints(min_length=1), Edit("Dice", control="dice")] = "2d6 + @value"
    no_dice: Annotated[Dice, Edit("At a value of 0 or less", control="dice")] = ""
    advantage: Annotated[Dice, Edit("With advantage", control="dice")] = ""
    disadvantage: Annotated[Dice, Edit("With disadvantage", control="dice")] = ""
    modifier_adds_to: Annotated[
        Literal["total", "value"], Edit("A modifier adds to", choices=lambda view: _ADDS_TO.items())
    ] = "total"
    difficulty: Annotated[Number, Edit("Usual difficulty")] = 0
    outcomes: Annotated[tuple[Outcome, ...], Field(max_length=MOST_OUTCOMES), Edit("Outcomes")] = ()

    @property
    def formulas(self) -> Iterator[str]:
        ends = (end for outcome in self.outcomes for end in (outcome.low, outcome.high))
        return filter(None, (self.dice, self.no_dice, self.advantage, self.disadvantage, *ends))

    @property
    def keys(self) -> set[str]:
        return {key for text in self.formulas for key in keys_in(text)}


Sections = Annotated[tuple[Section, ...], Field(max_length=MOST_SECTIONS)]
Layout = Literal["pc", "npc"]


def _tracks(layout: Layout, view: View) -> Iterable[tuple[str, str]]:
    return [(one.id, one.name) for one in view.state.one(OwnGame).fields(layout) if one.kind == "track"]


class OwnGame(PublicRecord):
    kind = "own_game"

    id: Annotated[Id, PUBLIC] = OWN_GAME
    name: Annotated[Name, PUBLIC, Edit("The game’s name")] = "Your game"
    pc: Annotated[Sections, PUBLIC, Edit("Characters’ sheet")] = ()
    npc: Annotated[Sections, PUBLIC, Edit("NPCs’ sheet")] = ()
    pc_health: Annotated[Key | None, PUBLIC, Edit("Health", choices=lambda view: _tracks("pc", view))] = None
    npc_health: Annotated[
        Key | None, PUBLIC, Edit("NPCs’ health", choices=lambda view: _tracks("npc", view))
    ] = None
    rolls: Annotated[tuple[OwnRoll, ...], Field(max_length=MOST_ROLLS), PUBLIC, Edit("Rolls")] = ()
    turns: Annotated[
        Literal["none", "rolled", "chosen", "cards"],
        PUBLIC,
        Edit("Turns", choices=lambda view: TURNS.items()),
    ] = "none"
    initiative: Annotated[Formula, PUBLIC, Edit("Initiative roll", control="dice")] = "1d20"

    @classmethod
    def of(cls, state: State) -> "OwnGame | None":
        return state.get(cls, OWN_GAME)

    def sections(self, layout: str) -> tuple[Section, ...]:
        return self.pc if layout == "pc" else self.npc

    def fields(self, layout: str) -> list[OwnField]:
        return [field for section in self.sections(layout) for field in section.fields]

    def health(self, layout: str) -> OwnField | None:
        chosen = self.pc_health if layout == "pc" else self.npc_health
        return next((one for one in self.fields(layout) if one.id == chosen and one.kind == "track"), None)

    def roll_of(self, section: Section) -> OwnRoll | None:
        return next((roll for roll in self.rolls if roll.id == section.roll), None)

    def reworded(self, change: Callable[[str, Layout | None], str]) -> Self:
        """`change` is given each formula, and its sheet. A roll and the initiative belong to neither."""

        def sections(layout: Layout) -> Iterator[Section]:
            for section in self.sections(layout):
                fields = (field.but(formula=change(field.formula, layout)) for field in section.fields)
                yield section.but(fields=tuple(fields))

        def rolls() -> Iterator[OwnRoll]:
            for roll in self.rolls:
                dice = {name: change(getattr(roll, name), None) for name in _DICE_OF_A_ROLL}
                bands = (
                    one.but(low=change(one.low, None), high=change(one.high, None)) for one in roll.outcomes
                )
                yield roll.but(outcomes=tuple(bands), **dice)

        pc, npc, initiative = tuple(sections("pc")), tuple(sections("npc")), change(self.initiative, None)
        return self.but(pc=pc, npc=npc, rolls=tuple(rolls()), initiative=initiative)

    def numbers(self, layout: Layout | None) -> set[str]:
        """The keys that a formula of that sheet can name, or with None a roll."""
        if layout is None:
            return {*self.numbers("pc"), *self.numbers("npc"), *RESERVED}
        return {field.key for field in self.fields(layout) if field.kind in NUMERIC}

    @model_validator(mode="after")
    def _holds_together(self) -> Self:
        _require_distinct("rolls", [variable_key(roll.name) for roll in self.rolls])
        for layout in ("pc", "npc"):
            fields = self.fields(layout)
            if len(fields) > MOST_FIELDS:
                raise ValueError(f"A sheet has a limit of {MOST_FIELDS} fields.")
            if sum(field.kind == "formula" for field in fields) > MOST_FORMULAS:
                raise ValueError(f"A sheet has a limit of {MOST_FORMULAS} numbers that are worked out.")
            _require_distinct("fields", [field.key for field in fields])
            _require_distinct("fields", [field.id for field in fields])
            if taken := next((field.name for field in fields if field.key in RESERVED), None):
                raise ValueError(f"{taken}: a roll uses that name itself. Choose another.")
            in_working_order(fields)
        return self


def _require_distinct(what: str, names: list[str]) -> None:
    if len(set(names)) < len(names):
        raise ValueError(f"Two {what} are called “{Counter(names).most_common(1)[0][0]}”. Rename one.")


def in_working_order(fields: Iterable[OwnField]) -> list[OwnField]:
    """Those that are worked out, each after the ones that it uses."""
    worked = {field.key: field for field in fields if field.kind == "formula"}
    needs = {key: keys_in(field.formula) for key, field in worked.items()}
    try:
        return [worked[key] for key in TopologicalSorter(needs).static_order() if key in worked]
    except CycleError as error:
        first, *others, _ = (worked[key].name for key in error.args[1])
        way = f", by way of {' and '.join(others)}" if others else ""
        raise ValueError(f"{first}: its formula refers to itself{way}.") from None
