"""The read-only screen for a TV or a stream."""

import json
import re
from dataclasses import replace

import pytest
from django.test import Client

from rules.registry import GAMES
from rules.values.audience import OUTSIDER, Audience
from tabletop.campaigns.models import Campaign, Seat
from tabletop.display import links
from tabletop.display.models import DisplayLink
from tabletop.hosting.static import build
from tabletop.live.hub import hub
from tabletop.live.room import SEAT_LOST
from tabletop.screens.display.inert import inert
from tabletop.table import log, snapshots
from tests.web.play.clients import command
from tests.web.play.conftest import found, join
from tests.web.play.screens.test_files import upload

SECRET = "zqx"
CONTROLS = re.compile(r"<(?:a|button|form|input|select|textarea)\b|data-(?:move|dial)")


def watch(network, link):
    socket = network.open(f"{link.path}socket", {"build": build()})
    return socket, socket.until("ready")


@pytest.mark.parametrize("game", GAMES)
def test_a_screen_shows_public_play_and_no_secret_stirs_it(network, game):
    gm = found("Gwen", game)
    bram = join(gm, "Bram")
    bram.make("create_character", "Kestrel")
    gm.make("create_npc", "Ogre")
    link = links.make(gm.seat.campaign_id)
    socket, first = watch(network, link)

    lurker = gm.make("create_npc", SECRET, hidden=True)
    gm.make("prepare_scene", SECRET)
    gm.play("set_field", document=gm_scene(gm), path="notes", value=SECRET)
    gm.play("add_clock", name=SECRET, hidden=True)
    loot = gm.make("add_roll_table", SECRET, text=SECRET)
    gm.play("roll_on_table", roll_table=loot, audience="gm")
    gm.play("roll", expression="1d6", label=SECRET, character=lurker)
    bram.play("say", text=SECRET, to=[gm.seat.key])
    for audience in ("gm", "blind"):
        bram.play("roll", expression="1d6", label=SECRET, audience=audience)
    assert socket.drain() == []

    gm.play("add_clock", name="The thaw")
    bram.play("roll", expression="1d6", label="Climbing")
    bram.play("x_card")
    for sent in (json.dumps([first, socket.drain()]), Client().get(link.path).content.decode()):
        for public in ("Kestrel", "Ogre", "The thaw", "Climbing", "Play is paused"):
            assert public in sent
        for secret in (SECRET, lurker, loot, gm.seat.key, gm.seat.campaign.invite):
            assert secret not in sent
        assert not CONTROLS.search(sent)


def gm_scene(gm):
    with snapshots.reading(gm.seat.campaign_id) as snapshot:
        return snapshot.state.scene.id


def test_only_a_gm_makes_or_revokes_the_link_and_revoking_ends_open_screens(network, gm, bram):
    page, desk = f"/c/{gm.seat.campaign_id}/shared-screen/", gm.browser()
    assert bram.browser().post(page, {"action": "make"}).status_code == 403
    desk.post(page, {"action": "make"})
    link = DisplayLink.objects.get()
    assert link.path in desk.get(page).content.decode()
    assert link.code not in gm.everything()
    socket, _ = watch(network, link)

    desk.post(page, {"action": "revoke"})
    bram.play("roll", expression="1d6")
    assert (socket.until("update"), socket.closed_with) == ([], SEAT_LOST)
    desk.post(page, {"action": "make"})
    assert Client().get(link.path).status_code == 404
    assert watch(network, link)[0].closed_with == SEAT_LOST


def test_a_screen_takes_no_seat_cannot_act_and_ends_with_its_campaign(network, gm):
    link = links.make(gm.seat.campaign_id)
    socket, _ = watch(network, link)
    assert socket.ask(command("x_card"))["error"]["code"] == "forbidden"
    assert (Seat.objects.count(), hub.attendees(link.campaign_id)) == (1, ())
    Campaign.objects.update(is_open=False)
    network.run(hub.check())
    assert (socket.until("update"), socket.closed_with) == ([], SEAT_LOST)
    assert Client().get(link.path).status_code == 404


def test_a_portrait_reaches_the_screen_only_while_its_character_does(gm, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    ogre, link = gm.make("create_npc", "Ogre"), links.make(gm.seat.campaign_id)
    upload(gm, ogre)
    address = link.path + re.search(r'<img src="([^"]+)"', Client().get(link.path).content.decode())[1]
    assert Client().get(address)["Content-Type"] == "image/webp"
    gm.play("set_hidden", hidden=True, character=ogre)
    assert Client().get(address).status_code == 404
    gm.play("set_hidden", hidden=False, character=ogre)
    links.revoke(link.campaign_id)
    assert Client().get(address).status_code == 404


def test_the_log_matches_only_a_whole_seat_id(gm, bram, nim):
    whisper = bram.play("say", text="psst", to=[nim.seat.key, gm.seat.key])[0]["seq"]
    private = nim.play("roll", expression="1d6", audience="gm")[0]["seq"]

    def read_by(id):
        rows = log.events(gm.seat.campaign_id, replace(OUTSIDER, id=id)).filter(for_everyone=False)
        return list(rows.values_list("seq", flat=True))

    assert read_by("") == read_by(nim.seat.key[:6]) == read_by(nim.seat.key[6:]) == []
    assert read_by(bram.seat.key) == read_by(gm.seat.key) == [whisper]
    assert read_by(nim.seat.key) == [whisper, private]
    assert not Audience(seats=("",)).includes(OUTSIDER)


def test_controls_are_taken_out_and_text_stays_text():
    html = (
        '<div><button class="token" type="button" data-dial="target" title="&quot;">&lt;b&gt; &amp; Co'
        '<img src="/pictures/a.webp"></button><button class="button"><svg><use href="#x"/></svg>Go</button>'
        '<div popover><input name="x"><p>Hide</p></div>end</div>'
    )
    assert inert(html) == (
        '<div><span class="token" title="&quot;">&lt;b&gt; &amp; Co'
        '<img src="pictures/a.webp"></span>end</div>'
    )
