from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.party import PASSWORD, fits_the_screen, press
from tests.browser.server import Server

AWKWARD = 'D\'Arc "Ash" <b> & Co'


@pytest.fixture
def fresh_server():
    with Server() as server:
        yield server


def at(host, url):
    return url.replace("127.0.0.1", host)


def found_campaign(page, server):
    """From the printed link to the invite page; returns the invite link and the table's address."""
    page.goto(server.setup_link)
    page.get_by_label("Your name").fill("Gwen")
    page.get_by_label("Choose a password").fill(PASSWORD)
    press(page, "Create account")
    page.get_by_label("Campaign name").fill("The Long Thaw")
    page.get_by_text("Freeform", exact=True).click()
    press(page, "Create campaign")
    page.wait_for_url("**/invite/")
    invite = page.locator("[data-copy*='/join/']").last.get_attribute("data-copy")
    return invite, page.url.removesuffix("invite/")


def join(page, invite, name):
    page.goto(invite)
    page.get_by_label("Your name").fill(name)
    page.keyboard.press("Enter")


def test_a_phone_joins_by_name_and_gets_its_seat_back_after_the_host_name_changes(fresh_server, new_page):
    gm, phone = new_page(), new_page(phone=True)
    invite, table = found_campaign(gm, fresh_server)

    join(phone, at("table.test", invite), AWKWARD)
    phone.wait_for_url(at("table.test", table))
    expect(gm.locator(".page-company")).to_contain_text(AWKWARD)

    join(phone, at("other.test", invite), AWKWARD.lower())
    expect(phone.get_by_role("alert")).to_contain_text("already called")
    phone.get_by_role("link", name="I have played here before").first.click()
    press(phone, AWKWARD)
    code = phone.locator(".page-code").inner_text()
    assert fits_the_screen(phone)
    expect(gm.get_by_text(f"Their screen shows {code}")).to_be_visible()
    press(gm, "Let in")
    phone.wait_for_url(at("other.test", table))
    expect(gm.get_by_text("Asking to come back")).to_be_hidden()

    phone.goto(at("other.test", table) + "me/")
    expect(phone.get_by_role("heading", level=1)).to_have_text(AWKWARD)


def test_a_personal_link_is_copied_on_plain_http_and_a_password_is_added(fresh_server, new_page):
    gm, phone, tablet = new_page(phone=True, color_scheme="light"), new_page(phone=True), new_page()
    invite, table = found_campaign(gm, fresh_server)
    join(phone, at("table.test", invite), "W" * 100)
    phone.wait_for_url(at("table.test", table))

    phone.goto(at("table.test", table) + "me/")
    assert phone.evaluate("navigator.clipboard") is None
    press(phone, "Copy")
    expect(phone.get_by_role("button", name="Copied")).to_be_visible()
    phone.get_by_label("Your name").clear()
    phone.keyboard.press("ControlOrMeta+V")
    link = phone.get_by_label("Your name").input_value()
    assert urlsplit(link).path.startswith("/seat/")
    tablet.goto(link)
    press(tablet, "Continue as")
    tablet.wait_for_url(table)

    phone.get_by_label("Your name").fill("Bram")
    phone.get_by_label("Choose a password").fill(PASSWORD)
    press(phone, "Add password")
    expect(phone.get_by_text("You can now sign in as Bram")).to_be_in_viewport()
    assert fits_the_screen(phone)
    phone.goto(at("other.test", fresh_server.url) + "/sign-in/")
    phone.get_by_label("Name").fill("BRAM")
    phone.get_by_label("Password").fill(PASSWORD)
    press(phone, "Sign in")
    expect(phone.get_by_role("link", name="The Long Thaw")).to_be_visible()
    assert fits_the_screen(phone)

    for path in ("invite/", "me/", "people/"):
        gm.goto(table + path)
        assert fits_the_screen(gm), path
    gm.get_by_role("link", name="Manage W").click()
    expect(gm.get_by_role("heading", level=1)).to_have_text("W" * 100)
    assert fits_the_screen(gm)
