"""Making one of a campaign's own rolls."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated, NamedTuple

from pydantic import Field

from rules import dice
from rules.common.rolling import handfuls
from rules.core.characters import Character
from rules.core.events import Event
from rules.core.moves import Move
from rules.core.state import State
from rules.core.table import Table
from rules.core.view import View
from rules.dice.throws import NO_DIE, sight_of
from rules.dice.variables import variable_key
from rules.games.freeform.definition import RESERVED, OwnGame, OwnRoll
from rules.games.freeform.figures import reading_in_figures
from rules.games.freeform.outcomes import Try, chances
from rules.ui.cards import Card, Tone, Who
from rules.ui.controls import Preview, percent
from rules.values.audience import KNOWN, PUBLIC
from rules.values.model import Edit, Id, Number
from rules.values.refusal import Refusal
from rules.values.words import dotted, in_figures


class Use(NamedTuple):
    """Something on a sheet that can be rolled: a number with its section's roll, or a roll by itself."""

    id: str
    name: str
    roll: OwnRoll
    # The `variable_key` of the number, if it is one.
    key: str = ""


def uses(game: OwnGame, layout: str) -> Iterator[Use]:
    """A roll that needs no value stands by itself, on the sheets that have all that it names."""
    for section in game.sections(layout):
        if roll := game.roll_of(section):
            numbers = (
                field for field in section.fields if field.kind in ("number", "formula") and field.rolled
            )
            yield from (Use(field.id, field.name, roll, field.key) for field in numbers)
    known = {"difficulty", *(field.key for field in game.fields(layout))}
    yield from (Use(roll.id, roll.name, roll) for roll in game.rolls if known >= _needed(game, roll))


def _needed(game: OwnGame, roll: OwnRoll) -> set[str]:
    """A name that has gone from both sheets reads 0, so nobody needs it."""
    return roll.keys & game.numbers(None)


def numbers_by_key(character: Character | None, state: State) -> Mapping[str, int]:
    named = character.variables_in(state) if character else {}
    return {variable_key(name): value for name, value in named.items()}


class RolledOwn(Event):
    kind = "own_roll"
    look = "roll"

    who: Annotated[Who, PUBLIC]
    label: Annotated[str, PUBLIC]
    # The total, or the highest die where the outcomes go by that.
    result: Annotated[str, PUBLIC]
    outcome: Annotated[str, PUBLIC] = ""
    text: Annotated[str, PUBLIC] = ""
    tone: Annotated[Tone, PUBLIC] = ""
    rolled: Annotated[dice.Rolled | None, KNOWN] = None
    against: Annotated[str, KNOWN] = ""
    band: Annotated[str, KNOWN] = ""

    def sentence(self) -> str:
        return f"{self.who.name} rolled {self.label}: {dotted(self.outcome, self.result)}."

    def draw(self, card: Card) -> Card:
        detail = dotted(self.result, self.text) if self.outcome else ""
        card = Card(look="roll", who=self.who, title=self.label, outcome=self.outcome or self.result)
        card = card.but(detail=detail, tone=self.tone, dice=handfuls(self.rolled) if self.rolled else ())
        card = card.noting("Dice", self.rolled.working or self.rolled.reading if self.rolled else "")
        return card.noting("With", self.against).noting("Outcome", self.band)


def _edge(roll: OwnRoll, advantage: int) -> str:
    """Named only where the roll has other dice for it."""
    return {1: roll.advantage and "advantage", -1: roll.disadvantage and "disadvantage"}.get(advantage, "")


def rolled_own(who: Who, use: Use, attempt: Try, source: dice.Dice) -> RolledOwn:
    rolled = dice.roll(attempt.dice, source, attempt.variables)
    sight, numbers = sight_of(rolled, attempt.watch), dict(attempt.numbers)
    result = (
        rolled.result
        if attempt.watch.total
        else f"highest {sight.highest}"
        if rolled.terms and sight.highest > NO_DIE
        else "no dice"
    )
    names = {"value": use.name if use.key else "Value", "difficulty": "Difficulty"}
    # A value that is in the sum needs no second mention.
    unsaid = use.roll.keys - ({"value"} if attempt.watch.total and " value" in rolled.working else set())
    against = [f"{names[key]} {in_figures(numbers[key])}" for key in RESERVED if key in unsaid]
    if attempt.raised_by and "value" in use.roll.keys:
        against.insert(
            int("value" in unsaid), f"{in_figures(attempt.raised_by, plus=True)} modifier included"
        )
    working = rolled.working.replace(" value", f" {use.name}" if use.key else "")
    terms = tuple(
        term.model_copy(update={"notation": reading_in_figures(term.notation, attempt.variables)})
        if "@" in term.notation
        else term
        for term in rolled.terms
    )
    shown = {
        "working": working if attempt.watch.total else "",
        "reading": reading_in_figures(attempt.dice, attempt.variables),
        "terms": terms,
    }
    event = RolledOwn(
        who=who,
        label=use.name,
        result=result,
        rolled=rolled.model_copy(update=shown),
        against=dotted(*against, _edge(use.roll, attempt.advantage)),
    )
    for band in attempt.matches(sight)[:1]:
        outcome = band.outcome
        why = f"{band.in_words.capitalize()} is {outcome.name}"
        event = event.but(outcome=outcome.name, text=outcome.text, tone=outcome.tone, band=why)
    return event


def _offered(view: View) -> Iterable[tuple[str, str]]:
    game, sheet = OwnGame.of(view.state), view.character
    found = [(use.id, use.name) for use in uses(game, sheet.kind if sheet else "pc")] if game else []
    return dict(
        [*found, *((roll.id, roll.name) for roll in (game.rolls if game and not sheet else ()))]
    ).items()


class MakeOwnRoll(Move):
    """Make one of the campaign's own rolls. `using` is the id of a number on the sheet, or of a roll.

    With no character, or to roll against something else, give the `value`.
    """

    slug = "own_roll"
    caption = "Roll"
    rolls = True

    using: Annotated[Id, Edit("What", choices=_offered)]
    value: Annotated[Number | None, Edit("Value", needs="nobody")] = None
    modifier: Annotated[int, Field(ge=-100, le=100), Edit("Modifier")] = 0
    difficulty: Annotated[
        Number | None, Edit("Difficulty", help="Left empty, it is the roll’s usual one.")
    ] = None
    advantage: Annotated[
        int, Field(ge=-1, le=1), Edit("Advantage", help="1 for advantage, −1 for disadvantage.", rare=True)
    ] = 0

    @classmethod
    def idle_arguments(cls, state: State) -> set[str]:
        game = OwnGame.of(state)
        rolls = game.rolls if game else ()
        used = {
            "difficulty": any("difficulty" in roll.keys for roll in rolls),
            "advantage": any(roll.advantage or roll.disadvantage for roll in rolls),
        }
        return {name for name in used if not used[name]}

    def _use(self, state: State, character: Character | None) -> Use:
        game = OwnGame.of(state)
        found = [*uses(game, character.kind if character else "pc")] if game else []
        found += [Use(roll.id, roll.name, roll) for roll in (game.rolls if game else ())]
        if (use := next((use for use in found if use.id == self.using), None)) is None:
            raise Refusal("not_found", "This game has no such roll, or no longer.", field="using")
        return use

    def _attempt(self, state: State, character: Character | None) -> tuple[Use, Try]:
        use, numbers = self._use(state, character), numbers_by_key(character, state)
        if missing := sorted(_needed(state.one(OwnGame), use.roll) - {*RESERVED, *numbers}):
            whose = f"{character.name} has" if character else "Without a sheet, there is"
            raise Refusal("bad_expression", f"{use.name} needs {missing[0]}. {whose} no such number.")
        if self.value is None and not use.key and "value" in use.roll.keys:
            message = f"{use.name} needs a value. Choose one of the numbers that use it."
            raise Refusal("invalid", message, field="using")
        value = numbers.get(use.key, 0) if self.value is None else self.value
        how = {"modifier": self.modifier, "advantage": self.advantage}
        return use, Try.of(use.roll, numbers, value, difficulty=self.difficulty, **how)

    def can_be_made(self, state: State, character: Character | None) -> bool:
        try:
            self._attempt(state, character)
        except Refusal:
            return False
        return True

    def summary_in(self, state: State) -> str:
        use = self._use(state, None)
        is_against = self.difficulty is not None and "difficulty" in use.roll.keys
        against = f"difficulty {self.difficulty}" if is_against else ""
        modifier = in_figures(self.modifier, plus=True) if self.modifier else ""
        return dotted(use.name, modifier, against, _edge(use.roll, self.advantage))

    def preview(self, view: View) -> Preview | None:
        if view.character is None and self.value is None:
            return None
        found = chances(self._attempt(view.state, view.character)[1])
        return Preview(dotted(*(f"{outcome.name} {percent(chance)}%" for outcome, chance in found)))

    def play(self, table: Table) -> None:
        table.emit(rolled_own(table.who, *self._attempt(table.state, table.character), table.dice))


def own_check(state: State) -> type[Move] | None:
    game = OwnGame.of(state)
    return MakeOwnRoll if game and game.rolls else None
