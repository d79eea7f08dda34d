from tests.rules.table import ANA, BEN, GM


def labels(controls):
    return [control.label for control in controls]


def test_the_only_enemy_is_already_the_target_and_one_tap_attacks(fight):
    dock = fight.panel("dock", ANA)
    assert (dock.target.who.name, dock.lead.label, dock.lead.hint) == (
        "Robot",
        "Attack Robot",
        "Shotgun · 5 AP",
    )
    assert [roll.name for roll in dock.rolls] == ["Technique", "Vigor", "Speed"]
    fight.tap(dock.target.tap, by=ANA)
    assert fight.panel("dock", ANA).lead.hint.endswith("% to cost them 1 HP")
    assert fight.card(fight.tap(dock.lead, by=ANA, dice=[3, 3])).outcome == "6 damage"
    assert fight.panel("dock", BEN).who is None


def test_outside_a_fight_or_at_an_ally_no_attack_is_loud(table):
    assert (table.panel("dock", ANA).lead, len(table.panel("dock", ANA).rolls)) == (None, 5)
    table.send("begin_turns")
    dock = table.panel("dock", ANA, target=table.wren.id)
    assert (dock.target.who.name, dock.lead) == ("Wren", None)


def test_other_weapons_and_an_area_stand_beside_the_attack(fight):
    fight.set("rook", weapons=[{"id": "a", "name": "Flamer", "area": True}, {"id": "b", "name": "Pistol"}])
    assert labels(fight.panel("dock", ANA).others) == ["Hit several", "Pistol"]


def test_without_an_attack_the_dock_gives_the_moves_own_reason_and_the_remedy(fight):
    fight.arm("rook", held=False)
    dock = fight.panel("dock", ANA)
    assert (dock.note, labels(dock.others)) == ("Rook is not holding Shotgun.", ["Take up Shotgun"])
    fight.arm("rook", ap=99)
    assert (fight.panel("dock", ANA).lead, fight.panel("dock", ANA).others) == (None, ())
    fight.set("rook", weapons=[])
    dock = fight.panel("dock", ANA)
    assert (dock.note, labels(dock.others)) == ("Rook has no weapon.", ["Add a weapon"])


def test_harm_is_not_green_on_anyones_card(fight):
    fight.turn_of("robot")
    attack = fight.panel("dock", GM).lead
    assert attack.label == "Attack Rook"
    assert fight.card(fight.tap(attack, dice=[3, 3]), ANA).shade == "accent"


def test_a_menu_has_only_what_the_seat_may_do(fight):
    fight.tag("rook", name="Marked")
    assert {"End Marked", "Take out of the order"} <= set(labels(fight.menu(fight.rook)))
    assert fight.menu(fight.rook, BEN) == ()


def test_the_dock_names_whoever_an_attack_waits_for(under_fire):
    under_fire.shoot("robot", "rook")
    under_fire.press(ANA, "No reaction")
    assert under_fire.panel("dock", ANA).note == "Waiting for Wren."
    assert under_fire.panel("dock", BEN).note == "Waiting for you."
