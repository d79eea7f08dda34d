"""K is Kit, G the Guard and S the Sniper. A square is an inch."""

import pytest

from rules.common.ui.map import figure
from tests.rules.maps import dragging, lay_out, move, where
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
