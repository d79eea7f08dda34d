"""Bringing a map from a file, and the tiles that players get of it."""

import os
import re

import pytest
from channels.testing import HttpCommunicator
from django.conf import settings
from django.test import Client
from PIL import Image

from tabletop.asgi import application
from tabletop.display import links
from tabletop.pictures import images
from tabletop.uploads import pieces
from tests.rules.maps import square, vtt_file
from tests.web.play.screens.test_files import drawn, opened
from tests.web.play.screens.test_maps import table_page


def address(bot, position, upload="one"):
    return f"/c/{bot.seat.campaign_id}/scenes/{bot.view()['scene']['id']}/map-file/{upload}/{position}/"


def bring(bot, name, content, **form):
    client, half = bot.browser(), len(content) // 2
    # The second piece comes twice, as when its answer was lost.
    for offset, piece in (0, content[:half]), (half, content[half:]), (half, content[half:]):
        if (response := client.put(address(bot, offset), piece)).status_code != 204:
            return response
    return client.post(address(bot, len(content)), {"name": name, **form})


def map_of(bot):
    return next(record for record in bot.view()["records"] if record["kind"] == "map")


def tiles_in(html):
    return dict(re.findall(r'<image data-key="([\d-]+)" href="([^"]+)"', html))


def is_red(picture):
    """The far room is red, and the near one blue."""
    return picture.getchannel("R").getextrema()[1] > 128


@pytest.fixture
def ash(gm, bram):
    ash = bram.make("create_character", "Ash")
    assert bring(gm, "keep.dd2vtt", vtt_file()).json() == {"walls": True, "squares": True}
    gm.play("set_start", at=square(5, 3))
    return ash


def test_a_universal_vtt_file_arrives_with_its_scale_walls_and_doors(gm, ash):
    map = map_of(gm)
    assert (map["width"], map["pixels_per_unit"], map["sight"]) == (720, 60, True)
    (door,) = (wall for wall in map["walls"] if wall["door"])
    assert (door["points"], door["open"]) == ([{"x": 360, "y": 180}, {"x": 360, "y": 240}], False)


def test_pixels_behind_a_door_leave_the_server_only_once_it_is_open(gm, bram, ash):
    link = links.make(gm.seat.campaign_id)

    def anything_red(client, root, page):
        return any(is_red(opened(client.get(root + each).content)) for each in tiles_in(page).values())

    def seen():
        screen = Client().get(link.path).text
        whole = f"/pictures/{map_of(bram)['id']}/{map_of(bram)['fogged_picture']}.webp"
        assert tiles_in(screen)
        return {
            anything_red(bram.browser(), "", table_page(bram)),
            anything_red(Client(), link.path, screen),
            is_red(opened(bram.browser().get(whole).content)),
        }

    assert seen() == {False}
    (door,) = (wall["id"] for wall in map_of(bram)["walls"] if wall["door"])
    opening = bram.play("set_door", door=door, open=True)
    assert seen() == {True}
    while_open = tiles_in(table_page(bram))
    gm.play("undo", seq=opening[0]["seq"])
    assert seen() == {False}
    assert {bram.browser().get(each).status_code for each in while_open.values()} == {404}


def test_a_step_changes_only_the_tiles_that_it_uncovers(gm, bram, ash):
    gm.play("set_fog", fogged=False, box={"x": 600, "y": 0, "width": 120, "height": 60})
    before = tiles_in(table_page(bram))
    bram.play("move_token", character=ash, to=square(2, 3))
    after = tiles_in(table_page(bram))
    assert [key for key in after if after[key] != before[key]] == ["0-0"]


def test_a_gm_who_views_the_table_as_a_player_gets_their_tiles(gm, bram, ash):
    (tile,) = tiles_in(table_page(bram)).values()
    assert gm.browser().get(tile).content == bram.browser().get(tile).content


def test_an_open_socket_vouches_only_for_its_own_browser(network, bram, stranger, ash):
    (tile,) = tiles_in(table_page(bram)).values()
    own = bram.browser()
    network.page(bram, client=own).until("ready")

    def fetched(client, path):
        session = client.cookies[settings.SESSION_COOKIE_NAME]
        headers = [(b"host", b"testserver"), (b"cookie", f"{session.key}={session.value}".encode())]

        async def fetch():
            request = HttpCommunicator(application, "GET", path, headers=headers)
            response = await request.get_response(20)
            await request.wait(20)
            return response

        return network.run(fetch())

    assert fetched(own, tile)["body"] == own.get(tile).content
    assert fetched(stranger.browser(), tile)["status"] == 404
    assert fetched(own, tile.replace(".webp", "0.webp"))["status"] == 404


def test_a_large_picture_is_shrunk_and_its_name_gives_the_squares(gm):
    response = bring(gm, "crypt-30x24.png", drawn(size=(7680, 6144), mode="1", colour=1), fogged="yes")
    map = map_of(gm)
    assert response.json() == {"walls": False, "squares": True}
    assert (map["width"], map["height"], map["grid"]) == (4096, 3277, True)
    assert map["width"] / map["pixels_per_unit"] == pytest.approx(30)
    assert map["fog"] == [{"x": 0, "y": 0, "width": 4096, "height": 3277}]


def test_shrinking_in_strips_equals_shrinking_at_once():
    noise = Image.effect_noise((700, 900), 80).convert("RGB")
    strips, whole = images._shrunk(noise, 400), noise.resize((311, 400))
    assert max(abs(one - other) for one, other in zip(strips.tobytes(), whole.tobytes(), strict=True)) <= 1


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("keep.uvtt", vtt_file()[:900], "not whole JSON"),
        ("keep.uvtt", vtt_file(image="bm90IGEgcGljdHVyZQ=="), "not a PNG"),
        ("keep.png", drawn(size=(400, 400))[:-60], "damaged or incomplete"),
        ("keep.pdf", b"%PDF-1.7 and so on", "not a PNG"),
        ("keep.png", b"", "empty"),
        ("keep.png", drawn(size=(10_001, 10_000), mode="1", colour=1), "100 megapixels"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_damaged_file_is_refused_by_cause_and_the_old_map_stays(gm, ash, name, content, cause):
    before = map_of(gm)
    response = bring(gm, name, content)
    assert response.status_code == 422
    assert cause in response.text
    assert map_of(gm) == before


def test_only_a_gm_brings_a_map_and_only_a_whole_one(gm, bram):
    assert bring(bram, "keep.png", drawn()).text == "Only a GM can do that."
    client = gm.browser()
    assert client.put(address(gm, 0), b"12345").status_code == 204
    assert "did not arrive" in client.put(address(gm, 9), b"12345").text
    assert "60 MB" in client.put(address(gm, pieces.MOST_BYTES), b"1").text
    assert "did not arrive" in client.post(address(gm, 9), {"name": "keep.png"}).text


def test_an_upload_that_is_given_up_is_cleared_away(gm):
    for upload in ("one", "two"):
        gm.browser().put(address(gm, 0, upload), b"12345")
    pieces.sweep()
    (left,) = pieces._folder().glob(f"{gm.seat.campaign_id}.*")
    os.utime(left, (0, 0))
    pieces.sweep()
    assert not left.exists()


def test_words_on_a_map_and_a_rooms_name_stay_text(gm, ash):
    gm.play("write_on_map", at=square(2, 2), text="<script>x</script>")
    gm.play("add_room", points=[square(7, 2), square(9, 2), square(9, 5)], name='"><b>Den')
    page = table_page(gm)
    assert "&lt;script&gt;x" in page
    assert "<b>Den" not in page
