import pytest

from rules.common.sheets.creating import SetHidden
from rules.games.infinity.game import GAME
from rules.games.infinity.initiative import EndConflict, NextTurn, PassSide
from tests.rules.table import ANA, BEN, GM, MemoryTable, refused

CREW, OPPOSITION = "The crew", "The opposition"


@pytest.mark.parametrize(
    ("dice", "order"),
    [
        ((3, 7, 9, 5), [OPPOSITION, CREW, "Police"]),
        ((19, 2, 1, 10), ["Police", CREW, OPPOSITION]),
        ((19, 20, 1, 2), ["Police", OPPOSITION, CREW]),
        ((8, 1, 8, 2, 3, 20, 4), [OPPOSITION, CREW, "Police"]),
        ((20, 20, 20, 1, 20, 20, 20, 20, 2, 20), ["Police", CREW, OPPOSITION]),
    ],
)
def test_sides_go_by_their_highest_success_and_ties_roll_again(table, dice, order):
    table.set("Sniper", "side", "Police")
    table.initiative(*dice)
    assert list(table.pools) == order


def test_a_pool_has_an_action_for_each_member_and_anyone_may_use_them(fight):
    assert fight.pools == {CREW: 2, OPPOSITION: 2}
    fight.unseen("Kit", "move")
    assert (fight.pools[CREW], fight.scene.side.name) == (1, CREW)
    fight.unseen("Kit", "move")
    assert (fight.pools[CREW], fight.scene.side.name) == (0, OPPOSITION)


def test_a_new_turn_refills_pools_resets_counts_and_loses_reserves(fight):
    fight.unseen("Kit", "move", reserve=True)
    fight.play(PassSide(), by=BEN)
    fight.play(PassSide())
    assert (fight.scene.turn, fight.pools) == (2, {CREW: 2, OPPOSITION: 2})
    assert (fight.tally("Kit").due, fight.tally("Kit").reserve) == (0, None)


def test_an_option_rolls_initiative_every_turn(fight):
    fight.set("options", "initiative_every_turn", True)
    fight.play(PassSide())
    fight.play(PassSide())
    assert fight.scene.side is None
    fight.initiative(1, 1, 5, 1)
    assert (fight.scene.turn, fight.scene.side.name) == (2, OPPOSITION)


def test_two_people_who_pass_at_once_pass_only_their_side(fight):
    passing = PassSide(moment=fight.scene.moment)
    fight.play(passing, by=ANA)
    with fight.refusing("turn_over"):
        fight.play(passing)
    with fight.refusing("not_your_turn"):
        fight.play(PassSide(), by=ANA)


def test_the_turn_waits_for_open_business(fight):
    with fight.refusing("turn_not_over"):
        fight.play(NextTurn())
    fight.unseen("Oro", "move")
    fight.act("Kit", "ranged_combat", at="Guard")
    with fight.refusing("action_open"):
        fight.play(PassSide(), by=ANA)
    fight.roll(9)
    assert fight.scene.side.name == CREW
    fight.armor(20)
    assert fight.scene.side.name == OPPOSITION


def test_acting_out_of_turn_is_for_the_gm_to_allow_and_uses_ones_own_pool(fight):
    with fight.refusing("not_your_turn", "not The opposition’s turn"):
        fight.unseen("Guard", "move")
    for _ in range(2):
        fight.unseen("Guard", "move", overrule=["not_your_turn"])
    assert fight.pools == {CREW: 2, OPPOSITION: 0}
    with fight.refusing("pool_empty"):
        fight.unseen("Guard", "move", overrule=["not_your_turn"])


def test_each_action_after_the_first_is_at_a_further_minus_three(table):
    table.enlist("Ally", enemy=False)
    table.initiative(9, 1, 1, 5, 1)
    table.unseen("Kit", "move", "move")
    rolls = [table.unseen("Kit", "dodge", "perception", dice=[1, 1]) for _ in range(2)]
    targets = [
        e.working[0].text.split(" = ")[1] for r in rolls for e in r.events() if e.kind == "normal_roll"
    ]
    assert targets == ["9", "4", "6", "1"]


def test_reactions_share_the_count_and_cost_nothing_from_the_pool(fight):
    fight.act("Kit", "move")
    fight.react("Guard", "move")
    fight.roll()
    fight.act("Kit", "move")
    fight.react("Guard", "dodge", 1)
    assert fight.action.reactions[0].attempt.target == 12 - 3
    assert (fight.tally("Guard").due, fight.pools[OPPOSITION]) == (-6, 2)


def test_reserve_then_hack_at_minus_three_then_react_unmodified(fight):
    fight.add("Kit", "masteries", name="Hacking")
    hack = fight.unseen("Kit", "hacking", reserve=True, note="the terminal", dice=[4])
    assert fight.card(hack).working[0].text == "Willpower 10 − Tech 3 − 3 for acting again = 4"
    assert (fight.card(hack).text, fight.card(hack).outcome) == ("Hacking · the terminal", "Success")
    assert fight.pools[CREW] == 1
    with fight.refusing("one_reserve"):
        fight.act("Kit", "move", reserve=True)
    fight.play(PassSide())
    fight.act("Guard", "move")
    fight.react("Kit", "dodge", 1)
    assert fight.action.reactions[0].attempt.target == 12
    assert (fight.tally("Kit").reserve, fight.tally("Kit").reacting) == (None, -6)


def test_outside_a_conflict_nothing_is_counted_or_reserved(fight):
    fight.unseen("Kit", "move")
    fight.play(EndConflict())
    fight.unseen("Kit", "move")
    assert (fight.scene.turn, fight.tally("Kit").due) == (0, 0)
    with fight.refusing("no_conflict"):
        fight.act("Kit", "move", reserve=True)


def test_a_side_that_arrives_goes_last(fight):
    fight.enlist("Drone", hidden=True, side="Machines")
    assert "Machines" not in fight.received(ANA)
    fight.do("Drone", SetHidden(hidden=False))
    assert list(fight.pools) == [CREW, OPPOSITION, "Machines"]


def test_at_no_wounds_a_character_is_out_of_action_and_out_of_the_pool(fight):
    fight.set("Kit", "wounds.current", 0)
    assert (fight.sheet("Kit").status, fight.pools[CREW]) == ("down", 1)
    with fight.refusing("out_of_action"):
        fight.act("Kit", "move")
    fight.set("Kit", "wounds.current", 1)
    assert (fight.sheet("Kit").status, fight.pools[CREW]) == ("active", 2)


@pytest.fixture
def valiant(fight):
    fight.add("Kit", "masteries", name="Valor")
    fight.set("Kit", "wounds.current", 0)
    return fight


def test_valor_keeps_a_character_acting_for_one_turn_at_a_time(valiant):
    held = valiant.tap(valiant.buttons(ANA)["Roll Willpower"], by=ANA, dice=[10])
    assert valiant.card(held).detail == "Keeps acting this Turn"
    assert (valiant.pools[CREW], valiant.offers(ANA)) == (2, [])
    valiant.unseen("Kit", "move")
    valiant.play(PassSide())
    valiant.play(PassSide())
    failed = valiant.tap(valiant.buttons(ANA)["Roll Willpower"], by=ANA, dice=[11])
    assert valiant.card(failed).detail == "Out of action this Turn"
    assert (valiant.pools[CREW], valiant.offers(ANA)) == (1, [])


def test_valor_rolls_that_are_not_made_do_not_pile_up(valiant):
    valiant.play(PassSide(), overrule=["roll_owed"])
    valiant.play(PassSide(), overrule=["roll_owed"])
    assert len(valiant.offers(ANA)) == 1


@pytest.mark.parametrize("change", [("Kit", "wounds.current", 1), ("options", "valor", False)])
def test_a_valor_roll_is_withdrawn_when_it_no_longer_applies(valiant, change):
    valiant.set(*change)
    assert valiant.offers(GM) == []


def test_initiative_needs_someone_to_roll_it_and_only_a_conflict_can_end():
    empty = MemoryTable(GAME)
    assert empty.turn().controls == ()
    with refused("nobody", "Add a character or an NPC"):
        empty.play(NextTurn())
    with refused("no_conflict"):
        empty.play(EndConflict())


def test_with_everyone_down_the_turns_stop_until_the_gm_goes_on_in_the_same_order(fight):
    for name in fight.ids:
        fight.set(name, "wounds.current", 0)
    assert (fight.turn().title, fight.scene.turn) == ("The Turn is over", 1)
    fight.set("Guard", "wounds.current", 3)
    fight.tap(fight.turn().controls[0], dice=[])
    assert (fight.scene.turn, fight.turn().title) == (2, "The opposition to act")
    assert list(fight.pools.items()) == [(CREW, 0), (OPPOSITION, 1)]


def test_the_tracker_shows_what_is_left_of_each_pool_and_each_next_modifier(fight):
    fight.unseen("Kit", "move", reserve=True)
    crew, opposition = fight.panel("tracker", BEN).pools
    assert (crew.initiative, crew.left, len(crew.gems), opposition.left) == ("Initiative 9", 1, 2, 2)
    assert [(one.penalty, one.reserve) for one in crew.members] == [("−6", "Reserve 0"), ("", "")]
    fight.play(PassSide())
    assert fight.panel("tracker", BEN).pools[0].left == 0


def test_a_side_that_arrives_late_is_not_said_to_have_failed_a_roll(fight):
    fight.enlist("Thief", side="The Magpies")
    assert fight.panel("tracker", BEN).pools[-1].initiative == "No successful initiative roll"
