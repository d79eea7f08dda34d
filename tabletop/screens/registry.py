"""The pages that a socket can keep up to date, by the name that each gives when it connects."""

from tabletop.screens.cards.panels import CARDS
from tabletop.screens.dashboard.panels import DASHBOARD, OPTIONS, SCENE
from tabletop.screens.nights.views import RECAP
from tabletop.screens.notes.panels import NOTE, NOTES
from tabletop.screens.roll_tables.panels import ROLL_TABLES
from tabletop.screens.sheets.panels import ONE_SHEET, SHEETS
from tabletop.screens.table.panels import GAME_PAGE, TABLE

_ALL = (
    TABLE,
    SHEETS,
    ONE_SHEET,
    DASHBOARD,
    SCENE,
    OPTIONS,
    ROLL_TABLES,
    GAME_PAGE,
    RECAP,
    NOTES,
    NOTE,
    CARDS,
)
SCREENS = {screen.name: screen for screen in _ALL}
