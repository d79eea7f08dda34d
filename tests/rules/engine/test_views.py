"""Short cuts to a view, and to a game's panels, give what the long way does."""

from dataclasses import replace
from random import Random

import pytest

from rules.common.notes.moves import AddNote
from rules.common.scenes import AddToScene, RemoveFromScene
from rules.common.sheets.creating import SetHidden
from rules.common.turns.moves import BeginTurns
from rules.common.ui.acting import active
from rules.common.ui.targets import marks
from rules.core.characters import Npc
from rules.core.view import View
from rules.registry import GAMES
from rules.values.audience import SHEET
from rules.values.model import altered
from rules.values.refusal import Refusal
from tests.rules.table import ANA, BEN, GM, SPECTATOR, MemoryTable


@pytest.mark.parametrize("slug", GAMES)
def test_a_view_that_follows_an_earlier_one_equals_a_fresh_one(slug):
    table, random = MemoryTable(GAMES[slug]), Random(slug)
    pc, npcs = table.pc("Ash"), [table.npc(name) for name in ("Wolf", "Bear")]
    steps = [
        lambda: table.play(SetHidden(hidden=random.random() < 0.5), character=random.choice(npcs)),
        lambda: table.play(random.choice([RemoveFromScene(), AddToScene()]), character=random.choice(npcs)),
        lambda: table.play(AddNote(name="Clue")),
        lambda: table.send("request_roll", {"characters": [pc.id]}),
        lambda: table.send("roll", {"expression": "1d6"}, character=pc, by=ANA),
        lambda: table.edit(pc, "concept", str(random.random()), by=ANA),
        lambda: table.reseat(GM, replace(ANA, away=random.random() < 0.5), BEN, SPECTATOR),
    ]
    ways = [
        *(
            lambda state, earlier, id=seat.id: View.of(table.game, state, state.seat(id), earlier)
            for seat in (GM, ANA, BEN)
        ),
        lambda state, earlier: View.of_audience(table.game, state, gms=False, earlier=earlier),
    ]
    latest, played = [None] * len(ways), 0
    for _ in range(80):
        try:
            random.choice(steps)()
        except Refusal:
            continue
        played += 1
        for place, view_of in enumerate(ways):
            followed = view_of(table.state, latest[place])
            assert followed == view_of(table.state, None)
            latest[place] = table.state, followed
    assert played > 40


def test_the_active_character_is_the_one_whose_turn_it_is(table, ash):
    assert active(table.view(ANA)) is None
    table.play(BeginTurns())
    assert active(table.view(ANA)) == ash.id


def test_marks_have_the_health_that_the_seat_may_see(table, ash):
    wolf = table.npc("Wolf")
    table.edit(wolf, "hit_points.current", wolf.hit_points.maximum // 2)
    view = table.view(ANA)
    assert not view.knows(view.state.one(Npc), SHEET)
    assert [mark.bar for mark in marks(view, view.character)] == [5]


def test_an_altered_row_is_not_hashed_as_the_original_was(table, ash):
    (row,) = table.panel("tracker").standings
    assert hash(row) == hash(row) == hash(replace(row))
    assert hash(altered(row, active=True)) == hash(replace(row, active=True)) != hash(row)


@pytest.mark.parametrize("slug", ["freeform", "flare-fall"])
def test_the_order_passes_over_a_place_whose_character_is_not_in_the_view(slug):
    table = MemoryTable(GAMES[slug])
    ash, _ = table.pc("Ash"), table.pc("Birch", BEN)
    view = table.view(BEN)
    lineup = table.game.panels["tracker"](view.of_state(view.state.without([ash.id])))
    assert [standing.who.name for standing in lineup.standings] == ["Birch"]
