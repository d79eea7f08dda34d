import pytest
from django.contrib.auth import get_user
from django.core.exceptions import ValidationError
from django.test import Client

from tabletop.accounts.models import User
from tabletop.accounts.passwords import reset_password

PASSWORD = "a long password"


@pytest.fixture(autouse=True)
def asa(db):
    return User.objects.create_user("Åsa Berg", PASSWORD)


def sign_in(client, name="Åsa Berg", password=PASSWORD, **more):
    return client.post("/sign-in/", {"username": name, "password": password, **more})


@pytest.mark.parametrize("name", ["Åsa Berg", "åSA BERG", " åsa  berg "])
def test_sign_in_names_ignore_case_and_spacing(client, asa, name):
    assert sign_in(client, name).url == "/"
    assert get_user(client) == asa


@pytest.mark.parametrize("name", ["Åsa Berg", "Nobody", "x" * 5000, "\u200b"])
def test_a_wrong_password_and_an_unknown_name_get_the_same_answer(client, name):
    assert "do not match" in sign_in(client, name, "wrong").text


def test_signing_in_never_sends_you_to_another_site(client):
    assert sign_in(client, next="//other.test/").url == "/"


def test_guesses_are_counted_together_however_the_name_is_spelt(client):
    for name in ("åsa berg", "ÅSA BERG", "Åsa berg", "åsa Berg", "ÅSa Berg"):
        sign_in(client, name, "wrong")
    locked = sign_in(client)
    assert locked.status_code == 429
    assert "paused for 15 minutes" in locked.text


def test_resetting_a_password_lifts_the_lock_and_signs_other_devices_out(client, asa):
    phone = Client()
    sign_in(phone)
    for _ in range(5):
        sign_in(client, "ÅSA BERG", "wrong")
    reset_password("åsa berg", "a new password")
    sign_in(client, password="a new password")
    assert get_user(client) == asa
    assert get_user(phone).is_anonymous


@pytest.mark.parametrize(
    ("name", "password", "sentence"),
    [
        ("Nobody", PASSWORD, "no account named"),
        ("Åsa Berg", "short", "too short"),
        ("Åsa Berg", "", "Type a password"),
        ("Åsa Berg", "long enough \udcff", "cannot send"),
    ],
)
def test_a_reset_that_cannot_be_done_says_why(name, password, sentence):
    with pytest.raises(ValidationError, match=sentence):
        reset_password(name, password)
    assert User.objects.get().check_password(PASSWORD)


def test_changing_a_password_keeps_this_device_signed_in(client):
    sign_in(client)
    new = {"old_password": PASSWORD, "new_password1": "a new password", "new_password2": "a new password"}
    assert "password is changed" in client.post("/password/", new, follow=True).text
    assert get_user(client).check_password("a new password")


def test_signing_out_takes_a_post(client, asa):
    sign_in(client)
    client.get("/sign-out/")
    assert get_user(client) == asa
    client.post("/sign-out/")
    assert get_user(client).is_anonymous
