"""Starting a game of one's own, and adding to it. Its settings are edited like any other fields."""

import json
from collections.abc import Mapping
from importlib.resources import files
from itertools import count
from typing import Annotated, Any, Literal

from pydantic import JsonValue

from rules.common.cards.making import lay_out
from rules.common.cards.records import PlayingCard
from rules.common.editing import Path, editable_fields, locate, rewritten
from rules.core.events import Noted
from rules.core.moves import GM_ONLY, Move
from rules.core.table import Table
from rules.dice.variables import variable_key
from rules.engine import changes
from rules.games.freeform import game_file
from rules.games.freeform.definition import KINDS, Kind, OwnGame
from rules.games.freeform.options import FreeformOptions
from rules.games.freeform.sheet import FORMER_HEALTH, Sheet
from rules.values.audience import EVERYONE, GMS
from rules.values.model import Edit
from rules.values.refusal import Refusal
from rules.values.validation import validated

STARTERS = {
    "2d6": ("2d6, three outcomes", "Two dice and a small bonus: a miss, a mixed result or a hit."),
    "highest-d6": (
        "A pool of d6, highest counts",
        "Two sixes are a critical. With no dice, take the lower of two.",
    ),
    "percentile": ("Percentile, under a skill", "Roll d100 at or under it. Half and a fifth are better."),
    "fudge": ("Four Fudge dice", "Add a small score, and compare with a difficulty."),
    "d20": ("d20 plus a modifier", "Meet a difficulty, with advantage or disadvantage."),
    "successes": ("A pool that counts successes", "Each 5 or 6 counts, against the number that you need."),
}
_BLANK = {"characters": {"sections": [{"name": "Abilities"}]}, "npcs": {"sections": [{"name": "In short"}]}}


def starter(name: str) -> dict[str, Any]:
    data: dict[str, Any] = json.loads((files(__package__) / "starters" / f"{name}.json").read_text("utf-8"))
    return data


def _install(table: Table, data: Mapping[str, Any]) -> None:
    game, cards = game_file.read(data, OwnGame.of(table.state))
    table.put(game)
    table.tell(f"This campaign now plays “{game.name}”.", to=EVERYONE)
    if cards:
        copies = (card for card in cards.own for _ in range(card.copies))
        own = [PlayingCard(id=table.new_id(), **card.model_dump(exclude={"copies"})) for card in copies]
        lay_out(table, cards.deck, own, cards.hand_size)


def _as_a_file(**data: object) -> dict[str, Any]:
    return {"format": game_file.FORMAT, "version": game_file.VERSION, "name": "Your game", **data}


class Defining(Move):
    by = GM_ONLY
    changes_rules = True

    def game(self, table: Table) -> OwnGame:
        if (game := OwnGame.of(table.state)) is None:
            raise Refusal("not_found", "This campaign has no game of its own yet. Start one first.")
        return game


class UseStarter(Defining):
    """Make a starter the campaign's game, or with "blank" an empty one."""

    slug = "use_starter"
    caption = "Use a starter"

    starter: Annotated[
        Literal["2d6", "highest-d6", "percentile", "fudge", "d20", "successes", "blank"],
        Edit(
            "Starter",
            control="buttons",
            choices=lambda view: [(key, name) for key, (name, _) in STARTERS.items()],
        ),
    ]

    def play(self, table: Table) -> None:
        _install(table, _as_a_file(**_BLANK) if self.starter == "blank" else starter(self.starter))


class ImportGame(Defining):
    """Make the contents of a game file the campaign's game. Fields whose names match keep their values."""

    slug = "import_game"
    caption = "Import a game"
    bulky = ("file",)

    file: dict[str, JsonValue]

    def play(self, table: Table) -> None:
        _install(table, self.file)


class AdoptSheet(Defining):
    """Make the character's Freeform sheet the campaign's. Other sheets keep the values whose names match."""

    slug = "adopt_sheet"
    caption = "Make this the campaign’s sheet"

    def play(self, table: Table) -> None:
        sheet = table.actor(Sheet)
        if OwnGame.of(table.state):
            raise Refusal("settled", "This campaign has a sheet of its own already.")
        wide = {"low": -99, "high": 99}
        numbers = [
            {"name": one.name, **wide, **({"low": -999_999, "high": 999_999} if abs(one.value) > 20 else {})}
            for one in sheet.numbers
        ]
        tracks = [
            {"name": one.name, "kind": "track", "high": one.maximum, "on_dashboard": True}
            for one in sheet.tracks
        ]
        taken = {variable_key(one.name) for one in (*sheet.numbers, *sheet.tracks)}
        health = _free_name("Health", taken)
        tracks.insert(
            0, {"id": FORMER_HEALTH, "name": health, "kind": "track", "high": sheet.hit_points.maximum}
        )
        sections = [{"name": "Numbers", "fields": numbers}, {"name": "Tracks", "fields": tracks}]
        layout = {"health": health, "sections": sections}
        rolls = [{"name": one.name, "dice": one.expression} for one in sheet.rolls]
        initiative = table.state.one(FreeformOptions).initiative
        _install(
            table,
            _as_a_file(characters=layout, npcs=layout, rolls=rolls, turns="rolled", initiative=initiative),
        )


class DropGame(Defining):
    """Go back to plain Freeform sheets."""

    slug = "drop_game"
    caption = "Go back to plain Freeform"

    def play(self, table: Table) -> None:
        table.remove(self.game(table))
        table.tell("This campaign is back to plain Freeform.", to=EVERYONE)


def _free_name(stem: str, taken: set[str]) -> str:
    names = (stem if number == 1 else f"{stem} {number}" for number in count(1))
    return next(name for name in names if variable_key(name) not in taken)


class AddToGame(Defining):
    """Add a section, a field of some `kind`, a roll or an outcome to the list at `path`."""

    slug = "add_to_game"
    caption = "Add to the game"

    path: Path
    kind: Kind = "number"

    def play(self, table: Table) -> None:
        game = self.game(table)
        field = locate(editable_fields(table, game, self.path), self.path)
        if field.control != "list":
            raise Refusal("invalid", f"{field.full_label} is not a list.")
        taken = {variable_key(item.label) for item in field.children}
        first_roll = next((roll.id for roll in game.rolls), None)
        values: dict[str, JsonValue] = {"name": "Section", "roll": first_roll}
        if field.name == "fields":
            taken = {one.key for one in game.fields(self.path.partition(".")[0])}
            values = {"name": KINDS[self.kind], "kind": self.kind, "high": 6 if self.kind == "track" else 10}
        elif field.name == "outcomes":
            values = {"name": "Outcome"}
        elif field.name == "rolls":
            values = {"name": "Roll"} if game.rolls else {"name": "The roll"}
        id, name = table.new_id(), _free_name(str(values["name"]), taken)
        after = rewritten(game, {f"{self.path}.{id}": {**values, "id": id, "name": name}})
        if field.name == "rolls" and not game.rolls:
            # The first roll is for every number, until the GM says otherwise.
            after = after.but(
                **{side: tuple(one.but(roll=id) for one in after.sections(side)) for side in ("pc", "npc")}
            )
        table.put(after)
        table.emit(Noted(text=f"{game.name}: added {name}", document=id), to=GMS)


class MoveInGame(Defining):
    """Move the section, field, roll or outcome at `path` by one place. A field can change sections."""

    slug = "move_in_game"
    caption = "Reorder the game"

    path: Path
    direction: Literal["up", "down"]

    def play(self, table: Table) -> None:
        game = self.game(table)
        field = locate(editable_fields(table, game, self.path), self.path)
        if field.control != "item":
            raise Refusal("invalid", f"{field.full_label} cannot be moved.")
        data, steps = game.model_dump(mode="json"), self.path.split(".")
        items, step = changes.read(data, steps[:-1]), 1 if self.direction == "down" else -1
        place = next(place for place, item in enumerate(items) if item["id"] == field.name)
        lists = [section["fields"] for section in data[steps[0]]] if steps[-2] == "fields" else [items]
        beyond = next(place for place, each in enumerate(lists) if each is items) + step
        if 0 <= place + step < len(items):
            items.insert(place + step, items.pop(place))
        elif 0 <= beyond < len(lists):
            lists[beyond].insert(0 if step > 0 else len(lists[beyond]), items.pop(place))
        else:
            raise Refusal("no_room", f"{field.label} cannot go any further {self.direction}.")
        table.put(validated(OwnGame, data))
        table.note(f"{game.name}: moved {field.label} {self.direction}", to=GMS)
