"""Everyone gets one Turn a Round, and a Turn ends only when its rolls are made."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from rules.common.requests import Request
from rules.common.scenes import AddToScene, RemoveFromScene
from rules.core.characters import Character
from rules.games.anesidora.enemies import NpcAttack
from rules.games.anesidora.game import GAME
from rules.games.anesidora.turns import EndTurn, StartRound
from rules.values.refusal import Refusal
from tests.rules.games.anesidora.dice import FOUR_CIRCLES, VALKNUTS
from tests.rules.table import ANA, BEN, GM, MemoryTable


def test_a_newcomer_whose_card_has_been_played_still_gets_a_turn(fight):
    fight.begin()
    fight.play(EndTurn())
    late = fight.pc("Late", ANA)
    fight.play(EndTurn())
    assert fight.scene.drawn.members == (late.id,)


def test_a_hero_who_acts_leaves_and_comes_back_gets_no_second_turn(fight):
    wolf = fight.enemy()
    fight.begin()
    fight.attack(wolf, FOUR_CIRCLES)
    fight.play(RemoveFromScene(), character=fight.hero)
    fight.play(AddToScene(), character=fight.hero)
    assert fight.scene.card_of(fight.hero.id).pile == "played"


def test_an_enemy_that_attacks_leaves_and_comes_back_attacks_once(fight):
    wolf = fight.enemy()
    fight.begin()
    fight.end_turns()
    fight.play(NpcAttack(target=fight.hero.id), character=wolf)
    fight.play(RemoveFromScene(), character=wolf)
    fight.play(AddToScene(), character=wolf)
    with fight.refusing("action_used"):
        fight.play(NpcAttack(target=fight.hero.id), character=wolf)


def edit_something(table, random):
    someone, group = random.choice(table.state.all(Character)), random.choice(["", "Wolves", "Crew"])
    edits = [
        lambda: table.npc("Extra", {"group": group}),
        lambda: table.pc("Spare", random.choice([GM, ANA, BEN])),
        lambda: table.play(RemoveFromScene(), character=someone),
        lambda: table.play(AddToScene(), character=someone),
        lambda: table.edit(someone, "group", group),
        lambda: table.send("set_hidden", {"hidden": random.random() < 0.5}, character=someone),
    ]
    with suppress(Refusal):
        random.choice(edits)()


@pytest.mark.parametrize("seed", range(8))
def test_everyone_there_at_the_end_of_a_round_has_had_one_turn(seed):
    random, table = Random(seed), MemoryTable(GAME, seed=seed)
    table.pc("Kassandra", ANA)
    table.pc("Brand", BEN)
    table.npc("Wolf", {"group": "Wolves"})
    table.play(StartRound())
    turns, checked = Counter(), 0
    for _ in range(80):
        round, present = table.scene.round, [one.id for one in table.state.present(Character)]
        ending = random.random() < 0.6
        if ending:
            turns.update(table.scene.drawn.members)
            table.play(EndTurn())
        else:
            edit_something(table, random)
        assert max(turns.values(), default=0) <= 1
        if table.scene.round != round:
            if ending:
                assert set(present) <= turns.keys()
                checked += 1
            turns.clear()
    assert checked > 2


def cross_difficult_terrain(fight):
    fight.terrain(1, difficult=True)
    fight.go(1)


def be_asked(fight):
    fight.play(Request(characters=(fight.hero.id,), args={"skill": "physical", "difficulty": 0}))


def roll_a_sacrifice(fight):
    fight.attack(fight.enemy(), VALKNUTS)


@pytest.mark.parametrize(
    ("owing", "saying", "answer"),
    [
        (cross_difficult_terrain, "Difficult Terrain", "No roll"),
        (be_asked, "the GM’s roll", "Roll Physical at Difficulty 0"),
        (roll_a_sacrifice, "Sacrifice", "Fail outright"),
    ],
)
def test_a_turn_says_what_it_owes_and_ends_once_that_is_settled(fight, owing, saying, answer):
    fight.begin()
    owing(fight)
    assert saying in fight.turn(ANA).note
    assert fight.turn(ANA).controls == ()
    with fight.refusing("roll_owed", saying):
        fight.play(EndTurn(), by=ANA)
    fight.choose(answer)
    fight.tap(fight.turn(ANA).controls[-1], by=ANA)
    assert fight.scene.card_of(fight.hero.id).pile == "played"


def test_open_damage_lands_before_the_gm_shuffles_early(fight):
    wolf = fight.enemy()
    fight.begin()
    fight.attack(wolf, FOUR_CIRCLES)
    fight.play(StartRound())
    assert fight.morale(wolf) == [14]
