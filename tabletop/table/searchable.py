"""The text by which an event is found. It is made from projections, so it holds no secret of its reader's."""

from rules.core.events import Event
from rules.values.audience import HOUSE, OUTSIDER, Audience
from rules.values.words import folded


def columns(event: Event, audience: Audience) -> dict[str, str]:
    """The values of a stored event's two columns of searchable text."""
    for_gms, for_others = event.seen_by(HOUSE), event.seen_by(OUTSIDER)
    text = folded(for_gms.sentence())
    if not (audience.everyone or audience.seats):
        return {"text_for_gms": text, "text_for_others": ""}
    return {
        "text_for_gms": text,
        "text_for_others": text if for_others == for_gms else folded(for_others.sentence()),
    }
