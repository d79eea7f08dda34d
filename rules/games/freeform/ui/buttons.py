"""What the chosen character can roll at the table."""

from dataclasses import dataclass

from rules.common.editing import AddItem
from rules.common.rolling import Roll
from rules.core.characters import Character
from rules.core.game import Row
from rules.core.view import View
from rules.dice.formulas import with_values
from rules.engine.forms import fields_at
from rules.games.freeform.definition import OwnGame
from rules.games.freeform.own_fields import OWN
from rules.games.freeform.rolling import numbers_by_key
from rules.games.freeform.sheet import Sheet
from rules.games.freeform.ui.own_rolls import Settings, rollables
from rules.ui.controls import Control, button, form_button
from rules.ui.forms import Field
from rules.ui.rolls import Rollable
from rules.values.audience import SHEET
from rules.values.words import clipped, dotted, in_figures


@dataclass(frozen=True)
class Actions:
    rolls: tuple[Rollable, ...]
    others: tuple[Control, ...]
    numbers: tuple[tuple[str, int], ...]
    settings: Settings | None = None

    @property
    def by_key(self) -> dict[str, Rollable]:
        return {roll.key: roll for roll in self.rolls}


def actions(view: View) -> Actions | None:
    sheet = view.character
    if not isinstance(sheet, Sheet):
        return None
    game, variables = OwnGame.of(view.state), numbers_by_key(sheet, view.state)
    rolls = (
        Rollable(
            roll.id,
            button(roll.name, Roll(expression=roll.expression, label=roll.name), character=sheet.id),
            score=with_values(roll.expression, variables),
        )
        for roll in sheet.rolls
    )
    others = (
        form_button(Roll.caption, Roll, character=sheet.id, icon="roll"),
        form_button("Add a roll", AddItem, args={"document": sheet.id, "path": "rolls"}, icon="plus"),
    )
    numbers = tuple((number.name, number.value) for number in sheet.numbers)
    if game is None:
        return Actions(tuple(rolls), others, numbers)
    settings = Settings.of(view, game)
    # A character's own Damage takes the place of the game's.
    personal = {roll.name for roll in sheet.rolls}
    shadowed = {roll.id for roll in game.rolls if roll.name in personal}
    own = [one for one in rollables(game, sheet, view.state, settings) if one.key not in shadowed]
    return Actions((*own, *rolls), others[:1], numbers, settings)


def row(view: View, sheet: Character) -> Row:
    assert isinstance(sheet, Sheet)
    personal = tuple(f"tracks.{track.id}" for track in sheet.tracks)
    if (game := OwnGame.of(view.state)) is None:
        return Row(counters=("hit_points", *personal))
    if not view.knows(sheet, SHEET):
        return Row()
    health = game.health(sheet.kind)
    shown = [field for field in game.fields(sheet.kind) if field.on_dashboard and field is not health]
    tracks = (f"{OWN}.{field.id}" for field in (health, *shown) if field and field.kind == "track")
    others = fields_at(view, sheet, [f"{OWN}.{field.id}" for field in shown if field.kind != "track"])
    leaves = [field.children[0] for field in others]
    return Row(
        counters=(*tracks, *personal),
        note=dotted(*(_in_a_row(leaf) for leaf in leaves if leaf.control != "flag")),
        tags=tuple(leaf.label for leaf in leaves if leaf.value is True),
    )


def _in_a_row(leaf: Field) -> str:
    if leaf.control == "number":
        return f"{leaf.label} {in_figures(leaf.value)}"
    return clipped(", ".join(item.label for item in leaf.children) or leaf.value or "", 40)
