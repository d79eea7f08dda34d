"""A harness that cannot fail proves nothing, so each must catch a fault of its kind."""

from dataclasses import replace

import pytest

from rules.common import editing, true_names
from rules.common import links as mentions
from rules.common.cards.records import Hand
from rules.common.links import Mentioning
from rules.common.notes import records
from rules.common.notes.records import Note
from rules.common.turns.initiative import OrderedScene
from rules.core import party_map
from rules.core.characters import Npc
from rules.core.events import Event
from rules.core.table import Table
from rules.engine import blind, changes
from rules.maps import tiles
from rules.maps.sketches import Sketch
from rules.maps.walls import Wall
from rules.registry import GAMES
from rules.ui.controls import Turn
from rules.values import links
from rules.values.audience import GMS, PUBLIC, Guarded, Secrecy
from rules.values.refusal import Refusal
from tabletop.live import stages, watching
from tabletop.screens.notes import finding
from tabletop.screens.sheets import rail
from tabletop.table import journal, write
from tests.harness import checks, fair_play, own_games

GAME = next(iter(GAMES.values()))


def caught(check, saying, error=AssertionError, game=GAME):
    def play():
        # Any new move changes how a seed plays out, so no single evening is sure to meet the fault.
        for seed in (2, 3, 1, 4, 5, 6, 7, 8):
            check(game, seed, 200)

    with pytest.raises(error, match=saying):
        play()


def without_warnings_of_true_names(monkeypatch):
    """They would stop some faults before the harness saw them."""
    monkeypatch.setattr(true_names, "_watched", lambda table: ())


def test_a_card_that_is_not_pushed_again_when_it_changes(monkeypatch):
    cards = journal._cards

    def new_only(before, steps, events):
        return {key: card for key, card in cards(before, steps, events).items() if card[0].seq > before.seq}

    monkeypatch.setattr(journal, "_cards", new_only)
    caught(checks.live_equals_reload, "differs from a reload")


def test_a_view_that_keeps_the_gms_fields(monkeypatch):
    at_level = Guarded.at_level
    monkeypatch.setattr(Guarded, "at_level", lambda value, level: at_level(value, Secrecy.GM))
    without_warnings_of_true_names(monkeypatch)
    caught(checks.nothing_leaks, "(gives away|depends on) a secret")


@pytest.mark.parametrize(
    ("module", "name", "faulty"),
    [
        (links, "without_passages", str),
        (records, "without_targets", str),
        (links, "without_targets", str),
        (links, "alias_for", lambda link, aliases: ""),
        (mentions, "alias_for", lambda link, aliases: ""),
        (Note, "veiled", lambda note, aliases, targets=False: note),
        (Mentioning, "seen_by", Event.seen_by),
        (finding, "_hit", lambda reader, note, words: finding.Hit(note.id, note.name, "", "")),
    ],
    ids=["passage", "target", "target on a sheet", "alias", "alias in chat", "folder", "chat link", "search"],
)
def test_a_secret_that_is_left_in_what_players_read(monkeypatch, module, name, faulty):
    monkeypatch.setattr(module, name, faulty)
    without_warnings_of_true_names(monkeypatch)
    caught(checks.nothing_leaks, "(gives away|depends on) a secret")


def test_a_hand_that_everyone_sees(monkeypatch):
    monkeypatch.setattr(Hand, "clearance", lambda hand, seat, state: PUBLIC)
    caught(own_games.cards_keep_their_places, "is sent the cards")


def test_a_stage_that_is_shared_between_the_gms_and_the_players(monkeypatch):
    stage_of = stages.stage_of
    monkeypatch.setattr(
        stages, "stage_of", lambda campaign, document, gms: stage_of(campaign, document, gms=True)
    )
    caught(checks.nothing_leaks, "gives away a secret")


def test_a_memory_that_misses_a_changed_field(monkeypatch):
    monkeypatch.setattr(watching, "_fields_changed", lambda old, new, read: ())
    caught(checks.live_equals_reload, "differs from a reload")


def test_a_hidden_npc_that_is_listed(monkeypatch):
    monkeypatch.setattr(Npc, "clearance", lambda npc, seat, state: PUBLIC)
    caught(checks.nothing_leaks, "gives away a secret")


def test_walls_that_are_sent_without_being_seen(monkeypatch):
    seen = party_map._seen

    def with_every_wall(picture, size, known, solid):
        found, _, name = seen(picture, size, known, solid)
        return found, seen(picture, size, tuple(tiles.everything(size).items()), solid)[1], name

    monkeypatch.setattr(party_map, "_seen", with_every_wall)
    caught(checks.nothing_leaks_through_walls, "depends on a secret")


def test_a_secret_door_that_looks_like_a_door(monkeypatch):
    monkeypatch.setattr(Wall, "looks_like_a_door", property(lambda wall: wall.door))
    caught(checks.nothing_leaks_through_walls, "depends on a secret")


def test_a_drawing_that_shows_through_the_fog(monkeypatch):
    monkeypatch.setattr(Sketch, "for_the_party", lambda sketch, known: None if sketch.secret else sketch)
    caught(checks.nothing_leaks_through_walls, "gives away a secret")


def test_a_blind_roll_that_tells_its_roller_the_faces(monkeypatch):
    emit = Table.emit

    def telling(table, event, **how):
        if isinstance(event, blind.RolledBlind):
            event = event.but(who=event.who.but(name=str(table.dice.faces)))
        return emit(table, event, **how)

    monkeypatch.setattr(Table, "emit", telling)
    caught(checks.nothing_leaks, "depends on a secret")


def test_a_move_that_trusts_its_arguments(monkeypatch):
    monkeypatch.setattr(editing, "locate", lambda fields, path: fields.find(path))
    caught(checks.nothing_crashes, "NoneType", AttributeError)


def test_a_refusal_that_comes_after_saving(monkeypatch):
    submit = write.submit

    def regretful(credential, body):
        receipt = submit(credential, body)
        if any(event.posted.audience == GMS and event.is_roll for event in receipt.events):
            raise Refusal("late", "Too late.")
        return receipt

    monkeypatch.setattr(write, "submit", regretful)
    caught(checks.nothing_crashes, "A refusal changed something")


def test_an_undo_that_forgets_single_fields(monkeypatch):
    reverse = changes.reverse

    def forgetful(tree, change):
        return reverse(tree, change if len(change.path) != 2 else change.but(before=change.after))

    monkeypatch.setattr(changes, "reverse", forgetful)
    caught(checks.undo_restores, "did not restore")


def test_a_button_that_is_always_refused(monkeypatch):
    monkeypatch.setattr(rail, "leaves_no_owner", lambda *_: False)
    caught(fair_play.buttons_are_accepted, "Offered, then refused")


def test_a_turn_that_is_called_yours_whoever_has_it():
    game = replace(GAMES["infinity"], turn=lambda view: Turn("Ash", yours=True))
    caught(fair_play.your_turn_is_true, "can do nothing", game=game)


def test_an_order_that_goes_by_position(monkeypatch):
    monkeypatch.setattr(OrderedScene, "_having_acted", lambda scene, acted: scene.but(acted=None))
    caught(fair_play.everyone_acts_once, "assert", game=GAMES["freeform"])


def test_a_reveal_that_forgets_the_consequences(monkeypatch):
    monkeypatch.setattr(blind, "_play_again", blind._post_as_it_was)
    caught(fair_play.ways_of_rolling_agree, "leaves another state")
