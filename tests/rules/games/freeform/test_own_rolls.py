"""A campaign's own rolls, and their chances."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from rules import dice
from rules.common.requests import Answer, Request, RollRequest
from rules.common.rolling import RollAgain
from rules.core.commands import Order
from rules.dice.formulas import parsed
from rules.dice.throws import Throws, Watch, sight_of
from rules.engine.blind import Reveal
from rules.engine.forms import form_for
from rules.games.freeform.definition import OwnGame
from rules.games.freeform.editing import STARTERS, UseStarter
from rules.games.freeform.faults import gaps_and_overlaps
from rules.games.freeform.outcomes import Try, chances
from rules.games.freeform.rolling import MakeOwnRoll
from rules.games.freeform.ui import own_rolls
from rules.ui.controls import percent
from tests.rules.games.freeform.own import FIELDS, ROLL, define
from tests.rules.table import ANA, BEN, refused


def started(table, name):
    table.play(UseStarter(starter=name))
    return OwnGame.of(table.state)


def every(count, faces):
    return list(product(faces, repeat=count))


D6, D20 = range(1, 7), range(1, 21)


def two_d6(value, **_):
    return [("Miss", "Mixed", "Hit")[(sum(d) + value > 6) + (sum(d) + value > 9)] for d in every(2, D6)]


def highest(value, **_):
    throws = every(value, D6) if value else [(min(d),) for d in every(2, D6)]
    return [
        "Critical" if d.count(6) > 1 else ("Setback", "Costly", "Clean")[(max(d) > 3) + (max(d) > 5)]
        for d in throws
    ]


def percentile(value, **_):
    return [
        ("Failure", "Success", "Half", "Fifth")[sum(d * part <= value for part in (1, 2, 5))]
        for d in range(1, 101)
    ]


def fudge(value, difficulty, **_):
    margins = [sum(d) + value - difficulty for d in every(4, (-1, 0, 1))]
    return [("Short", "Level", "Ahead", "Far ahead")[(m >= 0) + (m > 0) + (m > 2)] for m in margins]


def d20(value, difficulty, advantage):
    kept = [(min, sum, max)[advantage + 1](d) for d in every(1 + abs(advantage), D20)]
    return [
        {1: "Fumble", 20: "Critical"}.get(d, "Success" if d + value >= difficulty else "Failure")
        for d in kept
    ]


def successes(value, difficulty, **_):
    counts = [sum(face >= 5 for face in d) for d in every(value, D6)]
    return [("Failure", "Success", "Strong")[(n >= difficulty) + (n > difficulty)] for n in counts]


# Each starter's rules, written out a second time, with values and difficulties to try.
BY_HAND = {
    "2d6": (two_d6, range(-1, 4), [0]),
    "highest-d6": (highest, range(5), [0]),
    "percentile": (percentile, (1, 4, 5, 37, 50, 99), [0]),
    "fudge": (fudge, range(5), (0, 2, 5)),
    "d20": (d20, (-5, 0, 3, 10), (5, 12, 25)),
    "successes": (successes, range(1, 6), (1, 3)),
}


@pytest.mark.parametrize("name", STARTERS)
def test_each_starters_buttons_show_the_chances_that_enumeration_gives(table, ash, name):
    game = started(table, name)
    outcomes, values, difficulties = BY_HAND[name]
    number = game.pc[1].fields[0]
    for value, difficulty, advantage in product(values, difficulties, (-1, 0, 1) if name == "d20" else (0,)):
        table.edit(ash, f"own.{number.id}.value", value)
        counted = Counter(outcomes(value, difficulty=difficulty, advantage=advantage))
        expected = {one.name: Fraction(counted[one.name], counted.total()) for one in game.rolls[0].outcomes}
        exact = chances(Try.of(game.rolls[0], {}, value, difficulty=difficulty, advantage=advantage))
        assert {outcome.name: chance for outcome, chance in exact} == expected
        shown = table.panel("actions", ANA, difficulty=difficulty, advantage=advantage).by_key[number.id]
        assert {one.name: one.percent for one in shown.outcomes} == {
            n: percent(c) for n, c in expected.items()
        }
    assert gaps_and_overlaps(game, game.rolls[0]) == []


@pytest.mark.parametrize(
    ("name", "value", "figures"), [("2d6", 1, [27.8, 44.4, 27.8]), ("highest-d6", 2, [25.0, 44.4, 27.8, 2.8])]
)
def test_known_figures(table, name, value, figures):
    found = chances(Try.of(started(table, name).rolls[0], {}, value))
    assert [round(100 * float(chance), 1) for _, chance in found] == figures


@pytest.mark.parametrize(
    ("text", "sides"),
    [
        ("4d4dl1dh1 - d3[x]", (4, 4, 4, 4, 3)),
        ("floor(3d4dh1 / 2) * -d2", (4, 4, 4, 2)),
        ("max(d6, 2d3>=3f1, (0)d6)", (6, 3, 3)),
    ],
)
def test_the_ways_of_a_throw_are_those_of_rolling_every_set_of_faces(text, sides):
    watch = Watch(True, True, (1, 3))
    rolls = (dice.roll(text, dice.TypedDice(faces)) for faces in product(*(range(1, n + 1) for n in sides)))
    assert Throws({}, watch).of(parsed(text)[0]) == Counter(sight_of(rolled, watch) for rolled in rolls)


@pytest.mark.parametrize("text", ["d6!", "{d6,d8}kh1", "(d4)d6", "90d90"])
def test_faces_of_some_dice_are_too_hard(text):
    with refused("odds_declined"):
        Throws({}, Watch(highest=True)).of(parsed(text)[0])


def _chances(table, **roll):
    return table.panel("actions", ANA).by_key["grit"].outcomes if define(table, rolls=[ROLL | roll]) else None


def test_exploding_dice_have_chances_where_only_the_total_matters(table, ash):
    assert [one.percent for one in _chances(table, dice="d6!")] == [83, 8, 8]
    assert _chances(table, dice="d6!", outcomes=[{"name": "Six", "reads": "faces", "low": 1}]) == ()
    assert _chances(table, dice="40d20!") == _chances(table, dice="30d20ro1") == ()


def test_only_so_many_different_rolls_of_a_sheet_get_chances(table, ash, monkeypatch):
    monkeypatch.setattr(own_rolls, "MOST_TRIES", 1)
    define(table)
    assert [bool(roll.outcomes) for roll in table.panel("actions", ANA).rolls] == [True, False]


def test_a_roll_names_its_outcome_and_shows_its_working(table, ash):
    define(table)
    rolled = table.tap(table.panel("actions", ANA, modifier=-2).by_key["grit"].roll, by=ANA, dice=[4, 3])
    card = table.card(rolled, BEN)
    assert (card.outcome, card.tone, card.detail) == ("Miss", "bad", "6 · The sea takes something.")
    assert table.lines(rolled) == {
        "Dice": "(4 + 3) + 1 Grit − 2",
        "Outcome": "6 or less is Miss",
    }
    assert table.play(RollAgain(seq=rolled.seq), by=ANA, dice=[6, 5]).told(BEN) == [
        "Ash rolled Grit: Hit · 10."
    ]
    assert [start for _, start in table.panel("actions", ANA).rolls[0].laid_end_to_end] == [0, 28, 72]


@pytest.mark.parametrize(
    ("name", "args", "faces", "told", "why"),
    [
        ("highest-d6", {"value": 0}, [6, 6], "Clean · highest 6", "A highest die of 6 or more is Clean"),
        (
            "highest-d6",
            {"value": 1, "modifier": 2},
            [6, 2, 6],
            "Critical · highest 6",
            "2 or more showing 6 is Critical",
        ),
        ("d20", {"value": 9, "advantage": -1}, [20, 1], "Fumble · 10", "1 or more showing 1 is Fumble"),
        ("fudge", {"value": 1}, [1, 0, 0, 0], "Level · 2", "2 is Level"),
        ("successes", {"value": 3}, [5, 6, 1], "Strong · 2 successes", "2 or more is Strong"),
    ],
)
def test_the_gm_rolls_from_a_plain_value(table, name, args, faces, told, why):
    started(table, name)
    rolled = table.play(MakeOwnRoll(using="roll-1", **args), dice=faces)
    assert (rolled.told(), table.lines(rolled)["Outcome"]) == ([f"Gale rolled The roll: {told}."], why)


def test_a_roll_with_no_outcomes_gives_its_total_and_needs_its_numbers(table, ash):
    started(table, "d20")
    damage = table.panel("actions", ANA).by_key["roll-2"]
    assert (damage.score, damage.chance) == ("d8 + 0", None)
    assert table.card(table.tap(damage.roll, by=ANA, dice=[5])).outcome == "5"
    for character, saying in (None, "Without a sheet"), (table.npc("Tam"), "Tam has no such"):
        with table.refusing("bad_expression", saying):
            table.play(MakeOwnRoll(using="roll-2"), character=character)
    with table.refusing("not_found"):
        table.play(MakeOwnRoll(using="gone"))


def test_a_pool_that_cannot_be_rolled_is_barred(table, ash):
    define(table, rolls=[ROLL | {"dice": "(@value - 5)d6"}])
    assert "negative number of dice" in table.panel("actions", ANA).by_key["grit"].barred


def test_an_own_roll_is_asked_for_made_blind_and_revealed(table, ash):
    started(table, "fudge")
    form = form_for(table.view(), Order(move=Request.slug))
    assert [field.name for into, field in form.fields if into] == [
        "using",
        "modifier",
        "difficulty",
    ]
    asked = table.play(Request(args={"using": "bold", "difficulty": 4}, secrecy="blind"))
    assert asked.told(ANA) == ["Gale asks Ash to roll Bold · difficulty 4 · blind."]
    blind = table.play(Answer(prompt=table.state.one(RollRequest).id), by=ANA, dice=[1, 1, 1, 0])
    assert "Level" not in str(blind.events(ANA))
    assert table.play(Reveal(seq=blind.seq)).told(BEN)[0] == "Ash rolled Bold: Level · 4."
    assert table.play(Request(args={"expression": "d6"})).what == "d6"


@pytest.mark.parametrize(
    ("settings", "asked", "what"),
    [
        ({}, set(), "Grit"),
        ({"dice": "2d6 + @value - @difficulty"}, {"difficulty"}, "Grit · difficulty 4"),
        ({"advantage": "3d6kh2 + @value"}, {"advantage"}, "Grit · advantage"),
    ],
)
def test_a_request_asks_for_and_names_only_what_the_roll_uses(table, ash, settings, asked, what):
    define(table, rolls=[ROLL | settings])
    form = form_for(table.view(), Order(move=Request.slug))
    assert {field.name for into, field in form.fields if into} == {"using", "modifier", *asked}
    assert table.play(Request(args={"using": "grit", "difficulty": 4, "advantage": 1})).what == what


def test_a_form_foresees_the_chances(table, ash):
    define(table)
    move = MakeOwnRoll(using="grit")
    assert table.view(ANA).hint(move.order(character=ash.id)) == "Miss 28% · Mixed 44% · Hit 28%"
    assert table.view().hint(move.order()) == ""
    assert form_for(table.view(ANA), move.order(character=ash.id)).fields[0][1].choices == (
        ("grit", "Grit"),
        ("guard", "Guard"),
    )


def test_a_secret_npcs_roll_shows_its_outcome_and_no_working(table):
    define(table)
    rolled = table.play(MakeOwnRoll(using="grit"), character=table.npc("Tam", {"secret": True}), dice=[3, 4])
    card = table.card(rolled, ANA)
    assert (card.outcome, card.dice, card.working) == ("Mixed", (), ())


@pytest.mark.parametrize(
    ("outcomes", "faults"),
    [
        ([{"high": 5}, {"low": 9}], ["Nothing covers a total of 6 to 8, at a value of −1."]),
        ([{"high": 7}, {"low": 7}], ["A and B overlap on a total of 7, at a value of −1."]),
        ([{"high": 7}, {"low": 8, "high": 14}], ["Nothing covers a total of 15, at a value of 3."]),
        (
            [{"reads": "highest", "high": 2}, {"reads": "highest", "low": 4, "high": 5}],
            ["Nothing covers a highest die of 3 and 6, at a value of −1."],
        ),
        ([{}, {"reads": "faces", "low": 2}], []),
        ([], []),
    ],
)
def test_gaps_and_overlaps_are_named(table, outcomes, faults):
    named = [{"name": name, **outcome} for name, outcome in zip("AB", outcomes, strict=False)]
    game = define(table, FIELDS[:2], [ROLL | {"outcomes": named}])
    assert gaps_and_overlaps(game, game.rolls[0]) == faults


@pytest.mark.parametrize(
    ("written", "faces", "reading"),
    [
        ("(@value)d6", [1, 2], "2d6"),
        ("(max(@value, 0) + @Grit)d6kh1", [1, 2, 3], "3d6, keeping the highest"),
        ("1d(@value * 4) + -@Grit", [5], "1d8 + −1"),
        ("max((@value)d6, @Grit)", [1, 2], "max(2d6, 1)"),
        ("{(@value)d6, 1d8}kh1", [1, 2, 3], "{2d6, 1d8}, keeping the highest"),
        ("(1d4 + @Grit)d6", [1, 2, 3], "(1d4 + 1)d6"),
        ("(@value)dF", [0, 1], "2dF"),
    ],
)
def test_a_card_gives_the_number_of_dice_and_not_its_name(table, ash, written, faces, reading):
    define(table, rolls=[{"name": "Dive", "dice": written, "outcomes": [{"name": "Up", "reads": "highest"}]}])
    rolled = table.play(MakeOwnRoll(using="grit", value=2), character=ash, dice=faces)
    assert table.lines(rolled)["Dice"] == reading
    assert not any("@" in handful.label for handful in table.card(rolled).dice)


def test_a_card_says_when_a_modifier_is_part_of_the_value(table, ash):
    define(table, rolls=[{"name": "Dive", "dice": "(@value)d6", "modifier_adds_to": "value"}])
    rolled = table.play(MakeOwnRoll(using="grit", modifier=1), character=ash, dice=[2, 3])
    assert table.lines(rolled)["With"] == "Grit 2 · +1 modifier included"


def test_a_roll_that_needs_a_value_is_not_asked_for_without_one(table, ash):
    define(table)
    with table.refusing("invalid", "The roll needs a value"):
        table.send("request_roll", {"args": {"using": "roll-1"}})


def test_dice_that_show_a_face_with_no_count_means_at_least_one(table, ash):
    outcomes = [{"name": "Six", "reads": "faces"}, {"name": "Plain"}]
    define(table, rolls=[{"name": "Luck", "dice": "2d6", "outcomes": outcomes}])
    rolled = (table.send("own_roll", {"using": "roll-1"}, character=ash, dice=[1, face]) for face in (6, 5))
    assert [one.outcome for one in rolled] == ["Six", "Plain"]
