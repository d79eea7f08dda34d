from tests.rules.table import ANA, GM


def order(table):
    return [table[id].name for id in table.scene.ids]


def test_the_order_is_by_speed_and_players_win_ties(table):
    table.set("robot", speed=2)
    assert order(table) == ["Rook", "Robot", "Wren"]


def test_tied_allies_choose(table):
    with table.refusing("no_tie"):
        table.act("rook", "yield_tie")
    table.set("wren", speed=2)
    table.act("rook", "yield_tie")
    assert order(table) == ["Wren", "Rook", "Robot"]


def test_a_newcomer_takes_its_place_by_speed_and_a_device_takes_none(fight):
    fight.npc("Drone", {"attributes.speed": 2})
    fight.npc("Door", {"actions": 0})
    assert order(fight) == ["Rook", "Drone", "Wren", "Robot"]


def test_combat_starts_with_full_ap_and_no_bonus(table):
    table.act("wren", "assist", target="rook")
    table.send("begin_turns")
    assert (table.rook.ap.current, table.rook.ap.maximum, table.rook.bonus_ap) == (12, 12, 0)


def test_at_a_turns_end_up_to_five_unspent_ap_become_bonus_and_ap_refill(fight):
    fight.act("rook", "move", metres=9)
    fight.turn_of("robot")
    assert (fight.rook.ap.current, fight.rook.bonus_ap, fight.wren.bonus_ap) == (12, 3, 5)


def test_bonus_ap_are_spent_first_and_expire_with_the_next_turn(fight):
    fight.turn_of("rook")
    fight.act("rook", "move", metres=2)
    assert (fight.rook.ap.current, fight.rook.bonus_ap) == (12, 3)
    fight.edit("options", "bank_ap", False)
    fight.turn_of("wren")
    assert fight.rook.bonus_ap == 0


def test_too_few_ap_is_refused_and_the_gm_can_overrule_it(fight):
    with fight.refusing("too_few_ap", "That costs 13 AP, and Rook has 12."):
        fight.act("rook", "move", metres=13)
    fight.act("rook", "move", metres=13, overrule=["too_few_ap"])
    assert fight.rook.ap.current == 0


def test_an_action_waits_for_your_turn(fight):
    with fight.refusing("not_your_turn", "It is not Wren’s turn."):
        fight.act("wren", "move", metres=1)


def test_an_npc_has_actions_instead_of_ap(fight):
    fight.turn_of("robot")
    fight.act("robot", "move", metres=8)
    fight.shoot("robot", "rook", 1, 1)
    with fight.refusing("too_few_ap", "1 action"):
        fight.act("robot", "move", metres=1)


def test_an_npcs_bonus_action_expires_too(fight):
    fight.set("robot", bonus_ap=1)
    fight.turn_of("rook")
    assert fight.robot.bonus_ap == 0


def test_becoming_stunned_halves_the_maximum_and_ends_before_the_refill(fight):
    fight.tag("wren", condition="stunned", until="turn_end")
    fight.turn_of("wren")
    assert (fight.wren.ap.current, fight.wren.ap.maximum) == (5, 5)
    fight.turn_of("robot")
    assert fight.wren.ap.current == 11


def test_undoing_the_end_of_a_turn_puts_everything_back(fight):
    fight.shoot("rook", "robot", 2, 3)
    before = fight.state
    fight.undo(fight.send("end_turn"))
    assert fight.state == before


def test_maximum_hp_is_three_plus_vigor_less_wounds(table):
    table.edit(table.rook, "wounds", 2)
    assert (table.rook.hp.maximum, table.rook.threshold) == (4, 5)


def test_at_no_hp_you_are_downed_lose_focus_and_have_one_action(fight):
    fight.act("rook", "aim", target="robot")
    fight.act("rook", "inflict", damage=30, by=GM)
    assert (fight.rook.downed, fight.rook.status, fight.tags("rook")) == (True, "down", [])
    fight.turn_of("rook")
    fight.act("rook", "move", metres=1)
    with fight.refusing("downed", "one action a turn"):
        fight.act("rook", "move", metres=1)
    fight.edit(fight.rook, "hp.current", 1)
    assert (fight.rook.downed, fight.rook.status) == (False, "active")


def test_further_hp_become_wounds_which_only_a_long_rest_heals(table):
    table.act("rook", "inflict", damage=40, by=GM)
    assert (table.rook.hp.current, table.rook.wounds) == (0, 2)
    table.send("rest")
    assert (table.rook.hp.current, table.rook.wounds) == (4, 2)
    table.send("rest", {"length": "seven_days"})
    assert (table.rook.hp.current, table.rook.wounds) == (6, 0)


def test_at_a_maximum_of_nothing_a_player_may_take_a_last_action_and_die(table):
    table.act("rook", "inflict", damage=60, by=GM)
    table.press(ANA, "A last action, then death")
    assert "Confirm death" not in table.buttons(GM)
    table.shoot("rook", "robot", 1, 1)
    assert "Confirm death" in table.buttons(GM)


def test_or_sit_out_some_long_rests(table):
    table.act("rook", "inflict", damage=60, by=GM)
    table.press(ANA, "Sit out 1d4 rests", 2)
    table.send("rest", {"length": "seven_days"})
    assert table.rook.status == "fled"
    table.send("rest", {"length": "seven_days"})
    assert (table.rook.status, table.rook.hp.current) == ("active", 6)


def test_or_leave_it_to_the_gm(table):
    table.act("rook", "inflict", damage=60, by=GM)
    assert table.press(ANA, "Let the GM decide").told() == ["Choice: The GM decides."]
    assert table.offers() == []


def test_healing_a_wound_takes_back_the_last_action(table):
    table.set("rook", wounds=6)
    table.press(ANA, "A last action, then death")
    table.edit(table.rook, "wounds", 5)
    assert (table.tags("rook"), table.rook.hp.maximum) == ([], 1)


def test_the_dead_do_not_rest(table):
    table.edit(table.rook, "hp.current", 0)
    table.edit(table.wren, "hp.current", 0)
    table.act("rook", "set_status", by=GM, status="dead")
    table.send("rest")
    assert (table.rook.hp.current, table.wren.hp.current) == (0, 5)


def test_damage_from_a_fall_is_a_line_of_its_own(table):
    assert table.card(table.act("rook", "inflict", by=GM, damage=11)).text == "11 damage: Rook loses 2 HP."


def test_a_newcomer_refills_nobodys_ap(fight):
    fight.act("rook", "move", metres=4)
    fight.npc("Drone", {"attributes.speed": 5})
    assert (fight.scene.active, fight.rook.ap.current, fight.rook.bonus_ap) == (fight.rook.id, 8, 0)
