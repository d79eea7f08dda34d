import json
from datetime import timedelta
from zipfile import ZIP_BZIP2, ZIP_STORED

import pytest
from django.urls import reverse
from django.utils import timezone

from tabletop.archives import housekeeping, loading
from tabletop.archives.models import Import
from tabletop.campaigns.models import Campaign, Seat
from tabletop.pictures import storage
from tabletop.table.models import Event
from tests.web.archives.moving import exported, give_portrait, imported, signed_in, unzipped, upload, zipped


@pytest.fixture
def files(gm, bram):
    give_portrait(gm.seat, gm.make("create_character", "Wren"))
    gm.play("say", text="Hello")
    return unzipped(exported(gm.seat))


@pytest.fixture
def everything(settings):
    def stored():
        on_disk = sorted(file for file in settings.DATA_DIR.rglob("*") if file.is_file())
        return Campaign.open_or_not.count(), Seat.objects.count(), Event.objects.count(), on_disk

    return stored


def test_a_bad_archive_is_refused_by_cause_and_leaves_nothing(files, ida, everything):
    def changed(name, old, new):
        assert old in files[name]
        return zipped({**files, name: files[name].replace(old, new, 1)})

    def without(name):
        return zipped({other: content for other, content in files.items() if other != name})

    picture, log = (
        max(files, key=lambda name: name.endswith(".webp")),
        files["log.jsonl"].splitlines(keepends=True),
    )
    causes = {
        "is empty": b"",
        "not a zip": b'{"name": "Wren"}',
        "has no manifest.json": zipped({"photo.jpg": b""}),
        "holds another zip": zipped({"campaign.zip": zipped(files)}),
        "another program’s": zipped({"manifest.json": json.dumps({"name": "An extension"})}),
        "part of it is missing": zipped(files)[:-200],
        "log.jsonl cannot be unpacked": zipped(files, ZIP_STORED).replace(b"Hello", b"Jello"),
        "unusual way": zipped(files, ZIP_BZIP2),
        "newer Tabletop: it is version 2": changed(
            "manifest.json", b'"version": 1', b'"version": 2, "new": 1'
        ),
        "a game “chess”": changed("manifest.json", b"freeform", b"chess"),
        "the kind “dragon”": changed("documents.jsonl", b'"kind":"pc"', b'"kind":"dragon"'),
        "a field “wings”": changed("documents.jsonl", b'"name":"Wren"', b'"name":"Wren","wings":2'),
        "of documents.jsonl has a bad “name”": changed("documents.jsonl", b'"name":"Wren"', b'"name":7'),
        "one scene in play": changed("documents.jsonl", b'"playing":true', b'"playing":false'),
        "GM who exported it": changed("seats.jsonl", b'"gm"', b'"player"'),
        "seats.jsonl is missing": without("seats.jsonl"),
        "line 5 of log.jsonl cannot be read": changed("log.jsonl", b"Hello", rb"\u0000"),
        "line 5 of log.jsonl has a bad": zipped(
            {**files, "log.jsonl": b"".join(log).replace(b'"Hello"', b"[]")}
        ),
        "should start at 2": changed("log.jsonl", log[1], b""),
        "should have 5 events, and has 4": changed("log.jsonl", log[-1], b""),
        "should have 2 pictures, and has 1": without(picture),
        "not a whole picture": zipped({**files, picture: files[picture][:30]}),
    }
    before = everything()
    for cause, content in causes.items():
        assert cause in upload(ida, content).get("problem", "")
        assert everything() == before, cause


def test_an_archive_opens_after_being_unzipped_and_zipped_again(files, ida, settings):
    finder = {f"Thaw/{name}": content for name, content in files.items()}
    finder |= {
        "Thaw/.DS_Store": b"x",
        "__MACOSX/Thaw/._manifest.json": b"x",
        "Thaw/pictures/../../a.webp": b"x",
    }
    windows = {
        f"Thaw\\{name}".replace("/", "\\"): (
            content if name.endswith("webp") else b"\xef\xbb\xbf" + content.replace(b"\n", b"\r\n") + b"\r\n"
        )
        for name, content in files.items()
    }
    for again in (finder, windows):
        campaign = imported(ida, zipped(again))
        assert (campaign.events.count(), len(storage.files(campaign.id))) == (5, 2)
    assert not list(settings.DATA_DIR.rglob("a.webp"))


def test_what_a_crash_leaves_is_hidden_and_then_cleared_away(files, ida, everything, monkeypatch):
    before, load = everything(), loading.Loader.load

    def load_then_crash(loader):
        load(loader)
        raise SystemExit

    monkeypatch.setattr(loading.Loader, "load", load_then_crash)
    with pytest.raises(SystemExit):
        upload(ida, zipped(files))
    half = Import.objects.get().campaign
    assert "The Long Thaw" not in ida.get("/").text
    assert ida.get(half.invite_path).status_code == 404

    housekeeping.sweep()
    assert half.events.count() == 5, "An import that may still be running is left alone"
    Import.objects.update(touched=timezone.now() - timedelta(minutes=6))
    housekeeping.sweep()
    assert everything() == before
    assert "interrupted" in ida.get(f"/import/{Import.objects.get().id}/").json()["problem"]


def test_only_a_gm_exports_and_only_a_gm_account_imports(gm, bram, ida, client):
    for page in ("export", "download"):
        address = reverse(f"archives:{page}", args=[gm.seat.campaign_id])
        assert [each.get(address).status_code for each in (gm.browser(), bram.browser(), ida)] == [
            200,
            403,
            404,
        ]
    assert client.post("/import/?size=1").status_code == 302
    assert signed_in("Pat", is_gm=False).post("/import/?size=1").status_code == 403
    address = ida.post("/import/?size=1").json()["address"]
    assert signed_in("Otto").put(f"{address}?offset=0", b"x").status_code == 404
