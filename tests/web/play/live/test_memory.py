from dataclasses import replace

import pytest

from rules.core.characters import Npc, Pc
from rules.core.state import State
from rules.core.view import View
from rules.registry import GAMES
from rules.values.audience import SHEET, Seat
from tabletop.live.memory import Memory

GAME, BRAM = GAMES["freeform"], Seat("bram", "Bram", "player")
ASH, WOLF = GAME.pc(id="ash", name="Ash", owners=("bram",)), GAME.npc(id="wolf", name="Wolf")
STATE = State({}, (BRAM,)).having([ASH, WOLF, GAME.scene(id="inn", playing=True, cast=[{"id": "wolf"}])])


def view(state=STATE):
    return View.of(GAME, state, BRAM)


def test_nothing_is_worked_out_again_for_a_change_to_what_it_did_not_read():
    memory, runs = Memory(), []

    def heroes(seen):
        runs.append(seen)
        return [pc.name for pc in seen.state.all(Pc)]

    assert memory.recall(view(), heroes) == ["Ash"]
    assert memory.recall(view(STATE.having([WOLF.but(name="Dog")])), heroes) == ["Ash"]
    assert len(runs) == 1


@pytest.mark.parametrize(
    ("work", "after"),
    [
        (lambda seen: seen.character.name, view(STATE.having([ASH.but(name="Oak")]))),
        (lambda seen: len(seen.state.all(Pc)), view(STATE.having([ASH.but(id="oak")]))),
        (lambda seen: seen.state.get(Npc, "wolf"), view(STATE.having([WOLF.but(hidden=True)]))),
        (lambda seen: seen.state.get(Pc, "oak"), view(STATE.having([ASH.but(id="oak")]))),
        (lambda seen: len(seen.state.having([]).documents), view(STATE.without(["wolf"]))),
        (lambda seen: seen.dial("dice", 0, 0, 9), view().turned_to({"dice": "3"})),
        (lambda seen: seen.may(ASH), replace(view(), allowed=frozenset())),
        (lambda seen: seen.knows(WOLF, SHEET), replace(view(), levels={**view().levels, "wolf": SHEET})),
        (lambda seen: seen.state.seats, view(replace(STATE, seats=(replace(BRAM, away=True),)))),
    ],
)
def test_whatever_it_did_read_is_read_again(work, after):
    memory = Memory()
    assert memory.recall(view(), work) == work(view()) != work(after)
    assert memory.recall(after, work) == work(after)


def test_a_changed_copy_of_a_document_is_not_shown_as_the_original_was():
    assert view().state.get(Pc, "ash") is view().state.get(Pc, "ash")
    assert ASH.but(name="Oak").shown(SHEET, None).name == "Oak"
