import pytest
from playwright.sync_api import expect

from tests.browser.party import dialog, edit, fits_the_screen, hero, last_roll, live, log, press, tab


def test_two_people_edit_one_sheet_while_the_gm_changes_it(gather):
    party = gather("freeform")
    gm, ana, ben = party.gm, party.join("Ana"), party.join("Ben", phone=True)
    ash = party.command(ana, "create_character", name='D\'Arc "Ash" <b> & Co')
    for page in (ana, ben):
        party.open(page, f"sheets/{ash}/")
    press(ana, "Ben: Can view")
    press(ana.locator(".menu:popover-open"), "Can edit")
    concept, bens_concept = (page.get_by_label("Concept", exact=True) for page in (ana, ben))
    expect(bens_concept).to_be_editable()

    concept.press_sequentially("Relic thief")
    concept.press("ArrowLeft")
    expect(ben.locator(".cursor")).to_have_text("Ana is editing")
    party.command(gm, "adjust", ash, path="hit_points.current", amount=-3)
    edit(ben, "Notes", "Owes a debt")
    expect(ana.get_by_label("Health", exact=True)).to_have_value("7")
    expect(ana.get_by_label("Notes", exact=True)).to_have_value("Owes a debt")
    expect(concept).to_be_focused()
    assert concept.evaluate("field => [field.value, field.selectionStart]") == ["Relic thief", 10]

    edit(ben, "Concept", "Saint")
    concept.press("Enter")
    expect(dialog(ana).get_by_label("Theirs")).to_have_value("Saint")
    expect(dialog(ana).get_by_label("Yours")).to_have_value("Relic thief")
    press(ana, "Save mine")
    expect(bens_concept).to_have_value("Relic thief")

    expect(ben.locator("#history li").first).to_contain_text("Saint → Relic thief")
    press(ben, "Revert Health 7")
    expect(ana.get_by_label("Health", exact=True)).to_have_value("10")
    expect(ana.get_by_label("Name", exact=True)).to_have_value('D\'Arc "Ash" <b> & Co')
    assert fits_the_screen(ben)


def test_a_gm_deletes_an_archived_character_from_the_list(gather):
    party = gather("freeform")
    gm = party.gm
    party.command(gm, "archive", party.command(gm, "create_npc", name="Ogre"))
    press(party.open(gm, "sheets/"), "Delete Ogre")
    expect(gm.get_by_role("button", name="Restore Ogre")).to_have_count(0)
    press(gm, "Undo: Ogre is deleted")
    expect(gm.get_by_role("button", name="Restore Ogre")).to_be_visible()


@pytest.mark.parametrize("phone", [True, False])
def test_a_request_is_answered_from_the_sheet_after_a_reload(gather, phone):
    party = gather("freeform")
    ana = party.join("Ana", phone=phone)
    party.open(ana, f"sheets/{party.command(ana, 'create_character', name='Ash')}/")
    party.command(party.gm, "request_roll", args={"expression": "1d20"}, note="Listen", secrecy="blind")
    asks = ana.get_by_role("region", name="Waiting for you")
    expect(asks).to_contain_text("Listen")
    ana.reload()
    live(ana)
    expect(asks).to_be_in_viewport()
    asks.locator("[data-move=answer_request]").click()
    expect(asks).to_be_hidden()
    expect(log(party.gm)).not_to_contain_text("asked")


@pytest.mark.parametrize(
    ("game", "name", "args"),
    [
        ("anesidora", "Craft", {"skill": "craft", "difficulty": 3}),
        ("astro-inferno", "Stealth", {"skill": "Stealth", "modifier": 2}),
        ("flare-fall", "Speed", {"attribute": "speed", "dc": 7}),
        ("infinity", "Dodge", {"skill": "dodge", "modifier": -3}),
        ("afterhack", "Stealth", {"using": ["Search", "Stealth"], "modifier": -2}),
    ],
)
def test_tapping_the_skill_that_was_asked_for_blind_does_not_roll_it_openly(gather, game, name, args):
    party = gather(game, sample=True)
    ana = party.join("Ana", phone=True)
    ana.locator(".claim").first.click()
    expect(ana.locator(".claim")).to_have_count(0)
    party.command(party.gm, "request_roll", args=args, secrecy="blind")
    asks = ana.get_by_role("region", name="Waiting for you")
    expect(asks).to_be_visible()
    press(hero(ana), name)
    press(ana, "Roll as asked")
    expect(asks).to_be_hidden()
    tab(ana, "Log")
    expect(last_roll(ana)).to_contain_text("Rolled blind")


def test_a_gm_can_save_a_field_in_spite_of_a_warning(gather):
    party = gather("freeform")
    party.command(party.gm, "create_npc", name="Vex", alias="A monk")
    gm = party.open(party.gm, f"sheets/{party.command(party.gm, 'create_npc', name='Spy')}/")
    gm.get_by_label("Concept", exact=True).fill("Works for Vex")
    gm.keyboard.press("Tab")
    expect(gm.get_by_text("Players would read the true name of A monk")).to_be_visible()
    press(gm, "Do it anyway")
    expect(gm.locator(".saving")).to_have_text("All changes saved")
    gm.reload()
    expect(gm.get_by_label("Concept", exact=True)).to_have_value("Works for Vex")
