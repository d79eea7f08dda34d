from threading import Lock

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_http_methods

from rules.common.maps.drawing import SetMapPicture
from rules.common.maps.importing import ImportMap
from rules.values.refusal import Refusal
from tabletop.campaigns.access import seated
from tabletop.campaigns.models import Seat
from tabletop.pictures import images
from tabletop.uploads import map_files, pieces
from tabletop.uploads.receiving import keeping, refused, require_uploader, submit, takes_a_file

# A map file takes several times its size while it is read.
_one_at_a_time = Lock()


def _require_gm(seat: Seat) -> None:
    if seat.role != Seat.Role.GM:
        raise Refusal("forbidden", "Only a GM can do that.")


@takes_a_file
def upload(request: HttpRequest, seat: Seat, content: bytes, scene: str) -> HttpResponse:
    """A small picture in one request, for a map that is already there."""
    _require_gm(seat)
    picture = images.encoded(content, "picture")
    with keeping(seat, picture) as name:
        submit(
            seat, SetMapPicture.slug, scene=scene, picture=name, width=picture.width, height=picture.height
        )
    return HttpResponse(status=204)


@require_http_methods(["PUT", "POST"])
@seated
def map_file(request: HttpRequest, seat: Seat, scene: str, upload: str, position: int) -> HttpResponse:
    """PUT adds a piece at that position. POST, at the position of its end, makes the file the scene's map."""
    try:
        _require_gm(seat)
        require_uploader(request, seat)
        if request.method == "PUT":
            pieces.add(seat, upload, position, request.read(pieces.PIECE_BYTES + 1))
            return HttpResponse(status=204)
        with _one_at_a_time:
            file = map_files.read(request.POST.get("name", "")[-255:], pieces.take(seat, upload, position))
        with keeping(seat, file.picture) as name:
            submit(
                seat,
                ImportMap.slug,
                scene=scene,
                picture=name,
                width=file.picture.width,
                height=file.picture.height,
                square=file.square,
                walls=file.walls,
                fogged=bool(request.POST.get("fogged")),
            )
    except Refusal as refusal:
        return refused(refusal)
    return JsonResponse({"walls": bool(file.walls), "squares": bool(file.square)})
