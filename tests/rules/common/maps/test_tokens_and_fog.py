from dataclasses import replace

import pytest

from rules.common.rolling import Roll
from rules.common.ui.map import figure, terrain
from rules.core.ground import Ground
from rules.core.maps import MOST_AREAS, MOST_FOG, Map
from rules.values.audience import shown_json
from tests.rules.maps import dragging, move, squares, where
from tests.rules.table import ANA, BEN, GM, SPECTATOR, refused

CELLAR = squares(8, 0, 8, 10)


def fog(table, box=CELLAR, fogged=True):
    return table.send("set_fog", {"box": box, "fogged": fogged})


def test_a_new_map_has_the_party_on_the_left_and_enemies_on_the_right(table, ash, birch, wolf):
    table.send("add_map", {"columns": 8, "rows": 6})
    assert [where(table, one) for one in (ash, birch, wolf)] == [(1, 1), (1, 3), (5, 1)]
    with refused("already_there"):
        table.send("add_map")


def test_a_games_payment_carries_no_risk_and_leaves_the_token_to_the_map(mapped, ash):
    class Toll(Ground):
        def payment(self, state, walk, *, by_gm):
            return Roll(expression="1d6", label="Toll")

    mapped.game = replace(mapped.game, ground=Toll())
    assert move(mapped, ash, 1, 1, by=ANA, warn=True).label == "Toll"
    assert where(mapped, ash) == (1, 1)


def test_tokens_come_and_go_with_the_cast(mapped, wolf, ash):
    bear = mapped.npc("Bear")
    assert where(mapped, bear, ANA)
    for leaver in (wolf, ash):
        mapped.send("remove_from_scene", character=leaver)
        assert where(mapped, leaver) is None


def test_a_newcomer_leaves_no_gap_where_a_hidden_npc_stands(table):
    table.send("add_map")
    spy, guard = table.npc("Spy", hidden=True), table.npc("Guard")
    assert where(table, guard) == where(table, spy)
    assert where(table, table.npc("Lookout", hidden=True)) != where(table, guard)


def test_on_a_full_map_the_rest_stand_in_the_middle(table, wolf):
    table.send("add_map", {"columns": 2, "rows": 2})
    table.send("add_to_scene", {"copies": 4}, character=wolf)
    assert [(token.at.x, token.at.y) for token in table.state.map.tokens][3:] == [(30, 30), (60, 60)]


def test_players_move_their_own_tokens_and_the_gm_any(mapped, ash, wolf):
    moved = move(mapped, ash, 3, 4, by=ANA)
    assert (where(mapped, ash, BEN), moved.told(BEN)) == ((3, 4), ["Ash moves 5 m."])
    for seat in (BEN, SPECTATOR):
        with refused("forbidden"):
            move(mapped, ash, 1, 1, by=seat)
    move(mapped, wolf, 5, 5)
    mapped.undo(moved, by=ANA)
    assert (where(mapped, ash), where(mapped, wolf)) == ((0, 0), (5, 5))


def test_a_move_to_the_same_place_changes_nothing(mapped, ash):
    assert move(mapped, ash, 0, 0, by=ANA).told(ANA) == ["Nothing changed."]


@pytest.mark.parametrize(
    ("to", "args", "code"),
    [((16, 0), {}, "off_the_map"), ((9, 0), {}, "in_fog"), ((1, 1), {"gait": "fly"}, "invalid")],
)
def test_a_player_cannot_go_just_anywhere(mapped, ash, to, args, code):
    fog(mapped)
    with refused(code):
        move(mapped, ash, *to, by=ANA, **args)


def test_a_scene_with_no_map_says_so(table, ash):
    with refused("no_map", "Opening scene has no map"):
        move(table, ash, 1, 1, by=ANA)


def test_a_hidden_npcs_token_and_moves_never_reach_a_player(mapped, wolf):
    mapped.send("set_hidden", {"hidden": True}, character=wolf)
    assert move(mapped, wolf, 4, 4).told(ANA) == []
    assert wolf.id not in str(shown_json(mapped.view(ANA).state.map))


def test_fog_hides_an_npc_and_lifting_it_reveals_them(mapped, wolf):
    fog(mapped)
    assert (mapped[wolf].hidden, where(mapped, wolf, ANA), where(mapped, wolf)) == (True, None, (10, 0))
    assert fog(mapped, squares(10, 0), fogged=False).told(ANA) == ["Wolf appears."]
    assert where(mapped, wolf, ANA) == (10, 0)


def test_lifting_the_fog_does_not_reveal_whom_the_gm_hid(mapped, wolf):
    fog(mapped)
    for hidden in (False, True):
        mapped.send("set_hidden", {"hidden": hidden}, character=wolf)
    fog(mapped, fogged=False)
    assert mapped[wolf].hidden


def test_an_npc_that_gives_itself_away_in_the_fog_is_known_but_not_placed(mapped, wolf, ash):
    fog(mapped)
    mapped.send("set_hidden", {"hidden": False}, character=wolf)
    assert wolf.id in mapped.view(ANA).state.documents
    assert (where(mapped, wolf, ANA), mapped.state.map.between(ash.id, wolf.id, "metres")) == (None, None)
    assert move(mapped, wolf, 12, 0).told(ANA) == []


def test_a_hero_in_the_fog_is_not_sent_and_waits_for_the_gm(mapped, ash):
    fog(mapped)
    assert move(mapped, ash, 9, 9).told(ANA) == []
    assert where(mapped, ash, ANA) is None
    with refused("no_token"):
        move(mapped, ash, 1, 1, by=ANA)


def test_players_are_sent_only_the_part_of_an_area_that_is_clear_of_fog(mapped):
    mapped.send("mark_area", {"kind": "light_cover", "box": squares(6, 0, 99, 2)})
    fog(mapped)
    seen, whole = (mapped.view(seat).state.map.areas[0] for seat in (ANA, GM))
    assert (seen.box.model_dump(), whole.box.model_dump()) == (squares(6, 0, 2, 2), squares(6, 0, 10, 2))
    assert seen.label == "Light cover"
    mapped.send("erase_area", {"area": whole.id})
    with refused("not_found"):
        mapped.send("erase_area", {"area": whole.id})


def test_areas_and_fog_have_limits(mapped):
    with refused("off_the_map"):
        fog(mapped, squares(16, 0))
    for _ in range(MOST_AREAS):
        mapped.send("mark_area", {"kind": "light_cover", "box": CELLAR})
    with refused("limit"):
        mapped.send("mark_area", {"kind": "light_cover", "box": CELLAR})
    specks = [{"x": x, "y": 0, "width": 1, "height": 1} for x in range(MOST_FOG)]
    mapped.state = mapped.state.having([Map.model_validate(mapped.state.map.model_dump() | {"fog": specks})])
    with refused("limit"):
        fog(mapped, squares(9, 9))


@pytest.mark.parametrize(
    ("unit", "distance", "metres"), [("metres", 4, 8), ("feet", 20, 12), ("inches", 2, 6)]
)
def test_the_scale_is_set_from_a_known_distance(mapped, ash, birch, unit, distance, metres):
    mapped.send("set_map_scale", {"pixels": 60, "distance": distance, "unit": unit})
    assert mapped.state.map.between(ash.id, birch.id, unit) == 2 * distance
    assert mapped.state.map.between(ash.id, birch.id, "metres") == metres


@pytest.mark.parametrize("distance", [0.01, 1000])
def test_an_unusable_scale_is_refused(mapped, distance):
    with refused("invalid", "square"):
        mapped.send("set_map_scale", {"pixels": 60, "distance": distance})


def test_a_picture_stretches_what_is_drawn_and_players_get_another_name_for_each_fog(
    mapped, ash, birch, wolf
):
    fog(mapped)
    mapped.send("mark_area", {"kind": "heavy_cover", "box": squares(1, 1)})
    mapped.send("set_map_picture", {"picture": "camp/secretname", "width": 1920, "height": 600})
    map = mapped.state.map
    assert (map.fog[0].model_dump(), map.areas[0].box.model_dump()) == (
        squares(16, 0, 16, 10),
        squares(2, 1, 2),
    )
    assert (map.between(ash.id, birch.id, "metres"), mapped[wolf].hidden, map.grid) == (2, True, False)
    first = mapped.view(ANA).state.map.fogged_picture
    fog(mapped, squares(0, 9))
    assert first.startswith("camp/")
    assert first != mapped.view(ANA).state.map.fogged_picture
    assert "secretname" not in mapped.received(ANA)
    mapped.send("set_map_grid", {"grid": True})
    assert terrain(mapped.view(ANA), mapped.scene.id).grid


def test_a_prepared_map_is_secret_and_its_fog_hides_nobody_until_it_starts(table, ash, wolf):
    crypt = table.send("prepare_scene", {"name": "Crypt"}).document
    assert table.send("add_map", {"scene": crypt, "fogged": True}).told(ANA) == []
    table.send("add_to_scene", {"scene": crypt}, character=wolf)
    map = table[table[crypt].map]
    assert move(table, wolf, 2, 2, scene=crypt).told(ANA) == []
    assert (table[wolf].hidden, table.state.sees(ANA, map.id), terrain(table.view(ANA), crypt)) == (
        False,
        False,
        None,
    )
    table.send("start_scene", {"scene": crypt})
    assert (table[wolf].hidden, table.view(ANA).state.map.tokens) == (True, ())


def test_a_map_goes_with_its_scene_and_comes_back_with_undo(mapped, ash):
    removed = mapped.send("remove_map")
    assert not mapped.state.all(Map)
    mapped.undo(removed)
    first, crypt = mapped.scene.id, mapped.send("prepare_scene", {"name": "Crypt"}).document
    assert where(mapped, ash, ANA) == (0, 0)
    mapped.send("start_scene", {"scene": crypt})
    mapped.send("delete_scene", {"scene": first})
    assert not mapped.state.all(Map)


def test_the_dead_lie_where_they_fell_but_the_fled_and_the_away_are_not_drawn(mapped, ash, birch, wolf):
    mapped.send("set_status", {"status": "dead"}, character=ash)
    mapped.send("set_status", {"status": "fled"}, character=wolf)
    mapped.reseat(GM, ANA, replace(BEN, away=True))
    dead, *others = (figure(mapped.view(), one.id, 1) for one in (ash, birch, wolf))
    assert (dead.dead, dead.conditions, others) == (True, ("Dead",), [None, None])


@pytest.mark.parametrize(
    ("seat", "who", "column", "kind", "reach"),
    [
        (ANA, "ash", 3, "drag", "all"),
        (ANA, "ash", 3, "aim", None),
        (BEN, "ash", 3, "drag", None),
        (GM, "ash", 9, "drag", "gm"),
        (GM, "ash", 9, "release", "all"),
        (GM, "wolf", 3, "drag", "gm"),
        (GM, "wolf", 3, "release", "gm"),
        (BEN, None, 9, "ping", "all"),
        (SPECTATOR, None, 3, "ping", None),
    ],
)
def test_a_gesture_shows_players_nothing_of_the_fog(mapped, ash, wolf, seat, who, column, kind, reach):
    fog(mapped)
    token = {"ash": ash, "wolf": wolf}.get(who)
    assert dragging(mapped, token, column, 0, kind).reach(mapped.state, seat) == reach


def test_a_drag_says_beforehand_why_it_would_be_refused(mapped, ash):
    fog(mapped)
    remarks = [dragging(mapped, ash, column, 0).remark(mapped.view(ANA)) for column in (3, 9)]
    assert remarks == ["", "That is under the fog. Ask the GM to uncover it."]
    assert dragging(mapped, ash, 9, 0).remark(mapped.view(BEN)) == ""


def test_only_a_gm_draws_on_a_map(mapped):
    for name in ("remove_map", "set_fog", "mark_area", "set_map_scale", "set_map_picture"):
        with refused("forbidden"):
            mapped.send(name, by=ANA)
