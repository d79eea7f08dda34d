import pytest

from rules.common.nights import EndNight, Night, SetLeftOff, end_night, last_night
from rules.common.safety import XCard
from rules.core.prompts import OpenRoll, Prompt
from rules.dice.source import TypedDice
from rules.registry import GAMES
from tests.rules.fate import FAILS, fate_roll
from tests.rules.table import ANA, MemoryTable, refused


@pytest.fixture
def table():
    return MemoryTable(GAMES["freeform"])


def test_ending_the_night_tells_everyone_where_we_left_off(table):
    ended = table.play(EndNight(left_off="The door is open."))
    assert ended.told(ANA) == ["Night 1 ends", "Where we left off on night 1: The door is open."]
    assert last_night(table.view(ANA).state).left_off == "The door is open."


def test_two_taps_end_one_night_and_only_a_gm_ends_it(table):
    with refused("forbidden"):
        table.play(EndNight(), by=ANA)
    table.play(EndNight(left_off="Here."))
    with refused("settled", "just ended"):
        table.play(EndNight())


def test_requests_go_but_the_fight_stays_and_undo_brings_the_night_back(table):
    table.pc("Kestrel")
    table.send("begin_turns")
    table.send("request_roll", {"args": {"expression": "1d20"}})
    before = table.state
    assert before.all(Prompt)
    assert EndNight().preview(table.view()).hint == "1 roll that you asked for will no longer be asked."
    ended = table.play(EndNight())
    assert not table.state.all(Prompt)
    assert table.scene == before.scene
    table.undo(ended)
    assert table.state.documents == before.documents


def test_an_open_roll_settles_by_default():
    table = MemoryTable(GAMES["anesidora"])
    table.send("fate_roll", {"skill_total": 1, "difficulty": 5}, character=table.pc("Kestrel"), by=ANA)
    assert "settles 1 open roll," in EndNight().preview(table.view()).hint
    table.play(EndNight())
    assert EndNight().preview(table.view()) is None
    assert (table.state.all(OpenRoll), table.state.all(Prompt)) == ((), ())


def test_a_hit_that_is_still_owed_its_armor_roll_is_kept():
    game = GAMES["infinity"]
    table = MemoryTable(game)
    hit = game.documents["hit"](id="hit", card="card", character=table.pc("Kestrel").id, dam=13, effect=1)
    table.state = table.state.having([hit])
    table.play(EndNight())
    assert table.state.all(Prompt) == (hit,)


def test_the_lines_of_an_earlier_night_can_be_corrected_even_during_a_pause(table):
    table.play(EndNight(left_off="At the gate."))
    first = last_night(table.state)
    table.play(XCard(), by=ANA)
    table.play(EndNight())
    table.play(SetLeftOff(night=first.id, left_off="Past the gate."))
    nights = [(night.number, night.left_off, night.at_hand) for night in table.state.all(Night)]
    assert nights == [(1, "Past the gate.", False), (2, "", True)]


def test_where_we_left_off_can_be_cleared(table):
    table.send("end_night", {"left_off": "At the gate"})
    night = {"night": last_night(table.state).id}
    assert table.send("set_left_off", night | {"left_off": "At the gate"}).told() == ["Nothing changed."]
    assert table.send("set_left_off", night).told(ANA) == ["Night 1 no longer says where we left off."]


def test_a_long_silence_ends_the_night_but_spares_the_roll_that_is_being_answered(fated, hero, failure):
    other = fate_roll(fated, fated.pc("Kleon"), FAILS)
    step = end_night(fated.game, fated.state, fated._sources(), TypedDice(()), {failure.id})
    assert [id in step.state.documents for id in (failure.id, other.id)] == [True, False]
    assert "Night 1 ended after a long silence" in [posted.event.sentence() for posted in step.posted]
