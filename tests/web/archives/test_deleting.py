from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from rules.values.refusal import Refusal
from tabletop.archives import housekeeping
from tabletop.campaigns.models import Campaign
from tabletop.display.models import DisplayLink
from tabletop.pictures import storage
from tabletop.sheets.models import Character, ReadOnlyLink
from tabletop.table import write
from tabletop.table.models import Event
from tabletop.table.snapshots import Credential
from tests.web.archives.moving import give_portrait
from tests.web.play.clients import command
from tests.web.play.conftest import found


def post(browser, page, bot):
    return browser.post(reverse(f"campaigns:{page}", args=[bot.seat.campaign_id]), follow=True)


def test_deleting_closes_every_way_in_and_restoring_opens_them_again(gm, bram, network):
    campaign, gms, brams = gm.seat.campaign, gm.browser(), bram.browser()
    sheet = ReadOnlyLink.objects.create(
        character=Character.objects.get(key=gm.make("create_character", "Wren"))
    )
    links = [campaign.invite_path, bram.seat.link_path, reverse("sheets:read_only", args=[sheet.code])]
    links.append(DisplayLink.objects.create(campaign=campaign).path)
    sockets = [network.api(bram), network.page(bram)]
    for socket in sockets:
        socket.drain()

    def statuses():
        pages = [brams.get(reverse("table:table", args=[campaign.id])), *map(Client().get, links)]
        return {response.status_code for response in (*pages, gm.get(), bram.get())}

    assert post(brams, "delete", bram).status_code == 403
    assert statuses() == {200}
    assert "Will be erased on" in post(gms, "delete", gm).text
    for socket in sockets:
        socket.until("the end")
        assert socket.closed_with == 4003
    assert statuses() == {401, 404}
    with pytest.raises(Refusal, match="no longer exists"):
        write.submit(Credential.of(bram.seat), command("say", text="Already on its way"))

    assert "The Long Thaw" not in post(brams, "restore", bram).text
    assert statuses() == {401, 404}
    assert "is back" in post(gms, "restore", gm).text
    assert statuses() == {200}
    assert bram.play("say", text="Still here")


def test_after_thirty_days_it_is_purged_with_its_pictures_and_nothing_else_is(gm):
    otto, gms = found("Otto"), gm.browser()
    for bot in (gm, otto):
        give_portrait(bot.seat, bot.make("create_character", "Wren"))
    post(gms, "delete", gm)

    def after(days):
        Campaign.open_or_not.filter(is_open=False).update(deleted=timezone.now() - timedelta(days=days))
        offered = "Restore" in gms.get("/").text
        housekeeping.sweep()
        return offered, Campaign.open_or_not.count(), len(storage.files(gm.seat.campaign_id))

    assert after(29.9) == (True, 2, 2)
    assert after(30) == (False, 1, 0)
    assert set(Event.objects.values_list("campaign", flat=True)) == {otto.seat.campaign_id}
    assert len(storage.files(otto.seat.campaign_id)) == 2


def test_a_clock_that_jumps_a_year_and_back_purges_nothing(gm, clock):
    gms = gm.browser()
    post(gms, "delete", gm)
    with clock(days=366):
        housekeeping.sweep()
        housekeeping.sweep()
    housekeeping.sweep()
    assert Campaign.open_or_not.get().kept_until < timezone.now() + timedelta(days=31)
    assert "is back" in post(gms, "restore", gm).text


def test_a_server_that_was_off_for_a_year_purges_a_week_later(gm, clock):
    post(gm.browser(), "delete", gm)
    for days in (366, 374):
        with clock(days=days):
            housekeeping.sweep()
    assert not Campaign.open_or_not.exists()
