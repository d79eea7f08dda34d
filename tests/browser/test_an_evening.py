"""A GM and two players, one of them on a phone that came by a plain-http name."""

from playwright.sync_api import expect

from tests.browser.party import (
    add_npc,
    button,
    choose,
    dialog,
    edit,
    faces,
    fits_the_screen,
    hero,
    in_order,
    last_roll,
    log,
    make_character,
    press,
    real_dice,
    say,
    submit,
    tab,
    turn,
)

LIGHTNING, VALKNUT, WADJET, BIOHAZARD, CIRCLE, INFINITY = range(1, 7)


def test_heroes_roll_give_in_to_hubris_and_draw_the_whole_deck_with_a_delay(gather):
    party = gather("anesidora")
    gm, ana, ben = party.gm, party.join("Ana"), party.join("Ben", phone=True)
    everyone = (gm, ana, ben)
    assert not ben.evaluate("isSecureContext")
    make_character(ana, "Ysolde Varr", {"Craft Rank": 4})
    make_character(ben, "Bram Ottery", {"Melee Rank": 1, "Melee Tier Bonus": 1})

    expect(button(hero(ana), "Roll Craft")).to_contain_text("63%")
    ana.get_by_role("group", name="Difficulty").get_by_text("4").click()
    expect(button(hero(ana), "Roll Craft")).to_contain_text("49%")
    press(ana, "Roll Craft")
    for page in everyone:
        expect(last_roll(page)).to_contain_text("Craft 4 − Difficulty 4")

    real_dice(ben)
    press(ben, "Roll Melee")
    faces(ben, INFINITY, CIRCLE, LIGHTNING, LIGHTNING, VALKNUT, WADJET, BIOHAZARD)
    expect(last_roll(ana)).to_contain_text("Hubris: waiting for Bram")
    expect(button(last_roll(ana), "Hubris")).to_have_count(0)
    ben.reload()
    press(ben, "Give in to Hubris")
    assert fits_the_screen(ben)
    press(dialog(ben), "Lost supply")
    faces(ben, CIRCLE, CIRCLE, LIGHTNING, LIGHTNING, VALKNUT, WADJET, BIOHAZARD)
    for page in everyone:
        expect(last_roll(page)).to_contain_text("Price paid")
    expect(ben.get_by_title("Change Supply")).to_contain_text("7 / 8")
    expect(gm.get_by_role("region", name="Waiting for you")).to_contain_text("Price of Hubris")

    press(gm, "Start Combat")
    expect(turn(gm)).to_contain_text("’s Turn")
    first, second = (ana, ben) if "Ysolde" in turn(gm).inner_text() else (ben, ana)
    expect(turn(first)).to_contain_text("Your turn")
    expect(button(second, "End Turn")).to_have_count(0)
    press(first, "Delay")
    expect(turn(second)).to_contain_text("Your turn")
    for page in everyone:
        expect(page.locator(".card.delayed")).to_have_count(1)
    press(first, "I go next")
    expect(log(second)).to_contain_text("goes next")
    press(second, "End Turn")
    expect(turn(first)).to_contain_text("Your turn")
    press(first, "End Turn")
    for page in everyone:
        expect(turn(page)).to_have_text("The enemies act")
        expect(page.locator(".card.played")).to_have_count(2)


def test_freeform_sheets_roll_by_name_and_initiative_hides_a_lurker(gather):
    party = gather("freeform")
    gm, ana, ben = party.gm, party.join("Ana"), party.join("Ben", phone=True)
    ana.goto(make_character(ana, "Kestrel"))
    press(ana, "Add to Numbers")
    submit(ana, Name="Strength", Value=3)
    press(ana, "Add to Rolls")
    submit(ana, Name="Axe", Dice="2d6 because blessed+")
    expect(dialog(ana).get_by_role("alert")).not_to_be_empty()
    submit(ana, Dice="1d1+@strength")
    expect(dialog(ana)).to_have_count(0)
    edit(ana, "Strength Value", 4)
    party.open(ana)
    press(ana, "Axe")
    expect(last_roll(ben).locator(".outcome strong")).to_have_text("5")

    make_character(ben, "Moth")
    add_npc(gm, "Lurker", Hidden=True)
    real_dice(ben)
    tab(ben, "Scene")
    choose(ben, in_order(ben, "Moth"), "Roll initiative")
    faces(ben, 8)
    for page, name, initiative in ((ana, "Kestrel", 15), (gm, "Lurker", 12)):
        choose(page, in_order(page, name), "Type initiative")
        submit(page, Initiative=initiative)
    expect(gm.locator(".order .standing-name")).to_have_text(["Kestrel", "Lurker", "Moth"])
    expect(ben.locator(".order .standing-name")).to_have_text(["Kestrel", "Moth"])

    press(gm, "Begin turns")
    press(ana, "End turn")
    expect(turn(gm)).to_have_text("Lurker’s turn")
    expect(turn(ben)).to_have_text("Waiting for the GM")
    press(gm.get_by_role("region", name="Turn"), "Next turn")
    press(ben, "End turn")
    expect(ana.locator("#turn")).to_contain_text("Round 2")
    press(gm.locator("#undo"), "Undo")
    expect(turn(ben)).to_have_text("Your turn, Moth")
    assert "Lurker" not in ben.content() + ana.content()


def test_the_tray_shows_odds_and_rolls_can_be_saved_repeated_hidden_and_revealed(gather):
    party = gather("freeform")
    gm, ana, ben = party.gm, party.join("Ana", phone=True), party.join("Ben")
    tab(ana, "Log")
    for name in ("Dice tray", "Add a d6", "Add 1", "Add a d6"):
        press(ana, name)
    tray = ana.locator("#tray")
    expect(tray.get_by_label("Dice", exact=True)).to_have_value("2d6+1")
    expect(tray.locator(".odds rect")).to_have_count(11)
    expect(tray).to_contain_text("Average 8")
    press(tray, "Save")
    press(tray.get_by_label("Saved rolls"), "2d6+1")
    press(last_roll(ana), "Roll again")
    expect(log(ben).locator(".roll")).to_have_count(2)

    tray.get_by_text("Blind").click()
    tray.get_by_label("Dice", exact=True).fill("1d1+76")
    ana.keyboard.press("Enter")
    expect(last_roll(ana)).to_contain_text("Rolled blind")
    expect(last_roll(gm).locator(".outcome strong")).to_have_text("77")
    say(ben, "/gm 1d1+40")
    expect(last_roll(gm).locator(".outcome strong")).to_have_text("41")
    expect(log(ana).locator(".outcome strong").filter(has_text="77")).to_have_count(0)
    press(gm, "Reveal")
    expect(last_roll(ana).locator(".outcome strong")).to_have_text("77")
    expect(log(ana).locator(".outcome strong").filter(has_text="41")).to_have_count(0)


def test_the_gm_overrules_a_rule_and_amends_a_roll(gather):
    party = gather("anesidora")
    gm, ana = party.gm, party.join("Ana")
    make_character(ana, "Ysolde", {"Craft Rank": 2})
    real_dice(ana)
    press(ana, "Roll Craft")
    faces(ana, *[LIGHTNING, VALKNUT, WADJET, BIOHAZARD, CIRCLE, CIRCLE, INFINITY])
    expect(last_roll(gm)).to_contain_text("Success")
    press(last_roll(gm), "More for this entry")
    press(gm, "Amend")
    submit(gm, Difficulty=3)
    expect(last_roll(ana)).to_contain_text("Failure")
    expect(log(ana).locator(".roll").first).to_contain_text("Undone")

    gm.goto(ana.get_by_role("link", name="Sheet", exact=True).evaluate("link => link.href"))
    edit(gm, "Wounds", 6)
    party.open(gm)
    press(gm, "Confirm death")
    gm.get_by_label("Act as").select_option(label="Act as Ysolde")
    press(gm, "Roll Melee")
    expect(gm.locator("#bubble")).to_contain_text("Ysolde is dead")
    press(gm, "Do it anyway")
    expect(log(ana)).to_contain_text("The GM overruled")
