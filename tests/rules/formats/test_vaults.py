"""Folders of Markdown, as notes."""

import unicodedata

import pytest

from rules.common.notes import importing, vaults
from rules.common.notes.importing import AttachPicture, ImportNotes, Page
from rules.common.notes.moves import MOST_NOTES, AddNote, ShowNote
from rules.common.notes.records import Body, Note
from rules.core.view import View
from tests.rules.table import ANA, refused


def read(files):
    return vaults.read(vaults.File(path, len(data), lambda data=data: data) for path, data in files.items())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("path", ["Vault/Lieux/Café.md", "./Vault\\Lieux\\Café.MD"])
def test_a_note_is_the_same_however_it_was_saved(encoding, path):
    text = "Le café est fermé.\r\nRevenez à midi, après la messe.\r\n"
    junk = {"__MACOSX/Vault/._a.md": b"\0", "Vault/.trash/Old.md": b"old", "Vault/plan.canvas": b"{}"}
    vault = read({unicodedata.normalize("NFD", path): text.encode(encoding), **junk})
    page = Page(name="Café", folder="Lieux", text=text)
    assert ([draft.page for draft in vault.drafts], vault.unread, vault.unused) == (
        [page],
        [],
        ["plan.canvas"],
    )


def test_a_picture_is_found_by_its_path_and_otherwise_by_its_name():
    text = b"![[map.png|300]] ![](../art/map.png) ![[deep/MAP.png]] ![[lost.png]]"
    pictures = ("a/map.png", "art/map.png", "x/deep/map.png", "unused.png")
    vault = read({"a/Note.md": text, **dict.fromkeys(pictures, b"")})
    found = {name: file.path for name, file in vault.drafts[0].pictures.items()}
    assert found == {"map.png": pictures[0], "../art/map.png": pictures[1], "deep/MAP.png": pictures[2]}
    assert vault.unread == [("lost.png", "Note draws this picture, but it is not there.")]
    assert vault.unused == ["unused.png"]


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a", b"\0\1\xff", "not text"),
        ("a", b"x" * 50_001, "50,000 characters"),
        ("a", b"x" * 500_000, "50,000 characters"),
        ("a", b"*" * 20_001, "formatting marks"),
        ("a", b"".join(b"![[%d.png]]" % number for number in range(101)), "100 pictures"),
        ("a" * 101, b"", "name is empty or too long"),
    ],
    ids=["binary", "long", "huge", "marks", "pictures", "name"],
)
def test_what_cannot_be_read_is_named_with_its_cause(name, data, cause):
    vault = read({f"{name}.md": data, "Empty.md": b""})
    ((path, why),) = vault.unread
    assert (path, cause in why, len(vault.drafts)) == (f"{name}.md", True, 1)


def test_a_vault_past_a_limit_is_refused(monkeypatch):
    with refused("empty", "no Markdown files"):
        read({"a.pdf": b""})
    with refused("limit", "2,000 notes"):
        read({f"{number}.md": b"" for number in range(MOST_NOTES + 1)})
    monkeypatch.setattr(importing, "LONGEST_IMPORT", 5)
    with refused("limit", "in parts"):
        read({"a.md": b"abc", "b.md": b"abc"})


def test_an_import_is_private_and_one_move(table):
    before = table.state
    imported = table.play(
        ImportNotes(notes=(Page(name="A", text="![[a.png]]", pictures={"a.png": "c/p"}), Page(name="B")))
    )
    assert [note.shared for note in table.state.all(Note)] == [False, False]
    assert (imported.told(), imported.told(ANA)) == (["Imported 2 notes. Only GMs can read them."], [])
    table.undo(imported)
    assert table.state == before
    with table.refusing("empty"):
        table.play(ImportNotes())


def test_players_get_only_the_pictures_outside_passages_and_not_their_names(table):
    text = "![the mill](wolf.png) ![[lost.png]] [[Mill]] %% ![[den.png]] %%"
    table.play(
        ImportNotes(notes=(Page(name="A", text=text, pictures={"den.png": "c/d", "wolf.png": "c/w"}),))
    )
    table.play(ShowNote(note=table.state.one(Note).id))
    body = View.of(table.game, table.state, ANA).state.one(Body)
    assert body.text == "![[picture-1.webp|the mill]]  [[Mill]]"
    assert [tuple(vars(one).values()) for one in body.pictures] == [("1", "picture-1.webp", "c/w")]


def test_a_picture_goes_where_the_text_names_it_or_else_at_the_end(table, monkeypatch):
    note = table[table.play(AddNote(name="A", text="![[art/Map.png]] here")).document]
    for picture in ("c/one", "c/two", "c/three"):
        table.play(AttachPicture(note=note.id, name="map.png", picture=picture))
    assert table[note.body].text == "![[art/Map.png]] here\n\n![[map.webp]]\n\n![[map 1.webp]]\n"
    assert table[note.body].inner_pictures == ["c/one", "c/two", "c/three"]
    assert not note.inner_pictures
    monkeypatch.setattr(importing, "MOST_PICTURES", 3)
    with table.refusing("limit"):
        table.play(AttachPicture(note=note.id, name="map.png", picture="c/four"))
