"""What a character carries and what is in the party's stash, each item ready to hand over."""

from dataclasses import dataclass
from itertools import chain

from rules.common.editing import in_words
from rules.common.sheets.giving import DiscardItem, GiveItem, Stashed
from rules.core.view import View
from rules.engine.forms import form_fields
from rules.ui.controls import Control, button, form_button
from rules.values.validation import carried_lists, model_within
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
        lists = (getattr(holder, path) for path in carried_lists(view.game.documents[holder.kind]))
        for item in chain(*lists):
            items.append(Belonging(item.id, item.name, item.about, _give(item.id, item.name, holder.id)))
    return part("carried", "sheets/belongings.html", title="Carried", items=tuple(items))


def stash(view: View) -> Part:
    items = tuple(_stashed(view, thing) for thing in view.state.all(Stashed))
    return part("stash", "sheets/belongings.html", title="The party’s stash", items=items)


def _stashed(view: View, thing: Stashed) -> Belonging:
    about = dotted(*_numbers(view, thing), thing.about)
    if view.seat.role == "spectator":
        return Belonging(thing.id, thing.name, about, None)
    taker = view.character
    return Belonging(
        thing.id,
        thing.name,
        about,
        give=_give(thing.id, thing.name, None),
        take=button("Take", GiveItem(item=thing.id, to=taker.id)) if taker else None,
        discard=button(f"Throw away {thing.name}", DiscardItem(item=thing.id)),
    )


def _numbers(view: View, thing: Stashed) -> list[str]:
    """Its fields that say something, as a sheet labels them."""
    declared = view.game.pc.model_fields.get(thing.path)
    model = model_within(declared.annotation) if declared else None
    fields = form_fields(view, model, thing.values) if model else ()
    shown = (f for f in fields if f.value and not f.rare and f.name != "name" and f.value != thing.about)
    return [
        f.label if f.value is True else f"{f.label} {in_words(dict(f.choices).get(f.value, f.value))}"
        for f in shown
    ]
