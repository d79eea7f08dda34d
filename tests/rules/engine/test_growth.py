"""Nobody can fill a campaign for everyone else, and one that is already too full still plays."""

import pytest

from rules.common.scenes import AddToScene, PrepareScene, RemoveFromScene, StartScene
from rules.common.sheets.archiving import Archive, DeleteCharacter, Duplicate
from rules.common.sheets.sharing import Share
from rules.common.turns.moves import BeginTurns, EndTurn
from rules.core.characters import Pc
from rules.registry import GAMES
from rules.values import limits
from tests.rules.table import ANA, BEN, GM, MemoryTable, refused

WAYS_TO_MAKE_ONE = {
    "create_character": {"name": "Ash"},
    "duplicate": {},
    "copy_ready_made": {"name": GAMES["freeform"].sample.pcs[0]["name"]},
    "import_character": {"game": "freeform", "kind": "pc", "sheet": {"name": "Ash"}},
}


@pytest.mark.parametrize("move", WAYS_TO_MAKE_ONE)
def test_a_player_makes_thirty_characters_however_they_go_about_it(table, ash, move):
    for _ in range(29):
        copy = table.play(Duplicate(), by=ANA, character=ash).document
    table.play(Share(seat=BEN.id, access="owner"), by=ANA, character=copy)
    table.play(Share(seat=ANA.id, access="view"), by=ANA, character=copy)
    table.play(Archive(), by=BEN, character=copy)
    with table.refusing("limit", "A player can make 30"):
        table.send(move, WAYS_TO_MAKE_ONE[move], by=ANA, character=ash)
    table.pc("Birch", BEN)
    table.play(DeleteCharacter(), character=copy)
    table.send(move, WAYS_TO_MAKE_ONE[move], by=ANA, character=ash)


def test_the_party_counts_towards_a_scenes_limit(table, ash, birch, monkeypatch):
    monkeypatch.setattr(limits, "COMBATANTS", 3)
    ogre = table.npc("Ogre")
    with table.refusing("limit", "the party included"):
        table.npc("Imp")
    with table.refusing("limit", "the party included"):
        table.play(Duplicate(), by=ANA, character=ash)
    crypt = table.play(PrepareScene(name="Crypt")).document
    with table.refusing("limit"):
        table.play(AddToScene(scene=crypt, copies=2), character=ogre)


def test_a_scene_that_is_already_over_its_limit_plays_on_and_can_shrink(table, ash, birch, monkeypatch):
    ogre, first = table.npc("Ogre"), table.scene
    monkeypatch.setattr(limits, "COMBATANTS", 1)
    table.play(BeginTurns())
    table.play(EndTurn())
    table.play(StartScene(scene=table.play(PrepareScene(name="Crypt")).document))
    table.play(StartScene(scene=first.id))
    table.undo(table.play(RemoveFromScene(), character=ogre))
    assert table.scene.has(ogre.id)


def test_a_sheet_has_a_limit_in_all_and_one_that_is_past_it_can_shrink(table, ash, monkeypatch):
    table.edit(ash, "notes", "x" * 5_000)
    monkeypatch.setattr(limits, "DOCUMENT_SIZE", 2_000)
    with table.refusing("limit", "Ash would be over the limit of 2,000"):
        table.edit(ash, "notes", "x" * 5_001)
    table.edit(ash, "notes", "x" * 4_000)


def test_one_player_cannot_use_up_the_campaigns_notes(table, monkeypatch):
    monkeypatch.setattr(limits, "NOTES_A_PLAYER", 1)
    table.send("add_note", {"name": "Mine"}, by=ANA)
    with table.refusing("limit", "A player has a limit of 1"):
        table.send("add_note", {"name": "More"}, by=ANA)
    for seat in (BEN, GM, GM):
        table.send("add_note", {"name": "Theirs"}, by=seat)


def test_only_a_gm_deletes_and_only_an_archived_character(table, ash):
    with refused("not_archived"):
        table.play(DeleteCharacter(), character=ash)
    table.play(Archive(), by=ANA, character=ash)
    with refused("forbidden"):
        table.play(DeleteCharacter(), by=ANA, character=ash)


@pytest.mark.parametrize("slug", GAMES)
def test_a_deleted_character_leaves_every_scene_and_an_undo_brings_it_back(slug):
    table = MemoryTable(GAMES[slug], sample=True)
    first, climax = table.state.all(table.game.scene)
    pc, npc = table.pc("Ash"), climax.cast[0].id
    table.play(StartScene(scene=climax.id))
    if not table.state.map:
        table.send("add_map")
    for control in table.turn().controls[:1]:
        table.tap(control)
    table.play(StartScene(scene=first.id))
    for character in (pc, npc):
        table.play(Archive(), character=character)
        before = table.state
        table.undo(table.play(DeleteCharacter(), character=character))
        assert table.state == before
        table.play(DeleteCharacter(), character=character)
    table.play(StartScene(scene=climax.id))
    assert not table.scene.has(npc)
    assert table.state.get(Pc, pc.id) is None
    assert table.received(GM)


def test_all_that_is_in_play_has_a_limit_and_a_full_campaign_still_takes_small_changes(
    table, ash, monkeypatch
):
    monkeypatch.setattr(limits, "AT_HAND_SIZE", 100)
    with table.refusing("limit", "in play have a limit of 100"):
        table.edit(ash, "notes", "x" * 5_000)
    table.edit(ash, "concept", "Thief")
