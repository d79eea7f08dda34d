"""Setting up an initiative order and reading it as a seat does."""

from rules.common.turns.moves import BeginTurns, EndTurn, SetInitiative
from tests.rules.table import GM


def enter(table, name, initiative=None, *, player=None, hidden=False):
    character = table.pc(name, player) if player else table.npc(name, hidden=hidden)
    if initiative is not None:
        table.play(SetInitiative(initiative=initiative), character=character)
    return character


def begin(table, turns_ended=0):
    table.play(BeginTurns())
    for _ in range(turns_ended):
        table.play(EndTurn())


def order(table, seat=GM):
    """The round and the names, with the active one in brackets: "2: A [B] C"."""
    standings = table.panel("tracker", seat).standings
    names = " ".join(f"[{s.who.name}]" if s.active else s.who.name for s in standings)
    return f"{table.view(seat).state.scene.round}: {names}"


def control(table, name, label, seat=GM):
    standing = next(s for s in table.panel("tracker", seat).standings if s.who.name == name)
    return next((c for c in table.menu(standing.who.character, seat) if c.label == label), None)
