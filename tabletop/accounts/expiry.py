"""Clearing away old sessions, and what a clock that was ahead has dated in the future."""

from collections.abc import Callable
from datetime import timedelta
from itertools import islice

from axes.models import AccessAttempt
from django.contrib.sessions.models import Session
from django.utils import timezone

from tabletop.accounts.models import Welcome
from tabletop.accounts.sessions import HELD
from tabletop.accounts.setup import WELCOME_LASTS

# Longer than a clock that has the wrong year is out by.
LAPSED_IS_KEPT = timedelta(days=400)
LEEWAY = timedelta(minutes=5)
SESSIONS_A_SWEEP = 500


def sweep(write: Callable[[Callable[[], object]], object]) -> None:
    now = timezone.now()
    lapsed = Session.objects.filter(expire_date__lt=now - LAPSED_IS_KEPT)
    seatless = (session.pk for session in lapsed if not session.get_decoded().get(HELD))
    if keys := list(islice(seatless, SESSIONS_A_SWEEP)):
        write(Session.objects.filter(pk__in=keys).delete)
    # These would keep someone locked out until that day came.
    attempts = AccessAttempt.objects.filter(attempt_time__gt=now + LEEWAY)
    if attempts.exists():
        write(attempts.delete)
    welcomes = Welcome.objects.filter(expires__gt=now + WELCOME_LASTS + LEEWAY)
    if welcomes.exists():
        write(lambda: welcomes.update(expires=now + WELCOME_LASTS))
