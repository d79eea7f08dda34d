from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_http_methods, require_safe

from rules.values.refusal import Refusal
from tabletop.accounts.models import User
from tabletop.archives import downloads, importing, pictures
from tabletop.archives.models import Export, Import
from tabletop.campaigns.access import View, gm_only
from tabletop.campaigns.models import Seat
from tabletop.table import snapshots
from tabletop.table.threads import wait_for_writing

_IMPORTED = (
    "The campaign is here, and you are its GM. Its old links do not lead here: send each player their "
    "personal link from Manage, or send the invite and have them tap their name there."
)


@require_safe
@gm_only
def export(request: HttpRequest, seat: Seat) -> HttpResponse:
    campaign = seat.campaign
    with snapshots.reading(campaign.id) as snapshot:
        images = pictures.to_export(snapshot)
    context = {
        "campaign": campaign,
        "seat": seat,
        "characters": campaign.characters.count(),
        "picture_bytes": sum(image.size for image in images),
    }
    return render(request, "archives/export.html", context)


@never_cache
@require_GET
@gm_only
def download(request: HttpRequest, seat: Seat) -> Any:
    watcher = slugify(request.GET.get("watcher", "")[:64])[:64]
    try:
        downloads.require_a_turn(seat)
    except Refusal as refusal:
        problem = refusal.message
        wait_for_writing(lambda: downloads.note(seat, watcher, 0, problem))
        return HttpResponse(problem, "text/plain; charset=utf-8", 429)
    name = f"{slugify(seat.campaign.name, allow_unicode=True) or 'campaign'}-{timezone.now():%Y-%m-%d}.zip"
    headers = {
        "Content-Disposition": content_disposition_header(as_attachment=True, filename=name),
        # Or the gzip middleware would compress it a second time, on the event loop.
        "Content-Encoding": "identity",
    }
    chunks = downloads.stream(seat, watcher)
    return StreamingHttpResponse(chunks, content_type="application/zip", headers=headers)


@never_cache
@require_GET
@gm_only
def download_progress(request: HttpRequest, seat: Seat, watcher: str) -> HttpResponse:
    """Empty until the download has begun."""
    return JsonResponse(
        Export.objects.filter(seat=seat, watcher=watcher).values("percent", "problem").first() or {}
    )


def _for_gm_accounts(view: Callable[..., HttpResponse]) -> View:
    """For `view(request, user)`. A refusal is answered as JSON, for the page to show."""

    @wraps(view)
    def check_then_view(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        if not (isinstance(request.user, User) and request.user.is_gm):
            return render(request, "accounts/closed.html", status=403)
        try:
            return view(request, request.user, **kwargs)
        except Refusal as refusal:
            return JsonResponse({"problem": refusal.message}, status=422)

    return never_cache(login_required(check_then_view))


def _number(text: str) -> int:
    if not (text.isdecimal() and len(text) < 20):
        raise Refusal("invalid", "The upload did not say how large it is. Reload the page and try again.")
    return int(text)


@require_http_methods(["GET", "POST"])
@_for_gm_accounts
def start_import(request: HttpRequest, user: User) -> HttpResponse:
    if request.method == "GET":
        return render(request, "archives/import.html")
    job = importing.begin(user, _number(request.GET.get("size", "")))
    return JsonResponse({"address": reverse("archives:job", args=[job.id]), "piece": importing.PIECE_BYTES})


@require_http_methods(["GET", "PUT"])
@_for_gm_accounts
def import_job(request: HttpRequest, user: User, key: str) -> HttpResponse:
    """PUT adds a piece, and GET says how far the opening has come."""
    job = get_object_or_404(Import, pk=key, user=user)
    if request.method == "PUT":
        piece = request.read(importing.PIECE_BYTES + 1)
        importing.receive(job, _number(request.GET.get("offset", "")), piece)
        return JsonResponse({})
    if job.stage == Import.Stage.FAILED:
        return JsonResponse({"problem": job.problem})
    if job.stage == Import.Stage.DONE and job.campaign_id:
        messages.success(request, _IMPORTED)
        return JsonResponse({"percent": 100, "next": reverse("campaigns:people", args=[job.campaign_id])})
    return JsonResponse({"percent": job.percent})
