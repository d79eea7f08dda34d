"""A campaign's own fields as the form builder's, so that they are edited and shown like any other."""

from collections.abc import Mapping
from typing import Any

from rules.core.documents import Building
from rules.engine.forms import item_field
from rules.games.freeform.answers import Answer, numbers_of
from rules.games.freeform.definition import OwnField, OwnGame
from rules.ui.forms import Field
from rules.values.audience import SHEET
from rules.values.model import altered

OWN = "own"
# The slot of an answer that each kind of field writes to.
SLOTS = {
    "number": "value",
    "formula": "value",
    "text": "text",
    "choice": "text",
    "tick": "ticked",
    "list": "things",
}


def own_fields(game: OwnGame, layout: str, answers: Mapping[str, Answer], building: Building) -> Field:
    root = altered(building.root, path=OWN, secrecy=SHEET, own_screen=True)
    wanted = building.only[OWN] if building.only else [""]
    placed = [
        (section.name, field)
        for section in game.sections(layout)
        for field in section.fields
        if "" in wanted or field.id in wanted
    ]
    is_worked_out = any(field.kind == "formula" for _, field in placed)
    numbers = numbers_of(game.fields(layout), answers) if is_worked_out else {}
    children = []
    for section, field in placed:
        group = altered(
            root, path=f"{OWN}.{field.id}", label=field.name, full_label=field.name, section=section
        )
        children.append(_filled(group, field, answers[field.id], numbers, building))
    return altered(root, children=tuple(children))


def _filled(
    group: Field, field: OwnField, answer: Answer, numbers: Mapping[str, int], building: Building
) -> Field:
    def leaf(slot: str, control: str, value: object, **more: Any) -> Field:
        path = f"{group.path}.{slot}"
        return altered(
            group, control=control, path=path, value=value, editor=building.editors.get(path), **more
        )

    slot = SLOTS.get(field.kind, "")
    match field.kind:
        case "track":
            track = answer.track(field)
            current = leaf("current", "number", track.current, label="", low=0, high=track.maximum)
            maximum = leaf(
                "maximum", "number", track.maximum, label="maximum", full_label=f"{field.name} maximum", low=0
            )
            return altered(group, control="track", children=(current, maximum))
        case "number":
            only = leaf(slot, "number", answer.number(field), low=field.low, high=field.high)
        case "formula":
            only = leaf(slot, "number", numbers[field.key], editable=False, help=field.formula)
        case "text":
            only = leaf(slot, "text", answer.words())
        case "tick":
            only = leaf(slot, "flag", answer.tick())
        case "choice":
            # One that is no longer offered stays for as long as it is chosen.
            options = dict.fromkeys(filter(None, (*field.options, answer.words())))
            only = leaf(
                slot,
                "choice",
                answer.words() or None,
                optional=True,
                choices=tuple((one, one) for one in options),
            )
        case _:
            only = leaf(slot, "list", None, carried=True, help="Add what you carry with +.")
            items = (item_field(building.view, only, thing, building.editors) for thing in answer.things)
            only = altered(only, children=tuple(items))
    return altered(group, children=(only,))
