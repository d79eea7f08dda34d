"""Astro Inferno as a table plays it, with the dice typed in."""

import re

from playwright.sync_api import expect

from tests.browser.maps import add_a_blank_map
from tests.browser.party import (
    button,
    dialog,
    faces,
    fits_the_screen,
    last_roll,
    live,
    playing,
    press,
    submit,
    tab,
    turn,
)

HYMN = "The hymn on the walls"


def roll(page, skill, die):
    press(page.locator(".hero, .paper"), f"Roll {skill}")
    faces(page, die)


def row(gm, name):
    return gm.locator(f".roster li[aria-label^='{name}']")


def extras(page):
    page.get_by_text("Claims, assists, modifier, panic").click()
    return page.locator(".checks")


def test_an_evening_of_checks(gather):
    party = gather("astro-inferno", sample=True)
    gm = party.open(party.gm, "dashboard/")
    ana = playing(party.join("Ana"), "Mordent")
    ben = playing(party.join("Ben", phone=True, width=360, height=640), "Vesper")
    strip, vesper = ben.locator(".latest"), row(gm, "Vesper")

    # A claimed and assisted check, which two strains turn from a failure into 4 points.
    tab(ben, "Scene")
    press(ben, "Thick with frozen incense")
    tab(ben, "Character")
    extras(ben).get_by_text("Mordent", exact=True).click()
    expect(ben.locator(".checks .tag")).to_have_text(
        ["Claim: Thick with frozen incense", "Assisted by Mordent"]
    )
    roll(ben, "Stealth", 18)
    expect(
        strip.get_by_text("Strain turns the 18 into 13: a success with 3 story points")
    ).to_be_in_viewport()
    expect(ben.locator(".checks .tag")).to_have_count(0)
    expect(button(gm.locator(".asks"), "Said it")).to_be_visible()
    press(strip, "Strain")
    faces(ben, 3)
    expect(strip).to_contain_text("Strain turns the 13 into 8: 4 story points")
    expect(button(strip, "Done")).to_be_in_viewport(ratio=1)
    assert fits_the_screen(ben)
    press(strip, "With kink")
    faces(ben, 3)
    expect(vesper.get_by_label("Sanity", exact=True)).to_have_value("9")
    expect(button(gm, "Said it")).to_have_count(0)

    # The points buy an aspect, which the GM reprices, and an extra action.
    press(strip, "Aspect")
    dialog(ben).get_by_label("Supernatural").check()
    expect(dialog(ben)).to_contain_text("2 story points")
    submit(ben, What_is_so="The candles look away")
    expect(button(ana, "The candles look away")).to_be_visible()
    expect(button(strip, "Strain")).to_have_count(0)
    press(gm, "Reprice")
    submit(gm, Price=3)
    expect(strip).to_contain_text("“The candles look away”, for 3 story points")
    expect(strip).to_contain_text("1 story point to spend")
    press(strip, "Action")
    expect(last_roll(ana)).to_contain_text("Extra action")
    expect(strip.locator(".roll").get_by_role("button")).to_have_count(0)

    # A botch earns a skill point, and the GM records its truth.
    press(extras(ben), "Claim an aspect or truth")
    press(ben, "Claim in your own words")
    submit(ben, Claim="I know this tower")
    roll(ben, "Climb", 20)
    expect(last_roll(ana)).to_contain_text("I know this tower")
    expect(vesper).to_contain_text("1 skill point")
    press(gm, "Record it")
    submit(gm, What_is_so="Bells know her name")
    expect(vesper).to_contain_text("Bells know her name")

    # Failing in panic is a botch that earns nothing.
    extras(ben).get_by_label("Panic").check()
    expect(button(ben, "Roll Stealth")).to_contain_text("20%")
    roll(ben, "Stealth", 5)
    expect(strip).to_contain_text("Botch")
    press(strip, "Keep the 5")
    expect(vesper).to_contain_text("1 skill point")

    # An offering turns a success into a failure, for a price.
    roll(ben, "Lockpick", 9)
    expect(strip).to_contain_text("Success")
    press(last_roll(gm), "Offering")
    submit(gm, How_much=2)
    expect(button(strip, "Accept the offering")).to_be_in_viewport(ratio=1)
    press(strip, "Accept the offering")
    expect(last_roll(ana)).to_contain_text("Failure")
    expect(vesper).to_contain_text("2 experience")

    # Two share the research, and its reward.
    press(gm, "Set research")
    submit(gm, Subject=HYMN, Successes_needed=2, What_they_learn="It is a lullaby", Experience_to_share=4)
    press(ana, "Work on this")
    expect(ana.locator(".checks")).to_contain_text(f"Task: {HYMN}")
    roll(ana, "Pantheon", 16)
    expect(strip).to_contain_text("1 of 2")
    expect(ben.get_by_text("It is a lullaby")).to_have_count(0)
    press(extras(ben).get_by_role("group", name="Work on a task"), HYMN)
    expect(ben.locator(".checks")).to_contain_text(f"Task: {HYMN}")
    roll(ben, "Ancient Tech", 14)
    press(gm, "Move on")
    tab(ben, "Scene")
    expect(ben.get_by_text("It is a lullaby").first).to_be_visible()
    press(ben, "Take experience")
    submit(ben, How_much=1)
    press(ana, "Take experience")
    submit(ana, How_much=4)
    expect(dialog(ana)).to_contain_text("Only 3 is left")
    submit(ana, How_much=3)
    expect(button(ben, "Take experience")).to_have_count(0)
    press(gm, "Set research")
    submit(gm, Subject=HYMN, Experience_to_share=4)
    expect(dialog(gm)).to_contain_text("already paid out")
    expect(vesper).to_contain_text("3 experience")
    expect(row(gm, "Mordent")).to_contain_text("3 experience")
    press(dialog(gm), "Cancel")

    # The GM asks for a roll, and the player adds a claim to it.
    party.command(gm, "request_roll", args={"skill": "stealth", "required": 1})
    press(ben, "Roll with a claim")
    press(dialog(ben), "As we said")
    submit(ben)
    faces(ben, 16)
    expect(strip).to_contain_text("Success")

    # An aspect with an effect, whose form asks only for what that effect needs.
    press(gm, "Add an aspect or truth")
    submit(gm, What_is_so="Freezing cold")
    press(gm, "More for Freezing cold")
    press(gm, "Set its effect")
    expect(dialog(gm).get_by_label("The aspect, or the action")).to_be_hidden()
    submit(gm, Effect="Changes Sanity")
    press(gm.locator(".fact", has_text="Freezing cold"), "Apply to the party")
    expect(vesper.get_by_label("Sanity", exact=True)).to_have_value("8")

    # A verse calls on each player until they have made their main check.
    press(gm, "Begin a conflict")
    submit(gm, The_trouble="The choir seals the doors.")
    expect(turn(ben)).to_have_text("Your turn, Vesper")
    tab(ben, "Character")
    roll(ben, "Melee Finesse", 7)
    press(strip, "Damage")
    expect(last_roll(gm)).to_contain_text("Damage tier")
    expect(turn(ben)).to_have_text("You have acted")
    expect(turn(ana)).to_have_text("Your turn, Mordent")
    expect(button(ben, "Roll Stealth")).to_be_disabled()
    ben.get_by_label("this is not a main check").check()
    roll(ben, "Stealth", 16)
    expect(button(ben, "Roll Stealth")).to_be_disabled()
    press(gm, "More for the trouble")
    press(gm, "It is stopped")
    press(gm.locator("#turn"), "Defence")
    expect(turn(ana)).to_have_text("Defend yourselves")
    press(gm.locator("#turn"), "Trouble")
    expect(turn(ben)).to_have_text("The trouble is stopped")
    press(gm, "End the conflict")
    expect(turn(ben)).to_have_text("Anyone may act")


def test_a_task_and_a_claim_outlast_a_reload_and_count_from_the_sheet_and_a_request(gather):
    party = gather("astro-inferno", sample=True)
    gm = party.open(party.gm, "dashboard/")
    ben = playing(party.join("Ben", phone=True, width=360, height=640), "Vesper")
    party.command(gm, "set_task", name="The wall", difficulty=3)
    tab(ben, "Scene")
    press(ben, "Work on this")
    press(ben, "Thick with frozen incense")
    expect(button(ben, "Thick with frozen incense")).to_have_attribute("aria-pressed", "true")

    ben.reload()
    tab(live(ben), "Character")
    expect(button(ben, "Task: The wall")).to_be_visible()
    ben.get_by_role("link", name="Sheet").filter(visible=True).first.click()
    ben.wait_for_url("**/sheets/*/")
    expect(button(live(ben), "Claim: Thick with frozen incense")).to_be_visible()
    roll(ben, "Stealth", 5)
    expect(last_roll(gm)).to_contain_text("1 of 3")
    expect(last_roll(gm)).to_contain_text("Thick with frozen incense")
    expect(button(ben, "Claim: Thick with frozen incense")).to_have_count(0)

    party.open(ben)
    party.command(gm, "request_roll", args={"skill": "climb"})
    ben.locator(".asks").get_by_role("button", name=re.compile(r"Roll Climb \d+%$")).filter(
        visible=True
    ).first.click()
    faces(ben, 1)
    expect(last_roll(gm)).to_contain_text("2 of 3")


def test_the_cards_stand_beside_a_map_and_not_on_it(gather):
    party = gather("astro-inferno")
    gm = party.open(party.gm, "dashboard/")
    add_a_blank_map(gm)
    expect(gm.locator(".map-terrain")).to_be_visible()
    window = gm.locator(".map-window").bounding_box()
    assert window["x"] + window["width"] <= button(gm, "Set a task").bounding_box()["x"]


def test_a_new_aspect_in_a_scenes_set_up_asks_only_for_what_its_effect_needs(gather):
    party = gather("astro-inferno", sample=True)
    gm = party.open(party.gm, "dashboard/")
    tab(gm, "Scenes")
    gm.get_by_role("link", name="The Choir").click()
    gm.wait_for_url("**/scenes/*/")
    press(live(gm), "Add to Aspects and truths")
    form = dialog(gm)
    form.get_by_role("combobox", name="Effect").select_option(label="Changes Life")
    expect(form.get_by_label("For each day")).to_be_visible()
    expect(form.get_by_label("The aspect, or the action")).to_be_hidden()
