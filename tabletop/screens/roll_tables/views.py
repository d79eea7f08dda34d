from tabletop.screens.roll_tables.panels import ROLL_TABLES
from tabletop.screens.shared.pages import page_of

roll_tables = page_of(ROLL_TABLES, "roll_tables/page.html")
