"""The part of every live page that says what has been shown to this seat."""

from rules.common.notes.records import Showing
from rules.core.view import View
from tabletop.table.parts import Part, part


def shown(view: View) -> Part:
    showings = () if view.seat.is_gm else view.state.all(Showing)
    return part("showings", "notes/parts/showings.html", ids=tuple(showing.id for showing in showings))
