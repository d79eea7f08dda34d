"""The room that pictures take, and what becomes of those that are out of use."""

import os
import struct
from unittest import mock

import environ
import pytest
from PIL import Image, ImageCms

from tabletop.archives import housekeeping
from tabletop.caching import MEGABYTE
from tabletop.hosting import environment
from tabletop.hosting.problems import HostingError
from tabletop.pictures import images, quotas, storage
from tabletop.table.models import Record
from tabletop.uploads import erasing, holdings
from tests.web.archives.moving import exported, imported, unzipped
from tests.web.play.screens.test_files import drawn, opened, portrait, post, upload
from tests.web.play.screens.test_maps import lay_picture, scene_of


@pytest.fixture
def ash(bram):
    return bram.make("create_character", "Ash")


def on_disk(bot):
    return {file.name for file in storage.files(bot.seat.campaign_id) if not file.is_thumbnail}


def inflate(bot, name, megabytes):
    [file] = [
        file for file in storage.files(bot.seat.campaign_id) if file.name == name and not file.is_thumbnail
    ]
    os.truncate(file.path, megabytes * MEGABYTE)


def portraits(bot, key, count):
    """The event and the name of each upload."""
    made = []
    for _ in range(count):
        assert upload(bot, key).status_code == 204
        made.append((bot.view()["seq"], portrait(bot, key)))
    return made


def test_a_note_whose_picture_is_replaced_eighteen_times_keeps_and_exports_the_last_four(gm, bram):
    note, names = bram.make("add_note", "Sketch"), []
    for _ in range(18):
        assert post(bram, f"pictures/{note}/picture/", drawn()).status_code == 204
        names.append(Record.objects.get(key=note).data["picture"])
    assert on_disk(bram) == set(names[-4:])
    assert sum(name.endswith(".webp") for name in unzipped(exported(gm.seat))) == 8


def test_earlier_pictures_go_once_the_table_has_moved_on(gm, bram, ash, monkeypatch):
    monkeypatch.setattr(holdings, "SPARE_FOR_EVENTS", 2)
    *_, (_, last) = portraits(bram, ash, 2)
    gm.play("say", text="One")
    gm.play("say", text="Two")
    assert sum(name.endswith(".webp") for name in unzipped(exported(gm.seat))) == 2
    housekeeping.sweep()
    assert on_disk(bram) == {last}


def test_undo_brings_back_three_pictures_and_says_that_the_fourth_is_gone(gm, bram, ash):
    made = portraits(bram, ash, 5)
    for (seq, _), (_, earlier) in zip(made[:1:-1], made[-2::-1], strict=False):
        gm.play("undo", seq=seq)
        housekeeping.sweep()
        assert portrait(bram, ash) == earlier
    told = gm.play("undo", seq=made[1][0])
    assert portrait(bram, ash) == ""
    assert "erased to save room" in told[-1]["text"]
    assert "erased" not in bram.everything()


def test_redo_brings_back_the_picture_that_was_undone(gm, bram, ash):
    [(seq, name)] = portraits(bram, ash, 1)
    undone = gm.play("undo", seq=seq)
    housekeeping.sweep()
    gm.play("redo", seq=undone[0]["seq"])
    assert on_disk(bram) == {portrait(bram, ash)} == {name}


def test_reverting_to_an_erased_portrait_is_refused(bram, ash):
    made = portraits(bram, ash, 5)
    refused = bram.attempt("revert", character=ash, seq=made[1][0], path="portrait", anyway=True)
    assert "erased to save room" in refused.json()["error"]["message"]
    assert portrait(bram, ash) == made[-1][1]


def test_a_picture_that_an_undo_brings_back_during_a_sweep_is_spared(gm, bram, ash, monkeypatch):
    (_, first), (seq, _) = portraits(bram, ash, 2)
    monkeypatch.setattr(holdings, "SPARES_A_DOCUMENT", 0)
    queue = erasing.threads.wait_for_writing

    def undo_first(work):
        monkeypatch.setattr(erasing.threads, "wait_for_writing", queue)
        gm.play("undo", seq=seq)
        queue(work)

    monkeypatch.setattr(erasing.threads, "wait_for_writing", undo_first)
    erasing.erase_unwanted(gm.seat.campaign_id)
    assert portrait(bram, ash) == first
    assert first in on_disk(bram)


def test_a_card_keeps_its_thumbnail_when_the_portrait_is_erased_and_after_an_import(gm, bram, ash, ida):
    [(_, first)] = portraits(bram, ash, 1)
    bram.play("roll", expression="1d6", character=ash)
    portraits(bram, ash, 5)
    assert first not in on_disk(bram)
    moved = first.replace(gm.seat.campaign_id, imported(ida, exported(gm.seat)).id)
    assert ida.get(f"/pictures/{ash}/{moved}.thumbnail.webp").status_code == 200


def test_a_full_player_is_refused_and_nobody_else_is(gm, bram, ash):
    [(_, name)] = portraits(bram, ash, 1)
    inflate(bram, name, 50)
    assert "a player’s limit of 50 MB" in upload(bram, ash).text
    assert on_disk(bram) == {name}
    assert upload(gm, ash).status_code == 204


def test_a_character_file_cannot_bring_a_portrait_past_the_quota(bram, ash):
    [(_, name)] = portraits(bram, ash, 1)
    file = bram.browser().get(f"/c/{bram.seat.campaign_id}/sheets/{ash}/export/").content
    inflate(bram, name, 50)
    assert "limit of 50 MB" in post(bram, "import/", file).text


def test_an_earlier_picture_gives_up_its_room_to_a_new_one(bram, ash):
    [(_, name)] = portraits(bram, ash, 1)
    inflate(bram, name, 50)
    bram.play("set_picture", document=ash, picture="")
    [(_, new)] = portraits(bram, ash, 1)
    assert on_disk(bram) == {new}


def test_small_pictures_are_limited_by_their_number(bram, ash, monkeypatch):
    monkeypatch.setattr(quotas, "PICTURES_A_PLAYER", 1)
    portraits(bram, ash, 1)
    assert "limit of 1 picture" in upload(bram, ash).text


def test_a_campaign_past_its_quota_takes_no_more_but_plays_and_moves(gm, bram, ash, ida, settings):
    portraits(bram, ash, 1)
    gm.play("add_map")
    settings.TABLETOP_CAMPAIGN_PICTURES_MB = 0
    assert "Tell your GM" in upload(bram, ash).text
    assert "ask the host" in lay_picture(gm, scene_of(gm)).text
    housekeeping.sweep()
    assert bram.play("roll", expression="1d6")
    assert len(storage.files(imported(ida, exported(gm.seat)).id)) == 2


def test_only_a_gm_sees_who_uses_the_room(gm, bram, ash):
    [(_, name)] = portraits(bram, ash, 1)
    inflate(bram, name, 12)
    address = f"/c/{gm.seat.campaign_id}/pictures/"
    page = gm.browser().get(address).text.replace("\xa0", " ")
    assert "Bram</b>: 12.0 MB of 50.0 MB" in page
    assert "campaign</b>: 12.0 MB of 1.0 GB" in page
    assert bram.browser().get(address).status_code == 403


def test_a_quota_that_is_no_number_stops_the_server_with_advice():
    with mock.patch.dict(os.environ, QUOTA="1 GB"), pytest.raises(HostingError, match="whole number"):
        environment.megabytes(environ.Env(), "QUOTA", 50)


def test_a_plain_jpeg_may_have_a_hundred_megapixels(bram, ash):
    assert opened(images.encoded(drawn("JPEG", (10_000, 10_000), "L", 9), "portrait").full).size == (
        1024,
        1024,
    )
    assert "40 megapixels" in upload(bram, ash, drawn("JPEG", (8000, 5001), "L", 9, progressive=True)).text


def test_an_iphones_photo_of_48_megapixels_with_a_second_picture_inside_is_taken():
    depth_map = Image.new("RGB", (64, 48))
    photo = drawn("MPO", (8064, 6048), save_all=True, append_images=[depth_map])
    assert opened(images.encoded(photo, "portrait").full).size == (1024, 768)


def display_p3():
    """sRGB's profile, with the three primaries of Display P3 in place of its own."""
    profile = bytearray(ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())
    primaries = {b"rXYZ": (0.5151, 0.2412, -0.001), b"gXYZ": (0.292, 0.6922, 0.0419)}
    for tag, values in (primaries | {b"bXYZ": (0.1571, 0.0666, 0.7841)}).items():
        (start,) = struct.unpack_from(">I", profile, profile.index(tag) + 4)
        struct.pack_into(">3i", profile, start + 8, *(round(value * 2**16) for value in values))
    return bytes(profile)


@pytest.mark.parametrize(("profile", "red"), [(display_p3(), (255, 0, 0)), (b"damaged", (234, 51, 35))])
@pytest.mark.parametrize("mode", ["RGB", "RGBA"])
def test_a_photo_in_display_p3_keeps_its_colours(mode, profile, red):
    photo = drawn(mode=mode, colour=(234, 51, 35), icc_profile=profile)
    assert opened(images.encoded(photo, "portrait").full).getpixel((9, 9))[:3] == pytest.approx(red, abs=6)
