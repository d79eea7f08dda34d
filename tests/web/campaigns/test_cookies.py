"""Seats that are held under a cookie name that this server no longer uses."""

import pytest
from django.conf import settings
from django.test import Client


def browser_with(**cookies):
    client = Client()
    client.cookies.load(cookies)
    return client


@pytest.mark.parametrize("name", ["sessionid", "sessionid_0ldf01de"])
def test_a_seat_under_an_earlier_name_survives_another_server_taking_that_name(bram, name):
    client = browser_with(**{name: bram.client.session.session_key})
    assert client.get(bram.url("me")).status_code == 200
    client.cookies[name] = "a" * 32
    assert client.get(bram.url("me")).status_code == 200


def test_another_servers_cookie_is_left_alone(db):
    assert "sessionid" not in browser_with(sessionid="a" * 32).get("/").cookies


def test_signing_out_ends_a_session_under_the_earlier_name_too(gm):
    client = browser_with(sessionid=gm.client.session.session_key)
    client.post("/sign-out/")
    assert client.get(gm.url("me")).status_code == 404


def test_a_form_that_was_opened_with_the_earlier_csrf_cookie_is_accepted(campaign):
    client = Client(enforce_csrf_checks=True)
    client.cookies["csrftoken"] = "a" * 32
    reply = client.post(campaign.invite_path, {"name": "Bram", "csrfmiddlewaretoken": "a" * 32})
    assert reply.cookies[settings.SESSION_COOKIE_NAME].value
