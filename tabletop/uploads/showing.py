"""Which picture a view may be given under a name."""

from collections.abc import Callable
from functools import partial
from threading import Lock

from django.db.models import Q

from rules.common.pictures import pictures_of
from rules.core.characters import Character
from rules.core.documents import Document
from rules.core.maps import Map
from rules.core.view import View
from rules.maps.geometry import Box
from tabletop.caching import MEGABYTE, cached_up_to
from tabletop.pictures import images, storage
from tabletop.table import log
from tabletop.table.snapshots import Snapshot

MOST_FOGGED_BYTES = 32 * MEGABYTE
# The key holds all of a map's fog.
_BYTES_A_KEY = 256 * 1024

# A whole table asks for the same fogged picture at once, and only the first should have to paint it.
_painting = Lock()


def loader(
    snapshot: Snapshot, view: View, document: str, name: str, *, thumbnail: bool
) -> Callable[[], bytes | None] | None:
    """None unless the view or its log has that picture. Call the result outside any transaction."""
    shown = view.state.get(Document, document)
    if shown and name in pictures_of(shown).values():
        return partial(storage.read, snapshot.campaign, name, thumbnail=thumbnail)
    if isinstance(shown, Map) and name == shown.fogged_picture and not thumbnail:
        return partial(_in_turn, snapshot.campaign, snapshot.state.needed(Map, document))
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


def _in_turn(campaign: str, map: Map) -> bytes | None:
    with _painting:
        return _fogged(campaign, map.picture, (map.width, map.height), map.fog)


@cached_up_to(MOST_FOGGED_BYTES, size=lambda content: len(content or b"") + _BYTES_A_KEY)
def _fogged(campaign: str, name: str, size: tuple[int, int], fog: tuple[Box, ...]) -> bytes | None:
    content = storage.read(campaign, name)
    return images.painted_out(content, size, fog) if content and fog else content
