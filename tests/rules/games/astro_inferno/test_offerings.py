import pytest

from rules.common.nights import EndNight
from rules.games.astro_inferno.offerings import AnswerOffering, MakeOffering, Offering
from rules.games.astro_inferno.story_points import BuyAction
from rules.games.astro_inferno.verses import BeginVerse
from tests.rules.table import ANA, BEN


def offer(table, roll=None, **terms):
    table.play(MakeOffering(roll=roll and roll.id, **terms), character=None if roll else table.vesper)
    return table.state.all(Offering)[0].id


def answer(table, prompt, accept=True, by=ANA):
    return table.play(AnswerOffering(prompt=prompt, accept=accept), by=by)


def test_accepting_makes_a_rolled_check_an_ordinary_failure_and_pays_once(table):
    table.strain(roll := table.check(12), 4)
    answer(table, prompt := offer(table, roll, amount=3))
    assert (table.card(roll, BEN).outcome, table.reminders) == ("Failure", [("Vesper", "aspect")])
    assert (table.vesper.experience, table.vesper.sanity.current, table.moves()) == (3, 16, set())
    with table.refusing("settled"):
        answer(table, prompt)


def test_the_card_of_an_accepted_offering_keeps_its_title_and_its_die(table):
    answer(table, offer(table, roll := table.check(12)))
    card = table.card(roll)
    assert (card.title, card.dice[0].faces[0].text) == ("Climb", "12")


def test_a_new_offering_replaces_only_that_characters_last(table):
    for amount, character in enumerate((table.vesper, table.moth, table.vesper), 1):
        table.play(MakeOffering(amount=amount), character=character)
    assert [offering.amount for offering in table.state.all(Offering)] == [2, 3]


def test_a_private_roll_does_not_decline_an_offering_in_front_of_everyone(table):
    offer(table)
    assert table.check(12, audience="gm").told(BEN) == []
    assert len(table.state.all(Offering)) == 1


@pytest.mark.parametrize("die", [1, 20])
def test_a_natural_1_or_20_keeps_its_skill_point(table, die):
    given_up = answer(table, offer(table, table.check(die)))
    assert (given_up.outcome, given_up.story_points, table.vesper.skill_points) == ("failure", 0, 1)
    assert table.reminders == [("Vesper", "aspect")]


@pytest.mark.parametrize("stat", ["life", "sanity", "aura"])
def test_the_benefit_can_restore_a_stat(table, stat):
    table.edit(table.vesper, f"{stat}.current", 4)
    answer(table, offer(table, benefit=stat, amount=2))
    assert getattr(table.vesper, stat).current == 6


def test_accepting_before_the_roll_takes_the_place_of_a_check(table):
    table.play(BeginVerse())
    earlier = table.check(5, aside=True)
    accepted = answer(table, offer(table, benefit="other", words="a key"))
    assert accepted.told(BEN) == ["Vesper accepts the offering: a failure, for a key."]
    assert (table.is_open(earlier), table.vesper.experience) == (False, 0)
    with table.refusing("main_check_made"):
        table.check(5)


def test_declining_leaves_the_check_as_it_was(table):
    prompt = offer(table, roll := table.check(5))
    with table.refusing("forbidden"):
        answer(table, prompt, by=BEN)
    answer(table, prompt, accept=False)
    assert (table[roll].points, table.vesper.experience) == (2, 0)


def test_rolling_instead_declines(table):
    prompt = offer(table)
    table.check(5, by=BEN)
    assert AnswerOffering.slug in table.moves()
    assert table.check(17).told()[1:] == ["Offering: Declined, by rolling."]
    with table.refusing("settled"):
        answer(table, prompt)


def test_spending_a_point_declines_and_rules_out_another_offering(table):
    offer(table, roll := table.check(5))
    table.play(BuyAction(roll=roll.id), by=ANA)
    assert AnswerOffering.slug not in table.moves()
    with table.refusing("settled", "that check stands"):
        offer(table, roll)


def test_an_offering_comes_from_the_gm_and_needs_a_character(table):
    with table.refusing("forbidden"):
        table.act(MakeOffering())
    roll = table.send("check", {"goal": 10}, dice=[5])
    with table.refusing("character_needed", "no character to take the benefit"):
        offer(table, roll)


@pytest.mark.parametrize("rolled", [True, False])
def test_an_unanswered_offering_lapses_with_the_night(table, rolled):
    prompt = offer(table, table.check(5) if rolled else None)
    table.play(EndNight())
    with table.refusing("settled"):
        answer(table, prompt)


def test_an_offering_says_which_check_it_is_for(table):
    offer(table, amount=2)
    assert table.offers(ANA)[0].note == "Fail your next check, for 2 experience."
    table.edit(table.vesper, "aura.current", 4)
    offer(table, table.check(20), benefit="aura", words="a key")
    assert table.offers(ANA)[0].note == "Fail this check, for 1 Aura and a key."


def test_only_the_gm_can_withdraw_an_offering(table):
    offer(table)
    assert [control.label for control in table.controls(ANA)] == ["Accept the offering", "Decline"]
    assert table.tap(table.queued(Offering, "Withdraw")).told(ANA) == ["GM: The offering is withdrawn."]
    assert table.offers(ANA) == []


def test_an_offering_before_the_roll_is_in_its_players_turn_strip(table):
    offer(table, amount=2)
    turn = table.turn(ANA)
    assert (turn.title, turn.note) == ("An offering", "Fail your next check, for 2 experience.")
    assert table.turn(BEN).title == "Anyone may act"
    table.tap(turn.controls[0], by=ANA)
    assert table.vesper.experience == 2
    assert table.turn(ANA).title == "Anyone may act"


def test_an_offering_for_a_roll_stays_on_that_roll(table):
    offer(table, table.check(5))
    assert table.turn(ANA).title == "Anyone may act"


@pytest.mark.parametrize(
    ("life", "warning"), [(10, "Life is already full."), (9, "Life has room for only 1.")]
)
def test_an_offering_warns_of_a_benefit_that_would_be_cut_short(table, life, warning):
    table.edit(table.vesper, "life.current", life)
    offer(table, benefit="life", amount=2)
    assert table.offers(ANA)[0].note == f"Fail your next check, for 2 Life. {warning}"
