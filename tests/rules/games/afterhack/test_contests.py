import pytest

from rules.common.nights import EndNight
from rules.common.scenes import RemoveFromScene
from rules.games.afterhack.contests import InviteContest, OpenContest
from tests.rules.table import ANA, BEN, GM


def invite(table):
    return table.play(InviteContest(characters=(table.wren, table.moss, table.raider), skill="Strength"))


def test_criticals_rank_first_fumbles_last_and_then_the_effect_number_decides(table):
    for chances, dice, winner in [
        ([15, 10], [9, 3], 1),
        ([25, 2], [2, 1], 1),
        ([25, 2], [20, 19], 1),
        ([10, 5], [12, 12], 0),
        ([10, 12], [1, 1], 1),
        ([10, 12], [4, 6], None),
        ([10, 10, 10], [5, 5, 4], 2),
        ([10, 10, 10], [4, 9, 4], None),
    ]:
        assert table.send("contest", {"chances": chances}, dice=dice).winner == winner


@pytest.mark.parametrize(("dice", "beaten"), [([4, 6, 9], [False, True, True]), ([4, 4, 9], [False] * 3)])
def test_a_winner_is_the_only_one_whose_die_is_not_marked_as_beaten(table, dice, beaten):
    card = table.card(table.send("contest", {"chances": [10, 10, 10]}, dice=dice))
    assert ["beaten" in handful.faces[0].marks for handful in card.dice] == beaten


def test_each_rolls_for_themselves_and_one_card_ranks_them(table):
    contest = invite(table)
    with table.refusing("forbidden"):
        table.tap(table.offers(ANA)[0].controls[0], by=BEN, dice=[2])
    table.answer(ANA, 9)
    assert table.card(contest, BEN).detail == "waiting for Moss and Raider"
    table.answer(BEN, 2)
    table.answer(GM, 20)
    card = table.card(contest, ANA)
    assert (card.outcome, [line.label for line in card.working]) == ("Moss wins", ["Moss", "Wren", "Raider"])
    assert "effect number 8" in card.working[0].text
    assert table.offers() == []


def test_nobody_rolls_twice(table):
    invite(table)
    control = table.offers(ANA)[0].controls[0]
    table.tap(control, by=ANA, dice=[19])
    with table.refusing("settled"):
        table.tap(control, by=ANA, dice=[2])


@pytest.mark.parametrize("how", ["stays out", "leaves", "is hidden"])
def test_a_contest_does_not_wait_for_someone_who(table, how):
    contest = invite(table)
    table.answer(ANA, 2)
    table.answer(BEN, 9)
    if how == "stays out":
        table.tap(table.offers()[0].controls[-1])
    elif how == "leaves":
        table.play(RemoveFromScene(), character=table.raider)
    else:
        table.hide(table.raider)
    assert (table.card(contest, BEN).outcome, table.state.all(OpenContest)) == ("Wren wins", ())


def test_a_secret_contestant_keeps_its_numbers(table):
    table.edit(table.raider, "secret", True)
    contest = invite(table)
    table.tap(table.offers()[-1].controls[0], dice=[5])
    assert table.card(contest, ANA).working[0].text == "Success"
    assert "effect number 5" in table.card(contest).working[0].text


def test_a_contest_needs_two_contestants_in_the_open(table):
    with table.refusing("invalid", "at least two"):
        table.play(InviteContest(characters=(table.wren, table.wren)))
    table.hide(table.raider)
    with table.refusing("not_there"):
        invite(table)


def test_a_contest_cannot_be_private(table):
    with table.refusing("not_in_the_open"):
        table.play(InviteContest(characters=(table.wren, table.moss)), audience="gm")


def test_at_the_nights_end_those_who_have_rolled_are_ranked(table):
    contest = invite(table)
    table.answer(ANA, 9)
    table.answer(BEN, 2)
    table.play(EndNight())
    assert (table.card(contest, BEN).outcome, table.offers()) == ("Moss wins", [])


def test_someone_without_the_contests_skill_chooses_another(table):
    contest = table.play(InviteContest(characters=(table.wren, table.moss), skill="Rifle"))
    offered = [[control.label for control in table.offers(seat)[0].controls] for seat in (ANA, BEN)]
    assert offered == [["Roll Rifle", "Roll other skills", "Stay out"], ["Roll for Moss", "Stay out"]]
    table.tap(table.offers(BEN)[0].controls[0], by=BEN, dice=[4], using=["Wit"])
    assert table.card(contest).working[0].text == "Success, effect number 6 · Wit 10"


def test_a_contest_does_not_hold_up_the_count(table):
    table.begin(12, 7, 1)
    invite(table)
    assert table.count_down()[:2] == [(12, "Wren"), (8, "Wren")]


@pytest.mark.parametrize(("die", "outcome"), [(20, "Wren fails"), (19, "Wren fails"), (2, "Wren wins")])
def test_with_the_only_rival_withdrawn_it_takes_a_success_to_win(table, die, outcome):
    contest = table.play(InviteContest(characters=(table.wren, table.moss), skill="Strength"))
    table.tap(table.buttons(BEN)["Stay out"], by=BEN)
    table.answer(ANA, die)
    assert table.card(contest).outcome == outcome


def test_a_contests_sentence_says_how_each_rolled(table):
    told = table.send("contest", {"chances": [10, 10]}, dice=[1, 15]).told(ANA)
    assert told == ["Contest: No. 1 wins. No. 1 rolled 1, critical. No. 2 rolled 15, failure."]


@pytest.mark.parametrize(("dice", "tone"), [([9, 3], "accent"), ([4, 4], "")])
def test_a_win_is_not_green_and_a_tie_has_no_colour(table, dice, tone):
    assert table.card(table.send("contest", {"chances": [10, 10]}, dice=dice), ANA).tone == tone
