from fractions import Fraction
from itertools import product

import pytest

from rules.games.flare_fall.advantage import stated_advantage
from rules.games.flare_fall.damage_dice import DamageDice
from rules.games.flare_fall.rolls import Test
from tests.rules.table import ANA, BEN, GM


@pytest.mark.parametrize(
    ("advantage", "dice", "total", "outcome"),
    [
        (0, [7], 10, "success"),
        (0, [6], 9, "failure"),
        (1, [2, 9], 12, "success"),
        (-1, [2, 9], 5, "failure"),
        (2, [1, 2, 7], 10, "success"),
        (-5, [12, 11, 3], 6, "failure"),
    ],
)
def test_a_roll_from_plain_numbers_meets_or_beats_its_dc(table, advantage, dice, total, outcome):
    roll = table.send("attribute_roll", {"score": 3, "dc": 10, "advantage": advantage}, dice=dice)
    assert (roll.total, roll.outcome) == (total, outcome)


def test_a_score_or_dc_may_be_zero_or_over_twenty(table):
    assert table.send("attribute_roll", {"score": 0, "dc": 0}, dice=[1]).outcome == "success"
    assert table.send("attribute_roll", {"score": 25, "dc": 27}, dice=[1], by=ANA).outcome == "failure"


@pytest.mark.parametrize(
    ("dice", "code"), [([], "dice_needed"), ([3, 4], "too_many_dice"), ([13], "impossible_face")]
)
def test_wrong_dice_are_refused(table, dice, code):
    with table.refusing(code):
        table.send("attribute_roll", {"score": 3, "dc": 10}, dice=dice)


def test_advantages_and_disadvantages_cancel_and_the_card_names_each(table):
    table.tag("rook", edge="advantage", name="High ground")
    table.tag("rook", edge="disadvantage", name="Smoke")
    lines = table.lines(table.act("rook", "attribute_roll", 7, attribute="vigor", dc=10), ANA)
    assert (lines["Advantage"], lines["Disadvantage"]) == ("High ground", "Smoke")


def test_in_a_contest_the_player_rolls_and_the_npcs_advantage_counts_against_them(table):
    table.tag("robot", edge="advantage", name="Braced feet")
    roll = table.act("rook", "shove", 12, 5, target="robot")
    assert (roll.outcome, table.lines(roll)["DC"]) == ("failure", "6 + Robot’s Vigor 3 = 9")


@pytest.mark.parametrize(("die", "tags"), [(6, []), (5, ["Restrained"])])
def test_a_player_rolls_to_resist_an_npc(table, die, tags):
    table.act("robot", "grapple", target="rook")
    assert "DC 9, 58%" in table.buttons(ANA)["Resist"].hint
    table.press(ANA, "Resist", die)
    assert (table.tags("rook"), table.offers()) == (tags, [])


def test_between_two_players_the_one_acting_rolls(table):
    roll = table.act("rook", "shove", 5, target="wren")
    assert (roll.who.name, roll.outcome) == ("Rook", "success")


def test_luck_can_be_pushed_only_when_the_kept_die_is_at_most_luck(table):
    table.set("rook", luck=3)
    table.act("rook", "attribute_roll", 4, attribute="vigor", dc=10)
    assert table.offers() == []
    table.act("rook", "attribute_roll", 3, attribute="vigor", dc=10)
    assert ("Push your luck" in table.buttons(ANA), table.offers(BEN)) == (True, [])


def test_heads_makes_the_action_work_once(fight):
    fight.set("rook", luck=3)
    roll = fight.act("rook", "grapple", 2, target="robot")
    push = fight.buttons(ANA)["Push your luck"]
    fight.tap(push, by=ANA, dice=[1])
    assert (fight.card(roll).outcome, fight.tags("robot")) == ("Success", ["Restrained"])
    with fight.refusing("settled"):
        fight.tap(push, by=ANA, dice=[1])


def test_outside_combat_the_gm_describes_the_fumble(table):
    table.set("rook", luck=3)
    roll = table.act("rook", "attribute_roll", 1, attribute="vigor", dc=10)
    table.press(ANA, "Push your luck", 2)
    assert (table.card(roll).outcome, table.lines(roll)["Fumble"]) == ("Fumble", "The GM describes it.")


def test_rolling_again_accepts_the_earlier_failure(table):
    table.set("rook", luck=3)
    table.act("rook", "attribute_roll", 1, attribute="vigor", dc=10)
    table.act("rook", "attribute_roll", 9, attribute="vigor", dc=10)
    assert table.offers() == []


def test_the_gm_can_ask_for_a_roll(table):
    table.send("request_roll", {"args": {"attribute": "presence", "dc": 12}}, by=GM)
    button = table.buttons(BEN)["Roll Presence at DC 12"]
    assert (button.hint, table.tap(button, by=BEN, dice=[7]).outcome) == ("50%", "success")


@pytest.mark.parametrize("net", range(-3, 4))
def test_the_chance_of_a_roll_is_that_of_every_throw_counted(net):
    throws = list(product(range(1, 13), repeat=min(3, 1 + abs(net))))
    kept = [max(throw) if net > 0 else min(throw) for throw in throws]
    for score, dc in product((0, 3, 5), (0, 8, 10, 12, 18)):
        counted = Fraction(sum(die + score >= dc for die in kept), len(kept))
        assert Test(None, "", score, dc, tuple(stated_advantage(net))).chance == counted


def reaches(dice, need):
    """Follow every face of every die, an explosion being one more die to roll."""
    if need <= 0 or not dice:
        return Fraction(need <= 0)
    sides = dice[0]
    return (
        sum(reaches(dice if face == sides else dice[1:], need - face) for face in range(1, sides + 1)) / sides
    )


@pytest.mark.parametrize(
    ("text", "dice", "bonus"), [("2d4!", (4, 4), 0), ("d6+2", (6,), 2), ("1d8+1d2-1", (8, 2), -1)]
)
def test_the_chance_of_damage_is_that_of_every_explosion_followed(text, dice, bonus):
    for need in range(1, 20):
        assert DamageDice.read(text).chance(need) == reaches(dice, need - bonus)


@pytest.mark.parametrize("text", ["", "5", "d1", "2d4-1d4", "21d6", "2d4 fire"])
def test_damage_that_is_not_dice_is_refused(table, text):
    with table.refusing("invalid", "Damage"):
        table.edit(table.rook, "weapons.gun.damage", text)


def unlucky(table):
    table.set("rook", luck=3)
    table.act("rook", "attribute_roll", 1, attribute="vigor", dc=10)


@pytest.mark.parametrize(
    ("moving_on", "still_offered"),
    [
        (lambda fight: fight.shoot("rook", "robot", 1, 1), False),
        (lambda fight: fight.act("rook", "move", metres=1), False),
        (lambda fight: fight.send("end_turn"), False),
        (lambda fight: fight.send("end_turns"), False),
        (lambda fight: fight.act("wren", "attribute_roll", 9, attribute="vigor", dc=10), True),
    ],
)
def test_luck_lapses_once_its_roller_has_moved_on(fight, moving_on, still_offered):
    unlucky(fight)
    moving_on(fight)
    assert ("Push your luck" in fight.buttons(ANA)) == still_offered


def test_luck_lapses_as_combat_begins(table):
    unlucky(table)
    table.send("begin_turns")
    assert table.offers() == []


def test_a_failure_to_resist_can_be_pushed_until_your_own_turn_starts(fight):
    fight.set("wren", luck=3)
    fight.turn_of("robot")
    fight.act("robot", "grapple", target="wren")
    fight.press(BEN, "Resist", 1)
    fight.turn_of("rook")
    assert ("Push your luck" in fight.buttons(BEN), fight.tags("wren")) == (True, [])
    fight.turn_of("wren")
    assert (fight.offers(), fight.tags("wren")) == ([], ["Restrained"])


def test_a_resisted_contest_names_each_side_once(table):
    grapple = table.act("robot", "grapple", target="rook")
    card = table.card(grapple, ANA)
    assert (card.who.name, card.title, card.detail) == ("Robot", "Grapple", "Rook rolls")
    assert table.press(ANA, "Resist", 6).told()[0] == "Rook rolled 9 for resisting Robot’s Grapple: success."
