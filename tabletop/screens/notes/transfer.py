"""Views that bring files into notes, and take notes out as files."""

from collections import Counter

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse, StreamingHttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from rules.common.notes.importing import AttachPicture
from rules.common.notes.records import BINDER, Note
from rules.values import limits
from rules.values.refusal import Refusal
from tabletop.campaigns.access import gm_only, seat_for
from tabletop.campaigns.models import Seat
from tabletop.pictures import images
from tabletop.screens.nights.export import paced
from tabletop.screens.notes import export
from tabletop.screens.shared.pages import viewing
from tabletop.uploads import pieces, vaults
from tabletop.uploads.receiving import keeping, refused, require_uploader, submit, takes_a_file


@require_http_methods(["PUT", "POST"])
@gm_only
def vault(request: HttpRequest, seat: Seat, upload: str, position: int) -> HttpResponse:
    """PUT adds a piece at that position. POST, at the position of the end, takes a `step`."""
    try:
        require_uploader(request, seat)
        if request.method == "PUT":
            pieces.add(seat, upload, position, request.read(pieces.PIECE_BYTES + 1), vaults.MOST_BYTES)
            return HttpResponse(status=204)
        return _step(request, vaults.Upload(seat, upload, position))
    except Refusal as refusal:
        return refused(refusal)


def _step(request: HttpRequest, upload: vaults.Upload) -> HttpResponse:
    match request.POST.get("step"):
        case "pictures":
            start = request.POST.get("start", "")
            done, total = upload.prepare(int(start) if start.isdecimal() and len(start) < 9 else 0)
            return JsonResponse({"done": done, "total": total})
        case "preview":
            plan = upload.plan()
            folders = Counter(draft.page.folder.partition("/")[0] for draft in plan.drafts)
            return render(
                request, "notes/vault_preview.html", {"plan": plan, "folders": sorted(folders.items())}
            )
        case "import":
            upload.finish()
            return HttpResponse(status=204)
    raise Http404


@takes_a_file
def attach(request: HttpRequest, seat: Seat, content: bytes, key: str) -> HttpResponse:
    name = str(request.FILES["file"]).strip()[-limits.NAME :] or "picture.png"
    with keeping(seat, images.encoded(content, "picture")) as picture:
        submit(seat, AttachPicture.slug, note=key, name=name, picture=picture)
    return HttpResponse(status=204)


@require_safe
@never_cache
def download(request: HttpRequest, campaign_id: str) -> StreamingHttpResponse:
    seat = seat_for(request.session, request.user, campaign_id)
    with viewing(request, seat, BINDER) as (snapshot, view):
        chunks = paced(export.pieces(campaign_id, view.seat, list(view.state.all(Note))))
    name = f"{slugify(snapshot.name, allow_unicode=True) or 'campaign'}-notes.zip"
    headers = {"Content-Disposition": content_disposition_header(True, name), "Content-Encoding": "identity"}
    return StreamingHttpResponse(chunks, content_type="application/zip", headers=headers)
