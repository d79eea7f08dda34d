"""The map, with a mouse, with fingers and with keys."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.maps import (
    Fingers,
    add_a_blank_map,
    choose_tool,
    drag,
    hold,
    shared_screen,
    stands,
    still,
    token,
)
from tests.browser.party import (
    add_npc,
    button,
    dialog,
    faces,
    fits_the_screen,
    log,
    more,
    press,
    real_dice,
    submit,
    tab,
    turn,
)
from tests.rules.maps import square, squares
from tests.web.play.screens.test_files import drawn


def put(party, character, column, row):
    party.command(party.gm, "move_token", character, to=square(column, row), gait="free")


def width_of_the_map(page):
    return page.locator(".map-terrain").bounding_box()["width"]


def test_a_fight_in_flare_fall(gather):
    party = gather("flare-fall")
    gm, ana, ben = party.gm, party.join("Ana", phone=True), party.join("Ben")
    cleo = party.join("Cleo", phone=True)
    juno, pike, moss = (
        party.command(
            page, "create_character", name=name, values={"attributes.vigor": 4, "attributes.speed": speed}
        )
        for page, name, speed in ((ana, "Juno", 2), (ben, "Pike", 0), (cleo, "Moss", 0))
    )
    mech = party.command(gm, "create_npc", name="Mech", values={"attributes.speed": 1})
    party.command(gm, "add_item", mech, path="weapons", values={"name": "Cannon"})
    sniper = party.command(gm, "create_npc", name="Sniper")
    add_a_blank_map(gm, Squares_across=11, Squares_down=7)
    for character, *place in (juno, 1, 1), (pike, 5, 3), (moss, 1, 6), (mech, 8, 1), (sniper, 10, 6):
        put(party, character, *place)
    choose_tool(gm, "Fog", "Cover")
    drag(gm, (8.6, 4.6), (10.4, 6.4))
    tab(ana, "Scene"), tab(cleo, "Scene")
    expect(token(ana, "Sniper")).to_have_count(0)
    assert "Sniper" not in "".join(part.inner_html() for part in ana.locator(".strip, .scene, .dock").all())
    party.command(gm, "begin_turns")

    # A paid move by touch, which the others watch.
    expect(turn(ana)).to_contain_text("Your turn")
    fingers = Fingers(ana)
    fingers.hold(((1, 1), (4, 1)))
    expect(ana.locator(".map-label")).to_have_text("3 m · 3 AP")
    expect(token(ben, "Juno")).to_have_attribute("style", re.compile("translate"))
    expect(ben.locator("#turn")).to_contain_text("12 / 12 AP")
    fingers.lift()
    stands(ben, "Juno", 4, 1)
    expect(ben.locator("#turn")).to_contain_text("9 / 12 AP")

    # Two taps do the same, and a move that costs too much snaps back.
    stands(ana, "Juno", 4, 1)
    fingers.tap(4, 1), fingers.tap(1, 1)
    stands(ana, "Juno", 1, 1)
    fingers.hold(((1, 1), (9, 3)))
    expect(ana.locator(".map-label")).to_have_text("8 m · 8 AP: too many")
    fingers.lift()
    expect(ana.locator("#bubble")).to_have_text("That costs 8 AP, and Juno has 6.")
    stands(ana, "Juno", 1, 1), stands(ben, "Juno", 1, 1)
    drag(ben, (5, 3), (5, 5))
    expect(ben.locator("#bubble")).to_have_text("It is not Pike’s turn.")
    stands(ben, "Pike", 5, 3)

    # Pike is 2 m from the line of fire, and Moss is 5 m from it.
    press(ana, "End turn")
    expect(turn(gm)).to_contain_text("Mech")
    choose_tool(gm, "Move")
    token(gm, "Juno").locator(".disc").click()
    press(gm.locator(".map"), "Target")
    expect(more(gm).locator(".dossier")).to_contain_text("7 m away")
    press(gm, "Attack with Cannon")
    expect(button(ben, "Interpose")).not_to_have_count(0)
    expect(log(cleo)).to_contain_text("Cannon")
    expect(cleo.get_by_role("button", name="Interpose", include_hidden=True)).to_have_count(0)
    press(ben, "Interpose")
    stands(cleo, "Pike", 5, 1)

    choose_tool(gm, "Fog", "Uncover")
    drag(gm, (8.6, 4.6), (10.4, 6.4))
    stands(ana, "Sniper", 10, 6)
    expect(log(ben)).to_contain_text("Sniper appears.")
    assert fits_the_screen(ana)


def test_a_gm_prepares_a_picture_and_the_shared_screen_shows_it(gather, new_page):
    party = gather("freeform")
    gm, ana = party.gm, party.join("Ana", phone=True)
    crypt = party.command(gm, "prepare_scene", name="Crypt")
    party.open(gm, f"scenes/{crypt}/")
    press(gm, "Add a map")
    dialog(gm).get_by_label("Start under fog").check()
    picture = {"name": "crypt.png", "mimeType": "image/png", "buffer": drawn(size=(1200, 600))}
    gm.get_by_label("The map’s file").set_input_files(picture)
    expect(gm.locator(".map-terrain")).to_have_attribute("width", "1200")

    choose_tool(gm, "Set up", "Scale")
    drag(gm, (2, 2), (6, 2))
    submit(gm, That_line_is=20, Unit="Feet")
    expect(dialog(gm)).to_have_count(0)
    choose_tool(gm, "Ruler")
    drag(gm, (2, 2), (8, 2))
    expect(gm.locator(".map-label")).to_have_text("30 ft")
    choose_tool(gm, "Fog", "Uncover")
    drag(gm, (0, 0), (9, 9))
    choose_tool(gm, "Set up", "Difficult terrain")
    drag(gm, (2, 2), (5, 5))
    expect(gm.locator(".map-area")).to_have_text("Difficult terrain")
    expect(ana.locator(".map-terrain")).to_have_count(0)

    press(gm, "Start this scene")
    screen = shared_screen(party, new_page)
    tab(ana, "Scene")
    choose_tool(ana, "Ping")
    Fingers(ana).tap(3, 3)
    expect(screen.locator(".map-ping")).to_have_text("Ana")

    press(ana, "Fit the map")
    whole = width_of_the_map(ana)
    fingers = Fingers(ana)
    fingers.hold(((8, 4), (6, 4)), ((12, 4), (14, 4)))
    fingers.lift()
    assert width_of_the_map(ana) > 1.8 * whole

    party.open(gm, "dashboard/")
    choose_tool(gm, "Set up", "Erase")
    drag(gm, (3, 3), (3, 3))
    expect(screen.locator(".map-area")).to_have_count(0)


@pytest.mark.parametrize("kind", ["picture", "blank grid"])
def test_a_new_map_is_in_sight_as_soon_as_it_is_drawn(gather, kind):
    party = gather("freeform", width=1366, height=680)
    gm = party.gm
    party.open(gm, f"scenes/{party.command(gm, 'prepare_scene', name='Crypt')}/")
    if kind == "picture":
        press(gm, "Add a map")
        picture = {"name": "crypt.png", "mimeType": "image/png", "buffer": drawn(size=(1200, 600))}
        gm.get_by_label("The map’s file").set_input_files(picture)
    else:
        add_a_blank_map(gm)
    expect(gm.locator(".map-terrain")).to_be_attached()
    first_seen = gm.locator(".map").bounding_box()
    assert first_seen["y"] + first_seen["height"] <= 680
    expect(dialog(gm)).to_have_count(0)
    still(gm)
    assert gm.locator(".map").bounding_box() == first_seen


def test_keys_alone_move_a_token_and_the_view(gather):
    party = gather("infinity")
    gm, ana = party.gm, party.join("Ana")
    kit = party.command(ana, "create_character", name="Kit")
    add_npc(gm, "Guard", Hidden=True)
    party.command(gm, "add_map")
    party.command(gm, "mark_area", kind="light_cover", box=squares(0, 0))
    put(party, kit, 2, 1)
    token(gm, "Guard").click()
    press(gm.locator(".map"), "Reveal")
    stands(ana, "Guard", 13, 1)

    ana.locator(".map-window").focus()
    whole = width_of_the_map(ana)
    ana.keyboard.press("+")
    assert width_of_the_map(ana) > 1.4 * whole
    for key in ("0", "Tab", "Shift+ArrowRight", "ArrowDown"):
        ana.keyboard.press(key)
    expect(ana.locator(".map-label")).to_have_text("5″ · Movement 4 then 4: Move + Move · Guard may react")
    ana.keyboard.press("Enter")
    stands(gm, "Kit", 7, 2)
    expect(token(ana, "Kit")).to_be_focused()
    press(ana, "Undo")
    stands(gm, "Kit", 2, 1)

    # A drag that is given up leaves nothing behind.
    hold(ana, (2, 1), (6, 6))
    expect(token(gm, "Kit")).to_have_attribute("style", re.compile("translate"))
    ana.keyboard.press("Escape")
    ana.mouse.up()
    stands(ana, "Kit", 2, 1), stands(gm, "Kit", 2, 1)


def test_a_risky_sprint_from_the_palette_shows_its_chance_and_is_paid_once(gather):
    party = gather("flare-fall")
    gm, ana = party.gm, party.join("Ana", phone=True)
    juno = party.command(ana, "create_character", name="Juno", values={"attributes.speed": 1})
    party.command(gm, "add_map", columns=11, rows=7)
    put(party, juno, 1, 1)
    party.command(gm, "begin_turns")
    real_dice(ana)
    tab(ana, "Scene")

    for die, column, left in ((2, 1, "8 / 11 AP"), (12, 5, "5 / 11 AP")):
        more(ana).get_by_role("button", name=re.compile("^Sprint")).click()
        expect(ana.locator(".more")).to_be_hidden()
        still(ana)
        Fingers(ana).tap(5, 1)
        expect(ana.locator("#bubble")).to_contain_text("Sprint needs a Speed roll: DC 10, 33%.")
        press(ana.locator("#bubble"), "Roll")
        faces(ana, die)
        expect(ana.get_by_role("region", name="Turn", exact=True)).to_contain_text(left)
        stands(ana, "Juno", column, 1)

    ana.get_by_label("Way of moving").select_option("free")
    still(ana)
    drag(ana, (5, 1), (9, 1))
    stands(ana, "Juno", 9, 1)
    button(gm, "Veto").first.click()
    stands(ana, "Juno", 5, 1)
