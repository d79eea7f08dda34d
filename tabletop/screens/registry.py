"""The pages that a socket can keep up to date, by the name that each gives when it connects."""

from tabletop.live.page_context import Screen
from tabletop.screens.dashboard.panels import DASHBOARD, OPTIONS, SCENE
from tabletop.screens.notes.panels import NOTE, NOTES
from tabletop.screens.roll_tables.panels import ROLL_TABLES
from tabletop.screens.shared.bar import bar
from tabletop.screens.sheets.panels import SHEET, SHEETS
from tabletop.screens.table.panels import GAME_PAGE, TABLE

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
