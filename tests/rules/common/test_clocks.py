from rules.common.clocks import MOST_CLOCKS, AddClock, ChangeClock, Clock, RemoveClock, TickClock
from rules.registry import GAMES
from tests.rules.table import ANA, MemoryTable, refused


def started(**settings):
    table = MemoryTable(GAMES["freeform"])
    table.play(AddClock(name="The hull wakes", segments=4, **settings))
    return table, table.state.one(Clock).id


def test_a_clock_fills_to_its_end_and_no_further_and_a_tick_can_be_undone():
    table, clock = started()
    table.play(TickClock(clock=clock, amount=3))
    last = table.play(TickClock(clock=clock, amount=3))
    assert last.told(ANA) == ["The hull wakes: 3 → 4 of 4. It is full."]
    table.undo(last)
    assert table[clock].filled == 3
    table.play(ChangeClock(clock=clock, segments=2))
    assert table[clock].filled == 2


def test_players_learn_nothing_of_a_hidden_clock_until_it_is_shown():
    table, clock = started(hidden=True)
    table.play(TickClock(clock=clock))
    table.undo(table.play(RemoveClock(clock=clock)))
    assert "hull" not in table.received(ANA)
    assert table.play(ChangeClock(clock=clock, hidden=False)).told(ANA) == ["The hull wakes: 1 of 4"]


def test_only_a_gm_moves_a_clock():
    table, clock = started()
    with refused("forbidden"):
        table.play(TickClock(clock=clock), by=ANA)


def test_a_clock_stops_at_empty_and_a_campaign_has_only_so_many(table):
    for _ in range(MOST_CLOCKS):
        table.send("add_clock", {"name": "Dawn"})
    with refused("limit"):
        table.send("add_clock", {"name": "Dusk"})
    clock = table.state.one(Clock)
    assert table.send("tick_clock", {"clock": clock.id, "amount": -1}).told() == ["Nothing changed."]
    with refused("forbidden", "Dawn is not yours"):
        table.send("set_picture", {"document": clock.id}, by=ANA)
