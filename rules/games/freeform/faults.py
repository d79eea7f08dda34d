"""What is amiss in a game that can still be played: gaps, overlaps and names that lead nowhere."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from rules.dice.formulas import keys_in
from rules.dice.text import read
from rules.dice.throws import Sight
from rules.games.freeform.answers import Answer, numbers_of
from rules.games.freeform.definition import ONE_END, RANGE, RESERVED, OwnGame, OwnRoll, needs_braces
from rules.games.freeform.outcomes import Try
from rules.values.words import in_figures, listed

MOST_VALUES_TRIED = 7


def unknown_names(game: OwnGame) -> list[str]:
    found, anywhere = [], game.numbers(None)
    for layout in ("pc", "npc"):
        known = game.numbers(layout)
        for field in (field for field in game.fields(layout) if field.kind == "formula"):
            found += [(field.name, key) for key in keys_in(field.formula) if key not in known]
    for roll in game.rolls:
        found += [(roll.name, key) for key in sorted(roll.keys - anywhere)]
    found += [
        ("Initiative", key) for key in keys_in(game.initiative) if key not in anywhere.difference(RESERVED)
    ]
    return [f"{name}: there is no number called @{key}." for name, key in found]


def misread(game: OwnGame) -> dict[str, str]:
    """By formula: why it would not do what it seems to, though the notation takes it."""
    fields = [field for layout in ("pc", "npc") for field in game.fields(layout)]
    sums = [field.formula for field in fields if field.kind == "formula"]
    ends = [end for roll in game.rolls for one in roll.outcomes for end in (one.low, one.high)]
    found = {}
    for text in filter(None, (*sums, *ends)):
        if words := read(text).comment:
            found[text] = f"“{words}” cannot be worked out. Use only numbers and @names."
    for text in ends:
        if (span := RANGE.fullmatch(text)) and 0 < int(span[1]) < int(span[2]):
            found[text] = f"“{text}” would be a subtraction. {ONE_END}"
    spaced = {f"@{field.name.casefold()}": field.name for field in fields if " " in field.name}
    for text in {*sums, *ends, game.initiative, *(text for roll in game.rolls for text in roll.formulas)}:
        typed = text.casefold()
        for name in (name for bare, name in spaced.items() if bare in typed):
            found[text] = needs_braces(name)
    return found


def values_tried(game: OwnGame, roll: OwnRoll) -> list[int]:
    """A spread of those that the numbers which use it can have."""
    sections = (section for section in (*game.pc, *game.npc) if section.roll == roll.id)
    numbers = [field for section in sections for field in section.fields if field.kind == "number"]
    if "value" not in roll.keys:
        return [0]
    low, high = min((one.low for one in numbers), default=0), max((one.high for one in numbers), default=3)
    steps = min(MOST_VALUES_TRIED - 1, high - low) or 1
    return sorted({low + (high - low) * step // steps for step in range(steps + 1)})


def starting_numbers(game: OwnGame) -> dict[str, int]:
    npc, pc = (game.fields(layout) for layout in ("npc", "pc"))
    blank = {field.id: Answer(id=field.id) for field in (*npc, *pc)}
    return numbers_of(npc, blank) | numbers_of(pc, blank)


def gaps_and_overlaps(game: OwnGame, roll: OwnRoll) -> list[str]:
    """Each kind of fault once, at the first value that has it."""
    found: dict[tuple[str, ...], str] = {}
    sheet = starting_numbers(game)
    for value in values_tried(game, roll) if roll.outcomes else ():
        attempt, at = (
            Try.of(roll, sheet, value),
            f", at a value of {in_figures(value)}" * ("value" in roll.keys),
        )
        for names, sights in _amiss(attempt):
            span = _spans(int(one.total // 1) if attempt.watch.total else one.highest for one in sights)
            what = "a total" if attempt.watch.total else "a highest die"
            fault = f"{listed(names)} overlap on" if names else "Nothing covers"
            found.setdefault(names, f"{fault} {what} of {span}{at}.")
    return list(found.values())


def _amiss(attempt: Try) -> Iterator[tuple[tuple[str, ...], list[Sight]]]:
    """Natural faces outrank the other bands, so that is no overlap."""
    by_names: dict[tuple[str, ...], list[Sight]] = {}
    for sight in attempt.ways():
        matches = [band.outcome for band in attempt.matches(sight)]
        alike = [one.name for one in matches if (one.reads == "faces") == (matches[0].reads == "faces")]
        if len(alike) != 1:
            by_names.setdefault(tuple(alike), []).append(sight)
    return iter(by_names.items())


def _spans(numbers: Iterable[int]) -> str:
    runs = [
        [number for _, number in run]
        for _, run in groupby(enumerate(sorted({*numbers})), lambda pair: pair[1] - pair[0])
    ]
    return listed(" to ".join(map(in_figures, sorted({run[0], run[-1]}))) for run in runs[:4])
