import pytest
from django.core.cache import cache
from django.test import Client

from tabletop.accounts.models import User
from tabletop.seating.founding import create_campaign
from tests.web.campaigns.people import PASSWORD, Person, guest


@pytest.fixture(autouse=True)
def _no_earlier_attempts(db):
    cache.clear()


@pytest.fixture
def gm(db):
    user = User.objects.create_user("Gwen", PASSWORD, is_gm=True)
    client = Client()
    client.force_login(user)
    return Person(client, create_campaign(user, "The Long Thaw", "freeform"))


@pytest.fixture
def campaign(gm):
    return gm.seat.campaign


@pytest.fixture
def other_campaign(db):
    return create_campaign(User.objects.create_user("Otto", is_gm=True), "Elsewhere", "freeform").campaign


@pytest.fixture
def bram(campaign):
    return guest(campaign, "Bram")


@pytest.fixture
def nim(campaign):
    return guest(campaign, "Nim")
