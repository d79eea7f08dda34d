"""Portraits and character files, as a browser sends and fetches them."""

import json
from base64 import b64decode
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from PIL import Image

from tabletop.pictures import images, storage
from tabletop.sheets.models import Character


def drawn(format="PNG", size=(40, 20), mode="RGB", colour="red", **settings):
    buffer = BytesIO()
    Image.new(mode, size, colour).save(buffer, format, **settings)
    return buffer.getvalue()


def opened(content):
    return Image.open(BytesIO(content))


def post(bot, path, content):
    file = SimpleUploadedFile("picture.png", content, "image/png")
    return bot.browser().post(f"/c/{bot.seat.campaign_id}/{path}", {"file": file})


def upload(bot, key, content=None):
    return post(bot, f"pictures/{key}/portrait/", drawn() if content is None else content)


def export(bot, key):
    return bot.browser().get(f"/c/{bot.seat.campaign_id}/sheets/{key}/export/")


def portrait(bot, key):
    return Character.objects.get(campaign=bot.seat.campaign, key=key).data["portrait"]


def address(bot, key):
    return f"/pictures/{key}/{portrait(bot, key)}.webp"


@pytest.fixture
def ash(bram):
    return bram.make("create_character", "Ash")


@pytest.fixture
def stored(settings, tmp_path):
    settings.DATA_DIR = tmp_path
    return lambda: list(tmp_path.rglob("*.webp"))


@pytest.mark.parametrize(
    ("format", "mode", "colour"),
    [
        ("PNG", "RGBA", (128, 128, 128, 255)),
        ("PNG", "I;16", 32_896),
        ("JPEG", "CMYK", (0, 0, 0, 127)),
        ("WEBP", "RGB", "grey"),
        ("GIF", "L", 128),
    ],
)
def test_each_format_keeps_its_shade(format, mode, colour):
    image = opened(images.encoded(drawn(format, mode=mode, colour=colour), "portrait").full)
    assert (image.format, image.size) == ("WEBP", (40, 20))
    assert image.getpixel((5, 5))[:3] == pytest.approx((128, 128, 128), abs=4)


def test_a_photo_is_turned_upright_shrunk_and_stripped(bram, ash):
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x010E: "at my house"})
    assert upload(bram, ash, drawn("JPEG", (2000, 1000), exif=exif) + b"stowaway").status_code == 204
    response = bram.browser().get(address(bram, ash))
    assert (response["Content-Type"], opened(response.content).size) == ("image/webp", (512, 1024))
    assert not opened(response.content).getexif()
    assert b"my house" not in response.content
    assert b"stowaway" not in response.content


@pytest.mark.parametrize(
    ("make", "saying"),
    [
        (lambda: b"<svg xmlns='http://www.w3.org/2000/svg'><script/></svg>", "not a PNG"),
        (lambda: drawn("BMP"), "not a PNG"),
        (lambda: b"", "not a PNG"),
        (lambda: drawn(size=(400, 400))[:200], "damaged"),
        (lambda: drawn().ljust(images.MOST_BYTES + 1), "10 MB"),
        (lambda: drawn(size=(8000, 5001), mode="1", colour=0), "40 megapixels"),
    ],
)
def test_a_bad_picture_is_refused_and_nothing_is_kept(bram, ash, stored, make, saying):
    response = upload(bram, ash, make())
    assert response.status_code == 422
    assert saying in response.text
    assert (portrait(bram, ash), stored()) == ("", [])


def test_only_those_who_may_edit_can_upload(gm, bram, nim, spectator, stranger, ash, stored):
    assert "not yours" in upload(nim, ash).text
    assert "Spectators" in upload(spectator, ash).text
    assert "viewing" in post(gm, f"pictures/{ash}/portrait/?as={bram.seat.key}", drawn()).text
    assert stranger.browser().post(f"/c/{gm.seat.campaign_id}/pictures/{ash}/portrait/").status_code == 404
    assert stored() == []


def test_a_portrait_is_served_only_while_its_character_is_seen(gm, bram, stranger, ash):
    hound = gm.make("create_npc", "Hound")
    upload(gm, hound)
    url, player = address(gm, hound), bram.browser()
    cached = {"If-None-Match": player.get(url)["ETag"]}
    assert player.get(url, headers=cached).status_code == 304
    assert [client.get(url).status_code for client in (Client(), stranger.browser())] == [404, 404]

    gm.play("set_hidden", character=hound, hidden=True)
    for other in (url, url.replace(".webp", ".thumbnail.webp"), url.replace(hound, ash)):
        assert player.get(other, headers=cached).status_code == 404
    assert export(bram, hound).status_code == 404
    assert gm.browser().get(url).status_code == 200


def test_naming_another_campaigns_picture_does_not_fetch_it(bram, stranger, ash):
    upload(bram, ash)
    own = stranger.make("create_character", "Magpie")
    stranger.play("set_picture", document=own, picture=portrait(bram, ash))
    assert stranger.browser().get(address(stranger, own)).status_code == 404
    assert "portrait" not in export(stranger, own).json()
    assert storage.inline(stranger.seat.campaign_id, portrait(bram, ash)) == ""


def test_undo_brings_the_last_portrait_back(gm, bram, ash):
    upload(bram, ash)
    first, player = address(bram, ash), bram.browser()
    upload(bram, ash, drawn(colour="blue"))
    assert player.get(first).status_code == 404
    gm.play("undo", seq=gm.events()[-1]["seq"])
    assert player.get(first).status_code == 200


def test_a_character_travels_to_another_campaign_with_its_portrait(gm, bram, stranger, ash):
    gm.play("set_field", document=ash, path="gm_notes", value="a changeling")
    bram.play("add_item", document=ash, path="numbers", values={"name": "Ævar", "value": 3})
    upload(bram, ash)
    file = export(bram, ash)
    assert file["Content-Disposition"] == 'attachment; filename="ash.json"'
    assert "changeling" not in file.text

    made = post(stranger, "import/", file.text.encode("utf-16"))
    assert stranger.browser().get(made["Location"]).status_code == 200
    copy = export(stranger, made["Location"].split("/")[-2]).json()
    assert copy["sheet"] == file.json()["sheet"] | {"gm_notes": ""}
    assert opened(b64decode(copy["portrait"]["base64"])).size == (40, 20)


@pytest.mark.parametrize(
    ("changes", "saying"),
    [
        ({"kind": "npc"}, "holds an NPC"),
        ({"game": "anesidora"}, "another game"),
        ({"portrait": {"base64": "AAAA"}}, "The portrait in the file"),
        ({"sheet": {"name": "\0"}}, "cannot be stored"),
        ({"\ud800": 1}, ""),
    ],
)
def test_a_failed_import_leaves_no_trace(bram, ash, stored, changes, saying):
    upload(bram, ash)
    file, before = export(bram, ash).json(), (bram.everything(), stored())
    file["sheet"]["name"] = "Oak"
    response = post(bram, f"sheets/{ash}/import/", json.dumps(file | changes).encode())
    assert response.status_code == 422
    assert saying in response.text
    assert (bram.everything(), stored()) == before
