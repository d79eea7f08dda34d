import gc
import weakref
from dataclasses import replace

import pytest

from rules.core.characters import Character, Npc, Pc
from rules.core.state import State
from rules.core.view import View
from rules.registry import GAMES
from rules.values.audience import SHEET, Seat
from tabletop.live import memory as memories
from tabletop.live.memory import Memory

GAME, BRAM = GAMES["freeform"], Seat("bram", "Bram", "player")
ASH, WOLF = GAME.pc(id="ash", name="Ash", owners=("bram",)), GAME.npc(id="wolf", name="Wolf")
INN = GAME.scene(id="inn", playing=True, cast=[{"id": "wolf"}], order=[{"id": "ash"}, {"id": "wolf"}])
STATE = State({}, (BRAM,)).having([ASH, WOLF, INN])


def view(*changed, state=STATE):
    return View.of(GAME, state.having(changed), BRAM)


def runs_of(work, *views):
    """How often it is worked out, as one memory turns to each view."""
    memory, runs = Memory(), []

    def counted(seen):
        runs.append(seen)
        return work(seen)

    for each in views:
        assert memory.turn_to(each).recall(counted) == work(each)
    return len(runs)


def names(seen):
    return tuple(one.name for one in seen.state.present(Character))


def test_a_change_to_a_document_that_it_did_not_read_costs_nothing():
    assert runs_of(lambda seen: seen.character.name, view(), view(WOLF.but(name="Dog"))) == 1


def test_nor_does_a_change_to_a_field_that_it_did_not_read():
    assert runs_of(names, view(), view(ASH.but(concept="Ranger")), view(INN.but(name="The mill"))) == 1


def test_nor_does_a_change_to_another_item_of_a_list():
    def initiative(seen):
        return seen.state.scene.by_id("order")["ash"].initiative

    assert runs_of(initiative, view(), view(INN.placing("wolf", 3))) == 1
    assert runs_of(initiative, view(), view(INN.placing("ash", 3))) == 2


def test_nor_does_a_part_that_is_worked_out_again_and_comes_out_the_same():
    def initial(seen):
        return seen.character.name[0]

    def greeting(seen):
        return f"Hail, {seen.recall(initial)}"

    assert runs_of(greeting, view(), view(ASH.but(name="Alder"))) == 1
    assert runs_of(greeting, view(), view(ASH.but(name="Oak"))) == 2


@pytest.mark.parametrize(
    ("work", "after"),
    [
        (lambda seen: seen.character.name, view(ASH.but(name="Oak"))),
        (lambda seen: len(seen.state.all(Pc)), view(ASH.but(id="oak"))),
        (lambda seen: seen.state.get(Npc, "wolf"), view(WOLF.but(hidden=True))),
        (lambda seen: seen.state.get(Pc, "oak"), view(ASH.but(id="oak"))),
        (lambda seen: len(seen.state.having([]).documents), view(state=STATE.without(["wolf"]))),
        (lambda seen: seen.dial("dice", 0, 0, 9), view().turned_to({"dice": "3"})),
        (lambda seen: seen.may(ASH), replace(view(), allowed=frozenset())),
        (lambda seen: seen.knows(WOLF, SHEET), replace(view(), levels={**view().levels, "wolf": SHEET})),
        (lambda seen: seen.state.seats, view(state=replace(STATE, seats=(replace(BRAM, away=True),)))),
        (names, view(WOLF.but(status="fled"))),
        (lambda seen: len(seen.playable), view(ASH.but(owners=()))),
        (lambda seen: seen.state.scene.has("wolf"), view(INN.but(cast=()))),
        (lambda seen: seen.character.but(name="Oak").concept, view(ASH.but(concept="Ranger"))),
        (lambda seen: seen.character.model_dump_json(), view(ASH.but(concept="Ranger"))),
        # A template may read any field of a document that it is handed.
        (lambda seen: (seen.character,), view(ASH.but(concept="Ranger"))),
    ],
)
def test_whatever_it_did_read_is_read_again(work, after):
    assert work(view()) != work(after)
    assert runs_of(work, view(), after) == 2


def test_results_that_nobody_asks_for_any_more_do_not_pile_up():
    memory = Memory()
    for number in range(20 * memories.SPARE):
        memory.turn_to(view()).recall(lambda seen, number: number, number)
    assert len(memory._results) <= 4 * memories.SPARE


def test_a_memory_is_freed_without_waiting_for_a_collection():
    memory = Memory()
    memory.turn_to(view()).recall(names)
    watcher = weakref.ref(memory._watcher)
    gc.disable()
    try:
        del memory
        assert watcher() is None
    finally:
        gc.enable()


def test_a_changed_copy_of_a_document_is_not_shown_as_the_original_was():
    assert view().state.get(Pc, "ash") is view().state.get(Pc, "ash")
    assert ASH.but(name="Oak").shown(SHEET, None).name == "Oak"
