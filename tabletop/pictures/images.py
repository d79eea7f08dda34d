"""Whatever is uploaded is decoded and drawn again, so only its pixels are ever stored."""

from contextlib import suppress
from dataclasses import dataclass
from io import BytesIO
from math import ceil, floor
from threading import Lock

from PIL import Image, ImageCms, ImageOps, UnidentifiedImageError
from PIL.JpegImagePlugin import JpegImageFile

from rules.values.refusal import Refusal

MOST_BYTES = 10 * 1024 * 1024
MOST_PIXELS = 40_000_000
# A plain JPEG can be decoded at a fraction of its size. Any other picture is held whole.
MOST_PLAIN_JPEG_PIXELS = 100_000_000
MOST_MAP_PIXELS = 100_000_000
# The longest side that is kept, by the field that the picture is for.
LONGEST_SIDE = {"portrait": 1024, "picture": 4096}
THUMBNAIL_SIDE = 320

_FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
# Rows of the shrunk picture.
_STRIP = 128
# Under a thumbnail's transparent parts, or the initial would show through.
_BACKDROP = "#8a8782"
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
    # Its width and height in the file.
    original: tuple[int, int]


def encoded(content: bytes, path: str) -> Encoded:
    if len(content) > MOST_BYTES:
        raise Refusal("limit", "That picture is over the limit of 10 MB.")
    return _encoded(content, LONGEST_SIDE[path], MOST_PIXELS)


def encoded_map(content: bytes) -> Encoded:
    return _encoded(content, LONGEST_SIDE["picture"], MOST_MAP_PIXELS)


def _encoded(content: bytes, side: int, most_pixels: int) -> Encoded:
    with _one_at_a_time:
        image, original = _pixels(content, side, most_pixels)
        # Faces tend to be near the top of a tall picture.
        square = ImageOps.fit(image, (THUMBNAIL_SIDE, THUMBNAIL_SIDE), centering=(0.5, 0.25)).convert("RGBA")
        thumbnail = Image.alpha_composite(Image.new("RGBA", square.size, _BACKDROP), square)
        return Encoded(_webp(image), _webp(thumbnail.convert("RGB")), *image.size, original)


def _pixels(content: bytes, side: int, most_pixels: int) -> tuple[Image.Image, tuple[int, int]]:
    """The picture within that longest side, and the size that it had, both the right way up."""
    but_jpeg = ", or 100 for a JPEG that is not progressive" if most_pixels < MOST_PLAIN_JPEG_PIXELS else ""
    too_large = Refusal(
        "limit", f"That picture is over the limit of {most_pixels // 10**6} megapixels{but_jpeg}."
    )
    try:
        image: Image.Image = Image.open(BytesIO(content), formats=_FORMATS)
        is_plain_jpeg = isinstance(image, JpegImageFile) and not image.info.get("progressive")
        if image.width * image.height > (MOST_PLAIN_JPEG_PIXELS if is_plain_jpeg else most_pixels):
            raise too_large
        original, shrinking = image.size, max(*image.size, side) / side
        if image.width * image.height > most_pixels:
            shrinking = max(shrinking, 2)
        image.draft(None, (max(1, int(image.width / shrinking)), max(1, int(image.height / shrinking))))
        profile = image.info.get("icc_profile")
        image = _shrunk(image, side)
        stored_size = image.size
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
    if profile:
        _to_srgb(image, profile)
    image.info.clear()
    return image, original if image.size == stored_size else original[::-1]


def _to_srgb(image: Image.Image, profile: bytes) -> None:
    """An iPhone's photo is in Display P3, and would look dull once its profile was dropped."""
    # A damaged profile, or one for grey or print, leaves the colours as they are.
    with suppress(ImageCms.PyCMSError):
        ImageCms.profileToProfile(image, BytesIO(profile), ImageCms.createProfile("sRGB"), inPlace=True)


def _shrunk(image: Image.Image, side: int) -> Image.Image:
    """A strip at a time, so that no second copy of a large picture is ever held."""
    image.load()
    scale = max(*image.size, side) / side
    width, height = (max(1, round(length / scale)) for length in image.size)
    mode, down = "RGBA" if image.has_transparency_data else "RGB", image.height / height
    small = Image.new(mode, (width, height))
    for top in range(0, height, _STRIP):
        bottom = min(height, top + _STRIP)
        # The filter reads a little past each edge of a strip.
        first, last = max(0, floor((top - 3) * down)), min(image.height, ceil((bottom + 3) * down))
        strip = image.crop((0, first, image.width, last))
        if strip.mode == "I;16":
            # Converting would clip sixteen bits of grey to white.
            strip = strip.point(lambda grey: grey / 257)
        edges = 0, top * down - first, image.width, min(bottom * down, last) - first
        small.paste(strip.convert(mode).resize((width, bottom - top), box=edges), (0, top))
    small.info["exif"] = image.getexif().tobytes()
    return small


def _webp(image: Image.Image, effort: int = 2) -> bytes:
    buffer = BytesIO()
    image.save(buffer, "WEBP", quality=85, method=effort)
    return buffer.getvalue()
