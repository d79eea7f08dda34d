"""What every move that imports a table has in common: its text, its preview and its refusal."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Annotated, ClassVar

from pydantic import StringConstraints

from rules.core.moves import Move
from rules.core.state import State
from rules.core.view import View
from rules.formats.columns import Column, Problem, Reading, read_spreadsheet
from rules.formats.decoding import decoded
from rules.ui.controls import Preview
from rules.values.model import Edit
from rules.values.refusal import Refusal
from rules.values.words import counted

# In Latin letters, a command of this many characters fits in one message on a socket.
LONGEST = 150_000
MOST_PROBLEMS = 5
# How .xlsx, .ods and .numbers files begin, and how .xls files do.
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


@dataclass(frozen=True)
class RowPreview:
    number: int
    cells: tuple[str, ...]
    # What importing does with the row, in a word.
    fate: str = ""


@dataclass(frozen=True)
class SpreadsheetPreview(Preview):
    columns: tuple[Column, ...] = ()
    rows: tuple[RowPreview, ...] = ()
    left_out: tuple[str, ...] = ()
    # Why nothing can be imported yet.
    faults: tuple[str, ...] = ()
    # The number and heading of each column that could be meant, and the one that was asked for.
    choices: tuple[tuple[int, str], ...] = ()
    chosen: int | None = None


def text_of(file: bytes) -> str:
    if file.startswith(_WORKBOOKS):
        raise Refusal(
            "not_text", "That is a workbook. Save it as CSV, or copy its cells and paste them here."
        )
    text = decoded(file)
    if not text.strip():
        raise Refusal("empty", "That file is empty.")
    if len(text) > LONGEST:
        raise Refusal("limit", f"That file is over the limit of {LONGEST:,} characters. Import it in parts.")
    return text


def require_none(problems: Iterable[Problem]) -> None:
    """One bad row stops the whole table."""
    faults = [str(problem) for problem in sorted(problems)]
    if more := len(faults[MOST_PROBLEMS:]):
        faults[MOST_PROBLEMS:] = [f"And {counted(more, 'more row')}."]
    if faults:
        raise Refusal("unreadable", " ".join(["Nothing was imported.", *faults]), field="text", faults=faults)


class ImportSpreadsheet(Move):
    """A subclass gets a form with a file picker, a paste box and a preview of the rows."""

    columns: ClassVar[Sequence[Column]]

    text: Annotated[str, StringConstraints(max_length=LONGEST), Edit("Cells", control="long")]

    def reading(self) -> Reading:
        reading = read_spreadsheet(self.text, self.columns)
        if not (reading.rows or reading.problems):
            raise Refusal("empty", "There are no rows under the headings.", field="text")
        return reading

    def foresee(self, state: State) -> SpreadsheetPreview:
        """What `play` would store. It refuses what `play` would refuse."""
        raise NotImplementedError

    def preview(self, view: View) -> SpreadsheetPreview | None:
        try:
            return self.foresee(view.state) if self.text.strip() else None
        except Refusal as refusal:
            return SpreadsheetPreview(faults=tuple(refusal.detail.get("faults", [refusal.message])))
