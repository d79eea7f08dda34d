"""What each person is shown, and which buttons they get."""

from rules.common.editing import AddItem
from rules.common.scenes import RemoveFromScene
from rules.core.commands import Order
from rules.engine.forms import form_for
from rules.games.astro_inferno.aspects_and_truths import Establish, SetEffect
from rules.games.astro_inferno.checks import Check
from rules.games.astro_inferno.story_points import BuyAction, BuyFact
from rules.games.astro_inferno.tasks import SetResearch, SetTask, TakeReward
from rules.games.astro_inferno.verses import BeginVerse, NextStep
from tests.rules.table import ANA, BEN, GM


def labels(controls):
    return [control.label for control in controls]


def choices(table, move, field, seat=ANA, **args):
    form = form_for(table.view(seat), Order(move=move.slug, args=args, character=table.vesper.id))
    return next([label for _, label in asked.choices] for _, asked in form.fields if asked.name == field)


def test_the_gm_has_one_button_for_each_step_of_a_conflict(table):
    seen = [labels(table.turn().controls)]
    for move in (BeginVerse(), NextStep(), NextStep()):
        table.play(move)
        seen.append(labels(table.turn().controls))
    assert seen == [["Begin a conflict"], ["Defence"], ["Trouble"], ["End the conflict", "Next verse"]]


def test_the_gm_is_offered_move_on_while_a_check_is_open(table):
    table.check(17)
    assert labels(table.turn().controls) == ["Move on", "Begin a conflict"]


def test_a_player_is_told_once_they_have_made_their_main_check(table):
    table.play(BeginVerse())
    table.check(17)
    assert [table.turn(seat).title for seat in (ANA, BEN, GM)] == ["You have acted", "Moth", "Anyone may act"]


def test_an_empty_scene_has_no_circle(table):
    for pc in (table.vesper, table.moth):
        table.play(RemoveFromScene(), character=pc)
    assert table.panel("tracker") is None


def test_a_check_offers_what_its_points_can_buy(table):
    table.edit(table.vesper, "kink", "Heights")
    table.check(5, task=table.play(SetTask(name="The wall", difficulty=3)).document)
    assert labels(table.controls()) == ["Aspect", "Action", "Assist", "Progress", "Done"]
    table.check(17)
    assert labels(table.controls()) == ["Strain", "With kink", "Keep the 17"]


def test_the_gm_may_make_an_offering_on_a_players_check_until_a_point_is_spent(table):
    roll = table.check(5)
    assert labels(table.controls(GM, roll))[0] == "Offering"
    table.play(BuyAction(roll=roll.id), by=ANA)
    assert "Offering" not in labels(table.controls(GM, roll))


def test_a_check_from_plain_numbers_strains_for_nothing_and_may_be_an_attack_in_a_conflict(table):
    table.play(BeginVerse())
    roll = table.play(Check(goal=15), dice=[13])
    assert table.strain(roll, 6, by=GM).story_points == 1
    assert labels(table.controls(GM, roll)) == ["Strain", "Aspect", "Action", "Damage", "Target", "Done"]
    assert table.vesper.sanity.current == 20


def test_a_failures_card_says_why(table):
    reasons = [table.card(table.check(die, "pantheon")).working[-1].text for die in (17, 20)]
    assert reasons == ["17 is above 16", "A natural 20"]
    assert table.card(table.check(3, panic=True)).working[-1].text == "Panic earns none"


def test_a_strained_card_says_what_the_result_now_is(table):
    table.strain(roll := table.check(12))
    assert table.card(roll, BEN).detail == "on 7 with 1 story point"


def test_the_sheet_shows_a_chance_for_every_quality_and_skill(table):
    chances = {key: one.chance for key, one in table.panel("actions", ANA).by_key.items()}
    assert (len(chances), chances["climb"], chances["pantheon"], chances["spirit"]) == (6 + 37, 75, 80, 5)


def test_a_chance_of_60_or_more_stands_out(table):
    table.edit(table.vesper, "skills.movement.jump", 12)
    table.edit(table.vesper, "skills.movement.throw", 11)
    skills = table.panel("actions", ANA).by_key
    assert (skills["jump"].likely, skills["throw"].likely) == (True, False)


def test_a_claim_that_was_said_aloud_needs_no_typing(table):
    assert table.panel("actions", ANA, required=1).by_key["climb"].chance == 50
    table.tap(table.panel("actions", ANA).claims[-1], by=ANA)
    claiming = table.panel("actions", ANA, required=1)
    assert [tag.control.label for tag in claiming.planned] == ["Claim: As we said"]
    assert claiming.by_key["climb"].chance == 75


def test_the_dashboards_row_has_points_negative_aspects_and_the_gms_offering(table):
    table.check(20)
    table.edit(table.vesper, "experience", 4)
    table.play(Establish(name="Bleeding", about=table.vesper.id, negative=True))
    table.play(Establish(name="Brave", about=table.vesper.id))
    row = table.game.row(table.view(GM), table.vesper)
    assert (row.note, row.tags, labels(row.controls)) == (
        "1 skill point · 4 experience",
        ("Bleeding",),
        ["Offering"],
    )
    assert table.game.row(table.view(ANA), table.vesper).controls == ()


def test_points_and_experience_can_be_spent_and_dice_can_use_the_sheets_numbers(table):
    assert table.vesper.points() == ("skill_points", "experience")
    numbers = table.vesper.variables()
    assert (numbers["SAN"], numbers["HP"], numbers["Melee Slashing"]) == (20, 10, 25)


def test_forms_list_ones_own_skills_open_tasks_and_allies_in_the_open(table):
    table.play(AddItem(document=table.vesper.id, path="own_skills", values={"name": "Sneak"}))
    table.play(SetTask(name="The wall", difficulty=3))
    table.npc("Wraith")
    table.npc("Guide", {"enemy": False})
    table.npc("Spy", {"enemy": False}, hidden=True)
    assert choices(table, Check, "skill")[-2:] == ["Ranged Heavy", "Sneak"]
    assert choices(table, Check, "task") == ["The wall"]
    assert choices(table, Check, "assists") == ["Moth", "Guide"]
    assert choices(table, Check, "assists", GM) == ["Moth", "Guide"]
    assert choices(table, BuyFact, "about") == ["Vesper", "Moth", "Wraith", "Guide"]
    assert choices(table, TakeReward, "raises")[-4:] == ["Life", "Sanity", "Aura", "Sneak"]


def test_the_form_for_an_assist_lists_only_those_who_have_none_from_you(table):
    table.npc("Guide", {"enemy": False})
    table.play(BuyAction(roll=table.check(5).id, assists=table.moth.id), by=ANA)
    assert choices(table, BuyAction, "assists") == ["Guide"]


def test_an_effect_is_not_offered_to_a_party_that_is_not_there(table):
    table.play(SetEffect(fact=table.establish("Cold"), effect="life"))
    for pc in table.state.present(table.game.pc):
        table.send("remove_from_scene", character=pc)
    assert {card.controls for card in table.panel("stakes").facts} == {()}


def test_only_the_gm_gets_buttons_on_a_card_and_apply_needs_an_effect(table):
    table.establish("Fog")
    table.play(SetEffect(fact=table.establish("Cold"), effect="life"))
    table.play(SetEffect(fact=table.establish("Bleeding", about=table.vesper.id), effect="life"))
    table.play(
        SetEffect(fact=table.establish("Bound", about=table.vesper.id), effect="forbids", detail="Climb")
    )
    offered = {card.fact.name: labels(card.controls) for card in table.panel("stakes").facts}
    assert offered == {"Fog": [], "Cold": ["Apply to the party"], "Bleeding": ["Apply"], "Bound": []}
    assert [card.controls + card.menu for card in table.panel("stakes", ANA).facts] == [()] * 4


def test_finished_research_offers_its_reward_to_those_who_took_part(table):
    task = table.play(SetResearch(name="The choir", difficulty=1, experience=5)).document
    table.check(5, task=task)
    (card,), (bystanders,) = table.panel("stakes", ANA).tasks, table.panel("stakes", BEN).tasks
    assert (labels(card.controls), bystanders.controls) == (["Take experience"], ())
    table.tap(card.controls[0], by=ANA)
    assert table.vesper.experience == 5
