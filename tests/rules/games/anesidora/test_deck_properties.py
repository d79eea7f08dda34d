"""What holds of the Chaos Deck however it is played."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from itertools import permutations
from random import Random

import pytest

from rules.core.characters import Character, Npc
from rules.games.anesidora.game import GAME
from rules.games.anesidora.turns import EndTurn, StartRound
from rules.values.refusal import Refusal
from tests.rules.table import ANA, BEN, CAST, GM, MemoryTable

SEATINGS = (
    CAST,
    (GM, replace(ANA, away=True), BEN),
    (GM, replace(ANA, away=True, lent_to=BEN.id), replace(BEN, stands_in_for=(ANA.id,))),
)


def meddle(table, random):
    """One of the things that can happen to a deck in the middle of a Round."""
    someone, group = random.choice(table.state.all(Character)), random.choice(["", "", "Wolves", "Crew"])
    npc = random.choice(table.state.all(Npc))
    random.choice(
        [
            lambda: table.npc("Extra", {"group": group, "enemy": random.random() < 0.5}),
            lambda: table.pc("Spare", random.choice([GM, ANA, BEN])),
            lambda: table.send("remove_from_scene", character=someone),
            lambda: table.send("add_to_scene", character=someone),
            lambda: table.send(
                "set_status", {"status": random.choice(["active", "fled"])}, character=someone
            ),
            lambda: table.send("set_hidden", {"hidden": not npc.hidden}, character=npc),
            lambda: table.edit(npc, "group", group),
            lambda: table.edit(npc, "enemy", not npc.enemy),
            lambda: table.reseat(*random.choice(SEATINGS)),
            lambda: table.send("undo", {"seq": random.choice(table.commands[-3:]).seq}),
            lambda: table.tap(random.choice(table.panel("tracker").menu[1:] or table.turn().controls)),
            lambda: table.send(
                "add_item", {"document": table.scene.id, "path": "events", "values": {"name": "Storm"}}
            ),
        ]
    )()


def check_the_cards(table):
    scene, present = table.scene, table.state.present(Character)
    if scene.phase == "idle":
        assert scene.cards == ()
        return
    dealt = [c.id for c in present if not (scene.combat and isinstance(c, Npc) and c.enemy)]
    assert sorted(member for card in scene.cards for member in card.members) == sorted(dealt)
    assert sorted(card.id for card in scene.cards if not card.members) == [event.id for event in scene.events]
    assert len({card.id for card in scene.cards}) == len(scene.cards)
    assert len(scene.pile("drawn")) <= 1
    to_act = {member for card in scene.cards if card.pile != "played" for member in card.members}
    assert not to_act & set(scene.finished)
    assert table.turn(GM).controls, "The GM has no way to go on."


@pytest.mark.parametrize("seed", range(12))
def test_every_card_is_always_in_exactly_one_place(seed):
    random, table = Random(seed), MemoryTable(GAME, seed=seed)
    table.pc("Kassandra", ANA), table.pc("Brand", BEN), table.npc("Wolf")
    table.npc("Guide", {"enemy": False})
    for _ in range(120):
        controls = table.turn(GM).controls
        if random.random() < 0.55 and table.scene.phase == "turns":
            table.tap(random.choice(controls))
        else:
            with suppress(Refusal):
                meddle(table, random) if table.scene.phase == "turns" else table.tap(random.choice(controls))
        check_the_cards(table)
    assert sum(posted.event.kind == "card_drawn" for posted in table.log) > 10


def chi_squared(counts, cases):
    expected = counts.total() / len(cases)
    return sum((counts[case] - expected) ** 2 / expected for case in cases)


def test_every_order_of_the_deck_is_equally_likely(table):
    ids = [table.npc(name).id for name in "ABC"]
    orders = Counter()
    for _ in range(300):
        table.play(StartRound())
        table.play(EndTurn())
        orders[
            tuple(card.id for pile in ("played", "drawn", "undrawn") for card in table.scene.pile(pile))
        ] += 1
    # A fair deck passes 20.5 once in a thousand seeds.
    assert chi_squared(orders, list(permutations(ids))) < 20.5


def test_a_late_arrival_is_as_likely_to_be_drawn_as_anyone():
    drawn = Counter()
    for seed in range(150):
        table = MemoryTable(GAME, seed=seed)
        for name in "ABC":
            table.npc(name)
        table.play(StartRound())
        leaver = table.scene.drawn.id
        table.play(EndTurn())
        table.send("remove_from_scene", character=leaver)
        late = table.npc("Late")
        table.play(EndTurn())
        drawn[table.scene.drawn.id == late.id] += 1
    # A fair deck passes 10.8 once in a thousand seeds.
    assert chi_squared(drawn, [True, False]) < 10.8
