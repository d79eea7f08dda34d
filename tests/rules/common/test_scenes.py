from unittest import mock

import pytest

from rules.common.scenes import AddToScene, DeleteScene, PrepareScene, RemoveFromScene, StartScene
from rules.common.sheets.creating import CreateNpc, SetHidden
from rules.common.sheets.status import DeathPrompt
from rules.core.characters import Pc
from rules.registry import GAMES
from rules.values import limits
from rules.values.audience import GMS
from tests.rules.fate import FAILS, fate_roll, offered
from tests.rules.table import ANA, GM, MemoryTable, refused


def cast(table, seat):
    return [npc.name for npc in table.view(seat).state.cast]


@pytest.fixture
def crypt(table):
    return table.play(PrepareScene(name="Crypt")).document


@pytest.fixture
def guard(table):
    return table.play(CreateNpc(name="Guard", enter=False)).document


def test_a_prepared_scene_is_private_until_it_starts(table, crypt, ash):
    table.play(CreateNpc(name="Lich", scene=crypt))
    table.edit(crypt, "notes", "Trapdoor")
    table.edit(crypt, "description", "Dripping")
    table.play(RemoveFromScene(scene=crypt), character=ash)
    assert not any(secret in table.received(ANA) for secret in ("Crypt", "Lich", "Dripping", crypt))
    assert table.play(StartScene(scene=crypt)).told(ANA) == ["Scene: Crypt"]
    assert cast(table, ANA) == ["Lich"]
    assert "Trapdoor" not in table.received(ANA)


def test_a_scene_keeps_its_state_while_another_plays(table, crypt):
    table.npc("Ogre")
    table.send("begin_turns")
    before = table.scene
    table.play(StartScene(scene=crypt))
    assert cast(table, ANA) == []
    table.play(StartScene(scene=before.id))
    assert table.scene == before


def test_a_new_scene_settles_open_rolls(fated, failure):
    fated.play(StartScene(scene=fated.play(PrepareScene(name="Crypt")).document))
    assert offered(fated, GM) == []


def test_leaving_the_scene_settles_an_npcs_open_roll(fated):
    ogre = fated.npc("Ogre")
    fate_roll(fated, ogre, FAILS, by=GM)
    fated.play(RemoveFromScene(), character=ogre)
    assert offered(fated, GM) == []


def test_copies_take_the_free_numbers_and_are_deleted_when_they_leave(table, guard):
    table.play(AddToScene(copies=3), character=guard)
    second = table.state.cast[1]
    table.play(RemoveFromScene(), character=second)
    assert second.id not in table.state.documents
    table.play(AddToScene(copies=2), character=guard)
    assert cast(table, ANA) == ["Guard 1", "Guard 3", "Guard 2", "Guard 4"]


def test_hidden_copies_are_revealed_one_by_one(table, guard):
    assert table.play(AddToScene(copies=2, hidden=True), character=guard).told(ANA) == []
    assert table.play(SetHidden(hidden=False), character=table.state.cast[1]).told(ANA) == [
        "Guard 2 appears."
    ]
    assert cast(table, ANA) == ["Guard 2"]


@pytest.mark.parametrize("copies", [0, 2])
def test_a_hidden_npc_stays_hidden_on_entering_unless_the_gm_says_otherwise(table, copies):
    spy = table.play(CreateNpc(name="Mole", hidden=True, enter=False)).document
    table.play(AddToScene(copies=copies), character=spy)
    assert "Mole" not in table.received(ANA)


@pytest.mark.parametrize("hidden", [True, False])
def test_casting_an_npc_in_a_prepared_scene_changes_nothing_in_this_one(table, crypt, hidden):
    spy = table.npc("Mole", hidden=hidden)
    before = table.received(ANA)
    table.play(AddToScene(scene=crypt, hidden=not hidden), character=spy)
    assert table.received(ANA) == before


def test_a_pc_can_leave_a_scene_and_return(table, ash):
    table.play(RemoveFromScene(), character=ash)
    assert table.state.present(Pc) == ()
    table.play(AddToScene(), character=ash)
    assert table.state.present(Pc) == (ash,)


def test_deleting_a_scene_takes_its_copies_and_spares_the_library(table, crypt, guard):
    table.play(AddToScene(scene=crypt, copies=2), character=guard)
    table.play(AddToScene(scene=crypt), character=guard)
    before = table.state
    deleted = table.play(DeleteScene(scene=crypt))
    assert [npc.name for npc in table.state.all(table.game.npc)] == ["Guard"]
    table.undo(deleted)
    assert table.state == before


def test_the_scene_in_play_cannot_be_deleted(table):
    with refused("in_play"):
        table.play(DeleteScene())


def test_a_full_scene_takes_no_more(table, guard, monkeypatch):
    monkeypatch.setattr("rules.values.limits.COMBATANTS", 2)
    with refused("limit", "limit of 2"):
        table.play(AddToScene(copies=3), character=guard)


def test_scenes_are_the_gms(table):
    with refused("forbidden"):
        table.play(PrepareScene(name="Mine"), by=ANA)


def test_the_archived_stay_out_and_the_absent_take_no_turn(table, ash):
    table.send("remove_from_scene", character=ash)
    with refused("not_there"):
        table.send("give_turn", character=ash)
    table.send("archive", character=ash)
    with refused("archived"):
        table.send("add_to_scene", character=ash)


def test_a_campaign_has_only_so_many_scenes_and_one_starts_once(table, monkeypatch):
    monkeypatch.setattr(limits, "SCENES", 1)
    with refused("limit"):
        table.send("prepare_scene", {"name": "Crypt"})
    with refused("already_there"):
        table.send("start_scene")


def test_a_death_that_waits_for_the_gm_outlasts_the_scene(fated, hero):
    fated.state = fated.state.having([DeathPrompt(id="death", card="card", character=hero.id, audience=GMS)])
    with mock.patch.object(type(hero), "dying", True):
        fated.send("start_scene", {"scene": fated.send("prepare_scene", {"name": "Crypt"}).document})
    assert offered(fated, GM) == ["Dies by the rules"]


def test_a_copys_open_roll_goes_with_it():
    table = MemoryTable(GAMES["infinity"])
    table.pc("Kit")
    copy = table.send("add_to_scene", {"copies": 1}, character=table.npc("Guard")).document
    action = table.send("act", {"skills": ["move"]}, character=copy).id
    assert action in table.state.documents
    table.send("remove_from_scene", character=copy)
    assert not {copy, action} & table.state.documents.keys()


def test_a_page_about_a_prepared_scene_keeps_its_cast_at_hand(table):
    crypt = table.send("prepare_scene", {"name": "Crypt"}).document
    ghoul = table.send("create_npc", {"name": "Ghoul", "scene": crypt}).document
    assert [ghoul in table.state.at_hand(named).documents for named in ("", crypt)] == [False, True]
