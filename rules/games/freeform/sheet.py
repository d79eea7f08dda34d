"""A sheet of named numbers, tracks and rolls, and of the fields that its campaign defines."""

from collections.abc import Callable, Mapping
from typing import Annotated, Self

from pydantic import model_validator

from rules.common.rolling import Formula
from rules.core.characters import Character, Npc, Pc
from rules.core.documents import Building
from rules.core.state import State
from rules.dice.variables import variable_key
from rules.games.freeform.answers import MOST_ANSWERS, Answer, Answers, numbers_of
from rules.games.freeform.definition import OwnField, OwnGame
from rules.games.freeform.own_fields import OWN, own_fields
from rules.ui.forms import Field
from rules.values import limits
from rules.values.audience import SHEET
from rules.values.model import Count, Edit, Item, ListOf, Number, Track, altered
from rules.values.refusal import Refusal

MOST_ESSENTIALS = 4
USUAL_HEALTH = Track.full(10)
# The id of the track that takes over a Freeform sheet's Health.
FORMER_HEALTH = "former-health"


class NamedNumber(Item):
    value: Annotated[Number, Edit("Value")] = 0


class NamedTrack(Track, Item):
    maximum: Annotated[Count, Edit("maximum", presets=("3", "6", "10", "20"))] = 0


class NamedRoll(Item):
    expression: Annotated[
        Formula,
        Edit("Dice", control="dice", help="Such as 2d6+3, or 1d20+@strength to add one of your numbers."),
    ]

    def is_one_of(self, game: OwnGame, layout: str) -> bool:
        """Whether the game gives the same roll to every such sheet."""
        fields = (field.key for field in game.fields(layout))
        same = next((roll for roll in game.rolls if roll.name == self.name), None)
        return same is not None and same.dice == self.expression and same.keys <= {*fields}


class Sheet(Character):
    open_numbers = "numbers"
    open_tracks = "tracks"
    incidental = frozenset({"vital", "follows_the_campaign"})

    hit_points: Annotated[Track, SHEET, Edit("Health")] = USUAL_HEALTH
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
    own: Annotated[Answers, SHEET, Edit("", control="group", own_screen=True)] = ()
    # A copy of the track that the campaign counts as health, for those who have only the sheet to go by.
    vital: Annotated[Track | None, SHEET] = None
    follows_the_campaign: Annotated[bool, SHEET] = False

    @model_validator(mode="after")
    def _names_are_distinct(self) -> Self:
        seen = set()
        for item in (*self.numbers, *self.tracks):
            if variable_key(item.name) in seen:
                raise ValueError(f"There is already a number or track called {item.name}.")
            seen.add(variable_key(item.name))
        return self

    @property
    def health(self) -> Track | None:
        return self.vital if self.follows_the_campaign else self.hit_points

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

    def variables_in(self, state: State) -> Mapping[str, int]:
        if (game := OwnGame.of(state)) is None:
            return self.variables()
        sheet, fields = self.fitted(state), game.fields(self.kind)
        values = numbers_of(fields, sheet.by_id(OWN))
        personal = {
            name: value for name, value in sheet.variables().items() if variable_key(name) not in values
        }
        if not any(variable_key(item.name) == "health" for item in (*sheet.numbers, *sheet.tracks)):
            personal.pop("Health", None)
        return personal | {field.name: values[field.key] for field in fields if field.key in values}

    def essentials(self, state: State) -> tuple[str, ...] | None:
        if (game := OwnGame.of(state)) is None:
            return None
        tracks = [f"{OWN}.{field.id}.maximum" for field in filter(None, [game.health(self.kind)])]
        numbers = [f"{OWN}.{field.id}.value" for field in game.fields(self.kind) if field.kind == "number"]
        return *tracks, *numbers[:MOST_ESSENTIALS], "enemy"

    def carried(self) -> Mapping[str, tuple[Item, ...]]:
        return {f"{OWN}.{answer.id}.things": answer.things for answer in self.own if answer.kind == "list"}

    @property
    def texts(self) -> tuple[str, ...]:
        return *super().texts, *(answer.text for answer in self.own if answer.text)

    def retold(self, change: Callable[[str], str]) -> Self:
        def told(answer: Answer) -> Answer:
            things = tuple(thing.but(description=change(thing.description)) for thing in answer.things)
            return answer.but(text=answer.text and change(answer.text), things=things)

        sheet = super().retold(change)
        own = tuple(told(answer) if answer.text or answer.things else answer for answer in self.own)
        return sheet if own == self.own else sheet.but(own=own)

    def fitted(self, state: State) -> Self:
        """A number or a track of its own that has a new field's name becomes that field's value.

        A roll of its own that the game has too is dropped.
        """
        game = OwnGame.of(state)
        if game is None:
            return self
        fields, had = game.fields(self.kind), self.by_id(OWN)
        personal: dict[str, NamedNumber | NamedTrack] = {variable_key(one.name): one for one in self.numbers}
        personal |= {variable_key(one.name): one for one in self.tracks}

        def takes_over(field: OwnField) -> bool:
            return field.kind in ("number", "track") and field.key in personal and had[field.id].is_blank

        rolls = tuple(one for one in self.rolls if not one.is_one_of(game, self.kind))
        is_fitted = all(field.id in had and had[field.id].kind == field.kind for field in fields)
        if is_fitted and rolls == self.rolls and not (personal and any(map(takes_over, fields))):
            return self
        answers = dict(had)
        for field in fields:
            answer = answers.get(field.id) or answers.pop(field.filed_as or "", None)
            if answer is None or answer.is_blank:
                answer = self._first_answer(game, field, personal, is_new=answer is None)
            answers[field.id] = answer.but(id=field.id).as_a(field.kind)
        spare = [id for id in answers if id not in {field.id for field in fields}]
        for id in spare[: max(0, len(answers) - MOST_ANSWERS)]:
            del answers[id]
        numbers, tracks = (
            tuple(one for one in each if one in personal.values()) for each in (self.numbers, self.tracks)
        )
        return self.but(own=tuple(answers.values()), numbers=numbers, tracks=tracks, rolls=rolls)

    def _first_answer(
        self, game: OwnGame, field: OwnField, personal: dict[str, NamedNumber | NamedTrack], *, is_new: bool
    ) -> Answer:
        taken = personal.pop(field.key, None) if field.kind in ("number", "track") else None
        if isinstance(taken, NamedNumber):
            return Answer(id=field.id, value=taken.value)
        heir = None if self.own else game.health(self.kind)
        is_health = field == heir or (field.kind == "track" and field.key == "health")
        was_changed = is_health and self.hit_points != USUAL_HEALTH
        track = taken or (self.hit_points if is_new and (field.id == FORMER_HEALTH or was_changed) else None)
        return (
            Answer(id=field.id, current=track.current, maximum=track.maximum)
            if track
            else Answer(id=field.id)
        )

    def arranged(self, fields: tuple[Field, ...], building: Building) -> tuple[Field, ...]:
        """Under a campaign's own game, the lists of a Freeform sheet show only while they hold something."""
        game, usual = OwnGame.of(building.view.state), tuple(field for field in fields if field.name != OWN)
        if game is None:
            return usual
        unused = {
            "hit_points",
            *(name for name in ("numbers", "tracks", "rolls", "initiative") if not getattr(self, name)),
        }
        usual = tuple(altered(field, applies=False) if field.name in unused else field for field in usual)
        if len(usual) == len(fields):
            return usual
        return own_fields(game, self.kind, self.by_id(OWN), building), *usual


class FreeformPc(Pc, Sheet):
    pass


class FreeformNpc(Npc, Sheet):
    pass
