import pytest

from rules.common.editing import AddItem
from rules.common.scenes import RemoveFromScene
from rules.common.sheets.creating import CreateNpc
from rules.engine.forms import fields_of
from rules.games.astro_inferno.aspects_and_truths import (
    ApplyEffect,
    Establish,
    PinFact,
    RemoveFact,
    SetEffect,
)
from rules.games.astro_inferno.checks import Check
from tests.rules.table import ANA, BEN


@pytest.mark.parametrize("personal", [False, True])
def test_aspects_expire_with_the_scene_unless_pinned_and_truths_last(table, personal):
    about = table.vesper.id if personal else None
    table.establish("Smoke", about=about)
    table.establish("Cursed", kind="truth", about=about)
    table.play(PinFact(fact=(pinned := table.establish("Hunted", about=about))))
    table.next_scene()
    assert set(table.facts) == {"Cursed", "Hunted"}
    table.play(PinFact(fact=pinned, pinned=False))
    assert "Hunted" in table.facts
    table.next_scene()
    assert set(table.facts) == {"Cursed"}


def test_taking_an_effect_away_says_so(table):
    fact = table.establish("Rot")
    assert table.play(SetEffect(fact=fact, effect="life", amount=-2)).text == "Rot: −2 Life"
    assert table.play(SetEffect(fact=fact, effect="none")).text == "Rot: no effect"


def test_an_aspect_typed_on_a_sheet_expires_too_and_undo_brings_it_back(table):
    table.act(AddItem(path="facts", values={"name": "Winded", "kind": "aspect"}))
    started = table.next_scene()
    assert not table.vesper.facts
    table.undo(started)
    assert set(table.facts) == {"Winded"}


def test_the_aspects_of_someone_left_out_of_the_next_scene_expire(table):
    table.establish("Winded", about=table.vesper.id)
    later = table.send("prepare_scene", {"name": "Later"}).document
    table.play(RemoveFromScene(scene=later), character=table.vesper)
    table.send("start_scene", {"scene": later})
    assert not table.vesper.facts


def test_only_the_gm_introduces_and_removes_at_will(table):
    with table.refusing("forbidden"):
        table.act(Establish(name="I win"))
    table.play(RemoveFact(fact=(fact := table.establish("Cursed", kind="truth"))))
    assert not table.facts
    with table.refusing("not_found", "no longer here"):
        table.play(RemoveFact(fact=fact))


def test_earlier_truths_are_left_to_a_search(table):
    table.establish("The moon is hollow", kind="truth")
    table.next_scene()
    board = table.panel("stakes", BEN, search="MOON")
    assert (board.facts, [card.fact.name for card in board.found]) == ((), ["The moon is hollow"])


@pytest.mark.parametrize(("stat", "left"), [("sanity", 18), ("life", 8), ("aura", 8)])
def test_an_effect_falls_on_the_character_it_is_about(table, stat, left):
    table.play(
        SetEffect(fact=(fact := table.establish("Rot", about=table.vesper.id)), effect=stat, amount=-2)
    )
    table.play(ApplyEffect(fact=fact))
    assert (getattr(table.vesper, stat).current, getattr(table.moth, stat).current) == (left, left + 2)


def test_the_worlds_effect_falls_on_the_party_for_each_day(table):
    npc = table.npc("Warden")
    table.play(SetEffect(fact=(fact := table.establish("Thin air")), effect="life", amount=-2, daily=True))
    assert table.play(ApplyEffect(fact=fact, times=3)).told(BEN) == [
        "Thin air: −6 Life, for Vesper and Moth."
    ]
    table.play(ApplyEffect(fact=fact, times=3, characters=(table.moth.id,)))
    assert [sheet.life.current for sheet in (table.vesper, table.moth, table[npc])] == [4, 0, 10]


def test_an_effect_gives_its_aspect_only_once(table):
    table.play(SetEffect(fact=(fact := table.establish("Spores")), effect="aspect", detail="Coughing"))
    table.play(ApplyEffect(fact=fact))
    table.play(ApplyEffect(fact=fact))
    assert [(held.name, held.kind) for held in table.moth.facts] == [("Coughing", "aspect")]


def test_a_forbidden_skill_is_refused_unless_the_gm_overrules(table):
    table.play(SetEffect(fact=(fact := table.establish("Ice")), effect="forbids", detail="climb"))
    table.play(ApplyEffect(fact=fact))
    with table.refusing("forbidden_action", "Vesper cannot use Climb"):
        table.check(5)
    assert table.check(5, "pantheon").outcome == "success"
    roll = table.play(Check(skill="climb"), character=table.vesper, dice=[5], overrule=["forbidden_action"])
    assert roll.told(BEN)[-1] == "The GM overruled a rule."


def test_an_effect_must_be_complete_before_it_is_applied(table):
    fact = table.establish("Quiet")
    with table.refusing("no_effect", "only describes"):
        table.play(ApplyEffect(fact=fact))
    with table.refusing("invalid", "which aspect"):
        table.play(SetEffect(fact=fact, effect="aspect"))


def test_a_prepared_scenes_truth_is_secret_until_the_scene_starts(table):
    later = table.send("prepare_scene", {"name": "Later"}).document
    table.play(AddItem(document=later, path="facts", values={"name": "The saint lives", "kind": "truth"}))
    assert "The saint lives" not in table.received(BEN)
    table.send("start_scene", {"scene": later})
    assert "The saint lives" in table.received(BEN)


def test_an_aspect_prepared_for_an_npc_waits_in_the_library(table):
    npc = table.play(CreateNpc(name="Warden", enter=False)).document
    table.play(AddItem(document=npc, path="facts", values={"name": "Asleep", "kind": "aspect"}))
    table.next_scene()
    assert [(fact.name, fact.scene) for fact in table[npc].facts] == [("Asleep", None)]


def test_the_worlds_effect_needs_someone_to_fall_on(table):
    table.play(SetEffect(fact=(cold := table.establish("Cold")), effect="life"))
    for pc in (table.vesper, table.moth):
        table.play(RemoveFromScene(), character=pc)
    with table.refusing("nobody"):
        table.play(ApplyEffect(fact=cold))


def test_the_gm_is_told_which_cards_the_players_do_not_see(table):
    table.establish("Wants out", about=table.npc("Cantor", hidden=True).id)
    table.establish("Cold")
    assert {card.fact.name: card.hidden for card in table.panel("stakes").facts} == {
        "Cold": False,
        "Wants out": True,
    }


def test_an_effect_keeps_only_what_it_uses(table):
    wrist = table.establish("Broken wrist", about=table.vesper.id)
    table.play(SetEffect(fact=wrist, effect="forbids", detail="Climb"))
    assert table.facts["Broken wrist"].amount == 0
    table.play(SetEffect(fact=wrist, effect="life", detail="Climb"))
    assert table.facts["Broken wrist"].detail == ""


def test_players_learn_what_an_effect_did_to_them_and_nothing_of_a_hidden_npc(table):
    cantor = table.npc("Cantor", hidden=True)
    whispers, cold = table.establish("Whispers", about=cantor.id), table.establish("Cold")
    for fact in (whispers, cold):
        table.play(SetEffect(fact=fact, effect="sanity"))
    whispered = table.play(ApplyEffect(fact=whispers, characters=(table.vesper.id,)))
    assert whispered.told(ANA) == ["Something unseen: −1 Sanity, for Vesper."]
    chilled = table.play(ApplyEffect(fact=cold, characters=(table.vesper.id, cantor.id)))
    assert chilled.told(ANA) == ["Cold: −1 Sanity, for Vesper."]
    assert table.play(ApplyEffect(fact=whispers)).told(ANA) == []


@pytest.mark.parametrize(
    ("effect", "shown"),
    [("none", set()), ("aura", {"amount", "daily"}), ("aspect", {"detail"}), ("forbids", {"detail"})],
)
def test_a_scenes_set_up_shows_only_what_the_effect_needs(table, effect, shown):
    table.play(SetEffect(fact=table.establish("Smoke"), effect=effect, detail="Listen"))
    (fact,) = fields_of(table.view(), table.scene).by_name["facts"].children
    assert {one.name for one in fact.children if one.applies} & {"amount", "daily", "detail"} == shown


@pytest.mark.parametrize("effect", ["aspect", "forbids"])
def test_an_effect_that_lacks_its_words_only_describes(table, effect):
    fact = table.establish("Smoke")
    table.edit(table.scene.id, f"facts.{fact}.effect", effect)
    assert table.facts["Smoke"].consequence == ""
    with table.refusing("no_effect"):
        table.play(ApplyEffect(fact=fact))
