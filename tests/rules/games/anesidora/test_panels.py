"""The Items beside a Hero's skills, and the rows of the GM's rosters."""

from dataclasses import replace

from rules.games.anesidora.game import GAME
from rules.games.anesidora.movement import Escape
from tests.rules.games.anesidora.dice import WADJET
from tests.rules.table import ANA, BEN, GM


def labels(controls):
    return [control.label for control in controls]


def row(fight, character, seat=GM):
    view = fight.view(seat)
    return GAME.row(view, view.state.documents[character.id])


def offered(fight, name):
    return next(item for item in fight.panel("actions", ANA).kit if item.name == name).controls


def test_an_item_is_offered_from_either_purse_and_then_for_use(fight):
    fight.give("inventory", name="Flare", single_use=True)
    assert labels(offered(fight, "Flare")) == ["Spend 1 Supply", "From the transport"]
    fight.tap(offered(fight, "Flare")[1], by=ANA)
    assert (fight[fight.hero].supply.current, fight.panel("actions", ANA).transport) == (8, 3)
    assert labels(offered(fight, "Flare")) == ["Use for +1 die", "Use it up otherwise"]
    fight.tap(offered(fight, "Flare")[0], by=ANA)
    assert fight.panel("actions", ANA).circumstances == "+1 die (item)"


def test_an_empty_transport_and_an_item_beyond_ones_means_are_not_offered(fight):
    for hero in (fight.hero, fight.friend):
        fight.edit(hero, "transport.current", 0)
    fight.give("inventory", name="Rope")
    fight.give("inventory", name="Sled", cost=9)
    assert (labels(offered(fight, "Rope")), offered(fight, "Sled")) == (["Spend 1 Supply"], ())


def test_a_skill_with_a_good_chance_stands_out(fight):
    rows = fight.panel("actions", ANA, difficulty=0).skills
    assert [(row.key, row.chance) for row in rows if row.likely] == [("melee", 63), ("shooting", 63)]


def test_a_hero_with_no_ranks_is_told_to_type_them_in(fight):
    assert (fight.panel("actions", ANA).untrained, fight.panel("actions", BEN).untrained) == (False, True)


def test_healing_is_offered_outside_combat_with_the_healers_best_skill(fight):
    assert "Heal in downtime" not in labels(fight.panel("actions", ANA).controls)
    fight.edit(fight.hero, "skills.wilderness.rank", 1)
    fight.edit(fight.friend, "wounds", 1)
    form = fight.form(fight.panel("actions", ANA).controls[-1])
    assert (form["patient"].value, form["skill"].value) == (fight.friend.id, "wilderness")
    fight.begin()
    assert "Heal in downtime" not in labels(fight.panel("actions", ANA).controls)


def test_the_gm_is_offered_travel_and_resupply_only_between_fights(fight):
    assert labels(fight.panel("actions").controls) == ["Travel the Wild", "Resupply"]
    fight.begin()
    assert fight.panel("actions") is None


def test_a_heros_row_shows_zone_armor_and_injuries_and_lets_them_rejoin(fight):
    fight.edit(fight.hero, "armor", 1)
    fight.give("injuries", name="Limp")
    shown = row(fight, fight.hero)
    assert (shown.note, shown.tags, shown.controls) == ("Zone A1 · Armor 1", ("Limp",), ())
    fight.act(Escape())
    fight.tap(*row(fight, fight.hero).controls)
    assert fight[fight.hero].status == "active"


def test_an_enemys_row_offers_one_attack_a_round_on_those_in_reach_first(fight):
    archer = fight.enemy("Archer", at=4, ranged=True, damage=1)
    assert (row(fight, archer).note, row(fight, archer).controls) == ("To Hit 2 · Range 3 · Zone D2", ())
    fight.put(fight.friend, 1)
    fight.begin()
    assert row(fight, archer).controls == ()
    fight.end_turns()
    (attack,) = row(fight, archer).controls
    targets = fight.form(attack, GM)["target"].choices
    assert [label for _, label in targets] == ["Brand", "Kassandra · out of reach"]
    assert row(fight, archer, ANA).controls == ()
    fight.tap(attack, target=fight.friend.id, dice=[WADJET])
    assert (fight.morale(fight.friend), row(fight, archer).controls) == ([9], ())


def test_only_an_npc_has_targets_for_an_npcs_attack(fight):
    (attack,) = row(fight, fight.enemy()).controls
    assert fight.form(replace(attack, character=fight.hero.id), GM)["target"].choices == ()


def test_one_tap_lets_a_beaten_npc_or_its_group_flee(fight):
    wolf, cub, bear = fight.enemy(group="Pack"), fight.enemy("Cub", group="Pack"), fight.enemy("Bear")
    for npc in (wolf, bear):
        fight.edit(npc, "morale.current", 0)
    assert labels(row(fight, bear).controls) == ["Flee"]
    assert labels(row(fight, wolf).controls) == ["Flee", "Group flees"]
    fight.tap(row(fight, wolf).controls[1])
    assert [fight[npc].status for npc in (wolf, cub, bear)] == ["fled", "fled", "active"]
