import pytest
from django.contrib.auth import get_user
from django.db import connection
from django.http import Http404
from django.test import Client
from django.test.utils import CaptureQueriesContext

from rules.values.refusal import Refusal
from tabletop.accounts.tokens import token_for_gm
from tabletop.campaigns.access import account_for_token, seat_for, seat_for_token
from tabletop.campaigns.models import Knock, SeatToken
from tabletop.seating import seats
from tests.web.campaigns.people import Person, guest

GM_ROUTES = [
    ["invite"],
    ["arrivals"],
    ["people"],
    *([name, "key"] for name in ("person", "away", "admit", "refuse")),
]


def code_of(function, *args):
    with pytest.raises(Refusal) as refused:
        function(*args)
    return refused.value.code


def test_finding_a_seat_and_its_campaign_takes_one_query(gm, bram, django_assert_num_queries):
    for person in (gm, bram):
        session, user = person.client.session, get_user(person.client)
        session.keys()
        with django_assert_num_queries(1):
            assert seat_for(session, user, person.seat.campaign_id).campaign.name == "The Long Thaw"


def test_a_seat_in_one_campaign_is_none_in_another(gm, bram, other_campaign):
    for client in (gm.client, bram.client, Client()):
        with pytest.raises(Http404):
            seat_for(client.session, get_user(client), other_campaign.id)


@pytest.mark.parametrize("route", GM_ROUTES, ids=lambda route: route[0])
def test_a_gms_route_is_forbidden_to_other_seats_and_unknown_to_strangers(campaign, bram, route):
    people = (bram, guest(campaign, "Sam", "spectator"), Person(Client(), bram.seat))
    assert [person.post(*route).status_code for person in people] == [403, 403, 404]


def test_a_stranger_is_told_how_to_get_back_in_and_nothing_of_the_campaign(bram, client):
    page = client.get(bram.url("me"))
    assert page.status_code == 404
    assert "invite link" in page.text
    assert "/sign-in/?next=" in page.text
    assert "The Long Thaw" not in page.text


def test_no_get_writes_anything(gm, campaign, bram):
    knocker = Client()
    knocker.post(campaign.invite_path + "again/", {"seat": bram.seat.key})
    key = Knock.objects.get().key
    gm.post("admit", key)
    paths = [campaign.invite_path + end for end in ("", "again/", "wait/")]
    paths += [bram.seat.link_path, "/", "/new/", "/sign-out/"]
    paths += [gm.url(page) for page in ("invite", "people", "arrivals", "me")]
    paths += [gm.url("person", bram.seat.key), gm.url("away", bram.seat.key), gm.url("refuse", key)]
    with CaptureQueriesContext(connection) as queries:
        for client in (gm.client, bram.client, knocker, Client()):
            for path in paths:
                client.get(path, {"action": "remove", "name": "Eve", "away": "1", "seat": bram.seat.key})
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}


@pytest.mark.parametrize("page", ["people", "invite"])
def test_more_seats_add_no_queries(gm, campaign, bram, page, django_assert_num_queries):
    with CaptureQueriesContext(connection) as before:
        gm.get(page)
    count = len(before)
    for number in range(5):
        seat = seats.join(campaign.invite, f"Player {number}")
        seats.mark_away(seat, away=True, lent_to=bram.seat.key)
        Knock.objects.create(seat=seat)
    with django_assert_num_queries(count):
        gm.get(page)


def test_an_account_token_acts_as_that_accounts_seats(gm, campaign, other_campaign):
    token = token_for_gm("gwen")
    assert seat_for_token(token, campaign.id) == gm.seat
    assert account_for_token(token) == gm.seat.user
    with pytest.raises(Http404):
        seat_for_token(token, other_campaign.id)


def test_a_seat_token_acts_as_its_one_seat_even_when_the_seat_has_an_account(gm, campaign, other_campaign):
    seats.join(other_campaign.invite, "Gwen", user=gm.seat.user)
    token = seats.token_for_seat(gm.seat)
    assert seat_for_token(token, campaign.id) == gm.seat
    assert code_of(account_for_token, token) == "forbidden"
    with pytest.raises(Http404):
        seat_for_token(token, other_campaign.id)
    assert token not in str(list(SeatToken.objects.values()))


def test_a_seat_token_dies_with_removal_or_a_new_generation(gm, campaign, bram, nim):
    tokens = [seats.token_for_seat(person.seat) for person in (bram, nim)]
    seats.remove(bram.seat)
    seats.reissue_link(nim.seat, sign_out=True, by=gm.seat)
    assert [code_of(seat_for_token, token, campaign.id) for token in tokens] == ["unauthorized"] * 2


@pytest.mark.parametrize("token", ["", "tt_wrong", "\0", "\ud800"], ids=ascii)
def test_an_unknown_token_is_unauthorized(campaign, token):
    assert code_of(seat_for_token, token, campaign.id) == code_of(account_for_token, token) == "unauthorized"
