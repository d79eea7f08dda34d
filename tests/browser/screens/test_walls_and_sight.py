"""A map with walls: bringing it, preparing it and playing on it."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.maps import Fingers, choose_tool, click, drag, shared_screen, stands, still, token
from tests.browser.party import button, choose, dialog, dock, fits_the_screen, log, press, submit, tab
from tests.rules.maps import square, vtt_file
from tests.web.play.screens.test_files import drawn


def bring(gm, name, content):
    gm.get_by_label("The map’s file").set_input_files({"name": name, "mimeType": "", "buffer": content})


def open_the_keep(party, ana, hero):
    """The GM brings a map, and a phone's hero walks round a wall to a door and opens it on two guards."""
    gm = party.gm
    press(gm, "Add a map")
    bring(gm, "keep.dd2vtt", vtt_file())
    expect(gm.locator("[data-hint]")).to_have_text("Tap where the party starts.")
    tab(ana, "Scene")
    expect(ana.locator(".map-picture image")).to_have_count(0)
    click(gm, 3, 5)
    stands(ana, hero, 3, 5)
    for name, column, row in ("Guard", 8, 3), ("Sentry", 10, 3):
        npc = party.command(gm, "create_npc", name=name, hidden=False)
        party.command(gm, "move_token", npc, to=square(column, row), gait="free")
    expect(token(ana, "Sentry")).to_have_count(0)

    still(ana)
    fingers = Fingers(ana)
    fingers.tap(3, 5), fingers.tap(3, 2)
    stands(ana, hero, 3, 2)
    fingers.tap(3, 2), fingers.tap(3, 5)
    stands(ana, hero, 3, 5)
    fingers.hold(((3, 5), (5, 3)))
    # The straight line is 2.8 squares long, and touches the end of a wall.
    expect(ana.locator(".map-stroke .outline")).to_have_attribute(
        "d", re.compile(r"^M210 330 210 330 \d+ \d+ 330 210$")
    )
    fingers.lift()
    stands(ana, hero, 5, 3)
    expect(token(ana, "Guard")).to_have_count(0)
    button(ana, "Open the door").tap()
    stands(ana, "Guard", 8, 3)
    expect(log(gm)).to_contain_text("Guard and Sentry appear.")


def test_a_guard_behind_a_door_is_offered_a_reaction_once_it_is_open(gather):
    party = gather("infinity")
    gm, ana = party.open(party.gm, "dashboard/"), party.join("Ana", phone=True)
    kit = party.command(ana, "create_character", name="Kit")
    party.command(gm, "set_field", document="options", path="zone_of_control", value=1)
    open_the_keep(party, ana, "Kit")
    lookout = party.command(gm, "create_npc", name="Lookout", hidden=False)
    party.command(gm, "move_token", lookout, to=square(7, 6), gait="free")
    party.command(gm, "set_hidden", lookout, hidden=False)

    party.command(ana, "act", kit, skills=["move"])
    expect(gm.get_by_text("Guard is 3″ away, with Line of Fire.").first).to_be_visible()
    expect(button(gm, "Guard: Dodge").first).to_be_visible()
    expect(gm.get_by_text("Lookout is")).to_have_count(0)
    assert fits_the_screen(ana)


def test_a_cone_through_the_door_catches_two_guards(gather, new_page):
    party = gather("flare-fall")
    gm, ana = party.open(party.gm, "dashboard/"), party.join("Ana", phone=True)
    juno = party.command(ana, "create_character", name="Juno", values={"attributes.speed": 4})
    party.command(gm, "add_item", juno, path="weapons", values={"name": "Scattergun", "area": True})
    open_the_keep(party, ana, "Juno")
    party.command(gm, "begin_turns")

    press(dock(ana), "Hit several")
    still(ana)
    Fingers(ana).tap(10.4, 3)
    for name in ("Guard", "Sentry"):
        expect(token(ana, name).locator(".chance")).to_have_text("63%")
    expect(gm.locator(".map-templates")).to_have_text("5 m cone")
    party.open(ana)
    tab(ana, "Scene")
    expect(token(ana, "Sentry").locator(".chance")).to_have_text("63%")
    press(dock(ana), "Attack Guard and Sentry")
    expect(log(gm)).to_contain_text("Guard and Sentry")

    screen = shared_screen(party, new_page)
    expect(screen.locator(".map-templates")).to_have_text("5 m cone")
    expect(screen.locator(".map-door.open")).to_have_count(1)


@pytest.fixture
def blank(gather):
    party = gather("freeform")
    party.ana = party.join("Ana")
    party.ash = party.command(party.ana, "create_character", name="Ash")
    party.command(party.gm, "add_map")
    party.wolf = party.command(party.gm, "create_npc", name="Wolf")
    for character, column in (party.ash, 4), (party.wolf, 9):
        party.command(party.gm, "move_token", character, to=square(column, 4), gait="free")
    stands(party.gm, "Wolf", 9, 4)
    return party


def test_a_gm_draws_walls_and_a_door_and_turns_sight_on(blank):
    gm, ana = blank.gm, blank.ana
    choose_tool(gm, "Walls")
    for corner in (4.5, 1.5), (4.55, 7.45), (1.5, 7.5):
        click(gm, *corner)
    press(gm, "Done")
    choose_tool(gm, "Walls", "Door")
    drag(gm, (4.5, 3.5), (4.5, 4.5))
    expect(gm.locator(".map-walls path")).to_have_attribute(
        "d", "M300 120 300 240M300 300 300 480M300 480 120 480"
    )
    press(gm, "Sight off")
    expect(token(ana, "Wolf")).to_have_count(0)

    choose_tool(gm, "Walls", "Secret")
    click(gm, 4.5, 4)
    expect(ana.locator(".map-door")).to_have_count(0)
    press(gm, "Undo")
    choose_tool(gm, "Walls", "Lock")
    click(gm, 4.5, 4)
    expect(button(gm, "Shut locked door")).to_be_visible()
    button(ana, "Shut door").focus()
    ana.keyboard.press("Enter")
    expect(ana.locator("#bubble")).to_have_text("That door is locked.")
    choose_tool(gm, "Walls", "Erase")
    click(gm, 4.5, 4)
    stands(ana, "Wolf", 9, 4)

    press(gm, "Sight on")
    submit(gm, How_far_they_see=2)
    expect(token(ana, "Wolf")).to_have_count(0)


def test_a_gm_prepares_rooms_and_reveals_one_with_a_tap(blank):
    gm, ana = blank.gm, blank.ana
    choose_tool(gm, "Fog")
    for corner in (7.5, 2.5), (12.5, 2.5), (12.5, 6.5), (7.5, 6.5), (7.5, 2.5):
        click(gm, *corner)
    expect(token(ana, "Wolf")).to_have_count(0)
    for mode, start, end in ("Circle", (1.5, 7.5), (2.5, 7.5)), ("Brush", (6, 8.5), (13, 8.5)):
        choose_tool(gm, "Fog", mode)
        drag(gm, start, end)
    expect(gm.locator(".map-room.covered")).to_have_count(3)
    choose_tool(gm, "Fog", "Name")
    click(gm, 12, 6)
    submit(gm, Name="Den")
    choose_tool(gm, "Move")
    press(gm, "Reveal Den")
    stands(ana, "Wolf", 9, 4)
    assert "Den" not in ana.locator(".map").inner_html()
    press(gm, "Cover Den")
    expect(token(ana, "Wolf")).to_have_count(0)


def test_people_draw_with_a_mouse_and_with_keys(blank):
    gm, ana = blank.gm, blank.ana
    theirs = ana.locator(".map-drawings > *")
    expect(ana.locator(".map-tools").get_by_text("Pen")).to_be_hidden()
    choose_tool(gm, "Pen", "Text")
    gm.get_by_role("checkbox", name="GMs only").check()
    click(gm, 12, 7)
    submit(gm, Words="Pit trap")
    expect(gm.locator(".map-drawings")).to_have_text("Pit trap")
    choose(gm, button(gm, "More for the map"), "Let players draw")

    choose_tool(ana, "Pen")
    expect(theirs).to_have_count(0)
    drag(ana, (6, 7), (9, 8))
    expect(theirs).to_have_count(1)
    ana.locator(".map-window").focus()
    for key in ("ArrowUp", "Enter", "Shift+ArrowRight", "Enter", "ArrowDown", "Enter", "Enter"):
        ana.keyboard.press(key)
    expect(gm.locator(".map-drawings path")).to_have_count(2)
    choose_tool(ana, "Pen", "Eraser")
    click(ana, 7.5, 7.5)
    expect(theirs).to_have_count(1)


def test_a_gm_sizes_a_token_and_moves_several(blank):
    gm, ana = blank.gm, blank.ana
    choose_tool(gm, "Move", "Several")
    drag(gm, (2, 2), (11, 6))
    expect(gm.locator("[data-hint]")).to_contain_text("2 tokens")
    drag(gm, (4, 4), (5, 6))
    stands(ana, "Ash", 5, 6), stands(ana, "Wolf", 10, 6)
    stands(gm, "Wolf", 10, 6)

    choose_tool(gm, "Move", "One")
    click(gm, 10, 6)
    gm.get_by_label("Token size").select_option("3")
    stands(ana, "Wolf", 11, 7)
    wolf, ash = (token(ana, name).locator(".halo").bounding_box()["width"] for name in ("Wolf", "Ash"))
    assert wolf > 3 * ash


DROP = """([name, bytes]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
  document.querySelector(".scene").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


def test_a_dropped_picture_is_lined_up_and_a_damaged_one_changes_nothing(gather):
    gm = gather("freeform").gm
    gm.evaluate(DROP, ["margin.png", list(drawn(size=(760, 560)))])
    press(gm, "Use margin.png")
    expect(gm.locator("[data-hint]")).to_contain_text("Drag a box around")
    still(gm)
    # From 130, 130 to 430, 330 in the picture's pixels.
    drag(gm, (100 / 60, 100 / 60), (400 / 60, 300 / 60))
    submit(gm, Squares_across_that_box=3)
    terrain = gm.locator(".map-terrain[data-snaps]")
    assert float(terrain.get_attribute("data-square")) == pytest.approx(100, abs=1)
    assert int(terrain.get_attribute("data-left")) % 100 == pytest.approx(30, abs=1)

    press(gm, "New picture")
    bring(gm, "keep.uvtt", vtt_file()[:500])
    expect(dialog(gm).get_by_role("alert")).to_contain_text("damaged or incomplete")
    expect(terrain).to_have_attribute("width", "760")
    assert ["422" in error for error in gm.errors] == [True]
    gm.errors.clear()
