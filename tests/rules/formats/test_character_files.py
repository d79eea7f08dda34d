import json

import pytest

from rules.common.pictures import SetPicture
from rules.common.sheets.importing import ImportCharacter
from rules.formats import character_file
from rules.formats.character_file import CharacterFile, sheet_of
from rules.formats.decoding import decoded
from rules.games.freeform.sheet import FreeformPc
from rules.registry import GAMES
from rules.values import limits
from rules.values.model import Derived
from tests.rules.table import ANA, BEN, GM, MemoryTable, refused

# As the first release wrote it. It must load for ever.
VERSION_1 = """{
  "format": "tabletop-character",
  "version": 1,
  "game": "freeform",
  "kind": "pc",
  "sheet": {
    "name": "Zoë D'Arc \\"Ash\\" <b> & Co",
    "notes": "Café – one\\ntwo",
    "hit_points": {"current": 7, "maximum": 12},
    "numbers": [{"id": "n1", "name": "Strength", "value": -2}]
  }
}
"""


def load(table, content, *, by=ANA, onto=None):
    file = character_file.read(content.encode() if isinstance(content, str) else content)
    move = ImportCharacter(game=file.game, kind=file.kind, sheet=file.sheet, onto=onto and onto.id)
    return table.play(move, by=by)


def exported(table, character, seat):
    view = table.view(seat)
    sheet = sheet_of(view, view.state.documents[character.id])
    return character_file.write(CharacterFile(table.game.slug, character.kind, sheet))


def altered(**changes):
    return json.dumps(json.loads(VERSION_1) | changes)


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        *((mark, name) for mark in ("", "\ufeff") for name in ("utf-8", "utf-16-le", "utf-16-be")),
        ("\ufeff", "utf-32-le"),
        ("", "cp1252"),
    ],
)
def test_a_file_loads_the_same_however_it_was_saved(table, mark, encoding, line_end):
    pc = table[load(table, (mark + VERSION_1).replace("\n", line_end).encode(encoding)).document]
    assert (pc.name, pc.notes) == ('Zoë D\'Arc "Ash" <b> & Co', "Café – one\ntwo")
    assert (pc.hit_points.current, pc.hit_points.maximum, pc.numbers[0].value) == (7, 12, -2)
    assert pc.owners == (ANA.id,)


def test_an_encoding_of_another_alphabet_is_refused_and_not_misread():
    with refused("not_text", "UTF-8"):
        decoded('{"name": "Ольга"}'.encode("cp1251"))


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_games_characters_survive_the_journey(game):
    home, away = MemoryTable(game, sample=True), MemoryTable(game)
    home.pc("Ash", values={"notes": "Ævar 🎲"})
    home.npc("Hound", {"gm_notes": "a bargain"})
    characters = home.view().state.all(game.pc) + home.view().state.all(game.npc)
    for character in characters:
        file = exported(home, character, GM)
        copy = away[load(away, file, by=GM).document]
        for name in json.loads(file)["sheet"]:
            assert getattr(copy, name) == getattr(character, name)


@pytest.mark.parametrize("slug", ["flare-fall", "infinity"])
@pytest.mark.parametrize("lost", [0, 1])
def test_a_track_with_a_derived_maximum_arrives_as_it_left(slug, lost):
    game = GAMES[slug]
    home, away = MemoryTable(game, sample=True), MemoryTable(game)
    for character in home.view().state.all(game.pc) + home.view().state.all(game.npc):
        tracks = {name: track for name, track in character if isinstance(track, Derived)}
        for name, track in tracks.items():
            home.edit(character, f"{name}.current", max(0, track.maximum - lost))
        for name in tracks:
            copy = away[load(away, exported(home, home[character], GM), by=GM).document]
            assert getattr(copy, name) == getattr(home[character], name)


def test_an_export_holds_only_what_the_exporter_sees(table, ash):
    table.edit(ash, "gm_notes", "a changeling")
    hound = table.npc("Hound", {"notes": "fears fire"})
    assert b"a changeling" in exported(table, ash, GM)
    assert b"gm_notes" not in exported(table, ash, ANA)
    assert json.loads(exported(table, hound, ANA))["sheet"] == {"name": "Hound", "concept": "", "enemy": True}


@pytest.mark.parametrize("notes", ["", "planted"])
def test_a_player_neither_sets_nor_wipes_what_is_the_gms(table, ash, notes):
    table.edit(ash, "gm_notes", "a changeling")
    file = altered(sheet={"name": "Oak", "gm_notes": notes})
    load(table, file, onto=ash)
    assert (table[ash].name, table[ash].gm_notes) == ("Oak", "a changeling")
    assert table[load(table, file).document].gm_notes == ""
    load(table, file, onto=ash, by=GM)
    assert table[ash].gm_notes == notes


def test_a_player_does_not_turn_an_npc_lent_to_them(table):
    hound = table.npc("Hound")
    table.state = table.state.having([hound.but(owners=(ANA.id,))])
    load(table, altered(kind="npc", sheet={"concept": "Loyal", "enemy": False}), onto=hound)
    assert (table[hound].concept, table[hound].enemy) == ("Loyal", True)


def test_not_even_a_gms_import_changes_ownership_or_sharing(table, ash):
    sheet = {"id": "x", "owners": [BEN.id], "shared": "edit", "status": "dead", "portrait": "a/b"}
    load(table, altered(sheet=sheet), onto=ash, by=GM)
    assert table[ash] == ash


def test_a_heading_typed_by_hand_is_understood(table):
    assert table[load(table, altered(version="1", game=" Freeform ")).document].hit_points.current == 7


def test_an_import_is_undone_whole(table, ash):
    played = load(table, VERSION_1, onto=ash)
    assert table[ash].numbers[0].name == "Strength"
    table.undo(played, by=ANA)
    assert table[ash] == ash


def test_items_written_by_hand_get_ids_of_their_own(table):
    numbers = [{"name": "A"}, {"id": "a.b", "name": "B"}, {"id": "n", "name": "C"}, {"id": "n", "name": "D"}]
    pc = table[load(table, altered(sheet={"name": "Ash", "numbers": numbers})).document]
    for place, item in enumerate(pc.numbers):
        table.edit(pc, f"numbers.{item.id}.value", place)
    assert [(n.name, n.value) for n in table[pc].numbers] == [("A", 0), ("B", 1), ("C", 2), ("D", 3)]


@pytest.mark.parametrize(
    ("content", "code", "saying"),
    [
        ("", "not_json", "empty"),
        ('{\n"format": oops', "not_json", "line 2, column 11"),
        ('{"a": 1,\n}', "not_json", "a comma too many"),
        ("// mine\n{}", "not_json", "a comment"),
        ('{"a": ', "not_json", "ends too soon"),
        ("[" * 100_000, "not_json", "nested"),
        ("9" * 5_000, "not_json", "too long"),
        ("NaN", "not_json", "NaN"),
        ("[]", "not_a_character", "exported"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\0", "not_text", "not text"),
        (VERSION_1.replace('"kind"', '"game"'), "invalid", "“game” twice"),
        (altered(version=2, more=1), "newer_version", "newer"),
        (altered(version="one"), "invalid", "version"),
        (altered(game="chess"), "other_game", "chess"),
        (altered(kind="npc"), "other_kind", "holds an NPC, and Ash is a player character"),
        (altered(portrait={"base64": "é!"}), "invalid", "portrait"),
        (altered(sheet={"name": "Oak", "nmae": 1}), "invalid", "sheet.nmae"),
        (altered(sheet={"name": "x" * 101}), "invalid", "Name is over the limit"),
        (altered(sheet={"hit_points": {"current": 11}}), "invalid", "above its maximum"),
        (altered(sheet={"hit_points": {"current": True}}), "invalid", "must be a number"),
        (altered(sheet={"hit_points": []}), "invalid", "Health must be"),
        (altered(sheet={"numbers": {"name": "A"}}), "invalid", "Numbers must be a list"),
        (altered(sheet={"numbers": [3]}), "invalid", "Entry 1"),
        (altered(sheet={"numbers": [{"name": "A", "value": "x"}]}), "invalid", "A must be a whole number"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_file_names_its_fault_and_changes_nothing(table, ash, content, code, saying):
    with refused(code, saying):
        load(table, content, onto=ash)
    assert table[ash] == ash


def test_only_those_who_may_edit_import_or_set_a_portrait(table, ash):
    with refused("forbidden"):
        load(table, VERSION_1, onto=ash, by=BEN)
    with refused("forbidden", "only a GM"):
        load(table, altered(kind="npc"))
    with refused("forbidden"):
        table.play(SetPicture(document=ash.id, picture="a/b"), by=BEN)


def test_players_hear_nothing_of_an_imported_npc_or_a_hidden_ones_portrait(table):
    load(table, altered(kind="npc", sheet={"name": "Wraith"}), by=GM)
    table.play(SetPicture(document=table.npc("Hound", hidden=True).id, picture="camp/secret"))
    assert not any(word in table.received(ANA) for word in ("Wraith", "Hound", "camp/secret"))


@pytest.mark.parametrize("name", ["../secret", "data:image/png", "a/b\n", "a/b/c"])
def test_a_picture_is_only_ever_the_name_of_an_upload(table, ash, name):
    with refused("invalid"):
        table.send("set_picture", {"document": ash.id, "picture": name})


def test_a_portrait_travels_in_the_file():
    file = CharacterFile("freeform", "pc", {"name": "Ash"}, portrait=b"RIFF\0\xff")
    assert character_file.read(character_file.write(file)) == file


def test_bytes_that_no_likely_encoding_reads_are_refused():
    with refused("not_text"):
        decoded(b"caf\x81\x8d")


@pytest.mark.parametrize(
    ("sheet", "code"),
    [({}, "invalid"), ({"name": "Ash", "numbers": [{}] * (limits.LIST_ITEMS + 1)}, "limit")],
)
def test_a_file_needs_a_name_and_lists_within_the_limit(table, sheet, code):
    with refused(code):
        table.play(ImportCharacter(game="freeform", kind="pc", sheet=sheet), by=ANA)


def test_a_picture_needs_a_place_that_the_seat_may_see(table, ash):
    class Disguised(FreeformPc):
        picture: str = ""

    with refused("not_found", "no place for a picture"):
        table.play(SetPicture(document=ash.id, path="picture", picture="a/b"), by=ANA)
    assert table.play(SetPicture(document=ash.id), by=ANA).told(ANA) == ["Nothing changed."]
    table.state = table.state.having([Disguised(**ash.model_dump())])
    with refused("forbidden", "Only a GM"):
        table.play(SetPicture(document=ash.id, path="picture", picture="a/b"), by=ANA)


def test_utf_8_with_symbols_and_no_mark_is_not_taken_for_windows_1252():
    text = "d6,Entry\n1,a → b\n2,€20"
    assert decoded(text.encode()) == text
