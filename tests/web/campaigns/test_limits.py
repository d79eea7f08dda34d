"""What people can pile up without making a move."""

from django.contrib.sessions.models import Session
from django.test import Client

from tabletop.campaigns import access
from tabletop.screens.accounts import forms
from tabletop.seating import founding, seats
from tests.web.campaigns.people import PASSWORD, guest, seat_in


def test_removed_seats_count_towards_a_limit(campaign, bram, monkeypatch):
    monkeypatch.setattr(seats, "SEATS_EVER", 2)
    seats.remove(bram.seat)
    assert (
        "removed ones included" in Client().post(campaign.invite_path, {"name": "Nim", "role": "player"}).text
    )


def test_an_account_has_only_so_many_campaigns(gm, monkeypatch):
    monkeypatch.setattr(founding, "CAMPAIGNS_AN_ACCOUNT", 1)
    assert "limit of 1 campaign" in gm.client.post("/new/", {"name": "More", "game": "freeform"}).text
    assert "limit of 1 campaign" in gm.client.post("/import/?size=1").json()["problem"]


def test_a_personal_link_opened_again_and_again_keeps_only_the_latest_sessions(bram, monkeypatch):
    monkeypatch.setattr(access, "DEVICES_A_SEAT", 3)
    for _ in range(10):
        (latest := Client()).post(bram.seat.link_path)
    assert Session.objects.count() == 1 + 3
    assert seat_in(latest, bram.seat.campaign) == bram.seat


def test_a_browser_that_gives_way_keeps_its_other_seats(bram, other_campaign, monkeypatch):
    monkeypatch.setattr(access, "DEVICES_A_SEAT", 1)
    elsewhere = guest(other_campaign, "Bram", client=bram.client)
    Client().post(bram.seat.link_path)
    assert bram.now() is None
    assert elsewhere.now() == elsewhere.seat


def test_signing_in_again_and_again_is_throttled(gm):
    for _ in range(forms.SIGN_INS.attempts):
        assert Client().post("/sign-in/", {"username": "Gwen", "password": PASSWORD}).status_code == 302
    assert "Too many tries" in Client().post("/sign-in/", {"username": "Gwen", "password": PASSWORD}).text
