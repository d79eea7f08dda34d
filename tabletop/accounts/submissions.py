"""A form that is posted twice, as by a double click, makes one thing, and both posts are told of it."""

import json
from collections.abc import Callable
from datetime import datetime, timedelta

from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from tabletop.accounts.models import Submission

REMEMBERED = timedelta(minutes=2)


def once(request: HttpRequest, make: Callable[[], object]) -> str:
    """The key that `make` returns, or that it returned for an earlier post of the same form."""
    if (key := _key(request)) is None:
        return str(make())
    with transaction.atomic():
        Submission.objects.exclude(created__range=_recently()).delete()
        # The second of two posts at once waits here for the first to commit.
        submission, is_new = Submission.objects.get_or_create(key=key)
        if is_new:
            submission.made = str(make())
            submission.save(update_fields=["made"])
    return submission.made


def already_made(request: HttpRequest) -> str | None:
    recent = Submission.objects.filter(key=_key(request), created__range=_recently())
    return recent.values_list("made", flat=True).first()


def _recently() -> tuple[datetime, datetime]:
    """Not far in the future either, where a wrong clock may have put one."""
    now = timezone.now()
    return now - REMEMBERED, now + REMEMBERED


def _key(request: HttpRequest) -> str | None:
    """Django masks the CSRF token anew for each page, so it tells a repeat from a form filled in afresh."""
    if "csrfmiddlewaretoken" not in request.POST:
        return None
    posted = json.dumps([request.path, sorted(request.POST.lists())])
    return salted_hmac(__name__, posted, algorithm="sha256").hexdigest()
