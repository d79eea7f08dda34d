"""Pieces that a page asks for: older log entries, a move's form, the odds."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from rules.command import Command, Order
from rules.common.roster import CreateCharacter
from rules.common.scenes import PrepareScene
from rules.dice.odds import histogram
from rules.forms import form_for
from rules.refusal import Refusal
from tabletop.campaigns.access import seated
from tabletop.campaigns.models import Seat
from tabletop.odds_worker import bounded_odds
from tabletop.table import log, prompts
from tabletop.table.entries import log_page
from tabletop.table.live.sockets import event_number, parse
from tabletop.table.views.pages import viewing

# Moves whose next step is on the page of what they made.
OPENS = {CreateCharacter.slug: "sheets/", PrepareScene.slug: "scenes/"}


def showing_refusals(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """A fragment that cannot be made says why, in the place where it would have been."""

    @wraps(view)
    def answer(request: HttpRequest, /, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            return view(request, *args, **kwargs)
        except Refusal as refusal:
            return render(request, "table/refused.html", {"refusal": refusal})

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


def _order(request: HttpRequest, move: str) -> Order:
    args = parse(request.GET.get("args", "{}"))
    return Command.read(
        {"id": "-", "move": move, "args": args, "character": request.GET.get("character") or None}
    ).order


@require_safe
@seated
@showing_refusals
def form(request: HttpRequest, seat: Seat, move: str) -> HttpResponse:
    order = _order(request, move)
    with viewing(request, seat, *order.named_ids()) as (snapshot, view):
        if view.seat.role not in view.game.move_named(move).by:
            raise Refusal("forbidden", "That is not yours to do.")
        seq = event_number(str(order.args.get("seq"))) if view.seat.is_gm else 0
        recalled = log.recall(view.game, snapshot.campaign, seq, ()).recalled
        # What a GM may not read, such as a whisper, is not theirs to amend either.
        if recalled and not (recalled.undoable and recalled.posted[0].audience.includes(view.seat)):
            recalled = None
    made = form_for(view, order, ask=request.GET.get("ask", ""), recalled=recalled)
    context = {
        "form": made,
        "title": request.GET.get("title") or made.title,
        "opens": OPENS.get(move, ""),
    }
    return render(request, [f"games/{view.game.slug}/forms/{move}.html", "table/form.html"], context)


@require_safe
@seated
@showing_refusals
def preview(request: HttpRequest, seat: Seat, move: str) -> HttpResponse:
    order = _order(request, move)
    with viewing(request, seat, *order.named_ids()) as (_, view):
        return render(request, "table/preview.html", {"preview": view.preview(order)})


@require_safe
@seated
@showing_refusals
def odds(request: HttpRequest, seat: Seat) -> HttpResponse:
    expression = request.GET.get("expression", "")
    if not expression.strip():
        return HttpResponse()
    with viewing(request, seat) as (_, view):
        character = next((c for c in view.playable if c.id == request.GET.get("character")), None)
    found = bounded_odds(expression, character.variables() if character else {})
    context = {"bars": histogram(found), "mean": float(found.mean), "cut_off": found.cut_off}
    return render(request, "table/odds.html", context)
