"""Flare Fall's and Infinity's reference pages state the campaign's own options."""

from html import unescape

import pytest
from django.utils.html import strip_tags

from tests.web.play.conftest import found


@pytest.mark.parametrize(
    ("game", "path", "value", "sentence"),
    [
        ("flare-fall", "actions.sprint.ap", 7, "For 7 AP, move up to 5 m."),
        ("flare-fall", "actions.sprint.threshold", 4, "Sprint (Speed 4)"),
        ("flare-fall", "actions.hide.loud", True, "Hide (Speed 4, loud)"),
        ("flare-fall", "numbers.attempt_dc", 9, "First pass a DC 9 roll"),
        ("flare-fall", "bank_ap", False, "Unspent AP are lost."),
        ("flare-fall", "called_shots.head.dc", 14, "Head, DC 14"),
        ("flare-fall", "fumbles.drop.name", "Trip", "2 Trip."),
        ("flare-fall", "taunt.until", "turn_end", "on their attacks, through the next turn"),
        ("infinity", "criticals", True, "Criticals are on, and Burst is off."),
        ("infinity", "budget", 40, "The budget is 40."),
        ("infinity", "initiative_every_turn", True, "Initiative is rolled again every Turn."),
        ("infinity", "valor", False, "lets Valor keep you acting is off"),
        ("infinity", "skills.tech.length", "short", "Perception Tech"),
    ],
)
def test_the_reference_follows_an_option(game, path, value, sentence):
    gm = found("Gwen", game)
    gm.play("set_field", document="options", path=path, value=value)
    page = gm.browser().get(f"/c/{gm.seat.campaign_id}/rules/")
    assert sentence in " ".join(unescape(strip_tags(page.content.decode())).split())
