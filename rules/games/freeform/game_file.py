"""A game as JSON. It is only data, and every version that was ever written must stay readable."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, count
from typing import Annotated, Any, TypeVar

from pydantic import BeforeValidator, Field

from rules.common.cards.records import DECK, MOST_CARDS, Deck, Kind, every_card
from rules.common.pictures import PictureName
from rules.core.view import View
from rules.dice.formulas import with_zeroes
from rules.dice.variables import variable_key
from rules.games.freeform.definition import (
    MOST_FIELDS,
    MOST_OUTCOMES,
    MOST_ROLLS,
    MOST_SECTIONS,
    Outcome,
    OwnField,
    OwnGame,
    OwnRoll,
    Part,
    Section,
)
from rules.games.freeform.faults import unknown_names
from rules.values.model import Edit, Name, Sentence, Value
from rules.values.refusal import Refusal
from rules.values.validation import validated
from rules.values.words import clipped, folded

FORMAT = "tabletop-game"
VERSION = 1
_LAYOUTS = {"pc": "characters", "npc": "npcs"}
# The settings that mean something for each kind of field.
SETTINGS = {
    "number": ("low", "high", "start", "rolled"),
    "track": ("high", "starts_full"),
    "text": (),
    "tick": (),
    "choice": ("choices",),
    "list": ("high",),
    "formula": ("formula", "rolled"),
}

Json = dict[str, Any]
P = TypeVar("P", bound=Part)


def _as_text(given: object) -> object:
    """People write 7 and not "7", and null for nothing."""
    return "" if given is None else str(given).removesuffix(".0") if type(given) in (int, float) else given


class FiledCard(Value):
    name: Annotated[Name, Edit("Name")]
    text: Sentence = ""
    copies: Annotated[int, Field(ge=1, le=MOST_CARDS)] = 1
    picture: PictureName = ""


class FiledCards(Value):
    deck: Annotated[Kind, BeforeValidator(_as_text)]
    hand_size: Annotated[int, Field(ge=1, le=20)] = 5
    own: Annotated[tuple[FiledCard, ...], Field(max_length=MOST_CARDS)] = ()


class _Sheet(Value):
    health: str | None = None
    sections: Annotated[tuple[Json, ...], Field(max_length=MOST_SECTIONS)] = ()


class _Version1(Value):
    name: Name
    characters: _Sheet = _Sheet()
    npcs: _Sheet = _Sheet()
    rolls: Annotated[tuple[Json, ...], Field(max_length=MOST_ROLLS)] = ()
    turns: str = "none"
    initiative: str = "1d20"
    cards: FiledCards | None = None


def written(view: View) -> Json | None:
    """A card's `picture` is the name of an upload, which whoever writes the file replaces."""
    if (game := OwnGame.of(view.state)) is None:
        return None
    # A name that leads nowhere reads 0 in play, and a file that had one would be refused.
    known = game.numbers
    game = game.reworded(lambda text, layout: with_zeroes(text, known(layout)))
    data: Json = {"format": FORMAT, "version": VERSION, "name": game.name}
    for layout, name in _LAYOUTS.items():
        health = game.health(layout)
        data[name] = {
            "health": health and health.name,
            "sections": [_section(game, one) for one in game.sections(layout)],
        }
    data |= {
        "rolls": [_roll(roll) for roll in game.rolls],
        "turns": game.turns,
        "initiative": game.initiative,
    }
    if deck := view.state.get(Deck, DECK):
        cards = [
            (card.name, card.text, card.picture) for card in every_card(view.state) if deck.cards == "own"
        ]
        own = (
            FiledCard(name=n, text=t, picture=p, copies=cards.count((n, t, p)))
            for n, t, p in dict.fromkeys(cards)
        )
        filed = FiledCards(deck=deck.cards, hand_size=deck.hand_size, own=tuple(own))
        data["cards"] = filed.model_dump(mode="json", exclude_defaults=True)
    return data


def _section(game: OwnGame, section: Section) -> Json:
    roll = game.roll_of(section)
    return {
        "name": section.name,
        "roll": roll and roll.name,
        "fields": [_field(one) for one in section.fields],
    }


def _field(field: OwnField) -> Json:
    data = field.model_dump(include={"id", "name", "kind", "on_dashboard", *SETTINGS[field.kind]})
    if field.kind in ("track", "list"):
        data["high"] = max(0, field.high)
    return data | {"choices": list(field.options)} if field.kind == "choice" else data


def _roll(roll: OwnRoll) -> Json:
    outcomes = [
        one.model_dump(exclude={"id"} if one.reads == "faces" else {"id", "face"}, exclude_defaults=True)
        for one in roll.outcomes
    ]
    return {
        "name": roll.name,
        "dice": roll.dice,
        **roll.model_dump(exclude={"id"}, exclude_defaults=True),
        "outcomes": outcomes,
    }


def read(data: Mapping[str, Any], earlier: OwnGame | None) -> tuple[OwnGame, FiledCards | None]:
    """A field with the name of one in the `earlier` game takes its place, and so keeps its values."""
    file = validated(_Version1, _of_a_known_version(data))
    rolls = [
        _checked(OwnRoll, _read_roll(one, place), "Roll", place) for place, one in enumerate(file.rolls, 1)
    ]
    given: Json = {"name": file.name, "rolls": rolls, "turns": file.turns, "initiative": file.initiative}
    for layout, name in _LAYOUTS.items():
        sheet: _Sheet = getattr(file, name)
        sections = [_read_section(one, place, rolls) for place, one in enumerate(sheet.sections, 1)]
        sections = _in_place_of(earlier.fields(layout) if earlier else [], sections)
        tracks = [field for section in sections for field in section.fields if field.kind == "track"]
        given |= {
            layout: sections,
            f"{layout}_health": _id_of(sheet.health, tracks, f"“health” of “{name}”", "track"),
        }
    game = validated(OwnGame, given)
    if faults := unknown_names(game):
        raise Refusal("invalid", faults[0])
    if file.cards and file.cards.own and file.cards.deck != "own":
        raise Refusal("invalid", "The cards under “own” need “deck” to be “own”.", field="cards")
    if file.cards and sum(card.copies for card in file.cards.own) > MOST_CARDS:
        raise Refusal("limit", f"A deck has a limit of {MOST_CARDS} cards.", field="cards")
    return game, file.cards


def _of_a_known_version(data: Mapping[str, Any]) -> Json:
    if data.get("format") != FORMAT:
        raise Refusal("not_a_game", f"That is not a game file: its “format” must be “{FORMAT}”.")
    version = data.get("version")
    if isinstance(version, int | float) and version > VERSION:
        message = f"That game is from a newer Tabletop: this server reads version {VERSION} only."
        raise Refusal("newer_version", f"{message} Ask the host to update.")
    if version is True or version not in (VERSION, str(VERSION)):
        raise Refusal("invalid", f"The file’s “version” must be {VERSION}.", field="version")
    return {name: value for name, value in data.items() if name not in ("format", "version")}


def _checked(model: type[P], data: Json, what: str, place: int) -> P:
    try:
        return validated(model, data)
    except Refusal as refusal:
        name = clipped(str(data.get("name") or place), 40)
        cause = refusal.message.removeprefix(f"{name}: ")
        raise Refusal("invalid", f"{what} “{name}”: {cause}", **refusal.detail) from None


def _items(holder: Json, name: str, most: int) -> Iterator[tuple[int, Json]]:
    items, whose = holder.get(name, []), f"“{name}” of “{clipped(str(holder.get('name')), 40)}”"
    if not (isinstance(items, list) and all(isinstance(item, dict) for item in items)):
        raise Refusal("invalid", f"{whose} must be a list of objects.", field=name)
    if len(items) > most:
        raise Refusal("limit", f"{whose} is over the limit of {most} entries.", field=name)
    return enumerate(items, 1)


def _id_of(name: object, among: Sequence[Part], where: str, what: str) -> str | None:
    found = next((one.id for one in among if variable_key(one.name) == variable_key(str(name))), None)
    if name is not None and found is None:
        raise Refusal(
            "invalid", f"{where} is “{clipped(str(name), 40)}”, and there is no {what} of that name."
        )
    return found


def _read_roll(given: Json, place: int) -> Json:
    outcomes = []
    for number, outcome in _items(given, "outcomes", MOST_OUTCOMES):
        ends = {end: _as_text(outcome.get(end)) for end in ("low", "high")}
        made = _checked(Outcome, {**outcome, **ends, "id": f"outcome-{number}"}, "Outcome", number)
        if "face" in outcome and made.reads != "faces":
            raise Refusal("invalid", f"Outcome “{made.name}”: “face” needs “reads” to be “faces”.")
        outcomes.append(made)
    return {**given, "id": f"roll-{place}", "outcomes": outcomes}


def _read_section(given: Json, place: int, rolls: Sequence[OwnRoll]) -> Section:
    fields = []
    for number, field in _items(given, "fields", MOST_FIELDS):
        name, choices = str(field.get("name")), field.get("choices", "")
        slug = "-".join(re.findall(r"\w+", folded(name)))[:30] or f"field-{place}-{number}"
        id = field.get("id") or slug
        if isinstance(choices, list):
            if any("," in str(one) for one in choices):
                raise Refusal("invalid", f"Field “{clipped(name, 40)}”: a choice cannot have a comma in it.")
            choices = ", ".join(map(str, choices))
        fields.append(_checked(OwnField, {**field, "id": id, "choices": choices}, "Field", number))
        _require_settings_of_its_kind(fields[-1], field)
    roll = _id_of(
        given.get("roll"), rolls, f"The roll of the section “{clipped(str(given.get('name')), 40)}”", "roll"
    )
    return _checked(
        Section, {**given, "id": f"section-{place}", "roll": roll, "fields": fields}, "Section", place
    )


def _require_settings_of_its_kind(field: OwnField, given: Json) -> None:
    """One that would be passed over most likely means that the `kind` was forgotten."""
    for key in given:
        kinds = [f"“{kind}”" for kind, settings in SETTINGS.items() if key in settings]
        if kinds and key not in SETTINGS[field.kind] and (key, given[key]) != ("low", 0):
            other = " A track has “starts_full”." * ((field.kind, key) == ("track", "start"))
            message = f"“{key}” needs “kind” to be {' or '.join(kinds)}.{other}"
            raise Refusal("invalid", f"Field “{field.name}”: {message}", field=key)
    if field.kind in ("track", "list") and field.high < 0:
        raise Refusal("invalid", f"Field “{field.name}”: its maximum cannot be below 0.", field="high")


def _in_place_of(earlier: Sequence[OwnField], sections: Sequence[Section]) -> list[Section]:
    """Each field gets the id of an earlier one of its name, or else one that no other has."""
    named = {field.key for section in sections for field in section.fields}
    had = {field.key: field.id for field in earlier if field.key in named}
    taken = set(had.values())

    def placed(field: OwnField) -> OwnField:
        ids = chain([field.id], (f"{field.id[:30]}-{number}" for number in count(2)))
        id = had.get(field.key) or next(id for id in ids if id not in taken)
        is_free = field.id not in taken
        taken.add(id)
        return field.but(id=id, filed_as=field.id if is_free and id != field.id else None)

    return [section.but(fields=tuple(map(placed, section.fields))) for section in sections]
