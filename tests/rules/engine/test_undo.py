from dataclasses import replace

import pytest

from rules.common.editing import AddItem, RemoveItem
from rules.common.rolling import Roll, RollAgain
from rules.common.scenes import AddToScene, RemoveFromScene
from rules.common.slash_commands import Chat
from rules.core.past import Change
from rules.engine.approval import Review
from rules.engine.changes import reverse
from rules.engine.undo import Amend
from tests.rules.fate import FAILS, SUCCEEDS, control, fate_roll, offered
from tests.rules.table import ANA, BEN, GM, refused

D6 = Roll(expression="1d6")


def test_undo_puts_back_one_field_and_leaves_the_rest(table, ash):
    hurt = table.edit(ash, "hit_points.current", 4)
    table.edit(ash, "concept", "Thief")
    assert table.undo(hurt).told(ANA) == ["Gale undid: Ash: Health 10 → 4"]
    assert (table[ash].hit_points.current, table[ash].concept) == (10, "Thief")
    with refused("settled"):
        table.undo(hurt)


def test_a_removed_item_returns_to_its_place(table, ash):
    for name in "ABC":
        table.play(AddItem(document=ash.id, path="numbers", values={"name": name}))
    before = table[ash]
    table.undo(table.play(RemoveItem(document=ash.id, path=f"numbers.{before.numbers[1].id}")))
    assert table[ash] == before


def test_undo_names_what_is_in_the_way_and_can_take_that_too(table, ash):
    first = table.edit(ash, "hit_points.current", 7)
    table.edit(ash, "concept", "Thief")
    table.edit(ash, "hit_points.current", 2)
    with refused("in_the_way", "Health 7 → 2") as caught:
        table.undo(first)
    assert caught.value.detail["retry"] == {"label": "Undo that too", "args": {"cascade": True}}
    table.undo(first, cascade=True)
    assert (table[ash].hit_points.current, table[ash].concept) == (10, "Thief")


def test_a_character_with_an_open_roll_goes_only_with_that_roll(fated, failure):
    made = fated.commands[1]
    with refused("in_the_way"):
        fated.undo(made)
    fated.undo(made, cascade=True)
    assert {document.kind for document in fated.state.documents.values()} == {"options", "scene"}


def test_undo_does_not_bring_back_a_place_for_an_npc_that_is_gone(table):
    made = table.send("create_npc", {"name": "Ogre", "enter": False})
    table.play(AddToScene(), character=made.document)
    left = table.play(RemoveFromScene(), character=made.document)
    table.undo(made)
    with refused("in_the_way"):
        table.undo(left)


def test_an_undo_whose_result_is_invalid_is_refused(table, ash):
    table.play(AddItem(document=ash.id, path="numbers", values={"name": "Vigor"}))
    removed = table.play(RemoveItem(document=ash.id, path=f"numbers.{table[ash].numbers[0].id}"))
    table.play(AddItem(document=ash.id, path="numbers", values={"name": "Vigor"}))
    with refused("in_the_way", "already a number"):
        table.undo(removed)


def test_a_player_takes_back_only_their_own_last_diceless_move(table, ash):
    first, last = (table.edit(ash, path, "x", by=ANA) for path in ("name", "concept"))
    for played, seat in ((first, ANA), (last, BEN)):
        with refused("forbidden"):
            table.undo(played, by=seat)
    table.undo(last, by=ANA)
    assert table[ash].concept == ""
    with refused("forbidden"):
        table.undo(table.play(D6, by=ANA), by=ANA)


def test_a_player_is_not_told_what_is_in_the_way(table, ash):
    mine = table.edit(ash, "concept", "Thief", by=ANA)
    table.edit(ash, "concept", "Spy")
    with refused("in_the_way", "Ask the GM"):
        table.undo(mine, by=ANA, cascade=True)


def test_undoing_a_secret_tells_no_player(table, ash):
    secrets = (table.edit(ash, "gm_notes", "Changeling"), table.play(D6, by=BEN, audience="blind"))
    assert [table.undo(played).told(ANA) for played in secrets] == [[], []]


def test_talk_cannot_be_undone(table):
    with refused("not_undoable"):
        table.undo(table.play(Chat(text="Oops"), by=ANA))


@pytest.mark.parametrize(
    ("expression", "extra", "total"), [("2d6+1", None, 10), ("1d6", None, 4), ("3d6", [2], 11)]
)
@pytest.mark.parametrize("move", [Roll(expression="2d6"), Chat(text="/roll 2d6")])
def test_amending_keeps_the_faces_adds_extra_and_drops_surplus(table, move, expression, extra, total):
    roll = table.play(move, by=ANA, dice=[4, 5])
    again = table.play(Amend(seq=roll.seq, args={"expression": expression}), dice=extra).events(BEN)[-1]
    assert (again.who.name, again.total) == ("Ana", total)


@pytest.mark.parametrize("audience", ["gm", "blind"])
def test_an_amended_roll_keeps_its_secrecy(table, audience):
    roll = table.play(D6, by=ANA, audience=audience)
    assert table.play(Amend(seq=roll.seq, args={"expression": "1d6+1"})).told(BEN) == []


def test_a_repeated_roll_can_be_amended(table):
    again = table.play(RollAgain(seq=table.play(D6, by=ANA).seq), by=ANA, dice=[3])
    assert table.play(Amend(seq=again.seq, args={"expression": "1d6+1"})).events()[-1].total == 4


def test_a_bad_amendment_leaves_the_roll_standing(fated, failure):
    with refused("invalid", "Difficulty"):
        fated.play(Amend(seq=failure.seq, args={"difficulty": "hard"}))
    assert offered(fated, ANA) == ["Hubris"]


def test_undoing_an_answer_reopens_the_roll(fated, failure):
    before = fated.state
    fated.undo(fated.tap(control(fated, ANA, "Give in"), by=ANA, dice=SUCCEEDS))
    assert fated.state == before


@pytest.mark.parametrize("ended_by", ["accepting", "its scene"])
def test_undo_reopens_the_roll_of_an_npc_outside_the_scene(fated, ended_by):
    crypt = fated.send("prepare_scene", {"name": "Crypt"}).document
    fate_roll(fated, fated.send("create_npc", {"name": "Lich", "scene": crypt}).document, FAILS, by=GM)
    before = fated.state
    accept = control(fated, GM, "Accept")
    fated.undo(fated.tap(accept) if ended_by == "accepting" else fated.send("start_scene", {"scene": crypt}))
    assert fated.state == before


def test_a_dismissed_prompt_can_be_brought_back(fated, failure):
    before = fated.state
    dismissed = fated.send("dismiss", {"prompt": max(before.documents.keys() - {"options"})})
    assert offered(fated, ANA) == []
    assert "Nothing changed." not in dismissed.told(GM)
    fated.undo(dismissed)
    assert fated.state == before


def test_there_is_nothing_to_undo_beyond_the_log(table):
    with refused("not_found"):
        table.send("undo", {"seq": 999})


def test_nothing_is_undone_from_under_what_cannot_be(table, ash):
    hurt = table.edit(ash, "hit_points.current", 4)
    table.edit(ash, "hit_points.current", 3)
    table.commands[-1] = replace(table.commands[-1], undoable=False)
    with refused("in_the_way", "1 later move") as caught:
        table.undo(hurt)
    assert "retry" not in caught.value.detail
    with refused("in_the_way", "cannot be undone has happened since"):
        table.undo(hurt, cascade=True)


def test_undo_never_leaves_two_scenes_in_play_or_none(table):
    tower = table.send("prepare_scene", {"name": "Tower"}).document
    table.send("start_scene", {"scene": tower})
    stopped = next(change for change in table.commands[-1].changes if change.document != tower)
    table.commands[-1] = replace(table.commands[-1], changes=(stopped,))
    with refused("in_the_way", "The scene has changed"):
        table.send("undo", {"seq": table.commands[-1].seq})


def test_a_reminder_about_a_character_goes_when_their_making_is_undone(table):
    made = table.send("create_character", {"name": "Ash"})
    reminder = Review(id="review", card="card", character=made.document, title="Price", text="", note="")
    table.state = table.state.having([reminder])
    table.undo(made)
    assert not table.state.all(Review)


def test_a_change_stored_before_a_list_member_gained_a_field_is_still_undone():
    tree = {"scene": {"spots": [{"verse": 1, "added_later": []}]}}
    stored = Change(kind="scene", path=("scene", "spots"), before=[], after=[{"verse": 1}])
    assert reverse(tree, stored)
    assert tree == {"scene": {"spots": []}}
