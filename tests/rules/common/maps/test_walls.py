"""The map is divided between columns 4 and 5, with a door in row 1."""

import pytest
import shapely

from rules.common.maps import walls
from rules.common.ui import map_layers
from rules.values.audience import shown_json
from tests.rules.maps import corner, divide, dragging, knows, move, square, wall, where
from tests.rules.table import ANA, BEN, GM, SPECTATOR


def set_door(table, door, open=True, by=ANA, **how):
    return table.send("set_door", {"door": door, "open": open}, by=by, **how)


def outlines(table, seat=GM):
    return [[(at.x / 60, at.y / 60) for at in each.points] for each in table.view(seat).state.map.walls]


def test_a_gm_is_shown_each_wall_with_its_points(mapped):
    id = wall(mapped, (1, 1), (3, 1), (3, 4))
    (shown,) = shown_json(mapped.view(GM).state.map)["walls"]
    assert shown["points"] == [corner(1, 1), corner(3, 1), corner(3, 4)]
    assert (shown["id"], shown["door"], shown["open"]) == (id, False, False)


def test_a_door_takes_the_place_of_the_wall_under_it(mapped):
    divide(mapped)
    assert outlines(mapped) == [[(5, 0), (5, 1)], [(5, 2), (5, 10)], [(5, 1), (5, 2)]]
    wall(mapped, (5, 1), (5, 0), door=True)
    assert outlines(mapped) == [[(5, 2), (5, 10)], [(5, 1), (5, 2)], [(5, 1), (5, 0)]]


def test_a_wall_that_ends_on_a_slanting_one_leaves_no_chink(mapped):
    wall(mapped, (0, 0), (7, 3))
    mapped.send("add_wall", {"points": [{"x": 100, "y": 300}, {"x": 100, "y": 44}]})
    slanting, upright = mapped.state.map.walls
    assert slanting.points[1] == upright.points[1]


@pytest.mark.parametrize(
    ("corners", "kind", "code"),
    [
        ([(1, 1), (1, 1)], {}, "invalid"),
        ([(1, 1), (2, 1), (2, 2)], {"door": True}, "invalid"),
        ([(1, 1), (2, 1)], {"locked": True}, "invalid"),
        ([(1, 1), (17, 1)], {}, "off_the_map"),
    ],
)
def test_a_wall_that_makes_no_sense_is_refused(mapped, corners, kind, code):
    with mapped.refusing(code):
        wall(mapped, *corners, **kind)


def test_walls_have_a_limit(mapped, monkeypatch):
    monkeypatch.setattr(walls, "MOST_SEGMENTS", 2)
    wall(mapped, (1, 1), (2, 1), (2, 2))
    with mapped.refusing("limit", "2 straight pieces"):
        wall(mapped, (5, 5), (6, 6))


def test_erasing_takes_only_the_nearest_straight_piece(mapped):
    with mapped.refusing("not_found"):
        mapped.send("erase_wall", {"at": corner(1, 1)})
    wall(mapped, (1, 1), (3, 1), (3, 4), (1, 4))
    with mapped.refusing("not_found"):
        mapped.send("erase_wall", {"at": corner(8, 8)})
    erased = mapped.send("erase_wall", {"at": corner(3.1, 2)})
    assert outlines(mapped) == [[(1, 1), (3, 1)], [(3, 4), (1, 4)]]
    mapped.undo(erased)
    assert outlines(mapped) == [[(1, 1), (3, 1), (3, 4), (1, 4)]]


def test_a_wall_stops_a_player_and_not_a_gm(mapped, ash):
    divide(mapped)
    with mapped.refusing("blocked"):
        move(mapped, ash, 7, 0, by=ANA)
    assert dragging(mapped, ash, 7, 0).remark(mapped.view(ANA)) == "A wall or a shut door is in the way."
    move(mapped, ash, 7, 0)
    assert where(mapped, ash) == (7, 0)


def test_nobody_gets_through_a_wall_by_stopping_on_it(mapped, ash):
    divide(mapped)
    with mapped.refusing("blocked"):
        mapped.send("move_token", {"to": corner(5, 4)}, character=ash, by=ANA)
    with mapped.refusing("blocked"):
        move(mapped, ash, 7, 4, by=ANA, via=[corner(5, 4)])


def test_a_move_bends_through_an_open_door(mapped, ash):
    set_door(mapped, divide(mapped), by=GM)
    moved = move(mapped, ash, 5, 5, by=ANA, via=[square(4, 1), square(5, 1)])
    assert moved.told(BEN) == ["Ash moves 9 m."]
    with mapped.refusing("off_the_map"):
        move(mapped, ash, 6, 5, by=ANA, via=[square(20, 1)])


def test_a_player_opens_a_door_beside_their_token(table, door, ash, wolf):
    assert where(table, wolf, ANA) is None
    opened = set_door(table, door)
    assert opened.told(BEN) == ["Ash opens a door.", "Wolf appears."]
    assert set_door(table, door, character=ash).told(BEN) == []
    assert set_door(table, door, open=False).told(BEN) == ["Ash shuts a door."]
    assert table[wolf].hidden


def test_a_door_out_of_reach_stays_shut(table, door, birch):
    with table.refusing("out_of_reach"):
        set_door(table, door, by=BEN)
    with table.refusing("forbidden"):
        set_door(table, door, by=SPECTATOR)
    wall(table, (4, 1), (5, 1))
    move(table, birch, 4, 0)
    with table.refusing("out_of_reach"):
        set_door(table, door, by=BEN)


def test_a_locked_door_looks_like_any_other_until_it_is_tried(table, door):
    before = table.received(ANA)
    table.send("change_door", {"door": door, "locked": True})
    assert table.received(ANA) == before
    with table.refusing("locked"):
        set_door(table, door)
    assert [one.label for one in map_layers.doors(table.view(GM), table.state.map)] == ["Shut locked door"]
    set_door(table, door, by=GM)
    assert table.state.map.by_id("walls")[door].open


def test_a_secret_door_is_one_wall_with_its_neighbours(table, door):
    table.send("change_door", {"door": door, "secret": True})
    assert door not in table.received(ANA)
    assert all(y not in (1, 2) for outline in outlines(table, ANA) for _, y in outline)
    for id in (door, "unknown", table.state.map.walls[0].id):
        with table.refusing("not_found", "no such door"):
            set_door(table, id)
    set_door(table, door, by=GM)
    assert table.view(ANA).state.map.by_id("walls")[door].open


def test_players_are_sent_no_wall_that_they_have_not_seen(table, door):
    wall(table, (5, 5), (9, 5), (9, 8))
    wall(table, (5, 7), (6, 7), door=True)
    assert {x for outline in outlines(table, ANA) for x, _ in outline} == {5}


def test_walls_under_plain_fog_are_withheld_too(mapped):
    wall(mapped, (2, 5), (14, 5))
    mapped.send("set_fog", {"fogged": True, "box": {"x": 360, "y": 0, "width": 600, "height": 600}})
    ((start, end),) = outlines(mapped, ANA)
    assert start == (2, 5)
    assert end[0] == pytest.approx(6, abs=0.05)


def test_a_change_out_of_sight_is_learnt_only_on_seeing_it(table, door, ash):
    far_door = wall(table, (9, 4), (9, 5), door=True)
    move(table, ash, 7, 4), move(table, ash, 4, 1)
    remembered = outlines(table, ANA)
    opened = set_door(table, far_door, by=GM)
    added = wall(table, (7, 7), (8, 7))
    assert outlines(table, ANA) == remembered
    assert not table.view(ANA).state.map.by_id("walls")[far_door].open

    table.undo(opened)
    assert [each.id for each in table.state.map.remembered] == [added]
    set_door(table, far_door, by=GM)
    move(table, ash, 7, 4)
    assert table.view(ANA).state.map.by_id("walls")[far_door].open
    assert table.state.map.remembered == ()


def test_turning_sight_off_shows_the_walls_as_they_are(table, door, ash):
    move(table, ash, 7, 4), move(table, ash, 4, 1)
    wall(table, (7, 7), (8, 7))
    table.send("set_sight", {"automatic": False})
    assert [(7, 7), (8, 7)] in outlines(table, ANA)
    assert knows(table, 15, 9)


def test_a_wall_in_an_unseen_corner_of_a_tile_is_not_sent(table, door):
    table.send("erase_wall", {"at": corner(5, 1.5)})
    table.send("set_sight", {"automatic": True, "range": 1})
    move(table, table.state.map.watchers[0].id, 1, 1)
    table.send("set_fog", {"fogged": True})
    assert outlines(table, ANA) == []


@pytest.mark.parametrize("secret", [True, False])
def test_a_door_that_is_cut_out_of_sight_leaves_the_wall_as_the_party_knows_it(table, door, ash, secret):
    wall(table, (0, 4), (5, 4))
    move(table, ash, 3, 7), move(table, ash, 4, 1)

    def known_wall():
        return shapely.union_all([shapely.LineString(outline) for outline in outlines(table, ANA)])

    before = known_wall()
    cut = wall(table, (5, 7), (5, 8), door=True, secret=secret)
    assert known_wall().equals(before)
    move(table, ash, 3, 7)
    assert (cut in table.view(ANA).state.map.by_id("walls")) != secret


def test_a_secret_door_that_a_player_has_shut_stays_a_door(table, door):
    table.send("change_door", {"door": door, "secret": True})
    set_door(table, door, by=GM), set_door(table, door, open=False)
    assert set_door(table, door).told(BEN)[0] == "Ash opens a door."
