"""Whatever is uploaded is decoded and drawn again, so only its pixels are ever stored."""

from collections.abc import Iterable
from dataclasses import dataclass
from io import BytesIO
from math import ceil, floor
from threading import Lock

from PIL import Image, ImageOps, UnidentifiedImageError

from rules.geometry import Box
from rules.refusal import Refusal

MOST_BYTES = 10 * 1024 * 1024
MOST_PIXELS = 40_000_000
# The longest side that is kept, by the field that the picture is for.
LONGEST_SIDE = {"portrait": 1024, "picture": 4096}
THUMBNAIL_SIDE = 320

_FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
# Under a thumbnail's transparent parts, or the initial would show through.
_BACKDROP = "#8a8782"
_FOG = "#000"
# The largest image takes hundreds of megabytes while it is open.
_one_at_a_time = Lock()


@dataclass(frozen=True)
class Encoded:
    full: bytes
    thumbnail: bytes
    width: int
    height: int


def encoded(content: bytes, path: str) -> Encoded:
    if len(content) > MOST_BYTES:
        raise Refusal("limit", "That picture is over the limit of 10 MB.")
    with _one_at_a_time:
        image = _pixels(content, LONGEST_SIDE[path])
        # Faces tend to be near the top of a tall picture.
        square = ImageOps.fit(image, (THUMBNAIL_SIDE, THUMBNAIL_SIDE), centering=(0.5, 0.25)).convert("RGBA")
        thumbnail = Image.alpha_composite(Image.new("RGBA", square.size, _BACKDROP), square)
        return Encoded(_webp(image), _webp(thumbnail.convert("RGB")), *image.size)


def painted_out(content: bytes, size: tuple[int, int], boxes: Iterable[Box]) -> bytes:
    """A stored picture without its pixels in those boxes, which are measured as if it had that size."""
    with _one_at_a_time:
        image = Image.open(BytesIO(content), formats=("WEBP",))
        across, down = image.width / size[0], image.height / size[1]
        for box in boxes:
            edges = (
                floor(box.x * across),
                floor(box.y * down),
                ceil(box.right * across),
                ceil(box.bottom * down),
            )
            image.paste(_FOG, edges)
        return _webp(image, effort=0)


def _pixels(content: bytes, side: int) -> Image.Image:
    too_large = Refusal("limit", "That picture is over the limit of 40 megapixels.")
    try:
        image: Image.Image = Image.open(BytesIO(content), formats=_FORMATS)
        if image.width * image.height > MOST_PIXELS:
            raise too_large
        image.draft(None, (side, side))
        ImageOps.exif_transpose(image, in_place=True)
        if image.mode == "I;16":
            # Converting would clip sixteen bits of grey to white.
            image = image.point(lambda grey: grey / 257)
        image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    except Refusal:
        raise
    except Image.DecompressionBombError:
        raise too_large from None
    except UnidentifiedImageError:
        raise Refusal("not_a_picture", "That file is not a PNG, JPEG, WebP or GIF picture.") from None
    except Exception:  # Pillow's decoders raise many kinds for a damaged file.
        raise Refusal("not_a_picture", "That picture is damaged or incomplete.") from None
    image.thumbnail((side, side))
    image.info.clear()
    return image


def _webp(image: Image.Image, effort: int = 2) -> bytes:
    buffer = BytesIO()
    image.save(buffer, "WEBP", quality=85, method=effort)
    return buffer.getvalue()
