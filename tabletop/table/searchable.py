"""The text by which an event is found. It is made from projections, so it holds no secret of its reader's."""

from rules.core.events import Event
from rules.values.audience import HOUSE, OUTSIDER, Audience
from rules.values.words import folded


def columns(event: Event, audience: Audience) -> dict[str, str]:
    """The values of a stored event's two columns of searchable text."""
    reaches_others = audience.everyone or audience.seats
    return {
        "text_for_gms": folded(event.seen_by(HOUSE).sentence()),
        "text_for_others": folded(event.seen_by(OUTSIDER).sentence()) if reaches_others else "",
    }
