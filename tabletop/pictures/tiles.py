"""A map's picture in tiles, each without the pixels that the party has not seen."""

from collections.abc import Mapping
from io import BytesIO
from threading import Lock

from PIL import Image

from rules.maps import regions, tiles
from rules.maps.libraries import np
from rules.maps.tiles import Size
from tabletop.caching import MEGABYTE, cached_up_to
from tabletop.pictures import storage

_FOG = "#000"
# A whole picture takes 64 MB while it is open. Painting a tile waits for nothing.
_one_whole_picture, _one_joined_picture = Lock(), Lock()


@cached_up_to(96 * MEGABYTE, size=lambda cut: sum(map(len, cut.values())) + 1_000)
def _cut(campaign: str, name: str, size: Size) -> Mapping[str, bytes]:
    """In formats that are quick to open again. These never leave the server."""
    if (content := storage.read(campaign, name)) is None:
        raise FileNotFoundError(name)
    with _one_whole_picture:
        image: Image.Image = Image.open(BytesIO(content), formats=("WEBP",))
        across, down = image.width / size[0], image.height / size[1]
        cut = {}
        for id, box in tiles.boxes(size).items():
            edges = box.x * across, box.y * down, box.right * across, box.bottom * down
            tile, buffer = image.resize((box.width, box.height), box=edges), BytesIO()
            if tile.mode == "RGB":
                tile.save(buffer, "JPEG", quality=92)
            else:
                tile.save(buffer, "PNG", compress_level=1)
            cut[id] = buffer.getvalue()
        return cut


def _painted_out(campaign: str, name: str, size: Size, id: str, region: str) -> Image.Image:
    tile, box = Image.open(BytesIO(_cut(campaign, name, size)[id])), tiles.boxes(size)[id]
    if region == tiles.everything(size)[id]:
        return tile
    painted = Image.new(tile.mode, tile.size, _FOG)
    painted.paste(tile, mask=_mask(region, box.x, box.y, tile.size))
    return painted


def _mask(region: str, left: int, top: int, size: Size) -> Image.Image:
    """The pixels whose middles lie in the region. Pillow's own polygons take in a pixel more."""
    rings = [np.array(regions.places_in(run)) - (left, top) for run in regions.runs(region)]
    x1, y1, x2, y2 = np.vstack([np.hstack([ring[:-1], ring[1:]]) for ring in rings]).T
    middles = np.arange(size[1])[:, None] + 0.5
    row, edge = np.nonzero((y1 < middles) != (y2 < middles))
    crossing = x1[edge] + (row + 0.5 - y1[edge]) * (x2 - x1)[edge] / (y2 - y1)[edge]
    flips = np.zeros((size[1], size[0] + 1), dtype=bool)
    np.logical_xor.at(flips, (row, np.clip(np.ceil(crossing - 0.5), 0, size[0]).astype(int)), True)
    return Image.fromarray(np.logical_xor.accumulate(flips, axis=1)[:, :-1])


def _webp(image: Image.Image) -> bytes:
    image.save(buffer := BytesIO(), "WEBP", quality=80, method=0)
    return buffer.getvalue()


# A whole table asks for the same tile at once, and only the first has to paint it.
@cached_up_to(32 * MEGABYTE, size=lambda content: len(content) + tiles.LONGEST_REGION)
def one(campaign: str, name: str, size: Size, id: str, region: str) -> bytes:
    """Raises FileNotFoundError if the picture is not stored."""
    return _webp(_painted_out(campaign, name, size, id, region))


@cached_up_to(16 * MEGABYTE, size=lambda content: len(content) + MEGABYTE)
def joined(campaign: str, name: str, size: Size, known: tuple[tuple[str, str], ...]) -> bytes:
    """All of them as one picture, which the API names. No page asks for it."""
    shrinking = -(-max(size) // 4096)
    _cut(campaign, name, size)
    with _one_joined_picture:
        whole = Image.new("RGB", (-(-size[0] // shrinking), -(-size[1] // shrinking)), _FOG)
        for id, region in known:
            box, tile = tiles.boxes(size)[id], _painted_out(campaign, name, size, id, region)
            whole.paste(tile.reduce(shrinking), (box.x // shrinking, box.y // shrinking))
        return _webp(whole)
