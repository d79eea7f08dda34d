from tests.rules.table import ANA, GM


def test_in_a_conflict_the_usual_attack_is_one_tap_and_the_other_side_waits(fight):
    dock = fight.panel("dock", ANA)
    assert dock.lead.label == "Attack Guard"
    assert not {roll.key for roll in dock.rolls} & {"ranged_combat", "close_combat"}
    assert fight.panel("dock", GM).note == "Waiting for The crew."
    fight.tap(dock.lead, by=ANA)
    assert fight.panel("dock", ANA).note == "An Action is under way."


def test_before_a_conflict_nobody_is_aimed_at(table):
    dock = table.panel("dock", ANA)
    assert (dock.target, dock.lead, len(dock.rolls)) == (None, None, 5)


def test_a_player_who_owes_a_valor_roll_is_not_told_to_wait_for_others(fight):
    fight.add("Kit", "masteries", name="Valor")
    fight.set("Kit", "wounds.current", 0)
    assert fight.panel("dock", ANA).note == "The Valor roll comes first."
