"""Archives with something changed at random."""

import json
from contextlib import suppress
from random import Random

import pytest

from rules.values.refusal import Refusal
from tabletop.archives import format, reading
from tests.web.archives.moving import exported, give_portrait, unzipped, upload, zipped


def read(file):
    with reading.opened(file) as archive:
        texts = (format.SEATS, format.DOCUMENTS, format.LOG)
        return [list(archive.lines(name, "a" * 12)) for name in texts]


def test_an_archive_with_a_wrong_byte_is_refused_or_read_as_it_was(gm, tmp_path):
    give_portrait(gm.seat, gm.make("create_character", "Wren"))
    archive, file, random = exported(gm.seat), tmp_path / "archive.zip", Random(1)
    file.write_bytes(archive)
    whole = read(file)
    for _ in range(300):
        garbled = bytearray(archive)
        garbled[random.randrange(len(archive))] = random.randrange(256)
        file.write_bytes(garbled)
        with suppress(Refusal):
            assert read(file) == whole


@pytest.mark.parametrize("time", ["0001-01-01T00:00:00+14:00", "9999-12-31T23:59:59-14:00"])
def test_a_time_at_the_edge_of_the_calendar_is_named_as_the_fault(gm, ida, time):
    files = unzipped(exported(gm.seat))
    line = json.loads(files[format.LOG]) | {"time": time}
    assert "has a bad “time”" in upload(ida, zipped(files | {format.LOG: json.dumps(line)}))["problem"]
