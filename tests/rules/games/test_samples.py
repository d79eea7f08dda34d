from pathlib import Path

import pytest

from rules.common.scenes import StartScene
from rules.common.sheets.ready_made import CopyReadyMade
from rules.common.sheets.sharing import Claim
from rules.common.ui.ready_made import on_offer
from rules.core.characters import Character, Npc, Pc
from rules.core.documents import Scene
from rules.registry import GAMES
from rules.values.art import art_file
from tests.rules.table import ANA, BEN, GM, SPECTATOR, MemoryTable, refused

STATIC = Path(__file__).parents[3] / "static"


@pytest.fixture(params=GAMES)
def game(request):
    return GAMES[request.param]


@pytest.fixture
def sample(game):
    return MemoryTable(game, sample=True)


@pytest.fixture
def empty(game):
    return MemoryTable(game)


@pytest.fixture
def name(game):
    return game.sample.pcs[0]["name"]


def test_a_sample_has_six_different_characters_that_players_see_and_nobody_owns(sample):
    pcs = sample.view(ANA).state.all(Pc)
    assert len(pcs) == len({pc.name for pc in pcs}) == 6
    assert all(pc.unclaimed and pc.concept and pc.notes for pc in pcs)
    assert len({tuple(pc.variables().items()) for pc in pcs}) == 6


def test_a_sample_has_an_opening_and_a_prepared_scene_that_use_every_npc(sample):
    opening, *prepared = scenes = sample.state.all(Scene)
    assert prepared
    assert [scene for scene in scenes if scene.playing] == [opening]
    assert all(scene.description and scene.notes and scene.cast for scene in scenes)
    npcs = {npc.id for npc in sample.state.all(Npc)}
    assert len(npcs) >= 3
    assert {member.id for scene in scenes for member in scene.cast} == npcs


def test_players_learn_of_the_prepared_scene_when_it_starts_and_never_read_the_notes(sample):
    opening, prepared, *_ = sample.state.all(Scene)
    before = sample.received(ANA)
    assert opening.name in before
    assert prepared.name not in before
    sample.play(StartScene(scene=prepared.id))
    after = sample.received(ANA)
    assert prepared.name in after
    npcs = sample.state.all(Npc)
    secrets = [opening.notes, prepared.notes, *(npc.gm_notes for npc in npcs if npc.gm_notes)]
    assert not [secret for secret in secrets if secret[:30] in before + after]
    assert not [npc.name for npc in npcs if npc.hidden and npc.name in before + after]


def test_players_are_offered_no_ready_character_until_the_gm_adds_it(empty):
    assert on_offer(empty.view(ANA)) == ()
    for ready in on_offer(empty.view(GM)):
        pc = empty[empty.tap(ready.controls[0]).document]
        empty.play(Claim(character=pc.id), by=ANA)
        assert (empty[pc].name, empty[pc].owners) == (ready.name, (ANA.id,))
        assert empty.panel("actions", ANA, character=pc.id)
    assert len(empty.state.present(Pc)) == 6
    assert on_offer(empty.view(GM)) == ()


@pytest.mark.parametrize(
    "slug", ["afterhack", "anesidora", "astro-inferno", "flare-fall", "freeform", "infinity"]
)
def test_every_character_and_scene_of_a_built_in_sample_has_its_art(slug):
    sample = MemoryTable(GAMES[slug], sample=True)
    pictures = [character.portrait for character in sample.state.all(Character)]
    pictures += [
        sample[scene.map].picture if scene.map else scene.picture for scene in sample.state.all(Scene)
    ]
    assert [name for name in pictures if not (STATIC / art_file(name)).is_file()] == []


@pytest.mark.parametrize("slug", ["flare-fall", "infinity"])
def test_the_party_arrives_at_the_entrance_of_a_samples_map(slug):
    table = MemoryTable(GAMES[slug], sample=True)
    pc = table.pc("Ash", ANA)
    table.play(StartScene(scene=table.state.all(Scene)[-1].id))
    assert table.state.map.entrance.holds(table.state.map.place_of(pc.id))
    assert table.view(ANA).state.map.fogged_picture == table.state.map.picture


def test_only_a_gm_adds_one_unclaimed(empty):
    control = on_offer(empty.view(GM))[0].controls[0]
    with refused("forbidden"):
        empty.tap(control, by=ANA)
    assert empty[empty.tap(control).document].unclaimed


def test_a_spectator_is_offered_none_and_gets_none(empty, name):
    assert on_offer(empty.view(SPECTATOR)) == ()
    with refused("forbidden"):
        empty.play(CopyReadyMade(name=name), by=SPECTATOR)


def test_further_copies_are_numbered(empty, name):
    copies = [empty[empty.play(CopyReadyMade(name=name), by=seat).document] for seat in (ANA, BEN, GM)]
    assert [pc.name for pc in copies] == [name, f"{name} 2", f"{name} 3"]


def test_an_unknown_name_is_refused_with_the_names_there_are(empty, name):
    with refused("not_found", name):
        empty.play(CopyReadyMade(name="Nobody"), by=ANA)


def test_a_ready_hero_starts_with_the_campaigns_morale():
    table = MemoryTable(GAMES["anesidora"])
    table.edit("options", "starting_morale", 14)
    hero = table[table.play(CopyReadyMade(name="Ketta Vane"), by=ANA).document]
    assert (hero.morale.current, hero.skills.total("melee")) == (14, 5)


def test_every_roll_on_a_freeform_sample_sheet_can_be_made():
    table = MemoryTable(GAMES["freeform"], sample=True)
    for sheet in (*table.state.all(Pc), *table.state.all(Npc)):
        for expression in (sheet.initiative, *(roll.expression for roll in sheet.rolls)):
            assert sheet.name in table.send("roll", {"expression": expression}, character=sheet).told()[0]
