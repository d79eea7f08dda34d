"""The screen of any page that a game has of its own. The record that it is about says which."""

from dataclasses import replace

from tabletop.table.panels import bar, game_panel
from tabletop.table.parts import Part
from tabletop.table.sitting import Screen, Sitting


def _game_page(sitting: Sitting) -> list[Part]:
    pages = (page for page in sitting.view.game.pages if page.document == sitting.document)
    return [*bar(sitting), *(replace(game_panel(sitting, page.panel), id="game-page") for page in pages)]


GAME_PAGE = Screen(_game_page)
