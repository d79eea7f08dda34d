import pytest
from playwright.sync_api import expect, sync_playwright

from scripts import chromium
from tests.browser.party import SCRIPT_NAMED, Party

expect.set_options(timeout=15_000)

# What htmx logs when a page is left, or asks again, mid-request. A failure also logs htmx:sendError.
ABANDONED = ("htmx:sendAbort", "htmx:afterRequest")

ARGUMENTS = [
    # Browsers trust 127.0.0.1 like https, which hides what a phone on the LAN lacks; these names do not.
    "--host-resolver-rules=MAP table.test 127.0.0.1, MAP other.test 127.0.0.1, "
    "MAP * ~NOTFOUND, EXCLUDE 127.0.0.*, EXCLUDE localhost",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-proxy-server",
]


@pytest.fixture(scope="module")
def browser():
    # Not for the whole session: Playwright's event loop would break the async tests that follow.
    with sync_playwright() as playwright:
        path = chromium.find(playwright)
        if path is None:
            pytest.skip("BROWSER TESTS need Chromium or Chrome: put one on PATH, or run scripts/test.")
        launched = playwright.chromium.launch(executable_path=path, args=ARGUMENTS)
        yield launched
        launched.close()


@pytest.fixture
def new_page(browser):
    """Opens a page as a new person. A test that expects console errors clears `page.errors`."""
    pages = []

    def open_page(phone=False, width=None, height=None, color_scheme="dark"):
        context = browser.new_context(
            viewport={
                "width": width or (360 if phone else 1440),
                "height": height or (640 if phone else 900),
            },
            is_mobile=phone,
            has_touch=phone,
            color_scheme=color_scheme,
        )
        context.add_init_script(SCRIPT_NAMED)
        context.set_default_timeout(15_000)
        page = context.new_page()
        page.errors = []

        def note(message):
            if message.type == "error" and not message.text.startswith(ABANDONED):
                page.errors.append(f"{message.text} ({message.location['url']})")

        page.on("console", note)
        page.on("pageerror", lambda error: page.errors.append(error.stack or error.message))
        pages.append(page)
        return page

    yield open_page
    errors = [error for page in pages for error in page.errors]
    for page in pages:
        page.context.close()
    assert not errors, "The browser reported errors:\n" + "\n".join(errors)


@pytest.fixture
def gather(server, new_page):
    """`gather("freeform")` starts a campaign, with its GM at the table."""
    return lambda game, **settings: Party(server, new_page, game, **settings)
