from playwright.sync_api import expect

from tests.browser.party import live, log, say


def test_without_websockets_play_goes_on_and_the_page_says_why_until_they_are_back(gather):
    party = gather("freeform")
    ana = party.join("Ana", phone=True)
    refusing = True
    ana.route_web_socket(
        "**/socket?*", lambda route: route.close() if refusing else route.connect_to_server()
    )
    ana.clock.install()
    ana.reload()
    expect(ana.locator(".connection")).to_have_text("Polling")
    expect(ana.locator("#polling")).to_contain_text("refuses websockets")

    say(ana, "/roll 1d1000000")
    expect(log(party.gm).locator(".roll")).to_have_count(1)
    say(party.gm, "We hear you")
    expect(log(ana).locator(".spoken")).to_have_text(["We hear you"])
    expect(party.gm.locator("#presence")).to_contain_text("Ana, here")

    refusing = False
    ana.clock.fast_forward(30_000)
    say(live(ana), "Back again")
    expect(ana.locator("#polling")).to_be_hidden()
    for page in (ana, party.gm):
        expect(log(page).locator(".spoken")).to_have_text(["We hear you", "Back again"])
        expect(log(page).locator(".roll")).to_have_count(1)
