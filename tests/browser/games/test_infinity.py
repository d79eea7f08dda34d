"""Infinity RPG as a table plays it, with the dice typed in."""

import re

from playwright.sync_api import expect

from rules.games.infinity.skills import MASTERIES
from tests.browser.party import (
    button,
    dialog,
    dock,
    edit,
    faces,
    fits_the_screen,
    last_roll,
    live,
    more,
    press,
    real_dice,
    submit,
    tab,
    target,
    turn,
)


def add(page, opener, **fields):
    press(page, opener)
    submit(page, **fields)
    expect(dialog(page)).to_have_count(0)


def member(page, name):
    return page.locator(".pools ul > li").filter(has_text=name)


def choose(page, *names):
    for name in names:
        chip = more(page).get_by_role("button", name=name)
        chip.click()
        expect(chip).to_have_attribute("aria-pressed", "true")


def declare(page, *names):
    choose(page, *names)
    press(page.locator(".declaration"), "Declare")
    expect(page.locator(".dock-more")).to_have_text("More")


def build_a_character(page):
    press(page, "Make a")
    submit(page, Name="Vesna Kade")
    page.wait_for_url("**/sheets/*/")
    attributes, skills = live(page).locator("[data-key=attributes]"), page.locator("section[data-key=skills]")

    edit(page, "Physique", 11)
    expect(attributes).to_contain_text("5 points left")
    page.get_by_label("Willpower", exact=True).fill("12")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Physique and Willpower share 10 points, and that takes 1 more.")).to_be_visible()
    edit(page, "Willpower", 11)

    for skill in ("Dodge", "Ranged Combat", "Tech", "Perception"):
        press(page, f"Choose {skill}")
        expect(button(page, f"Chosen {skill}")).to_be_visible()
    expect(button(skills, "Choose")).to_have_count(0)
    button(skills, "Chosen Tech").evaluate("last => last.scrollIntoView({block: 'center'})")
    expect(skills.get_by_text("12 points left")).to_be_in_viewport()
    edit(page, "Dodge", 4)
    page.reload()
    live(page)
    expect(skills).to_contain_text("7 points left")
    for skill, level in (("Ranged Combat", 2), ("Tech", 3), ("Perception", 2)):
        edit(page, skill, level)
    for mastery in ("Hacking", "Scout", "Valor", "Valor"):
        add(page, "Add a Mastery", Mastery=f"{mastery}: {MASTERIES[mastery].gives}")
    add(page, "Add to Gear", Name="Tern carbine", Damage=13)
    expect(page.locator(".tag.accent").filter(has_text="left")).to_have_count(0)
    assert fits_the_screen(page)


def test_from_the_builder_to_a_firefight(gather):
    party = gather("infinity")
    gm, ana = party.open(party.gm, "dashboard/"), party.join("Ana", phone=True)
    asks, strip = gm.locator(".asks"), ana.locator(".latest")
    build_a_character(ana)
    party.open(ana)
    for name in ("Bram", "Cleo"):
        party.command(gm, "create_character", name=name)
    add(gm, "Add an NPC", Name="Guard", Physique=12, Armor=3, Ranged_Combat=1, Side="Dock security")
    add(gm, "Add an NPC", Name="Magpie", Side="The Magpies")
    real_dice(gm)
    real_dice(ana)

    # Vesna, Bram, Cleo, the guard and the thief. Only a success counts.
    press(gm, "Roll initiative")
    expect(dialog(gm)).to_contain_text("for Vesna Kade’s initiative")
    for die in (9, 20, 2, 19, 4):
        faces(gm, die)
    expect(gm.locator(".pools > li")).to_contain_text(["The crew", "The Magpies", "Dock security"])
    expect(turn(ana)).to_have_text("Your turn, Vesna")

    # The worked firefight: 9 against 18 at targets of 13, then 9 + ARM 3 against DAM 13 + Effect 3.
    target(ana, "Guard")
    expect(more(ana).locator(".declaration")).to_contain_text("win 42% · lose 42% · neither 16%")
    expect(ana.locator(".declaration .working")).to_be_visible()
    expect(ana.locator(".declaration .primary")).to_be_in_viewport(ratio=1)
    assert fits_the_screen(ana)
    press(ana, "Attack Guard")
    press(asks, "Guard: Ranged Combat")
    faces(gm, 18)
    press(asks, "No more Reactions")
    press(strip, "Roll")
    faces(ana, 9)
    expect(last_roll(gm)).to_contain_text(re.compile(r"Vesna hits\s*Level of Effect 3"))
    expect(strip.locator(".versus .poly")).to_have_text(["9", "18"], use_inner_text=True)
    expect(strip.locator(".versus")).to_be_visible()
    press(asks, "Roll Guard’s armor")
    faces(gm, 9)
    expect(strip).to_contain_text("2 Wounds")
    expect(gm.locator(".roster li[aria-label=Guard]").get_by_label("Wounds", exact=True)).to_have_value("10")

    expect(member(gm, "Vesna")).to_contain_text("Next roll −3")
    party.command(gm, "create_npc", name="Lurker", hidden=True, values={"side": "Dock security"})
    declare(ana, "Move")
    press(asks, "Ambush")
    submit(gm, Skill="Move")
    expect(member(ana, "Lurker")).to_contain_text("Next roll −3")
    press(asks, "No more Reactions")
    expect(member(gm, "Vesna")).to_contain_text("Next roll −6")

    # The third Action sets −6 aside, and is rolled at −9.
    declare(ana, "Hacking", "Reserve")
    press(asks, "No Reaction")
    press(strip, "Roll")
    faces(ana, 5)
    expect(last_roll(gm)).to_contain_text(re.compile(r"Success.*− 9 .*= 5", re.DOTALL))
    expect(member(ana, "Vesna")).to_contain_text(re.compile(r"Reserve −6\s*Next roll −12"))

    expect(turn(ana)).to_have_text("The Magpies to act")
    expect(dock(ana)).to_contain_text("Waiting for The Magpies")
    target(gm, "Vesna")
    declare(gm, "Ranged Combat")
    for answer in ("Dodge", "No Reaction", "Another Reaction"):
        expect(button(ana.locator(".asks"), answer)).to_be_in_viewport(ratio=1)
    press(ana.locator(".asks"), "Dodge")
    faces(ana, 9)
    press(asks, "No more Reactions")
    press(asks, "Roll")
    faces(gm, 3)
    tab(ana, "Log")
    expect(last_roll(ana)).to_contain_text(re.compile(r"Vesna wins.*− 6 from the reserve = 9", re.DOTALL))
    expect(member(gm, "Vesna")).not_to_contain_text("Reserve")
    expect(member(gm, "Vesna")).to_contain_text("Next roll −12")
    expect(turn(gm)).to_have_text("Dock security to act")
