"""The pages that a socket can keep up to date, by the name that each gives when it connects."""

from tabletop.dashboard.panels import DASHBOARD, OPTIONS, SCENE
from tabletop.notes.panels import NOTE, NOTES
from tabletop.roll_tables.panels import ROLL_TABLES
from tabletop.sheets.panels import SHEET, SHEETS
from tabletop.table.game_pages import GAME_PAGE
from tabletop.table.panels import TABLE, bar
from tabletop.table.sitting import Screen

SCREENS = {
    "table": TABLE,
    "sheets": SHEETS,
    "sheet": SHEET,
    "dashboard": DASHBOARD,
    "scene": SCENE,
    "options": OPTIONS,
    "roll_tables": ROLL_TABLES,
    "game_page": GAME_PAGE,
    "recap": Screen(bar),
    "notes": NOTES,
    "note": NOTE,
}
