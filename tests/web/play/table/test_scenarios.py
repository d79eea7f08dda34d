"""Faults that other tabletops have had, each of which crosses several parts of this one."""

import re

from django.test import Client
from markupsafe import escape

from tabletop.campaigns.models import Knock
from tests.web.campaigns.people import seat_in
from tests.web.play.clients import refusal
from tests.web.play.conftest import found, join


def page(bot, path="", client=None):
    return (client or bot.browser()).get(f"/c/{bot.seat.campaign_id}/{path}").text


def without_number(view):
    return {key: value for key, value in view.items() if key != "seq"}


def test_a_huge_roll_is_refused_and_holds_up_nobody(bram, nim):
    huge = bram.attempt("roll", expression="100000000d20")
    assert refusal(huge) == (422, "limit")
    assert "1,000" in huge.json()["error"]["message"]
    assert nim.play("roll", expression="1d6", dice=[4])[0]["data"]["total"] == 4


def test_a_player_who_comes_back_on_a_new_phone_has_the_same_points_and_turn():
    gm = found("Gwen", "flare-fall")
    bram = join(gm, "Bram")
    juno = bram.make("copy_ready_made", "Juno Adair")
    gm.play("begin_turns")
    fresh = without_number(bram.view())
    bram.play("adjust", character=juno, path="ap.current", amount=-3)
    spent = without_number(bram.view())

    phone, invite = Client(), gm.seat.campaign.invite_path
    phone.post(f"{invite}again/", {"seat": bram.seat.key})
    gm.browser().post(f"/c/{gm.seat.campaign_id}/knocks/{Knock.objects.get().key}/admit/")
    phone.post(f"{invite}wait/")

    assert seat_in(phone, gm.seat.campaign) == bram.seat
    assert without_number(bram.view()) == spent != fresh
    assert "Your turn," in page(bram, client=phone)


def test_a_name_full_of_punctuation_is_shown_as_typed_in_the_order_and_the_log(gm, bram):
    name = 'D\'Arc "Ash" <b> & Co'
    gm.make("create_npc", name)
    gm.play("begin_turns")
    order, entries = page(gm).split('class="order"')[1].split('class="entries"')
    assert f'<b class="standing-name">{escape(name)}</b>' in order
    assert f"<b>{escape(name)}</b>" in entries


def test_a_dashboard_column_has_a_heading_only_if_it_fits_every_row(gm, bram, nim):
    for bot, track in ((bram, "Ammo"), (nim, "Luck")):
        character = bot.make("create_character", bot.seat.name)
        bot.play("add_item", character=character, path="tracks", values={"name": track, "maximum": 3})
    dashboard = page(gm, "dashboard/")
    assert re.findall(r'<small class="counter">(\w*)</small>', dashboard) == ["Health", ""]
    assert re.findall(r'"counter">\s*<small>(\w+)</small>', dashboard) == ["Ammo", "Luck"]
