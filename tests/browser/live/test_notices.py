"""What a page tells someone is in sight, is still so, and is not in the way."""

import pytest
from playwright.sync_api import expect

from tests.browser.party import Party, button, dialog, edit, fits_the_screen, live, log, press, say
from tests.browser.server import Server

COVERED = """bubble => {
    const own = bubble.getBoundingClientRect();
    bubble.style.pointerEvents = "none";
    return [...document.querySelectorAll("button, a, input")].filter((control) => {
        const box = control.getBoundingClientRect();
        const reached = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
        return control.contains(reached) && box.left < own.right && box.right > own.left
            && box.top < own.bottom && box.bottom > own.top;
    }).map((control) => control.ariaLabel ?? control.textContent);
}"""


@pytest.fixture
def party(gather):
    return gather("freeform", width=1366, height=680)


def open_sheet(party, page):
    return party.open(page, f"sheets/{party.command(page, 'create_character', name='Ash')}/")


def test_two_servers_on_one_host_name_keep_their_own_people(party, new_page):
    ana = party.join("Ana")
    with Server() as other:
        elsewhere = Party(other, new_page, "freeform")
        ana.goto(elsewhere.invite)
        ana.get_by_label("Your name").fill("Ana")
        ana.keyboard.press("Enter")
        second = live(ana).url
        say(party.open(ana), "Still here")
        expect(log(party.gm)).to_contain_text("Still here")
        ana.goto(second)
        live(ana)
        for page in (ana, elsewhere.gm):
            page.close()


@pytest.mark.parametrize("path", ["", "notes/", "sheets/"])
def test_a_gm_lets_someone_back_in_from_any_live_page(party, new_page, path):
    party.join("Ana")
    party.open(party.gm, path)
    phone = new_page(phone=True)
    phone.goto(party.invite + "again/")
    press(phone, "Ana")
    expect(party.gm.get_by_text("Ana asks to come back")).to_be_in_viewport()
    press(party.gm, "Let in")
    phone.wait_for_url(party.table)
    expect(party.gm.get_by_text("Ana asks to come back")).to_have_count(0)


@pytest.mark.parametrize("phone", [False, True])
def test_a_refusal_covers_no_control_and_goes_when_the_value_is_mended(party, phone):
    ana = open_sheet(party, party.join("Ana", phone=phone))
    health, bubble = ana.get_by_label("Health", exact=True), ana.locator("#bubble")
    health.fill("lots")
    health.press("Enter")
    expect(bubble).to_be_visible()
    assert bubble.evaluate(COVERED) == []
    health.fill("4")
    expect(bubble).to_be_hidden()


def test_a_refusal_goes_when_the_pause_that_caused_it_ends(party):
    ana = open_sheet(party, party.join("Ana"))
    press(party.gm, "X-card")
    expect(ana.locator("#pause")).to_be_visible()
    press(ana, "Health down 1")
    expect(ana.locator("#bubble")).to_contain_text("paused")
    press(party.gm, "Resume play")
    expect(ana.locator("#bubble")).to_be_hidden()


def test_a_note_is_shared_with_everyone_or_with_those_ticked(party):
    gm = party.gm
    party.join("Ana")
    party.open(gm, f"notes/{party.command(gm, 'add_note', name='The letter')}/")
    press(gm, "Share")
    everyone, ana = dialog(gm).get_by_label("Everyone at the table"), dialog(gm).get_by_label("Ana")
    everyone.check()
    dialog(gm).get_by_text("Ana", exact=True).click()
    expect(everyone).not_to_be_checked()
    everyone.check()
    expect(ana).not_to_be_checked()


def test_the_gms_queue_counts_what_waits_and_leads_to_what_is_out_of_sight(party):
    gm, ana = party.gm, party.join("Ana")
    party.command(ana, "create_character", name="Ash")
    party.open(gm, "dashboard/")
    for sides in range(2, 10):
        party.command(gm, "request_roll", args={"expression": f"1d{sides}"})
    queue = gm.get_by_role("region", name="Waiting for you")
    expect(queue.get_by_role("heading")).to_have_text("8 waiting")
    more = button(queue, "more below")
    expect(more).to_be_in_viewport()
    before = more.inner_text()
    more.click()
    expect(queue).not_to_contain_text(before)
    queue.evaluate("queue => queue.scrollTop = queue.scrollHeight")
    expect(more).to_have_count(0)


def test_history_says_what_changed_in_a_long_text_and_shows_the_old_one(party):
    gm = open_sheet(party, party.gm)
    edit(gm, "Notes", "Owes <b>Ivo</b>\na debt")
    edit(gm, "Notes", "Owes Marta\na debt")
    latest = gm.locator("#history li").first
    expect(latest).to_contain_text("“<b>Ivo</b>” → “Marta”")
    latest.get_by_text("Show the old text").click()
    edit(gm, "Concept", "Thief")
    expect(latest).to_contain_text("Thief")
    expect(gm.locator("#history").get_by_text("Owes <b>Ivo</b> a debt", exact=True).first).to_be_visible()
    assert fits_the_screen(gm)


def test_a_double_click_on_create_campaign_makes_one(party, server):
    gm = party.gm
    gm.goto(f"{server.url}/new/")
    gm.get_by_label("Campaign name").fill("Twice Told")
    gm.get_by_text("Freeform", exact=True).click()
    # Both posts reach the server, as they do where no script stops the second.
    gm.locator("form.page-box").evaluate(
        "form => Promise.all([1, 2].map(() => fetch('', {method: 'POST', body: new FormData(form)})))"
    )
    gm.goto(server.url)
    expect(gm.get_by_role("link", name="Twice Told")).to_have_count(1)
