"""Everything that a seat can fetch of notes and links, by the real views."""

import inspect
import io
from zipfile import ZipFile

from django.contrib.auth.models import AnonymousUser
from django.http import Http404
from django.test import RequestFactory

from rules.common.notes.records import Note
from rules.core.view import View
from tabletop.campaigns.models import Seat
from tabletop.screens.notes import export, views


def everything_read(evening, seat, searches):
    row, snapshot = Seat.objects.get(campaign=evening.id, key=seat), evening.snapshot()
    view = View.of(snapshot.game, snapshot.state, snapshot.state.seat(seat))

    def get(handler, query=None, **kwargs):
        request = RequestFactory().get("/", query)
        request.user, request.session = AnonymousUser(), {}
        try:
            return inspect.unwrap(handler)(request, row, **kwargs).content.decode()
        except Http404:
            return "404"

    found = [get(views.here), get(views.found)]
    for words in searches:
        found += [get(views.found, {"q": words}), get(views.suggestions, {"q": words})]
        found += [get(views.found, {"folder": words}).replace(words, ""), get(views.card, {"name": words})]
    # The rest are like these, and each takes a few requests.
    telling = [one for one in snapshot.state.documents.values() if isinstance(one, Note) or any(one.texts)]
    for key in sorted(one.id for one in telling if one.linked_as)[-8:]:
        found += [get(handler, key=key) for handler in (views.card, views.links, views.text)]
    zipped = b"".join(export.pieces(evening.id, view.seat, list(view.state.all(Note))))
    with ZipFile(io.BytesIO(zipped)) as archive:
        return [*found, {name: archive.read(name).decode() for name in archive.namelist()}]
