from contextlib import AbstractContextManager, nullcontext

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from rules.common.sheets.importing import ImportCharacter
from rules.common.spreadsheets import text_of
from rules.core.characters import Character
from rules.formats import character_file
from rules.formats.character_file import CharacterFile, sheet_of
from rules.values.refusal import Refusal
from tabletop.campaigns.access import seated
from tabletop.campaigns.models import Seat
from tabletop.pictures import images, storage
from tabletop.screens.shared.pages import document_or_404, viewing
from tabletop.table import rate
from tabletop.uploads.receiving import keeping, submit, takes_a_file


@require_safe
@never_cache
@seated
def export(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    with viewing(request, seat, key) as (_, view):
        character = document_or_404(view, Character, key)
    portrait = storage.read(seat.campaign_id, character.portrait)
    file = CharacterFile(view.game.slug, character.kind, sheet_of(view, character), portrait)
    filename = f"{slugify(character.name, allow_unicode=True) or 'character'}.json"
    return HttpResponse(
        character_file.write(file),
        content_type="application/json",
        headers={"Content-Disposition": content_disposition_header(True, filename)},
    )


@takes_a_file
def import_file(request: HttpRequest, seat: Seat, content: bytes, key: str | None = None) -> HttpResponse:
    with rate.charging(seat.campaign_id, seat.key):
        file = character_file.read(content)
    with _portrait(seat, file) as portrait:
        receipt = submit(
            seat,
            ImportCharacter.slug,
            overrule=request.GET.getlist("overrule"),
            game=file.game,
            kind=file.kind,
            sheet=file.sheet,
            portrait=portrait,
            onto=key,
        )
    if key:
        return HttpResponse(status=204)
    sheet = reverse("sheets:sheet", args=[seat.campaign_id, receipt.as_json()[0]["data"]["document"]])
    return HttpResponse(status=201, headers={"Location": sheet})


@takes_a_file
def text_of_table(request: HttpRequest, seat: Seat, content: bytes) -> HttpResponse:
    """For the paste box of an import, where it can be looked over and mended. Nothing is stored."""
    with rate.charging(seat.campaign_id, seat.key):
        return HttpResponse(text_of(content), content_type="text/plain; charset=utf-8")


def _portrait(seat: Seat, file: CharacterFile) -> AbstractContextManager[str]:
    if file.portrait is None:
        return nullcontext("")
    try:
        return keeping(seat, images.encoded(file.portrait, "portrait"))
    except Refusal as refusal:
        raise Refusal(refusal.code, f"The portrait in the file cannot be used. {refusal.message}") from None
