"""Each game's rules, for anyone to read. The pages know the default options and nothing of any campaign."""

import re

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from rules.audience import HOUSE
from rules.fields import fields_of
from rules.registry import GAMES
from rules.state import State
from rules.view import View

_HEADING = re.compile(r'<h2 id="([\w-]+)">([^<&]+)</h2>')


@require_safe
def reference(request: HttpRequest, slug: str) -> HttpResponse:
    if slug not in GAMES:
        raise Http404
    game = GAMES[slug]
    options = game.options()
    state = State({options.id: options}, seats=())
    view = View.of(game, state, HOUSE)
    fields = fields_of(view, view.state.options).children
    # The game's own template extends reference/rulebook.html. Its headings make the contents.
    rulebook = render_to_string(
        f"games/{slug}/reference.html",
        {
            "game": game,
            "options": options,
            "chart": game.chart(state),
            "provisional": [field for field in fields if field.provisional],
        },
    )
    context = {"game": game, "rulebook": rulebook, "contents": _HEADING.findall(rulebook)}
    return render(request, "reference/page.html", context)
