"""Exporting and importing as a browser does."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from asgiref.sync import async_to_sync
from django.test import Client
from django.urls import resolve, reverse
from PIL import Image

from tabletop.accounts.models import User
from tabletop.campaigns.models import Campaign
from tabletop.seating import seats
from tests.web.play.clients import Bot


def signed_in(name, *, is_gm=True):
    client = Client()
    client.force_login(User.objects.create_user(name, is_gm=is_gm))
    return client


def browser_of(seat):
    client = Client()
    client.post(seat.link_path)
    return client


def bot(campaign, name):
    seat = campaign.seats.get(name=name)
    return Bot(seat, seats.token_for_seat(seat))


def exported(seat):
    response = browser_of(seat).get(reverse("archives:download", args=[seat.campaign_id]))

    async def read():
        return b"".join([chunk async for chunk in response.streaming_content])

    return async_to_sync(read)()


def upload(client, content):
    """What the page is last told."""
    started = client.post(f"/import/?size={len(content)}").json()
    if "problem" in started:
        return started
    for offset in range(0, len(content), started["piece"]):
        piece = content[offset : offset + started["piece"]]
        assert client.put(f"{started['address']}?offset={offset}", piece).json() == {}
    return client.get(started["address"]).json()


def imported(client, content):
    answer = upload(client, content)
    assert "next" in answer, answer
    return Campaign.objects.get(pk=resolve(answer["next"]).kwargs["campaign_id"])


def unzipped(content):
    with ZipFile(BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(files, method=ZIP_DEFLATED):
    buffer = BytesIO()
    with ZipFile(buffer, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def give_portrait(seat, character, colour="teal"):
    file = BytesIO()
    Image.new("RGB", (8, 8), colour).save(file, "PNG")
    file.seek(0)
    address = reverse("pictures:upload", args=[seat.campaign_id, character, "portrait"])
    assert browser_of(seat).post(address, {"file": file}).status_code == 204
