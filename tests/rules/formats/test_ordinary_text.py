"""What people type in good faith is neither refused nor mangled."""

import json

import pytest

from rules import dice
from rules.common.requests import Request
from rules.common.rolling import Roll, RollAgain
from rules.common.sheets.archiving import Duplicate
from rules.common.sheets.pasting import Paste
from rules.common.slash_commands import Chat
from rules.common.turns.moves import RollInitiative
from rules.engine.forms import form_for
from rules.ui.cards import Who
from rules.values.audience import Seat
from rules.values.words import folded
from tests.rules.table import ANA, BEN, CAST, GM, refused

ZOE = Seat("seat-zoe", "Zoë", "player")


@pytest.mark.parametrize(
    "line",
    [
        "／w Ben secret",
        "/w Ben\u3000secret",
        "／ｗ\u3000Ｂｅｎ：secret",
        "\u200f/w Ben secret",
        "/w “Ben” secret",
    ],
)
def test_a_whisper_typed_on_any_keyboard_is_a_whisper(table, line):
    said = table.play(Chat(text=line), by=ANA)
    assert said.told(BEN) == ["Ana whispers to Ben: secret"]
    assert said.told(GM) == []


@pytest.mark.parametrize("words", ["can I use my d6 here?", "d6 or d8?", "2 orcs, and a d6 each", "ask @bob"])
def test_a_die_that_is_only_mentioned_to_the_gm_is_text(table, words):
    assert table.play(Chat(text=f"/gm {words}"), by=ANA).told() == [f"Ana whispers to the GM: {words}"]


@pytest.mark.parametrize("words", ["Old Mill", "12 Monkeys", "3rd floor", "Room d4"])
def test_words_in_double_brackets_are_a_link_and_no_dice(table, words):
    assert table.play(Chat(text=f"to [[{words}]] [[]]"), by=ANA).told(BEN) == [f"Ana: to {words} [[]]"]


def test_words_and_dice_in_brackets_mix(table):
    said = table.play(Chat(text="[[Old Mill]] is [[1d6]] + [[2*3]] away"), by=ANA, dice=[4])
    assert said.told(BEN) == ["Ana: Old Mill is 4 + 6 away"]


@pytest.mark.parametrize("line", ["/gm 4d6r1", "[[4d6r1]]", "[[2W6]]"])
def test_mistyped_dice_are_still_explained(table, line):
    with refused("bad_expression"):
        table.play(Chat(text=line), by=ANA)


@pytest.mark.parametrize(
    ("typed", "name"), [("lukasz", "Łukasz"), ("tresor", "Trésor"), ("SOREN", "Søren"), ("aevar", "Ævar")]
)
def test_names_fold_alike(typed, name):
    assert folded(typed) == folded(name)


def test_other_scripts_keep_their_letters():
    assert folded("Дом 龙") == "дом 龙"


def test_a_whisper_finds_a_name_without_its_accent(table):
    table.reseat(*CAST, ZOE)
    assert table.play(Chat(text="/w Zoe hello"), by=ANA).told(ZOE) == ["Ana whispers to Zoë: hello"]


def test_between_two_names_that_fold_alike_the_spelling_decides(table):
    table.reseat(*CAST, ZOE, Seat("seat-zoe-2", "Zoe", "player"))
    assert table.play(Chat(text="/w zoe hello"), by=ANA).told(ZOE) == []
    assert table.play(Chat(text="/w zoë hello"), by=ANA).told(ZOE) == ["Ana whispers to Zoë: hello"]


def test_a_table_and_a_value_are_found_without_their_accents(table, ash):
    table.send("add_roll_table", {"name": "Trésor", "text": "Gem"})
    table.play(Paste(text="Dextérité 3"), character=ash)
    assert table.play(Chat(text="/table tresor")).result == "Gem"
    assert table.play(Roll(expression="@dexterite"), character=ash).total == 3


@pytest.mark.parametrize(
    ("typed", "faces", "how", "other"),
    [
        ("d66", [60], "one die with 66 sides", "1d6*10+1d6"),
        ("1d666+1 # loot", [59], "one die with 666 sides", "(1d6*100+1d6*10+1d6)+1 # loot"),
        ("2d6 ie", [6, 6], "read as a comment", "2d6!"),
    ],
)
def test_a_roll_with_two_readings_says_which_it_took_and_offers_the_other(table, typed, faces, how, other):
    roll = table.play(Roll(expression=typed), by=ANA, dice=faces, audience="gm")
    assert how in table.lines(roll)["Note"]
    assert roll.rolled.other_readings == (other,)
    again = table.play(RollAgain(seq=roll.seq, expression=other), by=ANA)
    assert again.expression == other
    assert again.told(BEN) == []


@pytest.mark.parametrize(
    ("typed", "offers"),
    [("2W6", ["2d6"]), ("1к20+3", ["1d20+3"]), ("12dFu", None), ("4d20min-12", None), ("3dx", None)],
)
def test_an_offer_never_changes_the_dice(typed, offers):
    with refused("bad_expression") as caught:
        dice.check(typed)
    assert caught.value.detail.get("offers") == offers


def test_a_pasted_track_is_added(table, ash):
    table.play(Paste(text="Trauma 0/4"), by=ANA, character=ash)
    assert [(track.name, track.current, track.maximum) for track in table[ash].tracks] == [("Trauma", 0, 4)]
    with refused("not_understood", "above its maximum"):
        table.play(Paste(text="Stress 5/4"), by=ANA, character=ash)


@pytest.mark.parametrize(("own", "total"), [("+2", 12), ("−1", 9), ("2", 2)])
def test_an_initiative_with_a_sign_adds_to_the_campaigns_roll(table, ash, own, total):
    table.edit("options", "initiative", "1d20 # for the order")
    table.edit(ash, "initiative", own)
    assert table.play(RollInitiative(), character=ash, dice=[10] if own != "2" else []).total == total


def test_a_request_names_whose_sheet_lacks_a_value(table, ash, birch):
    table.play(Paste(text="Strength 3"), character=ash)
    with refused("bad_expression", "Birch cannot roll that. There is no value called @strength."):
        table.play(Request(args={"expression": "1d20+@strength"}))


@pytest.mark.parametrize("secrecy", ["all", "blind"])
def test_the_answer_to_a_request_says_what_it_was_for(table, ash, secrecy):
    table.play(Request(args={"expression": "1d20"}, note="Force the door", secrecy=secrecy))
    answer = table.tap(table.offers(ANA)[0].controls[0], by=ANA)
    if secrecy == "blind":
        answer = table.send("reveal", {"seq": answer.seq})
    assert table.lines(answer, BEN)["Asked for"] == "Force the door"


def test_a_sheet_and_its_duplicates_have_different_names_even_in_short(table):
    ash = table.pc("Ash Vale")
    first = table.play(Duplicate(), by=ANA, character=ash).document
    second = table.play(Duplicate(), by=ANA, character=first).document
    short = [Who.of(table[id], table.state).short_name for id in (ash, first, second)]
    assert short == ["Ash", "Ash (copy)", "Ash (copy 2)"]


def test_two_characters_with_one_first_name_are_asked_by_their_full_names(table):
    table.pc("Sam Hill"), table.pc("Sam Wise", BEN), table.pc("Ash Vale")
    who = form_for(table.view(), Request().order()).fields[0][1]
    assert [name for _, name in who.choices] == ["Sam Hill", "Sam Wise", "Ash"]


def test_reprice_opens_on_the_price_that_was_paid(fated, hero):
    fated.send("justify_item", {"name": "Rope"}, by=ANA, character=hero)
    reprice = fated.buttons(GM)["Reprice"]
    order = fated.game.moves[reprice.move](**json.loads(reprice.args)).order()
    form = form_for(fated.view(), order, ask=reprice.ask, recalled=fated.commands[-1])
    assert [field.value for _, field in form.fields] == [1]


def test_a_misspelt_field_is_an_error(ash):
    with pytest.raises(TypeError, match="no field nmae"):
        ash.but(nmae="Ash")
