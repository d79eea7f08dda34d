"""Whatever is uploaded is decoded and drawn again, so only its pixels are ever stored."""

from collections.abc import Iterable
from dataclasses import dataclass
from io import BytesIO
from math import ceil, floor
from threading import Lock

from PIL import Image, ImageOps, UnidentifiedImageError
from PIL.JpegImagePlugin import JpegImageFile

from rules.maps.geometry import Box
from rules.values.refusal import Refusal

MOST_BYTES = 10 * 1024 * 1024
MOST_PIXELS = 40_000_000
# A plain JPEG can be decoded at a fraction of its size. Any other picture is held whole.
MOST_PLAIN_JPEG_PIXELS = 100_000_000
# The longest side that is kept, by the field that the picture is for.
LONGEST_SIDE = {"portrait": 1024, "picture": 4096}
THUMBNAIL_SIDE = 320

_FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
# Under a thumbnail's transparent parts, or the initial would show through.
_BACKDROP = "#8a8782"
_FOG = "#000"
# The largest image takes hundreds of megabytes while it is open.
_one_at_a_time = Lock()
# Pillow warns from 89 megapixels, and refuses from twice that.
Image.MAX_IMAGE_PIXELS = MOST_PLAIN_JPEG_PIXELS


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
    too_large = Refusal(
        "limit", "That picture is over the limit of 40 megapixels, or 100 for a JPEG that is not progressive."
    )
    try:
        image: Image.Image = Image.open(BytesIO(content), formats=_FORMATS)
        is_plain_jpeg = isinstance(image, JpegImageFile) and not image.info.get("progressive")
        if image.width * image.height > (MOST_PLAIN_JPEG_PIXELS if is_plain_jpeg else MOST_PIXELS):
            raise too_large
        shrinking = max(*image.size, side) / side
        if image.width * image.height > MOST_PIXELS:
            shrinking = max(shrinking, 2)
        image.draft(None, (max(1, int(image.width / shrinking)), max(1, int(image.height / shrinking))))
        if image.mode == "I;16":
            # Converting would clip sixteen bits of grey to white.
            image = image.point(lambda grey: grey / 257)
        if image.mode != (mode := "RGBA" if image.has_transparency_data else "RGB"):
            image = image.convert(mode)
        image.thumbnail((side, side))
        # Only now, since turning it makes a copy.
        ImageOps.exif_transpose(image, in_place=True)
    except Refusal:
        raise
    except Image.DecompressionBombError:
        raise too_large from None
    except UnidentifiedImageError:
        raise Refusal("not_a_picture", "That file is not a PNG, JPEG, WebP or GIF picture.") from None
    except Exception:  # Pillow's decoders raise many kinds for a damaged file.
        raise Refusal("not_a_picture", "That picture is damaged or incomplete.") from None
    image.info.clear()
    return image


def _webp(image: Image.Image, effort: int = 2) -> bytes:
    buffer = BytesIO()
    image.save(buffer, "WEBP", quality=85, method=effort)
    return buffer.getvalue()
