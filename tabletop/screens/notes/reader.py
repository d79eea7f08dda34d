"""One seat reading texts: loading what their links lead to, and what links to a document."""

from collections.abc import Iterable, Iterator
from itertools import islice

from django.urls import reverse

from rules.common.notes.records import Note
from rules.core.documents import Document
from rules.core.links import Directory, Renamed, as_read, name_for
from rules.core.state import State
from rules.core.view import View
from rules.values.audience import Seat
from rules.values.links import Link, links_in
from rules.values.words import folded
from tabletop.table import index, store
from tabletop.table.models import Record
from tabletop.table.snapshots import Snapshot

MOST_BACKLINKS = 100
# How many documents are loaded at a time, where only the first few may be needed.
BATCH = 31


class Reader:
    """Use inside `snapshots.reading`."""

    def __init__(self, snapshot: Snapshot, seat: Seat) -> None:
        self.game, self.campaign, self.seat = snapshot.game, snapshot.campaign, seat
        self.state: State = snapshot.state

    def load(self, ids: Iterable[str]) -> None:
        """Without what they refer to."""
        self.state = store.adding(self.game, self.campaign, self.state, ids)

    def view(self) -> View:
        """Of all that has been loaded so far."""
        return View.of(self.game, self.state, self.seat)

    def seen(self, ids: Iterable[str]) -> Iterator[list[Document]]:
        """Those that the seat may see, a few at a time, each with its text loaded."""
        left = iter(ids)
        while some := list(islice(left, BATCH)):
            self.load(some)
            found = [self.state.documents[id] for id in some if self.state.sees(self.seat, id)]
            self.load(one.body for one in found if isinstance(one, Note))
            yield found

    def texts(self, document: Document) -> tuple[str, ...]:
        """As the seat may read them, but with the targets of their links."""
        holder = self.state.documents[document.body] if isinstance(document, Note) else document
        read = as_read(self.state, self.seat, holder)
        return read.texts if read else ()

    def directory(self, links: Iterable[Link]) -> Directory:
        found = Directory(
            self.state, self.seat, links, lambda names: store.named(self.game, self.campaign, names)
        )
        self.state = found.state
        return found

    def linked_from(self, document: Document) -> list[Document]:
        links = links_in(*self.texts(document))
        directory = self.directory(links)
        targets = (directory.find(link, document) for link in links)
        return list({one.id: one for one in targets if one and one.id != document.id}.values())

    def linking_to(self, target: Document) -> list[Document]:
        """One more than the limit, if there are more."""
        renames = Record.objects.filter(campaign_id=self.campaign, kind=Renamed.kind, data__target=target.id)
        own = (target.caption, name_for(self.seat, target), getattr(target, "true_name", ""))
        names = {
            folded(name) for name in (*own, *renames.values_list("name", flat=True)[:MOST_BACKLINKS]) if name
        }
        entries = index.linking_to(self.campaign, *names).exclude(subject=target.id).order_by("subject")
        batches = self.seen(list(entries.values_list("subject", flat=True)))
        found = (one for batch in batches for one in self._leading_to(target, names, batch))
        return list(islice(found, MOST_BACKLINKS + 1))

    def _leading_to(self, target: Document, names: set[str], sources: list[Document]) -> Iterator[Document]:
        links = {
            one.id: [link for link in links_in(*self.texts(one)) if names & {*link.keys}] for one in sources
        }
        directory = self.directory(link for some in links.values() for link in some)
        for source in (one for one in sources if one.linked_as):
            if any(
                (found := directory.find(link, source)) and found.id == target.id for link in links[source.id]
            ):
                yield source

    def address(self, document: Document) -> str:
        """The page that it has to itself."""
        match document.linked_as:
            case "note":
                return reverse("notes:note", args=[self.campaign, document.id])
            case "character":
                return reverse("sheets:sheet", args=[self.campaign, document.id])
            case "scene" if self.seat.is_gm:
                return reverse("dashboard:scene", args=[self.campaign, document.id])
            case "table":
                return reverse("roll_tables:list", args=[self.campaign])
        return reverse("table:table", args=[self.campaign])
