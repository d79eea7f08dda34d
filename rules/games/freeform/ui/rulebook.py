"""A campaign's own game in words, for its reference page and for the rows of its editor."""

from dataclasses import dataclass

from rules.core.view import View
from rules.games.freeform.definition import KINDS, TURNS, Outcome, OwnField, OwnGame, OwnRoll
from rules.values.words import counted, in_figures, listed


def summary(field: OwnField) -> str:
    signs = field.low < 0
    return {
        "number": f"{in_figures(field.low)} to {in_figures(field.high, plus=signs)}",
        "track": f"{field.high}, starts {'full' if field.starts_full else 'empty'}",
        "choice": ", ".join(field.options),
        "list": f"Up to {counted(field.high, 'thing')}",
        "formula": field.formula,
    }.get(field.kind, "")


def _band(outcome: Outcome) -> str:
    low, high = outcome.low, outcome.high
    span = f"{low} or more" if low else f"{high} or less" if high else "Anything"
    if low and high:
        span = low if low == high else f"{low} to {high}"
    return {"total": span, "highest": f"Highest die {span}", "faces": f"{span} dice showing {outcome.face}"}[
        outcome.reads
    ]


@dataclass(frozen=True)
class Described:
    name: str
    note: str
    # Three texts each.
    rows: tuple[tuple[str, str, str], ...]


@dataclass(frozen=True)
class Rulebook:
    name: str
    sections: tuple[Described, ...]
    rolls: tuple[Described, ...]
    turns: str
    turns_name: str
    initiative: str


def rulebook(view: View) -> Rulebook | None:
    if (game := OwnGame.of(view.state)) is None:
        return None
    sections = (
        Described(
            section.name,
            f"Each number rolls “{roll.name}”." if (roll := game.roll_of(section)) else "",
            tuple((field.name, KINDS[field.kind], summary(field)) for field in section.fields),
        )
        for section in game.pc
    )
    rolls = tuple(map(_described, game.rolls))
    return Rulebook(game.name, tuple(sections), rolls, game.turns, TURNS[game.turns], game.initiative)


def _described(roll: OwnRoll) -> Described:
    others = {
        "at a value of 0 or less": roll.no_dice,
        "with advantage": roll.advantage,
        "with disadvantage": roll.disadvantage,
    }
    dice = listed([roll.dice, *(f"{dice} {when}" for when, dice in others.items() if dice)])
    difficulty = f"The usual difficulty is {roll.difficulty}." * ("difficulty" in roll.keys)
    note = f"Roll {dice}. A modifier adds to the {roll.modifier_adds_to}. {difficulty}"
    return Described(roll.name, note, tuple((one.name, _band(one), one.text) for one in roll.outcomes))
