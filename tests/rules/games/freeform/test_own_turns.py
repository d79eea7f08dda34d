"""The ways of taking turns besides rolled initiative."""

from rules.common.turns.moves import BeginTurns, EndTurn, EndTurns
from rules.core.commands import Order
from rules.engine.forms import form_for
from rules.games.freeform.scene import ChooseNext
from tests.rules.games.freeform.own import define
from tests.rules.table import ANA, BEN


def standings(table, seat=ANA):
    return table.panel("tracker", seat).standings


def test_with_no_turns_nothing_offers_them(table, ash):
    define(table, turns="none")
    assert (table.turn().controls, standings(table), table.menu(ash)) == ((), (), ())
    assert table.panel("dock", ANA).rolls


def test_rolled_initiative_uses_the_games_own_numbers(table, ash):
    define(table, turns="rolled", initiative="d6 + @Guard")
    table.play(BeginTurns(), dice=[3])
    assert standings(table)[0].initiative == "5"
    with table.refusing("invalid", "the order says"):
        table.play(ChooseNext(to=ash.id))


def test_a_game_that_says_nothing_of_it_rolls_for_places(table, ash, monkeypatch):
    define(table, turns="chosen")
    monkeypatch.delattr(type(table.scene), "rolls_for_places")
    assert table.scene.rolls_for_places(table)


def test_players_choose_among_those_who_have_yet_to_act(table, ash, birch):
    define(table, turns="chosen")
    tam = table.npc("Tam")
    assert not table.play(BeginTurns()).posted[0].shows_dice
    assert "roll_initiative" not in [control.move for control in table.menu(ash)]
    table.tap(table.turn(ANA).controls[0], by=ANA, to=tam.id)
    assert form_for(table.view(), Order(move=ChooseNext.slug)).fields[0][1].choices == ((birch.id, "Birch"),)
    assert [one.note for one in standings(table)] == ["has acted", "", ""]
    with table.refusing("already_acted"):
        table.play(ChooseNext(to=ash.id))
    with table.refusing("turn_over"):
        table.play(ChooseNext(to=birch.id), by=BEN)
    table.send("sit_out", character=(cedar := table.pc("Cedar")))
    with table.refusing("not_there"):
        table.play(ChooseNext(to=cedar.id))
    table.play(ChooseNext(to=birch.id))
    assert table.play(ChooseNext(to=birch.id), by=BEN).told(ANA) == ["Round 2 · Birch’s turn"]
    assert table.scene.yet_to_act == [ash.id, tam.id]


def test_a_hidden_npc_has_its_turn_before_the_round_ends(table, ash):
    define(table, turns="chosen")
    wolf = table.npc("Wolf", hidden=True)
    table.play(BeginTurns())
    assert not table.play(ChooseNext(to=ash.id), by=ANA).told(ANA)
    assert (table.scene.active, table.scene.round, table.turn(ANA).title) == (
        wolf.id,
        1,
        "Waiting for the GM",
    )


def test_cards_are_dealt_afresh_each_round_and_the_highest_goes_first(table, ash, birch):
    define(table, turns="cards")
    table.stack("0", "53", "51", "50")
    assert table.play(BeginTurns()).told(ANA) == ["Round 1 · Birch’s turn"]
    assert [one.initiative for one in standings(table)] == ["★", "2♣"]
    table.play(EndTurn())
    assert table.play(EndTurn()).told(ANA) == ["Round 2 · Ash’s turn"]
    table.npc("Tam")
    assert [one.initiative for one in standings(table)] == ["A♠", "A♥", ""]
    table.play(EndTurns())
    assert (table.scene.dealt, standings(table)[0].initiative) == (0, "")


def test_a_round_that_is_under_way_is_finished_before_cards_are_dealt(table, ash, birch):
    define(table, turns="chosen")
    table.play(BeginTurns())
    define(table, turns="cards")
    table.stack("53", "0")
    assert table.play(EndTurn()).told(ANA) == ["Round 1 · Birch’s turn"]
    assert table.play(EndTurn()).told(ANA) == ["Round 2 · Ash’s turn"]
    assert [one.initiative for one in standings(table)] == ["★", "2♣"]


def test_nobody_is_next_until_the_next_rounds_cards_are_dealt(table, ash, birch):
    define(table, turns="cards")
    table.play(BeginTurns())
    assert [one.next for one in standings(table)] == [False, True]
    table.play(EndTurn())
    assert [one.next for one in standings(table)] == [False, False]


def test_cards_do_not_become_scores_when_the_game_changes_to_rolled_initiative(table, ash, birch):
    define(table, turns="cards")
    table.stack("0", "51")
    table.play(BeginTurns())
    define(table, turns="rolled")
    assert [(one.who.name, one.initiative) for one in standings(table)] == [("Birch", ""), ("Ash", "")]
    assert table.play(EndTurn()).told(ANA) == ["Round 1 · Ash’s turn"]
