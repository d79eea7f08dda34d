from django.http import HttpRequest, HttpResponse

from rules.common.maps.drawing import SetMapPicture
from rules.values.refusal import Refusal
from tabletop.campaigns.models import Seat
from tabletop.pictures import images
from tabletop.uploads.receiving import keeping, submit, takes_a_file


@takes_a_file
def upload(request: HttpRequest, seat: Seat, content: bytes, scene: str) -> HttpResponse:
    if seat.role != Seat.Role.GM:
        raise Refusal("forbidden", "Only a GM can do that.")
    picture = images.encoded(content, "picture")
    with keeping(seat, picture) as name:
        submit(
            seat, SetMapPicture.slug, scene=scene, picture=name, width=picture.width, height=picture.height
        )
    return HttpResponse(status=204)
