"""axe-core finds nothing on any page, in either theme."""

import pytest
from playwright.sync_api import expect

from rules.registry import GAMES
from tests.browser.audit import Audit, named_routes
from tests.browser.maps import add_a_blank_map
from tests.browser.party import (
    Party,
    button,
    dialog,
    last_roll,
    live,
    more,
    press,
    real_dice,
    say,
    submit,
    tab,
)
from tests.browser.server import Server

# Files, pieces of a page, and the targets of forms. Any other route must be audited below.
NOT_PAGES = {
    *("healthz", "accounts:logout", "archives:download", "archives:job", "archives:progress"),
    *("nights:export", "nights:search"),
    *("campaigns:admit", "campaigns:arrivals", "campaigns:away", "campaigns:refuse", "campaigns:restore"),
    *("campaigns:manifest", "campaigns:room"),
    *("dashboard:library", "display:picture", "maps:file", "maps:upload", "notes:handout", "notes:text"),
    *("notes:attach", "notes:card", "notes:download", "notes:found", "notes:here", "notes:links"),
    *("cards:picture", "game_files:export", "game_files:import"),
    *("notes:named", "notes:suggestions", "notes:vault"),
    *("pictures:picture", "pictures:thumbnail", "pictures:upload"),
    *("sheets:archived", "sheets:history", "sheets:link"),
    *("table:form", "table:menu", "table:odds", "table:older", "table:preview"),
    *("transfer:export", "transfer:import", "transfer:import_onto", "transfer:text"),
}

FIGHTS = {
    "afterhack": "next_round",
    "anesidora": "start_round",
    "astro-inferno": "begin_verse",
    "flare-fall": "begin_turns",
    "freeform": "begin_turns",
    "infinity": "next_turn",
}


@pytest.fixture
def audit():
    return Audit()


def copied(page, part):
    return page.locator(f"[data-copy*='/{part}/']").last.get_attribute("data-copy")


def follow(page, selector):
    page.goto(page.locator(selector).last.evaluate("link => link.href"))
    return live(page)


def look_inside(audit, page, opener):
    """Opens a dialog or a menu, audits it and shuts it."""
    opened = page.locator("dialog[open], .menu:popover-open")
    opener.filter(visible=True).first.click()
    expect(opened).to_have_count(1)
    audit.look(page, f"with {opener} open")
    page.keyboard.press("Escape")
    expect(opened).to_have_count(0)


def take_a_character(page):
    page.locator(".claim").first.click()
    expect(page.locator(".claim")).to_have_count(0)


def start_the_fight(party, game):
    """The sample's second scene. Leaves the GM on the dashboard."""
    gm = party.open(party.gm, "dashboard/")
    tab(gm, "Scenes")
    gm.locator("#scenes [data-move=start_scene]").last.click()
    expect(gm.locator("#scenes li").last).to_have_attribute("aria-current", "true")
    begin = gm.locator(f"#turn [data-move={FIGHTS[game]}]").last
    asks = begin.get_attribute("data-form") is not None
    before = gm.locator("#turn").inner_text()
    begin.click()
    if asks:
        submit(gm)
    expect(gm.locator("#turn")).not_to_have_text(before, use_inner_text=True)


@pytest.mark.parametrize("game", GAMES)
def test_a_game_in_the_middle_of_a_fight(gather, audit, game):
    party = gather(game, sample=True)
    gm, ana = party.gm, party.join("Ana", phone=True)
    take_a_character(ana)
    start_the_fight(party, game)
    audit.look(gm, "with the scenes")
    tab(gm, "Ask")
    ask = gm.locator("form[data-move=request_roll]")
    for _ in range(2):
        for dice in ask.locator("[name=expression]").all():
            dice.fill("1d20+2")
        for skill in ask.locator("[name=using]").all()[:1]:
            skill.evaluate("box => box.checked = true")
        ask.locator("[type=submit].primary").click()
        expect(ask).not_to_have_attribute("aria-busy", "true")
    ana.locator("#asks [data-move=answer_request]").first.click()
    expect(last_roll(gm)).to_be_visible()
    say(ana, "Behind you!")
    expect(ana.locator(".request")).not_to_have_count(0)
    audit.look(gm, "asking for a roll")
    tab(gm, "Cast")
    more(gm)
    audit.look(gm, "with the cast, and More open")
    audit.look(follow(gm, "#scenes a"))

    party.open(gm)
    audit.look(gm)
    look_inside(audit, gm, gm.locator(".hero [data-form]"))
    for pane in ("Log", "Scene", "Character"):
        tab(ana, pane)
        audit.look(ana, pane)

    audit.look(follow(ana, ".character > header a"))
    party.open(gm, "dashboard/")
    audit.look(follow(gm, "#npcs a[href*='/sheets/']"))
    audit.visit(gm, f"{party.table}options/", f"{party.server.url}/rules/{game}/")
    for page in GAMES[game].pages:
        audit.visit(gm, f"{party.table}pages/{page.panel}/")
    audit.finish()


def test_a_game_of_ones_own(gather, audit):
    party = gather("freeform")
    gm, ana = party.gm, party.join("Ana", phone=True)
    party.command(gm, "use_starter", starter="2d6")
    party.command(ana, "create_character", name="Ash")
    audit.visit(gm, f"{party.table}pages/your_game/", f"{party.table}rules/")
    tab(ana, "Character")
    audit.look(ana)
    audit.look(follow(ana, ".character > header a"))
    audit.finish()


def test_every_other_page(new_page, audit):
    with Server() as server:
        stranger = new_page(phone=True)
        audit.visit(stranger, server.setup_link, server.url, f"{server.url}/sign-in/")
        party = Party(server, new_page, "infinity", sample=True)
        ana = party.join("Ana", phone=True)
        look_at_the_ways_in(audit, party, ana, stranger)
        look_at_the_table(audit, party, ana)
        look_at_the_records(audit, party, ana, stranger)
        for page in (party.gm, ana, stranger):
            page.goto("about:blank")
    audit.finish()
    assert set(named_routes()) - audit.routes == NOT_PAGES


def look_at_the_ways_in(audit, party, ana, stranger):
    gm, site = party.gm, party.server.url
    audit.visit_error(stranger, f"{site}/nowhere/", 404)
    audit.visit_error(stranger, f"{site}/join/replaced/", 404)
    audit.visit_error(stranger, f"{site}/sign-up/", 403)
    audit.visit_error(stranger, party.table, 404)
    audit.visit(stranger, party.invite)
    stranger.get_by_label("Your name").fill("Ana")
    stranger.keyboard.press("Enter")
    expect(stranger.get_by_role("alert")).to_be_visible()
    audit.look(stranger, "with a name that is taken")
    audit.visit(stranger, f"{party.invite}again/")
    press(stranger, "Ana")
    stranger.wait_for_url("**/wait/")
    audit.look(stranger)
    audit.visit(gm, *(f"{site}/{path}" for path in ("", "new/", "import/", "password/", "host/")))
    audit.visit(
        gm,
        *(
            party.table + path
            for path in ("invite/", "rules/", "pictures/", "archive/", "delete/", "me/", "people/")
        ),
    )
    gm.get_by_role("link", name="Manage Ana").click()
    gm.wait_for_url("**/people/*/")
    audit.look(gm)
    audit.visit(stranger, copied(gm, "seat"))
    audit.look(ana, "before choosing a character")


def look_at_the_table(audit, party, ana):
    gm = party.open(party.gm)
    take_a_character(ana)
    party.command(gm, "add_clock", name="The alarm")
    add_a_blank_map(gm)
    party.command(gm, "set_fog", fogged=True, box={"x": 660, "y": 300, "width": 120, "height": 120})
    press(gm, "Dice tray")
    press(gm, "Add a d6")
    expect(gm.locator("#odds")).not_to_be_empty()
    party.command(gm, "roll", expression="4d6kh3", label="Luck")
    say(gm, "/w Ana Trust nobody")
    say(gm, "/roll 2q6")
    expect(gm.locator(".composer .problem")).to_be_visible()
    press(ana, "X-card")
    expect(gm.locator("#pause")).to_be_visible()
    audit.look(gm, "paused, with a map, the tray and a refusal")
    look_inside(audit, ana, button(ana, "Lines and veils"))
    press(gm, "Resume play")
    press(gm, "Dice tray")
    look_inside(audit, gm, gm.locator("main [data-menu]"))
    look_inside(audit, ana, ana.locator("[popovertarget=bar-menu]"))
    press(gm, "Menu")
    look_inside(audit, gm, gm.locator("#bar-menu [data-opens-dialog=shortcuts-dialog]"))
    real_dice(ana)
    look_inside(audit, ana, ana.locator(".hero [data-move=normal_roll]"))
    tab(ana, "Scene")
    audit.look(ana, "with a map")
    look_inside(audit, party.open(gm, "dashboard/"), gm.locator("[data-opens-dialog=library]"))
    look_inside(audit, gm, gm.locator(".roster [data-character-menu]"))
    press(gm, "More for Auntie")
    look_inside(audit, gm, button(gm, "See the portrait"))


def look_at_the_records(audit, party, ana, stranger):
    gm = party.gm
    letter = party.command(gm, "add_note", name="The letter", text="# Soon\n\nMeet at the [mill](/).")
    party.command(gm, "show_note", note=letter)
    expect(dialog(ana)).to_contain_text("The letter")
    audit.look(ana, "with a handout")
    party.command(gm, "end_night", left_off="The vault is open.")
    audit.look(follow(gm, "#scenes a"))
    paths = ("notes/", f"notes/{letter}/", "nights/", "nights/1/", "sheets/", "options/", "pages/armoury/")
    audit.visit(gm, *(party.table + path for path in paths), f"{party.server.url}/rules/infinity/")

    party.open(gm, "roll-tables/")
    press(gm, "Add a table")
    submit(gm, Name="Weather", Entries="Rain\nSun")
    expect(dialog(gm)).to_have_count(0)
    audit.look(gm)
    look_inside(audit, gm, button(gm, "Import"))

    party.command(gm, "use_cards", cards="own")
    party.command(gm, "add_card", name="Squall", text="Lose a sail.", copies=4)
    audit.visit(gm, f"{party.table}cards/")
    party.command(gm, "deal_cards", count=1)
    ana.keyboard.press("Escape")
    tab(ana, "Character")
    expect(ana.get_by_label("Your hand")).to_contain_text("Squall")
    audit.look(ana, "with a hand of cards")

    follow(ana, ".character > header a")
    look_inside(audit, ana, ana.locator("[data-crop]"))
    ana.locator("[data-opens-dialog=link-dialog]").click()
    press(ana, "Make a link")
    sheet = copied(ana, "sheet")
    audit.look(ana, "with its link")
    audit.visit(stranger, sheet)

    gm.goto(f"{party.table}shared-screen/")
    press(gm, "Make a link")
    screen = copied(gm, "screen")
    audit.look(gm)
    audit.visit(gm, screen)
