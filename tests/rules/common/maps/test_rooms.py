import pytest

from rules.common.maps import fog, rooms
from rules.common.ui import map_layers
from rules.core.maps import Map
from rules.values.validation import validated
from tests.rules.maps import corner, knows, move, squares, where
from tests.rules.table import ANA, GM, refused


def room(table, *corners, **more):
    table.send("add_room", {"points": [corner(*each) for each in corners], **more})
    return table.state.map.rooms[-1].id


def den(table, **more):
    return room(table, (8, 0), (14, 0), (14, 6), (8, 6), **more)


def cover(table, id, covered):
    return table.send("set_room", {"room": id, "covered": covered})


def test_one_tap_reveals_a_room_and_another_covers_it(mapped, wolf):
    id = den(mapped, name="Secret den")
    assert mapped[wolf].hidden
    revealed = cover(mapped, id, False)
    assert revealed.told(GM) == ["Reveal Secret den.", "Wolf appears."]
    assert "Secret den" not in mapped.received(ANA)
    cover(mapped, id, True)
    assert where(mapped, wolf, ANA) is None


@pytest.mark.parametrize(
    ("shape", "corners", "inside", "outside"),
    [
        ("polygon", [(4, 2), (9, 2), (4, 7)], (5, 3), (8, 6)),
        ("polygon", [(4, 2), (8, 6), (8, 2), (4, 6)], (4, 4), (6, 2)),
        ("circle", [(8, 5), (10, 5)], (8, 6), (9, 6)),
        ("brush", [(4, 3), (9, 3), (9, 8)], (9, 7), (6, 6)),
    ],
)
def test_a_room_covers_its_own_shape(mapped, ash, shape, corners, inside, outside):
    room(mapped, *corners, shape=shape)
    assert (knows(mapped, *inside), knows(mapped, *outside)) == (False, True)
    with mapped.refusing("in_fog"):
        move(mapped, ash, *inside, by=ANA)


@pytest.mark.parametrize("corners", [[(1, 1), (2, 2)], [(1, 1), (2, 2), (3, 3)], [(20, 1), (22, 1), (22, 4)]])
def test_a_room_with_no_floor_is_refused(mapped, corners):
    with mapped.refusing("invalid"):
        room(mapped, *corners)


def test_a_room_under_other_fog_shows_no_outline_and_can_be_revealed(mapped):
    mapped.send("set_fog", {"fogged": True})
    before = mapped.view(ANA).state.map.tiles
    id = den(mapped)
    assert mapped.view(ANA).state.map.tiles == before == ()
    cover(mapped, id, False)
    assert (knows(mapped, 9, 1), knows(mapped, 7, 1)) == (True, False)
    assert map_layers.fog(mapped.view(ANA), mapped.view(ANA).state.map).seen.model_dump() == squares(
        8, 0, 6, 6
    )


def test_boxes_of_fog_still_work_over_rooms(mapped):
    den(mapped)
    mapped.send("set_fog", {"fogged": False, "box": squares(9, 1)})
    assert (knows(mapped, 9, 1), knows(mapped, 9, 2)) == (True, False)
    mapped.send("set_fog", {"fogged": False})
    assert mapped.state.map.covered == ""


def test_a_closet_stays_covered_when_its_hall_is_revealed(mapped):
    room(mapped, (10, 2), (12, 2), (12, 4), (10, 4))
    cover(mapped, den(mapped), False)
    assert (knows(mapped, 9, 1), knows(mapped, 11, 3)) == (True, False)
    shown = map_layers.rooms(mapped.view(GM), mapped.state.map)
    assert [(one.name, one.covered) for one in shown] == [("Room 1", True), ("Room 2", False)]


def test_with_sight_a_revealed_room_is_known_and_its_npcs_are_not(table, door, wolf):
    cover(table, room(table, (6, 0), (9, 0), (9, 3), (6, 3)), False)
    assert knows(table, 7, 1)
    assert table[wolf].hidden


def test_a_room_is_named_and_erased_with_or_without_its_fog(mapped):
    first, second = den(mapped), room(mapped, (1, 7), (4, 7), (4, 10))
    mapped.send("name_room", {"room": first, "name": "Den"})
    assert [one.name for one in mapped.state.map.rooms] == ["Den", "Room 2"]
    mapped.send("erase_room", {"room": first})
    mapped.send("erase_room", {"room": second, "uncover": True})
    assert (knows(mapped, 9, 1), knows(mapped, 3, 7)) == (False, True)
    assert map_layers.rooms(mapped.view(GM), mapped.state.map) == ()
    with mapped.refusing("not_found"):
        cover(mapped, first, False)


@pytest.mark.parametrize(
    ("module", "limit", "saying"),
    [
        (rooms, "MOST_ROOMS", "0 rooms"),
        (rooms, "_LONGEST_OUTLINE", "room has"),
        (fog, "LONGEST_FOG", "fog has"),
    ],
)
def test_rooms_have_limits(mapped, monkeypatch, module, limit, saying):
    monkeypatch.setattr(module, limit, 0)
    with mapped.refusing("limit", saying):
        den(mapped)


@pytest.mark.parametrize(
    "region",
    [
        '"><script>',
        "LINESTRING (0 0, 5 5)",
        "POLYGON ((0 0, 5 5))",
        "POLYGON ((0 0, 9 9, 9 0, 0 9, 0 0))",
        "POLYGON ((0 0, 99999 0, 0 9, 0 0))",
    ],
)
def test_an_archive_cannot_bring_fog_that_is_no_region(mapped, region):
    with refused("invalid"):
        validated(Map, mapped.state.map.model_dump() | {"covered": region})
