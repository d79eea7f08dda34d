"""What a shared screen shows. All of it is drawn from the view of someone with no seat."""

from rules.common.safety import Safety
from rules.core.view import View
from rules.values.audience import OUTSIDER
from tabletop.live.page_context import PageContext
from tabletop.live.parts import Part, part
from tabletop.screens.display.inert import inert
from tabletop.screens.shared import clocks, stage
from tabletop.screens.shared.log import entries
from tabletop.table import log
from tabletop.table.snapshots import Snapshot

LATEST_ROLLS = 5


def drawn(snapshot: Snapshot) -> dict[str, str]:
    """Each part's HTML, by its id. Call inside `snapshots.reading`."""
    view = View.of(snapshot.game, snapshot.state, OUTSIDER)
    context = PageContext(snapshot, view)
    parts = (
        stage.turn(context.view),
        stage.game_panel(context.view, snapshot.campaign, "tracker"),
        *stage.tokens(context.view, snapshot.campaign),
        *stage.scene(context.view, snapshot.campaign),
        clocks.clocks(view),
        part("pause", "display/pause.html", paused=Safety.of(view.state).paused),
        _rolls(snapshot),
    )
    return {each.id: inert(str(each)) for each in parts}


def _rolls(snapshot: Snapshot) -> Part:
    """Newest first, and without their tools and prompts."""
    cards, _ = log.page(snapshot.game, snapshot.campaign, OUTSIDER, snapshot.seq + 1, "roll", LATEST_ROLLS)
    rolls = tuple((entry.id, dict(entry.values)["body"]) for entry in reversed(entries(cards, OUTSIDER, {})))
    return part("rolls", "display/rolls.html", rolls=rolls)
