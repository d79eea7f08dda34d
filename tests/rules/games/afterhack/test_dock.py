from rules.common.sheets.status import SetStatus
from rules.common.ui.dock import Dock
from tests.rules.table import ANA, GM, SPECTATOR


def test_on_a_count_the_first_weapon_is_aimed_and_the_others_wait(table):
    assert table.panel("dock", ANA).lead is None
    table.send("next_round")
    up = table[table.scene.now.character]
    dock = table.panel("dock", GM, character=up.id)
    assert dock.lead.label.endswith(dock.target.who.short_name)
    assert dock.target.opponent
    assert table.panel("tracker", ANA).rungs[0].current
    assert [control.label for control in table.menu(up)] == ["Set initiative"]


def test_someone_who_is_out_is_not_attacked(table):
    table.play(SetStatus(status="down"), character=table.raider)
    dock = table.panel("dock", ANA, target=table.raider)
    assert (dock.lead, dock.note) == (None, "Raider is out of the fight.")


def test_a_latecomer_is_offered_a_place_in_the_count(table):
    table.send("next_round")
    table.npc("Scout")
    assert table.panel("dock", GM).others[0].label == "Scout joins in"
    assert table.panel("dock", SPECTATOR) == Dock()


def test_while_averaging_a_tap_picks_a_skill_or_puts_it_back(table):
    picks = table.panel("actions", ANA, averaging=1, skills="0").picks
    assert [(pick.picked, pick.toggle) for pick in picks[:2]] == [(True, ""), (False, "0 1")]
