"""Anesidora as a table plays it. Cards come at random, so the tests follow them; dice are typed in."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.party import (
    add_npc,
    button,
    dialog,
    dock,
    faces,
    fits_the_screen,
    last_roll,
    live,
    log,
    more,
    playing,
    press,
    real_dice,
    submit,
    tab,
    turn,
)

LIGHTNING, VALKNUT, WADJET, BIOHAZARD, CIRCLE, INFINITY = range(1, 7)
BLANK = 1
NOTHING = (LIGHTNING, LIGHTNING, VALKNUT, WADJET, BIOHAZARD)


@pytest.fixture
def party(gather):
    party = gather("anesidora", sample=True)
    party.open(party.gm, "dashboard/")
    return party


@pytest.fixture
def ana(party):
    return playing(party.join("Ana"), "Orrin")


@pytest.fixture
def ben(party):
    return playing(party.join("Ben", phone=True), "Ketta")


def zone(page, name):
    return page.locator(".zones").get_by_role("listitem", name=name, exact=True)


def token(scope, name):
    return scope.locator(".token").filter(has_text=name)


def turn_bar(page):
    return page.locator("#turn")


def scrolls(page):
    return page.locator(".panel-board").evaluate("board => board.scrollHeight > board.clientHeight")


def counter(gm, name, label):
    return gm.locator(f".roster li[aria-label^='{name}']").get_by_label(label, exact=True)


def follow_the_cards(gm, turns):
    """Plays each of `turns` when the GM's screen shows its title, whatever the order."""
    while turns:
        expect(turn(gm)).to_have_text(re.compile("|".join(turns)))
        title = turn(gm).inner_text()
        if after := turns.pop(title)():
            turns.update(after)
        expect(turn(gm)).not_to_have_text(title)


def lay_out_the_lock(party):
    """Two cuts leave one winding way: Camp, Ridge, Gate, Lock, Hull, Ford."""
    gm = party.gm
    tab(gm, "Scenes")
    press(gm, "Prepare a scene")
    submit(gm, Name="The Frozen Lock")
    gm.wait_for_url("**/scenes/*/")
    press(live(gm), "Lay out Zones")
    submit(gm, Names="Camp, Ridge, Gate\nFord, Hull, Lock")
    for link in ("Camp and Ford", "Ridge and Hull"):
        press(gm, f"Cut {link}")
        expect(button(gm, f"Join {link}")).to_be_visible()
    gm.get_by_label("Lock Cover").fill("1")
    press(gm, "Start this scene")
    expect(button(gm, "Start this scene")).to_have_count(0)
    tab(party.open(gm, "dashboard/"), "Cast")
    for name in ("Hound", "Eel"):
        add_npc(gm, name)
    press(gm, "More for the deck")
    press(gm, "Add an Event card")
    submit(gm, Name="The ice cracks")
    expect(dialog(gm)).to_have_count(0)


def test_two_rounds_of_combat(party, ana, ben):
    gm = party.gm
    lay_out_the_lock(party)
    tab(ben, "Scene")

    press(ana, "Target Eel")
    expect(more(ana)).to_contain_text("Cover")
    press(more(ana), "Ambush")
    faces(ana, CIRCLE, WADJET, *NOTHING)
    faces(ana, BLANK)
    press(ana, "Deal 1 damage")
    expect(counter(gm, "Eel", "Morale")).to_have_value("5")
    expect(button(gm.locator(".pane-cast"), "Attack")).to_have_count(0)
    press(turn_bar(gm), "Start Combat")

    def event():
        expect(turn(ben)).to_have_text("Event: The ice cracks")
        expect(button(turn_bar(ben), "End Turn")).to_have_count(0)
        press(turn_bar(gm), "End Turn")

    def orrin_delays():
        press(turn_bar(ana), "Delay")
        expect(gm.locator(".card.delayed")).to_have_attribute("aria-label", re.compile("Orrin"))
        return {"Orrin may act now": orrin_escapes}

    def orrin_escapes():
        press(turn_bar(ana), "Act now")
        expect(button(ana, "Move here (Ridge)")).to_be_visible()
        token(ana, "Orrin").drag_to(zone(ana, "Ridge"), force=True)
        expect(token(zone(ben, "Ridge"), "Orrin")).to_be_visible()
        expect(button(turn_bar(ana), "Delay")).to_have_count(0)
        press(more(ana), "Escape")
        expect(token(ben, "Orrin")).to_contain_text("Escaping")
        press(turn_bar(ana), "End Turn")

    def ketta_charges():
        expect(zone(ben, "Hull")).to_contain_text("stopped at Lock")
        press(ben, "Run this way (Hull)")
        expect(log(gm)).to_contain_text("Ketta Vane runs to Lock, where an enemy stops them.")
        expect(ben.locator(".move")).to_have_count(0)
        press(ben, "Target Hound")
        expect(turn_bar(ben)).to_contain_text("running")
        expect(button(dock(ben), "Attack Hound")).to_contain_text("%")
        assert fits_the_screen(ben)
        assert not scrolls(ben)
        press(dock(ben), "Attack Hound")
        faces(ben, *[VALKNUT] * 4, CIRCLE, LIGHTNING, WADJET)
        faces(ben, CIRCLE)
        press(ben, "Sacrifice")
        press(dialog(ben), "An Injury")
        expect(button(ben, "Deal 10 damage")).to_be_visible()
        press(ben, "Split")
        submit(ben, Eel=3)
        expect(counter(gm, "Hound", "Morale")).to_have_value("0")
        expect(counter(gm, "Eel", "Morale")).to_have_value("2")
        expect(button(turn_bar(ben), "Delay")).to_have_count(0)
        press(turn_bar(ben), "End Turn")

    follow_the_cards(
        gm, {"Event: The ice cracks": event, "Orrin’s Turn": orrin_delays, "Ketta’s Turn": ketta_charges}
    )

    expect(turn(ben)).to_have_text("The enemies act")
    expect(button(gm.locator(".pane-cast"), "Attack")).to_have_count(1)
    press(gm.locator(".pane-cast"), "Flee")
    expect(token(ben, "Hound")).to_have_count(0)
    real_dice(gm)
    press(gm, "Attack Ketta")
    faces(gm, CIRCLE)
    expect(last_roll(ana)).to_contain_text(re.compile(r"−1 Morale\s*1 Wound"))
    expect(counter(gm, "Ketta", "Morale")).to_have_value("9")
    press(turn_bar(gm), "Next Round")
    expect(log(ana)).to_contain_text("Orrin Sedge has Escaped.")
    expect(turn_bar(gm)).to_contain_text("Round 2")

    def ketta_strikes():
        press(dock(ben), "Attack Eel")
        faces(ben, INFINITY, INFINITY, *NOTHING)
        faces(ben, BLANK, BLANK, BLANK)
        press(ben, "1 Maneuver")
        press(dialog(ben), "Wound")
        expect(counter(gm, "Eel", "Wounds")).to_have_value("1")
        expect(token(ana, "Eel")).to_contain_text("Beaten")
        press(turn_bar(ben), "End Turn")

    follow_the_cards(gm, {"Event: The ice cracks": event, "Ketta’s Turn": ketta_strikes})

    party.command(gm, "add_map")
    expect(ben.locator(".map-window")).to_be_visible()
    assert zone(ben, "Ford").bounding_box()["y"] < ben.locator(".map-window").bounding_box()["y"]
    expect(gm.locator(".map-window")).to_be_visible()
    assert gm.locator(".map-tools > .choice").evaluate("tools => tools.scrollHeight <= tools.clientHeight")

    press(turn_bar(gm), "End Combat")
    press(dialog(gm), "Victory")
    expect(log(ana)).to_contain_text("The Heroes win")
    expect(token(ben, "Orrin")).to_be_visible()
    expect(counter(gm, "Ketta", "Morale")).to_have_value("10")
    expect(counter(gm, "Ketta", "Wounds")).to_have_value("1")


def test_between_fights(party, ben):
    gm, kit = party.gm, ben.locator(".kit")
    supply, wounds = counter(gm, "Ketta", "Supply"), counter(gm, "Ketta", "Wounds")

    press(ben, "Spend Supply on an Item")
    dialog(ben).get_by_label("Kind").select_option(label="Ranged weapon")
    dialog(ben).get_by_label("Weight in lb").fill("45")
    expect(dialog(ben)).to_contain_text("4 Supply")
    submit(ben, Item="Harpoon gun")
    expect(supply).to_have_value("4")
    expect(kit).to_contain_text("Harpoon gun")

    press(kit, "Signal horn")
    press(ben, "From the transport")
    expect(more(gm).locator(".supplies")).to_contain_text("1 in the transport")
    press(gm, "Travel the Wild")
    submit(gm)
    expect(supply).to_have_value("3")

    expect(button(ben, "Heal in downtime")).to_have_count(0)
    press(gm, "Wounds up 1")
    expect(wounds).to_have_value("1")
    press(ben, "Heal in downtime")
    submit(ben, Difficulty=0)
    faces(ben, INFINITY, INFINITY, *NOTHING)
    faces(ben, BLANK)
    expect(wounds).to_have_value("0")

    press(more(gm), "Resupply")
    expect(supply).to_have_value("8")
    expect(kit).not_to_contain_text("Harpoon gun")

    party.open(gm, "options/")
    chart = gm.get_by_role("figure")
    expect(chart).to_contain_text("27%")
    expect(button(ben, "Roll Craft")).to_contain_text("27%")
    press(gm, "Fate Die side 3: wadjet")
    press(gm.locator(".menu:popover-open"), "Infinity")
    expect(chart).not_to_contain_text("27%")
    expect(button(ben, "Roll Craft")).not_to_contain_text("27%")


def test_a_new_weapon_has_its_cost_and_the_reference_has_the_campaigns_morale(party, ben):
    party.command(party.gm, "set_field", document="options", path="starting_morale", value=14)
    ben.get_by_role("link", name="Sheet").filter(visible=True).first.click()
    ben.wait_for_url("**/sheets/*/")
    press(live(ben), "Add to Weapons")
    submit(ben, Name="Sling", Ranged=True)
    expect(ben.get_by_label("Sling Supply")).to_have_value("2")
    ben.goto(
        ben.get_by_role("link", name="Rules reference", include_hidden=True).evaluate("link => link.href")
    )
    expect(ben.get_by_text("Heroes start with 14 Morale")).to_be_visible()


def test_a_player_waits_for_the_gm_and_is_warned_before_cancelling_an_escape(party, ben):
    gm = party.gm
    party.command(gm, "start_scene", scene=party.command(gm, "prepare_scene", name="The pass"))
    party.command(gm, "lay_out_zones", columns=2, rows=1, names="Camp, Den")
    party.command(gm, "create_npc", name="Wolf")
    press(gm, "More for the deck")
    press(gm, "Hold the first turn")
    press(turn_bar(gm), "Start Combat")
    tab(ben, "Scene")
    expect(turn(ben)).to_have_text("Waiting for the GM")
    expect(turn_bar(ben).get_by_role("button")).to_have_count(0)

    press(turn_bar(gm), "Go on")
    press(more(ben), "Escape")
    expect(zone(ben, "Den")).to_contain_text("cancels Escape")
    press(ben, "Move here")
    expect(dialog(ben)).to_contain_text("cancels the Escape")
    submit(ben)
    expect(log(gm)).to_contain_text("Ketta Vane is no longer Escaping.")

    # The Escape took the Action, so each further roll has to be called forced.
    tab(ben, "Character")
    expect(button(ben, "Roll Craft")).to_be_disabled()
    ben.get_by_label("this roll is forced on me").check()
    real_dice(ben, on=False)
    press(ben, "Roll Craft")
    expect(last_roll(gm)).to_contain_text("Craft")
    expect(button(ben, "Roll Craft")).to_be_disabled()
    expect(ben.get_by_label("this roll is forced on me")).not_to_be_checked()


def test_a_phone_settles_difficult_terrain_without_leaving_the_scene(party, ben):
    gm = party.gm
    party.command(gm, "start_scene", scene=party.command(gm, "prepare_scene", name="The pass"))
    party.command(gm, "lay_out_zones", columns=2, rows=1, names="Camp, Scree")
    tab(gm, "Scenes")
    gm.get_by_role("link", name="The pass").click()
    live(gm).get_by_label("Scree Difficult Terrain").check()
    party.open(gm, "dashboard/")
    press(turn_bar(gm), "Start Combat")
    tab(ben, "Scene")
    press(ben, "Move here")
    expect(gm.locator(".asks")).to_contain_text("Difficult Terrain")
    expect(button(ben, "Physical at Difficulty 2")).to_be_in_viewport(ratio=1)
    press(ben, "No roll")
    expect(button(turn_bar(ben), "End Turn")).to_be_visible()
