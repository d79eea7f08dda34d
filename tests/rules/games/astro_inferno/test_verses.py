import pytest

from rules.engine.blind import Reveal
from rules.games.astro_inferno.verses import BeginVerse, EndConflict, NextStep, StopTrouble
from tests.rules.table import BEN


def notes(table):
    return [seat.note for seat in table.panel("tracker", BEN).seats]


def test_anyone_may_act_and_the_tracker_shows_who_did_lately(table):
    table.check(15)
    table.check(15)
    assert notes(table) == ["Acted last", "Yet to act"]
    table.check(15, by=BEN)
    assert notes(table) == ["Waited longest", "Acted last"]


def test_each_character_makes_one_main_check_a_verse(table):
    table.play(BeginVerse(trouble="The hull splits"))
    table.check(15, by=BEN)
    assert (notes(table), table.panel("stakes", BEN).trouble.text) == (
        ["Yet to act", "Has acted"],
        "The hull splits",
    )
    with table.refusing("main_check_made", "one main check"):
        table.check(15, by=BEN)
    table.check(15, by=BEN, aside=True)
    table.play(NextStep())
    table.check(15, by=BEN)
    table.play(NextStep())
    table.play(BeginVerse())
    assert (table.scene.verse, notes(table)) == (2, ["Yet to act", "Yet to act"])


@pytest.mark.parametrize(
    ("stopped", "news"), [(False, "The trouble happens"), (True, "The trouble was stopped")]
)
def test_the_trouble_follows_the_defence_checks_unless_stopped(table, stopped, news):
    table.play(BeginVerse())
    table.play(StopTrouble(stopped=stopped))
    assert table.play(NextStep()).told(BEN) == ["Defence checks"]
    roll = table.check(5)
    assert (table.play(NextStep()).told(BEN), table.is_open(roll)) == ([news], False)


def test_the_steps_come_in_order_and_each_ends_once(table):
    with table.refusing("no_conflict"):
        table.play(NextStep())
    table.play(BeginVerse())
    with table.refusing("verse_under_way", "ends with its trouble"):
        table.play(BeginVerse())
    table.play(step := NextStep(moment=table.scene.moment))
    with table.refusing("turn_over"):
        table.play(step)
    table.play(NextStep())
    with table.refusing("verse_over"):
        table.play(NextStep())


def test_a_new_conflict_starts_afresh(table):
    table.play(BeginVerse())
    table.check(15)
    table.play(EndConflict())
    table.play(BeginVerse())
    assert (table.scene.verse, table.check(15).outcome) == (1, "success")


def next_verse(table):
    for move in NextStep(), NextStep(), BeginVerse():
        table.play(move)


def test_a_blind_check_revealed_in_a_later_verse_is_not_that_verses_main_check(table):
    table.play(BeginVerse())
    first, second = (table.check(15, audience="blind") for _ in range(2))
    next_verse(table)
    table.play(Reveal(seq=first.seq))
    assert notes(table) == ["Yet to act", "Yet to act"]
    table.check(15)
    table.play(Reveal(seq=second.seq))


def test_a_main_check_revealed_during_the_defence_checks_counts_for_its_verse(table):
    table.play(BeginVerse())
    blind = table.check(15, audience="blind")
    table.play(NextStep())
    table.play(Reveal(seq=blind.seq))
    assert notes(table) == ["Has acted", "Yet to act"]
