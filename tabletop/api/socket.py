"""The socket of a program, which is known by its token."""

from django.http import Http404, QueryDict

from tabletop.campaigns.access import seat_for_token
from tabletop.hosting.addresses import is_allowed_host
from tabletop.live.feeds import EventFeed
from tabletop.live.sockets import TableSocket, event_number
from tabletop.table.snapshots import Credential


class ApiSocket(TableSocket):
    def admit(self, campaign_id: str, query: QueryDict) -> EventFeed:
        scheme, _, token = self.header(b"authorization").partition(" ")
        if scheme.lower() != "bearer" or not is_allowed_host(self.header(b"host")):
            raise Http404
        credential = Credential.of(seat_for_token(token.strip(), campaign_id))
        return EventFeed(credential, event_number(query.get("after")), query.get("epoch") or None)
