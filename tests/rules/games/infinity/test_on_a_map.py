"""K is Kit, G the Guard and S the Sniper. A square is an inch."""

import json

import pytest

from rules.common.ui.map import figure
from rules.core.commands import Order
from rules.engine.forms import form_for
from rules.games.infinity.skills import ATTACKS
from rules.games.infinity.ui import palette
from tests.rules.maps import dragging, lay_out, move, squares, wall, where
from tests.rules.table import ANA, GM


@pytest.fixture
def mapped(fight):
    lay_out(fight, "K...........S..G", K=fight.ids["Kit"], G=fight.ids["Guard"], S=fight.ids["Sniper"])
    return fight


def test_a_chosen_token_shows_both_numbers_of_its_mov(mapped):
    mapped.set("Kit", "second_mov", 2)
    assert mapped.state.map.unit == "inches"
    assert figure(mapped.view(ANA), mapped.ids["Kit"], 1).rings == (("Move", 4), ("Move + Move", 6))


@pytest.mark.parametrize(
    ("inches", "remark"),
    [
        (3, "Movement 4 then 4: one Move"),
        (4, "Movement 4 then 4: one Move · Sniper may react"),
        (8, "Movement 4 then 4: Move + Move · Guard and Sniper may react"),
        (9, "Movement 4 then 4: too far · Guard and Sniper may react"),
    ],
)
def test_a_drag_says_what_it_takes_and_whose_zone_of_control_it_ends_in(mapped, inches, remark):
    assert dragging(mapped, mapped.ids["Kit"], inches, 0).remark(mapped.view(ANA)) == remark


def test_a_hidden_opponent_is_not_suggested(mapped):
    mapped.send("set_hidden", {"hidden": True}, character=mapped.ids["Sniper"])
    assert "react" not in dragging(mapped, mapped.ids["Kit"], 4, 0).remark(mapped.view(ANA))


def test_everyone_may_still_react_and_the_nearest_comes_first(mapped):
    move(mapped, mapped.ids["Kit"], 4, 0, by=ANA)
    mapped.act("Kit", "move")
    (offer,) = mapped.offers(GM)
    assert offer.quote == "Kit: Move"
    assert (
        offer.note == "Sniper is 8″ away, in the Zone of Control. Guard is 11″ away, only with Line of Fire."
    )
    assert offer.controls[0].character == mapped.ids["Sniper"]
    mapped.tap(mapped.buttons(GM)["Another Reaction"], reactor=mapped.ids["Guard"], dice=[4])
    assert [one.id for one in mapped.action.reactions] == [mapped.ids["Guard"]]


@pytest.mark.parametrize("gait", ["", "free"])
def test_moving_a_token_needs_no_roll_and_no_word_from_the_gm(mapped, gait):
    move(mapped, mapped.ids["Kit"], 3, 0, by=ANA, gait=gait)
    assert where(mapped, mapped.ids["Kit"]) == (3, 0)
    assert mapped.offers(GM) == []


def asked(table):
    return [table[id].name for prompt in table.action.awaited(table.state) for id in prompt.reactors]


@pytest.fixture
def walled(mapped):
    """The Sniper is out of the Zone of Control behind a wall, and the Guard is as far in the open."""
    move(mapped, mapped.ids["Sniper"], 12, 6)
    wall(mapped, (8, 2), (8, 10))
    return mapped


def test_only_those_with_line_of_fire_are_asked_from_afar(walled):
    assert dragging(walled, walled.ids["Kit"], 1, 0).remark(walled.view(ANA)).endswith("· Guard may react")
    walled.act("Kit", "move")
    assert asked(walled) == ["Guard"]
    assert walled.offers(GM)[0].note == "Guard is 15″ away, with Line of Fire."


def test_the_zone_of_control_reaches_through_a_wall(walled):
    move(walled, walled.ids["Kit"], 6, 6, by=ANA)
    walled.act("Kit", "move")
    assert asked(walled) == ["Sniper"]


def test_an_action_that_nobody_notices_is_rolled_at_once(walled):
    wall(walled, (8, 0), (8, 2))
    walled.act("Kit", "move")
    assert walled.offers(GM) == []


def test_the_table_can_ask_everyone_whatever_the_map_says(walled):
    walled.send("act", {"skills": ["move"], "ask_all": True}, character=walled.ids["Kit"], by=ANA)
    assert asked(walled) == ["Sniper", "Guard"]


def test_a_gm_can_let_someone_react_whom_the_map_left_out(walled):
    walled.act("Kit", "move")
    form = walled.buttons(GM)["Another Reaction"]
    fields = form_for(walled.view(GM), Order(move=form.move, args=json.loads(form.args))).fields
    assert walled.ids["Sniper"] in dict(next(field for _, field in fields if field.name == "reactor").choices)
    args = json.loads(form.args) | {"reactor": walled.ids["Sniper"]}
    walled.send("react", args, overrule=["not_asked"], dice=[4])
    assert [one.id for one in walled.action.reactions] == [walled.ids["Sniper"]]


def test_an_opponent_who_is_known_of_but_out_of_the_partys_sight_is_not_asked(walled):
    walled.send("set_sight", {"automatic": True})
    walled.send("set_hidden", {"hidden": False}, character=walled.ids["Sniper"])
    walled.act("Kit", "move")
    assert asked(walled) == ["Guard"]


def test_an_opponent_under_plain_fog_is_asked_as_if_there_were_no_map(walled):
    walled.send("set_fog", {"fogged": True, "box": squares(12, 6)})
    walled.send("set_hidden", {"hidden": False}, character=walled.ids["Sniper"])
    walled.act("Kit", "move")
    assert asked(walled) == ["Sniper", "Guard"]


def test_nobody_shoots_through_a_wall_unless_the_table_says_so(walled):
    kit, sniper = walled.ids["Kit"], walled.ids["Sniper"]
    dock = walled.panel("dock", ANA, target=sniper)
    assert (dock.lead, dock.note) == (None, palette.NO_LINE_OF_FIRE)
    stamp = palette.Draft(walled.view(ANA), walled[kit]).stamp
    view = walled.view(ANA, target=sniper, skills=f"{stamp} {ATTACKS[0]}")
    (form,) = palette.palette(view).controls
    with walled.refusing("no_line_of_sight"):
        walled.tap(form, by=ANA)
    walled.tap(form, by=ANA, ask_all=True)
    assert asked(walled) == ["Sniper", "Guard"]


def test_the_dock_says_what_a_second_action_costs(walled):
    wall(walled, (8, 0), (8, 2))
    walled.send("set_hidden", {"hidden": True}, character=walled.ids["Sniper"])
    walled.send("set_hidden", {"hidden": True}, character=walled.ids["Guard"])
    walled.act("Kit", "move")
    assert walled.panel("dock", ANA, character=walled.ids["Kit"]).note.startswith("The next Action is at")


@pytest.fixture
def behind_a_wall(walled):
    """Kit is in the Sniper's Zone of Control, with the wall between them."""
    move(walled, walled.ids["Kit"], 6, 6, by=ANA)
    return walled


def test_nobody_shoots_back_through_a_wall(behind_a_wall):
    behind_a_wall.act("Kit", "move")
    assert behind_a_wall.offers(GM)[0].note == "Sniper has no Line of Fire."
    assert list(behind_a_wall.buttons(GM)) == ["Sniper: Dodge", "No Reaction", "Another Reaction"]
    with behind_a_wall.refusing("no_line_of_sight", "Sniper has no Line of Fire"):
        behind_a_wall.react("Sniper", "ranged_combat", 4)


def test_a_player_is_not_offered_a_shot_through_a_wall(behind_a_wall):
    behind_a_wall.send("pass_side")
    behind_a_wall.act("Sniper", "move")
    assert list(behind_a_wall.buttons(ANA)) == ["Dodge", "No Reaction", "Another Reaction"]
    behind_a_wall.react("Kit", "ranged_combat", 4, in_sight=True)
    assert behind_a_wall.hits == [("Sniper", 13, 1)]


def test_everyone_may_shoot_back_once_the_table_has_given_them_line_of_fire(behind_a_wall):
    behind_a_wall.act("Kit", "move", ask_all=True)
    behind_a_wall.tap(behind_a_wall.buttons(GM)["Sniper: Ranged Combat"], dice=[4])
    assert [one.id for one in behind_a_wall.action.reactions] == [behind_a_wall.ids["Sniper"]]


def test_an_ambush_through_a_wall_takes_the_gms_overrule(walled):
    walled.send("set_hidden", {"hidden": True}, character=walled.ids["Sniper"])
    walled.act("Kit", "move")
    with walled.refusing("no_line_of_sight"):
        walled.react("Sniper", "ranged_combat", 4)
    walled.react("Sniper", "ranged_combat", 4, overrule=["no_line_of_sight"])
    assert not walled.sheet("Sniper").hidden


def test_with_no_line_of_fire_the_dock_has_no_roll_that_looks_like_an_attack(walled):
    dock = walled.panel("dock", ANA, target=walled.ids["Sniper"])
    assert not {roll.key for roll in dock.rolls} & set(ATTACKS)
