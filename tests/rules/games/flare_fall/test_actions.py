import pytest

from tests.rules.table import ANA, BEN, GM


@pytest.mark.parametrize(
    ("move", "dice", "args", "ap", "loud"),
    [
        ("move", [], {"metres": 4}, 4, False),
        ("attack", [1, 1], {"target": "robot", "weapon": "gun"}, 5, True),
        ("improvise", [9], {"dc": 10}, 3, False),
        ("use_object", [], {}, 3, False),
        ("reload", [], {"weapon": "gun"}, 5, False),
        ("taunt", [9], {"target": "robot"}, 3, True),
        ("shove", [9], {"target": "robot"}, 3, False),
        ("grapple", [9], {"target": "robot"}, 5, False),
        ("brace", [], {"points": 2}, 2, False),
        ("sprint", [], {}, 3, False),
        ("hide", [], {}, 5, False),
        ("aim", [], {"target": "robot"}, 5, False),
        ("hack", [9], {"target": "robot"}, 5, False),
        ("analyze", [], {"target": "robot"}, 3, False),
        ("assist", [], {"target": "wren"}, 3, True),
        ("distract", [9], {"target": "robot"}, 3, True),
        ("motivate", [], {"target": "wren"}, 5, True),
    ],
)
def test_each_action_has_its_cost_and_a_loud_one_reveals_you(fight, move, dice, args, ap, loud):
    fight.set(
        "rook", vigor=5, speed=4, presence=5, tags=[{"id": "t", "name": "Hidden", "condition": "hidden"}]
    )
    fight.arm("rook", reload_after=3, fired=1)
    fight.act("rook", move, *dice, **args)
    assert (12 - fight.rook.ap.current, not fight.rook.has("hidden")) == (ap, loud)


def test_three_metres_focused_on_difficult_terrain_cost_nine(fight):
    fight.act("rook", "aim", target="robot")
    fight.edit(fight.rook, "ap.current", 12)
    fight.act("rook", "move", metres=3, difficult=True)
    assert fight.rook.ap.current == 3


def test_every_hindrance_stacks_but_two_focuses_count_once(table):
    table.act("rook", "aim", target="robot")
    table.act("rook", "analyze")
    table.tag("rook", condition="leg_hit")
    assert table.preview("rook", "move", metres=2, difficult=True, crawling=True, climbing=True)[0] == "12 AP"


@pytest.mark.parametrize(("die", "bonus"), [(8, 0), (9, 3)])
def test_presence_one_needs_dc_ten_to_assist_or_loses_the_ap(fight, die, bonus):
    roll = fight.act("rook", "assist", die, target="wren")
    assert (roll.total, fight.rook.ap.current, fight.wren.bonus_ap) == (die + 1, 9, bonus)


def test_the_out_shows_the_dc_and_the_chance(fight):
    hint, lines = fight.preview("rook", "assist", target=fight.wren.id)
    assert (hint, lines["DC"]) == ("33%", "10")
    assert "Backing out now is free" in lines["Cost"]


def test_vigor_two_grapples_with_disadvantage_and_no_extra_roll(table):
    roll = table.act("wren", "grapple", 12, 7, target="robot")
    assert (roll.total, table.lines(roll)["Disadvantage"]) == (9, "below Vigor 3")
    assert table.tags("robot") == ["Restrained"]


def test_assist_never_passes_five_bonus_ap(table):
    table.act("wren", "assist", target="rook")
    table.act("wren", "assist", target="rook")
    assert table.rook.bonus_ap == 5
    with table.refusing("not_an_ally"):
        table.act("wren", "assist", target="robot")


def test_improvising_can_help_an_ally_and_a_veto_makes_it_free(fight):
    fight.act("rook", "improvise", 7, dc=10, ally="wren")
    assert fight.tags("wren") == ["Helped"]
    fight.tap(fight.buttons(GM)["Veto"])
    assert (fight.tags("wren"), fight.rook.ap.current) == ([], 12)


def test_with_approval_first_improvising_waits_for_the_gm(fight):
    fight.edit("options", "approval_first", True)
    fight.act("rook", "improvise", dc=10, ally="wren")
    assert fight.rook.ap.current == 12
    fight.press(GM, "Agree", 7)
    assert (fight.tags("wren"), fight.rook.ap.current) == (["Helped"], 9)


def test_an_object_needs_reach_and_a_free_hand(table):
    with table.refusing("out_of_reach", "within 1 m"):
        table.act("rook", "use_object", distance=2)
    table.arm("rook", two_handed=True)
    with table.refusing("hands_full"):
        table.act("rook", "use_object")


def test_an_empty_weapon_needs_a_reload(table):
    table.arm("rook", reload_after=1)
    table.shoot("rook", "robot", 1, 1)
    with table.refusing("empty", "needs a Reload"):
        table.shoot("rook", "robot", 1, 1)
    table.act("rook", "reload", weapon="gun")
    assert table.shoot("rook", "robot", 1, 1).total == 2


def test_a_taunt_hinders_attacks_at_anyone_else_until_your_next_turn(fight):
    assert fight.lines(fight.act("rook", "taunt", 4, target="robot"))["DC"] == "6 + Robot’s Presence 1 = 7"
    fight.turn_of("robot")
    assert fight.shoot("robot", "wren", 3, 3, 1, 1).total == 2
    assert fight.shoot("robot", "rook", 3, 3).total == 6
    fight.turn_of("rook")
    assert fight.tags("robot") == []


def test_a_distraction_helps_your_allies_until_your_next_turn(fight):
    fight.turn_of("wren")
    fight.act("wren", "distract", 2, target="robot")
    assert fight.shoot("wren", "robot", 1, 1).total == 2
    fight.turn_of("rook")
    assert fight.shoot("rook", "robot", 1, 1, 3, 3).total == 6
    fight.turn_of("wren")
    assert fight.tags("robot") == []


def test_motivation_counts_for_one_roll(table):
    table.act("wren", "motivate", target="rook")
    assert table.shoot("rook", "robot", 1, 1, 3, 3).total == 6
    assert table.tags("rook") == []


def test_a_grapple_faces_the_higher_of_vigor_and_speed_within_reach(table):
    table.set("robot", speed=4)
    with table.refusing("out_of_reach"):
        table.act("rook", "grapple", 12, target="robot", distance=2)
    assert table.act("rook", "grapple", 6, target="robot").outcome == "failure"


def test_a_grapple_restrains_one_target_until_the_focus_is_dropped(table):
    table.act("rook", "grapple", 6, target="robot")
    with table.refusing("restrained"):
        table.act("robot", "move", metres=1)
    with table.refusing("grappling", "one target"):
        table.act("rook", "grapple", 12, target="wren")
    assert table.lines(table.shoot("robot", "wren", 3, 3, 1, 1))["Disadvantage"] == "Restrained"
    assert table.lines(table.shoot("wren", "robot", 3, 3, 1, 1))["Advantage"] == "Target Restrained"
    table.act("rook", "drop_tag", tag=table.rook.tags[0].id)
    assert table.tags("robot") == []


@pytest.mark.parametrize("pushed", ["rook", "robot"])
def test_shoving_either_of_them_breaks_a_grapple(table, pushed):
    table.act("rook", "grapple", 6, target="robot")
    shove = table.act("wren", "shove", 12, 12, target=pushed)
    assert "pushed 2 m, and the Grapple breaks" in table.lines(shove)["Effect"]
    assert table.tags("rook") == table.tags("robot") == []


def test_being_dazed_ends_every_focus_and_allows_none(table):
    table.act("rook", "grapple", 6, target="robot")
    table.act("rook", "aim", target="robot")
    table.act("rook", "analyze")
    assert table.tags("rook") == ["Grappling", "Aiming", "Night sight"]
    table.tag("rook", condition="dazed")
    assert (table.tags("rook"), table.tags("robot")) == (["Dazed"], [])
    with table.refusing("dazed"):
        table.act("rook", "aim", target="robot")
    with table.refusing("forbidden"):
        table.act("rook", "drop_tag", tag=table.rook.tags[0].id)


def test_bracing_raises_the_threshold_by_up_to_vigor_until_your_next_turn(fight):
    fight.set("rook", vigor=4)
    with fight.refusing("too_much"):
        fight.act("rook", "brace", points=5)
    fight.act("rook", "brace", points=2)
    with fight.refusing("braced", "once a turn"):
        fight.act("rook", "brace", points=1)
    fight.turn_of("robot")
    assert fight.shoot("robot", "rook", 3, 3).events()[1].hp_lost == 0
    fight.turn_of("rook")
    assert fight.tags("rook") == []


def test_a_sprint_covers_five_metres_and_needs_sound_legs(fight):
    fight.set("rook", speed=3)
    with fight.refusing("too_far", "5 m"):
        fight.act("rook", "sprint", metres=6)
    fight.tag("rook", condition="leg_hit")
    with fight.refusing("leg_hit"):
        fight.act("rook", "sprint")
    fight.act("rook", "recover", tag=fight.rook.tags[0].id)
    assert (fight.rook.ap.current, fight.lines(fight.act("rook", "sprint"))["Effect"]) == (
        7,
        "Moves up to 5 m.",
    )


def test_hiding_in_sight_only_costs_the_ap(fight):
    fight.set("rook", speed=4)
    fight.act("rook", "hide", in_sight=True)
    assert (fight.tags("rook"), fight.rook.ap.current) == ([], 7)
    fight.act("rook", "hide")
    fight.turn_of("robot")
    with fight.refusing("target_hidden"):
        fight.shoot("robot", "rook", 1, 1)


def test_aim_helps_against_its_target_while_it_is_in_sight(table):
    table.act("rook", "aim", target="robot")
    assert table.shoot("rook", "robot", 1, 1, 3, 3).total == 6
    assert table.shoot("rook", "wren", 1, 1).total == 2
    table.act("robot", "hide", 12)
    assert (table.robot.hidden, table.tags("rook")) == (True, [])


def test_the_gm_edits_costs_and_thresholds(fight):
    fight.edit("options", "actions.assist.ap", 7)
    fight.edit("options", "actions.assist.threshold", 1)
    fight.act("rook", "assist", target="wren")
    assert (fight.rook.ap.current, fight.wren.bonus_ap) == (5, 3)


def test_a_threshold_that_the_gm_gives_to_attack_counts_too(fight):
    fight.edit("options", "actions.attack.attribute", "presence")
    fight.edit("options", "actions.attack.threshold", 2)
    fight.shoot("rook", "robot", 8)
    assert (fight.rook.ap.current, fight.robot.running_damage) == (7, 0)
    fight.shoot("rook", "robot", 9, 2, 3)
    assert fight.robot.running_damage == 5


def test_the_gm_adds_an_action(fight):
    options = fight["options"].model_dump()
    options["own_actions"] = [{"id": "flare", "name": "Flare", "ap": 4, "description": "Lights the room."}]
    fight.state = fight.state.having([fight.game.options.model_validate(options)])
    played = fight.act("rook", "own_action", action="flare")
    assert (fight.rook.ap.current, fight.lines(played, BEN)["Effect"]) == (8, "Lights the room.")
    with fight.refusing("not_found"):
        fight.act("rook", "own_action", action="other", by=ANA)


def test_a_tag_ends_when_the_one_who_gave_it_leaves(fight):
    fight.act("rook", "taunt", 12, target="robot")
    assert fight.tags("robot") == ["Taunted"]
    fight.leave("rook")
    assert fight.tags("robot") == []


def test_a_hack_finds_nothing_if_every_tier_is_too_high(fight):
    fight.set("robot", hacks=[{"id": "turn", "name": "Turncoat", "tier": 2}])
    hack = fight.act("rook", "hack", 12, target="robot")
    assert ("no hack of a tier" in fight.lines(hack)["Effect"], fight.offers()) == (True, [])
