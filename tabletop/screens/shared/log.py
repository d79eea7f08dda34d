"""The log's cards, as one seat sees them."""

from collections.abc import Mapping, Sequence
from operator import itemgetter

from rules.common.nights import NightEnded
from rules.common.rolling import RollAgain, Rolled
from rules.common.scenes import StartScene
from rules.engine.blind import BlindResult, Reveal
from rules.engine.undo import Amend, Undo
from rules.ui.controls import Control, button, form_button
from rules.values.audience import Seat
from tabletop.live.parts import Part, part
from tabletop.screens.shared.prompts import choices_id, no_choices
from tabletop.table import log
from tabletop.table.log import Cards, Logged
from tabletop.table.snapshots import Snapshot


def entries(cards: Cards, seat: Seat, panels: Mapping[str, Part], after: int = 0) -> list[Part]:
    """The cards in which this seat has seen something happen since event `after`, oldest first."""
    found = []
    for key, events in cards.items():
        seen = tuple([event for event in events if event.reaches(seat)])
        # Events are in order, so the last is the newest.
        if not seen or (seen[-1].seq <= after and all((event.undone_by or 0) <= after for event in seen)):
            continue
        choices, first = panels.get(choices_id(key)), seen[0]
        # All that an entry takes from the seat.
        links = log.card_of(seen, seat).links if getattr(first.posted.event, "links", ()) else ()
        alike = tuple([event.seq for event in seen]), seat.is_gm, first.posted.seat == seat.id, choices, links
        if alike not in first.drawings:
            first.drawings[alike] = _entry(key, seen, seat, choices)
        if entry := first.drawings[alike]:
            found.append((first.seq, entry))
    return [entry for _, entry in sorted(found, key=itemgetter(0))]


def _entry(key: str, seen: tuple[Logged, ...], seat: Seat, choices: Part | None) -> Part | None:
    first = seen[0]
    struck = first.undone_by is not None
    standing = [event for event in seen if struck or event.undone_by is None]
    card = log.card_of(standing, seat)
    if card.look == "quiet" or not first.posted.starts_card:
        return None
    audience = first.posted.audience
    taken_back = [event.posted.event for event in seen if event not in standing]
    body = part(
        "",
        f"table/log/{card.look}.html",
        card=card,
        time=first.time.isoformat(timespec="seconds"),
        typed=any(event.posted.typed for event in standing),
        blind=isinstance(first.posted.event, BlindResult),
        # A change to a sheet goes to its readers by name, and is no secret for that.
        secret=not audience.everyone and (card.look in ("roll", "say") or not audience.seats),
        struck=struck,
        taken_back=tuple(event.seen_by(seat).sentence() for event in taken_back if event.look != "quiet"),
    )
    tools = () if struck else _tools(standing, seat)
    return part(
        f"entry-{key}",
        "table/log/entry.html",
        seq=first.seq,
        look=card.look,
        chapter=not struck and _begins_a_chapter(first),
        body=body,
        tools=part("", "table/log/tools.html", tools=tools) if tools else "",
        choices=(choices or no_choices(key)) if card.look in ("roll", "change") else "",
    )


def _begins_a_chapter(first: Logged) -> bool:
    """Whether a scene starts or a night ends here, after which no earlier roll is the latest."""
    return isinstance(first.posted.event, NightEnded) or first.caption == StartScene.caption


def _tools(standing: Sequence[Logged], seat: Seat) -> tuple[Control, ...]:
    first = standing[0]
    tools = []
    if isinstance(first.posted.event, BlindResult) and first.posted.event.results and not first.revealed:
        tools.append(button("Reveal", Reveal(seq=first.seq), icon="shown"))
    is_roll = first.is_roll and first.posted.event.look == "roll"
    if is_roll and first.posted.event.repeatable and first.posted.seat == seat.id:
        tools.append(button("Roll again", RollAgain(seq=first.seq), style="quiet", icon="roll"))
        rolled = first.posted.event.rolled if isinstance(first.posted.event, Rolled) else None
        for other in rolled.other_readings if rolled else ():
            tools.append(
                button(f"Roll {other} instead", RollAgain(seq=first.seq, expression=other), icon="roll")
            )
    if seat.is_gm and first.undoable:
        if is_roll:
            tools.append(form_button("Amend", Amend, args={"seq": first.seq}, style="quiet"))
        latest = next(event for event in reversed(standing) if event.undoable)
        whole = sum(event.command == latest.command for event in standing) == latest.events
        label = "Undo" if whole else f"Undo all of “{latest.caption}”"
        tools.append(button(label, Undo(seq=latest.seq), style="quiet", icon="undo"))
    return tuple(tools)


def log_page(snapshot: Snapshot, seat: Seat, panels: Mapping[str, Part], before: int, look: str = "") -> Part:
    cards, older = log.page(snapshot.game, snapshot.campaign, seat, before, look)
    shown = tuple(entries(cards, seat, panels))
    return part(
        "",
        "table/log/page.html",
        campaign=snapshot.campaign,
        entries=shown,
        older=older,
        first=before > snapshot.seq,
    )
