import pytest

from rules.common.editing import AddItem, Adjust
from rules.common.rolling import Roll
from rules.engine.forms import fields_of
from rules.games.anesidora.options import AnesidoraOptions
from rules.games.anesidora.sheet import SKILLS
from tests.rules.table import ANA, BEN, GM, SPECTATOR, refused


def test_the_sheet_lists_ten_skills_each_with_a_rank_and_a_tier_bonus(table, hero):
    skills = fields_of(table.view(ANA), table.view(ANA).character).find("skills").children
    assert " ".join(skill.label for skill in skills) == (
        "Awareness Craft Knowledge Magic Melee Physical Shooting Social Stealth Wilderness"
    )
    assert tuple(skill.name for skill in skills) == SKILLS
    assert {tuple(part.label for part in skill.children) for skill in skills} == {("Rank", "Tier Bonus")}


def test_a_skill_total_is_rank_plus_tier_bonus(table, hero):
    table.edit(hero, "skills.melee.tier", "4", by=ANA)
    assert table[hero].skills.total("melee") == 7


def test_a_new_hero_is_unhurt_and_fully_supplied(hero):
    assert (hero.morale.current, hero.morale.maximum) == (10, 10)
    assert (hero.supply.current, hero.wounds, hero.injuries, hero.armor) == (8, 0, (), 0)


def test_starting_morale_is_an_option_that_leaves_earlier_heroes_alone(table, hero):
    table.edit("options", "starting_morale", 12)
    newcomer = table.pc("Brand", BEN)
    assert (newcomer.morale.current, newcomer.morale.maximum) == (12, 12)
    assert table[hero].morale.maximum == 10


def test_the_stand_in_rules_are_labelled_provisional(table):
    view = table.view(GM)
    options = fields_of(view, view.state.one(AnesidoraOptions)).children
    assert {field.name for field in options if field.provisional} == {
        "fate_die",
        "rune_die",
        "starting_morale",
        "weakening",
        "healed",
        "healed_per_heroic",
    }


@pytest.mark.parametrize(("path", "amount", "stops_at"), [("wounds", 9, 6), ("wounds", -9, 0)])
def test_wounds_run_from_none_to_six(table, hero, path, amount, stops_at):
    table.edit(hero, path, 3)
    table.play(Adjust(document=hero.id, path=path, amount=amount), by=ANA)
    assert table[hero].wounds == stops_at


def test_morale_stays_between_nothing_and_its_maximum(table, hero):
    table.play(Adjust(document=hero.id, path="morale.current", amount=-14), by=ANA)
    assert table[hero].morale.current == 0
    table.play(Adjust(document=hero.id, path="morale.current", amount=14), by=ANA)
    assert table[hero].morale.current == 10


def test_the_sixth_wound_asks_the_gm_to_confirm_a_death(table, hero):
    table.edit(hero, "wounds", 5)
    assert table.offers(GM) == []
    table.edit(hero, "wounds", 6)
    assert [offer.title for offer in table.offers(GM)] == ["Dies by the rules"]


@pytest.mark.parametrize("path", ["wounds", "armor", "morale.current", "skills.melee.rank"])
@pytest.mark.parametrize("typed", ["", "abc", "1.5", -1, 1000, None])
def test_a_number_that_does_not_fit_is_refused_and_the_old_one_kept(table, hero, path, typed):
    with refused("invalid"):
        table.edit(hero, path, typed, by=ANA)
    assert table[hero] == hero


def test_a_hero_keeps_injuries_weapons_inventory_and_traits(table, hero):
    for path, values in [
        ("injuries", {"name": "Broken rib"}),
        ("weapons", {"name": "Spear", "penetration": 1}),
        ("weapons", {"name": "Bow", "ranged": True}),
        ("inventory", {"name": "Lantern", "cost": 2}),
        ("traits", {"name": "Khat", "effect": "Unseen by the gods"}),
    ]:
        table.play(AddItem(document=hero.id, path=path, values=values), by=ANA)
    sheet = table[hero]
    spear, bow = sheet.weapons
    assert (spear.ranged, spear.penetration, bow.ranged, bow.range) == (False, 1, True, 3)
    assert [item.name for item in (*sheet.injuries, *sheet.inventory, *sheet.traits)] == [
        "Broken rib",
        "Lantern",
        "Khat",
    ]


def test_sheet_values_can_be_used_in_any_roll(table, hero):
    assert table.play(Roll(expression="1d6+@melee+@Morale"), by=ANA, character=hero, dice=[2]).total == 17


@pytest.mark.parametrize("seat", [BEN, SPECTATOR])
def test_someone_who_only_views_a_sheet_can_neither_roll_nor_edit_it(table, hero, seat):
    with refused("forbidden"):
        table.send("fate_roll", {"skill": "melee", "difficulty": 2}, by=seat, character=hero)
    with refused("forbidden"):
        table.edit(hero, "armor", 1, by=seat)
    assert table.panel("actions", seat, character=hero.id) is None


def test_a_gm_note_on_a_hero_never_reaches_its_player(table, hero):
    table.edit(hero, "gm_notes", "Secretly Unliving")
    assert "Unliving" in table.received(GM)
    assert "Unliving" not in table.received(ANA)
    assert fields_of(table.view(ANA), table.view(ANA).character).find("gm_notes") is None


def test_an_npcs_numbers_can_be_used_in_any_roll(table):
    wolf = table.npc("Wolf", {"damage": 4, "armor": 1, "to_hit": 3})
    assert wolf.variables() == {"morale": 6, "damage": 4, "armor": 1, "to hit": 3}
