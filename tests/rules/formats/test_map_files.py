import json

import pytest

from rules.formats import universal_vtt
from rules.formats.map_names import squares_across
from rules.values.refusal import Refusal
from tests.rules.maps import vtt_file
from tests.rules.table import refused


def walls_of(content, size=(720, 480)):
    walls = universal_vtt.read(content).walls(*size)
    return [([(at.x, at.y) for at in wall.points], wall.door, wall.open) for wall in walls]


def line(*places):
    return [{"x": x + 2, "y": y + 1} for x, y in places]


def test_the_origin_is_subtracted_and_a_shrunk_picture_shrinks_the_walls():
    assert walls_of(vtt_file())[-1] == ([(360, 180), (360, 240)], True, False)
    assert walls_of(vtt_file(), (360, 240))[-1][0] == [(180, 90), (180, 120)]
    assert universal_vtt.read(vtt_file()).square(360, 240) == 30


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
def test_a_file_that_an_editor_saved_again_reads_the_same(encoding):
    content = json.dumps(json.loads(vtt_file()), indent=2).replace("\n", "\r\n").encode(encoding)
    assert universal_vtt.is_one("download", content)
    assert walls_of(content) == walls_of(vtt_file())


def test_a_picture_may_be_a_data_url_or_wrapped():
    plain = json.loads(vtt_file())["image"]
    wrapped = f"data:image/png;base64,{plain[:76]}\n{plain[76:]}"
    assert universal_vtt.read(vtt_file(image=wrapped)).picture() == universal_vtt.read(vtt_file()).picture()
    assert not universal_vtt.is_one("map.png", universal_vtt.read(vtt_file()).picture())


def test_what_lies_off_the_picture_is_cut_and_its_edge_is_kept():
    lines = [line((-3, 2), (4, 2)), line((0, 0), (12, 0)), line((20, 1), (21, 1)), line((1, 1)), []]
    content = vtt_file(line_of_sight=lines, objects_line_of_sight=None, portals=None)
    assert [points for points, _, _ in walls_of(content)] == [[(0, 120), (240, 120)], [(0, 0), (720, 0)]]


def test_a_window_arrives_as_an_open_door():
    content = vtt_file(portals=[{"bounds": line((6, 3), (6, 4)), "closed": False}])
    assert walls_of(content)[-1][1:] == (True, True)


def test_rough_walls_are_smoothed_until_they_fit_and_then_refused(monkeypatch):
    rough = line(*((n / 4, 2 + n % 2 / 20) for n in range(41)))
    content = vtt_file(line_of_sight=[rough], objects_line_of_sight=[], portals=[])
    assert len(walls_of(content)[0][0]) == 41
    monkeypatch.setattr(universal_vtt, "MOST_SEGMENTS", 5)
    assert len(walls_of(content)[0][0]) == 2
    with refused("limit", "8 straight pieces"):
        walls_of(vtt_file())


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (vtt_file()[:-40], "not whole JSON"),
        (b"[" * 100_000, "not whole JSON"),
        (b'{"name": "A character"}', "no “resolution”"),
        (vtt_file(image=""), "no picture"),
        (vtt_file(resolution={"map_size": {"x": 0, "y": 8}}), "resolution.map_size.x"),
        (vtt_file(line_of_sight=[[{"x": 1, "y": "north"}]]), "line_of_sight.0.0.y"),
        (vtt_file(portals=[{"bounds": line((1, 1))}]), "portals.0.bounds"),
        (b"[" + b"0," * 600_000, "too many"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_damaged_file_is_refused_by_cause(content, cause):
    with pytest.raises(Refusal, match=cause):
        universal_vtt.read(content)


def test_a_picture_that_is_cut_short_or_of_another_shape_is_refused():
    with refused("not_a_picture"):
        universal_vtt.read(vtt_file(image="abcde")).picture()
    with refused("invalid", "12 by 8 squares"):
        universal_vtt.read(vtt_file()).square(720, 720)


@pytest.mark.parametrize(
    ("name", "across"),
    [
        ("crypt-30x24.png", 30),
        ("Crypt [30 × 24] night.jpg", 30),
        ("crypt_24X30.webp", 30),
        ("2024x3 crypt 4200x3360 (30x24).png", 30),
        ("crypt-140ppi.png", 30),
        ("crypt-300dpi.png", None),
        ("crypt-00px.png", None),
        ("crypt-30x20.png", None),
        ("crypt-840x672.png", None),
        ("crypt-0x0.png", None),
        ("crypt.png", None),
    ],
)
def test_a_name_gives_the_squares_only_if_it_fits_the_picture(name, across):
    assert squares_across(name, 4200, 3360) == across
