"""At 360 by 640, every form can be sent."""

import pytest

from rules.registry import GAMES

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
