"""The audience comes from the state that a command leaves, and the mode that its sender chose."""

import pytest

from rules.common.maps.drawing import AddMap
from rules.common.requests import Request
from rules.common.rolling import Roll, RollAgain
from rules.common.scenes import AddToScene, RemoveFromScene
from rules.common.slash_commands import Chat
from rules.common.turns.moves import BeginTurns, RollInitiative
from rules.engine.blind import BlindResult, Reveal
from rules.engine.undo import Amend
from rules.registry import GAMES
from tests.rules.table import ANA, BEN, CAST, GM, MemoryTable, refused

FACE = 7777


def shown_the_die(table):
    return [
        seat.name for seat in CAST if str(FACE) in str([event.sentence() for event in table.events(seat)])
    ]


@pytest.mark.parametrize("slug", GAMES)
def test_an_npc_that_enters_under_fog_is_not_announced(slug):
    table = MemoryTable(GAMES[slug])
    table.play(AddMap(fogged=True))
    queen = table.npc("Vampire Queen")
    table.play(AddToScene(copies=2, hidden=False), character=queen)
    assert "Vampire" in table.received(GM)
    assert "Vampire" not in table.received(ANA)


def test_those_who_saw_an_npc_hear_that_it_leaves(table):
    ogre = table.npc("Ogre")
    assert table.play(RemoveFromScene(), character=ogre).told(ANA) == ["Ogre leaves Opening scene."]


def ask_and_answer(table, ash, **how):
    table.play(Request(args={"expression": "1d9999"}))
    return table.send(
        "answer_request", {"prompt": table.state.all(table.game.documents["roll_request"])[0].id}, **how
    )


def roll_again(table, ash, **how):
    return table.play(RollAgain(seq=table.play(Roll(expression="1d9999"), by=ANA, dice=[1]).seq), **how)


def roll_initiative(table, ash, **how):
    table.edit("options", "initiative", "1d9999")
    return table.play(RollInitiative(), character=ash, **how)


def saying(text):
    return lambda table, ash, **how: table.play(Chat(text=text), **how)


WAYS = {
    "a roll": lambda table, ash, **how: table.play(Roll(expression="1d9999"), **how),
    "/roll": saying("/roll 1d9999"),
    "/gm": saying("/gm 1d9999"),
    "inline": saying("I sneak [[1d9999]]"),
    "/me": saying("/me sneaks [[1d9999]]"),
    "a whisper to the GM": saying("/w gm I sneak [[1d9999]]"),
    "a request": ask_and_answer,
    "Roll again": roll_again,
    "initiative": roll_initiative,
}


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize(("mode", "seen_by"), [("gm", ["Gale", "Ana"]), ("blind", ["Gale"])])
def test_the_mode_holds_for_every_die(table, ash, way, mode, seen_by):
    WAYS[way](table, ash, by=ANA, dice=[FACE], mode=mode)
    assert shown_the_die(table) == seen_by


@pytest.mark.parametrize("how", [{"mode": "gm"}, {"mode": "blind"}, {"audience": "blind"}])
def test_the_mode_holds_for_the_dice_of_begin_turns_and_the_turns_still_begin(table, ash, how):
    table.edit("options", "initiative", "1d9999")
    begun = table.play(BeginTurns(), dice=[FACE], **how)
    assert shown_the_die(table) == ["Gale"]
    assert begun.told(BEN) == ["Round 1 · Ash’s turn"]


@pytest.mark.parametrize("mode", ["gm", "blind"])
def test_the_mode_leaves_words_and_diceless_moves_alone(table, mode):
    assert table.play(Chat(text="Hello"), by=ANA, mode=mode).told(BEN) == ["Ana: Hello"]
    assert table.send("create_npc", {"name": "Ogre"}, mode=mode).told(BEN) == ["Ogre enters Opening scene."]


def test_a_diceless_move_cannot_be_blind(table):
    with refused("not_a_roll"):
        table.send("create_npc", {"name": "Ogre"}, audience="blind")


def test_amending_a_private_roll_keeps_it_private(table):
    roll = table.play(Chat(text="/roll 1d9999"), by=ANA, dice=[FACE], mode="gm")
    table.play(Amend(seq=roll.seq, args={"label": "Stealth"}))
    assert shown_the_die(table) == ["Gale", "Ana"]


def test_a_gm_whose_own_rolls_are_private_can_still_reveal(table):
    table.play(Reveal(seq=table.play(Roll(expression="1d9999"), dice=[FACE], mode="blind").seq), mode="blind")
    assert len(shown_the_die(table)) == len(CAST)


def test_a_private_die_is_not_whispered_to_a_player_without_asking(table):
    with refused("not_in_the_open", "whispered to a player") as caught:
        table.play(Chat(text="/w Ben [[1d6]]"), by=ANA, mode="gm")
    assert caught.value.detail["retry"]["mode"] == "all"


@pytest.mark.parametrize("mode", ["gm", "blind"])
def test_a_private_die_does_not_land_on_a_public_card_without_asking(fated, failure, mode):
    with fated.refusing("not_in_the_open", "others would see") as caught:
        fated.send("hubris", {"roll": failure.id}, by=ANA, mode=mode)
    assert caught.value.detail["retry"]["label"] == "Roll it openly"


def test_a_roll_that_must_be_open_offers_to_be_made_so():
    table = MemoryTable(GAMES["afterhack"])
    wren, raider = table.pc("Wren"), table.npc("Raider")
    with refused("not_in_the_open") as caught:
        table.send("strike", {"target": raider.id}, character=wren, by=ANA, mode="gm")
    assert caught.value.detail["retry"]["mode"] == "all"


def test_a_blind_roll_that_was_stored_in_other_words_is_still_revealed(table):
    blind = table.play(Roll(expression="2d6"), by=ANA, dice=[3, 4], audience="blind")
    command, result = table.commands[-1], blind.results[0]
    reworded = result.but(text="Ana threw seven.", data=result.data | {"result": "seven"})
    assert isinstance(command.posted[0].event, BlindResult)
    object.__setattr__(command.posted[0], "event", command.posted[0].event.but(results=(reworded,)))
    assert table.play(Reveal(seq=blind.seq)).total == 7


def test_initiative_that_is_rolled_as_a_hidden_npc_does_not_name_it():
    table = MemoryTable(GAMES["infinity"])
    table.pc("Kit")
    table.send("next_turn", character=table.npc("Assassin", hidden=True))
    assert "Assassin" not in table.received(ANA)
