"""The page of roll tables, and the buttons that roll them from other screens."""

from dataclasses import dataclass
from fractions import Fraction

from rules.common.roll_tables.drafts import chance_of, write
from rules.common.roll_tables.editing import (
    AddRollTable,
    EditRollTable,
    PutBack,
    RemoveRollTable,
    ShareRollTable,
)
from rules.common.roll_tables.record import RollTable
from rules.common.roll_tables.rolling import RollOnTable
from rules.core.view import View
from rules.ui.controls import Control, button, form_button, percent
from rules.values.words import clipped, counted, dotted
from tabletop.live.page_context import PageContext
from tabletop.live.parts import Part, part
from tabletop.screens.shared.bar import bar
from tabletop.screens.shared.composer import log
from tabletop.screens.shared.pages import screen_of


@dataclass(frozen=True)
class Line:
    key: str
    range: str
    text: str
    percent: int
    put_back: Control | None


@dataclass(frozen=True)
class Listed:
    key: str
    name: str
    note: str
    shared: bool
    roll: Control | None
    refill: Control | None = None
    menu: tuple[Control, ...] = ()
    # Only for the table that is open.
    lines: tuple[Line, ...] = ()
    edit: Control | None = None


def _tables(view: View) -> list[RollTable]:
    return sorted(view.state.all(RollTable), key=lambda table: table.name.casefold())


def _roll(view: View, table: RollTable, label: str) -> Control:
    character = view.character.id if view.character else None
    return button(label, RollOnTable(roll_table=table.id), character=character, icon="roll")


def _listed(view: View, table: RollTable) -> Listed:
    id, roll = table.id, None if view.seat.role == "spectator" else _roll(view, table, "Roll")
    if not view.seat.is_gm:
        note = dotted(table.dice, "each entry comes up once" if table.once_each else "")
        return Listed(id, table.name, note, True, roll)
    size, left = len(table.entries), sum(not entry.drawn for entry in table.entries)
    count = f"{left} of {size} left" if table.once_each else counted(size, "entry", "entries")
    refill = button("Put all back", PutBack(roll_table=id), icon="undo") if left < size else None
    share = ShareRollTable(roll_table=id, shared=not table.shared)
    menu = (
        button("Stop sharing" if table.shared else "Let players roll on it", share),
        form_button("Roll with a modifier", RollOnTable, args={"roll_table": id}) if table.dice else None,
        button("Remove", RemoveRollTable(roll_table=id)),
    )
    is_open = view.dials.get("roll_table") == id
    return Listed(
        key=id,
        name=table.name,
        note=dotted(table.dice, count),
        shared=table.shared,
        roll=roll if left else refill,
        refill=refill if left else None,
        menu=tuple(filter(None, menu)),
        lines=_lines(table) if is_open else (),
        edit=_edit(table) if is_open else None,
    )


def _lines(table: RollTable) -> tuple[Line, ...]:
    shares = {entry.id: share for entry, share in table.chances()}
    whole = sum(shares.values()) or 1
    return tuple(
        Line(
            entry.id,
            chance_of(entry, table.dice),
            entry.text,
            percent(Fraction(shares.get(entry.id, 0), whole)),
            button("Put back", PutBack(roll_table=table.id, entry=entry.id)) if entry.drawn else None,
        )
        for entry in table.entries
    )


def _edit(table: RollTable) -> Control:
    text, numbers = write(table)
    present = table.model_dump(include={"name", "dice", "once_each"})
    args = {"roll_table": table.id, "text": text, "numbers": numbers, **present}
    return form_button("Edit the table", EditRollTable, args=args)


def _page(context: PageContext) -> list[Part]:
    view = context.view
    add = form_button(AddRollTable.caption, AddRollTable, style="primary", icon="plus")
    tables = tuple(_listed(view, table) for table in _tables(view))
    listing = part(
        "roll-tables", "roll_tables/list.html", tables=tables, add=add if view.seat.is_gm else None
    )
    return [*bar(context), listing, *log(context)]


def quick(view: View, campaign: str) -> Part:
    rolls = tuple(_roll(view, table, clipped(table.name, 26)) for table in _tables(view))
    return part("quick-tables", "roll_tables/quick.html", campaign=campaign, rolls=rolls)


ROLL_TABLES = screen_of("roll_tables", _page, log=True)
