"""Rounds in which people join, leave, drop and are hidden at random, against the rule worked out afresh."""

from dataclasses import replace
from random import Random

import pytest

from rules.common.scenes import AddToScene, RemoveFromScene
from rules.games.afterhack.combat import Strike
from rules.games.afterhack.countdown import CountDown, JoinCount, NextRound
from rules.games.afterhack.sheet import Sheet
from rules.values.audience import shown_json
from rules.values.refusal import Refusal
from tests.rules.games.afterhack.camp import Camp
from tests.rules.table import ANA, BEN, GM

FAIR_REFUSALS = ("not_there", "already_there", "waiting", "not_your_count", "target_out", "out")


def disturb(table, random, npcs):
    anyone, npc, now = random.choice([table.wren, table.moss, *npcs]), random.choice(npcs), table.scene.now
    unrolled = [entrant.id for entrant in table.scene.entrants if entrant.initiative is None]
    events = [
        lambda: table.play(RemoveFromScene(), character=anyone),
        lambda: table.play(AddToScene(), character=anyone),
        lambda: table.play(AddToScene(), character=npc),
        lambda: table.edit(anyone, "hit_points.current", random.choice([0, 9, 9])),
        lambda: table.hide(npc, hidden=not table[npc].hidden),
        lambda: table.reseat(GM, ANA, replace(BEN, away=random.random() < 0.5)),
        lambda: table.play(Strike(target=anyone), character=now.character),
        *[lambda: table.play(CountDown())] * 3,
        *[lambda: table.play(JoinCount(), character=unrolled[0])] * 2 * bool(unrolled),
        *[lambda: table.tap(table.offers()[0].controls[0])] * 2 * bool(table.offers()),
    ]
    try:
        random.choice(events)()
    except Refusal as refusal:
        if refusal.code not in FAIR_REFUSALS:
            raise


def due(table, had, count):
    """The actions of those who can act, that they have not had and that are not above the count."""
    able = {sheet.id for sheet in table.state.present(Sheet) if sheet.status == "active"}
    actions = [
        (-(-e.initiative * (e.actions - k) // e.actions), e.initiative, -place, -k, e.id)
        for place, e in enumerate(table.scene.entrants)
        if e.initiative and e.id in able
        for k in range(e.actions)
        if (e.id, k) not in had
    ]
    return [(id, -k, its) for its, _, _, k, id in sorted(actions, reverse=True) if its <= count]


@pytest.mark.parametrize("seed", range(8))
def test_the_count_only_falls_skips_nobody_repeats_nothing_and_shows_nobody_hidden(seed):
    table, random = Camp(seed=seed), Random(seed)
    npcs = [table.raider, *(table.npc(f"Dog {n}", {"attributes.deftness": 2 * n}).id for n in (2, 3))]
    called = 0
    for _ in range(70):
        if table.scene.now is None:
            table.play(AddToScene(), character=table.wren)
            table.edit(table.wren, "hit_points.current", 9)
            table.play(NextRound())
            had, count = set(), 99
        else:
            was, untouched = table.scene.now, not any(e.taken for e in table.scene.entrants)
            count, played = was.count, len(table.commands)
            disturb(table, random, npcs)
            if untouched and any(c.order.move == "join_count" for c in table.commands[played:]):
                count = 99
            elif table.scene.now == was:
                count = None
            elif (entrant := table.scene.entrant(was.character)) and entrant.taken > was.action:
                had.add((was.character, was.action))
            # An NPC that leaves the scene comes back as a newcomer.
            had = {(id, k) for id, k in had if table.scene.entrant(id)}
        now = table.scene.now
        if count is not None:
            assert ([(now.character, now.action, now.count)] if now else []) == due(table, had, count)[:1]
            called += 1
        if now and not table.offers():
            assert (now.character, now.action, now.count) in due(table, had, now.count)
            assert table.scene.is_up(now.character)
        seen = str(shown_json(table.view(ANA).state.scene))
        assert not any(table[npc].hidden and npc in seen for npc in npcs)
    assert called > 10
