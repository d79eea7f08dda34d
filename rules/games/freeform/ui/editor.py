"""The page on which a GM defines the game, beside what a player will see."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from random import Random

from rules.common.cards.making import KINDS as DECKS
from rules.common.cards.making import UseCards
from rules.common.cards.records import DECK, Deck
from rules.common.editing import RemoveItem
from rules.core.view import View
from rules.dice import RandomDice, wording
from rules.dice.formulas import parsed
from rules.engine.forms import fields_at, fields_of
from rules.games.freeform.definition import KINDS, OwnGame
from rules.games.freeform.editing import STARTERS, AdoptSheet, DropGame, MoveInGame, UseStarter
from rules.games.freeform.faults import gaps_and_overlaps, starting_numbers, unknown_names, values_tried
from rules.games.freeform.game_file import SETTINGS
from rules.games.freeform.outcomes import Try, chances
from rules.games.freeform.own_fields import OWN
from rules.games.freeform.rolling import numbers_by_key, rolled_own, uses
from rules.games.freeform.sheet import Sheet
from rules.games.freeform.ui.own_rolls import Settings, rollables
from rules.games.freeform.ui.rulebook import summary
from rules.ui.cards import Card, Who
from rules.ui.controls import Control, button, form_button, percent
from rules.ui.forms import Field
from rules.ui.rolls import Chance, Rollable
from rules.values.audience import SHEET
from rules.values.model import altered
from rules.values.refusal import Refusal
from rules.values.words import in_figures

MOST_BARS = 24
MOST_OFFERED = 12
_HIGH_IS = {"track": "Maximum", "list": "Holds up to"}


@dataclass(frozen=True)
class Start:
    starters: tuple[tuple[str, str, Control], ...]
    blank: Control
    sheets: tuple[Control, ...]


@dataclass(frozen=True)
class Row:
    """A section, a field or an outcome."""

    item: Field
    menu: tuple[Control, ...]
    is_open: bool = False
    kind: str = ""
    summary: str = ""
    # A field's settings, while it is open.
    settings: tuple[Field, ...] = ()
    rows: tuple["Row", ...] = ()


@dataclass(frozen=True)
class Bar:
    label: str
    height: int
    tone: str


@dataclass(frozen=True)
class RollEditor:
    row: Row
    reading: str
    uses_difficulty: bool
    faults: tuple[str, ...]
    values: tuple[tuple[int, str], ...]
    at: int
    bars: tuple[Bar, ...]
    chances: tuple[Chance, ...]


@dataclass(frozen=True)
class Preview:
    sheet: Field
    rolls: tuple[Rollable, ...]
    # Goes up with each try, so that each has other dice.
    tries: int
    card: Card | None

    @property
    def by_key(self) -> dict[str, Rollable]:
        return {roll.key: roll for roll in self.rolls}


@dataclass(frozen=True)
class Editor:
    game: Field
    layout: str
    sections: tuple[Row, ...]
    health: Field
    kinds: tuple[tuple[str, str], ...]
    roll: RollEditor | None
    faults: tuple[str, ...]
    deck: str
    hand_size: tuple[Field, ...]
    controls: tuple[Control, Control, Control]
    preview: Preview


@dataclass(frozen=True)
class YourGame:
    start: Start | None = None
    editor: Editor | None = None


def your_game(view: View) -> YourGame | None:
    if not view.seat.is_gm:
        return None
    game = OwnGame.of(view.state)
    return YourGame(editor=_editor(view, game)) if game else YourGame(start=_start(view))


def _start(view: View) -> Start:
    starters = (
        (name, words, button("Use", UseStarter.model_validate({"starter": key})))
        for key, (name, words) in STARTERS.items()
    )
    filled = [sheet for sheet in view.state.all(Sheet) if sheet.numbers or sheet.tracks][:MOST_OFFERED]
    sheets = (button(sheet.name, AdoptSheet(), character=sheet.id) for sheet in filled)
    return Start(tuple(starters), button("Start from nothing", UseStarter(starter="blank")), tuple(sheets))


def _editor(view: View, game: OwnGame) -> Editor:
    root, layout = fields_of(view, game), "npc" if view.dials.get("layout") == "npc" else "pc"
    deck = view.state.get(Deck, DECK)
    return Editor(
        game=altered(
            root,
            children=tuple(
                altered(one, children=one.children * (one.name == "rolls")) for one in root.children
            ),
        ),
        layout=layout,
        sections=_sections(game, layout, root.by_name[layout], view.dials.get("open", "")),
        health=root.by_name[f"{layout}_health"],
        kinds=tuple(KINDS.items()),
        roll=_roll(view, game, root.by_name["rolls"]),
        faults=tuple(unknown_names(game)),
        deck=DECKS[deck.cards] if deck else "",
        hand_size=fields_at(view, deck, ["hand_size"]) if deck else (),
        controls=(
            form_button(UseStarter.caption, UseStarter, style="quiet"),
            form_button("Change the deck" if deck else UseCards.caption, UseCards),
            button(DropGame.caption, DropGame()),
        ),
        preview=_preview(view, game, layout),
    )


def _menu(item: Field, *, first: bool, last: bool) -> tuple[Control, ...]:
    moves = [("Move up", MoveInGame(path=item.path, direction="up"))] * (not first)
    moves += [("Move down", MoveInGame(path=item.path, direction="down"))] * (not last)
    remove = button("Remove", RemoveItem(document=item.document, path=item.path))
    return *(button(label, move) for label, move in moves), remove


def _sections(game: OwnGame, layout: str, listed: Field, opened: str) -> tuple[Row, ...]:
    """A new field goes into the section that is open, which is at first the last."""
    sections = game.sections(layout)
    holding = (one for one in sections if opened in (one.id, *(field.id for field in one.fields)))
    current = next(holding, sections[-1] if sections else None)
    rows = []
    for section, item in zip(sections, listed.children, strict=True):
        first, last, fields = section is sections[0], section is sections[-1], []
        for field, one in zip(section.fields, item.by_name["fields"].children, strict=True):
            row = Row(altered(one, children=()), (), kind=KINDS[field.kind], summary=summary(field))
            if field.id == opened:
                names = [
                    name
                    for name in (*SETTINGS[field.kind], "on_dashboard")
                    if name != "rolled" or section.roll
                ]
                labels = {"high": _HIGH_IS.get(field.kind, "to")}
                settings = (
                    altered(each, label=labels.get(each.name, each.label))
                    for each in map(one.by_name.__getitem__, names)
                )
                menu = _menu(
                    one, first=first and field is section.fields[0], last=last and field is section.fields[-1]
                )
                row = replace(row, item=one, menu=menu, is_open=True, settings=tuple(settings))
            fields.append(row)
        heading = altered(item, children=(item.by_name["name"], item.by_name["roll"]))
        rows.append(Row(heading, _menu(item, first=first, last=last), section is current, rows=tuple(fields)))
    return tuple(rows)


def _roll(view: View, game: OwnGame, listed: Field) -> RollEditor | None:
    roll = next((one for one in game.rolls if one.id == view.dials.get("roll")), next(iter(game.rolls), None))
    if roll is None:
        return None
    item, values = listed.by_name[roll.id], values_tried(game, roll)
    bands = item.by_name["outcomes"].children
    outcomes = tuple(
        Row(_with_open_ends(one), _menu(one, first=one is bands[0], last=one is bands[-1])) for one in bands
    )
    at = view.dial("at", values[len(values) // 2], values[0], values[-1])
    attempt = Try.of(roll, starting_numbers(game), at)
    return RollEditor(
        row=Row(item, _menu(item, first=roll is game.rolls[0], last=roll is game.rolls[-1]), rows=outcomes),
        reading=attempt.fault() or wording.reading(parsed(roll.dice)[0]),
        uses_difficulty="difficulty" in roll.keys,
        faults=tuple(gaps_and_overlaps(game, roll)),
        values=tuple((value, in_figures(value, plus=values[0] < 0)) for value in values if len(values) > 1),
        at=at,
        bars=_bars(attempt),
        chances=tuple(Chance(one.name, one.tone, percent(chance)) for one, chance in chances(attempt)),
    )


def _with_open_ends(outcome: Field) -> Field:
    """An empty box shows its label, and an end that is left empty is open."""
    fields = (altered(one, label="any") if one.name in ("low", "high") else one for one in outcome.children)
    return altered(outcome, children=tuple(fields))


def _bars(attempt: Try) -> tuple[Bar, ...]:
    """One for each total or highest die, or for each few of them. Its colour is its likeliest outcome's."""
    results = {
        sight: int(sight.total // 1) if attempt.watch.total else sight.highest for sight in attempt.ways()
    }
    low = min(results.values(), default=0)
    width = (max(results.values(), default=0) - low) // MOST_BARS + 1
    tones: dict[int, Counter[str]] = {}
    for sight, ways in attempt.ways().items():
        tone = next((band.outcome.tone for band in attempt.matches(sight)), "")
        tones.setdefault((results[sight] - low) // width, Counter())[tone] += ways
    tallest = max((each.total() for each in tones.values()), default=1)
    return tuple(
        Bar(
            in_figures(low + place * width),
            percent(Fraction(each.total(), tallest)),
            each.most_common(1)[0][0],
        )
        for place, each in sorted(tones.items())
    )


def _preview(view: View, game: OwnGame, layout: str) -> Preview:
    """A new character, whose numbers are spread over their ranges. Nobody can edit it."""
    numbers = [field for field in game.fields(layout) if field.kind == "number"]
    spread = [
        {"id": one.id, "value": max(one.low, min(one.high, one.start + 2 - place % 4))}
        for place, one in enumerate(numbers)
    ]
    sheet = view.game.documents[layout].model_validate({"id": "example", "name": "Someone", "own": spread})
    assert isinstance(sheet, Sheet)
    id, _, count = view.dials.get("try", "").partition(" ")
    tries, card, values = int(count) if count.isdecimal() else 0, None, numbers_by_key(sheet, view.state)
    for use in (use for use in uses(game, layout) if use.id == id):
        attempt = Try.of(use.roll, values, values.get(use.key, 0))
        with suppress(Refusal):
            card = rolled_own(
                Who(name=sheet.name, colour="1"), use, attempt, RandomDice(Random(f"{id} {tries}"))
            ).draw(Card())
    fields = fields_of(view, sheet.at_level(SHEET)).by_name[OWN]
    return Preview(fields, tuple(rollables(game, sheet, view.state, Settings())), tries + 1, card)
