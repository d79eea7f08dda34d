"""The server's clock jumps a year ahead, and is then put back."""

import pytest
from axes.models import AccessAttempt
from django.conf import settings
from django.contrib.sessions.models import Session
from django.test import Client

from rules.values.refusal import Refusal
from tabletop.accounts import expiry
from tabletop.accounts.throttle import Throttle
from tabletop.seating import knocks

YEAR = 366


def sweep():
    expiry.sweep(lambda work: work())


def test_a_guest_keeps_their_seat_throughout(bram, clock):
    with clock(days=YEAR):
        sweep()
        assert bram.get("me").status_code == 200
    assert bram.get("me").status_code == 200


def test_a_sign_in_lapses_but_works_again_when_the_clock_is_right(gm, clock):
    with clock(days=YEAR):
        sweep()
        assert gm.get("me").status_code == 404
    assert gm.get("me").status_code == 200


def test_the_cookie_of_a_guest_who_keeps_playing_is_renewed(bram, clock):
    def cookies():
        return bram.client.get(bram.url("me"), headers={"Accept": "text/html"}).cookies

    assert settings.SESSION_COOKIE_NAME not in cookies()
    with clock(days=40):
        assert cookies()[settings.SESSION_COOKIE_NAME]["max-age"] == settings.SESSION_COOKIE_AGE


def test_long_lapsed_sessions_are_erased_unless_they_hold_a_seat(gm, bram, clock):
    with clock(days=3 * YEAR):
        sweep()
    assert Session.objects.get().pk == bram.client.session.session_key


def test_a_throttle_does_not_last_until_the_wrong_date(clock):
    throttle = Throttle("test", attempts=1, minutes=5)
    with clock(days=YEAR):
        throttle.count("Bram")
    throttle.count("Bram")
    with pytest.raises(Refusal, match="Too many tries"):
        throttle.count("Bram")


def test_knocks_from_the_wrong_date_do_not_block_a_seat(bram, clock):
    with clock(days=YEAR):
        for _ in range(knocks.WAITING_PER_SEAT):
            knocks.knock(Client().session, bram.seat, "here")
    key = knocks.knock(Client().session, bram.seat, "here")
    assert bram.seat.knocks.get().key == key


def test_wrong_passwords_from_the_wrong_date_lock_nobody_out(gm, clock):
    with clock(days=YEAR):
        Client().post("/sign-in/", {"username": "Gwen", "password": "wrong"})
    assert AccessAttempt.objects.exists()
    sweep()
    assert not AccessAttempt.objects.exists()
