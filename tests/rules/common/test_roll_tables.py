from collections import Counter

import pytest

from rules.common.roll_tables import drafts, editing
from rules.common.roll_tables.editing import (
    AddRollTable,
    EditRollTable,
    PutBack,
    RemoveRollTable,
    ShareRollTable,
)
from rules.common.roll_tables.rolling import RollOnTable
from rules.common.slash_commands import Chat
from rules.engine.blind import Reveal
from tests.rules.table import ANA, BEN, refused

ROAD = "1-3 Wolves\n4-5 [[2d6]] bandits\n6 A dragon"


def add(table, text=ROAD, *, shared=False, **settings):
    id = table.play(AddRollTable(name="The road", text=text, **settings)).document
    if shared:
        table.play(ShareRollTable(roll_table=id))
    return id


def roll(table, id, *faces, modifier=0, **how):
    return table.play(RollOnTable(roll_table=id, modifier=modifier), dice=faces, **how)


def test_each_face_gives_its_range_and_inline_dice_are_rolled(table):
    road = add(table)
    assert [roll(table, road, face).result for face in (1, 3, 6)] == ["Wolves", "Wolves", "A dragon"]
    card = table.card(roll(table, road, 4, 2, 5))
    assert (card.title, card.outcome, card.detail) == ("on The road", "7 bandits", "4 on d6")
    with refused("dice_needed", "2 × d6"):
        roll(table, road, 4)


def test_a_long_entry_has_a_headline_and_is_given_whole(table):
    story = "The ferryman wants a secret, and will know if it is not yours to give."
    card = table.card(roll(table, add(table, story)))
    assert (card.outcome[:12], card.outcome[-1], card.text) == ("The ferryman", "…", story)


def test_an_entry_takes_as_many_faces_as_its_weight(table):
    loot = add(table, "Rope (weight 3)\nLamp\nGem (weight 2)")
    assert Counter(roll(table, loot, face).result for face in range(1, 7)) == {"Rope": 3, "Lamp": 1, "Gem": 2}
    with refused("invalid", "no modifier"):
        roll(table, loot, 1, modifier=1)


@pytest.mark.parametrize(
    ("text", "faces", "modifier", "result"),
    [
        ("2-6 Low\n7 Seven\n8-12 High", (3, 4), 0, "Seven"),
        ("11-36 Low\n41-66 High", (4, 1), 0, "High"),
        ("01-99 Low\n00 Top", (100,), 0, "Top"),
        ("00-04 Bottom\n05-99 Rest", (100,), 0, "Bottom"),
        ("00-04 Bottom\n05-99 Rest", (5,), 0, "Rest"),
        ("d6\n1-6 Usual\n7+ Beyond", (6,), 9, "Beyond"),
        (ROAD, (1,), -5, "Wolves"),
    ],
)
def test_dice_are_read_as_the_table_means_them(table, text, faces, modifier, result):
    assert roll(table, add(table, text), *faces, modifier=modifier).result == result


def test_without_replacement_each_entry_comes_up_once_until_it_is_put_back(table):
    names = add(table, "Ash\nBirch\nCedar", once_each=True)
    drawn = [table.play(RollOnTable(roll_table=names)).result for _ in range(3)]
    assert sorted(drawn) == ["Ash", "Birch", "Cedar"]
    with refused("table_empty"):
        roll(table, names)
    table.play(PutBack(roll_table=names, entry=table[names].entries[1].id))
    assert roll(table, names).result == "Birch"
    table.play(PutBack(roll_table=names))
    assert len(table[names].chances()) == 3


def test_a_drawn_range_is_rolled_again_and_in_the_end_picked_from_what_is_left(table):
    id = add(table, "2-7 Low\n8-11 High\n12 Top", once_each=True)
    roll(table, id, 1, 1)
    again = roll(table, id, 3, 4, 6, 6)
    assert (again.result, table.card(again).working[0].text) == ("Top", "7")
    table.undo(again)
    assert [(entry.text, ways) for entry, ways in table[id].chances()] == [("High", 14), ("Top", 1)]
    assert roll(table, id, *[1] * 6, 15).result == "Top"


def test_an_earlier_draw_can_be_undone_and_editing_keeps_the_others_out(table):
    names = add(table, "Ash\nBirch\nCedar", once_each=True)
    first, _ = roll(table, names, 1), roll(table, names, 1)
    table.undo(first)
    table.play(EditRollTable(roll_table=names, name="Names", text="Oak\nBirch\nAsh", once_each=True))
    assert [entry.text for entry, _ in table[names].chances()] == ["Oak", "Ash"]


def test_players_learn_nothing_of_a_secret_table_but_a_result_rolled_in_the_open(table):
    road = add(table, once_each=True)
    with refused("not_found"):
        roll(table, road, 1, by=ANA)
    assert roll(table, road, 6, audience="gm").told(ANA) == []
    public = roll(table, road, 1)
    assert public.told(ANA)[0].endswith("rolled 1 on a table: Wolves")
    table.undo(public)
    table.play(PutBack(roll_table=road))
    table.undo(table.play(RemoveRollTable(roll_table=road)))
    for secret in ("The road", "dragon", "bandits", road):
        assert secret not in table.received(ANA)


def test_players_roll_on_a_shared_table_but_cannot_read_or_change_it(table):
    road = add(table, shared=True)
    assert roll(table, road, 2, by=ANA).told(BEN) == ["Ana rolled 2 on The road: Wolves"]
    assert "dragon" not in table.received(ANA)
    with refused("forbidden"):
        table.play(RemoveRollTable(roll_table=road), by=ANA)


def test_a_slash_command_finds_a_table_by_part_of_its_name_among_those_that_the_seat_sees(table):
    add(table, shared=True)
    table.play(AddRollTable(name="Road traitors", text="The cook"))
    assert table.play(Chat(text="/table ROAD"), by=ANA, dice=[6]).result == "A dragon"
    assert table.play(Chat(text="/table trait"), audience="gm").told(ANA) == []
    with refused("not_found"):
        table.play(Chat(text="/table traitors"), by=ANA)
    with refused("ambiguous"):
        table.play(Chat(text="/table road"))
    with refused("invalid", "whispered"):
        table.play(Chat(text="/table trait", to=(ANA.id,)))


def test_a_blind_draw_takes_its_entry_out_at_once_and_shows_it_when_revealed(table):
    road = add(table, shared=True, once_each=True)
    blind = roll(table, road, 6, by=ANA, audience="blind")
    assert "dragon" not in table.received(ANA)
    assert table[road].entries[-1].drawn
    table.play(Reveal(seq=blind.seq))
    assert "dragon" in table.received(ANA)
    assert table[road].entries[-1].drawn


def test_three_blind_draws_give_three_entries_and_are_revealed_in_any_order(table):
    loot = table.send(
        "add_roll_table", {"name": "Loot", "text": "Rope\nLamp\nGem", "once_each": True}
    ).document
    draws = [
        table.send("roll_on_table", {"roll_table": loot}, audience="blind", dice=dice)
        for dice in ([1], [1], [])
    ]
    revealed = [table.play(Reveal(seq=draw.seq)).result for draw in reversed(draws)]
    assert revealed == ["Gem", "Lamp", "Rope"]


def test_undoing_a_blind_draw_puts_its_entry_back(table):
    road = add(table, once_each=True)
    table.undo(roll(table, road, 6, audience="blind"))
    assert not any(entry.drawn for entry in table[road].entries)


@pytest.mark.parametrize(
    "text",
    [
        ROAD,
        "00-04 a\n05-99 - 3 b",
        "3 goblins (weight 2)\nOdd (weight 4) (weight 1)\n- - 1. x",
        "d4\n-2 to 0: a\n1+ b",
    ],
)
def test_saving_a_table_as_it_is_offered_for_editing_changes_nothing(table, text):
    before = table[add(table, text)]
    written, numbers = drafts.write(before)
    table.play(
        EditRollTable(roll_table=before.id, name=before.name, text=written, numbers=numbers, dice=before.dice)
    )
    assert table[before.id] == before


def test_a_campaign_has_only_so_many_tables(table, monkeypatch):
    monkeypatch.setattr(editing, "MOST_TABLES", 1)
    add(table)
    with refused("limit"):
        add(table)


def test_sharing_again_or_putting_back_what_is_there_changes_nothing(table):
    road = add(table, shared=True)
    assert table.play(ShareRollTable(roll_table=road)).told() == ["Nothing changed."]
    with refused("settled"):
        table.play(PutBack(roll_table=road))
    with refused("forbidden", "The road is not yours"):
        table.send("set_picture", {"document": road}, by=ANA)


def test_a_secret_npcs_roll_on_a_table_shows_its_result_and_no_dice(table):
    ogre = table.npc("Ogre", {"secret": True})
    card = table.card(roll(table, add(table, shared=True), 6, character=ogre), ANA)
    assert (card.outcome, card.dice, card.detail) == ("A dragon", (), "")
