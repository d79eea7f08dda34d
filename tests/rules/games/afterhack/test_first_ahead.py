from random import Random

from rules.games.afterhack.game import GAME
from rules.games.afterhack.scene import Entrant
from tests.rules.table import MemoryTable


def test_the_first_action_ahead_is_found_without_listing_them_all():
    random = Random(1)
    for _ in range(300):
        entrants = [
            Entrant(
                id=id,
                initiative=random.choice([None, 1, 4, 6, 7]),
                actions=actions,
                taken=random.randint(0, actions),
            )
            for id, actions in zip("abcde", random.choices([1, 2, 3], k=5), strict=True)
        ]
        scene, able = GAME.scene(id="camp", entrants=entrants), random.sample("abcde", 3)
        ahead = scene.ahead(able)
        assert scene.first_ahead(able) == next(iter(ahead), None)
        assert all(map(scene.is_ahead, ahead))


def test_a_latecomer_has_no_step_on_the_ladder_until_they_roll():
    table = MemoryTable(GAME)
    table.pc("Ash")
    table.send("next_round")
    table.npc("Wolf")
    assert {step.who.name for rung in table.panel("tracker").rungs for step in rung.steps} == {"Ash"}
