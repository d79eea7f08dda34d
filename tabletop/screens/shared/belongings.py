"""What a character carries and what is in the party's stash, each item ready to hand over."""

from dataclasses import dataclass
from itertools import chain

from rules.common.sheets.giving import DiscardItem, GiveItem, Stashed
from rules.core.view import View
from rules.engine.forms import form_fields
from rules.ui.controls import Control, button, form_button
from rules.values.model import about
from rules.values.validation import edit_mark, model_at
from rules.values.words import dotted
from tabletop.live.parts import Part, part


@dataclass(frozen=True)
class Belonging:
    key: str
    name: str
    about: str
    give: Control | None
    take: Control | None = None
    discard: Control | None = None


def _give(item: str, name: str, character: str | None) -> Control:
    return form_button(f"Give {name}", GiveItem, args={"item": item}, character=character)


def carried(view: View) -> Part:
    items = []
    if holder := view.character:
        for item in chain(*holder.carried().values()):
            items.append(Belonging(item.id, item.name, about(item), _give(item.id, item.name, holder.id)))
    return part("carried", "sheets/belongings.html", title="Carried", items=tuple(items))


def stash(view: View) -> Part:
    items = tuple(_stashed(view, thing) for thing in view.state.all(Stashed))
    return part("stash", "sheets/belongings.html", title="The party’s stash", items=items)


def _stashed(view: View, thing: Stashed) -> Belonging:
    words = dotted(*_numbers(view, thing), thing.about)
    if view.seat.role == "spectator":
        return Belonging(thing.id, thing.name, words, None)
    taker = view.character
    return Belonging(
        thing.id,
        thing.name,
        words,
        give=_give(thing.id, thing.name, None),
        take=button("Take", GiveItem(item=thing.id, to=taker.id)) if taker else None,
        discard=button(f"Throw away {thing.name}", DiscardItem(item=thing.id)),
    )


def _numbers(view: View, thing: Stashed) -> list[str]:
    """Its fields that say something, as a sheet labels them."""
    if (model := model_at(view.game.pc, thing.path)) is None:
        return []
    item = model.model_validate({**thing.values, "id": thing.id})
    numbers = []
    for field in form_fields(view, model, thing.values):
        mark = edit_mark(model, field.name)
        applies = not (mark and mark.applies) or mark.applies(item)
        if field.value and applies and not field.rare and field.name != "name" and field.value != thing.about:
            value = (
                f"{field.value:g}"
                if isinstance(field.value, float)
                else dict(field.choices).get(field.value, field.value)
            )
            numbers.append(field.label if field.value is True else f"{field.label} {value}")
    return numbers
