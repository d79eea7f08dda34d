"""Finding documents that are not at hand: by their names, by their links and by their words."""

from collections.abc import Collection, Iterable

from django.db.models import Q, QuerySet

from rules.common.notes.records import Body, Note
from rules.core.documents import Document
from rules.core.links import key_of, keys_in
from rules.core.state import State
from rules.values.links import without_targets
from rules.values.passages import without_passages
from rules.values.words import folded
from tabletop.table import statements
from tabletop.table.models import IndexEntry

# No database takes any number of values in one query.
_AT_ONCE = 500


def columns_of(document: Document) -> dict[str, str] | None:
    """None for a document that has nothing to be found by."""
    name, links = key_of(document), keys_in(document)
    if not (name or links or isinstance(document, Body)):
        return None
    return {
        "key": document.id,
        "subject": document.subject,
        "kind": document.kind,
        "name": name,
        "links": "".join(f"\n{link}" for link in links) + "\n",
        "text": _words(document.text) if isinstance(document, Body) else "",
    }


def _words(text: str) -> str:
    """Each once, as GMs or players read them. A search then checks the text that its own reader is given."""
    both = folded(text), folded(without_targets(without_passages(text)))
    return " ".join(dict.fromkeys(" ".join(both).split()))


def update(campaign_id: str, before: State, after: State, keys: Iterable[str]) -> None:
    stale, rows = [], []
    for key in keys:
        old, new = before.documents.get(key), after.documents.get(key)
        # Most changes are to numbers, and cost nothing here.
        if old and new and (old.caption, old.texts) == (new.caption, new.texts):
            continue
        if old and (key_of(old) or old.texts):
            stale.append(key)
        if new and (columns := columns_of(new)):
            rows.append({"campaign_id": campaign_id, **columns})
    statements.delete(IndexEntry, campaign_id, stale)
    statements.insert(IndexEntry, rows)


def entries(campaign_id: str) -> QuerySet[IndexEntry]:
    return IndexEntry.objects.filter(campaign_id=campaign_id)


def named(campaign_id: str, names: Collection[str]) -> list[str]:
    """The keys of the documents that have, or had, any of these folded names."""
    wanted, keys = list(names), entries(campaign_id).values_list("key", flat=True)
    batches = (wanted[start : start + _AT_ONCE] for start in range(0, len(wanted), _AT_ONCE))
    return [key for batch in batches for key in keys.filter(name__in=batch)]


def linking_to(campaign_id: str, *names: str) -> QuerySet[IndexEntry]:
    either = Q(*(("links__contains", f"\n{name}\n") for name in names), _connector=Q.OR)
    return entries(campaign_id).filter(either)


def notes_with(campaign_id: str, words: Collection[str]) -> list[QuerySet[IndexEntry]]:
    """The texts of the notes that have every word: first any with one in the title, then the rest."""
    titles, texts = (entries(campaign_id).filter(kind=kind.kind) for kind in (Note, Body))
    titled = Q()
    for word in words:
        keys = titles.filter(name__contains=word).values("key")
        in_the_title = Q(subject__in=keys) if keys.exists() else Q()
        texts, titled = texts.filter(Q(text__contains=word) | in_the_title), titled | in_the_title
    return [texts.filter(titled), texts.exclude(titled)] if titled else [texts]
