"""A campaign's folder of pictures, which an archive carries file for file."""

import os
import re
import shutil
from io import BytesIO
from pathlib import Path

from django.conf import settings
from PIL import Image

from tabletop.pictures.images import LONGEST_SIDE

FILE_NAME = re.compile(r"[0-9a-z]{1,32}(\.thumbnail)?\.webp")


def _folder(campaign_id: str) -> Path:
    return Path(settings.DATA_DIR, "pictures", campaign_id)


def files(campaign_id: str) -> list[Path]:
    """Those no longer in use too, since undo can bring them back."""
    return sorted(file for file in _folder(campaign_id).glob("*.webp") if FILE_NAME.fullmatch(file.name))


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
    folder = _folder(campaign_id)
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / name).open("wb") as stream:
        stream.write(content)
        stream.flush()
        os.fsync(stream.fileno())


def remove_all(campaign_id: str) -> None:
    if (folder := _folder(campaign_id)).exists():
        shutil.rmtree(folder)
