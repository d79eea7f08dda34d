"""What every view that takes a file has in common."""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from rules.values.refusal import Refusal
from tabletop.campaigns.access import View, seated
from tabletop.campaigns.models import Seat
from tabletop.keys import new_key
from tabletop.pictures import storage
from tabletop.pictures.images import MOST_BYTES, Encoded
from tabletop.pictures.quotas import Usage
from tabletop.table import rate, threads, write
from tabletop.table.snapshots import Credential
from tabletop.uploads import erasing, holdings

logger = logging.getLogger(__name__)


def takes_a_file(view: Callable[..., HttpResponse]) -> View:
    """For `view(request, seat, content)`. A refusal is answered with its sentence, for the page to show."""

    @wraps(view)
    def read_then_view(request: HttpRequest, seat: Seat, /, **kwargs: Any) -> HttpResponse:
        try:
            return view(request, seat, _content(request, seat), **kwargs)
        except Refusal as refusal:
            return refused(refusal)

    return require_POST(seated(read_then_view))


def refused(refusal: Refusal) -> HttpResponse:
    # The sentence may quote a name from the file that is not valid Unicode.
    sentence = refusal.message.encode(errors="replace")
    headers = {"Tabletop-Warning": refusal.code} if refusal.detail.get("overrulable") else {}
    return HttpResponse(sentence, status=422, content_type="text/plain; charset=utf-8", headers=headers)


def require_uploader(request: HttpRequest, seat: Seat) -> None:
    if seat.role == Seat.Role.SPECTATOR:
        raise Refusal("forbidden", "Spectators cannot do that.")
    if request.GET.get("as"):
        raise Refusal(
            "forbidden", "You are viewing the table as someone else. Go back to your own view first."
        )
    rate.check(seat.campaign_id, seat.key)


def _content(request: HttpRequest, seat: Seat) -> bytes:
    require_uploader(request, seat)
    file = request.FILES.get("file")
    if file is None:
        raise Refusal("invalid", "Choose a file.")
    content: bytes = file.read(MOST_BYTES + 1)
    if len(content) > MOST_BYTES:
        raise Refusal("limit", "That file is over the limit of 10 MB.")
    return content


@contextmanager
def keeping(seat: Seat, picture: Encoded) -> Iterator[str]:
    """Yields the picture's name, for a move to use. Spare pictures give up their room only once it has."""
    with keeping_all(seat, [picture]) as (name,):
        yield name
    try:
        erasing.erase_unwanted(seat.campaign_id)
    except Exception:  # The upload has succeeded, and housekeeping tries again.
        logger.exception("Unwanted pictures could not be erased")


@contextmanager
def keeping_all(seat: Seat, pictures: Sequence[Encoded]) -> Iterator[list[str]]:
    """Like `keeping`, for pictures that one move uses together."""
    campaign_id = seat.campaign_id
    with storage.locked(campaign_id), ExitStack() as stored:
        if pictures:
            size = sum(len(picture.full) + len(picture.thumbnail) for picture in pictures)
            Usage(campaign_id, holdings.in_use(campaign_id)).require_room(seat, size, len(pictures))
        yield [stored.enter_context(storage.keeping(campaign_id, seat.key, picture)) for picture in pictures]


def submit(seat: Seat, move: str, /, overrule: Sequence[str] = (), **args: object) -> write.Receipt:
    credential, body = (
        Credential.of(seat),
        {"id": new_key(), "move": move, "args": args, "overrule": [*overrule]},
    )
    return threads.wait_for_writing(lambda: write.submit(credential, body))
