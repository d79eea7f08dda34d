import re

import pytest
import segno
from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.db import OperationalError, connection
from django.http import Http404
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils.html import escape

from rules.registry import GAMES
from rules.values.refusal import Refusal
from tabletop.accounts.models import User
from tabletop.campaigns.models import Campaign
from tabletop.hosting.room import room
from tabletop.seating import founding, seats
from tests.web.campaigns.people import PASSWORD, guest, seat_in

BAD_NAMES = ["", "  ", "\u200b", "x" * 101, "a\0b", "a\nb", "a\x1bb", "a\ud800", "a\u202eb"]


def test_creating_a_campaign_seats_its_gm_and_leads_to_the_invite(gm):
    response = gm.client.post("/new/", {"name": "Second", "game": "freeform"})
    campaign = Campaign.objects.get(name="Second")
    assert response.url == f"/c/{campaign.id}/invite/"
    assert (seat_in(gm.client, campaign).name, seat_in(gm.client, campaign).role) == ("Gwen", "gm")


def test_the_create_form_shows_every_game_and_keeps_a_refused_draft(gm):
    page = gm.client.post("/new/", {"name": "My draft", "game": "chess"}).text
    assert "Choose one of these games" in page
    assert 'value="My draft"' in page
    assert all(escape(game.tagline) in page for game in GAMES.values())


def test_a_player_account_cannot_create_campaigns(client):
    client.force_login(User.objects.create_user("Bo", PASSWORD))
    assert client.post("/new/", {"name": "Mine", "game": "freeform"}).status_code == 403
    assert not Campaign.objects.exists()


@pytest.mark.parametrize("name", BAD_NAMES, ids=lambda name: ascii(name[:5]))
def test_a_bad_name_is_refused_wherever_a_name_is_given(gm, campaign, name):
    for attempt in (
        lambda: founding.create_campaign(gm.seat.user, name, "freeform"),
        lambda: founding.rename_campaign(campaign, name),
        lambda: seats.join(campaign.invite, name),
        lambda: seats.rename(gm.seat, name),
    ):
        with pytest.raises(Refusal) as refused:
            attempt()
        assert refused.value.detail == {"field": "name"}


def test_a_name_gives_a_lasting_seat_with_no_account(campaign, client):
    assert client.post(campaign.invite_path, {"name": " Bram "}).url == f"/c/{campaign.id}/"
    seat = seat_in(client, campaign)
    assert (seat.name, seat.role, seat.user) == ("Bram", "player", None)
    assert client.cookies[settings.SESSION_COOKIE_NAME]["max-age"] > 300 * 24 * 3600
    assert User.objects.count() == 1


def test_a_join_whose_session_cannot_be_saved_leaves_the_name_free(campaign, monkeypatch):
    def fail(*args, **kwargs):
        raise OperationalError

    with monkeypatch.context() as patch:
        patch.setattr(SessionStore, "save", fail)
        failed = Client(raise_request_exception=False).post(campaign.invite_path, {"name": "Bram"})
    assert failed.status_code == 503
    assert not campaign.seats.filter(name="Bram").exists()


def test_a_join_writes_nothing_after_its_seat_and_sends_a_lasting_cookie(campaign, client):
    with CaptureQueriesContext(connection) as queries:
        cookie = client.post(campaign.invite_path, {"name": "Bram"}).cookies[settings.SESSION_COOKIE_NAME]
    steps = [query["sql"] for query in queries]
    opening = next(step for step in steps if step.startswith("SAVEPOINT"))
    assert steps[-1] == f"RELEASE {opening}"
    assert (cookie["max-age"], cookie["httponly"], cookie["samesite"]) == (365 * 24 * 60 * 60, True, "Lax")


def test_a_double_tap_on_join_ends_in_one_seat(campaign, client):
    client.get(campaign.invite_path)
    client.post(campaign.invite_path, {"name": "Bram"})
    del client.cookies[settings.SESSION_COOKIE_NAME]
    client.post(campaign.invite_path, {"name": "Bram"})
    assert seat_in(client, campaign) == campaign.seats.get(name="Bram")


@pytest.mark.parametrize("name", ['D\'Arc "Ash" <b> & Co', "👩‍🚀 Åsa", "مريم", "x" * 100])
def test_unusual_names_are_kept_as_typed_and_stay_text(gm, campaign, name):
    person = guest(campaign, name)
    assert person.seat.name == name
    for page in (
        gm.get("people"),
        gm.get("invite"),
        gm.get("person", person.seat.key),
        person.get("me"),
        person.client.get("/"),
        Client().get(campaign.invite_path + "again/"),
        Client().get(person.seat.link_path),
    ):
        assert escape(name) in page.text
        assert "<b> &" not in page.text


@pytest.mark.parametrize("name", ["Bram", "bRAM", "Br\u200bam"])
def test_a_name_already_at_the_table_points_to_coming_back(campaign, bram, client, name):
    client.get(campaign.invite_path)
    page = client.post(campaign.invite_path, {"name": name}).text
    assert "Is that you?" in page
    assert f'value="{name}"' in page
    assert seat_in(client, campaign) is None


def test_one_may_join_as_a_spectator_but_not_as_a_gm(campaign):
    assert guest(campaign, "Sam", "spectator").seat.role == "spectator"
    assert guest(campaign, "Mal", "gm").seat is None


def test_someone_already_seated_goes_straight_to_the_table(gm, campaign, bram):
    for person in (gm, bram):
        assert person.client.get(campaign.invite_path).url == f"/c/{campaign.id}/"
        person.client.post(campaign.invite_path, {"name": "Again"})
    assert campaign.seats.count() == 2


def test_an_account_has_one_seat_in_a_campaign(gm, campaign):
    assert seats.join(campaign.invite, "Again", user=gm.seat.user) == gm.seat


def test_colours_go_least_used_first(campaign):
    joined = [seats.join(campaign.invite, f"Player {number}") for number in range(8)]
    assert [seat.colour for seat in joined] == [1, 2, 3, 4, 5, 6, 1, 2]
    seats.remove(joined[4])
    assert seats.join(campaign.invite, "Late").colour == 5


def test_a_whole_table_joins_from_one_address_and_the_next_is_told_it_is_full(campaign):
    joined = [guest(campaign, f"Player {number}").seat for number in range(49)]
    assert all(joined)
    assert "it has 50 seats" in Client().post(campaign.invite_path, {"name": "Late"}).text
    seats.remove(joined[0])
    assert guest(campaign, "Late").seat.name == "Late"


def test_a_hammered_invite_is_throttled_until_it_is_replaced(campaign, other_campaign):
    for _ in range(seats.JOINS.attempts):
        seats.count_join(campaign.invite, "127.0.0.1")
    assert "Too many tries" in Client().post(campaign.invite_path, {"name": "Bram"}).text
    assert Client(REMOTE_ADDR="127.0.0.2").post(campaign.invite_path, {"name": "Nim"}).status_code == 302
    assert guest(other_campaign, "Bram").seat
    founding.replace_invite(campaign)
    assert guest(campaign, "Bram").seat


def test_replacing_the_invite_kills_the_old_link_and_unseats_nobody(gm, campaign, bram, client):
    gm.post("invite")
    page = client.get(campaign.invite_path)
    assert (page.status_code, "Ask your GM" in page.text) == (404, True)
    with pytest.raises(Http404):
        seats.join(campaign.invite, "Late")
    assert bram.now() == bram.seat


def test_the_list_shows_a_guests_seats_in_every_campaign(bram, other_campaign, client):
    guest(other_campaign, "Bramble", client=bram.client)
    page = bram.client.get("/").text
    assert all(words in page for words in ("The Long Thaw", "Elsewhere", "Bramble"))
    assert "The Long Thaw" not in client.get("/").text


def test_with_both_addresses_off_the_invite_page_says_how_to_turn_them_on(gm, campaign):
    page = gm.get("invite").text
    assert page.count(">Off<") == 2
    assert "scripts/serve --lan" in page
    assert "scripts/serve --tunnel" in page
    assert f"http://127.0.0.1:8000{campaign.invite_path}" in page


@pytest.mark.parametrize(("bind", "codes"), [("127.0.0.1", 0), ("0.0.0.0", 0), ("192.168.1.5", 1)])
def test_a_link_that_no_other_device_could_open_has_no_qr_code(gm, settings, bind, codes):
    settings.TABLETOP_BIND = bind
    page = gm.get("me").text
    assert (page.count("QR code of the link"), "Only this computer can open it" in page) == (codes, not codes)


def test_each_address_that_is_on_has_its_link_and_qr_code(gm, campaign, settings, monkeypatch):
    monkeypatch.setattr("tabletop.hosting.addresses.lan_url", lambda: "http://table.test:8000")
    settings.TABLETOP_URL = "https://other.test"
    page = gm.get("invite").text
    urls = [origin + campaign.invite_path for origin in ("http://table.test:8000", "https://other.test")]
    assert all(f'data-copy="{url}"' in page for url in urls)
    for url in urls:
        modules = re.search(r' d="([^"]+)"', segno.make_qr(url, error="m").svg_inline())[1]
        assert modules in page
    assert ">Off<" not in page


def test_the_command_that_opens_the_room_keeps_the_public_address(gm, settings):
    settings.TABLETOP_URL = "https://other.test"
    assert 'data-copy="scripts/serve --lan --url https://other.test"' in gm.get("invite").text


@pytest.mark.parametrize(
    ("is_host", "request_has", "opens"),
    [
        (True, {}, True),
        (False, {}, False),
        (True, {"REMOTE_ADDR": "192.168.1.9"}, False),
        (True, {"HTTP_HOST": "other.test"}, False),
        (True, {"HTTP_X_FORWARDED_FOR": "127.0.0.1"}, False),
    ],
)
def test_only_the_host_at_this_computer_opens_the_room(
    gm, settings, monkeypatch, is_host, request_has, opens
):
    settings.ALLOWED_HOSTS, listens_on = ["127.0.0.1", "other.test"], []
    monkeypatch.setattr(room, "listen_on", listens_on.append)
    monkeypatch.setattr(room, "is_open", False)
    User.objects.update(is_host=is_host)
    gm.client.post(
        f"/c/{gm.seat.campaign_id}/invite/room/", {"on": ""}, **{"HTTP_HOST": "127.0.0.1"} | request_has
    )
    assert (room.is_open, listens_on) == (opens, ["0.0.0.0"] * opens)
