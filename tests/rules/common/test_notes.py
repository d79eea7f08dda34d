from random import Random

import pytest

from rules.common.notes import moves
from rules.common.notes.merging import MOST_COMPARED, Merged, merged
from rules.common.notes.moves import AddNote, DeleteNote, MergeNote, ShareNote, ShowNote
from rules.common.notes.records import BINDER, Note, Showing
from rules.core.commands import Order
from rules.core.view import View
from rules.engine.forms import form_for
from tests.rules.table import ANA, BEN, CAST, GM, SPECTATOR, refused


def written(table, by=GM, name="The letter", text="Meet at the mill", **settings):
    return table[table.play(AddNote(name=name, text=text, **settings), by=by).document]


def readers(table, note):
    views = [View.of(table.game, table.state, seat) for seat in table.state.seats]
    seeing = [[view.seat for view in views if id in view.state.documents] for id in (note.id, note.body)]
    assert seeing[0] == seeing[1]
    return seeing[0]


def shown_to(table, seat):
    return [showing.note for showing in table.view(seat).state.all(Showing)]


def test_a_note_is_private_then_for_some_then_for_all_and_sharing_can_be_undone(table):
    note = written(table)
    assert readers(table, note) == [GM]
    assert "letter" not in table.received(ANA)
    shared = table.play(ShareNote(note=note.id, seats=(ANA.id,)))
    assert (shared.told(ANA), shared.told(BEN)) == (["Gale shared “The letter” in Notes"], [])
    opened = table.play(ShareNote(note=note.id, everyone=True))
    assert readers(table, note) == list(CAST)
    table.undo(opened)
    assert readers(table, note) == [GM, ANA]


def test_a_reader_does_not_learn_who_else_has_a_note(table):
    note = written(table)
    table.play(ShareNote(note=note.id, seats=(ANA.id,)))
    assert table.play(ShareNote(note=note.id, seats=(ANA.id, BEN.id))).told(ANA) == []
    assert View.of(table.game, table.state, ANA).state.documents[note.id].seats == ()


def test_a_players_note_is_theirs_and_the_gms_and_is_refused_to_others_like_an_unknown_one(table):
    note = written(table, ANA)
    assert readers(table, note) == [GM, ANA]
    for move in (
        ShareNote(note=note.id),
        DeleteNote(note=note.id),
        MergeNote(note=note.id, base="", text=""),
    ):
        with refused("not_found"):
            table.play(move, by=BEN)
    with refused("forbidden", "private note"):
        table.play(ShowNote(note=note.id))
    table.play(ShareNote(note=note.id, everyone=True), by=ANA)
    with refused("forbidden"):
        table.edit(note.body, "text", "Mine now", by=BEN)
    with refused("forbidden", "its author or a GM"):
        table.play(DeleteNote(note=note.id), by=BEN)


def test_showing_shares_a_private_note_but_keeps_to_the_chosen_readers_of_another(table):
    private, chosen = written(table), written(table)
    table.play(ShareNote(note=chosen.id, seats=(ANA.id,)))
    assert table.play(ShowNote(note=chosen.id)).told(BEN) == []
    shown = table.play(ShowNote(note=private.id))
    assert (shown_to(table, ANA), shown_to(table, BEN)) == ([chosen.id, private.id], [private.id])
    table.undo(shown)
    assert (shown_to(table, BEN), readers(table, private)) == ([], [GM])
    for _ in range(moves.SHOWINGS_KEPT):
        table.play(ShowNote(note=private.id))
    assert shown_to(table, ANA) == [private.id] * moves.SHOWINGS_KEPT


def test_a_deleted_note_comes_back_whole(table):
    note = written(table)
    table.play(ShowNote(note=note.id))
    before = dict(table.state.documents)
    deleted = table.play(DeleteNote(note=note.id))
    assert (table.state.all(Note), table[BINDER].notes, shown_to(table, ANA)) == ((), (), [])
    assert note.body not in table.state.documents
    table.undo(deleted)
    assert table.state.documents == before


def test_every_player_writes_in_a_notebook_and_only_a_gm_can_take_it_away(table):
    book = written(table, ANA, text="Ivo\r\nMarta", notebook=True)
    table.edit(book.body, "text", "Ivo lied\nMarta", by=BEN)
    table.play(MergeNote(note=book.id, base="Ivo\nMarta", text="Ivo\nMarta is dead"), by=ANA)
    with refused("clash") as caught:
        table.play(MergeNote(note=book.id, base="Ivo\nMarta", text="Ivo ran\nMarta"), by=ANA)
    assert caught.value.detail["both"] == "Ivo lied\nIvo ran\nMarta is dead"
    assert table[book.body].text == "Ivo lied\nMarta is dead"
    with refused("forbidden"):
        table.edit(book.body, "text", "", by=SPECTATOR)
    with refused("forbidden", "Only a GM"):
        table.play(DeleteNote(note=book.id), by=ANA)
    with refused("invalid", "always for everyone"):
        table.play(ShareNote(note=book.id))


def test_bad_input_is_named(table, monkeypatch):
    note = written(table, text="x" * 30_000)
    with refused("invalid", "Title cannot be empty"):
        table.send("add_note", {"name": " "})
    with refused("invalid", "limit of 50,000 characters"):
        table.edit(note.body, "text", "x" * 50_001)
    with refused("limit", "what others have added"):
        table.play(MergeNote(note=note.id, base="", text="y" * 30_000))
    with refused("not_found", "no longer at the table"):
        table.play(ShareNote(note=note.id, seats=("nobody",)))
    with refused("invalid", "not both"):
        table.play(ShareNote(note=note.id, everyone=True, seats=(ANA.id,)))
    monkeypatch.setattr(moves, "MOST_NOTES", 1)
    with refused("limit", "limit of 1 notes"):
        written(table)


@pytest.mark.parametrize(
    ("base", "theirs", "mine", "text", "clashed"),
    [
        ("a b c", "A b c", "a B c", "A B c", False),
        ("a b c", "b c", "a b c d", "b c d", False),
        ("a", "a x", "a y", "a x y", False),
        ("a ", "a x", "a y", "a x y", False),
        ("", "x", "y", "x y", False),
        ("a -", "a -x", "a -y", "a -x -y", False),
        ("a 2.", "a 2.x", "a 2.y", "a 2.x 2.y", False),
        ("a -x", "a -xy", "a -xz", "a -xy -xz", True),
        ("a b", "a B", "a B", "a B", False),
        ("a b", "a x b", "a B", "a x B", False),
        ("a b c", "a X c", "a Y c d", "a X Y c d", True),
        ("a b c", "a c", "a B c", "a B c", True),
    ],
)
def test_merging(base, theirs, mine, text, clashed):
    base, theirs, mine, text = (lines.replace(" ", "\n") for lines in (base, theirs, mine, text))
    assert merged(base, theirs, mine) == Merged(text, clashed)


@pytest.mark.parametrize("length", [6, MOST_COMPARED * 2])
def test_a_merge_never_loses_a_line_that_either_wrote(length):
    random, base = Random(length), [f"line {number}" for number in range(length)]

    def edited(who):
        lines = list(base)
        for number in range(random.randrange(4)):
            place = random.randrange(len(lines) + 1)
            lines[place : place + random.randrange(2)] = [f"{who} {number}"] * random.randrange(2)
        return lines

    for _ in range(1200 // length + 10):
        theirs, mine = edited("theirs"), edited("mine")
        old, one, other = ("\n".join(lines) for lines in (base, theirs, mine))
        needed = ({*theirs, *mine} - {*base}) | ({*theirs} & {*mine})
        assert needed <= {*merged(old, one, other).text.split("\n")}
        assert merged(old, old, other) == merged(old, other, old) == Merged(other, False)


def test_those_who_lose_a_note_or_keep_it_are_not_told(table):
    note = written(table)
    table.play(ShareNote(note=note.id, seats=(ANA.id, BEN.id)))
    assert table.play(ShareNote(note=note.id, seats=(BEN.id, ANA.id))).told() == ["Nothing changed."]
    fewer = table.play(ShareNote(note=note.id, seats=(ANA.id,)))
    assert [fewer.told(seat) for seat in (GM, ANA, BEN)] == [["Fewer people can read “The letter”"], [], []]
    with refused("forbidden", "The letter is not yours"):
        table.play(MergeNote(note=note.id, base="", text="Mine"), by=ANA)


def test_saving_the_same_text_changes_nothing(table):
    same = MergeNote(note=written(table).id, base="Meet at the mill", text="Meet at the mill")
    assert table.play(same).told() == ["Nothing changed."]


def test_a_player_can_share_with_the_others_since_gms_read_everything(table):
    fields = {field.name: field for _, field in form_for(table.view(ANA), Order(move=ShareNote.slug)).fields}
    assert [name for _, name in fields["seats"].choices] == ["Ben", "Sam"]
