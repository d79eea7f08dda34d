"""A picture that has long been out of use is erased, so looking back cannot always restore it."""

from rules.audience import Audience
from rules.common.files.pictures import pictures_of
from rules.events import Happened
from rules.state import State
from rules.table import Table


def leave_out(table: Table, before: State) -> None:
    """Whatever else an undo or a redo restores stands. Its sender is told what does not."""
    if table.sources.past.recalled is None:
        return
    missed = False
    for document in tuple(table.state.documents.values()):
        earlier = before.documents.get(document.id)
        for path, name in pictures_of(document).items():
            if name and name != getattr(earlier, path, "") and table.sources.is_erased(name):
                table.put(document := document.but(**{path: ""}))
                missed = True
    if missed:
        text = "An earlier picture did not come back, because it was erased to save room. Upload it again."
        table.emit(Happened(text=text), to=Audience(gms=False, seats=(table.seat.id,)))
