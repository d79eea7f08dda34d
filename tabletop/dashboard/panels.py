"""The parts of the GM's own screens."""

from rules.fields import fields_of
from tabletop.table import panels
from tabletop.table.parts import Part, part
from tabletop.table.sitting import Screen, Sitting


def _options(sitting: Sitting) -> list[Part]:
    view = sitting.view
    fields = fields_of(view, view.state.options, sitting.editors(view.state.options.id))
    return [*panels.bar(sitting), part("options", "dashboard/parts/options.html", fields=fields.children)]


OPTIONS = Screen(_options, gm_only=True)
