"""What a map sends, and to whom."""

import json
import re

import pytest
from django.test import Client

from tabletop.display import links
from tabletop.live import page_socket
from tabletop.live.patches import Patcher
from tests.harness.patches import Patches
from tests.rules.maps import square
from tests.web.play.conftest import found
from tests.web.play.screens.test_files import drawn, opened, post
from tests.web.play.screens.test_shared_screen import watch

RIGHT_HALF = {"x": 200, "y": 0, "width": 200, "height": 100}


@pytest.fixture
def ash(gm, bram):
    gm.play("add_map")
    return bram.make("create_character", "Ash")


def lay_picture(bot, scene, **settings):
    return post(bot, f"scenes/{scene}/map-picture/", drawn(size=(400, 100), **settings))


def scene_of(bot):
    return re.search(r'data-scene="(\w+)"', table_page(bot))[1]


def table_page(bot):
    return bot.browser().get(f"/c/{bot.seat.campaign_id}/").text


def picture_in(html):
    return re.search(r'<image [^>]*?href="([^"]+)"', html)[1]


def gesture(gm, kind, token=None, at=(3, 3)):
    map = re.search(r'data-id="(\w+)"', table_page(gm))[1]
    return {"type": "gesture", "gesture": {"kind": kind, "map": map, "token": token, "at": square(*at)}}


def kinds(socket):
    return [frame["kind"] for frame in socket.drain() if frame["type"] == "gesture"]


@pytest.mark.parametrize("settings", [{}, {"mode": "RGBA", "colour": (255, 0, 0, 200)}])
def test_the_pixels_under_the_fog_reach_only_the_gm(gm, bram, ash, settings):
    assert lay_picture(gm, scene_of(gm), **settings).status_code == 204
    earlier = picture_in(table_page(bram))
    gm.play("set_fog", fogged=True, box=RIGHT_HALF)
    whole, link = picture_in(table_page(gm)), links.make(gm.seat.campaign_id)

    def reds(client, address):
        picture = opened(client.get(address).content)
        return [picture.getpixel((x, 50))[0] > 200 for x in (10, 190, 210, 390)]

    assert reds(gm.browser(), whole) == [True] * 4
    for client, root, page in (
        (bram.browser(), "", table_page(bram)),
        (Client(), link.path, Client().get(link.path).text),
    ):
        assert reds(client, root + picture_in(page)) == [True, True, False, False]
        for forbidden in (whole, earlier, whole.replace(".webp", ".thumbnail.webp")):
            assert client.get(root.rstrip("/") + forbidden).status_code == 404
    assert (
        bram.browser().get(picture_in(table_page(bram)).replace(".webp", ".thumbnail.webp")).status_code
        == 404
    )


def test_only_a_gm_lays_a_picture_and_only_a_picture(gm, bram, ash):
    assert lay_picture(bram, scene_of(gm)).text == "Only a GM can do that."
    assert "not a PNG" in post(gm, f"scenes/{scene_of(gm)}/map-picture/", b"<svg/>").text
    assert lay_picture(gm, "nowhere").status_code == 422
    assert "<image" not in table_page(gm)


def test_a_drag_is_seen_live_and_never_stored(network, gm, bram, nim, ash):
    own, other, sheets = network.page(bram), network.page(nim), network.page(gm, screen="options")
    screen, _ = watch(network, links.make(gm.seat.campaign_id))
    before = gm.view()["seq"]
    for socket in (own, other, sheets):
        socket.until("ready")
    for kind in ("aim", "drag", "release", "ping"):
        own.send(gesture(gm, kind, ash))
    assert (kinds(own), kinds(sheets), gm.view()["seq"]) == ([], [], before)
    assert kinds(other) == kinds(screen) == ["drag", "release", "ping"]


def test_a_hidden_tokens_drag_is_shown_to_gms_alone(network, gm, bram, ash):
    spy = gm.make("create_npc", "Spy", hidden=True)
    own, second = network.page(gm), network.page(gm, screen="dashboard")
    player, borrowed = network.page(bram), network.page(gm, **{"as": bram.seat.key})
    screen, _ = watch(network, links.make(gm.seat.campaign_id))
    for socket in (own, second, player, borrowed):
        socket.until("ready")
    own.send(gesture(gm, "drag", spy))
    player.send(gesture(gm, "drag", spy))
    borrowed.send(gesture(gm, "ping"))
    assert [kinds(socket) for socket in (own, player, borrowed, screen, second)] == [[], [], [], [], ["drag"]]


def test_a_flood_of_gestures_is_thinned_and_junk_is_refused(network, monkeypatch, gm, bram, ash):
    monkeypatch.setattr(page_socket, "monotonic", lambda: 1000.0)
    own, other, ping = network.page(bram), network.page(gm), gesture(gm, "ping")
    own.until("ready"), other.until("ready")
    for _ in range(100):
        own.send(ping)
    for junk in (None, {"kind": "ping"}, ping["gesture"] | {"at": {"x": -1, "y": "<b>"}}):
        assert own.ask({"type": "gesture", "gesture": junk})["error"]["code"] == "malformed"
    assert len(kinds(other)) == pytest.approx(page_socket.GESTURES_A_SECOND, abs=1)


def test_one_change_in_a_large_part_is_sent_alone():
    def frame(moved):
        tokens = (
            f'<g data-key="{n}" x="{n + (n == moved)}">\n<text>Ævar 🎲 {n}</text></g>' for n in range(200)
        )
        return {"parts": [f'<svg id="tokens">{"".join(tokens)}</svg>']}

    sending, receiving = Patcher(), Patches()
    sent = [sending.shrunk(frame(moved)) for moved in (None, 70)]
    assert [receiving.applied(json.loads(json.dumps(each))) for each in sent] == [frame(None), frame(70)]
    assert len(json.dumps(sent[1])) < 150
    assert sending.shrunk(frame(70) | {"whole": True})["parts"] == frame(70)["parts"]


def test_a_tokens_name_and_conditions_stay_text():
    gm = found("Gwen", "flare-fall")
    gm.play("add_map")
    gm.play("give_tag", character=gm.make("create_npc", '"><i>Rat'), name="<b>On fire")
    tokens = re.search(r'<svg class="map-tokens".*?</svg>', table_page(gm), re.DOTALL)[0]
    assert ("<i>" in tokens, "<b>" in tokens, tokens.count("&lt;b&gt;On fire")) == (False, False, 2)
