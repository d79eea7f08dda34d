import pytest
from django.test import Client

from rules.values.refusal import Refusal
from tabletop.campaigns.models import Campaign, Knock, Seat
from tabletop.seating import seats
from tests.web.campaigns.people import HTMX, guest


def set_role(gm, person, role):
    return gm.post("person", person.seat.key, action="save", name=person.seat.name, role=role)


def test_a_removed_seat_loses_the_table_and_its_link_and_frees_its_name(gm, campaign, bram, client):
    gm.post("person", bram.seat.key, action="remove")
    assert bram.now() is None
    assert client.post(bram.seat.link_path).status_code == 404
    assert guest(campaign, "Bram", client=bram.client).seat not in (None, bram.seat)


def test_removing_a_seat_can_replace_the_invite_too(gm, campaign, bram):
    gm.post("person", bram.seat.key, action="remove", replace_invite="on")
    assert bram.client.get(campaign.invite_path).status_code == 404


def test_the_only_gm_cannot_be_removed_or_demoted(gm):
    assert "needs a GM" in gm.post("person", gm.seat.key, action="remove").text
    assert "needs a GM" in gm.post("person", gm.seat.key, action="save", name="New", role="player").text
    assert (gm.now().role, gm.now().name) == ("gm", "Gwen")


def test_a_co_gm_has_the_gms_pages_and_lets_the_first_step_down(gm, campaign, bram):
    set_role(gm, bram, "gm")
    assert set_role(gm, gm, "player").url == f"/c/{campaign.id}/"
    assert [person.get("people").status_code for person in (bram, gm)] == [200, 403]


def test_two_gms_who_demote_each_other_at_once_leave_one(gm, bram):
    set_role(gm, bram, "gm")
    first, second = gm.now(), bram.now()
    seats.change_role(first, "player")
    with pytest.raises(Refusal, match="needs a GM"):
        seats.change_role(second, "player")


@pytest.mark.parametrize("how", [{"action": "remove"}, {"action": "save", "name": "Bram", "role": "player"}])
def test_a_former_gm_cannot_use_the_personal_links_they_saw(gm, bram, nim, how):
    set_role(gm, bram, "gm")
    gm.post("person", bram.seat.key, **how)
    assert [Client().post(person.seat.link_path).status_code for person in (gm, nim)] == [404, 404]
    assert nim.now() == nim.seat


def test_a_gm_cannot_touch_another_campaigns_seat(gm, other_campaign):
    far = guest(other_campaign, "Far")
    gm.post("person", far.seat.key, action="remove")
    assert gm.post("away", far.seat.key, away="1", headers=HTMX).status_code == 422
    assert not far.now().away


def test_renaming_the_campaign_keeps_a_refused_draft(gm):
    page = gm.post("people", name="y" * 101).text
    assert "at most 100" in page
    assert "y" * 101 in page
    gm.post("people", name="The Short Thaw")
    assert gm.now().campaign.name == "The Short Thaw"


def test_an_away_seat_lends_its_characters_until_it_is_back(gm, bram, nim):
    assert gm.post("away", bram.seat.key, away="1", lent_to=nim.seat.key, headers=HTMX).status_code == 204
    assert (bram.now().away, bram.now().lent_to) == (True, nim.seat)
    gm.post("away", bram.seat.key, away="0", lent_to=nim.seat.key)
    assert (bram.now().away, bram.now().lent_to) == (False, None)


def test_characters_are_lent_only_to_another_player_or_gm_of_this_table(gm, campaign, bram, other_campaign):
    unfit = (bram, guest(campaign, "Sam", "spectator"), guest(other_campaign, "Far"))
    for key in [person.seat.key for person in unfit] + ["\0"]:
        response = gm.post("away", bram.seat.key, away="1", lent_to=key, headers=HTMX)
        assert (response.status_code, response.text) == (422, "Lend characters to another player or a GM.")
    assert not bram.now().away


@pytest.mark.parametrize(
    "how", [{"action": "remove"}, {"action": "save", "name": "Nim", "role": "spectator"}]
)
def test_a_loan_ends_when_the_borrower_stops_playing(gm, bram, nim, how):
    gm.post("away", bram.seat.key, away="1", lent_to=nim.seat.key)
    gm.post("person", nim.seat.key, **how)
    assert bram.now().lent_to is None


def test_the_invite_page_is_sent_arrivals_only_when_there_is_news(gm, campaign):
    seen = {"seen": gm.get("invite").context["seen"]}
    assert gm.client.get(gm.url("arrivals"), seen).status_code == 204
    guest(campaign, "Bram")
    assert "Bram" in gm.client.get(gm.url("arrivals"), seen).text


def test_every_change_is_announced_to_open_pages(gm, campaign, bram, client):
    key, again = bram.seat.key, campaign.invite_path + "again/"
    changes = [
        lambda: guest(campaign, "Nim"),
        lambda: bram.post("me", action="rename", name="Abe"),
        lambda: bram.post("me", action="password", name="Abe", password="a long password"),
        lambda: client.post(again, {"seat": key}),
        lambda: gm.post("refuse", Knock.objects.get().key),
        lambda: client.post(again, {"seat": key}),
        lambda: client.post(campaign.invite_path + "wait/", {"cancel": ""}),
        lambda: client.post(again, {"seat": key}),
        lambda: gm.post("admit", Knock.objects.get().key),
        lambda: gm.post("away", key, away="1"),
        lambda: gm.post("person", key, action="save", name="Abe", role="gm"),
        lambda: gm.post("person", key, action="reissue", sign_out="on"),
        lambda: gm.post("person", key, action="remove"),
        lambda: gm.post("people", name="Renamed"),
        lambda: gm.post("invite"),
    ]
    for number, change in enumerate(changes):
        before = Campaign.objects.get().seq
        change()
        assert Campaign.objects.get().seq == before + 1, f"change {number}"
    assert Seat.objects.get(key=key).removed
