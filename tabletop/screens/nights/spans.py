"""A campaign's nights, as ranges of event numbers."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Subquery

from rules.common.nights import EndNight, Night
from rules.ui.controls import Control, form_button
from rules.values.audience import Seat
from tabletop.screens.shared.bar import lines_button
from tabletop.table import log, silence
from tabletop.table.models import Record
from tabletop.table.snapshots import Snapshot


@dataclass(frozen=True)
class Span:
    """The events after `after`, up to and including `last`."""

    number: int
    after: int
    last: int
    # The scenes in play at either end. The very first is empty, since no night before it records its name.
    opening_scene: str
    closing_scene: str
    # None until the night's end is in the log. A silent night is `over` before that.
    record: Night | None
    over: bool

    @property
    def left_off(self) -> str:
        return self.record.left_off if self.record else ""

    @property
    def gm_control(self) -> Control:
        if self.record:
            return lines_button(self.record)
        return form_button("Say where we left off" if self.over else EndNight.caption, EndNight)


def spans(snapshot: Snapshot, seat: Seat) -> list[Span]:
    """Oldest first. The last is the night that has not been ended, which may be empty."""
    stored = Record.objects.filter(campaign_id=snapshot.campaign, kind=Night.kind)
    ended = sorted(map(Night.model_validate, stored.values_list("data", flat=True)), key=lambda n: n.number)
    if not seat.is_gm:
        ended = [night.veiled(snapshot.state.aliases) for night in ended]
    found, after, scene = [], 0, ""
    for night in ended:
        found.append(Span(night.number, after, night.last, scene, night.scene, night, over=True))
        after, scene = night.last, night.scene
    over = silence.has_ended_the_night(snapshot)
    return [*found, Span(len(found) + 1, after, snapshot.seq, scene, snapshot.state.scene.name, None, over)]


def night_of(nights: Sequence[Span], seq: int) -> int:
    return nights[bisect_left(nights, seq, key=lambda night: night.last)].number


def dates(campaign_id: str, nights: Sequence[Span]) -> dict[int, datetime]:
    """By number: the time of each night's first public roll or, without one, of its end."""
    rolls = silence.public_rolls(campaign_id).values("seq")
    firsts = [Subquery(rolls.filter(seq__gt=night.after, seq__lte=night.last)[:1]) for night in nights]
    ends = [night.last for night in nights if night.record]
    times = log.events(campaign_id).filter(seq__in=[*firsts, *ends]).values_list("seq", "command__created")
    return {
        night.number: time
        for seq, time in reversed(times)
        for night in nights
        if night.after < seq <= night.last
    }
