"""In fights laid out and played at random, the board offers just what the moves allow."""

from copy import copy
from random import Random

import pytest

from rules.games.anesidora.attacks import Attack
from rules.games.anesidora.enemies import NpcAttack
from rules.games.anesidora.faces import Pool
from rules.games.anesidora.fate_rolls import chance_hint
from rules.games.anesidora.movement import LinkZones, MoveToZone
from rules.games.anesidora.turns import EndTurn, StartRound
from rules.values.refusal import Refusal
from tests.rules.games.anesidora.fight import Fight
from tests.rules.table import ANA, GM


def tried(fight, move, character, by=ANA):
    """What the move would report, or None if it is refused. The fight stays as it is."""
    trial = copy(fight)
    trial.log, trial.commands = list(fight.log), []
    try:
        return trial.play(move, by=by, character=character)
    except Refusal:
        return None


def moves_offered(fight):
    cells = fight.panel("board", ANA).cells
    for cell in cells:
        walk, run = (tried(fight, MoveToZone(zone=cell.zone.id, run=r), fight.hero) for r in (False, True))
        offered = cell.move.label.split()[0] if cell.move else None
        assert offered == ("Move" if walk else "Run" if run else None)
        if cell.move:
            told = (walk or run).text
            assert (cell.zone.name in told) == cell.move.label.endswith("here")
            assert ("stops" in told) == ("stop" in cell.move.hint)
    return [cell.move for cell in cells if cell.move]


def attacks_offered(fight, target, weapon):
    hand = fight.panel("palette", ANA, target=target.id, weapon=weapon)
    controls = {c.label: c for c in hand.controls if c.move == "attack" and not c.form} if hand else {}
    for label, ambush in (("Attack", False), ("Ambush", True)):
        roll = tried(fight, Attack(target=target.id, weapon=weapon, ambush=ambush), fight.hero)
        assert (label in controls) == bool(roll)
        if roll:
            pool = Pool(fate=len(roll.reading.fate), runes=len(roll.reading.runes))
            assert controls[label].hint == chance_hint(fight.view(), pool)
    return list(controls.values())


def check_strikes(fight, npc):
    board = fight.panel("board", GM, character=npc.id, group=0)
    (piece,) = (p for cell in board.cells for p in cell.pieces if p.who.character == fight.hero.id)
    assert bool(piece.tap) == bool(tried(fight, NpcAttack(target=fight.hero.id), npc, GM))


@pytest.mark.parametrize("seed", range(6))
def test_the_board_offers_what_is_allowed_with_the_chance_of_the_pool_then_rolled(seed):
    fight, random = Fight(seed=seed), Random(seed)
    for zone in random.sample(range(8), 3):
        fight.terrain(zone, cover=random.randrange(3), difficult=random.random() < 0.5)
    for zone in random.sample(range(3), 2):
        fight.play(LinkZones(zones=(fight.road[zone], fight.road[7 - zone]), joined=True))
    kinds = ({"to_hit": 1}, {"to_hit": 3}, {"ranged": True}, {"hidden": True})
    npcs = [fight.enemy(f"Foe {n}", random.randrange(8), **kind) for n, kind in enumerate(kinds)]
    for npc in npcs[:3]:
        fight.send("target", {"npc": npc.id}, by=ANA)
    fight.edit(fight.hero, "morale.current", seed % 2)
    fight.begin()
    pressed = 0
    for _ in range(12):
        controls = moves_offered(fight)
        controls += attacks_offered(fight, random.choice(npcs), random.choice((fight.bow, "unarmed"))) * 2
        check_strikes(fight, random.choice(npcs))
        if controls and (not pressed or random.random() < 0.8):
            fight.tap(random.choice(controls), by=ANA)
            pressed += 1
        else:
            fight.play(EndTurn() if fight.scene.phase == "turns" else StartRound(), overrule=["roll_owed"])
        if fight[fight.hero].status == "fled":
            break
    assert pressed
