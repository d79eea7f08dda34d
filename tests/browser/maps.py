"""Hands on a blank map, which is spoken of in squares."""

from playwright.sync_api import expect

from tests.browser.party import live, press, submit
from tests.rules.maps import square


def token(page, name):
    return page.locator(f".map-token[aria-label^='{name}']")


def on_screen(page, column, row):
    page.locator(".map-window").scroll_into_view_if_needed()
    box, point = page.locator(".map-terrain").bounding_box(), square(column, row)
    zoom = box["width"] / int(page.locator(".map-terrain").get_attribute("width"))
    return box["x"] + point["x"] * zoom, box["y"] + point["y"] * zoom


def still(page):
    """The camera follows a change in the window's size one frame later."""
    page.evaluate("() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")


def stands(page, name, column, row):
    """Where it is stored, with nothing left of a drag."""
    expect(token(page, name)).to_have_attribute(
        "transform", "translate({x} {y})".format(**square(column, row))
    )
    expect(token(page, name)).to_have_js_property("style.transform", "")


def choose_tool(page, name, mode=None):
    page.locator(".map-tools label").filter(has_text=name).click()
    if mode:
        page.locator(".map-hint").get_by_text(mode, exact=True).filter(visible=True).click()


def add_a_blank_map(gm, **fields):
    press(gm, "Add a map")
    press(gm, "Use a blank grid")
    submit(gm, **fields)


def shared_screen(party, new_page):
    """It has fetched a tile of the map's picture."""
    party.gm.goto(f"{party.table}shared-screen/")
    party.gm.locator("button[value=make]").click()
    screen = new_page()
    with screen.expect_response("**/*.webp") as fetched:
        screen.goto(party.gm.locator("[data-copy*='/screen/']").last.get_attribute("data-copy"))
    assert fetched.value.ok
    return live(screen)


def click(page, column, row):
    page.mouse.click(*on_screen(page, column, row))


def hold(page, start, end):
    """Drags with the mouse, and does not let go."""
    still(page)
    page.mouse.move(*on_screen(page, *start))
    page.mouse.down()
    still(page)
    page.mouse.move(*on_screen(page, *end), steps=4)


def drag(page, start, end):
    hold(page, start, end)
    page.mouse.up()


class Fingers:
    def __init__(self, page):
        self.page, self._devtools = page, page.context.new_cdp_session(page)

    def _send(self, kind, *points):
        touches = [{"x": x, "y": y, "id": id} for id, (x, y) in enumerate(points)]
        self._devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})

    def hold(self, *paths):
        """Each path is one finger's start and end."""
        starts, ends = (
            [on_screen(self.page, *place) for place in places] for places in zip(*paths, strict=True)
        )
        self._send("touchStart", *starts)
        self._send("touchMove", *ends)

    def lift(self):
        self._send("touchEnd")

    def tap(self, column, row):
        self.page.touchscreen.tap(*on_screen(self.page, column, row))
