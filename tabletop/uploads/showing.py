"""Which picture a view may be given under a name."""

from collections.abc import Callable
from functools import partial

from django.db.models import Q

from rules.common.pictures import pictures_of
from rules.core.characters import Character
from rules.core.documents import Document
from rules.core.maps import Map
from rules.core.view import View
from tabletop.pictures import storage, tiles
from tabletop.table import log
from tabletop.table.snapshots import Snapshot


def loader(
    snapshot: Snapshot, view: View, document: str, name: str, *, thumbnail: bool
) -> Callable[[], bytes | None] | None:
    """None unless the view or its log has that picture. Call the result outside any transaction."""
    shown = view.state.get(Document, document)
    if shown and name in pictures_of(shown).values():
        return partial(storage.read, snapshot.campaign, name, thumbnail=thumbnail)
    if isinstance(shown, Map) and not thumbnail and (paint := _painter(snapshot, shown, name)):
        return partial(_if_stored, paint)
    if thumbnail and _is_in_the_log(snapshot, view, document, name):
        return partial(storage.read, snapshot.campaign, name, thumbnail=True)
    return None


def _is_in_the_log(snapshot: Snapshot, view: View, document: str, name: str) -> bool:
    """A card keeps the face that it had, after its character has left, unless the portrait is taken off."""
    character = snapshot.state.get(Character, document)
    if character and not character.portrait:
        return False
    cards = log.events(snapshot.campaign, view.seat).exclude(look="")
    return cards.filter(Q(data__who__portrait=name) | Q(data__shown__who__portrait=name)).exists()


def _painter(snapshot: Snapshot, shown: Map, name: str) -> Callable[[], bytes] | None:
    source = snapshot.campaign, snapshot.state.needed(Map, shown.id).picture, shown.extent
    if name == shown.fogged_picture:
        return partial(tiles.joined, *source, tuple(shown.known.items()))
    tile = next((tile for tile in shown.tiles if tile.picture == name), None)
    return partial(tiles.one, *source, tile.id, tile.region) if tile else None


def _if_stored(paint: Callable[[], bytes]) -> bytes | None:
    try:
        return paint()
    except FileNotFoundError:
        return None
