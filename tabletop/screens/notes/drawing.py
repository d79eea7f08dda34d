"""A text for one reader, with its links, rolls, pictures, handouts and GM-only passages."""

import re
from functools import cached_property

from django.template.loader import render_to_string
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString

from rules.common.chat import is_a_link
from rules.common.notes.records import Body, Note
from rules.common.rolling import Roll
from rules.core.documents import Document
from rules.core.links import as_read, name_for
from rules.core.view import View
from rules.dice.checks import fault_in
from rules.ui.controls import button
from rules.values.links import Link, links_in, replace_links
from rules.values.passages import Passage, passages_in
from tabletop.screens.notes import markdown
from tabletop.screens.notes.markdown import Filling, slot, without_slots
from tabletop.screens.notes.panels import Label, label
from tabletop.screens.notes.reader import Reader
from tabletop.screens.shared.tags import control, icon, link_to, picture_url

# Checking a roll is slow, so any after this many different ones stay as they were typed.
MOST_ROLLS = 100
# And any passage after this many is plain text, and any handout has no card.
MOST_PASSAGES = 200
MOST_CARDS = 100
# What Obsidian puts after a paragraph that a link leads to.
_BLOCK_NAME = re.compile(r"(?:^| )\^[a-zA-Z0-9-]++$", re.MULTILINE)
_A_DIE = re.compile(r"d[0-9%f(]", re.IGNORECASE)


def pointer(reader: Reader, document: Document) -> SafeString:
    return link_to(document.id, document.linked_as, name_for(reader.seat, document), reader.address(document))


class Drawing:
    """Of the texts of one note, character or scene."""

    def __init__(self, reader: Reader, source: Document, *, handouts: bool = True) -> None:
        self.reader, self.source = reader, source
        self._directory = reader.directory(links_in(*reader.texts(source)))
        body = reader.state.documents[source.body] if isinstance(source, Note) else None
        self._body = as_read(reader.state, reader.seat, body) if body else None
        self._offers_handouts = handouts and reader.seat.is_gm
        self._slots: list[Link | Passage] = []
        self._rolls: set[str] = set()
        self._passages = 0
        self._blocks: set[Passage] = set()
        # The notes that it has linked to, those whose card follows this block, and those that have one.
        self._notes: dict[str, None] = {}
        self._due: list[str] = []
        self._carded: set[str] = set()

    @cached_property
    def _view(self) -> View:
        return self.reader.view()

    def html(self, text: str, *, hides: bool = True) -> SafeString:
        """`text` is as the reader may read it. Unless it `hides`, a passage in it is ordinary text."""
        text, pieces, done, last = _BLOCK_NAME.sub("", without_slots(text)), [], 0, ""
        for passage in passages_in(text) if hides and self.reader.seat.is_gm else ():
            gap = "\n\n" if _stands_alone(passage, text) else ""
            self._blocks.update([passage] if gap else [])
            if passage.is_front_matter:
                last = f"\n\n{self._slot(passage)}"
            else:
                pieces += [self._slotted(text[done : passage.start]), gap, self._slot(passage), gap]
            done = passage.end
        slotted = "".join([*pieces, self._slotted(text[done:]), last]).lstrip("\n")
        # The title is already above it.
        slotted = slotted.removeprefix(f"# {self.source.caption}\n")
        return markdown.rendered(slotted, self._fill, self._cards)

    def other_notes(self) -> list[Label]:
        """Those that it links to and has no card for, if the reader can show them."""
        labels = (self._label(id) for id in self._notes if id not in self._carded)
        return [one for one in labels if one.show]

    def _label(self, id: str) -> Label:
        return label(self._view, self._view.state.needed(Note, id))

    def _slot(self, what: Link | Passage) -> str:
        self._slots.append(what)
        return slot(len(self._slots) - 1)

    def _slotted(self, text: str) -> str:
        return replace_links(text, self._slot)

    def _fill(self, number: int) -> Filling:
        what = self._slots[number]
        if isinstance(what, Passage):
            return self._passage(what)
        if what.is_picture:
            return self._picture(what)
        if not is_a_link(what.target, self._directory, self.source) and not what.words:
            return self._roll(what.target)
        target = self._directory.find(what, self.source)
        words = self._directory.words(what, target)
        if target is None:
            return Filling(escape(words), words)
        has_room = self._offers_handouts and len(self._notes) < MOST_CARDS
        if isinstance(target, Note) and target.id != self.source.id and has_room:
            self._notes[target.id] = None
            # Show sends a whole note, which is more than a part of one that is embedded.
            if (
                (what.embed and "#" not in what.target)
                or target.picture
                or target.shared
                or "handout" in target.folder.lower()
            ):
                self._due.append(target.id)
        return Filling(link_to(target.id, target.linked_as, words, self.reader.address(target)), words)

    def _cards(self) -> str:
        due, self._due = [id for id in dict.fromkeys(self._due) if id not in self._carded], []
        self._carded.update(due)
        cards = ({"note": self._label(id), "campaign": self.reader.campaign} for id in due)
        return "".join(render_to_string("notes/handout_card.html", card) for card in cards)

    def _roll(self, expression: str) -> Filling:
        typed = f"[[{expression}]]"
        if len(self._rolls) < MOST_ROLLS:
            self._rolls.add(expression)
        if expression not in self._rolls or not _A_DIE.search(expression) or fault_in(expression):
            return Filling(escape(typed), typed)
        if self.reader.seat.role == "spectator":
            return Filling(escape(expression), typed)
        return Filling(
            control(button(expression, Roll(expression=expression), icon="roll"), "inline-roll"), typed
        )

    def _picture(self, link: Link) -> Filling:
        name = self._body.picture_for(link) if isinstance(self._body, Body) else ""
        if not (name and self._body):
            return Filling(format_html('<span class="note">Missing picture: {}</span>', link.name), link.name)
        # Words that are only a number give a width, and describe nothing.
        words = "A picture" if re.fullmatch("[0-9x]*", link.words) else link.words
        image = '<img src="{0}" alt="{1}" loading="lazy">'
        html = f'<a class="note-picture" href="{{0}}" target="_blank" rel="noopener">{image}</a>'
        return Filling(format_html(html, picture_url(self._body.id, name), words), words)

    def _passage(self, passage: Passage) -> Filling:
        text = f"%% {passage.words} %%"
        self._passages += 1
        if self._passages > MOST_PASSAGES and not passage.is_front_matter:
            return Filling(f'<span class="aside">{escape(text)}</span>', text)
        if passage.is_front_matter:
            return Filling(render_to_string("notes/front_matter.html", {"text": passage.words}), text, True)
        if passage in self._blocks:
            inside = markdown.rendered(self._slotted(passage.words), self._fill)
            return Filling(render_to_string("notes/passage.html", {"html": inside}), text, True)
        words = markdown.rendered(self._slotted(" ".join(passage.words.split())), self._fill)
        inline = (
            words.strip().removeprefix("<p>").removesuffix("</p>")
            if words.startswith("<p>")
            else escape(text)
        )
        return Filling(f'<span class="aside" title="Only GMs see this">{icon("hidden")}{inline}</span>', text)


def _stands_alone(passage: Passage, text: str) -> bool:
    return text[passage.start - 1 : passage.start] in ("", "\n") and text[passage.end : passage.end + 1] in (
        "",
        "\n",
    )
