"""An NPC's true name stays with the GMs until it is revealed."""

import pytest

from rules.common.clocks import Clock
from rules.common.nights import last_night
from rules.common.notes.moves import MergeNote, ShareNote, ShowNote
from rules.common.scenes import AddToScene, PrepareScene
from rules.common.sheets.aliases import RevealName, SetAlias
from rules.common.sheets.creating import CreateNpc
from rules.common.slash_commands import Chat
from rules.engine.blind import Reveal
from rules.values.art import art_of
from tests.rules.common.test_links import note, read, roll_table, said
from tests.rules.table import ANA, BEN, GM


@pytest.fixture
def vex(table):
    return table[table.play(CreateNpc(name="Vex", alias="Hooded stranger")).document]


def test_a_true_name_reaches_no_player_until_it_is_revealed(table, vex):
    letter = note(table, "Letter", "From [[Vex]], or [[vex|Vex]], or [[Vex|a friend]]", shared=True)
    table.play(AddToScene(copies=1), character=vex)
    assert said(table, "/as vex: I am [[Vex]]") == ("Hooded stranger: I am Hooded stranger", [vex.id])
    assert said(table, "[[Vex|A friend]] sent it") == ("Gale: A friend sent it", [])
    with table.refusing("true_name"):
        table.play(Chat(text="Vex smiles."))
    assert said(table, "/gm Vex lies", GM)[0] == "Gale whispers to the GM: Vex lies"
    assert said(table, "[[Vex]]", by=BEN) == ("Ben: Vex", [])
    assert read(table, letter) == "From [[Hooded stranger]], or [[Hooded stranger]], or a friend"
    assert "Vex" not in table.received(ANA).replace("Ben: Vex", "").replace("'Vex'", "", 2)
    assert [npc.true_name for npc in table.state.cast] == ["Vex", "Vex 1"]
    assert table.play(RevealName(), character=vex).told(ANA) == ["Hooded stranger is Vex"]
    assert read(table, letter) == "From [[Vex]], or Vex, or a friend"
    with table.refusing("settled"):
        table.play(RevealName(), character=vex)


@pytest.mark.parametrize(
    ("move", "args"),
    [
        ("end_night", {"left_off": "Vex still stands"}),
        ("request_roll", {"args": {"expression": "d6"}, "note": "Recognise Vex", "secrecy": "blind"}),
        ("roll", {"expression": "d6", "label": "Vex’s temper"}),
        ("add_clock", {"name": "Vex arrives"}),
    ],
)
def test_a_gm_is_warned_of_a_true_name_whatever_move_would_tell_it(table, vex, move, args):
    table.pc("Kit", ANA)
    with table.refusing("true_name", "true name of Hooded stranger"):
        table.send(move, args)
    assert "Vex" in " ".join(table.send(move, args, overrule=["true_name"]).told(ANA))


def test_a_gm_is_warned_of_a_true_name_in_what_players_will_read_later(table, vex):
    scene = table.play(PrepareScene(name="Later")).document
    for document, path in ((scene, "description"), (table.npc("Spy", hidden=True), "concept")):
        with table.refusing("true_name"):
            table.edit(document, path, "Vex waits")
    table.edit(scene, "notes", "Vex waits")
    table.edit(scene, "description", "[[Vex]] waits")
    assert table[scene].veiled(table.state.aliases).description == "[[Hooded stranger]] waits"


def test_a_samples_portrait_does_not_spell_the_true_name(table):
    vex = table.npc("Vex")
    table.state = table.state.having([vex.but(portrait=art_of("freeform", "Vex"))])
    table.play(SetAlias(alias="A monk"), character=vex)
    assert "vex" not in table.view(ANA).state.documents[vex.id].model_dump_json().lower()
    table.play(RevealName(), character=vex)
    assert table[vex].portrait == "art:freeform/vex"


def test_an_alias_can_change_but_not_to_the_true_name(table, vex):
    assert not table.play(SetAlias(alias="A monk"), character=vex).told(ANA)
    assert (table[vex].name, table[vex].true_name) == ("A monk", "Vex")
    with table.refusing("invalid", "must differ"):
        table.play(SetAlias(alias="vex"), character=vex)


def test_a_true_name_stays_veiled_whatever_becomes_of_its_npc(table, vex):
    letter, named = note(table, "Letter", "From [[Vex]]", shared=True), note(table, "Vex")
    table.edit(vex, "true_name", "Vex the Grey")
    table.send("duplicate", character=vex)
    table.send(
        "import_character", {"game": "freeform", "kind": "npc", "sheet": {"name": "Vex"}, "onto": vex.id}
    )
    with table.refusing("invalid", "cannot be empty"):
        table.edit(vex, "true_name", "")
    with table.refusing("true_name", "true name of Hooded stranger"):
        table.play(ShowNote(note=named.id))
    table.send("archive", character=vex)
    with table.refusing("true_name", "Links"):
        table.send("delete_character", character=vex)
    assert read(table, letter) == "From [[Hooded stranger]]"


def test_an_alias_covers_the_numbered_copies_that_there_are(table):
    table.play(AddToScene(copies=1), character=(ghoul := table.npc("Ghoul")))
    table.play(SetAlias(alias="Monk"), character=ghoul)
    assert [npc.name for npc in table.view(ANA).state.cast] == ["Monk", "Monk 1"]


def test_a_blind_roll_from_before_an_alias_is_not_revealed_as_it_was(table):
    npc = table.npc("Vex", hidden=True)
    blind = table.send("roll", {"expression": "d6"}, character=npc, audience="blind")
    table.play(SetAlias(alias="A monk"), character=npc)
    table.send("set_hidden", {"hidden": False}, character=npc)
    with table.refusing("hidden", "true name of A monk"):
        table.play(Reveal(seq=blind.seq, consequences=False))
    assert table.play(Reveal(seq=blind.seq)).told(ANA)[0].startswith("A monk rolled")


def test_where_we_left_off_has_the_alias_for_a_link(table, vex):
    ended = table.send("end_night", {"left_off": "[[Vex]] still stands"})
    assert ended.told(ANA)[-1] == "Where we left off on night 1: [[Hooded stranger]] still stands"
    assert last_night(table.view(ANA).state).left_off == "[[Hooded stranger]] still stands"


WRITTEN_FOR_LATER = {
    "Rumours": ("add_roll_table", {"name": "Rumours", "text": "Vex lives"}),
    "The card deck": ("add_card", {"name": "Omen", "text": "Vex lives"}),
    "The map": ("write_on_map", {"at": {"x": 9, "y": 9}, "text": "Vex lives"}),
}


@pytest.fixture
def with_cards_and_a_map(table):
    table.send("use_cards", {"cards": "own"})
    table.send("add_map")


@pytest.mark.usefixtures("with_cards_and_a_map")
@pytest.mark.parametrize("place", WRITTEN_FOR_LATER)
def test_a_gm_is_warned_of_a_true_name_in_what_is_rolled_drawn_or_found(table, vex, place):
    with table.refusing("true_name", "true name of Hooded stranger"):
        table.send(*WRITTEN_FOR_LATER[place])


@pytest.mark.usefixtures("with_cards_and_a_map")
@pytest.mark.parametrize("place", WRITTEN_FOR_LATER)
def test_an_alias_names_where_the_true_name_was_spelled_out_earlier(table, place):
    table.send(*WRITTEN_FOR_LATER[place])
    with table.refusing("true_name", f"still read the true name of Hooded stranger, in “{place}”."):
        table.play(CreateNpc(name="Vex", alias="Hooded stranger"))


def test_an_alias_names_only_the_first_few_places_and_can_be_given_all_the_same(table):
    vex = table.npc("Vex", {"concept": "Vex the Grey"}, hidden=True)
    for name in ("Tower", "Crypt", "Mill"):
        table.edit(table.play(PrepareScene(name=name)).document, "description", "Vex waits")
    with table.refusing("true_name", "in “A monk”, “Crypt”, “Mill” and more."):
        table.play(SetAlias(alias="A monk"), character=vex)
    table.play(SetAlias(alias="A monk"), character=vex, overrule=["true_name"])
    table.play(SetAlias(alias="A nun"), character=vex)
    table.undo(table.play(RevealName(), character=vex))
    assert table[vex].name == "A nun"


@pytest.mark.usefixtures("with_cards_and_a_map")
def test_what_players_never_read_brings_no_warning(table):
    roll_table(table, "Rumours", "[[Vex]] lives %% Vex lies %%")
    table.send("write_on_map", {"at": {"x": 9, "y": 9}, "text": "Vex", "secret": True})
    assert table[table.play(CreateNpc(name="Vex", alias="A monk")).document].true_name == "Vex"


def test_a_gm_is_warned_of_a_true_name_when_a_private_clock_or_table_is_shown(table, vex):
    table.send("add_clock", {"name": "Vex arrives", "hidden": True})
    clock = table.state.one(Clock).id
    moods = roll_table(table, "Vex’s moods", "Calm")
    with table.refusing("true_name"):
        table.send("change_clock", {"clock": clock, "hidden": False})
    with table.refusing("true_name"):
        table.send("share_roll_table", {"roll_table": moods})
    table.send("share_roll_table", {"roll_table": moods}, overrule=["true_name"])
    table.send("share_roll_table", {"roll_table": moods, "shared": False})
    assert not table[moods].shared


@pytest.fixture
def ysolde(table):
    return table[table.play(CreateNpc(name="Ysolde of the Marsh", alias="The ferrywoman")).document]


@pytest.mark.parametrize(
    "line", ["/as Ysolde: Mind the eels", "[[Ysolde of the Marsh|Ysolde]] waves", "It is YSOLDE’s boat"]
)
def test_a_gm_is_warned_of_one_word_of_a_true_name(table, ysolde, line):
    with table.refusing("true_name", "“Ysolde”, from the true name of The ferrywoman."):
        table.play(Chat(text=line))


@pytest.mark.parametrize("line", ["_Ysolde of the Marsh_", "**ysolde** of the marsh"])
def test_emphasis_does_not_hide_a_true_name_from_the_warning(table, ysolde, line):
    with table.refusing("true_name", "Players would read the true name"):
        table.play(Chat(text=line))


def test_an_ordinary_word_of_a_true_name_or_one_that_players_know_is_no_slip(table, ysolde):
    assert said(table, "The marsh is still")[0] == "Gale: The marsh is still"
    table.pc("Tom Marsh", ANA)
    assert said(table, "Marsh goes first")[0] == "Gale: Marsh goes first"


def test_a_gm_is_warned_once_of_a_true_name_typed_into_a_shared_note(table, vex):
    letter, private = note(table, "Letter", shared=True), note(table, "Plans")
    table.edit(private.body, "text", "Signed, Vex")
    for document, path in ((letter.body, "text"), (letter.id, "name"), (letter.id, "folder")):
        with table.refusing("true_name"):
            table.edit(document, path, "Signed, Vex")
    table.play(MergeNote(note=letter.id, base="", text="Signed, Vex"), overrule=["true_name"])
    table.edit(letter.body, "text", "Signed, Vex. Burn this.")
    assert read(table, letter) == "Signed, Vex. Burn this."


@pytest.mark.parametrize(("move", "args"), [("share_note", {"seats": [ANA.id]}), ("show_note", {})])
def test_a_gm_is_warned_of_a_true_name_in_the_text_of_a_note_that_they_hand_out(table, vex, move, args):
    letter = note(table, "Letter", "Signed, Vex")
    with table.refusing("true_name"):
        table.send(move, {"note": letter.id, **args})


def test_a_folder_is_read_when_its_note_is_shared_but_not_when_it_is_shown(table, vex):
    letter = note(table, "Letter", folder="NPCs/Vex")
    with table.refusing("true_name"):
        table.play(ShareNote(note=letter.id, everyone=True))
    assert table.play(ShowNote(note=letter.id)).told(ANA) == ["Gale shows “Letter”"]


def test_a_gm_is_warned_of_a_true_name_on_a_sheet_that_they_share(table, vex):
    table.edit(vex, "notes", "Vex was born here")
    with table.refusing("true_name"):
        table.send("share_by_default", {"access": "view"}, character=vex)


def test_an_alias_names_a_pcs_sheet_that_has_the_true_name(table, ash):
    table.edit(ash, "notes", "You swore to see Pell home")
    with table.refusing("true_name", "in “Ash”"):
        table.play(CreateNpc(name="Pell", alias="A boy"))


def test_the_words_of_a_description_are_no_name(table):
    table.play(CreateNpc(name="Dock guard", alias="A watchman"))
    assert said(table, "Guard the Dock!")[0] == "Gale: Guard the Dock!"
    with table.refusing("true_name"):
        table.play(Chat(text="He is a dock guard"))


def test_a_gm_is_warned_of_a_true_name_in_a_blind_roll_that_they_reveal(table, vex):
    blind = table.send("roll", {"expression": "d6", "label": "Vex lies"}, audience="blind")
    with table.refusing("true_name"):
        table.play(Reveal(seq=blind.seq))
