import pytest

from rules.common.ui import map_layers
from rules.common.ui.map import terrain
from rules.core.maps import Map
from rules.formats import universal_vtt
from tests.rules.maps import corner, knows, move, square, squares, vtt_file, wall, where
from tests.rules.table import ANA, GM

PICTURE = {"picture": "camp/secretname", "width": 720, "height": 480}


def bring(table, **more):
    walls = [one.model_dump(mode="json") for one in universal_vtt.read(vtt_file()).walls(720, 480)]
    return table.send("import_map", {**PICTURE, "square": 60, "walls": walls, **more})


def start(table, column, row, **more):
    return table.send("set_start", {"at": square(column, row), **more})


def test_a_walled_map_shows_nothing_until_the_party_is_placed(table, ash, birch):
    assert bring(table).told(ANA) == ["Opening scene has a map."]
    assert (table.view(ANA).state.map.tiles, where(table, ash, ANA)) == ((), None)
    assert terrain(table.view(GM), table.scene.id).unplaced
    assert where(table, table.pc("Cedar"), ANA) is None
    start(table, 5, 6)
    assert [where(table, one, ANA) for one in (ash, birch)] == [(5, 6), (5, 5)]
    assert (knows(table, 5, 2), knows(table, 7, 2)) == (True, False)


def test_a_player_gets_tiles_and_a_gm_the_whole_picture(table, ash):
    bring(table), start(table, 2, 2)
    view = table.view(ANA)
    assert [tile.key for tile in map_layers.picture(view, view.state.map).tiles] == ["0-0"]
    assert map_layers.picture(table.view(GM), table.state.map).whole == "camp/secretname"
    assert "secretname" not in table.received(ANA)
    assert len(map_layers.walls(table.view(GM), table.state.map)) == 1


def test_one_undo_takes_a_whole_import_back(mapped):
    before = mapped.state.map
    many = [{"points": [{"x": n, "y": 1}, {"x": n, "y": 9}]} for n in range(300)]
    mapped.undo(bring(mapped, walls=many))
    assert mapped.state.map == before


def test_an_imported_door_must_be_straight(mapped):
    with mapped.refusing("invalid"):
        bring(mapped, walls=[{"points": [corner(1, 1), corner(2, 1), corner(2, 2)], "door": True}])


def test_a_plain_picture_can_start_under_fog(table, ash):
    table.send("import_map", {**PICTURE, "fogged": True})
    assert (table.state.map.grid, table.state.map.sight, knows(table, 1, 1)) == (False, False, False)


def test_a_new_picture_stretches_everything_and_is_unexplored(table, door, ash):
    table.send("add_room", {"points": [corner(6, 6), corner(8, 6), corner(8, 8)]})
    table.send("draw_line", {"points": [corner(1, 1), corner(2, 1)]})
    table.send("write_on_map", {"at": corner(3, 3), "text": "Here"})
    start(table, 4, 1), move(table, ash, 9, 9), move(table, ash, 4, 1)
    table.send("set_map_picture", PICTURE | {"width": 480, "height": 300})
    map = table.state.map
    assert map.by_id("walls")[door].points[0].model_dump() == corner(2.5, 0.5)
    assert "180 180" in map.rooms[0].region
    assert (map.drawings[0].lines, map.drawings[1].at.x) == ("MULTILINESTRING ((30 30, 60 30))", 90)
    assert map.entrance.corner.model_dump() == {"x": 135, "y": 45}
    assert not knows(table, 5, 4)


def test_a_stored_map_reads_back_the_same(table, door):
    assert Map.model_validate_json(table.state.map.as_json()) == table.state.map


def test_a_grid_lines_up_with_a_picture_that_has_a_margin(mapped):
    mapped.send("align_map_grid", {"box": {"x": 130, "y": 30, "width": 301, "height": 199}, "squares": 3})
    map = mapped.state.map
    assert (map.square, map.grid_origin.x, map.grid_origin.y) == (100, 130, 30)
    mapped.pc("Cedar")
    assert {token.at.x % 100 for token in mapped.state.map.tokens[1:]} == {80}
    with mapped.refusing("invalid", "smaller than 4"):
        mapped.send("align_map_grid", {"box": squares(1, 1), "squares": 30})


def test_the_party_starts_together_inside_the_walls(mapped, ash, birch, wolf):
    wall(mapped, (9, 0), (9, 1), (12, 1), (12, 0))
    start(mapped, 9, 0)
    assert [where(mapped, one) for one in (ash, birch, wolf)] == [(9, 0), (11, 0), (10, 0)]
    assert where(mapped, mapped.pc("Cedar")) == (9, 0)
    with mapped.refusing("off_the_map"):
        start(mapped, 16, 0)


def test_no_hero_starts_unseen(mapped, ash):
    mapped.send("set_fog", {"fogged": True})
    start(mapped, 8, 8)
    assert (where(mapped, ash, ANA), knows(mapped, 9, 8), knows(mapped, 12, 8)) == ((8, 8), True, False)


def test_a_scene_that_starts_reveals_the_room_that_the_party_is_in(table, ash):
    crypt = {"scene": table.send("prepare_scene", {"name": "Crypt"}).document}
    table.send("add_map", crypt), start(table, 2, 2, **crypt)
    table.send("set_fog", {"fogged": True, **crypt})
    table.send("add_room", {"points": [corner(0, 0), corner(9, 0), corner(9, 4), corner(0, 4)], **crypt})
    table.send("start_scene", crypt)
    assert (knows(table, 8, 1), knows(table, 8, 5)) == (True, False)


def test_a_gm_moves_several_tokens_as_one_step(mapped, ash, wolf):
    places = [{"character": one.id, "to": square(5, row)} for row, one in enumerate((ash, wolf))]
    moved = mapped.send("move_tokens", {"places": places})
    assert [where(mapped, one) for one in (ash, wolf)] == [(5, 0), (5, 1)]
    mapped.undo(moved)
    assert [where(mapped, one) for one in (ash, wolf)] == [(0, 0), (10, 0)]
    with mapped.refusing("no_token"):
        mapped.send("move_tokens", {"places": [{"character": "nobody", "to": square(1, 1)}]})


@pytest.mark.parametrize("size", [1, 2, 4])
def test_a_large_token_is_measured_from_its_nearest_square(mapped, birch, wolf, size):
    mapped.send("set_token_size", {"size": size}, character=wolf)
    assert mapped.view(ANA).state.map.between(birch.id, wolf.id, "metres") == 8


def test_a_picture_that_starts_under_fog_is_unseen_on_a_map_with_sight(table, door):
    table.send("import_map", {**PICTURE, "fogged": True})
    assert table.view(ANA).state.map.tiles == ()


def test_a_token_that_grows_stays_on_its_side_of_a_wall(table, door, ash, wolf):
    for size in (2, 3):
        table.send("set_token_size", {"size": size}, character=ash)
        assert (where(table, ash), table[wolf].hidden) == ((4, 1), True)
