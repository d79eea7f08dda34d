from django.conf import settings
from django.contrib.auth import get_user
from django.test import Client

from tabletop.accounts.models import User
from tabletop.screens.campaigns.me import CHANGES
from tests.web.campaigns.people import PASSWORD, Person, guest, seat_in


def add_password(person, name="Bram"):
    return person.post("me", action="password", name=name, password=PASSWORD)


def second_device(person):
    person.seat.refresh_from_db()
    client = Client()
    client.post(person.seat.link_path)
    return Person(client, person.seat)


def test_a_personal_link_seats_a_second_device_and_the_first_stays(bram):
    assert bram.seat.link_path in bram.get("me").text
    assert second_device(bram).now() == bram.now() == bram.seat


def test_taking_a_seat_changes_the_session_id(bram, other_campaign):
    client = guest(other_campaign, "Bram").client
    before = client.cookies[settings.SESSION_COOKIE_NAME].value
    client.post(bram.seat.link_path)
    assert client.cookies[settings.SESSION_COOKIE_NAME].value != before


def test_a_personal_link_grants_one_seat_and_never_the_account(bram, other_campaign):
    guest(other_campaign, "Bram", client=bram.client)
    add_password(bram)
    device = second_device(bram)
    assert "already an account" in add_password(device, "Thief").text
    assert device.now() == bram.seat
    assert get_user(device.client).is_anonymous
    assert seat_in(device.client, other_campaign) is None


def test_a_gm_who_opens_a_players_link_stays_the_gm(gm, bram):
    assert "already sits here" in gm.client.post(bram.seat.link_path).text
    assert gm.now() == gm.seat


def test_reissuing_kills_the_old_link_and_leaves_devices_seated(gm, bram, client):
    gm.post("person", bram.seat.key, action="reissue")
    assert client.post(bram.seat.link_path).status_code == 404
    assert bram.now() == second_device(bram).now() == bram.seat


def test_reissuing_can_sign_out_a_lost_phone_even_one_signed_in_to_an_account(gm, bram):
    add_password(bram)
    tablet = second_device(bram)
    gm.post("person", bram.seat.key, action="reissue", sign_out="on")
    assert (bram.now(), tablet.now()) == (None, None)
    assert second_device(bram).now() == bram.seat


def test_signing_out_my_other_devices_keeps_this_one(gm, bram):
    for person in (gm, bram):
        lost = second_device(person)
        person.post("me", action="reissue", sign_out="on")
        assert (person.now(), lost.now()) == (person.seat, None)
    assert gm.now().user == gm.seat.user


def test_adding_a_password_makes_a_players_account_that_owns_this_browsers_seats(
    bram, other_campaign, client
):
    elsewhere = guest(other_campaign, "Bramble", client=bram.client)
    add_password(bram)
    client.post("/sign-in/", {"username": "bram", "password": PASSWORD})
    assert not get_user(client).is_gm
    assert seat_in(client, bram.seat.campaign) == bram.seat
    assert seat_in(client, other_campaign) == elsewhere.seat


def test_adding_a_password_does_not_take_a_seat_from_another_account(bram, other_campaign):
    theirs = other_campaign.seats.get()
    bram.client.post(theirs.link_path)
    add_password(bram)
    assert other_campaign.seats.get().user.username == "Otto"


def test_a_taken_account_name_is_explained_and_the_seat_is_kept(bram):
    assert "already has that name" in add_password(bram, "GWEN").text
    assert bram.now().user is None


def test_a_guest_who_signs_in_may_keep_the_seat_in_their_account(bram):
    user = User.objects.create_user("Abraham", PASSWORD)
    bram.client.post("/sign-in/", {"username": "Abraham", "password": PASSWORD})
    assert bram.now().user is None
    bram.post("me", action="keep")
    assert bram.now().user == user


def test_signing_out_leaves_no_seat_in_the_browser(bram):
    add_password(bram)
    bram.client.post("/sign-out/")
    assert bram.now() is None


def test_i_can_rename_myself_but_not_to_someone_elses_name(bram, nim):
    assert "already called" in bram.post("me", action="rename", name="NIM").text
    bram.post("me", action="rename", name="BRAM")
    assert bram.now().name == "BRAM"


def test_renaming_over_and_over_is_throttled(bram):
    for _ in range(CHANGES.attempts):
        CHANGES.count(str(bram.seat.pk))
    assert "Too many tries" in bram.post("me", action="rename", name="Again").text
    assert bram.now().name == "Bram"
