"""Links and GM-only passages, as each seat gets them."""

import pytest

from rules.common.chat import Say
from rules.common.nights import last_night
from rules.common.notes.moves import AddNote, MergeNote, ShareNote, ShowNote
from rules.common.roll_tables.editing import AddRollTable, ShareRollTable
from rules.common.roll_tables.rolling import DEEPEST, MOST_FOLLOWED, RollOnTable
from rules.common.scenes import PrepareScene
from rules.common.sheets.history import Revert, describe
from rules.common.slash_commands import Chat
from rules.core.links import Directory, Renamed, as_read, key_of, keys_in
from rules.core.view import View
from rules.engine.forms import fields_of
from rules.formats.markup import as_html
from rules.values.links import Link, links_in
from rules.values.passages import without_passages
from tests.rules.table import ANA, BEN, GM, SPECTATOR


def note(table, name, text="", *, by=GM, shared=False, **more):
    made = table[table.play(AddNote(name=name, text=text, **more), by=by).document]
    if shared:
        table.play(ShareNote(note=made.id, everyone=True), by=by)
    return table[made]


def read(table, made, seat=ANA):
    return View.of(table.game, table.state, seat).state.documents[made.body].text


def leads(table, written, source=None, seat=GM):
    """The id of what a link leads to, and its words."""
    (link,) = links_in(written)
    directory = Directory(table.state.at_hand(), seat, [link], table._named)
    found = directory.find(link, source and table[source])
    return found and found.id, directory.words(link, found)


def said(table, text, seat=ANA, by=GM, **how):
    (event,) = table.play(Chat(text=text), by=by, **how).events(seat)
    return event.sentence(), [link.document for link in event.links]


def roll_table(table, name, text, **more):
    return table.play(AddRollTable(name=name, text=text, numbers="words", **more)).document


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("Open %% shut %% door", "Open door"),
        ("a\n\n%%\nshut\n\nshut\n%%\n\nb", "a\n\nb"),
        ("- a\n- <!-- shut -->\n- b", "- a\n- b"),
        ("a %% never closed\n\nshut", "a"),
        ("---\nshut: yes\n---\na\n\n---\nb\n---", "a\n\n---\nb\n---"),
        ("\ufeff\n+++\nshut = 1\n+++\na", "a"),
        ("`%%` shut %% shut %% a", "`"),
        ("100% sure", "100% sure"),
        ("a %% shut\n\nshut\n\n%% shut %%", "a"),
        ("---\r\nshut: 1\r\n----\r\na", "a"),
        ("---\nshut: 1\nshut:\n  - 2\n\na", "a"),
    ],
)
def test_a_passage_is_taken_out_with_no_trace(text, left):
    assert without_passages(text) == left


@pytest.mark.parametrize(
    ("written", "name", "words"),
    [
        ("[[Places/Old Mill#The wheel|the mill]]", "Old Mill", "the mill"),
        ("[[Old Mill\\|the mill]]", "Old Mill", "the mill"),
        ("[the mill](../Places/Old%20Mill.md#wheel)", "Old Mill", "the mill"),
        ('[](<Old Mill.md> "a title")', "Old Mill", "Old Mill"),
        ("[[Room #4]]", "Room #4", "Room #4"),
        ("[[#The wheel]]", "The wheel", "The wheel"),
    ],
)
def test_links_as_people_write_them(written, name, words):
    (link,) = links_in(f"See {written} and [a site](https://example.org).")
    assert (link.name, link.text) == (name, words)


def test_a_player_gets_a_gms_note_without_passages_or_targets(table):
    made = note(
        table, "Letter", "---\nby: Tam\n---\nAsk [[Wolf|him]] at [[Dens/Mill]]. %% A lie %%", shared=True
    )
    assert read(table, made) == "Ask him at [[Mill]]."
    assert "A lie" in read(table, made, GM)
    assert as_read(table.state, ANA, table[made.body]).text == "Ask [[Wolf|him]] at [[Dens/Mill]]."
    assert as_read(table.state, ANA, note(table, "Private")) is None


def test_a_text_that_a_player_can_edit_hides_nothing(table):
    assert read(table, note(table, "Ours", "a %% b %%", notebook=True)) == "a %% b %%"


def test_players_do_not_hear_of_an_edit_that_only_changes_a_passage(table):
    made = note(table, "Letter", "a %% b %%", shared=True)
    assert not table.edit(made.body, "text", "a %% c %%").told(ANA)
    assert not table.play(MergeNote(note=made.id, base="a %% c %%", text="a %% d %%")).told(ANA)
    assert table.edit(made.body, "text", "e %% d %%").told(ANA)


def test_a_gm_is_warned_of_a_line_above_the_front_matter_of_a_shared_note(table):
    text = "---\nreally: a wolf\n---\nA miller"
    shared, private = note(table, "Tam", text, shared=True), note(table, "Tim", text)
    table.edit(private.body, "text", f"Hello\n{text}")
    with table.refusing("front_matter", "only at the very top"):
        table.edit(shared.body, "text", f"Hello\n{text}")
    table.edit(shared.body, "text", f"{text}, and a baker")
    assert read(table, shared) == "A miller, and a baker"


def test_a_shown_note_keeps_its_folder_to_itself_until_it_is_shared(table):
    made = note(table, "Letter", folder=" Act 3 \\ ../Betrayal/")
    table.play(ShowNote(note=made.id))
    assert (table[made].folder, View.of(table.game, table.state, ANA).state.documents[made.id].folder) == (
        "Act 3/Betrayal",
        "",
    )
    table.play(ShareNote(note=made.id))
    table.play(ShareNote(note=made.id, seats=(ANA.id,)))
    assert View.of(table.game, table.state, ANA).state.documents[made.id].folder == "Act 3/Betrayal"


def test_an_npcs_notes_hide_passages_and_hand_them_to_the_gm_once_a_player_may_edit(table):
    npc = table.npc("Tam")
    table.send("share_by_default", {"access": "view"}, character=npc)
    table.edit(npc, "notes", "A miller. %% A wolf. %%")
    assert not table.edit(npc, "notes", "A miller. %% A wolf! %%").told(ANA)
    edit = table.edit(npc, "notes", "A baker. %% A wolf! %%")
    table.send("share_by_default", {"access": "edit"}, character=npc)
    assert (table[npc].notes, table[npc].gm_notes) == ("A baker.", "A baker. %% A wolf! %%")
    view = table.view(ANA)
    shown = view.state.documents[npc.id]
    changes = [command.changes[0] for command in table.commands[-3:-1]]
    hidden, seen = (describe(view, shown, fields_of(view, shown), change) for change in changes)
    assert (hidden, seen.old_text, seen.revertible) == (None, "A miller.", False)
    with table.refusing("forbidden"):
        table.play(Revert(seq=edit.seq, path="notes", anyway=True), by=ANA, character=npc)
    table.play(Revert(seq=edit.seq, path="notes", anyway=True), character=npc)
    assert "wolf" not in table.received(ANA)


@pytest.mark.parametrize(
    "written",
    [
        "[door](Secret Lair.md)",
        "[door](obsidian://open?file=Secret)",
        "[[Secret [draft]|door]]",
        "[![door](Secret.png)](Secret.md)",
        'door<img src="Secret.png">',
        "door![[Secret.pdf#page=2]]",
        "door\n[1]: Secret.md",
    ],
)
def test_no_way_of_naming_a_file_reaches_players(table, written):
    assert read(table, note(table, "Letter", written, shared=True)).strip() == "door"


def test_a_scenes_description_and_the_report_of_its_change_hide_passages(table):
    table.edit(table.scene, "description", "Fog %% wolves %%")
    assert (table.view(ANA).state.scene.description, "wolves" in table.received(ANA)) == ("Fog", False)


def test_where_we_left_off_hides_passages_and_their_changes(table):
    table.send("end_night", {"left_off": "At the gate %% wolves %%"})
    night = last_night(table.state)
    changed = table.send("set_left_off", {"night": night.id, "left_off": "At the gate %% wolves, six %%"})
    assert (changed.told(ANA), changed.told(GM)) == ([], ["Night 1: a passage for GMs changed."])
    assert last_night(table.view(ANA).state).left_off == "At the gate"
    assert "wolves" not in table.received(ANA)


def test_the_reason_for_a_roll_hides_passages(table, ash):
    asked = table.send("request_roll", {"args": {"expression": "d6"}, "note": "Listen %% wolves %%"})
    assert table.lines(asked)["Only GMs see"] == "wolves"
    assert "Listen" in table.received(ANA)
    assert "wolves" not in table.received(ANA)


def test_a_passage_in_a_tables_title_is_no_part_of_its_name(table):
    made = table.send("import_roll_table", {"text": "Loot %% cursed %%\nd2\n1 A ring\n2 A cup"}).document
    assert table[made].name == "Loot"


def test_a_pasted_table_keeps_comments_and_file_names_from_players(table):
    text = "%% duke %%\n[Rats](duke.md) ![[duke.png]] <!-- the\nduke -->\n  %%\n  duke\n  %%"
    made = table.play(AddRollTable(name="T", text=text)).document
    assert table.play(RollOnTable(roll_table=made)).result.strip() == "Rats"


def test_where_several_things_have_one_name(table):
    npc, scene = table.npc("Mill"), table.play(PrepareScene(name="Mill")).document
    assert leads(table, "[[mill]]")[0] == npc.id
    assert leads(table, "[[mill]]", npc)[0] == scene
    north, south = note(table, "Mill", folder="North"), note(table, "Mill", folder="South")
    assert leads(table, "[[Mill]]")[0] == north.id
    assert leads(table, "[[Mill]]", south)[0] == npc.id
    assert leads(table, "[[South/Mill]]") == (south.id, "Mill")
    assert leads(table, "[[Mill]]", note(table, "Road", folder="South"))[0] == south.id
    assert leads(table, "[[South/Mill]]", seat=ANA)[0] == npc.id


def test_a_link_follows_renames_but_only_from_where_it_stood(table):
    mill, road = note(table, "Mill"), note(table, "Road", "To the [[Mill]]")
    table.edit(mill, "name", "Ruin")
    last = table.edit(mill, "name", "Ashes")
    assert leads(table, "[[Mill]]", road) == (mill.id, "Ashes")
    assert leads(table, "[[Mill|there]]", road) == (mill.id, "there")
    assert (
        leads(table, "[[Mill]]", road, ANA)
        == leads(table, "[[Mill]]", note(table, "Later"))
        == (None, "Mill")
    )
    table.undo(last)
    for name in ("Mill", "Ruin"):
        table.edit(mill, "name", name)
    assert len(table.state.all(Renamed)) == 1


def test_a_link_stays_with_what_was_renamed_when_another_takes_its_name(table):
    other, mill = note(table, "Barn"), note(table, "Mill")
    road = note(table, "Road", "To the [[Mill]]")
    table.edit(mill, "name", "Ruin")
    table.edit(other, "name", "Mill")
    assert leads(table, "[[Mill]]", road) == (mill.id, "Ruin")


def test_a_link_in_a_scenes_notes_follows_a_rename(table):
    tam = table.npc("Tam")
    table.edit(table.scene, "notes", "[[Tam]]")
    table.edit(tam, "name", "Old Tam")
    assert leads(table, "[[Tam]]", table.scene) == (tam.id, "Old Tam")


def test_a_player_who_guessed_a_secret_name_does_not_learn_so_from_a_rename(table):
    wolf, guess = table.npc("Wolf", hidden=True), note(table, "Guess", "[[Wolf]]", by=ANA)
    table.edit(wolf, "name", "Tam")
    table.send("set_hidden", {"hidden": False}, character=wolf)
    assert leads(table, "[[Wolf]]", guess, ANA) == (None, "Wolf")


def test_in_chat_a_link_that_a_reader_may_not_follow_is_like_one_that_leads_nowhere(table):
    letter, plan = note(table, "Letter", shared=True), note(table, "Plan")
    line = "Read [[letter]], [[letter]] and [[Plan|this]]"
    assert said(table, line) == ("Gale: Read letter, letter and this", [letter.id])
    assert said(table, line, GM)[1] == [letter.id, plan.id]
    assert table.play(Say(text="[[Plan|x]]")).events(ANA) == table.play(Say(text="[[Nix|x]]")).events(ANA)
    assert said(table, "[[Plan]]", GM, by=ANA) == ("Ana: Plan", [])


def test_a_name_that_would_pass_for_dice_is_a_link_once_something_has_it(table):
    assert said(table, "[[d6 Rumours]]", dice=[4]) == ("Gale: 4", [])
    rumours = note(table, "d6 Rumours", shared=True)
    note(table, "2d6")
    assert said(table, "[[d6 Rumours]] [[2d6]]", dice=[1, 2]) == ("Gale: d6 Rumours 3", [rumours.id])


def test_emphasis_is_drawn_and_nothing_else():
    assert (
        as_html("*a* **b** ~~c~~ <i> 2*3*4 `d`")
        == "<em>a</em> <strong>b</strong> <s>c</s> &lt;i&gt; 2*3*4 `d`"
    )


def test_an_entry_rolls_on_the_table_that_it_links_to(table):
    note(table, "Beasts")
    beasts = roll_table(table, "Beasts", "[[1d4]] wolves from [[Den|afar]] %% starving %%", once_each=True)
    road = roll_table(table, "Road", "[[Beasts]], then [[Beasts]]")
    table.play(ShareRollTable(roll_table=road))
    rolled = table.play(RollOnTable(roll_table=road), by=ANA, dice=[3])
    assert rolled.told(ANA) == ["Ana rolled 1 on Road: 3 wolves from afar, then …"]
    assert not {"Beasts", "starving", "Den"} & {*table.received(ANA).replace("'", " ").split()}
    assert table.lines(rolled)["Only GMs see"] == "starving"
    assert rolled.followed == (("Beasts", "1 on d1: 3 wolves from afar"), ("Beasts", "Nothing is left"))
    table.undo(rolled)
    assert not table[beasts].entries[0].drawn


@pytest.mark.parametrize(("text", "rolls"), [("a [[Loop]]", DEEPEST + 1), ("[[Loop]] " * 9, MOST_FOLLOWED)])
def test_links_between_tables_are_followed_only_so_far(table, text, rolls):
    rolled = table.play(RollOnTable(roll_table=roll_table(table, "Loop", text)))
    assert (len(rolled.followed), rolled.result[-1]) == (rolls, "…")


@pytest.mark.parametrize(
    "line", ["/as Old Tam: Hush: now", '/as "Old Tam" Hush: now', "/AS Old Tam：Hush: now"]
)
def test_anyone_who_plays_can_speak_under_any_name(table, ash, line):
    assert said(table, line)[0] == "Old Tam: Hush: now"
    assert said(table, line, by=ANA, character=ash)[0] == "Old Tam (voiced by Ana): Hush: now"
    with table.refusing("forbidden"):
        table.play(Chat(text=line), by=SPECTATOR)


def test_a_name_brings_only_a_face_that_is_the_speakers_and_that_everyone_sees(table, ash):
    table.npc("Wolf", hidden=True)
    faces = [(ANA, "Ash"), (BEN, "Ash"), (GM, "Wolf")]
    played = (
        table.play(Chat(text="Hello", speaker=name), by=seat, overrule=["hidden"] * seat.is_gm)
        for seat, name in faces
    )
    assert [one.who.character for one in played] == [ash.id, None, None]
    with table.refusing("hidden", "would read that name"):
        table.play(Chat(text="/as Wolf: Hello"))
    with table.refusing("invalid", "a colon"):
        table.play(Chat(text=f"/as {'x' * 101}: Hello"))
    with table.refusing("invalid", "a colon"):
        table.play(Chat(text="/as Old Tam"))


def test_a_link_is_written_back_as_it_was_read():
    assert Link.read("a.png\\|b", embed=True).written() == "![[a.png|b]]"


def test_what_is_no_text_and_cannot_be_linked_to_is_left_out_of_the_index(table):
    assert (key_of(table.state.options), keys_in(table.state.options)) == ("", [])
    assert not table.scene.players_write
