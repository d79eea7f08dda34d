"""Playing with keys alone, and what a screen reader is told."""

from playwright.sync_api import expect

from tests.browser.live.test_connection import Line
from tests.browser.maps import add_a_blank_map, stands
from tests.browser.party import dialog, live, log, press, say, tab, turn
from tests.rules.maps import square

LISTEN = """
window.heard = [];
new MutationObserver((changes) => {
  for (const { target, addedNodes } of changes) {
    if (target.matches?.(".narrator")) addedNodes.forEach((line) => heard.push(line.textContent));
  }
}).observe(document, { subtree: true, childList: true });
"""


def hears(page, *sentences):
    """These, and nothing else, since the last time of asking."""
    page.wait_for_function("count => heard.length >= count", arg=len(sentences))
    assert page.evaluate("heard.splice(0)") == list(sentences)


def keys(page, *names):
    for name in names:
        page.keyboard.press(name)


def tab_to(page, control):
    expect(control).to_be_visible()
    for _ in range(60):
        if control.evaluate("control => control === document.activeElement"):
            return
        keys(page, "Tab")
    raise AssertionError(f"Tab does not reach {control}")


def use(page, control):
    tab_to(page, control)
    keys(page, "Enter")


def roll(page, face, label):
    command = {"move": "roll", "args": {"expression": "1d20", "label": label}, "dice": [face]}
    page.evaluate("async command => (await scriptNamed('socket.js')).send(command)", command)


def test_a_phone_hears_each_roll_and_turn_once_and_no_history(gather):
    party = gather("freeform")
    gm, ana = party.gm, party.join("Ana", phone=True)
    ash = party.command(ana, "create_character", name="Ash")
    wolf = party.command(gm, "create_npc", name="Wolf")
    for character, initiative in ((ash, 5), (wolf, 9)):
        party.command(gm, "set_initiative", character, initiative=initiative)
    roll(gm, 3, "Before")
    ana.add_init_script(LISTEN)
    line = Line(ana)
    party.open(ana)

    expect(log(ana)).to_be_hidden()
    roll(gm, 17, "Weather")
    say(gm, "Look <b>out</b>")
    hears(ana, "Gwen rolls Weather: 17, 1d20.", "Gwen says: Look <b>out</b>.")
    expect(ana.locator(".narrator")).to_have_attribute("aria-live", "polite")
    live_regions = "[aria-live=polite], [role=log]:not([aria-live=off])"
    expect(ana.locator(live_regions).filter(has=ana.locator(".entries, .title, .request"))).to_have_count(0)

    party.command(gm, "begin_turns")
    hears(ana, "Round 1, Wolf’s turn.")
    press(gm, "Next turn")
    hears(ana, "Round 1, Ash’s turn.", "It is your turn.")
    press(gm, "Undo: ")
    hears(ana, "Gwen undid: Round 1, Ash’s turn.", "Wolf’s turn. Round 1, Opening scene.")

    line.down = False
    roll(gm, 4, "Missed")
    line.down = True
    line.route.close()
    expect(log(ana)).to_contain_text("Missed")
    press(live(ana), "Menu")
    press(ana, "Lines and veils")
    party.command(gm, "request_roll", args={"expression": "1d6"})
    hears(ana, "Gwen asks for 1d6.", "Waiting for you: Asked to roll. Roll 1d6.")
    expect(dialog(ana).locator(".narrator")).to_have_count(1)


def test_dialogs_and_menus_hold_the_focus_and_give_it_back(gather):
    party = gather("freeform")
    gm = party.gm
    keys(gm, "Tab")
    expect(gm.get_by_role("link", name="Skip to the content")).to_be_in_viewport()
    keys(gm, "Enter")
    expect(gm.locator("main")).to_be_focused()
    gm.locator(".skip").get_by_role("button", name="Log").press("Enter")
    expect(gm.get_by_role("log")).to_be_focused()
    keys(gm, "s")

    add = gm.locator("main").get_by_role("button", name="Add an NPC")
    use(gm, add)
    expect(dialog(gm).get_by_label("Name")).to_be_focused()
    keys(gm, "Shift+Tab", "Shift+Tab")
    expect(dialog(gm).locator(".primary")).to_be_focused()
    keys(gm, "Tab", "Tab")
    gm.keyboard.type("Wolf\n")
    expect(add).to_be_focused()

    keys(gm, "Enter")
    expect(dialog(gm)).to_be_visible()
    add.evaluate("button => button.replaceWith(button.cloneNode(true))")
    keys(gm, "Escape")
    expect(add).to_be_focused()

    wolf = gm.locator(".cast button.token")
    use(gm, wolf)
    choices = gm.locator(".menu:popover-open :is(a, button)")
    expect(choices.first).to_be_focused()
    keys(gm, "ArrowUp")
    expect(choices.last).to_be_focused()
    keys(gm, "Tab", "ArrowDown")
    expect(choices.nth(1)).to_be_focused()
    keys(gm, "Escape")
    expect(wolf).to_be_focused()
    keys(gm, "Enter")
    use(gm, choices.filter(has_text="Remove"))
    expect(wolf).to_have_count(0)
    expect(gm.locator(".scene")).to_be_focused()

    menu = gm.get_by_role("button", name="Menu", exact=True)
    use(gm, menu)
    use(gm, gm.locator("#bar-menu").get_by_role("button", name="Keyboard shortcuts"))
    expect(dialog(gm)).to_contain_text("With the map or a token in focus")
    keys(gm, "Escape")
    expect(menu).to_be_focused()

    keys(gm, "?")
    tab_to(gm, dialog(gm).get_by_label("Use single-key shortcuts"))
    keys(gm, "Space", "Escape")
    party.open(gm)
    keys(gm, "m", "?")
    expect(gm.locator("body")).to_be_focused()
    keys(gm, "Control+z")
    expect(wolf).to_be_visible()


def test_a_turn_is_played_with_keys_alone(gather):
    party = gather("freeform", sample=True)
    gm, ana = party.gm, party.join("Ana", width=720, height=450)
    use(ana, ana.get_by_role("button", name="Play Maren"))
    expect(ana.locator(".hero")).to_be_focused()
    maren = ana.locator(".character > header a").get_attribute("href").split("/")[-2]
    add_a_blank_map(gm)
    expect(dialog(gm)).to_have_count(0)
    party.command(gm, "move_token", maren, to=square(1, 1), gait="free")
    party.command(gm, "set_initiative", maren, initiative=99)
    party.command(gm, "begin_turns")
    expect(turn(ana)).to_contain_text("Your turn")

    keys(ana, "m")
    ana.keyboard.type("cold, is it not?\n")
    expect(log(gm)).to_contain_text("cold, is it not?")
    keys(ana, "Control+Enter", "Escape", "d")
    ana.keyboard.type("2d8+100\n")
    expect(log(gm)).to_contain_text("2d8 + 100")
    keys(ana, "Escape")
    expect(ana.locator("#tray")).to_be_hidden()

    keys(ana, "s")
    tab_to(ana, ana.locator(".map-token[tabindex]"))
    keys(ana, "ArrowRight", "ArrowDown", "ArrowDown", "Enter")
    stands(gm, "Maren", 2, 3)
    stands(ana, "Maren", 2, 3)
    keys(ana, "Control+z")
    stands(gm, "Maren", 1, 1)

    party.command(gm, "request_roll", args={"expression": "1d4+200"})
    expect(ana.locator(".request")).to_be_visible()
    keys(ana, "w", "Tab", "Enter")
    expect(ana.locator(".request")).to_have_count(0)
    expect(ana.locator("main")).to_be_focused()
    expect(turn(ana)).to_contain_text("Your turn")
    keys(ana, "Control+Enter")
    expect(turn(gm)).not_to_contain_text("Maren")


def test_what_is_dragged_between_zones_is_also_keyed(gather):
    party = gather("anesidora", sample=True)
    gm = party.open(party.gm, "dashboard/")
    tab(gm, "Scenes")
    gm.locator("#scenes [data-move=start_scene]").last.click()
    expect(gm.locator("#scenes li").last).to_have_attribute("aria-current", "true")
    keys(gm, "s")
    piece = gm.locator(".zone [data-drag]:has([data-seat=foe])").first
    piece = gm.locator(f".zone [data-drag][value='{piece.get_attribute('value')}']")
    use(gm, piece)
    there = gm.locator(".zone:has([data-dropped][data-move=place])").last
    there = gm.locator(f".zone[data-key='{there.get_attribute('data-key')}']")
    use(gm, there.locator("[data-dropped]"))
    expect(there.locator("[data-drag]").and_(piece)).to_be_visible()
    expect(there).to_be_focused()
