from rules.games.anesidora.movement import ways
from rules.games.anesidora.turns import StartRound
from tests.rules.table import ANA, GM


def labels(controls):
    return [control.label for control in controls]


def test_the_enemy_in_reach_is_the_target_although_another_comes_first(fight):
    far, near = fight.enemy("Far", at=7), fight.enemy("Near")
    fight.edit(fight.hero, f"weapons.{fight.bow}.ranged", False)
    assert fight.panel("dock", ANA).lead is None
    fight.begin()
    dock = fight.panel("dock", ANA)
    assert (dock.target.who.character, dock.lead.label) == (near.id, "Attack Near")
    assert "melee" not in [roll.key for roll in dock.rolls]
    astray = fight.panel("dock", ANA, target=far.id)
    assert (astray.lead, astray.note) == (None, "Melee reaches only the same Zone.")


def test_an_aimed_token_is_marked_and_opens_its_menu_once_it_is_known(fight):
    wolf = fight.enemy("Wolf")
    fight.send("target", {"npc": wolf.id}, by=ANA, character=fight.hero)
    cells = fight.panel("board", ANA, target=wolf.id).cells
    (token,) = (one for cell in cells for one in cell.pieces if one.aimed)
    assert (token.who.name, token.verb) == ("Wolf", "")


def test_after_the_action_and_off_ones_turn_there_is_nothing_to_roll(fight):
    fight.enemy("Wolf")
    fight.begin()
    fight.tap(fight.panel("dock", ANA).rolls[0].roll, by=ANA)
    assert fight.panel("dock", ANA).note.startswith("Your Action is used.")


def test_the_gm_strikes_with_each_enemy_in_one_tap(fight):
    wolf = fight.enemy("Wolf")
    fight.begin()
    fight.end_turns()
    assert (fight.panel("dock", ANA).who, fight.panel("dock", ANA).note) == (None, "")
    dock = fight.panel("dock", GM)
    assert (dock.who.name, dock.lead.hint, labels(dock.others)) == ("Wolf", "Damage 3", ["Flee"])
    fight.tap(dock.lead)
    assert fight.panel("dock", GM, character=wolf.id).lead is None


def test_without_zones_the_cast_has_the_stage_and_the_gm_can_lay_them_out(table, hero):
    assert (table.panel("board"), ways(table.state, hero)) == (None, {})
    assert labels(table.panel("dock").others) == ["Lay out Zones"]
    assert len(table.panel("dock", ANA).rolls) == 5


def test_after_the_action_the_dock_suggests_only_what_is_left(fight):
    fight.terrain(1, difficult=True)
    fight.begin()
    fight.tap(fight.panel("dock", ANA).rolls[0].roll, by=ANA)
    assert fight.panel("dock", ANA).note == "Your Action is used. Move if you wish, and end your Turn."
    fight.go(2)
    assert fight.panel("dock", ANA).note == "Your Action is used."
    fight.choose("No roll")
    assert fight.panel("dock", ANA).note == "Your Action is used. End your Turn."


def test_a_beaten_hero_is_told_to_escape_or_that_there_is_no_way_out(fight):
    fight.edit(fight.hero, "morale.current", 0)
    fight.begin()
    fight.end_turns()
    fight.play(StartRound())
    assert fight.panel("dock", ANA).note == "You have no Morale. Move if you wish, and Escape."
    fight.enemy("Wolf", at=0)
    fight.enemy("Bear", at=1)
    assert fight.panel("dock", ANA).note == "You have no Morale and no way out. You try again next Round."


def test_a_groups_attack_shows_the_damage_of_those_who_strike(fight):
    wolf = fight.enemy("Wolf", group="Pack", damage=2)
    fight.enemy("Bear", group="Pack", damage=4)
    assert fight.panel("dock", GM, character=wolf.id).lead.hint == "×2 · Damage 2 to 4"
    fight.put(wolf, 3)
    assert fight.panel("dock", GM, character=wolf.id).lead.hint == "Damage 4"


def test_a_group_has_acted_once_only_its_beaten_are_left(fight):
    wolf, cub = (fight.enemy(name, group="Pack") for name in ("Wolf", "Cub"))
    fight.edit(cub, "morale.current", 0)
    fight.begin()
    fight.end_turns()
    fight.tap(fight.panel("dock", GM).lead)
    assert fight.panel("dock", GM, character=wolf.id).note == "Damage 3 · Melee · has acted"


def test_a_hero_with_no_weapon_at_hand_can_produce_one_from_the_dock(fight):
    fight.edit(fight.hero, f"weapons.{fight.bow}.cost", 2)
    fight.give("weapons", name="Cannon", cost=20)
    fight.enemy("Wolf", at=1)
    fight.begin()
    (bow,) = fight.panel("dock", ANA).others
    assert (bow.label, bow.hint) == ("Bow", "2 Supply")
    fight.tap(bow, by=ANA)
    dock = fight.panel("dock", ANA)
    assert dock.lead.hint.startswith("Bow")
    assert labels(dock.others) == ["Ambush"]


def test_the_attack_waits_for_the_difficult_terrain(fight):
    fight.terrain(1, difficult=True)
    fight.enemy("Wolf", at=3)
    fight.begin()
    fight.go(1)
    assert fight.panel("dock", ANA).note == "You still have your Action."
    fight.choose("No roll")
    assert fight.panel("dock", ANA).lead.label == "Attack Wolf"
