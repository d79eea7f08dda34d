"""On a phone every form can be sent, and on a short laptop no click is lost."""

import pytest
from playwright.sync_api import expect

from rules.registry import GAMES
from tests.browser.maps import add_a_blank_map
from tests.browser.party import log, press, say

OPEN_EACH = """async ({moves, character}) => {
    const {openForm} = await scriptNamed("controls.js");
    const {spot} = await scriptNamed("refusals.js");
    const dialog = document.getElementById("form-dialog");
    const fits = {};
    for (const move of moves) {
        const opener = document.body.appendChild(document.createElement("button"));
        Object.assign(opener.dataset, {move, character, form: "", title: ""});
        await openForm(opener, spot(opener));
        opener.remove();
        const confirm = dialog.open && [...dialog.querySelectorAll("[type=submit]")].at(-1);
        if (confirm) {
            confirm.scrollIntoView({block: "nearest"});
            const {x, y, width, height} = confirm.getBoundingClientRect();
            const reached = confirm.contains(document.elementFromPoint(x + width / 2, y + height / 2));
            fits[move] = reached && dialog.scrollWidth <= dialog.clientWidth;
        }
        dialog.close();
    }
    return fits;
}"""


@pytest.mark.parametrize("game", GAMES)
def test_every_forms_confirm_button_can_be_reached_and_nothing_scrolls_sideways(gather, game):
    party = gather(game, phone=True)
    character = party.command(party.gm, "copy_ready_made", name=GAMES[game].sample.pcs[0]["name"])
    # What the games share is opened once, in Freeform.
    shared = set() if game == "freeform" else set(GAMES["freeform"].moves) - {"create_npc", "request_roll"}
    moves = sorted(set(GAMES[game].moves) - shared)
    fits = party.gm.evaluate(OPEN_EACH, {"moves": moves, "character": character})
    assert {"create_npc", "request_roll"} <= set(fits)
    assert [move for move in fits if not fits[move]] == []


def test_leaving_a_field_moves_nothing_from_under_the_pointer(gather):
    party = gather("freeform", sample=True, width=1366, height=680)
    gm = party.gm
    press(gm, "Dice tray")
    say(gm, "Roll for it")
    expect(log(gm)).to_contain_text("Roll for it")
    press(gm, "Add a d6")
    expect(gm.locator("#tray [name=expression]")).to_have_value("1d6")

    add_a_blank_map(gm)
    assert_focus_leaves_in_place(gm.locator("#scene-title .prose"), gm.get_by_role("application", name="Map"))

    party.open(gm, "dashboard/")
    gm.goto(gm.locator("#scenes a").first.evaluate("link => link.href"))
    description = gm.get_by_label("What the players see", exact=True)
    description.fill("Fog pours down the steps. " * 12)
    description.blur()
    expect(gm.locator("[data-printed^='Fog pours down the steps. Fog']")).to_be_visible()
    assert_focus_leaves_in_place(description, gm.get_by_role("heading", name="GM notes"))


def assert_focus_leaves_in_place(field, below):
    before = below.bounding_box()
    field.focus()
    assert below.bounding_box() == before
