"""A page that is out of sight, and one that has been loaded before."""

from playwright.sync_api import expect

from tests.browser.party import live

TURN_AWAY = """(hidden) => {
    Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
    document.dispatchEvent(new Event("visibilitychange"));
}"""
FETCHED = """() => performance.getEntriesByType("resource")
    .filter((entry) => entry.name.includes("/static/"))
    .map((entry) => [entry.name, entry.transferSize])"""


def test_a_hidden_tab_is_called_back_for_its_turn_and_then_shows_what_it_missed(gather):
    party = gather("freeform")
    gm, ana = party.gm, party.join("Ana", phone=True)
    party.command(ana, "create_character", name="Ash")
    ana.evaluate(TURN_AWAY, True)
    expect(gm.locator("#presence")).to_contain_text("away from the screen")
    party.command(gm, "say", text="The door opens.")
    party.command(gm, "begin_turns")
    ana.wait_for_function("() => document.title.startsWith('● Your turn')")
    expect(ana.locator(".entries")).not_to_contain_text("The door opens.")
    ana.evaluate(TURN_AWAY, False)
    expect(ana.locator(".entries")).to_contain_text("The door opens.")
    expect(ana.locator("#turn")).to_contain_text("Your turn")


def test_a_second_load_asks_for_no_static_file(gather):
    party = gather("anesidora", sample=True)
    live(party.open(party.gm)).wait_for_load_state("networkidle")
    party.open(party.gm).wait_for_load_state("networkidle")
    fetched = party.gm.evaluate(FETCHED)
    assert len(fetched) > 50
    assert [name for name, size in fetched if size] == []


def test_every_module_that_the_page_imports_is_named_in_its_head(gather):
    gm = gather("freeform").gm
    named = gm.eval_on_selector_all(
        "script[src], link[rel=modulepreload]", "all => all.map((e) => e.src || e.href)"
    )
    assert {name for name, _ in gm.evaluate(FETCHED) if name.endswith(".js")} == set(named)
