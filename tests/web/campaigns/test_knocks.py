import pytest
from django.contrib.auth import get_user
from django.test import Client
from django.utils import timezone

from tabletop.campaigns.models import KNOCK_LASTS, Knock
from tabletop.seating import founding, knocks, seats
from tests.web.campaigns.people import HTMX, PASSWORD, guest, seat_in


class Knocker:
    """A new device, which reaches the server by a new host name."""

    def __init__(self, seat):
        self.client = Client(headers={"Host": "other.test"})
        self.campaign = seat.campaign
        self.path = seat.campaign.invite_path
        self.page = self.knock(seat)

    def knock(self, seat):
        page = self.client.post(self.path + "again/", {"seat": seat.key}, follow=True)
        self.key = getattr(knocks.knock_of(self.client.session), "key", None)
        return page

    def poll(self):
        return self.client.post(self.path + "wait/", headers=HTMX)

    def seat(self):
        self.poll()
        return seat_in(self.client, self.campaign)


def test_one_tap_from_the_gm_gives_the_old_seat_back_under_a_new_host_name(gm, campaign, bram):
    knocker = Knocker(bram.seat)
    assert knocker.poll().status_code == 204
    assert knocker.seat() is None
    code = Knock.objects.get().code
    assert code in knocker.page.text
    assert f"shows {code}" in gm.get("people").text
    assert gm.post("admit", knocker.key, headers=HTMX).status_code == 204
    assert knocker.poll().headers["HX-Redirect"] == f"/c/{campaign.id}/"
    assert knocker.seat() == bram.seat
    assert not Knock.objects.exists()


def test_an_admission_is_for_the_browser_that_knocked_and_for_the_seat_alone(gm, bram):
    bram.post("me", action="password", name="Bram", password=PASSWORD)
    honest, impostor = Knocker(bram.seat), Knocker(bram.seat)
    gm.post("admit", honest.key)
    assert (impostor.seat(), honest.seat()) == (None, bram.seat)
    assert get_user(honest.client).is_anonymous


def test_the_first_answer_stands_and_a_refused_browser_is_told(gm, bram):
    knocker = Knocker(bram.seat)
    gm.post("refuse", knocker.key)
    assert gm.post("admit", knocker.key, headers=HTMX).status_code == 204
    assert knocker.seat() is None
    assert "said no" in knocker.client.get(knocker.poll().headers["HX-Redirect"]).text


def test_a_gms_seat_or_another_campaigns_cannot_be_knocked_for(gm, other_campaign):
    knocker = Knocker(gm.seat)
    assert "Gwen" not in knocker.page.text
    assert "Pick one of the names" in knocker.knock(guest(other_campaign, "Far").seat).text
    assert not Knock.objects.exists()


def test_a_gm_cannot_answer_another_campaigns_knock(gm, other_campaign):
    knocker = Knocker(guest(other_campaign, "Far").seat)
    gm.post("admit", knocker.key)
    assert knocker.seat() is None


def test_a_browser_has_one_knock_and_can_cancel_it(bram, nim):
    knocker = Knocker(bram.seat)
    knocker.knock(nim.seat)
    knocker.knock(nim.seat)
    assert Knock.objects.get().seat == nim.seat
    knocker.client.post(knocker.path + "wait/", {"cancel": ""})
    assert not Knock.objects.exists()


def test_only_a_few_may_wait_for_one_seat(bram):
    for _ in range(knocks.WAITING_PER_SEAT):
        Knocker(bram.seat)
    assert "already asking" in Knocker(bram.seat).page.text
    assert Knock.objects.count() == knocks.WAITING_PER_SEAT


def test_knocking_over_and_over_is_throttled(campaign, bram):
    for _ in range(knocks.KNOCKS.attempts):
        knocks.KNOCKS.count(f"{campaign.invite}:127.0.0.1")
    assert "Too many tries" in Knocker(bram.seat).page.text


@pytest.mark.parametrize("admitted_in_time", [True, False])
def test_a_knock_expires(gm, bram, admitted_in_time):
    knocker = Knocker(bram.seat)
    if admitted_in_time:
        gm.post("admit", knocker.key)
    Knock.objects.update(created=timezone.now() - KNOCK_LASTS)
    assert knocker.key not in gm.get("people").text
    gm.post("admit", knocker.key)
    assert knocker.seat() is None
    assert "lapsed" in knocker.client.get(knocker.path + "wait/").text


@pytest.mark.parametrize(
    "change",
    [
        pytest.param(lambda seat, gm: seats.remove(seat), id="removed"),
        pytest.param(lambda seat, gm: seats.change_role(seat, "gm"), id="made a GM"),
        pytest.param(lambda seat, gm: seats.reissue_link(seat, sign_out=True, by=gm), id="signed out"),
    ],
)
def test_an_unused_admission_lapses_when_the_seat_changes_hands(gm, bram, change):
    knocker = Knocker(bram.seat)
    gm.post("admit", knocker.key)
    change(bram.seat, gm.seat)
    assert knocker.seat() is None


def test_replacing_the_invite_ends_its_knocks(campaign, bram):
    knocker = Knocker(bram.seat)
    founding.replace_invite(campaign)
    assert not Knock.objects.exists()
    assert "no longer works" in knocker.client.get(knocker.poll().headers["HX-Redirect"]).text
