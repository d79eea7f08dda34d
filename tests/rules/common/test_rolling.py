import pytest

from rules.common.editing import AddItem
from rules.common.rolling import ForgetRoll, Roll, RollAgain, SaveRoll
from rules.common.sheets.creating import SetHidden
from rules.common.slash_commands import Chat
from rules.core.commands import Order
from rules.dice.source import Die, TypedDice
from rules.engine.blind import Reveal
from rules.engine.forms import form_for
from rules.registry import GAMES
from rules.values import limits
from tests.rules.fate import FAILS, fate_roll, offered
from tests.rules.table import ANA, BEN, GM, SPECTATOR, MemoryTable, refused

BIG = Roll(expression="1d1000000")


def test_a_roll_reports_its_total_and_the_expression_as_typed(table):
    roll = table.play(Roll(expression="2d6 + 3 # stab"), by=ANA, dice=[4, 2])
    assert (roll.total, roll.expression) == (9, "2d6 + 3 # stab")
    assert roll.posted[0].typed
    assert not table.play(BIG).posted[0].typed


def test_a_roll_uses_the_sheets_numbers(table, ash):
    table.play(AddItem(document=ash.id, path="numbers", values={"name": "Vigor", "value": 3}), by=ANA)
    assert table.play(Roll(expression="1d6+@vigor"), by=ANA, character=ash, dice=[2]).total == 5


@pytest.mark.parametrize(
    ("dice", "code"), [([3], "dice_needed"), ([3, 3, 3], "too_many_dice"), ([3, 7], "impossible_face")]
)
def test_typed_faces_must_fit(table, dice, code):
    with refused(code):
        table.play(Roll(expression="2d6"), by=ANA, dice=dice)


def test_a_symbol_die_is_asked_for_with_its_symbols():
    with refused("dice_needed") as caught:
        TypedDice([]).roll_many(Die("Coin", 2, symbols=("sun", "moon")), 3)
    assert caught.value.detail["die"] == {
        "name": "Coin",
        "low": 1,
        "high": 2,
        "count": 3,
        "symbols": ["sun", "moon"],
    }


def test_with_real_dice_off_only_the_gm_types_faces(table):
    table.edit("options", "typed_dice", False)
    with refused("typed_dice_off"):
        table.play(BIG, by=ANA, dice=[1])
    assert table.play(BIG, dice=[1]).total == 1


def test_a_huge_roll_names_the_limit(table):
    with refused("limit", "1,000"):
        table.play(Roll(expression="100000000d20"), by=ANA)


def test_a_roll_for_the_gm_reaches_its_roller_and_no_other_player(table):
    table.play(BIG, by=ANA, audience="gm", dice=[987654])
    assert ["987654" in table.received(seat) for seat in (GM, ANA, BEN, SPECTATOR)] == [1, 1, 0, 0]


def test_what_a_hidden_npc_did_is_not_kept_for_a_gm_who_steps_down(table):
    roll = table.play(BIG, character=table.npc("Spy", hidden=True))
    assert roll.posted[0].audience.seats == ()


@pytest.mark.parametrize(
    ("first", "again", "told"), [("gm", "all", "gm"), ("all", "gm", "gm"), ("gm", "blind", "blind")]
)
def test_rolling_again_takes_the_greater_secrecy(table, first, again, told):
    roll = table.play(BIG, by=ANA, audience=first)
    table.play(RollAgain(seq=roll.seq), by=ANA, audience=again, dice=[987654])
    assert ["987654" in table.received(seat) for seat in (GM, ANA, BEN)] == [True, told == "gm", False]


def test_only_its_roller_can_repeat_a_roll(table):
    roll = table.play(BIG, by=ANA, audience="gm")
    with refused("not_found"):
        table.play(RollAgain(seq=roll.seq), by=BEN)


def test_saved_rolls_are_a_seats_own(table):
    table.play(SaveRoll(expression="3d6", name="Fireball"), by=ANA)
    (saved,) = [document for document in table.state.documents.values() if document.kind == "saved_roll"]
    assert "Fireball" not in table.received(BEN)
    with refused("not_found"):
        table.play(ForgetRoll(roll=saved.id), by=BEN)
    table.play(ForgetRoll(roll=saved.id), by=ANA)
    assert saved.id not in table.state.documents


def test_a_bad_formula_is_not_saved(table):
    with refused("invalid"):
        table.send("save_roll", {"expression": "2d6+"}, by=ANA)


@pytest.mark.parametrize(
    ("move", "audience"),
    [
        (BIG, "blind"),
        (Chat(text="/blind 1d1000000"), "all"),
        (Chat(text="/roll 1d1000000"), "blind"),
        (Chat(text="I get [[1d1000000]]"), "blind"),
    ],
)
def test_only_the_gm_sees_a_blind_roll(table, move, audience):
    roll = table.play(move, by=ANA, audience=audience, dice=[987654])
    assert (roll.told(ANA), roll.told(BEN)) == (["Ana rolled blind."], [])
    assert ["987654" in table.received(seat) for seat in (GM, ANA, BEN)] == [True, False, False]


def test_a_blind_roll_that_its_dice_break_looks_like_any_other(table):
    rolls = [table.play(Roll(expression="1/(1d2-1)"), by=ANA, audience="blind") for _ in range(12)]
    assert {table.card(roll).text for roll in rolls} == {"", "That divides by zero."}
    assert [roll.told(ANA) for roll in rolls] == [["Ana rolled blind."]] * 12


def test_only_a_roll_can_be_blind(table):
    with refused("not_a_roll"):
        table.send("create_character", {"name": "Ash"}, by=ANA, audience="blind")


def test_a_blind_roll_has_no_consequences_until_it_is_revealed(fated, hero):
    before = fated.state
    roll = fate_roll(fated, hero, FAILS, audience="blind")
    assert fated.state == before
    revealed = fated.play(Reveal(seq=roll.seq))
    assert revealed.events(BEN)[0].outcome == "failure"
    assert offered(fated, ANA) == ["Hubris"]


def test_a_reveal_is_the_gms_happens_once_and_cannot_be_undone(table):
    roll = table.play(BIG, by=ANA, audience="blind")
    with refused("forbidden"):
        table.play(Reveal(seq=roll.seq), by=ANA)
    revealed = table.play(Reveal(seq=roll.seq))
    with refused("settled"):
        table.play(Reveal(seq=roll.seq))
    with refused("not_undoable"):
        table.undo(revealed)


def test_a_roll_that_now_differs_can_be_revealed_as_it_was(table, ash):
    roll = table.play(Roll(expression="1d6+@health"), by=ANA, character=ash, audience="blind", dice=[2])
    table.edit(ash, "hit_points.current", 5)
    with refused("differs", "7") as caught:
        table.play(Reveal(seq=roll.seq))
    revealed = table.play(Reveal(seq=roll.seq, **caught.value.detail["retry"]["args"]))
    assert table.card(revealed, BEN).outcome == "12"


@pytest.mark.parametrize("consequences", [True, False])
def test_a_reveal_does_not_give_away_an_npc_hidden_since(table, consequences):
    spy = table.npc("Spy")
    roll = table.play(BIG, character=spy, audience="blind")
    table.play(SetHidden(hidden=True), character=spy)
    revealed = table.play(Reveal(seq=roll.seq, consequences=consequences))
    assert revealed.told(ANA) == []
    assert "Everyone" not in revealed.told(GM)[-1]


@pytest.mark.parametrize("consequences", [True, False])
def test_a_reveal_keeps_the_working_of_an_npc_made_secret_since(table, consequences):
    ogre = table.npc("Ogre")
    roll = table.play(Roll(expression="1d6+4171"), character=ogre, audience="blind", dice=[2])
    table.edit(ogre, "secret", True)
    assert table.play(Reveal(seq=roll.seq, consequences=consequences)).told(ANA)[0] == "Ogre rolled: 4173."
    assert "4171" not in table.received(ANA)


def test_a_secret_npcs_open_roll_is_the_gms_alone(fated):
    roll = fate_roll(fated, fated.npc("Ogre", {"secret": True}), FAILS, by=GM)
    assert roll.id in fated.view(GM).state.documents
    assert roll.id not in fated.view(ANA).state.documents


def test_a_seat_saves_only_so_many_rolls(table):
    for _ in range(limits.SAVED_ROLLS):
        table.send("save_roll", {"expression": "1d6"}, by=ANA)
    with refused("limit"):
        table.send("save_roll", {"expression": "1d6"}, by=ANA)


def test_a_secret_npcs_card_has_its_total_alone(table):
    roll = table.play(Roll(expression="1d6+4"), character=table.npc("Ogre", {"secret": True}), dice=[2])
    card = table.card(roll, ANA)
    assert (card.outcome, card.dice, card.working) == ("6", (), ())


def test_a_blind_roll_is_still_told_of_a_mistake_that_needs_no_dice(table):
    with refused("bad_expression"):
        table.play(Roll(expression="1d6+"), by=ANA, audience="blind")


def test_only_a_blind_roll_is_revealed(table):
    with refused("not_found"):
        table.play(Reveal(seq=table.play(BIG).seq))


def test_a_blind_roll_whose_roller_is_gone_can_be_revealed_only_as_it_was(table):
    copy = table.send("add_to_scene", {"copies": 1}, character=table.npc("Wolf")).document
    roll = table.play(BIG, character=copy, audience="blind")
    table.send("remove_from_scene", character=copy)
    with refused("differs", "The character is gone"):
        table.play(Reveal(seq=roll.seq))


def test_a_blind_roll_that_would_now_take_other_dice_differs(table, ash):
    roll = table.play(Roll(expression="(@health)d2"), character=ash, audience="blind")
    table.edit(ash, "hit_points.maximum", 11)
    with refused("differs", "other dice"):
        table.play(Reveal(seq=roll.seq))


def test_a_reveal_without_consequences_shows_the_roll_and_not_what_followed():
    fight = MemoryTable(GAMES["flare-fall"])
    spy, wolf = fight.npc("Spy", hidden=True), fight.npc("Wolf")
    roll = fight.send("taunt", {"target": wolf.id}, character=spy, audience="blind", dice=[12, 12])
    assert "Spy is no longer hidden." in [result.text for result in roll.results]
    assert "no longer hidden" not in " ".join(fight.play(Reveal(seq=roll.seq, consequences=False)).told())
    assert fight[spy].hidden


def test_a_request_shows_a_plain_blind_roll_once_it_is_revealed(table, ash):
    request = table.send("request_roll", {"args": {"expression": "1d6"}, "secrecy": "blind"})
    table.play(Reveal(seq=table.tap(table.offers(ANA)[0].controls[0], by=ANA, dice=[4]).seq))
    assert table.card(request, ANA).working[0].text == "4 · 1d6"


def test_amending_asks_again_for_the_rolls_own_arguments(table):
    roll = table.play(Roll(expression="1d6+1"))
    form = form_for(table.view(), Order(move="amend", args={"seq": roll.seq}), recalled=table.commands[-1])
    assert (form.fields[0][0], form.fields[0][1].value) == ("args", "1d6+1")
