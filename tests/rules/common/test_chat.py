from dataclasses import replace

import pytest

from rules.common.chat import Say
from rules.common.slash_commands import Chat
from tests.rules.table import ANA, BEN, CAST, GM, SPECTATOR, refused

AWKWARD = 'D\'Arc "Ash" <b> & Co'


def hearers(played):
    return [seat for seat in CAST if played.events(seat)]


def test_everyone_hears_a_spectator(table):
    said = table.play(Say(text="Hello"), by=SPECTATOR)
    assert [said.told(seat) for seat in CAST] == [["Sam: Hello"]] * 4


def test_a_player_speaks_as_their_own_character_only(table, ash):
    assert table.play(Say(text="Hi"), by=ANA, character=ash).told(BEN) == ["Ash: Hi"]
    with refused("forbidden"):
        table.play(Say(text="Hi"), by=BEN, character=ash)


def test_an_inline_roll_has_one_value_for_everyone(table):
    said = table.play(Say(text="[[1d10]] hours, [[1d6[fire]]] burns"), by=ANA, dice=[7, 2])
    assert {table.card(said, seat).text for seat in CAST} == {"7 hours, 2 burns"}
    assert said.text == "[[1d10]] hours, [[1d6[fire]]] burns"


@pytest.mark.parametrize(("text", "saying"), [(" \n", "Type a message"), ("x" * 4001, "4,000")])
def test_an_empty_or_overlong_message_is_refused(table, text, saying):
    with refused("invalid", saying):
        table.send("say", {"text": text})


def test_a_whisper_between_players_is_kept_from_the_gm(table):
    assert hearers(table.play(Say(text="psst", to=(BEN.id,)), by=ANA)) == [ANA, BEN]


def test_a_whisper_to_a_stranger_is_refused(table):
    with refused("not_found"):
        table.play(Say(text="psst", to=("nobody",)), by=ANA)


def test_a_hidden_npc_speaks_only_to_the_gms_and_its_gm_is_told_so_first(table):
    spy = table.npc("Spy", hidden=True)
    with refused("hidden", "would not hear this"):
        table.play(Say(text="Boo"), character=spy)
    assert hearers(table.play(Say(text="Boo"), character=spy, audience="gm")) == [GM]
    with refused("hidden"):
        table.play(Say(text="Boo", to=(ANA.id,)), character=spy)


def test_a_secret_npcs_inline_roll_shows_its_result_and_not_its_sum(table):
    ogre = table.npc("Ogre", {"secret": True})
    said = table.play(Say(text="Take [[1d6+4171]]"), character=ogre, dice=[2])
    assert said.told(ANA) == ["Ogre: Take 4173"]
    assert "4171" not in table.received(ANA)


@pytest.mark.parametrize(
    ("line", "told", "heard_by"),
    [
        ("hello", "Ana: hello", CAST),
        ("/me waves", "Ana waves", CAST),
        ("/w Ben psst", "Ana whispers to Ben: psst", (ANA, BEN)),
        ("/W ben, psst", "Ana whispers to Ben: psst", (ANA, BEN)),
        ("/w Birch psst", "Ana whispers to Ben: psst", (ANA, BEN)),
        ("/w gm psst", "Ana whispers to Gale: psst", (GM, ANA)),
        ("/gm I hide", "Ana whispers to the GM: I hide", (GM, ANA)),
        ("/roll 1d1+2", "Ana rolled 1d1 + 2: 3.", CAST),
        ("/gm 1d1", "Ana rolled 1d1: 1.", (GM, ANA)),
        ("/blind 1d1", "Ana rolled blind.", (GM, ANA)),
    ],
)
def test_a_line_from_the_message_box(table, birch, line, told, heard_by):
    played = table.play(Chat(text=line), by=ANA)
    assert [text.replace(" + ", "+") for text in played.told(ANA)] == [told.replace(" + ", "+")]
    assert hearers(played) == list(heard_by)


def test_help_is_for_the_asker_alone(table):
    played = table.play(Chat(text="/help"), by=ANA)
    assert hearers(played) == [ANA]
    assert "/blind 2d6: Rolls for the GM alone" in played.told(ANA)
    assert len(table.card(played, ANA).working) == 11


def test_a_name_full_of_punctuation_can_be_whispered_to(table):
    table.reseat(GM, ANA, replace(BEN, name=AWKWARD))
    assert table.play(Chat(text=f"/w {AWKWARD} hi"), by=ANA).told(BEN) == [f"Ana whispers to {AWKWARD}: hi"]


def test_a_first_name_that_two_people_share_is_not_guessed_at(table):
    table.reseat(GM, ANA, replace(BEN, name="Jo Lee"), replace(SPECTATOR, name="Jo Kim"))
    with refused("ambiguous"):
        table.play(Chat(text="/w Jo hi"), by=ANA)
    assert hearers(table.play(Chat(text="/w Jo Lee hi"), by=ANA)) == [ANA, BEN]


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("/wisper Ben secret", "unknown_command"),
        ("/w Bem secret", "not_found"),
        ("/w Ben", "invalid"),
        ("/roll 21x 1d6", "limit"),
        ("/blind 2x 1d6", "invalid"),
    ],
)
def test_a_mistyped_command_is_never_said_aloud(table, line, code):
    with refused(code):
        table.play(Chat(text=line), by=ANA)


def test_a_repeated_roll_makes_a_card_each(table):
    played = table.play(Chat(text="/roll 3x 1d6"), by=ANA, dice=[4, 5, 6])
    assert [event.total for event in played.events(BEN)] == [4, 5, 6]
    assert len({posted.card for posted in played.posted}) == 3


def test_a_spectator_cannot_roll_by_slash_command(table):
    with refused("forbidden"):
        table.play(Chat(text="/roll 1d6"), by=SPECTATOR)


def test_a_roll_is_whispered_inside_a_message(table):
    with refused("invalid", "[[2d6]]"):
        table.send("chat", {"text": "/roll 2d6", "to": [BEN.id]}, by=ANA)


@pytest.mark.parametrize("start", ["/r ", "/gm 2x "])
def test_a_correction_is_offered_as_the_whole_line(table, start):
    with refused("bad_expression") as caught:
        table.send("chat", {"text": f"{start}(1d6+2"}, by=ANA)
    assert caught.value.detail["offers"] == [f"{start}(1d6+2)"]
