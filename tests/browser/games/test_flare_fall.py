"""Flare Fall as a table plays it, with every die typed in."""

import re

from playwright.sync_api import expect

from tests.browser.maps import token
from tests.browser.party import (
    button,
    choose,
    dialog,
    dock,
    faces,
    fits_the_screen,
    in_order,
    last_roll,
    log,
    more,
    playing,
    press,
    real_dice,
    submit,
    tab,
    target,
    turn,
)
from tests.rules.maps import square


def attempt(page, action, *rolled, **fields):
    """From the palette, through the form that shows the chance, to the dice."""
    press(more(page), action)
    submit(page, **fields)
    if rolled:
        faces(page, *rolled)
    expect(dialog(page)).to_have_count(0)
    expect(page.locator(".dock-more")).to_have_text("More")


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
    tab(gm, "Scenes")
    press(gm.locator("#scenes"), "Start")
    choose(gm, button(gm, "More for the map"), "Remove the map")
    for guard in ("Dock guard 1", "Dock guard 2"):
        choose(gm, in_order(gm, guard), "Take out of the order")
        expect(in_order(gm, guard)).to_have_count(0)
    real_dice(gm)
    press(gm, "Begin turns")

    # Juno hides, and the shotgun gives her away.
    attempt(juno, "Hide")
    expect(in_order(odile, "Juno")).to_contain_text("Hidden")
    target(juno, "Loader")
    press(dock(juno), "Attack Loader mech")
    for rolled in ((4, 2), (4,), (1,)):
        faces(juno, *rolled)
    expect(last_roll(gm)).to_contain_text("11 damage")
    expect(last_roll(gm)).to_contain_text("Loader mech loses 1 HP")
    expect(last_roll(juno)).to_contain_text("The next HP needs 9 more")
    expect(in_order(odile, "Juno")).not_to_contain_text("Hidden")
    expect(button(juno, "Attack")).to_have_count(0)
    expect(dock(juno)).to_contain_text("That costs 5 AP")
    end_turn(juno, "Loader")

    # The loader fires at Odile and Pike steps in. Then it seizes her.
    target(gm, "Odile")
    press(dock(gm), "Attack Odile")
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
    expect(button(odile, "Attack Loader mech")).to_be_in_viewport()
    more(odile)
    assert "Knee" not in odile.content()
    press(more(odile), "Analyze")
    expect(odile.locator(".dock-more")).to_have_text("More")
    press(more(odile), "Called Shot: Knee")
    expect(dialog(odile)).to_contain_text("DC 8, 75%")
    submit(odile)
    faces(odile, 4)
    press(odile, "Roll damage")
    faces(odile, 3)
    expect(in_order(gm, "Loader")).to_contain_text("Leg hit")

    # Assist is beyond her: she looks at the odds, backs out, and then tries anyway.
    press(more(odile), "Assist 3 AP , below its threshold")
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
    expect(button(more(gm), "Grapple")).to_be_visible()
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
    press(gm, "Begin turns")
    press(dock(ana), "Add a weapon")
    submit(ana, Name="Pistol")

    # A new scale moves nobody out of their own sight.
    party.command(gm, "set_map_scale", pixels=30, distance=1, unit="metres")
    expect(ana.locator(".map-terrain")).to_have_attribute("data-scale", "30.0")
    expect(token(ana, "Juno").locator(".disc")).to_be_in_viewport()

    expect(token(ana, "Guard")).to_have_class(re.compile("aimed"))
    expect(button(ana, "Attack Guard")).to_be_in_viewport(ratio=1)
    press(ana, "Attack Guard")
    expect(last_roll(gm)).to_contain_text("Guard loses")
