"""Django's sessions, but a guest's seat does not lapse by the server's clock, which may be wrong."""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib.auth import BACKEND_SESSION_KEY, HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.utils import timezone

# In the session: {campaign id: [seat key, generation]}.
HELD = "seats"
RENEWED_AFTER = timedelta(days=30)


# The name of the class is part of every session's signature.
class SessionStore(db.SessionStore):
    # Its cookie should be sent again, or a guest who plays every week would lose their seat after a year.
    is_aging = False

    def load(self) -> dict[str, Any]:
        """A sign-in lapses as usual. The cookie stays, so that it works again if the clock is put back."""
        row = Session.objects.filter(pk=self.session_key).first() if self.session_key else None
        if row is None:
            self._session_key = None
            return {}
        data, left = self.decode(row.session_data), row.expire_date - timezone.now()
        self.is_aging = HELD in data and left < timedelta(seconds=settings.SESSION_COOKIE_AGE) - RENEWED_AFTER
        if left <= timedelta():
            for key in (SESSION_KEY, BACKEND_SESSION_KEY, HASH_SESSION_KEY):
                data.pop(key, None)
        return data
