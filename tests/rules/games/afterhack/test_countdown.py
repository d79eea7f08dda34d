from rules.common.editing import ResetOptions
from rules.common.scenes import AddToScene, RemoveFromScene
from rules.common.sheets.status import SetStatus
from rules.common.turns.holding import HoldTurn
from rules.games.afterhack.combat import Strike
from rules.games.afterhack.countdown import CountDown, EndCombat, JoinCount, NextRound
from rules.games.afterhack.scene import Entrant
from rules.ui.controls import Turn
from tests.rules.games.afterhack.camp import Camp
from tests.rules.table import ANA, BEN


def test_actions_are_spread_from_the_initiative_down():
    counts = [Entrant(id="-", initiative=i, actions=n).counts for i, n in [(12, 3), (10, 3), (7, 2), (1, 3)]]
    assert counts == [[12, 8, 4], [10, 7, 4], [7, 4], [1, 1, 1]]


def test_actions_are_half_of_deftness_rounded_up_within_1_to_3(table):
    actions = []
    for deftness in range(9):
        table.edit(table.moss, "attributes.deftness", deftness)
        actions.append(table[table.moss].actions(table.state.options))
    assert actions == [1, 1, 1, 2, 2, 3, 3, 3, 3]


def test_initiative_is_a_d10_and_speed_each_round_and_at_least_1(table):
    table.play(ResetOptions())
    assert table.begin(9, 4, 1).told(ANA)[1] == "Initiative: Wren on 12, Moss on 7, Raider on 4"
    table.count_down()
    table.edit("options", "initiative", "1d10-5")
    assert table.begin(1, 5, 7).told(ANA)[1] == "Initiative: Wren on 1, Moss on 1, Raider on 2"


def test_on_one_count_the_higher_initiative_goes_first(table):
    table.begin(6, 7, 4)
    order = [(7, "Moss"), (6, "Wren"), (4, "Moss"), (4, "Wren"), (4, "Raider"), (2, "Wren")]
    assert table.count_down() == order


def test_then_whoever_was_added_first_takes_their_actions_in_a_row(table):
    table.begin(1, 1, 1)
    assert [name for _, name in table.count_down()] == ["Wren"] * 3 + ["Moss"] * 2 + ["Raider"]


def test_an_action_is_ended_once_and_only_by_its_owner_or_the_gm(table):
    table.begin(12, 2, 1)
    done = CountDown(turn=table.scene.turn)
    with table.refusing("turn_over"):
        table.play(done, by=BEN)
    table.play(done, by=ANA)
    with table.refusing("turn_over"):
        table.play(done)
    with table.refusing("round_not_over"):
        table.play(NextRound())
    table.play(EndCombat())
    assert (table.scene.round, table.up()) == (0, None)


def test_a_latecomer_misses_the_counts_that_have_gone(table):
    table.begin(9, 1, 1)
    late = table.pc("Late", BEN)
    table.play(JoinCount(), by=BEN, character=late, dice=[14])
    with table.refusing("already_rolled"):
        table.play(JoinCount(), by=BEN, character=late, dice=[9])
    assert [count for count, name in table.count_down() if name == "Late"] == [7]


def test_stepping_out_and_back_gains_nothing(table):
    table.begin(12, 7, 1)
    table.play(CountDown())
    table.play(RemoveFromScene(), character=table.wren)
    table.play(AddToScene(), character=table.wren)
    assert table.count_down() == [(7, "Moss"), (4, "Wren"), (4, "Moss"), (1, "Raider")]


def test_the_gm_corrects_an_initiative_freely_until_someone_has_acted(table):
    table.begin(12, 7, 1)
    table.play(JoinCount(initiative=15), character=table.raider)
    assert table.up() == (15, "Raider")
    table.play(CountDown())
    table.play(JoinCount(initiative=3), character=table.wren)
    assert table.up() == (7, "Moss")


def test_during_a_hidden_action_players_wait_for_the_gm(table):
    table.hide(table.raider)
    table.npc("Lurker", hidden=True)
    table.begin(12, 1, 11, 10)
    table.play(CountDown())
    assert (table.up(), table.up(ANA)) == ((11, "Raider"), None)
    assert table.turn(ANA) == Turn("Waiting for the GM", "Round 1")
    table.hide(table.raider, hidden=False)
    table.play(CountDown())
    assert (table.up(), table.up(ANA)) == ((10, "Lurker"), None)
    assert "Lurker" not in table.received(ANA)


def test_a_held_count_looks_exactly_like_a_hidden_action():
    hidden, held = Camp(), Camp()
    for table in (hidden, held):
        lurker = table.npc("Lurker", {"attributes.deftness": 1}, hidden=True)
    held.play(RemoveFromScene(), character=lurker)
    hidden.begin(12, 1, 2, 11)
    held.begin(12, 1, 2)
    held.play(HoldTurn(next=True))
    for table in (hidden, held):
        table.play(CountDown(), by=ANA)
    assert held.turn(ANA).title == "Waiting for the GM"
    assert held.received(ANA) == hidden.received(ANA)


def test_a_player_cannot_act_on_a_held_count_until_it_goes_on(table):
    table.begin(12, 1, 2)
    table.play(HoldTurn())
    with table.refusing("turn_over"):
        table.play(CountDown(), by=ANA)
    with table.refusing("not_your_count"):
        table.act(Strike(target=table.raider), 5)
    assert table.tap(table.turn().controls[0]).told(ANA) == ["Count 12 · Wren"]
    assert table.turn(ANA).yours


def test_the_end_of_the_count_can_be_held_as_if_a_hidden_action_were_left(table):
    table.begin(12, 1, 2)
    while table.up() != (1, "Moss") or table.scene.now.action == 0:
        table.play(CountDown())
    table.play(HoldTurn(next=True))
    table.play(CountDown())
    assert table.turn(ANA).title == "Waiting for the GM"
    table.play(HoldTurn(held=False))
    assert table.turn(ANA).title == "Between counts"


def test_a_blow_that_waits_for_its_defence_is_not_called_your_turn(table):
    table.begin(12, 1, 2)
    table.act(Strike(target=table.raider), 5)
    assert not table.turn(ANA).yours
    assert table.turn(ANA).title == "Waiting for the GM"


def test_real_initiative_dice_are_asked_for_by_name(table):
    with table.refusing("dice_needed") as caught:
        table.begin(12)
    assert caught.value.detail["die"]["purpose"] == "Moss’s initiative"
    with table.refusing("impossible_face"):
        table.begin(21)


def test_two_gms_who_begin_a_round_at_once_begin_one(table):
    table.play(NextRound(after=0), dice=[1, 1, 1])
    table.count_down()
    with table.refusing("turn_over"):
        table.play(NextRound(after=0))


def test_a_combat_needs_someone_who_can_fight(table):
    for id in (table.wren, table.moss, table.raider):
        table.play(SetStatus(status="down"), character=id)
    with table.refusing("nobody"):
        table.begin()


def test_nobody_joins_a_count_that_has_run_out(table):
    table.begin(12, 10, 1)
    table.count_down()
    with table.refusing("no_round"):
        table.send("join_count", {"initiative": 5}, character=table.raider)


def test_outside_combat_there_is_nothing_to_join_or_end(table):
    with table.refusing("no_round"):
        table.act(JoinCount(), 5)
    with table.refusing("no_combat"):
        table.play(EndCombat())


def test_count_down_is_not_offered_while_an_earlier_blow_waits(table):
    table.act(Strike(target=table.raider), 5)
    table.begin(12, 1, 2)
    assert table.turn(ANA).yours
    assert table.turn(ANA).controls == ()
