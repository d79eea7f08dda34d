"""What an audience is shown, whatever the game."""

import pytest

from rules.common.pictures import ShowPortrait
from rules.common.sheets.creating import SetHidden
from rules.core.characters import Grant, Npc
from rules.core.view import View
from rules.registry import GAMES
from rules.ui.cards import Card, Who
from rules.values.audience import PUBLIC, SHEET, Secrecy
from tests.rules.table import ANA, BEN, MemoryTable


@pytest.fixture
def table():
    return MemoryTable(GAMES["freeform"], sample=True)


def test_the_players_stage_has_only_what_every_seat_may_see(table):
    open_book, guarded, spy = table.pc("Ash", ANA), table.pc("Moth", ANA), table.npc("Spy", hidden=True)
    table.state = table.state.having([guarded.but(grants=(Grant(id=BEN.id, access="hidden"),))])
    players, gms = (View.of_audience(table.game, table.state, gms=gms) for gms in (False, True))
    assert [players.levels.get(one.id) for one in (open_book, guarded, spy)] == [SHEET, PUBLIC, None]
    assert not players.allowed
    assert gms.levels[spy.id] == Secrecy.GM


def test_the_gm_shows_a_portrait_only_of_someone_whom_players_see(table):
    edda = table.state.all(Npc)[0]
    card = table.card(table.play(ShowPortrait(), character=edda), ANA)
    assert (card.text, card.who.portrait) == ("The GM shows Edda Crane", edda.portrait)
    with table.refusing("forbidden"):
        table.play(ShowPortrait(), by=ANA, character=edda)
    table.play(SetHidden(hidden=True), character=edda)
    with table.refusing("not_there", "Reveal"):
        table.play(ShowPortrait(), character=edda)
    plain = table.npc("Nobody")
    with table.refusing("not_found", "no portrait"):
        table.play(ShowPortrait(), character=plain)


@pytest.mark.parametrize(
    ("colour", "tone", "shade"),
    [("foe", "good", "bad"), ("foe", "bad", ""), ("foe", "accent", "accent"), ("1", "good", "good")],
)
def test_an_enemys_success_is_never_green(colour, tone, shade):
    assert Card(who=Who(name="Wolf", colour=colour), tone=tone).shade == shade
