"""Pieces that a page asks for: older log entries, a move's form, the odds."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_http_methods, require_safe

from rules.common.rolling import Roll
from rules.common.scenes import PrepareScene
from rules.common.sheets.creating import CreateCharacter, CreateNpc
from rules.common.spreadsheets import ImportSpreadsheet, SpreadsheetPreview
from rules.core.commands import Command, Order
from rules.core.view import View
from rules.dice.odds import histogram
from rules.engine.forms import form_for
from rules.values.refusal import Refusal
from tabletop.campaigns.access import seated
from tabletop.campaigns.models import Seat
from tabletop.live.sockets import event_number, parse
from tabletop.odds_worker import bounded_odds
from tabletop.screens.shared import prompts
from tabletop.screens.shared.log import log_page
from tabletop.screens.shared.pages import viewing
from tabletop.table import log, rate

# Moves whose next step is on the page of what they made.
OPENS = {CreateCharacter.slug: "sheets/", PrepareScene.slug: "scenes/"}
# These change nothing, but a page posts a query that is too long for an address.
require_query = require_http_methods(["GET", "HEAD", "POST"])


def showing_refusals(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """A fragment that cannot be made says why, in the place where it would have been."""

    @wraps(view)
    def answer(request: HttpRequest, /, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            return view(request, *args, **kwargs)
        except Refusal as refusal:
            return render(request, "fragments/refused.html", {"refusal": refusal})

    return answer


def rate_limited(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """As commands are, but counted apart, so that looking at a move never stops anyone making it."""

    @wraps(view)
    def answer(request: HttpRequest, seat: Seat, /, **kwargs: Any) -> HttpResponse:
        asker = f"{seat.key} looking"
        rate.check(seat.campaign_id, asker)
        with rate.charging(seat.campaign_id, asker):
            return view(request, seat, **kwargs)

    return answer


@require_safe
@seated
def older(request: HttpRequest, seat: Seat) -> HttpResponse:
    look = request.GET.get("show", "")
    with viewing(request, seat) as (snapshot, view):
        before = event_number(request.GET.get("before")) or snapshot.seq + 1
        choices = {part.id: part for part in prompts.choices(view)}
        return HttpResponse(
            str(log_page(snapshot, view.seat, choices, before, look if look in ("roll", "say") else ""))
        )


def _query(request: HttpRequest) -> QueryDict:
    return request.POST or request.GET


def _require_allowed(view: View, move: str) -> None:
    if view.seat.role not in view.game.move_named(move).by:
        raise Refusal("forbidden", "That is not yours to do.")


def _order(request: HttpRequest, move: str) -> Order:
    asked = _query(request)
    args = parse(asked.get("args", "{}"))
    return Command.read(
        {"id": "-", "move": move, "args": args, "character": asked.get("character") or None}
    ).order


@require_query
@seated
@showing_refusals
@rate_limited
def form(request: HttpRequest, seat: Seat, move: str) -> HttpResponse:
    order = _order(request, move)
    with viewing(request, seat, *order.named_ids()) as (snapshot, view):
        _require_allowed(view, move)
        seq = event_number(str(order.args.get("seq"))) if view.seat.is_gm else 0
        recalled = log.recall(view.game, snapshot.campaign, seq, ()).recalled
        # What a GM may not read, such as a whisper, is not theirs to amend either.
        if recalled and not (recalled.undoable and recalled.posted[0].audience.includes(view.seat)):
            recalled = None
    made = form_for(view, order, ask=_query(request).get("ask", ""), recalled=recalled)
    kind = view.game.move_named(move)
    columns = kind.columns if issubclass(kind, ImportSpreadsheet) else ()
    context = {
        "campaign_id": seat.campaign_id,
        "form": made,
        "columns": columns,
        "title": _query(request).get("title") or made.title,
        "opens": OPENS.get(move, ""),
        "portrait": move == CreateNpc.slug,
    }
    usual = "transfer/table_form.html" if columns else "fragments/form.html"
    return render(request, [f"games/{view.game.slug}/forms/{move}.html", usual], context)


@require_query
@seated
@showing_refusals
@rate_limited
def preview(request: HttpRequest, seat: Seat, move: str) -> HttpResponse:
    order = _order(request, move)
    with viewing(request, seat, *order.named_ids()) as (_, view):
        _require_allowed(view, move)
        foreseen = view.preview(order)
    if isinstance(foreseen, SpreadsheetPreview):
        return render(request, "transfer/table_preview.html", {"preview": foreseen})
    return render(request, "fragments/preview.html", {"preview": foreseen})


@require_query
@seated
@showing_refusals
@rate_limited
def odds(request: HttpRequest, seat: Seat) -> HttpResponse:
    expression = _query(request).get("expression", "")
    if not expression.strip():
        return HttpResponse()
    with viewing(request, seat) as (_, view):
        _require_allowed(view, Roll.slug)
        character = next((c for c in view.playable if c.id == _query(request).get("character")), None)
    found = bounded_odds(expression, character.variables_in(view.state) if character else {})
    context = {"bars": histogram(found), "mean": float(found.mean), "cut_off": found.cut_off}
    return render(request, "fragments/odds.html", context)
