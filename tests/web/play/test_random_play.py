"""Seeded evenings through the database and the templates, for every registered game."""

import json
import re
from contextlib import suppress
from html.parser import HTMLParser
from random import Random

import pytest

from rules.dice.source import RandomDice
from rules.refusal import Refusal
from rules.registry import GAMES
from tabletop.screens import SCREENS
from tabletop.table import chance, snapshots, write
from tabletop.table.live.feeds import PageFeed
from tabletop.table.snapshots import Ticket
from tests.web.play.clients import command
from tests.web.play.conftest import found, join

MOVES = 40
SECRET = "Lurker"
JUNK = [None, True, -1, 0, 3, 10**20, 0.5, "", "1d6", "name", "<b>", [], [[]], {}, {"name": 1}]


class Buttons(HTMLParser):
    """The commands that one tap sends: a button's own, or its form's."""

    def __init__(self, html):
        super().__init__()
        self.commands, self._form, self._inputs = [], {}, {}
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        named = {attrs["name"]: attrs.get("value")} if "name" in attrs else {}
        if tag == "form":
            self._form, self._inputs = attrs, {}
        elif tag == "input" and (attrs.get("type") != "radio" or "checked" in attrs):
            self._inputs |= named
        elif tag == "button" and "data-move" in attrs and "data-form" not in attrs:
            self._add(attrs, {})
        elif tag == "button" and attrs.get("type") == "submit" and "data-move" in self._form:
            self._add(self._form, self._inputs | named)

    def _add(self, attrs, values):
        args = json.loads(attrs.get("data-args") or "{}") | values
        character = attrs.get("data-character") or None
        self.commands.append(command(attrs["data-move"]) | {"args": args, "character": character})


class Page:
    """Applies frames as a browser would. A card's choices are a part of their own."""

    def __init__(self, bot, screen, document=""):
        self.opened_with = bot, screen, document
        self.feed = PageFeed(
            Ticket.of(bot.seat), 0, bot.seat.campaign.epoch, document, screen=SCREENS[screen]
        )
        self.parts, self.entries = {}, {}
        self.apply(self.feed.catch_up(())[0])

    def apply(self, frames):
        for frame in frames:
            assert self.opened_with[0].seat.is_gm or SECRET not in json.dumps(frame)
            for id in frame.get("gone", ()):
                del self.parts[id]
            for key, held in ("parts", self.parts), ("entries", self.entries):
                held.update({re.search(r'\bid="([^"]+)"', html)[1]: html for html in frame.get(key, ())})

    def shown(self):
        choices = re.compile(r'<[^<]*id="choices-.*', re.DOTALL)
        return self.parts, {id: choices.sub("", html) for id, html in self.entries.items()}


def next_command(random, game, page, ids, secret):
    buttons = Buttons(" ".join([*page.parts.values(), *list(page.entries.values())[-3:]])).commands
    # Revealing the secret would be no leak, and an NPC that attacks reveals itself.
    buttons = [button for button in buttons if button["args"].get("hidden") is not False]
    buttons = [
        button for button in buttons if button["character"] != secret or "target" not in button["args"]
    ]
    # Pressed as often as the rest, these would soon leave an empty table.
    if random.random() < 0.85:
        buttons = [button for button in buttons if button["move"] not in ("undo", "remove_from_scene")]
    if buttons and random.random() < 0.7:
        name = random.choice(sorted({button["move"] for button in buttons}))
        buttons = [button for button in buttons if button["move"] == name]
        return random.choice(buttons) | {"audience": random.choice(["all"] * 10 + ["gm", "blind"])}
    move = random.choice([move for move in game.moves.values() if move.slug != "set_hidden"])
    args = {name: random.choice(JUNK + ids) for name in move.model_fields if random.random() < 0.7}
    return command(move.slug) | {"args": args, "character": random.choice([None, *ids])}


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("slug", GAMES)
def test_nothing_crashes_or_leaks_and_live_equals_reload(slug, seed, monkeypatch):
    random = Random(seed)
    monkeypatch.setattr(chance, "dice", lambda typed: RandomDice(random))
    monkeypatch.setattr(chance, "chooser", lambda campaign: lambda options, occasion: random.choice(options))
    gm = found("Gwen", slug)
    bram, nim, spectator = join(gm, "Bram"), join(gm, "Nim"), join(gm, "Sol", "spectator")
    ids = [bram.make("create_character", "Ash"), nim.make("create_character", "Bo")]
    ids += [gm.make("create_npc", "Wolf"), gm.make("create_npc", "Bear", enter=False)]
    secret = gm.make("create_npc", SECRET, hidden=True)
    gm.play("add_to_scene", character=ids[3], copies=2)
    pages = [Page(bot, "table") for bot in (gm, gm, bram, nim, spectator)]
    pages += [Page(bram, "sheet", ids[0]), Page(gm, "sheet", ids[3]), Page(nim, "sheets")]
    updates = []

    def note(update, **kwargs):
        updates.append(update)

    write.committed.connect(note)
    for _ in range(MOVES * 20):
        if len(updates) == MOVES:
            break
        page = random.choice(pages[:5])
        with suppress(Refusal):
            write.submit(page.feed.ticket, next_command(random, GAMES[slug], page, ids, secret))
            for page in pages:
                page.apply(page.feed.advance(updates[-1], ()))

    assert len(updates) == MOVES
    snapshots.forget()
    for page in pages:
        assert page.shown() == Page(*page.opened_with).shown()
