"""Whatever bears on a Fate Roll does so however the roll is made."""

import pytest

from rules.common.requests import Request
from rules.common.rolling import RollAgain
from rules.engine.blind import Reveal
from rules.engine.undo import Amend
from rules.games.anesidora.challenges import FateRoll
from rules.games.anesidora.fate_rolls import DivinePrompt
from rules.games.anesidora.movement import Run
from rules.games.anesidora.supplies import ProduceItem, UseItem
from tests.rules.games.anesidora.dice import BIOHAZARD, CIRCLE, FOUR_CIRCLES, NOTHING, WADJET
from tests.rules.games.anesidora.fight import Fight
from tests.rules.table import ANA, GM

CLIMB = FateRoll(skill="physical", difficulty=2)


def use_an_item(fight):
    potion = fight.give("inventory", name="Potion", single_use=True)
    fight.act(ProduceItem(item=potion))
    fight.act(UseItem(item=potion))


def run(fight):
    fight.act(Run())


def both(fight):
    use_an_item(fight)
    run(fight)


def from_the_table_the_sheet_or_the_api(fight, earlier, dice):
    return fight.act(CLIMB, dice=dice)


def by_the_gm(fight, earlier, dice):
    return fight.act(CLIMB, by=GM, dice=dice)


def from_a_request(fight, earlier, dice):
    fight.play(Request(characters=(fight.hero.id,), args=CLIMB.order().args))
    return fight.choose("Roll Physical at Difficulty 2", dice=dice)


def from_difficult_terrain(fight, earlier, dice):
    fight.terrain(1, difficult=True)
    fight.go(1)
    return fight.choose("Physical at Difficulty 2", dice=dice)


def by_rolling_again(fight, earlier, dice):
    return fight.play(RollAgain(seq=earlier.seq), by=ANA, dice=dice)


def blind_and_revealed(fight, earlier, dice):
    return fight.play(Reveal(seq=fight.act(CLIMB, dice=dice, audience="blind").seq))


def after_an_undo(fight, earlier, dice):
    fight.undo(fight.act(CLIMB, dice=dice))
    return fight.act(CLIMB, dice=dice)


def amended(fight, earlier, dice):
    return fight.play(Amend(seq=fight.act(CLIMB, dice=dice).seq, args={"note": "Climbing"}))


every_way = pytest.mark.parametrize(
    "way",
    [
        from_the_table_the_sheet_or_the_api,
        by_the_gm,
        from_a_request,
        from_difficult_terrain,
        by_rolling_again,
        blind_and_revealed,
        after_an_undo,
        amended,
    ],
)


@pytest.fixture
def earlier(fight):
    """A roll to repeat, from before the Turn that is now under way."""
    roll = fight.act(CLIMB, dice=FOUR_CIRCLES[:5])
    fight.begin()
    return roll


@every_way
@pytest.mark.parametrize(("bearing", "pool"), [(use_an_item, 6), (run, 3), (both, 4)])
def test_the_same_dice_leave_the_same_state_by_every_way(fight, earlier, way, bearing, pool):
    bearing(fight)
    played = way(fight, earlier, FOUR_CIRCLES[:pool])
    roll = next(event for event in played.events() if event.kind == "fate_roll")
    assert len(roll.reading.symbols) == pool
    assert fight[fight.hero].boost == 0
    assert fight.scene.doings_of(fight.hero).challenged


@every_way
@pytest.mark.parametrize(
    ("side", "title"), [(WADJET, "Divine Intervention"), (BIOHAZARD, "Divine Punishment")]
)
def test_a_divine_effect_waits_for_the_gm_by_every_way(fight, earlier, way, side, title):
    way(fight, earlier, [side] * 4 + [CIRCLE])
    assert [offer.title for offer in fight.offers(GM)] == [title]
    assert fight.offers(ANA) == []
    fight.choose("Said it", by=GM)
    assert fight.offers(GM) == []


def test_a_divine_effect_on_the_roll_of_hubris_waits_for_the_gm(fight):
    fight.act(CLIMB, dice=NOTHING[:5])
    fight.choose("Give in to Hubris", dice=[BIOHAZARD] * 5)
    assert len(fight.state.all(DivinePrompt)) == 1


@pytest.mark.parametrize("way", [from_a_request, from_difficult_terrain])
def test_a_forced_roll_cannot_be_made_again(fight, earlier, way):
    roll = way(fight, earlier, NOTHING[:5])
    with fight.refusing("not_repeatable"):
        fight.play(RollAgain(seq=roll.seq), by=ANA)


def test_the_id_of_a_blind_rolls_card_does_not_tell_how_it_went():
    rolls = [
        Fight().send("fate_roll", {"skill_total": 2, "difficulty": 2}, by=ANA, dice=dice, audience="blind")
        for dice in (NOTHING, FOUR_CIRCLES)
    ]
    assert rolls[0].id == rolls[1].id
