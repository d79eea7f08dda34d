"""Who can help whom."""

from collections.abc import Iterable
from typing import Annotated

from pydantic import Field

from rules.common.targeting import is_enemy
from rules.core.characters import Character
from rules.core.view import View
from rules.games.astro_inferno.scene import AstroScene
from rules.games.astro_inferno.sheet import Sheet
from rules.values import limits
from rules.values.model import Id

Helpers = Annotated[tuple[Id, ...], Field(max_length=limits.SEATS)]


def allies(view: View, sheet: Character | None) -> list[Sheet]:
    """The others in the open who are on that character's side."""
    seen = (other for other in view.state.present(Sheet) if not other.is_hidden)
    return [other for other in seen if sheet and other.id != sheet.id and is_enemy(other) == is_enemy(sheet)]


def ally_choices(view: View) -> Iterable[tuple[str, str]]:
    return [(ally.id, ally.name) for ally in allies(view, view.character)]


def unassisted(view: View, sheet: Character | None) -> list[Sheet]:
    """The allies whom that character has not already paid to assist."""
    helped = view.state.current(AstroScene).spot(sheet.id).helped if sheet else ()
    return [ally for ally in allies(view, sheet) if ally.id not in helped]


def unassisted_choices(view: View) -> Iterable[tuple[str, str]]:
    return [(ally.id, ally.name) for ally in unassisted(view, view.character)]
