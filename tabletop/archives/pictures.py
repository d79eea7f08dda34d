"""A campaign's pictures, which an archive carries file for file."""

from io import BytesIO

from PIL import Image

from tabletop.pictures import storage
from tabletop.pictures.images import LONGEST_SIDE
from tabletop.pictures.storage import Stored
from tabletop.table.snapshots import Snapshot
from tabletop.uploads import holdings


def to_export(snapshot: Snapshot) -> list[Stored]:
    """Those in use, and those that undo or the log can still show."""
    held = holdings.of(snapshot.campaign, snapshot.seq)
    return [*held.in_use, *held.spare]


def is_sound(content: bytes) -> bool:
    """It is decoded but not drawn again, which would blur it a little more at every move."""
    try:
        with Image.open(BytesIO(content), formats=("WEBP",)) as image:
            if max(image.size) > max(LONGEST_SIDE.values()):
                return False
            image.load()
    except Exception:  # Pillow's decoders raise many kinds for a damaged file.
        return False
    return True


def keep(campaign_id: str, name: str, content: bytes) -> None:
    storage.write(storage.folder(campaign_id) / name, content)
