import json
from copy import copy
from random import Random

import pytest
from django.apps import apps
from django.urls import reverse

from rules.registry import GAMES
from tabletop.archives import downloads, exporting, importing
from tabletop.campaigns import stored
from tabletop.campaigns.models import Campaign, Seat
from tabletop.seating import seats
from tabletop.sheets.models import Character, ReadOnlyLink
from tabletop.table import snapshots
from tabletop.table.models import Command, Event, Record, Revision
from tests.harness.evening import ANA, CAST, GM, Evening, Step
from tests.harness.mapping import vault
from tests.harness.players import Players
from tests.harness.tabs import Program
from tests.web.archives.moving import bot, browser_of, exported, give_portrait, imported, unzipped
from tests.web.play.screens.test_files import opened
from tests.web.play.screens.test_maps import lay_picture, picture_in, scene_of, table_page

LEFT_BEHIND = {"id", "campaign_id", "command_id", "client_id", "digest", "last_seq"}


def rows(campaign_id):
    """Every column, so that one which the archive forgets is noticed."""
    tables = {Character: "key", Record: "key", Command: "seq", Event: "seq", Revision: "id"}
    return [
        {name: value for name, value in row.items() if name not in LEFT_BEHIND}
        for model, order in tables.items()
        for row in model.objects.filter(campaign=campaign_id).order_by(order).values()
    ]


def seen(evening, seat):
    program, epoch = Program(evening, seat), Campaign.objects.get(pk=evening.id).epoch
    return json.dumps([program.state(), program.frames]).replace(evening.id, "").replace(epoch, "")


@pytest.mark.parametrize("slug", GAMES)
def test_a_played_campaign_is_the_same_after_the_move_and_play_goes_on(slug, ida):
    old = Evening(GAMES[slug], seed=9)
    players = Players(old, Random(9), junk=0)
    old.tabs.clear()
    assert sum(not outcome.refusal for _, outcome in players.play(12)) > 3
    old.send(Step(GM, "resume"))
    made = old.send(Step(GM, "create_npc", {"name": "Latecomer"}))
    Campaign.objects.filter(pk=old.id).update(epoch="theoldepoch")

    campaign = imported(ida, exported(old._seats[GM]))
    new = copy(old)
    new.id, new._seats = campaign.id, {seat.key: seat for seat in campaign.seats.all()}

    assert rows(new.id) == rows(old.id)
    for seat in CAST:
        assert seen(new, seat) == seen(old, seat)
    assert not new.send(Step(GM, "undo", {"seq": made.events[0].seq})).refusal
    assert made.made in old.stored()
    assert made.made not in new.stored()
    assert not new.send(Step(GM, "roll", {"expression": "2d6"})).refusal


def test_pictures_move_to_the_new_campaign_even_one_that_only_undo_brings_back(gm, ida):
    pc = gm.make("create_character", "Wren")
    give_portrait(gm.seat, pc, "red")
    red = Character.objects.get().data["portrait"]
    original = gm.browser().get(reverse("pictures:picture", args=[pc, red])).content
    give_portrait(gm.seat, pc, "blue")

    campaign = imported(ida, exported(gm.seat))
    bot(campaign, "Gwen").play("undo", seq=campaign.seq)

    name = campaign.characters.get().data["portrait"]
    assert name == red.replace(gm.seat.campaign_id, campaign.id)
    assert ida.get(reverse("pictures:picture", args=[pc, name])).content == original
    assert ida.get(reverse("pictures:thumbnail", args=[pc, name])).status_code == 200


def test_seats_travel_but_nothing_that_opens_one(gm, bram, ida, settings):
    old = gm.seat.campaign
    seats.remove(seats.join(old.invite, "Gone"))
    seats.mark_away(bram.seat, away=True, lent_to=gm.seat.key)
    link = ReadOnlyLink.objects.create(
        character=Character.objects.get(key=gm.make("create_character", "Wren"))
    )
    archive = exported(gm.seat)
    text = b"".join(unzipped(archive).values()).decode()
    secrets = [old.invite, link.code, gm.token, bram.token, gm.seat.user.password, settings.SECRET_KEY]
    assert not [secret for secret in (*secrets, gm.seat.link, bram.seat.link) if secret in text]

    new = imported(ida, archive)
    columns = ("key", "name", "role", "colour", "removed", "away", "lent_to__key")
    assert list(new.seats.values_list(*columns)) == list(old.seats.values_list(*columns))
    assert list(new.seats.values_list("user__username", flat=True)) == ["Ida", None, None]
    table = reverse("table:table", args=[new.id])
    assert bram.browser().get(table).status_code == 404
    assert browser_of(new.seats.get(name="Bram")).get(table).status_code == 200


def test_an_export_is_of_one_moment_whatever_is_played_meanwhile(gm, ida, monkeypatch, network):
    monkeypatch.setattr(exporting, "CHUNK_BYTES", 1)
    monkeypatch.setattr(exporting, "COMMANDS_AT_A_TIME", 1)
    gm.play("say", text="Before")
    before, stream = rows(gm.seat.campaign_id), downloads.stream(gm.seat, "")

    async def first():
        return await anext(stream)

    async def rest():
        return b"".join([chunk async for chunk in stream])

    start = network.run(first())
    gm.make("create_character", "After")
    assert rows(imported(ida, start + network.run(rest())).id) == before


def test_an_upload_in_pieces_survives_a_repeat_and_refuses_a_gap(gm, ida, monkeypatch):
    archive = exported(gm.seat)
    monkeypatch.setattr(importing, "PIECE_BYTES", half := len(archive) // 2 + 1)
    address = ida.post(f"/import/?size={len(archive)}").json()["address"]
    statuses = [
        ida.put(f"{address}?offset={offset}", archive[offset : offset + half]).status_code
        for offset in (half, 0, 0, half, half)
    ]
    assert statuses == [422, 200, 200, 200, 200]
    assert Seat.objects.filter(user__username="Ida").count() == 1


def test_whatever_a_campaign_stores_is_archived_or_left_out_on_purpose():
    archived = {"Seat", "Character", "Record", "Command", "Event", "Revision"}
    left_out = {"SeatToken", "Knock", "ReadOnlyLink", "DisplayLink", "Import", "Export", "Device"}
    # Made again from the documents when an archive is loaded.
    left_out.add("IndexEntry")
    owners = (Campaign, Seat, Character, Record, Command)
    owned = [
        model
        for model in apps.get_models()
        if any(f.related_model in owners and f.concrete for f in model._meta.fields)
    ]
    assert {model.__name__ for model in owned} == archived | left_out
    assert stored.FORMAT == 1, "Archives of version 1 hold rows of format 1, and need upgrading on import"


def test_a_map_travels_with_its_picture_and_its_fog(ida):
    old = Evening(GAMES["freeform"], seed=1)
    old.send(Step(GM, "add_map", {"fogged": True}))
    gm = bot(Campaign.objects.get(pk=old.id), "Gale")
    assert lay_picture(gm, scene_of(gm)).status_code == 204
    old.send(Step(GM, "set_fog", {"fogged": False, "box": {"x": 0, "y": 0, "width": 200, "height": 100}}))

    campaign = imported(ida, exported(old._seats[GM]))
    ana = bot(campaign, "Ana")
    picture = opened(ana.browser().get(picture_in(table_page(ana))).content)
    assert campaign.id in picture_in(table_page(ana))
    assert [picture.getpixel((x, 50))[0] > 200 for x in (100, 300)] == [True, False]


def test_a_map_travels_with_its_walls_rooms_drawings_and_what_was_explored(ida):
    old = Evening(GAMES["freeform"], seed=1)
    old.send(Step(GM, "add_map", {"columns": 12, "rows": 5}))
    old.send(Step(ANA, "create_character", {"name": "Ash"}))
    for step in vault("of gold", 7, secret_door=True):
        assert not old.send(step).refusal
    before = old.snapshot().state.map
    assert before.explored

    with snapshots.reading(imported(ida, exported(old._seats[GM])).id) as snapshot:
        assert snapshot.state.map == before
