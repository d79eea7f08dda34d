"""A GM and friends at one table, each in a browser of their own."""

import re

from playwright.sync_api import expect

from rules.registry import GAMES

PASSWORD = "a long password"


# A page's own copy of a module is the one at its versioned address.
SCRIPT_NAMED = """window.scriptNamed = (name) =>
    import(new URL(name, document.querySelector("script[src$='/live.js']").src))"""


class Party:
    def __init__(self, server, new_page, game, *, sample=False, **gm_screen):
        self.server, self._new_page = server, new_page
        self.gm = new_page(**gm_screen)
        self._sign_in()
        self.gm.goto(f"{server.url}/new/")
        self.gm.get_by_label("Campaign name").fill("The Long Thaw")
        self.gm.get_by_text(GAMES[game].name, exact=True).click()
        for box in self.gm.locator("[name=sample]").all():
            box.set_checked(sample)
        press(self.gm, "Create campaign")
        self.gm.wait_for_url("**/invite/")
        self.invite = self.gm.locator("[data-copy*='/join/']").last.get_attribute("data-copy")
        self.table = self.gm.url.removesuffix("invite/")
        self.open(self.gm)

    def _sign_in(self):
        if not hasattr(self.server, "host_cookies"):
            self.gm.goto(self.server.setup_link)
            self.gm.get_by_label("Your name").fill("Gwen")
            self.gm.get_by_label("Choose a password").fill(PASSWORD)
            press(self.gm, "Create account")
            self.gm.get_by_label("Campaign name").wait_for()
            self.server.host_cookies = self.gm.context.cookies()
        self.gm.context.add_cookies(self.server.host_cookies)

    def join(self, name, *, phone=False, address=None, **screen):
        """A phone comes by a plain-http host name, as it would on the LAN."""
        page = self._new_page(phone=phone, **screen)
        invite = self.invite.replace(self.server.url, address or self.server.url)
        page.goto(invite.replace("127.0.0.1", "table.test") if phone else invite)
        page.get_by_label("Your name").fill(name)
        page.keyboard.press("Enter")
        live(page)
        page.table = page.url
        return page

    def command(self, page, move, character=None, **args):
        """For setting a test up: sends a move down the page's socket, and returns the id of what it made."""
        page.evaluate(f"() => {{ {SCRIPT_NAMED} }}")
        reply = page.evaluate(
            "async command => (await scriptNamed('socket.js')).send(command)",
            {"move": move, "args": args, "character": character},
        )
        assert "error" not in reply, reply
        return reply["document"]

    def open(self, page, path=""):
        page.goto(getattr(page, "table", self.table) + path)
        return live(page)


def live(page):
    expect(page.locator(".connection")).to_have_attribute("data-state", "live", timeout=20_000)
    return page


def button(scope, name):
    """The one that can be seen: a phone also has a copy in a tab that is out of sight."""
    return scope.get_by_role("button", name=name).filter(visible=True)


def press(scope, name):
    button(scope, name).first.click()


def tab(page, name):
    """A laptop has no tab for what it always shows."""
    for label in page.locator(".tabs label").filter(has_text=re.compile(rf"{name}\b"), visible=True).all():
        label.click()


def dock(page):
    return page.locator(".dock")


def hero(page):
    return page.locator(".hero")


def more(page):
    """Opens what is under the dock's More, and returns it."""
    tab(page, "(Scene|Stage)")
    toggle = page.locator(".dock-more")
    # After a move it closes by itself, and a moment later than the move's result arrives.
    if not page.evaluate("async () => (await scriptNamed('page.js')).dials.get('dial.more') === '1'"):
        expect(toggle).to_have_attribute("aria-expanded", "false")
        toggle.click()
    expect(toggle).to_have_attribute("aria-expanded", "true")
    return page.locator(".more")


def target(page, name):
    """From the dock, which has allies and the fallen only while More is open."""
    chip = page.locator(".target").filter(has_text=name).first
    chip.click()
    expect(chip).to_have_attribute("aria-pressed", "true")
    expect(chip).not_to_have_attribute("aria-busy", "true")


def in_order(page, name):
    return page.locator(".order > li").filter(has=page.locator(".standing-name", has_text=name))


def choose(page, opener, label):
    """From the menu that `opener` opens."""
    opener.click()
    press(page.locator(".menu:popover-open"), label)


def dialog(page):
    return page.locator("dialog[open]")


def submit(page, **fields):
    """Fills in the open form by its labels, sends it, and waits for it to close."""
    form = page.locator("#form-dialog[open]")
    for label, value in fields.items():
        field = form.get_by_label(label.replace("_", " ")).first
        if isinstance(value, bool):
            field.set_checked(value)
        elif field.evaluate("field => field.matches('select')"):
            field.select_option(label=value)
        else:
            field.fill(str(value))
    form.locator(".primary").click()


def playing(page, name):
    """Takes a ready-made character, and from then on rolls real dice."""
    press(page, f"Play {name}")
    expect(page.locator("#character .title")).to_contain_text(name)
    real_dice(page)
    return page


def make_character(page, name, fields=None):
    """From the table, to a new sheet, and back."""
    tab(page, "Character")
    press(page, "Make a")
    submit(page, Name=name)
    page.wait_for_url("**/sheets/*/")
    sheet = live(page).url
    for label, value in (fields or {}).items():
        edit(page, label, value)
    page.goto(sheet.partition("sheets/")[0])
    tab(live(page), "Character")
    return sheet


def edit(page, label, value):
    field = page.get_by_label(label, exact=True)
    field.fill(str(value))
    field.blur()
    expect(page.locator(".saving")).to_have_text("All changes saved")


def add_npc(gm, name, **fields):
    press(gm, "Add an NPC")
    submit(gm, Name=name, **fields)
    expect(dialog(gm)).to_have_count(0)


def say(page, text):
    tab(page, "Log")
    page.get_by_label("Message").fill(text)
    page.keyboard.press("Enter")


def real_dice(page, on=True):
    page.locator("[data-roll-mode] [name=real]").first.evaluate(
        "(box, on) => box.checked === on || box.click()", on
    )


def faces(page, *rolled):
    """Answers the page's question for real dice."""
    asked = page.locator("#dice-dialog[open]")
    asked.get_by_label("Faces").fill(" ".join(map(str, rolled)))
    with page.expect_event("console", lambda message: message.text == "dice given"):
        asked.evaluate("d => d.addEventListener('close', () => console.debug('dice given'), {once: true})")
        page.keyboard.press("Enter")


def log(page):
    return page.locator(".entries")


def last_roll(page):
    return page.locator(".entries .roll").last


def turn(page):
    return page.locator("#turn .title")


def fits_the_screen(page):
    return page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
