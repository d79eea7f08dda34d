"""Clients of the real feeds: a page that applies frames of HTML, and a program that collects events."""

import json
import re
from dataclasses import fields, is_dataclass
from functools import lru_cache
from html.parser import HTMLParser

from django.template.loader import render_to_string

from rules.common.notes.records import Note
from rules.core.commands import Command
from rules.core.view import View
from rules.engine.forms import form_for
from rules.ui.controls import Control
from rules.ui.forms import Field
from rules.values.refusal import Refusal
from tabletop.api import views
from tabletop.display.models import DisplayLink
from tabletop.live.feeds import EventFeed, PageFeed
from tabletop.live.parts import Part
from tabletop.live.patches import Patcher
from tabletop.screens.display.socket import DisplayFeed
from tabletop.screens.registry import SCREENS
from tabletop.screens.shared.log import entries
from tabletop.screens.shared.prompts import choices_id, no_choices
from tests.harness.evening import CAST, GM, SPECTATOR, from_the_database
from tests.harness.patches import Patches

_CHOICES = choices_id("")


class Tab:
    """One open page. `frames` is everything that it was ever sent."""

    def __init__(self, evening, seat, screen="table", document="", dials=None):
        self.evening, self.seat, self.address = evening, seat, (screen, document, dials)
        self.feed = PageFeed(
            evening.credential(seat), 0, "", document, screen=SCREENS[screen], dials=dials or {}
        )
        self.frames, self.parts, self.entries, self.tools = [], {}, {}, []
        self._sending, self._receiving = Patcher(), Patches()
        self.reconnect()

    def __str__(self):
        return f"{CAST[self.seat][0]}'s {self.address}"

    def reconnect(self):
        self._apply(self.feed.catch_up(())[0])

    def follow(self, update):
        self._apply(self.feed.advance(update, ()))
        if self.feed.screen.log:
            cards = entries(update.cards, self.feed.seat(update.snapshot), {})
            self.tools = [*self.tools, *within(tuple(cards), Control)][-12:]

    def reloaded(self):
        with from_the_database():
            return Tab(self.evening, self.seat, *self.address)

    def showing(self, kind):
        return list(within(tuple(self.feed.panels.values()), kind))

    def dials(self):
        """The values that the page's buttons can turn each dial to."""
        found = {}
        for tag in re.findall(r"<[^<>]* data-dial=[^<>]*>", "".join(self.parts.values())):
            attributes = dict(re.findall(r'([\w-]+)="([^"]*)"', tag))
            found.setdefault(attributes["data-dial"], []).append(attributes.get("value", "0"))
        return found

    def _apply(self, frames):
        self.frames += frames
        for frame in frames:
            assert self._receiving.applied(self._sending.shrunk(frame)) == frame, "A patch garbled a part"
            if frame.get("whole"):
                self.parts = {}
            if "log" in frame:
                self.entries = {}
            for id in frame.get("gone", ()):
                del self.parts[id]
            for html in frame.get("parts", ()):
                id, whole = next(iter(elements(html).items()))
                assert whole == html, f"A part must be one element with an id: {html[:200]}"
                self.parts[id] = html
            for html in (frame.get("log", ""), *frame.get("entries", ())):
                for id, entry in elements(html).items():
                    if id.startswith("entry-"):
                        self._place(id, entry)

    def _place(self, id, entry):
        """A card's choices are a part inside it, which either of them can replace."""
        choices = choices_id(id.removeprefix("entry-"))
        if inner := elements(entry).get(choices):
            entry = entry.replace(inner, _CHOICES)
            self.parts[choices] = inner
        self.entries[id] = entry

    def panels(self):
        return {
            id: html
            for id, html in self.parts.items()
            if not (id.startswith(_CHOICES) and html == str(no_choices(id.removeprefix(_CHOICES))))
        }

    def must_equal_a_reload(self):
        fresh = self.reloaded()
        assert self.panels() == fresh.panels(), f"{self} differs from a reload"
        live, loaded = list(self.entries.items()), list(fresh.entries.items())
        if "data-older" in fresh.frames[0].get("log", ""):
            live = live[-len(loaded) :]
        assert live == loaded, f"The log of {self} differs from a reload"


class Program:
    """A client of the JSON socket."""

    def __init__(self, evening, seat):
        self.evening, self.seat = evening, seat
        self.feed, self.frames = EventFeed(evening.credential(seat), 0, None), []
        more = True
        while more:
            frames, more = self.feed.catch_up(())
            self.frames += frames

    def follow(self, update):
        self.frames += self.feed.advance(update, ())

    def state(self):
        """What the API says that this seat may see now."""
        snapshot = self.evening.snapshot()
        view = View.of(snapshot.game, snapshot.state, snapshot.state.seat(self.seat))
        return json.dumps(views.campaign(view), default=vars)

    def must_equal_a_reload(self):
        live = self.state()
        with from_the_database():
            assert self.frames == Program(self.evening, self.seat).frames, "The events differ from a reload"
            assert live == self.state(), "The state differs from a reload"


class SharedScreen:
    """It must learn no more than a spectator."""

    seat = SPECTATOR

    def __init__(self, evening):
        self.feed, self.frames = DisplayFeed.of(DisplayLink.objects.create(campaign_id=evening.id)), []
        self.follow(None)

    def follow(self, update):
        self.frames += self.feed.catch_up(())[0]


def open_everything(evening, seat, documents):
    """Every screen that the seat may open, a sheet for each of `documents`, and the JSON socket."""
    screens = [name for name, screen in SCREENS.items() if seat == GM or not screen.gm_only]
    about = {"scene": evening.snapshot().state.scene.id}
    about["game_page"] = next((page.document for page in evening.snapshot().game.pages), "")
    about["note"] = evening.snapshot().state.all(Note)[-1].id
    tabs = [Tab(evening, seat, name, about.get(name, "")) for name in screens if name != "sheet"]
    tabs += [Tab(evening, seat, "sheet", document) for document in documents]
    evening.tabs += (tabs := [*tabs, Program(evening, seat)])
    return tabs


def form_of(evening, step):
    """The form, with its preview, that the step's sender gets on asking for one with those arguments."""
    try:
        order = Command.read(
            {"id": "-", "move": step.move, "args": step.args, "character": step.character}
        ).order
        snapshot = evening.snapshot()
        view = View.of(snapshot.game, snapshot.state, snapshot.state.seat(step.seat))
        form = form_for(view, order)
        templates = [f"games/{view.game.slug}/forms/{form.move}.html", "fragments/form.html"]
        return render_to_string(templates, {"form": form, "campaign_id": snapshot.campaign})
    except Refusal as refusal:
        return refusal.message


def within(value, kind):
    """Every `Control` or `Field` in a panel's value, whatever shape a game gave it."""
    if isinstance(value, kind):
        yield value
    if isinstance(value, Field):
        yield from within(value.children, kind) if kind is Field else ()
    elif isinstance(value, tuple):
        for item in value:
            if not isinstance(item, str | int):
                yield from within(item, kind)
    elif isinstance(value, Part):
        yield from within(value.values, kind)
    elif is_dataclass(value) and not isinstance(value, Control):
        yield from within(tuple(getattr(value, field.name) for field in fields(value)), kind)


@lru_cache(maxsize=4_096)
def elements(html):
    """The source of each element that has an id, in the order they open."""
    parser = _Elements(html)
    parser.feed(html)
    return parser.found


class _Elements(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.html, self.found, self._open, self._lines = html, {}, [], [0]
        for line in html.split("\n"):
            self._lines.append(self._lines[-1] + len(line) + 1)

    def _here(self):
        line, column = self.getpos()
        return self._lines[line - 1] + column

    def handle_starttag(self, tag, attrs):
        if id := dict(attrs).get("id"):
            self.found[id] = self.get_starttag_text()
        self._open.append((tag, id, self._here()))

    def handle_endtag(self, tag):
        while self._open:
            opened, id, start = self._open.pop()
            if opened == tag:
                if id:
                    self.found[id] = self.html[start : self.html.index(">", self._here()) + 1]
                return
