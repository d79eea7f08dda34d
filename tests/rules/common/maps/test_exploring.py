"""The map is divided between columns 4 and 5, with a door in row 1."""

from dataclasses import replace

import pytest

from rules.common.ui import map_layers
from rules.common.ui.map import terrain
from rules.engine import changes
from rules.maps.geometry import Point
from tests.rules.maps import corner, dragging, knows, move, square, squares, wall, where
from tests.rules.table import ANA, BEN, GM, SPECTATOR


def test_what_any_hero_sees_the_whole_party_sees(table, door, birch, wolf):
    assert (knows(table, 2, 8), knows(table, 7, 8), table[wolf].hidden) == (True, False, True)
    move(table, birch, 12, 8)
    assert where(table, wolf, ANA) == where(table, wolf, SPECTATOR) == (7, 1)


def test_what_was_seen_stays_with_no_tokens_in_it(table, door, ash, wolf):
    move(table, ash, 8, 8), move(table, ash, 4, 1)
    assert knows(table, 7, 1)
    assert table.view(ANA).state.map.in_fog(Point(**square(7, 1)))
    assert where(table, wolf, ANA) is None
    assert move(table, wolf, 9, 9).told(ANA) == []
    assert dragging(table, wolf, 9, 8).reach(table.state, GM) == "gm"


def test_an_npc_that_the_gm_hid_stays_hidden_in_plain_sight(table, door):
    spy = table.npc("Spy", hidden=True)
    move(table, spy, 2, 2)
    assert table[spy].hidden


def test_a_player_walks_into_what_is_remembered_and_not_into_the_unknown(table, door, ash):
    table.send("set_sight", {"automatic": True, "range": 2})
    table.send("set_fog", {"fogged": True})
    with table.refusing("in_fog", "has not seen"):
        move(table, ash, 4, 8, by=ANA)
    for row in (3, 5, 7):
        move(table, ash, 4, row, by=ANA)
    assert dragging(table, ash, 4, 1).reach(table.state, ANA) == "all"
    assert move(table, ash, 4, 1, by=ANA).told(BEN) == ["Ash moves 6 m."]


def test_a_range_stands_for_darkness_until_it_is_taken_off(table, door, wolf):
    move(table, wolf, 4, 5)
    table.send("set_sight", {"automatic": True, "range": 3})
    assert table[wolf].hidden
    assert terrain(table.view(GM), table.scene.id).sight.label == "Sight 3 m"
    table.send("set_sight", {"automatic": True})
    assert table[wolf].hidden
    table.send("set_sight", {"automatic": True, "range": 0})
    assert not table[wolf].hidden


def test_a_hero_looks_around_at_each_bend(table, door, ash):
    table.send("set_door", {"door": door, "open": True})
    move(table, ash, 4, 0, by=ANA, via=[square(5, 1), square(4, 1)])
    assert knows(table, 5, 9)


def test_an_undo_covers_what_the_move_showed(table, door, ash, wolf):
    table.undo(move(table, ash, 8, 8))
    assert not knows(table, 8, 8)
    assert table[wolf].hidden


def test_another_heros_exploring_does_not_stand_in_an_undos_way(table, door, ash, birch, wolf):
    move(table, wolf, 15, 9)
    table.send("set_sight", {"automatic": True, "range": 1})
    first = move(table, ash, 6, 3)
    move(table, birch, 7, 4)
    table.undo(first)
    assert where(table, ash) == (4, 1)
    assert knows(table, 7, 4)


def test_sight_uncovers_fog_and_the_gm_can_make_the_party_forget(table, door, ash):
    move(table, ash, 8, 8), move(table, ash, 4, 1)
    table.send("set_fog", {"fogged": True})
    assert (knows(table, 2, 8), knows(table, 8, 8)) == (True, False)
    assert table.view(ANA).state.map.fog == ()
    table.send("set_fog", {"fogged": False, "box": squares(8, 8)})
    assert knows(table, 8, 8)


def test_the_dead_and_the_absent_see_nothing(table, door, birch):
    move(table, birch, 12, 8)
    table.reseat(GM, ANA, replace(BEN, away=True))
    assert table.view(ANA).state.map.in_fog(Point(**square(12, 8)))
    table.reseat(GM, ANA, BEN)
    assert where(table, birch, ANA) == (12, 8)
    table.send("set_status", {"status": "dead"}, character=birch)
    assert where(table, birch, ANA) is None


def test_a_prepared_scene_is_explored_only_once_it_starts(table, ash):
    crypt = table.send("prepare_scene", {"name": "Crypt"}).document
    table.send("add_map", {"scene": crypt})
    table.send("add_wall", {"scene": crypt, "points": [corner(5, 0), corner(5, 10)]})
    table.send("set_sight", {"scene": crypt, "automatic": True})
    move(table, ash, 9, 9, scene=crypt), move(table, ash, 1, 1, scene=crypt)
    table.send("start_scene", {"scene": crypt})
    assert (knows(table, 1, 9), knows(table, 9, 9)) == (True, False)


def test_only_the_seen_part_of_an_area_counts(table, door):
    table.send("mark_area", {"kind": "light_cover", "box": squares(3, 5, 6)})
    table.send("mark_area", {"kind": "heavy_cover", "box": squares(9, 9)})
    assert [area.box.model_dump() for area in table.view(ANA).state.map.areas] == [squares(3, 5, 2)]


def test_a_players_page_opens_on_what_the_party_sees(table, door):
    view = table.view(ANA)
    fog = map_layers.fog(view, view.state.map)
    assert (fog.seen.x, fog.seen.right) == (0, 300)
    assert len(fog.unseen) == 2
    assert [outline.key for outline in map_layers.walls(view, view.state.map)] == ["0-0", "0-1"]
    assert map_layers.fog(table.view(GM), table.state.map).seen is None


def test_a_latecomer_joins_the_party_on_its_side_of_the_wall(table, door, ash, birch):
    wall(table, (0, 1), (3, 1))
    move(table, ash, 15, 9), move(table, birch, 14, 9)
    assert where(table, table.pc("Cedar")) == (15, 8)


def test_a_gm_turns_sight_on_with_one_tap_and_a_map_with_no_fog_opens_whole(mapped):
    view = mapped.view(ANA)
    assert map_layers.fog(view, view.state.map).seen is None
    mapped.tap(terrain(mapped.view(GM), mapped.scene.id).sight)
    assert mapped.state.map.sight


@pytest.fixture
def dark(table, door):
    table.send("set_sight", {"automatic": True, "range": 2})
    table.send("set_fog", {"fogged": True})
    return table


@pytest.mark.parametrize("wholesale", [False, True])
@pytest.mark.parametrize("place", [(6, 2), (10, 2)], ids=["in a known tile", "in a new tile"])
def test_an_undo_covers_a_reveal_again_after_the_party_has_walked_on(
    dark, ash, monkeypatch, place, wholesale
):
    if wholesale:
        monkeypatch.setattr(changes, "_MOST_ITEMS", 0)
    revealed = dark.send("set_fog", {"fogged": False, "box": squares(*place)})
    monkeypatch.undo()
    move(dark, ash, 4, 3, by=ANA), move(dark, ash, 9, 7)
    dark.undo(revealed)
    assert (knows(dark, *place), knows(dark, 4, 4)) == (False, True)


def test_an_undo_of_a_new_picture_brings_back_what_was_explored_on_the_old(dark, birch):
    move(dark, birch, 0, 7), move(dark, birch, 0, 0)
    changed = dark.send("set_map_picture", {"picture": "camp/other", "width": 960, "height": 600})
    dark.send("set_fog", {"fogged": False, "box": squares(12, 8)})
    dark.undo(changed)
    assert (knows(dark, 0, 7), knows(dark, 12, 8)) == (True, False)


def test_a_large_token_is_seen_by_any_square_on_its_own_side_of_the_walls(table, door, ash, wolf):
    move(table, ash, 2, 1)
    table.send("set_token_size", {"size": 3}, character=wolf), move(table, wolf, 5, 5)
    assert table[wolf].hidden
    table.send("set_door", {"door": door, "open": True}), move(table, wolf, 6, 2)
    assert where(table, wolf, ANA) == (6, 2)


def test_a_player_cannot_walk_an_npc_of_theirs_out_of_sight(dark, ash, wolf):
    move(dark, ash, 4, 6), move(dark, ash, 4, 1), move(dark, wolf, 4, 2)
    dark.state = dark.state.having([dark[wolf].but(owners=(ANA.id,))])
    with dark.refusing("in_fog", "lose sight of Wolf"):
        move(dark, wolf, 4, 6, by=ANA)
