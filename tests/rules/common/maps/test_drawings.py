import pytest

from rules.common.maps import sketching
from rules.common.ui import map_layers
from tests.rules.maps import corner, divide, move, square, squares
from tests.rules.table import ANA, BEN, GM


def draw(table, *corners, by=GM, **more):
    return table.send("draw_line", {"points": [corner(*each) for each in corners], **more}, by=by)


def write(table, text, column, row, by=GM, **more):
    return table.send("write_on_map", {"at": square(column, row), "text": text, **more}, by=by)


def drawn(table, seat):
    view = table.view(seat)
    return [one.text or one.path for one in map_layers.drawings(view, view.state.map)]


def aim(table, shape, origin, edge, **how):
    return table.send(
        "place_template", {"shape": shape, "origin": square(*origin), "edge": square(*edge)}, **how
    )


def caught(table, seat):
    view = table.view(seat)
    return [[table[id].name for id in one.caught] for one in map_layers.templates(view, view.state.map)]


@pytest.fixture
def allowed(mapped):
    mapped.send("let_players_draw", {"allowed": True})
    return mapped


def test_players_draw_only_while_the_gm_lets_them(allowed):
    drawing = draw(allowed, (1, 1), (2, 3), by=ANA)
    assert drawn(allowed, BEN) == ["M60 60 120 180"]
    allowed.undo(drawing, by=ANA)
    assert drawn(allowed, BEN) == []
    with allowed.refusing("forbidden", "in secret"):
        write(allowed, "Mine", 1, 1, by=ANA, secret=True)
    allowed.send("let_players_draw", {"allowed": False})
    with allowed.refusing("forbidden", "has not let"):
        draw(allowed, (1, 1), (2, 3), by=ANA)


def test_a_gms_secret_drawings_reach_no_player(mapped):
    before = mapped.received(ANA)
    write(mapped, "Pit trap", 3, 3, secret=True), draw(mapped, (1, 1), (2, 3), secret=True)
    assert mapped.received(ANA) == before
    assert drawn(mapped, GM) == ["Pit trap", "M60 60 120 180"]


def test_fog_cuts_a_gms_drawings_and_not_a_players(allowed):
    allowed.send("set_fog", {"fogged": True, "box": squares(8, 0, 8, 10)})
    draw(allowed, (6, 1), (12, 1)), draw(allowed, (9, 2), (12, 2)), draw(allowed, (1, 1), (2, 1))
    write(allowed, "Vault", 9, 5), write(allowed, "Hall", 2, 5), write(allowed, "Trap", 2, 6, secret=True)
    write(allowed, "Dragons?", 9, 6, by=BEN)
    assert drawn(allowed, ANA) == ["M360 60 480 60", "M60 60 120 60", "Hall", "Dragons?"]


def test_an_eraser_takes_what_it_touches_and_a_player_only_their_own(allowed):
    draw(allowed, (1, 1), (1, 5)), draw(allowed, (2, 1), (2, 5), by=ANA), write(allowed, "Far", 9, 9, by=ANA)
    across = {"points": [corner(0, 3), corner(4, 3)]}
    allowed.send("erase_drawings", across, by=ANA)
    assert drawn(allowed, GM) == ["M60 60 60 300", "Far"]
    with allowed.refusing("not_found", "of yours"):
        allowed.send("erase_drawings", across, by=ANA)
    allowed.send("erase_drawings", {"points": [square(9, 9)]})
    assert drawn(allowed, GM) == ["M60 60 60 300"]
    allowed.send("erase_drawings")
    assert drawn(allowed, GM) == []


def test_a_line_needs_length(mapped):
    with mapped.refusing("invalid"):
        draw(mapped, (1, 1), (1, 1))


@pytest.mark.parametrize("limit", ["MOST_DRAWINGS", "MOST_DRAWINGS_A_PLAYER", "MOST_INK"])
def test_drawings_have_limits(allowed, monkeypatch, limit):
    monkeypatch.setattr(sketching, limit, 1)
    draw(allowed, (1, 1), (2, 2), by=ANA)
    with allowed.refusing("limit"):
        draw(allowed, (1, 1), (2, 2), by=ANA)


def test_a_cone_catches_those_in_front_and_a_circle_those_around(mapped, ash, birch, wolf):
    move(mapped, wolf, 2, 2)
    aim(mapped, "cone", (0, 0), (4, 0), character=ash, by=ANA)
    assert caught(mapped, BEN) == [["Birch"]]
    aim(mapped, "circle", (1, 1), (3, 1), character=ash, by=ANA)
    assert caught(mapped, BEN) == [["Ash", "Birch", "Wolf"]]
    assert map_layers.templates(mapped.view(GM), mapped.state.map)[0].label == "2 m circle"


def test_a_wall_shields_and_a_large_token_is_easier_to_catch(mapped, wolf):
    aim(mapped, "circle", (4, 4), (7, 4))
    move(mapped, wolf, 7, 5)
    assert caught(mapped, ANA) == [[]]
    mapped.send("set_token_size", {"size": 3}, character=wolf), move(mapped, wolf, 7, 5)
    assert caught(mapped, ANA) == [["Wolf"]]
    divide(mapped)
    assert caught(mapped, ANA) == [[]]


def test_a_hidden_npc_is_caught_only_for_the_gm_and_its_own_shape_is_secret(mapped, ash, wolf):
    mapped.send("set_hidden", {"hidden": True}, character=wolf)
    aim(mapped, "circle", (10, 1), (12, 1), character=ash, by=ANA)
    aim(mapped, "cone", (10, 0), (1, 0), character=wolf)
    assert caught(mapped, ANA) == [[]]
    assert caught(mapped, GM) == [["Wolf"], ["Birch"]]
    assert not mapped[wolf].targeted


def test_a_shape_goes_when_its_character_moves_or_leaves(mapped, ash, wolf):
    (
        aim(mapped, "cone", (0, 0), (4, 0), character=ash, by=ANA),
        aim(mapped, "cone", (10, 0), (4, 0), character=wolf),
    )
    move(mapped, ash, 0, 1, by=ANA)
    mapped.send("remove_from_scene", character=wolf)
    assert mapped.state.map.templates == ()


def test_a_player_clears_their_own_shapes_and_a_gm_everyones(mapped, ash):
    for how in ({"by": ANA}, {"by": ANA, "character": ash}, {"by": BEN}, {}):
        aim(mapped, "circle", (5, 5), (6, 5), **how)
    mapped.send("remove_templates", by=ANA)
    assert [one.id for one in mapped.state.map.templates] == [BEN.id, GM.id]
    mapped.send("remove_templates")
    assert mapped.state.map.templates == ()


def test_a_shape_needs_a_size_a_token_and_a_known_place(mapped, ash):
    mapped.send("set_fog", {"fogged": True, "box": squares(0, 0, 2, 2)})
    with mapped.refusing("invalid"):
        aim(mapped, "circle", (5, 5), (5, 5))
    with mapped.refusing("no_token"):
        aim(mapped, "circle", (5, 5), (6, 5), character=ash, by=ANA)
    with mapped.refusing("in_fog"):
        aim(mapped, "circle", (1, 1), (6, 5), by=ANA)
    aim(mapped, "circle", (1, 1), (6, 5))
    assert caught(mapped, ANA) == []
