from django.http import HttpRequest, HttpResponse

from rules.common.cards.making import ChangeCard
from tabletop.campaigns.models import Seat
from tabletop.pictures import images
from tabletop.screens.cards.panels import CARDS
from tabletop.screens.shared.pages import page_of
from tabletop.uploads.receiving import keeping, submit, takes_a_file

deck = page_of(CARDS, "cards/page.html")


@takes_a_file
def picture(request: HttpRequest, seat: Seat, content: bytes, key: str) -> HttpResponse:
    with keeping(seat, images.encoded(content, "portrait")) as name:
        submit(seat, ChangeCard.slug, card=key, picture=name)
    return HttpResponse(status=204)
