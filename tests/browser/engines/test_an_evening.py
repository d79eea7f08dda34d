"""A player in Firefox or WebKit, at the table of a GM in Chromium."""

import pytest
from playwright.sync_api import expect
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.engines import drivers
from tests.browser.maps import add_a_blank_map, token
from tests.browser.party import last_roll, live, log, say

KEEP_ERRORS = """window.errors = [];
addEventListener("error", ({ message }) => errors.push(message));
addEventListener("unhandledrejection", ({ reason }) => errors.push(String(reason)));"""
DRAWN = """return [...document.querySelectorAll(arguments[0])].find(
    (each) => each.getClientRects().length && each.textContent.includes(arguments[1]))"""


class Player:
    def __init__(self, driver):
        self.driver = driver
        self.until = WebDriverWait(driver, 20, 0.1, [StaleElementReferenceException]).until

    def sees(self, selector, text=""):
        return self.until(lambda driver: driver.execute_script(DRAWN, selector, text), f"{selector} {text}")

    def no_longer_sees(self, selector):
        self.until(lambda driver: not driver.execute_script(DRAWN, selector, ""), selector)

    def taps(self, selector, text=""):
        self.until(lambda driver: self.sees(selector, text).click() or True)

    def is_live(self):
        self.until(lambda driver: driver.find_elements(By.CSS_SELECTOR, ".connection[data-state=live]"))

    def says(self, text):
        self.taps(".tabs label", "Log")
        self.sees("[aria-label=Message]").send_keys(text, Keys.ENTER)


@pytest.fixture(params=[drivers.firefox, drivers.webkit], ids=["firefox", "webkit"])
def ana(request):
    with request.param() as driver:
        # As narrow as Firefox goes, which is within a phone's layout.
        driver.set_window_size(500, 850)
        yield Player(driver)


def test_a_short_evening(ana, gather):
    party = gather("freeform", sample=True)
    gm = party.gm
    add_a_blank_map(gm)

    ana.driver.get(party.invite)
    ana.sees("[name=name]").send_keys("Ana", Keys.ENTER)
    ana.is_live()
    ana.driver.execute_script(KEEP_ERRORS)
    assert not ana.driver.find_element(By.ID, "too-old").is_displayed()
    ground = ana.driver.find_element(By.TAG_NAME, "body").value_of_css_property("background-color")
    assert ground in ("rgb(239, 234, 224)", "rgb(12, 15, 18)")
    ana.taps(".claim")
    ana.no_longer_sees(".claim")

    ana.says("/roll 2d6+100")
    expect(last_roll(gm)).to_contain_text("2d6")
    ana.sees(".entries .roll", "2d6")
    ana.says("/roll 2q6")
    ana.sees(".composer .problem", "q")
    ana.sees("[aria-label=Message]").send_keys(Keys.BACKSPACE * 9)

    ana.taps("[popovertarget=bar-menu]")
    ana.taps("#bar-menu button", "Lines and veils")
    ana.no_longer_sees("#bar-menu")
    ana.sees("dialog[open] [name=name]").send_keys("Spiders")
    ana.taps("dialog[open] button", "Add as a line")
    expect(gm.locator("#boundaries-dialog")).to_contain_text("Spiders")
    ana.taps("dialog[open] [data-close]")
    ana.no_longer_sees("dialog[open]")

    ana.taps(".tabs label", "Scene")
    own = ana.sees(".map-token.own .disc")
    name = own.find_element(By.XPATH, "../..").get_attribute("aria-label").partition(",")[0]
    before = token(gm, name).get_attribute("transform")
    drag = ActionChains(ana.driver, duration=50).click_and_hold(own)
    drag.move_by_offset(20, 30).move_by_offset(30, 40).release().perform()
    expect(token(gm, name)).not_to_have_attribute("transform", before)
    assert ana.driver.execute_script("return errors") == []

    party.server.kill()
    ana.no_longer_sees(".connection[data-state=live]")
    ana.says("Are you there?")
    party.server.start()
    ana.is_live()
    gm.errors.clear()
    say(live(gm), "Back again")
    ana.sees(".entries", "Back again")
    expect(log(gm).get_by_text("Are you there?")).to_have_count(1)
    gm.errors.clear()
