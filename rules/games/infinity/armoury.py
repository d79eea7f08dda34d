"""The campaign's armoury, which the group fills from its own book."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from itertools import count
from typing import Annotated, Any, Final, Literal, Self, get_args

from pydantic import Field as Constraint
from pydantic import model_validator

from rules.common.editing import Values, editable_fields, locate, report
from rules.common.spreadsheets import ImportSpreadsheet, RowPreview, SpreadsheetPreview, require_none
from rules.core.documents import PublicRecord
from rules.core.moves import Move
from rules.core.state import State
from rules.core.table import Table
from rules.core.view import View
from rules.engine.forms import form_fields
from rules.formats.columns import Column, Problem, Reading
from rules.games.infinity.sheet import Equipment, Sheet
from rules.ui.forms import Field
from rules.values.audience import PUBLIC, Seat
from rules.values.model import Edit, Id
from rules.values.refusal import Refusal
from rules.values.validation import validated

# Twelve letters, like every id that the store will look up.
ARMOURY: Final = "grouparmoury"
MOST_ITEMS = 1_000

Fate = Literal["new", "changed", "unchanged"]

COLUMNS = (
    Column(
        "name", "Name", ("item", "item name", "weapon", "weapon name", "equipment", "gear"), required=True
    ),
    Column("dam", "Damage", ("dam", "dmg"), "number"),
    Column("burst", "Burst", ("b",), "number"),
    Column("arm", "Armor", ("armour", "arm"), "number"),
    Column("cost", "Cost", ("price", "points", "pts", "credits"), "number"),
    Column("close", "Close combat", ("close", "cc", "melee"), "flag"),
    Column("notes", "Notes", ("note", "description", "traits", "special", "comment", "comments")),
)


class Armoury(PublicRecord):
    kind = "armoury"

    id: Annotated[Id, PUBLIC] = ARMOURY
    items: Annotated[tuple[Equipment, ...], Constraint(max_length=MOST_ITEMS), PUBLIC, Edit("Equipment")] = ()

    @classmethod
    def of(cls, state: State) -> "Armoury":
        """It is stored with its first item."""
        return state.get(Armoury, ARMOURY) or cls()

    @property
    def at_hand(self) -> bool:
        return False

    def editable_by(self, seat: Seat) -> bool:
        return seat.role != "spectator"

    @model_validator(mode="after")
    def _names_differ(self) -> Self:
        """An import knows an item by its name."""
        seen = set()
        for item in self.items:
            if item.name.casefold() in seen:
                raise ValueError(f"The armoury already has {item.name}.")
            seen.add(item.name.casefold())
        return self


def figure(amount: float) -> str:
    return f"{amount:.6f}".rstrip("0").rstrip(".")


class AtTheArmoury(Move):
    # Only a command that names the armoury is given it, so this has no default.
    armoury: Literal["grouparmoury"]


class AddEquipment(AtTheArmoury):
    """Add an item to the armoury. `values` has its name and any of dam, burst, arm, cost, close and notes."""

    slug = "add_equipment"
    caption = "Add to the armoury"

    values: Values

    @classmethod
    def value_fields(cls, view: View, given: Mapping[str, Any]) -> Iterable[Field]:
        return form_fields(view, Equipment, {})

    def play(self, table: Table) -> None:
        armoury = Armoury.of(table.state)
        item = validated(Equipment, {**self.values, "id": table.new_id()})
        table.put(armoury.but(items=(*armoury.items, item)))
        table.note(f"{table.seat.name} adds {item.name} to the armoury.")


class TakeEquipment(AtTheArmoury):
    """Put a copy of one of the armoury's items in the character's gear, within the equipment budget."""

    slug = "take_equipment"
    caption = "Take from the armoury"

    equipment: Id

    def play(self, table: Table) -> None:
        sheet = table.actor(Sheet)
        item = next((item for item in Armoury.of(table.state).items if item.id == self.equipment), None)
        if item is None:
            raise Refusal("not_found", "That is no longer in the armoury.")
        table.put(sheet := sheet.but(gear=(*sheet.gear, item.but(id=table.new_id()))))
        gear = locate(editable_fields(table, sheet), "gear")
        report(table, sheet, gear, f"took {item.name} from the armoury")


@dataclass(frozen=True)
class Arrival:
    """What one row of an import comes to."""

    row: int
    item: Equipment
    fate: Fate


def _arrivals(armoury: Armoury, reading: Reading, new_id: Callable[[], str]) -> list[Arrival]:
    """A row with the name of a stocked item changes that item, in the columns that the table has."""
    stocked = {item.name.casefold(): item for item in armoury.items}
    given = {column.name for column in reading.columns}
    arrivals: dict[str, Arrival] = {}
    problems = list(reading.problems)
    for row in reading.rows:
        # Tables give a Burst of 0 to what has none.
        values = {name: value for name, value in row.values.items() if (name, value) != ("burst", 0)}
        try:
            item = validated(Equipment, {**values, "id": new_id()})
        except Refusal as refusal:
            problems.append(Problem(row.number, refusal.message))
            continue
        name = item.name.casefold()
        if old := stocked.get(name):
            item = old.but(**item.model_dump(include=given))
        fate: Fate = "new" if old is None else "unchanged" if old == item else "changed"
        first = arrivals.setdefault(name, Arrival(row.number, item, fate))
        if item.but(id=first.item.id, name=first.item.name) != first.item:
            cause = f"{item.name} is also in row {first.row}, with other values. Give them different names."
            problems.append(Problem(row.number, cause))
    require_none(problems)
    if len(stocked | arrivals) > MOST_ITEMS:
        raise Refusal("limit", f"The armoury has a limit of {MOST_ITEMS:,} items.")
    return list(arrivals.values())


def _tally(arrivals: Iterable[Arrival]) -> str:
    fates = Counter(arrival.fate for arrival in arrivals)
    return ", ".join(f"{fates[fate]} {fate}" for fate in get_args(Fate) if fates[fate])


def _shown(value: str | float | bool) -> str:
    if isinstance(value, bool):
        return "yes" if value else ""
    return value if isinstance(value, str) else figure(value)


class ImportEquipment(AtTheArmoury, ImportSpreadsheet):
    """Fill the armoury from CSV or pasted cells. A row with the name of an item that is there changes it."""

    slug = "import_equipment"
    caption = "Import equipment"
    columns = COLUMNS

    def foresee(self, state: State) -> SpreadsheetPreview:
        reading, ids = self.reading(), map(str, count())
        arrivals = _arrivals(Armoury.of(state), reading, lambda: next(ids))
        rows = tuple(
            RowPreview(one.row, tuple(_shown(getattr(one.item, c.name)) for c in reading.columns), one.fate)
            for one in arrivals
        )
        return SpreadsheetPreview(
            _tally(arrivals), columns=reading.columns, rows=rows, left_out=reading.left_out
        )

    def play(self, table: Table) -> None:
        armoury = Armoury.of(table.state)
        arrivals = _arrivals(armoury, self.reading(), table.new_id)
        items = {item.id: item for item in (*armoury.items, *(arrival.item for arrival in arrivals))}
        if (stock := tuple(items.values())) != armoury.items:
            table.put(armoury.but(items=stock))
            table.tell(f"{table.seat.name} imports equipment: {_tally(arrivals)}.")
