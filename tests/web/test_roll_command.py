import json

import pytest

from tabletop.cli.roll import main


@pytest.fixture
def run(capsys):
    def run(*argv):
        status = main(list(argv))
        return status, *capsys.readouterr()

    return run


def test_a_roll_shows_its_reading_faces_and_working(run):
    assert run("3d6kh2+@vigor # Climb", "--dice", "4,2,1", "--var", "vigor=3") == (
        0,
        "(3d6, keeping the highest 2) + vigor: 9  # Climb\n"
        "  3d6kh2: 4, 2, 1 (dropped)\n"
        "  (4 + 2) + 3 vigor = 9\n",
        "",
    )


def test_json_holds_the_total_and_the_expression_as_typed(run):
    status, out, _ = run("--json", "20d6 # Fire")
    answer = json.loads(out)
    assert (status, answer["expression"], len(answer["dice"])) == (0, "20d6 # Fire", 20)
    assert answer["total"] == sum(answer["dice"])


@pytest.mark.parametrize(
    ("argv", "total"),
    [
        (["3dF", "--dice", "-1,0,-1"], -2),
        (["-d4", "--dice=3"], -3),
        (["--dice", "5", "--", "-(1d6+2)"], -7),
        (["1d6", "-", "1", "--dice", "5"], 4),
        (["0d6+@max_hp", "--dice", "", "--var", "Max HP=-2"], -2),
    ],
)
def test_a_leading_minus_is_not_taken_for_an_option(run, argv, total):
    assert json.loads(run("--json", *argv)[1])["total"] == total


def test_a_refusal_exits_2_with_its_sentence_and_offers(run):
    status, out, err = run("4d6r1")
    assert (status, out) == (2, "")
    assert err.startswith("r rerolls once in Foundry")
    assert err.endswith("Try: 4d6ro1\nTry: 4d6rr1\n")


@pytest.mark.parametrize(
    ("argv", "code"),
    [
        ([""], "bad_expression"),
        (["1001d6"], "limit"),
        (["2d6", "--dice", "1"], "dice_needed"),
        (["2d6", "--dice", "1,2,3"], "too_many_dice"),
        (["2d6", "--dice", "1,7"], "impossible_face"),
        (["100d100", "--odds"], "odds_declined"),
        (["2d6", "--dice", "one"], "bad_arguments"),
        (["2d6", "--dice"], "bad_arguments"),
        (["2d6", "--var", "vigor"], "bad_arguments"),
        (["2d6", "--odds", "--dice", "1,2"], "bad_arguments"),
        (["2d6", "--loaded"], "bad_arguments"),
        ([], "bad_arguments"),
    ],
)
def test_with_json_every_refusal_is_json(run, argv, code):
    status, out, _ = run("--json", *argv)
    assert (status, json.loads(out)["error"]["code"]) == (2, code)


def test_odds_are_a_table_with_the_mean_and_any_cut_off(run):
    lines = run("1d6!", "--odds")[1].splitlines()
    assert lines[2].split()[:3] == ["2", "16.7%", "83.3%"]
    assert lines[-2] == "Mean: ≈4.20"
    assert lines[-1].startswith("Explosions are cut off after 8 extra dice.")


def test_odds_as_json_list_every_total(run):
    answer = json.loads(run("d2/2", "--odds", "--json")[1])
    assert answer["mean"] == 0.75
    assert answer["outcomes"] == [{"total": 0.5, "probability": 0.5}, {"total": 1, "probability": 0.5}]
