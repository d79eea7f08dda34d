"""Large campaigns move, and archives that are built to hurt the server do not."""

import json
import shutil
import tracemalloc
from io import BytesIO
from types import SimpleNamespace
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from tabletop.archives import downloads, exporting, importing, limits
from tabletop.archives.models import Import
from tabletop.caching import MEGABYTE
from tabletop.table.models import Revision
from tests.web.archives.moving import bot, exported, imported, signed_in, unzipped, upload, zipped
from tests.web.archives.test_round_trip import rows


@pytest.fixture
def files(gm):
    gm.play("say", text="Hello")
    return unzipped(exported(gm.seat))


def with_log(files, pieces):
    buffer = BytesIO()
    with ZipFile(buffer, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in files.items():
            with archive.open(name, "w") as file:
                file.writelines(pieces if name == "log.jsonl" else [content])
    return buffer.getvalue()


def test_an_archive_may_be_as_large_as_the_disk_has_room_for(ida, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=5000 * MEGABYTE))
    assert "address" in ida.post(f"/import/?size={4000 * MEGABYTE}").json()
    assert "4,800 MB to spare" in ida.post(f"/import/?size={4900 * MEGABYTE}").json()["problem"]


def test_one_that_would_fill_the_disk_when_unpacked_is_refused_unread(files, ida, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=limits.SPARE_DISK + MEGABYTE))
    assert "server’s disk" in upload(ida, with_log(files, [bytes(MEGABYTE)]))["problem"]


def test_a_zip_bomb_is_refused_unread(files, ida, monkeypatch):
    monkeypatch.setattr(limits, "FREELY_UNPACKED", MEGABYTE)
    assert "would unpack to 8 MB" in upload(ida, with_log(files, [bytes(MEGABYTE)] * 8))["problem"]


def test_a_campaign_as_repetitive_as_a_bomb_still_moves(gm, ida, monkeypatch):
    monkeypatch.setattr(limits, "FREELY_UNPACKED", 0)
    monkeypatch.setattr(limits, "MOST_SHRINKING", 2)
    gm.make("add_note", "Scream", text="a" * 50_000)
    assert rows(imported(ida, exported(gm.seat)).id) == rows(gm.seat.campaign_id)


@pytest.mark.parametrize(
    ("piece", "megabytes", "saying"),
    [
        (b"a", 100, "limit of 64 MB"),
        (b"\n", 20, "100 empty lines"),
        (b"[],", 20, "1,000,000 values"),
        (b'"",', 20, "1,000,000 values"),
        (b"[", 0.5, "cannot be read"),
    ],
)
def test_an_endless_line_is_refused_in_bounded_memory(files, ida, piece, megabytes, saying):
    archive = with_log(files, [piece * (MEGABYTE // 2 // len(piece))] * int(2 * megabytes))
    tracemalloc.start()
    problem = upload(ida, archive)["problem"]
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert saying in problem
    assert peak < 150 * MEGABYTE


def test_commas_and_quotes_in_a_text_are_not_values(gm, ida, monkeypatch):
    monkeypatch.setattr(limits, "VALUES_A_LINE", 1_000)
    gm.make("add_note", "Commas", text='\\",a' * 5_000)
    assert rows(imported(ida, exported(gm.seat)).id) == rows(gm.seat.campaign_id)


def test_a_zip_with_an_endless_list_of_files_is_refused(files, ida, monkeypatch):
    monkeypatch.setattr(limits, "LARGEST_DIRECTORY", 10_000)
    many = files | {f"{number}.txt": b"" for number in range(300)}
    assert "more files" in upload(ida, zipped(many))["problem"]


def test_a_command_that_changed_too_much_for_a_line_goes_on_in_the_next(gm, ida, monkeypatch):
    monkeypatch.setattr(exporting, "CHANGES_A_LINE", 1)
    monkeypatch.setattr("tabletop.archives.loading.BATCH", 1)
    note = gm.make("add_note", "Three documents")
    archive = exported(gm.seat)
    assert list(json.loads(unzipped(archive)["log.jsonl"].splitlines()[-1])) == ["changes"]
    campaign = imported(ida, archive)
    assert rows(campaign.id) == rows(gm.seat.campaign_id)
    bot(campaign, "Gwen").play("undo", seq=campaign.seq)
    assert not campaign.records.filter(key=note).exists()


def test_a_change_of_over_twenty_megabytes_moves(gm, ida):
    gm.make("add_note", "Long")
    revision = Revision.objects.latest("id")
    revision.changes[0]["before"] = "a" * 21 * MEGABYTE
    revision.save()
    assert imported(ida, exported(gm.seat)).revisions.latest("id").changes == revision.changes


def test_an_account_opens_one_archive_at_a_time(ida):
    ida.post("/import/?size=1")
    Import.objects.update(stage=Import.Stage.OPENING)
    assert "still being opened" in ida.post("/import/?size=1").json()["problem"]


def test_a_server_takes_only_so_many_imports(ida, monkeypatch):
    monkeypatch.setattr(importing, "MOST_UNDER_WAY", 1)
    ida.post("/import/?size=1")
    assert "imports at a time" in signed_in("Otto").post("/import/?size=1").json()["problem"]


def test_a_third_export_at_once_is_refused_where_the_page_looks(gm, network):
    streams = [downloads.stream(gm.seat, "") for _ in range(2)]

    async def call(method):
        for stream in streams:
            await getattr(stream, method)()

    network.run(call("__anext__"))
    browser, address = gm.browser(), f"/c/{gm.seat.campaign_id}/archive"
    assert browser.get(f"{address}.zip?watcher=third").status_code == 429
    assert "Wait for one" in browser.get(f"{address}/third/").json()["problem"]
    network.run(call("aclose"))
    assert exported(gm.seat)
