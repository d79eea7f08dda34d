"""Whatever bears on a roll does so however the roll is made, and the chances shown are those of the move."""

import json

import pytest

from rules.common.requests import Request
from rules.common.rolling import RollAgain
from rules.common.targeting import Target
from rules.games.infinity.rolls import FaceToFace, NormalRoll
from rules.games.infinity.wounds import ArmorRoll
from tests.rules.games.infinity.squad import Squad
from tests.rules.table import ANA, GM

DODGE = NormalRoll(skill="dodge")


def acted_already(table):
    table.initiative(9, 1, 5, 1)
    table.unseen("Kit", "move")


def from_the_sheet(table):
    args = json.loads(table.panel("actions", ANA).by_key["dodge"].roll.args)
    return table.send("normal_roll", args, character=table.ids["Kit"], by=ANA, dice=[12])


def when_asked(table):
    table.play(Request(characters=(table.ids["Kit"],), args={"skill": "dodge"}))
    return table.tap(table.buttons(ANA)["Roll Dodge"], by=ANA, dice=[12])


def again(table):
    return table.play(RollAgain(seq=table.do("Kit", DODGE, dice=[1]).seq), by=ANA, dice=[12])


@pytest.mark.parametrize("way", [from_the_sheet, when_asked, again])
@pytest.mark.parametrize(
    ("bearing", "outcome"),
    [
        (acted_already, "Success"),
        (lambda table: table.set("options", "criticals", True), "Critical"),
        (lambda table: table.set("Kit", "ph", 11), "Failure"),
    ],
)
def test_a_normal_roll_comes_to_the_same_by_every_way(bearing, outcome, way):
    direct, other = Squad(), Squad()
    bearing(direct)
    bearing(other)
    card = other.card(way(other))
    assert card.outcome == outcome
    assert card == direct.card(direct.do("Kit", DODGE, dice=[12]))
    assert other.state == direct.state


@pytest.mark.parametrize(
    "way",
    [
        lambda table: table.armor(6, by=ANA),
        lambda table: table.armor(6, by=GM),
        lambda table: table.do("Kit", ArmorRoll(dam=12, effect=3), dice=[6]),
    ],
)
@pytest.mark.parametrize(("arm", "left"), [(0, 9), (3, 10)])
def test_armor_counts_by_every_way(table, way, arm, left):
    table.add("Kit", "gear", name="Vest", arm=arm)
    table.unseen("Guard", "ranged_combat", at="Kit", dice=[9])
    way(table)
    assert table.wounds("Kit") == left


@pytest.mark.parametrize(
    "gear", [None, {"name": "Rifle", "dam": 13}, {"name": "Axe", "dam": 13, "close": True}]
)
@pytest.mark.parametrize("skill", ["close_combat", "ranged_combat"])
def test_the_board_gives_the_chances_against_the_reactions_that_are_offered(table, gear, skill):
    if gear:
        table.add("Guard", "gear", **gear)
    else:
        table.set("Guard", "dam", 0)
    table.do("Kit", Target(npc=table.ids["Guard"]))
    stamp = f"{table.ids['Kit']}.0.0"
    board = table.panel("palette", ANA, target=table.ids["Guard"], skills=f"{stamp} {skill}")
    table.tap(board.controls[0], by=ANA)
    offered = [control.hint for label, control in table.buttons(GM).items() if label.startswith("Guard:")]
    shown = [line.text for line in board.working if line.label.startswith("If they")]
    assert shown == [seen_from_the_other_side(hint) for hint in offered]


def seen_from_the_other_side(chances):
    win, lose, neither = (part.split()[1] for part in chances.split(" · "))
    return f"win {lose} · lose {win} · neither {neither}"


def test_an_ally_is_offered_no_reaction_and_so_has_no_chances(table):
    board = table.panel(
        "palette", ANA, target=table.ids["Oro"], skills=f"{table.ids['Kit']}.0.0 ranged_combat"
    )
    assert [line.label for line in board.working] == ["Rifle"]


@pytest.mark.parametrize(
    ("dice", "sentence"),
    [
        ((12, 5), "Kit, Face to face: Kit wins · Critical · Level of Effect 3."),
        ((12, 10), "Kit, Face to face: Nobody wins · Criticals cancel."),
    ],
)
def test_a_face_to_face_critical_is_in_the_sentence(table, dice, sentence):
    table.set("options", "criticals", True)
    assert table.do("Kit", FaceToFace(skill="dodge", opposing_target=10), dice=dice).told() == [sentence]


def test_a_failures_level_is_in_the_sentence_as_on_the_card(table):
    assert table.do("Kit", DODGE, dice=[19]).told(ANA) == ["Kit, Dodge: Failure · Level of Failure 2."]
