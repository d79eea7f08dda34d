"""A browser with a seat, as these tests speak of it."""

from dataclasses import dataclass

from django.contrib.auth import get_user
from django.test import Client
from django.urls import reverse

from tabletop.campaigns.access import find_seat
from tabletop.campaigns.models import Seat

PASSWORD = "a long password"
HTMX = {"HX-Request": "true"}


@dataclass
class Person:
    client: Client
    seat: Seat

    def url(self, page, *args):
        return reverse(f"campaigns:{page}", args=[self.seat.campaign_id, *args])

    def get(self, page, *args):
        return self.client.get(self.url(page, *args))

    def post(self, page, *args, headers=None, **data):
        return self.client.post(self.url(page, *args), data, headers=headers)

    def now(self):
        """The seat that this browser has now, if any."""
        return seat_in(self.client, self.seat.campaign)


def seat_in(client, campaign):
    return find_seat(client.session, get_user(client), campaign.id)


def guest(campaign, name, role="player", client=None):
    client = client or Client()
    client.post(campaign.invite_path, {"name": name, "role": role})
    return Person(client, seat_in(client, campaign))
