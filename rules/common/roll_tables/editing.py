"""Making, importing, changing and sharing tables."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field, StringConstraints

from rules.common.roll_tables import reading
from rules.common.roll_tables.drafts import COLUMNS, Draft, Numbers, draft
from rules.common.roll_tables.record import MOST_TABLES, Entry, RollTable
from rules.common.spreadsheets import LONGEST, ImportSpreadsheet, SpreadsheetPreview
from rules.common.true_names import require_no_true_name
from rules.core.events import Happened
from rules.core.moves import GM_ONLY, Move
from rules.core.state import State
from rules.core.table import Table
from rules.core.view import View
from rules.formats import cells
from rules.values import limits
from rules.values.audience import EVERYONE, GMS
from rules.values.model import Edit, Id, Name, Phrase
from rules.values.refusal import Refusal
from rules.values.words import clipped, counted

_NUMBERS = (
    ("guess", "Work it out"),
    ("ranges", "A dice range"),
    ("weights", "A weight"),
    ("words", "Part of the entry"),
)
Dice = Annotated[
    Phrase, Edit("Dice", help="Such as d20, 2d6 or d66. Left empty, they follow from the ranges.")
]
OnceEach = Annotated[bool, Edit("Each entry comes up once", help="It stays out until you put it back.")]
# Counted from 1. With 0, every column of words goes into the entry.
EntryColumn = Annotated[int, Field(ge=0, le=cells.MOST_COLUMNS)] | None


def _preview(text: str, numbers: Numbers, column: int | None, dice: str) -> SpreadsheetPreview | None:
    """The columns are offered with faults too, since the wrong column may be their cause."""
    if not text.strip():
        return None
    choices: tuple[tuple[int, str], ...] = ()
    try:
        source = reading.read(text, numbers, column)
        choices = source.choices if len(source.choices) > 1 else ()
        preview = draft(source, dice).preview
    except Refusal as refusal:
        preview = SpreadsheetPreview(faults=tuple(refusal.detail.get("faults", [refusal.message])))
    return replace(preview, choices=choices, chosen=column)


def _store(table: Table, record: RollTable, made: Draft) -> None:
    """An entry whose text is unchanged keeps its id, and stays out if it was drawn."""
    is_new = record.id not in table.state.documents
    if is_new and len(table.state.all(RollTable)) >= MOST_TABLES:
        raise Refusal("limit", f"A campaign has a limit of {MOST_TABLES} roll tables. Remove one first.")
    earlier: dict[str, list[Entry]] = {}
    for entry in record.entries:
        earlier.setdefault(entry.text, []).append(entry)
    entries = []
    for entry in made.entries:
        same = earlier[entry.text].pop(0) if earlier.get(entry.text) else None
        drawn = bool(same and same.drawn and record.once_each)
        entries.append(entry.but(id=same.id if same else table.new_id(), drawn=drawn))
    table.put(record.but(dice=made.dice, entries=tuple(entries)))
    text = f"{'Added' if is_new else 'Changed'} the table {record.name}: {made.preview.hint}."
    table.emit(Happened(text=text, document=record.id if is_new else None), to=GMS)


class Writing(Move):
    by = GM_ONLY

    name: Annotated[Name, Edit("Name")]
    text: Annotated[
        str,
        StringConstraints(max_length=LONGEST),
        Edit(
            "Entries, one a line",
            control="long",
            help="Plain, or “1-3 Wolves”, or “Wolves (weight 3)”. [[2d6]] and [[Another table]] are rolled.",
        ),
    ]
    once_each: OnceEach = False
    dice: Dice = ""
    numbers: Annotated[
        Numbers, Edit("A number at the start of a line is", rare=True, choices=lambda view: _NUMBERS)
    ] = "guess"
    column: EntryColumn = None

    def draft(self) -> Draft:
        return draft(reading.read(self.text, self.numbers, self.column), self.dice)

    def preview(self, view: View) -> SpreadsheetPreview | None:
        return _preview(self.text, self.numbers, self.column, self.dice)


class AddRollTable(Writing):
    """Make a roll table from lines, Markdown, CSV or Foundry's JSON. It starts as the GMs' secret."""

    slug = "add_roll_table"
    caption = "Add a table"

    def play(self, table: Table) -> None:
        _store(table, RollTable(id=table.new_id(), name=self.name, once_each=self.once_each), self.draft())


class EditRollTable(Writing):
    """Write a roll table anew. Entries that were drawn stay out, unless their text changes."""

    slug = "edit_roll_table"
    caption = "Save the table"

    roll_table: Id

    def play(self, table: Table) -> None:
        record = table.find(RollTable, self.roll_table)
        _store(table, record.but(name=self.name, once_each=self.once_each), self.draft())


class ImportRollTable(ImportSpreadsheet):
    """Make a roll table from any text that `add_roll_table` reads. With no `name`, its title names it."""

    slug = "import_roll_table"
    caption = "Import a table"
    by = GM_ONLY
    columns = COLUMNS

    name: Annotated[Phrase, Edit("Name")] = ""
    dice: Dice = ""
    once_each: OnceEach = False
    column: EntryColumn = None

    def draft(self) -> Draft:
        return draft(reading.read(self.text, column=self.column), self.dice)

    def foresee(self, state: State) -> SpreadsheetPreview:
        return self.draft().preview

    def preview(self, view: View) -> SpreadsheetPreview | None:
        return _preview(self.text, "guess", self.column, self.dice)

    def play(self, table: Table) -> None:
        made = self.draft()
        name = self.name or clipped(made.name, limits.NAME) or "Imported table"
        _store(table, RollTable(id=table.new_id(), name=name, once_each=self.once_each), made)


class TableMove(Move):
    by = GM_ONLY

    roll_table: Id


class ShareRollTable(TableMove):
    """Let players roll on a table, or stop them. They never see its entries."""

    slug = "share_roll_table"
    caption = "Share the table"

    shared: bool = True

    def play(self, table: Table) -> None:
        record = table.find(RollTable, self.roll_table)
        if self.shared:
            require_no_true_name(table, record.name)
        if record.shared != self.shared:
            table.put(record.but(shared=self.shared))
            text = f"Players can {'now' if self.shared else 'no longer'} roll on {record.name}."
            table.tell(text, to=EVERYONE)


class PutBack(TableMove):
    """Put a drawn `entry` back in its table, or without one all of them."""

    slug = "put_back_entries"
    caption = "Put back"

    entry: Id | None = None

    def play(self, table: Table) -> None:
        record = table.find(RollTable, self.roll_table)
        back = {entry.id for entry in record.entries if entry.drawn and self.entry in (None, entry.id)}
        if not back:
            raise Refusal("settled", "That is already back in the table.")
        entries = (entry.but(drawn=False) if entry.id in back else entry for entry in record.entries)
        table.put(record.but(entries=tuple(entries)))
        table.tell(f"Put {counted(len(back), 'entry', 'entries')} back in {record.name}.", to=GMS)


class RemoveRollTable(TableMove):
    """Remove a roll table. Its results stay in the log."""

    slug = "remove_roll_table"
    caption = "Remove the table"

    def play(self, table: Table) -> None:
        record = table.find(RollTable, self.roll_table)
        table.remove(record)
        table.tell(f"Removed the table {record.name}.", to=GMS)
