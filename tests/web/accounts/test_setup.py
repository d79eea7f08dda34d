from datetime import timedelta

import pytest
from django.contrib.auth import get_user
from django.test import Client
from django.utils import timezone

from rules.values.refusal import Refusal
from tabletop.accounts import setup
from tabletop.accounts.models import AccountToken, User, Welcome
from tabletop.accounts.tokens import owner_of, token_for_gm
from tabletop.screens.accounts.views import SIGN_UPS

ADA = {"name": "Ada", "password": "a long password"}
BO = {"name": "Bo", "password": "another password"}


@pytest.fixture
def host():
    client = Client()
    client.post(setup.first_run_path(), ADA)
    return client


def test_the_first_run_link_makes_the_host_and_signs_them_in(client):
    assert client.post(setup.first_run_path(), ADA).url == "/new/"
    user = get_user(client)
    assert (user.username, user.is_host, user.is_gm) == ("Ada", True, True)


def test_the_first_run_link_survives_restarts_and_previews_but_works_once(client):
    path = setup.first_run_path()
    assert client.get(path).status_code == 200
    assert setup.first_run_path() == path
    client.post(path, ADA)
    assert setup.first_run_path() is None
    assert Client().post(path, BO).status_code == 404
    assert User.objects.count() == 1


def test_of_two_people_who_submit_one_link_at_once_only_one_gets_an_account():
    welcome = setup.welcome_a_gm()
    first, second = setup.draft_account(**ADA), setup.draft_account(**BO)
    setup.make_gm(first, welcome)
    with pytest.raises(Refusal, match="just been used"):
        setup.make_gm(second, welcome)
    assert User.objects.get() == first


def test_losing_a_race_for_a_name_does_not_use_the_link_up():
    welcome = setup.welcome_a_gm()
    late = setup.draft_account(**ADA)
    User.objects.create_user("ADA")
    with pytest.raises(Refusal, match="already has that name"):
        setup.make_gm(late, welcome)
    assert setup.open_welcomes().get() == welcome


@pytest.mark.parametrize(
    ("change", "sentence"),
    [
        ({"name": " "}, "Type a name"),
        ({"name": "x" * 101}, "at most 100"),
        ({"name": "a\0b"}, "Null characters"),
        ({"password": "short"}, "too short"),
        ({"password": ""}, "Type a password"),
    ],
)
def test_a_bad_name_or_password_is_explained_and_the_link_still_works(client, change, sentence):
    path = setup.first_run_path()
    assert sentence in client.post(path, ADA | change).text
    assert setup.first_run_path() == path


def test_a_token_makes_a_gm_with_no_password_and_leaves_the_first_run_link_alone():
    path = setup.first_run_path()
    user = owner_of(token_for_gm("Bot"))
    assert (user.is_gm, user.is_host, user.has_usable_password()) == (True, False, False)
    assert setup.first_run_path() == path


def test_earlier_tokens_stay_valid_and_none_is_stored_as_it_is():
    tokens = [token_for_gm("Bot"), token_for_gm("bOT")]
    assert [owner_of(token) for token in tokens] == [User.objects.get()] * 2
    assert not any(token in str(list(AccountToken.objects.values())) for token in tokens)


def test_the_host_may_take_over_an_account_made_for_a_token(client):
    token = token_for_gm("Ada")
    client.post(setup.first_run_path(), ADA)
    assert owner_of(token).is_host


def test_an_invited_gm_may_not_take_over_an_account_made_for_a_token(client):
    token = token_for_gm("Ada")
    assert "already has that name" in client.post(setup.welcome_a_gm().get_absolute_url(), ADA).text
    assert not owner_of(token).has_usable_password()


def test_the_host_invites_a_gm_by_a_link_that_works_once(host, client):
    page = host.post("/host/", {"action": "welcome"}, follow=True)
    path = Welcome.objects.get().get_absolute_url()
    assert path in page.text
    client.post(path, BO)
    assert (get_user(client).is_gm, get_user(client).is_host) == (True, False)
    assert Client().get(path).status_code == 404


def test_a_withdrawn_or_expired_link_makes_no_account(host, client):
    withdrawn, expired = setup.welcome_a_gm(), setup.welcome_a_gm()
    host.post("/host/", {"action": "withdraw", "code": withdrawn.code})
    Welcome.objects.update(expires=timezone.now() - timedelta(seconds=1))
    assert [client.post(link.get_absolute_url(), BO).status_code for link in (withdrawn, expired)] == [
        404
    ] * 2


def test_a_gm_who_tries_a_link_out_does_not_use_it_up(host):
    welcome = setup.welcome_a_gm()
    assert "for someone else" in host.post(welcome.get_absolute_url()).text
    assert setup.open_welcomes().get() == welcome


def test_a_player_with_an_account_becomes_a_gm_without_making_another(client):
    client.force_login(User.objects.create_user("Bo", "another password"))
    client.post(setup.welcome_a_gm().get_absolute_url())
    assert User.objects.get().is_gm


def test_sign_up_is_closed_until_the_host_opens_it(host, client):
    assert client.post("/sign-up/", BO).status_code == 403
    host.post("/host/", {"action": "open"})
    client.post("/sign-up/", BO)
    assert get_user(client).is_gm
    host.post("/host/", {"action": "close"})
    assert Client().get("/sign-up/").status_code == 403


def test_open_sign_up_is_throttled(client):
    setup.set_sign_up(is_open=True)
    for _ in range(SIGN_UPS.attempts):
        SIGN_UPS.count("127.0.0.1")
    assert "Too many tries" in client.post("/sign-up/", BO).text
    assert not User.objects.exists()


def test_only_the_host_invites_gms_or_opens_sign_up(client):
    client.force_login(User.objects.create_user("Bo", "another password", is_gm=True))
    assert [client.post("/host/", {"action": action}).status_code for action in ("welcome", "open")] == [
        403
    ] * 2
    assert not Welcome.objects.exists()
    assert not setup.sign_up_is_open()
