"""A turn does not move on past a roll that is owed, and the screens say only what is so."""

import pytest

from tests.rules.table import ANA, BEN, GM


@pytest.fixture
def owing(fight):
    """Rook has dealt 6 to a threshold of 10, and owes the damage of a Called Shot that hit."""
    fight.shoot("rook", "robot", 3, 3)
    fight.shoot("rook", "robot", 12, part="Optics")
    return fight


def test_end_turn_says_that_damage_is_owed(owing):
    with owing.refusing("roll_owed", "Rook’s attack comes first"):
        owing.send("end_turn", by=ANA)
    owing.press(ANA, "Roll damage", 2, 3)
    owing.send("end_turn", by=ANA)
    assert owing.robot.hp.current == 5


PASSES = [
    ("end_turn", {}, None),
    ("end_turns", {}, None),
    ("give_turn", {}, "robot"),
    ("sit_out", {}, "rook"),
    ("reorder", {"direction": "later"}, "rook"),
]


@pytest.mark.parametrize(("move", "args", "who"), PASSES)
def test_no_way_of_passing_the_turn_skips_owed_damage(owing, move, args, who):
    with owing.refusing("roll_owed"):
        owing.send(move, args, character=owing.ids.get(who))


@pytest.mark.parametrize(("move", "args", "who"), PASSES)
def test_damage_that_the_gm_lets_wait_still_counts_in_its_own_turn(owing, move, args, who):
    owing.send(move, args, character=owing.ids.get(who), overrule=["roll_owed"])
    owing.press(ANA, "Roll damage", 2, 3)
    assert owing.robot.hp.current == 5
    assert owing.robot.running_damage == 0


def test_late_damage_holds_up_no_later_turn(owing):
    owing.send("end_turn", overrule=["roll_owed"])
    owing.send("end_turn", by=BEN)
    owing.press(ANA, "Roll damage", 2, 3)
    assert owing.robot.hp.current == 5


def test_editing_the_order_without_passing_the_turn_need_not_wait(owing):
    owing.send("reorder", {"direction": "later"}, character=owing.wren)
    assert owing.scene.ids[-1] == owing.wren.id


def test_combat_does_not_begin_past_owed_damage(table):
    table.shoot("rook", "robot", 12, part="Optics")
    with table.refusing("roll_owed"):
        table.send("begin_turns")


def test_end_turn_is_not_offered_to_a_player_while_damage_is_owed(owing):
    turn = owing.turn(ANA)
    assert turn.yours
    assert turn.controls == ()
    assert turn.note == "Round 1 · 2 / 12 AP · Rook’s attack comes first"


def test_the_palette_does_not_say_to_end_a_turn_that_cannot_end(owing):
    owing.act("rook", "move", metres=2)
    assert owing.panel("palette", ANA).note == "Nothing is left to spend."


def test_an_attacker_is_told_whom_they_wait_for(fight):
    fight.set("robot", attributes={"speed": 5})
    fight.shoot("rook", "robot")
    assert not fight.turn(ANA).yours
    assert fight.turn(ANA).title == "Waiting for the GM"


def test_a_turn_waits_for_a_player_to_resist(fight):
    fight.turn_of("robot")
    fight.act("robot", "grapple", target="wren")
    with fight.refusing("roll_owed", "The roll against Robot’s Grapple"):
        fight.send("end_turn")


def test_a_turn_waits_for_the_choice_of_a_hack(fight):
    fight.act("rook", "hack", 12, target="robot")
    with fight.refusing("roll_owed", "choice of a hack"):
        fight.send("end_turn", by=ANA)


def test_a_turn_waits_for_a_fumbled_attack(fight):
    fight.set("rook", luck=2)
    fight.act("rook", "attribute_roll", 1, attribute="vigor", dc=12)
    fight.press(ANA, "Push your luck", 2, 6)
    with fight.refusing("roll_owed", "Rook’s fumbled attack"):
        fight.send("end_turn", by=ANA)


def test_a_hidden_npcs_attack_holds_no_player_up(fight):
    fight.arm("robot", covert=True)
    fight.act("robot", "set_hidden", hidden=True)
    fight.shoot("robot", "rook", hold=True, overrule=["not_your_turn"])
    fight.tap(fight.turn(ANA).controls[0], by=ANA)
    assert fight.scene.active == fight.wren.id


def test_players_wait_for_the_gm_with_no_buttons_during_a_hidden_npcs_turn(fight):
    fight.act("robot", "set_hidden", hidden=True)
    fight.turn_of("robot")
    assert fight.turn(BEN).title == "Waiting for the GM"
    assert fight.turn(BEN).controls == ()
    assert fight.palette(BEN) == {}


def test_a_reaction_that_can_no_longer_be_paid_for_is_not_offered(under_fire):
    under_fire.shoot("robot", "rook")
    under_fire.edit(under_fire.rook, "ap.current", 0)
    assert list(under_fire.buttons(ANA)) == ["No reaction"]


def test_a_downed_enemy_has_one_action(fight):
    fight.edit(fight.robot, "hp.current", 0)
    fight.turn_of("robot")
    assert fight.robot.ap.current == 1
    assert fight.turn(GM).note == "Round 1 · 1 action"
    fight.act("robot", "move", metres=1)
    assert fight.turn(GM).note == "Round 1 · 0 actions"


def test_an_enemy_that_gets_up_has_its_actions_again(fight):
    fight.edit(fight.robot, "hp.current", 0)
    fight.edit(fight.robot, "hp.current", 1)
    assert fight.robot.ap.current == 2


@pytest.mark.parametrize(
    ("who", "hp", "sentence"),
    [
        ("robot", 1, "30 damage: Robot loses 1 HP, and is downed."),
        ("robot", 0, "30 damage: Robot loses no HP."),
        ("rook", 4, "30 damage: Rook loses 4 HP and takes 2 wounds, and is downed."),
        ("rook", 0, "30 damage: Rook takes 6 wounds."),
    ],
)
def test_a_hit_reports_what_was_lost(table, who, hp, sentence):
    table.edit(table.ids[who], "hp.current", hp)
    assert table.act(who, "inflict", by=GM, damage=30).sentence() == sentence


def test_a_critical_is_in_the_sentence_of_its_damage(table):
    table.shoot("rook", "wren", 12, part="Head")
    rolled = table.press(ANA, "Roll damage", 1, 1)
    assert rolled.sentence() == "Rook rolled 6 damage: Shotgun · Wren · Head · +4 critical."


def test_a_turn_that_is_held_before_it_starts_ends_no_tag_until_it_goes_on(fight):
    fight.tag("wren", name="Covered", edge="advantage", until="turn_start")
    fight.send("hold_turn", {"next": True})
    fight.send("end_turn", by=ANA)
    assert fight.tags("wren") == ["Covered"]
    fight.send("hold_turn", {"held": False})
    assert fight.tags("wren") == []


def test_a_tags_rule_is_put_in_words_for_the_reference(table):
    assert table.state.options.taunt.effect == "disadvantage on their attacks, until the next turn starts"


def test_night_sight_is_not_offered_to_someone_who_has_it(table):
    table.act("rook", "analyze")
    assert "Night sight" not in table.palette()


def reveal(table, blind):
    return table.send("reveal", {"seq": blind.seq}, overrule=["differs"])


def test_a_blind_attack_revealed_late_adds_to_the_damage_of_its_own_turn(fight):
    fight.shoot("rook", "robot", 3, 3)
    blind = fight.shoot("rook", "robot", 3, 2, audience="blind")
    fight.send("end_turn")
    reveal(fight, blind)
    assert fight.robot.hp.current == 5
    assert fight.robot.running_damage == 0


def test_a_blind_attack_revealed_late_takes_nothing_from_the_turn_under_way(fight):
    blind = fight.shoot("rook", "robot", 3, 2, audience="blind")
    fight.send("end_turn")
    fight.shoot("wren", "robot", 3, 3)
    reveal(fight, blind)
    assert fight.robot.hp.current == 6
    assert fight.robot.running_damage == 6


def test_two_blind_attacks_of_one_turn_add_up_whenever_each_is_revealed(fight):
    first = fight.shoot("rook", "robot", 3, 2, audience="blind")
    second = fight.shoot("rook", "robot", 3, 3, audience="blind")
    fight.send("end_turn")
    reveal(fight, first)
    fight.send("end_turn")
    reveal(fight, second)
    assert fight.robot.hp.current == 5


def test_a_blind_attack_made_out_of_turn_counts_in_the_turn_under_way(fight):
    fight.shoot("rook", "robot", 3, 3)
    reveal(fight, fight.shoot("wren", "robot", 3, 2, audience="blind", overrule=["not_your_turn"]))
    assert fight.robot.hp.current == 5


def test_an_attackers_earlier_turns_add_nothing_to_a_late_reveal(fight):
    fight.shoot("rook", "robot", 3, 3)
    fight.turn_of("rook")
    blind = fight.shoot("rook", "robot", 3, 2, audience="blind")
    fight.send("end_turn")
    reveal(fight, blind)
    assert fight.robot.hp.current == 6
