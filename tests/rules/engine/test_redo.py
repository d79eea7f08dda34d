from rules.common.rolling import Roll
from rules.common.turns.moves import BeginTurns
from rules.core.past import Past
from rules.engine.undo import Redo
from tests.rules.table import ANA, BEN, refused


def redo(table, undo, **how):
    return table.play(Redo(seq=undo.seq), **how)


def test_an_undo_is_redone_with_the_same_dice_and_can_be_undone_again(table, ash, birch):
    begun = table.play(BeginTurns(), dice=[3, 18])
    after = table.state
    undo = table.undo(begun)
    assert redo(table, undo).told(BEN)[0] == "Gale redid: Begin turns (3 entries)"
    assert table.state == after
    with refused("settled"):
        redo(table, undo)
    table.undo(begun)
    assert table.scene.round == 0


def test_undoing_one_of_several_rolls_names_the_whole_command(table, ash, birch):
    table.npc("Spy", hidden=True)
    undo = table.undo(table.play(BeginTurns(), dice=[3, 18, 1]))
    assert undo.told(BEN) == ["Gale undid: Begin turns (3 entries)"]


def test_a_cascade_is_redone_whole(table, ash):
    first = table.edit(ash, "concept", "Thief")
    table.edit(ash, "concept", "Spy")
    redo(table, table.undo(first, cascade=True))
    assert table[ash].concept == "Spy"


def test_a_redo_does_not_overwrite_a_later_change(table, ash):
    undo = table.undo(table.edit(ash, "concept", "Thief"))
    table.edit(ash, "concept", "Spy")
    with refused("in_the_way"):
        redo(table, undo)


def test_a_player_redoes_only_their_own_undo_and_only_at_once(table, ash):
    veto = table.undo(table.edit(ash, "concept", "Thief", by=ANA))
    with refused("not_found"):
        redo(table, veto, by=ANA)
    redo(table, table.undo(table.edit(ash, "concept", "Spy", by=ANA), by=ANA), by=ANA)
    own = table.undo(table.edit(ash, "concept", "Bard", by=ANA), by=ANA)
    table.npc("Ogre")
    with refused("in_the_way", "Ask the GM"):
        redo(table, own, by=ANA)


def test_only_an_undo_is_redone(table):
    with refused("not_found"):
        redo(table, table.play(Roll(expression="1d6")))


def test_redo_is_on_offer_until_something_else_is_done(table, ash):
    def on_offer():
        return Past(table._past(Roll(expression="1").order(), ANA).recent).last_undone()

    undo = table.undo(table.edit(ash, "concept", "Thief"))
    assert on_offer().undone_by == undo.seq
    table.npc("Ogre")
    assert on_offer() is None


def test_typing_leaves_a_players_undo_on_their_last_move_and_can_still_be_undone(table, ash):
    move, typing = table.edit(ash, "concept", "Thief", by=ANA), table.edit(ash, "notes", "A key", by=ANA)
    table.undo(move, by=ANA)
    assert table[ash].notes == "A key"
    table.undo(typing, by=ANA)
    assert table[ash].notes == ""
