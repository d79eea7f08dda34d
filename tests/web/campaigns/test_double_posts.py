"""A double click posts a form twice, and the browser sees only the second reply."""

from copy import deepcopy

import pytest
from django.contrib.auth import get_user
from django.test import Client
from django.utils import timezone

from tabletop.accounts import setup, submissions
from tabletop.accounts.models import User, Welcome
from tabletop.campaigns.models import Campaign, Knock
from tests.web.campaigns.people import PASSWORD

NEW = {"name": "Second Thaw", "game": "freeform"}
ADA = {"name": "Ada", "password": PASSWORD}


def post(client, path, data, page="one"):
    return client.post(path, {**data, "csrfmiddlewaretoken": f"the token of page {page}"})


def double_click(client, path, data):
    cookies = deepcopy(client.cookies)
    post(client, path, data)
    client.cookies = cookies
    return post(client, path, data)


def test_create_campaign_makes_one_and_leads_to_it(gm):
    reply = double_click(gm.client, "/new/", NEW)
    assert reply.url == f"/c/{Campaign.objects.get(name='Second Thaw').id}/invite/"


def test_the_form_opened_afresh_makes_another_campaign_of_that_name(gm):
    post(gm.client, "/new/", NEW)
    post(gm.client, "/new/", NEW, page="two")
    assert Campaign.objects.filter(name="Second Thaw").count() == 2


def test_the_same_page_with_another_name_makes_another_campaign(gm):
    post(gm.client, "/new/", NEW)
    post(gm.client, "/new/", NEW | {"name": "Third Thaw"})
    assert Campaign.objects.filter(name="Third Thaw").exists()


def test_a_post_is_forgotten_after_a_while(gm, monkeypatch):
    post(gm.client, "/new/", NEW)
    later = timezone.now() + submissions.REMEMBERED
    monkeypatch.setattr(timezone, "now", lambda: later)
    post(gm.client, "/new/", NEW)
    assert Campaign.objects.filter(name="Second Thaw").count() == 2


def test_a_refused_post_is_refused_again(gm):
    assert "Choose one of these games" in double_click(gm.client, "/new/", NEW | {"game": "chess"}).text


def test_make_a_link_makes_one(client):
    client.post(setup.first_run_path(), ADA)
    double_click(client, "/host/", {"action": "welcome"})
    assert Welcome.objects.count() == 1


@pytest.mark.parametrize("by_link", [True, False])
def test_create_account_signs_its_owner_in(client, by_link):
    setup.set_sign_up(is_open=True)
    assert double_click(client, setup.first_run_path() if by_link else "/sign-up/", ADA).url == "/new/"
    assert get_user(client) == User.objects.get()


def test_a_used_link_signs_in_nobody_who_lacks_the_password(client):
    path = setup.first_run_path()
    post(client, path, ADA)
    assert post(Client(), path, ADA | {"password": "a wrong password"}).status_code == 404


def test_asking_to_come_back_asks_once_and_the_browser_can_be_let_in(gm, campaign, bram, client):
    double_click(client, campaign.invite_path + "again/", {"seat": bram.seat.key})
    gm.post("admit", Knock.objects.get().key)
    assert client.post(campaign.invite_path + "wait/").url == f"/c/{campaign.id}/"


def test_add_password_keeps_its_owner_in_the_seat(bram):
    double_click(bram.client, bram.url("me"), {"action": "password", **ADA})
    assert bram.now() == bram.seat
