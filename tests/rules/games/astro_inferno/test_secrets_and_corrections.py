from dataclasses import replace

from rules.common.requests import Request
from rules.common.sheets.aliases import SetAlias
from rules.common.sheets.status import SetStatus
from rules.engine.blind import Reveal
from rules.engine.undo import Amend
from rules.games.astro_inferno.aspects_and_truths import ApplyEffect, SetEffect
from rules.games.astro_inferno.checks import Check
from rules.games.astro_inferno.story_points import BuyAction, BuyFact
from rules.games.astro_inferno.strain import Strain
from tests.rules.table import ANA, BEN, GM, SPECTATOR


def test_nothing_that_a_hidden_npc_does_reaches_a_player(table):
    table.edit("options", "any_check_ends_points", True)
    table.check(5)
    before = table.received(ANA)
    npc = table.npc("Lurker", {"skills.movement.climb": 15}, hidden=True)
    roll = table.play(Check(skill="climb"), character=npc, dice=[10])
    table.strain(roll, by=GM)
    table.play(BuyFact(roll=roll.id, name="Hungry", about=npc.id))
    table.play(BuyAction(roll=roll.id, assists=table.vesper.id))
    table.play(SetEffect(fact=table.facts["Hungry"].id, effect="life"))
    table.play(ApplyEffect(fact=table.facts["Hungry"].id))
    assert table.received(ANA) == before


def test_a_hidden_npc_cannot_be_named_on_a_card(table):
    npc = table.npc("Lurker", hidden=True)
    move = Check(skill="climb", assists=(npc.id,))
    with table.refusing("not_found"):
        table.act(move)
    with table.refusing("unseen"):
        table.play(move, character=table.vesper, overrule=["cannot_assist", "unseen"])


def test_a_secret_npc_shows_its_outcome_and_not_its_working(table):
    npc = table.npc("Warden", {"skills.movement.climb": 743, "secret": True})
    roll = table.play(Check(skill="climb"), character=npc, dice=[18])
    table.strain(roll, by=GM)
    assert table.card(roll, ANA).outcome == "Success"
    assert "743" in table.received(GM)
    assert "743" not in table.received(ANA)


def test_a_secret_npcs_story_points_do_not_give_its_goal_away(table):
    npc = table.npc("Warden", {"skills.movement.climb": 35, "secret": True})
    roll = table.play(Check(skill="climb"), character=npc, dice=[1])
    assert table.card(roll, GM).detail == "with 14 story points and a skill point"
    assert table.card(roll, ANA).detail == "with a skill point"


def test_a_private_check_leaves_no_trace_at_the_table(table):
    public = table.check(5)
    told, scene = table.events(BEN), table.scene
    roll = table.check(10, audience="gm")
    table.strain(roll)
    table.play(BuyAction(roll=roll.id, assists=table.moth.id), by=ANA)
    assert (table.events(BEN), table.scene, table.is_open(public)) == (told, scene, True)


def test_a_blind_check_has_its_consequences_once_and_only_when_revealed(table):
    roll = table.check(1, audience="blind")
    assert (table.card(roll, ANA).outcome, table.vesper.skill_points, table.moves()) == (
        "Rolled blind",
        0,
        set(),
    )
    table.play(Reveal(seq=roll.seq))
    assert (table.vesper.skill_points, BuyFact.slug in table.moves()) == (1, True)
    with table.refusing("settled"):
        table.play(Reveal(seq=roll.seq))


def test_amending_keeps_the_die_and_gives_no_second_skill_point(table):
    amended = table.play(Amend(seq=table.check(1).seq, args={"skill": "pantheon"})).events()[-1]
    assert (amended.story_points, table.vesper.skill_points) == (8, 1)


def test_undoing_a_check_takes_back_all_that_it_led_to(table):
    before = table.state
    roll = table.check(1)
    table.play(BuyFact(roll=roll.id, kind="truth"), by=ANA)
    with table.refusing("in_the_way"):
        table.undo(roll)
    table.undo(roll, cascade=True)
    assert table.state == before


def test_a_requests_card_follows_a_strain(table):
    request = table.play(Request(characters=(table.vesper.id,), args={"skill": "climb", "required": 1}))
    table.strain(table.tap(table.controls()[0], by=ANA, dice=[12]))
    assert [line.text for line in table.card(request, BEN).working] == ["Success · on 7"]


def test_the_gm_finishes_the_check_of_a_player_who_left(table):
    roll = table.check(17)
    table.reseat(GM, replace(ANA, away=True), BEN, SPECTATOR)
    assert Strain.slug in table.moves(GM, roll)
    table.reseat(GM, BEN)
    assert table.strain(roll, by=GM).outcome == "success"


def test_death_settles_an_open_check(table):
    table.check(17)
    table.play(SetStatus(status="dead"), character=table.vesper)
    assert table.offers(GM) == []


def test_the_gm_is_warned_of_a_true_name_in_what_research_will_tell(table):
    table.play(SetAlias(alias="Pilgrim"), character=table.npc("Mammon"))
    research = {"name": "The ledger", "difficulty": 1, "information": "It belongs to Mammon"}
    with table.refusing("true_name", "true name of Pilgrim"):
        table.send("set_research", research)
    task = table.send("set_research", research, overrule=["true_name"]).document
    assert table.state.documents[task].information == "It belongs to Mammon"


def test_the_gm_is_warned_of_a_true_name_on_a_card_of_a_prepared_scene(table):
    table.play(SetAlias(alias="Pilgrim"), character=table.npc("Mammon"))
    later = table.send("prepare_scene", {"name": "Later"}).document
    card = {"document": later, "path": "facts", "values": {"name": "Mammon is near", "kind": "aspect"}}
    with table.refusing("true_name", "true name of Pilgrim"):
        table.send("add_item", card)
    table.send("add_item", card, overrule=["true_name"])
    table.edit(later, "notes", "Mammon waits behind the altar.")


def test_the_gm_is_warned_of_a_true_name_on_a_card_about_a_hidden_npc(table):
    npc = table.npc("Mammon", hidden=True)
    table.play(SetAlias(alias="Pilgrim"), character=npc)
    with table.refusing("true_name"):
        table.send("establish", {"name": "Mammon is hungry", "about": npc.id})
    table.send("establish", {"name": "Hungry", "about": npc.id})
    with table.refusing("true_name"):
        table.play(SetEffect(fact=table.facts["Hungry"].id, effect="aspect", detail="Marked by Mammon"))
