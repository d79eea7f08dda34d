"""The armoury as a page: a search, a few of its items, and whom they are taken for."""

from collections import Counter
from dataclasses import dataclass

from rules.common.editing import RemoveItem
from rules.core.game import Page
from rules.core.view import View
from rules.engine.forms import fields_at
from rules.games.infinity.armoury import (
    ARMOURY,
    MOST_ITEMS,
    AddEquipment,
    Armoury,
    ImportEquipment,
    TakeEquipment,
    figure,
)
from rules.games.infinity.options import InfinityOptions
from rules.games.infinity.sheet import Equipment, Sheet
from rules.games.infinity.ui.buttons import totals
from rules.ui.controls import Control, button, form_button
from rules.ui.forms import Field
from rules.values.words import dotted, folded

PAGE = Page("armoury", "Armoury", ARMOURY)
AT_A_TIME = 40


@dataclass(frozen=True)
class Stocked:
    id: str
    name: str
    figures: str
    notes: str
    # How many of that name the chosen character has.
    carried: int
    take: Control | None
    # Only the item that is being edited has these two.
    fields: Field | None
    remove: Control | None


@dataclass(frozen=True)
class Racks:
    items: tuple[Stocked, ...]
    total: int
    found: int
    # What the "shown" dial turns to for more items, or 0 if there are no more.
    more: int
    # Empty for those who may only look.
    controls: tuple[Control, ...]
    takers: tuple[tuple[str, str], ...]
    taker: str
    budget_left: str


def racks(view: View) -> Racks:
    armoury = Armoury.of(view.state)
    may_edit, editing = armoury.editable_by(view.seat), view.dials.get("editing")
    takers = [sheet for sheet in view.playable if isinstance(sheet, Sheet)]
    wanted = view.dials.get("taker") or (view.character and view.character.id)
    taker = next((sheet for sheet in takers if sheet.id == wanted), takers[0] if takers else None)
    carried = Counter(item.name for item in taker.gear) if taker else Counter[str]()
    left = totals(taker, view.state.one(InfinityOptions)) if taker else None

    words = folded(view.dials.get("search", "")).split()
    ordered = sorted(armoury.items, key=lambda item: item.name.casefold())
    found = [item.id for item in ordered if _matches(item, words)]
    most = view.dial("shown", AT_A_TIME, AT_A_TIME, MOST_ITEMS)
    # A new name must not take an item from under the person who is editing it.
    shown = {*found[:most], editing}
    return Racks(
        items=tuple(
            _stocked(view, item, taker, carried[item.name], editing=may_edit and item.id == editing)
            for item in ordered
            if item.id in shown
        ),
        total=len(ordered),
        found=len(found),
        more=most + AT_A_TIME if len(found) > most else 0,
        controls=_controls() if may_edit else (),
        takers=tuple((sheet.id, sheet.name) for sheet in takers),
        taker=taker.id if taker else "",
        budget_left=figure(left.money) if left and left.money is not None else "",
    )


def _matches(item: Equipment, words: list[str]) -> bool:
    text = folded(f"{item.name} {item.notes}") if words else ""
    return all(word in text for word in words)


def _controls() -> tuple[Control, ...]:
    return (
        form_button("Add an item", AddEquipment, args={"armoury": ARMOURY}, icon="plus"),
        form_button("Import", ImportEquipment, args={"armoury": ARMOURY}),
    )


def _stocked(view: View, item: Equipment, taker: Sheet | None, carried: int, *, editing: bool) -> Stocked:
    figures = dotted(
        f"Damage {item.dam}" if item.dam else "",
        f"Burst {item.burst}" if item.dam else "",
        "Close combat" if item.close else "",
        f"Armor {item.arm}" if item.arm else "",
        f"Cost {figure(item.cost)}" if item.cost else "",
    )
    take = TakeEquipment(armoury=ARMOURY, equipment=item.id)
    return Stocked(
        id=item.id,
        name=item.name,
        figures=figures,
        notes=item.notes,
        carried=carried,
        take=button("Take", take, character=taker.id) if taker else None,
        fields=_fields(view, item) if editing else None,
        remove=button("Remove", RemoveItem(document=ARMOURY, path=f"items.{item.id}")) if editing else None,
    )


def _fields(view: View, item: Equipment) -> Field:
    """Built from an armoury of this item alone, which spares building those of the rest."""
    return fields_at(view, Armoury.of(view.state).but(items=(item,)), [f"items.{item.id}"])[0]
