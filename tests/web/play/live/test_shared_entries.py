from django.utils import timezone

from rules.core.events import Overruled, Posted
from rules.values.audience import EVERYONE, Seat
from tabletop.screens.shared.log import entries
from tabletop.table.log import Logged


def test_an_entry_that_was_drawn_for_the_gm_is_not_given_to_a_player():
    posted = Posted(Overruled(code="range", rule="The Lurker is too far."), "card", EVERYONE, "gale")
    cards = {"card": (Logged(1, posted, timezone.now(), command=1, undoable=False, is_roll=False),)}
    (for_gm,) = entries(cards, Seat("gale", "Gale", "gm"), {})
    (for_player,) = entries(cards, Seat("ana", "Ana", "player"), {})
    assert "Lurker" in str(for_gm)
    assert "Lurker" not in str(for_player)
