import pytest

from rules.games.infinity.actions import Act
from rules.games.infinity.game import GAME
from rules.games.infinity.rolls import NormalRoll
from rules.games.infinity.wounds import ArmorRoll
from rules.values.refusal import Refusal
from tests.rules.table import ANA, GM


def test_out_of_action_is_a_term_of_its_own_and_not_an_action(table):
    """A page underlines the longest term that fits."""
    table.set("Kit", "wounds.current", 1)
    detail = table.card(table.do("Kit", ArmorRoll(dam=13), dice=[1])).detail
    assert max((term for term in GAME.glossary if term.lower() in detail), key=len) == "Out of action"


@pytest.mark.parametrize(("modifier", "words"), [(-3, "Dodge −3"), (0, "Dodge"), (3, "Dodge +3")])
def test_a_request_names_the_skill_with_its_modifier(modifier, words):
    assert NormalRoll(skill="dodge", modifier=modifier).summary == words


def test_a_player_whose_rolls_are_private_is_offered_to_act_openly(fight):
    with pytest.raises(Refusal) as refused:
        fight.do("Kit", Act(skills=("move",)), mode="gm")
    assert refused.value.detail["retry"] == {"label": "Roll it openly", "args": {}, "mode": "all"}


def test_the_action_is_quoted_to_a_player_who_may_react_but_not_in_the_gms_copy(fight):
    fight.send("pass_side")
    fight.act("Guard", "move")
    assert fight.offers(ANA)[0].quote == "Guard: Move"
    assert {offer.quote for offer in fight.offers(GM)} == {""}
