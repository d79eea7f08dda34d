"""Flare Fall as a table plays it, with every die typed in."""

from playwright.sync_api import expect

from tests.browser.maps import token
from tests.browser.party import (
    button,
    dialog,
    faces,
    fits_the_screen,
    last_roll,
    log,
    playing,
    press,
    real_dice,
    submit,
    tab,
    turn,
)
from tests.rules.maps import square


def palette(page):
    return page.locator(".palette")


def in_order(page, name):
    return page.locator(f".fighters > li[aria-label^='{name}']")


def target(page, name):
    token = button(page, f"Target {name}")
    if token.get_attribute("aria-pressed") == "false":
        token.click()
    expect(token).to_have_attribute("aria-pressed", "true")


def attempt(page, action, *rolled, **fields):
    """From the palette, through the form that shows the chance, to the dice."""
    press(palette(page), action)
    submit(page, **fields)
    if rolled:
        faces(page, *rolled)
    expect(dialog(page)).to_have_count(0)


def end_turn(page, then):
    press(page.locator("#turn"), "turn")
    expect(turn(page)).to_contain_text(then)


def test_two_rounds_of_combat(gather):
    party = gather("flare-fall", sample=True)
    gm = party.open(party.gm, "dashboard/")
    juno = playing(party.join("Ana"), "Juno")
    pike = playing(party.join("Cy"), "Pike")
    odile = playing(party.join("Ben", phone=True), "Odile")
    tab(odile, "Scene")
    press(gm, "Start")
    for guard in ("Dock guard 1", "Dock guard 2"):
        press(in_order(gm, guard), "More for")
        press(gm, "Take out of the order")
        expect(in_order(gm, guard)).to_have_count(0)
    gm.get_by_role("group", name="Show on the desk").get_by_text("Scene").click()
    real_dice(gm)
    press(gm, "Begin turns")

    # Juno hides, and the shotgun gives her away.
    attempt(juno, "Hide")
    expect(in_order(odile, "Juno")).to_contain_text("Hidden")
    target(juno, "Loader")
    press(juno, "Attack with Shotgun")
    submit(juno)
    for rolled in ((4, 2), (4,), (1,)):
        faces(juno, *rolled)
    expect(last_roll(gm)).to_contain_text("11 damage")
    expect(last_roll(gm)).to_contain_text("Loader mech loses 1 HP")
    expect(last_roll(juno)).to_contain_text("The next HP needs 9 more")
    expect(in_order(odile, "Juno")).not_to_contain_text("Hidden")
    expect(button(juno, "Attack")).to_have_count(0)
    end_turn(juno, "Loader")

    # The loader fires at Odile and Pike steps in. Then it seizes her.
    target(gm, "Odile")
    press(gm, "Attack with Rivet gun")
    press(pike, "Interpose")
    press(gm, "Roll damage")
    faces(gm, 3, 3)
    expect(last_roll(juno)).to_contain_text("Pike Okonkwo loses 1 HP")
    attempt(gm, "Grapple")
    press(odile, "Resist")
    faces(odile, 5)
    expect(in_order(odile, "Odile")).to_contain_text("Restrained")
    end_turn(gm, "Pike")

    # Pike is short of the AP that he reacted with.
    expect(in_order(pike, "Pike")).to_contain_text("9 / 12 AP")
    target(pike, "Loader")
    attempt(pike, "Shove", 6)
    expect(last_roll(gm)).to_contain_text("the Grapple breaks")
    expect(in_order(odile, "Odile")).not_to_contain_text("Restrained")
    end_turn(pike, "Odile")

    # Odile learns the weak points, and shoots at one.
    target(odile, "Loader")
    expect(button(odile, "Attack with Pistol")).to_be_in_viewport()
    assert "Knee" not in odile.content()
    press(odile, "Analyze")
    press(odile, "Called Shot: Knee")
    expect(dialog(odile)).to_contain_text("DC 8, 75%")
    submit(odile)
    faces(odile, 4)
    press(odile, "Roll damage")
    faces(odile, 3)
    expect(in_order(gm, "Loader")).to_contain_text("Leg hit")

    # Assist is beyond her: she looks at the odds, backs out, and then tries anyway.
    press(odile, "Assist 3 AP , below its threshold")
    expect(dialog(odile)).to_contain_text("42%")
    press(dialog(odile), "Cancel")
    expect(in_order(odile, "Odile")).to_contain_text("4 / 11 AP")
    attempt(odile, "Assist", 7)
    expect(last_roll(gm)).to_contain_text("It comes to nothing")
    expect(in_order(odile, "Odile")).to_contain_text("1 / 11 AP")
    assert fits_the_screen(odile)
    end_turn(odile, "Juno")

    # Juno pushes her luck on a Lucky Shot, and wins the toss: the loader fumbles.
    expect(juno.locator("#turn")).to_contain_text("Round 2 · 14 / 14 AP + 4 bonus")
    attempt(juno, "Lucky Shot", 2)
    press(juno, "Push your luck")
    for rolled in ((1,), (3,)):
        faces(juno, *rolled)
    faces(juno, 1, 2)
    faces(juno, 3, 3)
    expect(log(gm)).to_contain_text("Loader mech rolls 3: Attacks on you have advantage")
    expect(last_roll(juno)).to_contain_text("6 damage")
    expect(last_roll(juno)).to_contain_text("Exposed")
    end_turn(juno, "Loader")
    expect(button(gm, "Sprint")).to_have_count(0)
    end_turn(gm, "Pike")
    end_turn(pike, "Odile")

    attempt(odile, "Hack", 6)
    expect(button(odile, "New foreman")).to_have_count(0)
    press(odile, "Safety check")
    expect(in_order(gm, "Loader")).to_contain_text("Stunned")
    end_turn(odile, "Juno")
    expect(gm.locator("#turn")).to_contain_text("Round 3")


def test_a_newcomer_on_a_phone_arms_herself_and_attacks_from_the_map(gather):
    party = gather("flare-fall")
    gm, ana = party.gm, party.join("Ana", phone=True)
    party.command(ana, "create_character", name="Juno")
    expect(ana.locator(".hero")).to_contain_text("place 0, 1, 2, 3 and 4")
    guard = party.command(gm, "create_npc", name="Guard")
    party.command(gm, "add_map")
    tab(ana, "Scene")
    expect(token(ana, "Guard").locator(".disc")).to_be_in_viewport()
    party.command(gm, "move_token", guard, to=square(4, 1))
    press(ana, "Add a weapon")
    submit(ana, Name="Pistol")
    press(gm, "Begin turns")

    # A new scale moves nobody out of their own sight.
    party.command(gm, "set_map_scale", pixels=30, distance=1, unit="metres")
    expect(ana.locator(".map-terrain")).to_have_attribute("data-scale", "30.0")
    expect(token(ana, "Juno").locator(".disc")).to_be_in_viewport()

    token(ana, "Guard").locator(".disc").tap()
    expect(button(ana, "Attack with Pistol")).to_be_in_viewport(ratio=1)
    press(ana, "Attack with Pistol")
    expect(last_roll(gm)).to_contain_text("Guard loses")
