import pytest

from rules.common.sheets.status import SetStatus
from rules.games.anesidora.challenges import FateRoll
from rules.games.anesidora.options import SetSide
from rules.values.audience import shown_json
from tests.rules.games.anesidora.dice import (
    BIOHAZARD,
    BLANK,
    CIRCLE,
    FOUR_CIRCLES,
    HALF,
    INFINITY,
    LIGHTNING,
    NOTHING,
    RUNE_CIRCLE,
    VALKNUT,
    VALKNUTS,
    WADJET,
)
from tests.rules.table import ANA, BEN, GM, refused


def roll(table, fate, runes=()):
    return table.play(FateRoll(skill_total=2 + len(runes), difficulty=2), by=ANA, dice=[*fate, *runes])


def working(card):
    return {line.label: line.text for line in card.working}


@pytest.mark.parametrize(
    ("total", "difficulty", "modifier", "fate", "runes"),
    [
        (5, 2, 0, 7, 3),
        (2, 3, -2, 4, 0),
        (2, 2, 0, 7, 0),
        (1, 2, 3, 7, 2),
        (0, 0, 0, 7, 0),
        (0, 6, 0, 1, 0),
        (25, 22, 0, 7, 3),
        (0, 21, 0, 0, 0),
    ],
)
def test_the_pool_gains_rune_dice_or_loses_fate_dice(table, total, difficulty, modifier, fate, runes):
    reading = table.play(FateRoll(skill_total=total, difficulty=difficulty, modifier=modifier)).reading
    assert (len(reading.fate), len(reading.runes)) == (fate, runes)


def test_an_empty_pool_fails_and_offers_no_hubris(table):
    rolled = table.play(FateRoll(skill_total=0, difficulty=7), dice=[])
    assert (rolled.outcome, rolled.circles, table.offers()) == ("failure", 0, [])


def test_a_pool_holds_a_hundred_dice_and_no_more(table):
    assert len(table.play(FateRoll(skill_total=93, difficulty=0)).reading.symbols) == 100
    with refused("limit", "limit of 100"):
        table.play(FateRoll(skill_total=94, difficulty=0), overrule=["limit"])


def test_side_numbers_stand_for_symbols_fate_dice_first(table):
    reading = roll(table, [1, 2, 3, 4, 5, 6, 1], [1, 2, 3, 4, 5, 6]).reading
    assert reading.fate[:6] == ("lightning", "valknut", "wadjet", "biohazard", "circle", "infinity")
    assert reading.runes == ("blank", "blank", "half", "half", "circle", "circle")


@pytest.mark.parametrize(
    ("fate", "runes", "circles", "effect", "outcome", "heroic"),
    [
        ([INFINITY, CIRCLE, *NOTHING[:5]], [HALF] * 3, 4, None, "success", 0),
        ([LIGHTNING] * 4 + [INFINITY, WADJET, WADJET], [], 6, "insight", "success", 1),
        ([BIOHAZARD] * 4 + [INFINITY, INFINITY, CIRCLE], [], 5, "punishment", "success", 0),
        ([WADJET] * 4 + [CIRCLE, LIGHTNING, LIGHTNING], [], 1, "intervention", "failure", 0),
        ([WADJET] * 4 + [INFINITY] * 3, [], 6, "intervention", "success", 1),
        ([BIOHAZARD] * 7, [BLANK], 0, "punishment", "failure", 0),
        ([LIGHTNING] * 5 + [VALKNUT] * 2, [HALF], 5, "insight", "success", 0),
        ([LIGHTNING] * 3 + [VALKNUT] * 3 + [INFINITY], [RUNE_CIRCLE, HALF], 3, None, "failure", 0),
        ([VALKNUT] * 4 + [INFINITY] * 3, [], 6, "sacrifice", "pending", 0),
        ([INFINITY] * 3 + [CIRCLE, *NOTHING[:3]], [], 7, None, "success", 1),
        ([INFINITY] * 4 + NOTHING[:3], [], 8, None, "success", 2),
        ([INFINITY] * 7, [], 14, None, "success", 5),
    ],
)
def test_reading_the_dice(table, fate, runes, circles, effect, outcome, heroic):
    rolled = roll(table, fate, runes)
    assert (rolled.circles, rolled.fate_effect) == (circles, effect)
    assert (rolled.outcome, rolled.heroic) == (outcome, heroic)


def test_programs_get_the_result_under_its_published_names(table):
    played = table.send("fate_roll", {"skill_total": 1, "difficulty": 2, "modifier": 1}, dice=VALKNUTS)
    data = shown_json(played.events(BEN)[0])
    expected = {"circles": 1, "heroic": 0, "fate_effect": "sacrifice", "outcome": "pending"}
    assert {name: data[name] for name in expected} == expected


@pytest.mark.parametrize(
    ("dice", "code"),
    [(NOTHING[:6], "dice_needed"), ([*NOTHING, 1], "too_many_dice"), ([7, *NOTHING[:6]], "impossible_face")],
)
def test_typed_dice_must_fit_the_pool(table, dice, code):
    with refused(code):
        table.play(FateRoll(skill_total=2, difficulty=2), dice=dice)


@pytest.mark.parametrize(
    "args",
    [
        {"difficulty": 2},
        {"skill": "melee", "difficulty": 2},
        {"skill_total": 2},
        {"skill_total": "abc", "difficulty": 2},
        {"skill_total": 2, "difficulty": -1},
        {"skill": "cooking", "difficulty": 2},
    ],
)
def test_a_roll_needs_a_total_and_a_difficulty(table, args):
    with refused("invalid"):
        table.send("fate_roll", args)


def test_asking_for_real_dice_names_the_symbol_on_each_side(table):
    table.edit("options", "rune_die", ["blank", "infinity"])
    with refused("dice_needed", "3 × Rune Die") as caught:
        table.play(FateRoll(skill_total=5, difficulty=2), dice=NOTHING)
    assert list(caught.value.detail["die"]["symbols"]) == ["blank", "infinity"]


def test_a_heros_card_shows_the_working(table, hero):
    move = FateRoll(skill="melee", difficulty=3, modifier=1, note="Parry")
    rolled = table.play(move, by=ANA, character=hero, dice=[INFINITY, CIRCLE, *NOTHING[:5], *[HALF] * 3])
    card = table.card(rolled, BEN)
    assert rolled.told(BEN) == ["Kassandra rolled Melee · Parry: Success, 4 Circles."]
    assert working(card) == {
        "Pool": "Melee 5 − Difficulty 3 + 1 modifier = 3 Rune Dice",
        "Circles": "1 infinity × 2 + 1 circle + 2 halves = 4",
    }
    assert [face.marks for face in card.dice[0].faces[-3:]] == [("rune", "counts")] * 2 + [("rune",)]


def test_a_card_names_the_fate_effect_and_marks_its_dice(table):
    card = table.card(roll(table, [WADJET] * 4 + [CIRCLE, LIGHTNING, LIGHTNING]))
    assert (card.outcome, card.detail) == ("Failure", "3 Circles short")
    assert card.lead.label == "Divine Intervention"
    assert "makes things better" in card.lead.text
    assert [face.marks for face in card.dice[0].faces] == [("fated",)] * 4 + [("counts",), (), ()]


def test_a_dead_hero_rolls_only_if_the_gm_overrules(table, hero):
    table.play(SetStatus(status="dead"), character=hero)
    move = FateRoll(skill="craft", difficulty=0)
    with refused("out_of_play"):
        table.play(move, by=ANA, character=hero)
    assert table.play(move, character=hero, dice=FOUR_CIRCLES, overrule=["out_of_play"]).outcome == "success"


def test_the_gm_can_give_the_dice_any_faces(table):
    table.edit("options", "fate_die", ["blank", "half"])
    table.edit("options", "rune_die", ["blank"] * 19 + ["infinity"])
    assert roll(table, [2] * 5 + [1] * 2, [20]).circles == 4
    with refused("impossible_face"):
        roll(table, [3] * 7)


@pytest.mark.parametrize("sides", [[], ["skull"], ["blank"] * 101, "circle"])
def test_a_die_needs_one_to_a_hundred_known_faces(table, sides):
    with refused("invalid", "Fate Die"):
        table.edit("options", "fate_die", sides)


def test_only_the_gm_edits_the_dice(table):
    with refused("forbidden"):
        table.edit("options", "fate_die", ["infinity"], by=ANA)


@pytest.mark.parametrize(
    ("first", "second", "more_of_the_second", "effect"),
    [
        (LIGHTNING, BIOHAZARD, 1, "punishment"),
        (LIGHTNING, VALKNUT, 0, "insight"),
        (WADJET, VALKNUT, 0, "sacrifice"),
        (BIOHAZARD, WADJET, 0, "intervention"),
    ],
)
def test_of_two_fate_effects_the_more_numerous_wins_then_the_earlier(
    table, first, second, more_of_the_second, effect
):
    table.edit("options", "rune_die", ["lightning", "valknut", "wadjet", "biohazard"])
    assert roll(table, [first] * 4 + [second] * 3, [second] * (1 + more_of_the_second)).fate_effect == effect


def test_a_private_roll_and_its_choices_reach_only_the_roller_and_the_gm(table, hero):
    before = table.received(BEN)
    rolled = table.play(
        FateRoll(skill="craft", difficulty=0), by=ANA, character=hero, dice=NOTHING, audience="gm"
    )
    table.send("hubris", {"roll": rolled.id}, by=ANA, dice=NOTHING)
    assert len(table.card(rolled, ANA).dice) == len(table.card(rolled, GM).dice) == 2
    assert table.received(BEN) == before


@pytest.mark.parametrize("dice", [NOTHING, FOUR_CIRCLES, VALKNUTS])
def test_a_blind_roll_offers_the_player_nothing_that_tells_its_outcome(table, hero, dice):
    move = FateRoll(skill="craft", difficulty=0)
    blind = table.play(move, by=ANA, character=hero, dice=dice, audience="blind")
    assert (blind.told(ANA), blind.told(BEN), table.offers(ANA)) == (["Kassandra rolled blind."], [], [])


def test_revealing_a_blind_failure_offers_hubris(table, hero):
    move = FateRoll(skill="craft", difficulty=0)
    blind = table.play(move, by=ANA, character=hero, dice=NOTHING, audience="blind")
    table.send("reveal", {"seq": blind.seq})
    assert [offer.title for offer in table.offers(ANA)] == ["Hubris"]


def test_amending_the_difficulty_keeps_the_faces(table):
    rolled = roll(table, [INFINITY, CIRCLE, *NOTHING[:5]], [RUNE_CIRCLE])
    amended = table.send("amend", {"seq": rolled.seq, "args": {"difficulty": 3}}).posted[-1].event
    assert (rolled.outcome, amended.outcome) == ("success", "failure")
    assert (amended.reading.fate, amended.reading.runes) == (rolled.reading.fate, ())


def test_a_side_that_the_die_lacks_cannot_be_edited(table):
    with refused("not_found", "The Rune Die has 6 sides"):
        table.play(SetSide(die="rune_die", side=8, symbol="half"))
