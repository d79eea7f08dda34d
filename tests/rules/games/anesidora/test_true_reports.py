"""The screen and the log say what is so."""

import pytest

from rules.common.editing import AddItem
from rules.common.requests import Request
from rules.common.scenes import AddToScene, PrepareScene
from rules.games.anesidora.challenges import FateRoll
from rules.games.anesidora.enemies import EndCombat, NpcAttack
from rules.games.anesidora.hubris import Hubris, Sacrifice
from rules.games.anesidora.movement import Escape, LayOutZones, MoveToZone, Place
from rules.games.anesidora.supplies import JustifyItem
from rules.games.anesidora.turns import EndTurn, StartRound
from rules.ui.controls import form_button
from tests.rules.games.anesidora.dice import CIRCLE, FOUR_CIRCLES, LIGHTNING, NOTHING, VALKNUTS
from tests.rules.table import ANA, BEN, GM, refused

SEVEN_DICE = FateRoll(skill="melee", difficulty=2)


@pytest.mark.parametrize(
    ("dice", "label", "move"), [(NOTHING, "Give in to Hubris", Hubris), (VALKNUTS, "Sacrifice", Sacrifice)]
)
def test_supply_is_not_a_price_for_a_hero_who_has_none(fight, dice, label, move):
    roll = fight.act(SEVEN_DICE, dice=dice)
    assert "lost_supply" in dict(fight.form(fight.buttons(ANA)[label])["price"].choices)
    fight.edit(fight.hero, "supply.current", 0)
    assert "lost_supply" not in dict(fight.form(fight.buttons(ANA)[label])["price"].choices)
    with fight.refusing("no_supply"):
        fight.play(move(roll=roll.id, price="lost_supply"), by=ANA)


@pytest.mark.parametrize(("dice", "move", "again"), [(NOTHING, Hubris, NOTHING), (VALKNUTS, Sacrifice, None)])
def test_a_price_that_could_not_be_paid_is_not_called_paid(fight, dice, move, again):
    fight.edit(fight.hero, "supply.current", 0)
    roll = fight.act(SEVEN_DICE, dice=dice)
    fight.play(move(roll=roll.id, price="lost_supply"), dice=again, overrule=["no_supply"])
    assert "Price paid" not in fight.lines(roll)
    assert fight.lines(roll)["Price not paid"] == "There was no Supply left to lose"


@pytest.mark.parametrize(("morale", "outcome"), [(1, "−1 Morale"), (0, "Hit")])
def test_an_attack_reports_the_morale_and_wounds_that_were_really_taken(fight, morale, outcome):
    fight.edit(fight.hero, "morale.current", morale)
    fight.edit(fight.hero, "wounds", 5)
    blow = fight.play(
        NpcAttack(target=fight.hero.id), character=fight.enemy(), dice=[CIRCLE, CIRCLE, LIGHTNING]
    )
    assert fight.card(blow).outcome == outcome
    assert blow.sentence() == f"Wolf attacks Kassandra: {outcome} · 1 Wound, no Morale left."


def test_an_overruled_item_reports_the_supply_that_was_really_spent(fight):
    bought = fight.act(JustifyItem(name="Cannon", cost=20), by=GM, overrule=["no_supply"])
    assert bought.text == "Kassandra produces Cannon for 12 Supply, 4 from the transport."


def test_victory_sends_off_the_beaten_and_leaves_the_rest(fight):
    beaten, standing, last = fight.enemy("Cub"), fight.enemy(), fight.enemy("Runt", morale=6)
    shade = fight.enemy("Shade", hidden=True)
    for npc in (beaten, shade):
        fight.edit(npc, "morale.current", 0)
    fight.begin()
    fight.attack(last, FOUR_CIRCLES)
    ended = fight.play(EndCombat(result="victory"))
    assert [fight[npc].status for npc in (beaten, standing, last, shade)] == [
        "fled",
        "active",
        "fled",
        "fled",
    ]
    assert [told for told in ended.told(BEN) if "fled" in told] == ["Cub has fled.", "Runt has fled."]


def test_falling_back_leaves_the_beaten_where_they_are(fight):
    wolf = fight.enemy(morale=6)
    fight.begin()
    fight.attack(wolf, FOUR_CIRCLES)
    assert "Damage: 6 to Wolf, who is beaten." in fight.play(EndCombat(result="falling_back")).told()
    assert fight[wolf].status == "active"


@pytest.fixture
def escaping(fight):
    fight.enemy(at=2)
    fight.begin()
    fight.act(Escape())
    return fight


def has_escaped(fight):
    fight.end_turns()
    fight.play(StartRound())
    return fight[fight.hero].status == "fled"


def test_moving_in_among_enemies_warns_and_then_cancels_an_escape(escaping):
    with escaping.refusing("cancels_escape"):
        escaping.go(2)
    control = escaping.panel("board", ANA).cells[2].move
    assert control.form
    assert control.hint == "cancels Escape"
    assert "Kassandra is no longer Escaping." in escaping.tap(control, by=ANA).told(BEN)
    assert not has_escaped(escaping)


def test_the_form_for_that_move_has_the_warning(escaping):
    move = MoveToZone(zone=escaping.road[2], cancel_escape=True)
    assert "cancels the Escape" in escaping.view(ANA).preview(move.order()).working[0].text


def test_the_gm_is_warned_too_when_placing_the_hero_there(escaping):
    place = Place(zone=escaping.road[2])
    with escaping.refusing("cancels_escape"):
        escaping.play(place, character=escaping.hero)
    escaping.play(place, character=escaping.hero, overrule=["cancels_escape"])
    assert not has_escaped(escaping)


def test_moving_where_the_way_is_still_clear_keeps_the_escape(escaping):
    escaping.go(1)
    assert has_escaped(escaping)


@pytest.mark.parametrize(
    ("path", "values", "cost"),
    [
        ("weapons", {}, 1),
        ("weapons", {"ranged": True}, 2),
        ("weapons", {"ranged": True, "cost": 0}, 0),
        ("inventory", {}, 1),
    ],
)
def test_a_new_item_has_the_usual_cost_unless_one_is_given(fight, path, values, cost):
    fight.give(path, name="New", **values)
    assert getattr(fight[fight.hero], path)[-1].cost == cost


def test_the_usual_cost_is_the_campaigns_and_the_form_leaves_it_blank(fight):
    fight.edit("options", "costs.ranged_weapon", 5)
    fight.give("weapons", name="Sling", ranged=True)
    assert fight[fight.hero].weapons[-1].cost == 5
    adding = form_button("Add", AddItem, args={"document": fight.hero.id, "path": "weapons"})
    assert fight.form(adding)["cost"].value is None


def test_an_npcs_row_names_the_zone_of_the_scene_that_it_is_shown_for(fight):
    wolf = fight.enemy()
    later = fight.play(PrepareScene(name="Later")).document
    fight.play(AddToScene(scene=later), character=wolf)
    assert fight.game.row(fight.view(GM, scene=later), wolf).note == "To Hit 2"
    fight.play(LayOutZones(scene=later, columns=1, rows=1, names="Den"))
    assert fight.game.row(fight.view(GM, scene=later), wolf).note == "To Hit 2 · Den"


def test_after_the_action_skills_are_offered_only_as_forced_rolls(fight):
    fight.begin()
    fight.act(SEVEN_DICE, dice=FOUR_CIRCLES)
    assert all(roll.barred for roll in fight.panel("actions", ANA).skills)
    assert not any(roll.barred for roll in fight.panel("actions", ANA, forced=1).skills)


def test_the_dead_are_offered_no_rolls_or_items(fight):
    fight.send("set_status", {"status": "dead"}, character=fight.hero)
    actions = fight.panel("actions", ANA)
    assert all(roll.barred for roll in actions.skills)
    assert actions.controls + actions.kit == ()


def test_an_attack_that_awaits_the_gms_word_is_not_called_your_turn(fight):
    fight.name_a_price(NOTHING, "Give in to Hubris")
    assert not fight.turn(ANA).yours
    assert fight.turn(ANA).note == "The attack awaits the GM’s word."
    assert fight.turn(GM).note == "The attack awaits your word."


def test_the_gm_is_not_told_to_make_the_roll_that_they_asked_for(fight):
    fight.begin()
    fight.play(Request(characters=(fight.hero.id,), args={"skill": "melee", "difficulty": 2}))
    assert fight.turn(ANA).note == "Make the GM’s roll first."
    assert fight.turn(GM).note == "The roll that you asked for is still owed."
    with refused("roll_owed", "The roll that you asked for is still owed."):
        fight.play(EndTurn())


def test_the_gm_is_not_told_to_decide_on_a_players_sacrifice(fight):
    wolf = fight.enemy()
    fight.begin()
    fight.attack(wolf, VALKNUTS)
    assert fight.turn(ANA).note == "Decide on the Sacrifice first."
    assert fight.turn(GM).note == "The Sacrifice is not decided yet."


def test_the_gm_is_not_told_to_settle_a_players_crossing(fight):
    fight.terrain(1, difficult=True)
    fight.begin()
    fight.go(1)
    assert fight.turn(ANA).note == "Settle the Difficult Terrain first."
    assert fight.turn(GM).note == "The Difficult Terrain is not settled yet."


@pytest.mark.parametrize(
    ("dice", "label", "way_out"),
    [(NOTHING, "Give in to Hubris", "Accept failure"), (VALKNUTS, "Sacrifice", "Fail outright")],
)
def test_a_price_that_waits_for_the_gm_is_not_asked_for_again(fight, dice, label, way_out):
    fight.edit("options", "approval_first", True)
    fight.act(SEVEN_DICE, dice=dice)
    fight.choose(label, price="an_injury")
    (offer,) = fight.offers(ANA)
    assert offer.note == "The price waits for the GM’s word: an Injury."
    assert fight.choices() == [way_out]
    fight.choose("Refuse", by=GM)
    assert fight.choices() == [label, way_out]
