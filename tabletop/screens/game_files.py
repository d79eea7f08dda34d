"""A campaign's own game, to and from a file. In the file, each card's picture is in Base64."""

import json
from base64 import b64decode, b64encode
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from rules.common.cards.records import MOST_CARDS
from rules.formats.decoding import decoded
from rules.formats.json_files import parsed
from rules.values.refusal import Refusal
from rules.values.words import clipped
from tabletop.campaigns.access import gm_only
from tabletop.campaigns.models import Seat
from tabletop.pictures import images, storage
from tabletop.pictures.images import Encoded
from tabletop.screens.shared.pages import viewing
from tabletop.uploads.receiving import keeping_all, submit, takes_a_file

# With Base64's third on top, the file stays under the limit on uploads.
_ROOM_FOR_PICTURES = images.MOST_BYTES * 2 // 3


def _pictured(data: Any) -> list[dict[str, Any]]:
    """Anything that is out of shape is left for the game to name."""
    cards = data.get("cards") if isinstance(data, dict) else None
    own = cards.get("own") if isinstance(cards, dict) else None
    found = own[: MOST_CARDS + 1] if isinstance(own, list) else []
    return [card for card in found if isinstance(card, dict) and card.get("picture")]


@require_safe
@never_cache
@gm_only
def export(request: HttpRequest, seat: Seat) -> HttpResponse:
    with viewing(request, seat) as (_, view):
        data = view.game.own_rules(view) if view.game.own_rules and view.seat.is_gm else None
    if data is None:
        raise Http404
    cards = _pictured(data)
    contents = [storage.read(seat.campaign_id, card["picture"]) or b"" for card in cards]
    if sum(map(len, contents)) > _ROOM_FOR_PICTURES:
        contents = [storage.read(seat.campaign_id, card["picture"], thumbnail=True) or b"" for card in cards]
    for card, content in zip(cards, contents, strict=True):
        card["picture"] = b64encode(content).decode()
    name = f"{slugify(data['name'], allow_unicode=True) or 'game'}.game.json"
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    text = json.dumps(data, indent=2, ensure_ascii=False)
    return HttpResponse(f"{text}\n", content_type="application/json; charset=utf-8", headers=headers)


@takes_a_file
def import_file(request: HttpRequest, seat: Seat, content: bytes) -> HttpResponse:
    if seat.role != Seat.Role.GM:
        raise Refusal("forbidden", "Only a GM can do that.")
    data = parsed(decoded(content))
    if not isinstance(data, dict):
        raise Refusal("not_a_game", "That is not a game file. Choose one saved from Your game.")
    cards = _pictured(data)
    with keeping_all(seat, [*map(_picture, cards)]) as names:
        for card, name in zip(cards, names, strict=True):
            card["picture"] = name
        submit(seat, "import_game", overrule=request.GET.getlist("overrule"), file=data)
    return HttpResponse(status=204)


def _picture(card: dict[str, Any]) -> Encoded:
    try:
        return images.encoded(b64decode(str(card["picture"]), validate=True), "portrait")
    except (ValueError, Refusal) as error:
        cause = error.message if isinstance(error, Refusal) else "It is not Base64."
        raise Refusal(
            "invalid", f"The picture of the card “{clipped(str(card.get('name')), 40)}”: {cause}"
        ) from None
