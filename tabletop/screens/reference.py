"""Each game's rules: with the default options for anyone, and with a campaign's own for its seats."""

import re

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from rules.core.documents import Document, Options
from rules.core.game import Game
from rules.core.state import State
from rules.core.view import View
from rules.engine.forms import fields_of
from rules.registry import GAMES
from rules.values.audience import HOUSE, PUBLIC
from tabletop.campaigns.access import seated
from tabletop.campaigns.models import Campaign, Seat
from tabletop.table import snapshots

_HEADING = re.compile(r'<h2 id="([\w-]+)">([^<&]+)</h2>')


@require_safe
def reference(request: HttpRequest, slug: str) -> HttpResponse:
    if slug not in GAMES:
        raise Http404
    return _page(request, GAMES[slug], GAMES[slug].options(), None)


@require_safe
@seated
def campaign_reference(request: HttpRequest, seat: Seat) -> HttpResponse:
    with snapshots.reading(seat.campaign_id) as snapshot:
        # Options that only GMs may see read as their defaults.
        game, options = snapshot.game, snapshot.state.options.at_level(PUBLIC)
        pages = (snapshot.state.documents.get(page.document) for page in game.pages)
    return _page(request, game, options, seat.campaign, *(one.at_level(PUBLIC) for one in pages if one))


def _page(
    request: HttpRequest, game: Game, options: Options, campaign: Campaign | None, *own: Document
) -> HttpResponse:
    state = State({one.id: one for one in (options, *own)}, seats=())
    view = View.of(game, state, HOUSE)
    fields = fields_of(view, view.state.options).children
    own_rules = game.panels["rulebook"](view) if "rulebook" in game.panels else None
    # The game's own template extends reference/rulebook.html. Its headings make the contents.
    rulebook = render_to_string(
        f"games/{game.slug}/reference.html",
        {
            "game": game,
            "options": options,
            "of_campaign": campaign,
            "chart": game.chart(state),
            "own": own_rules,
            "provisional": [field for field in fields if field.provisional],
        },
    )
    context = {
        "game": game,
        "of_campaign": campaign,
        "rulebook": rulebook,
        "own": own_rules,
        "contents": _HEADING.findall(rulebook),
    }
    return render(request, "reference/page.html", context)
