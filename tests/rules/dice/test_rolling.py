import subprocess
import sys

import pytest

from rules.dice import Rolled, check, roll
from rules.dice.source import TypedDice
from rules.values.refusal import Refusal


def rolled(text, *faces, **variables):
    dice = TypedDice(faces)
    result = roll(text, dice, variables)
    dice.finish()
    return result


def refusal(text, *faces, **variables):
    with pytest.raises(Refusal) as refused:
        rolled(text, *faces, **variables)
    return refused.value


@pytest.mark.parametrize(
    ("text", "faces", "marks"),
    [
        ("3d6kh2", [4, 4, 4], ["", "", "dropped"]),
        ("2d6rr1", [1, 3, 1, 5], ["rerolled", "", "rerolled", ""]),
        ("2d6!kh1", [6, 3, 4], ["exploded", "dropped", "dropped"]),
        ("2d6!!kl1", [6, 3, 4], ["exploded dropped", "", "dropped"]),
        ("2d6min3", [1, 3], ["clamped", ""]),
        ("3d10>=8f1", [8, 1, 5], ["success", "failure", ""]),
        ("{2d6,1d8}kh1", [1, 2, 7], ["dropped", "dropped", ""]),
        ("{2d6>=5,1d8}kh1", [6, 2, 7], ["dropped", "dropped", ""]),
        ("{2d6kh1,1d8}>=5", [6, 2, 4], ["success", "dropped", ""]),
    ],
)
def test_each_face_says_what_happened_to_it(text, faces, marks):
    assert [" ".join(face.marks) for term in rolled(text, *faces).terms for face in term.faces] == marks


@pytest.mark.parametrize(
    ("text", "faces", "reading", "working", "result"),
    [
        ("3d10>=8", [8, 9, 1], "3d10, counting 8 or more", "", "2 successes"),
        ("2d10>=6f1", [6, 2], "2d10, counting 6 or more, less one for each 1", "", "1 success"),
        ("2d6+@vigor", [4, 2], "2d6 + vigor", "(4 + 2) + 3 vigor", "9"),
        ("2d20kh1-1", [4, 9], "(2d20, keeping the highest) − 1", "9 − 1", "8"),
        ("1d10!>=8", [8, 2], "1d10, exploding on 8 or more, added up", "", "10"),
        ("1d6!p", [6, 1], "1d6, penetrating", "(6 + 0)", "6"),
        ("1d6ro", [1, 1], "1d6, rerolling the lowest face once", "", "1"),
        ("{1d20,10}kh1", [4], "{1d20, 10}, keeping the highest", "{4 dropped, 10}", "10"),
        ("1d8/2", [7], "1d8 ÷ 2", "7 ÷ 2", "3.5"),
        ("1d10/3", [10], "1d10 ÷ 3", "10 ÷ 3", "≈3.33"),
        ("2dF", [-1, -1], "2dF", "", "-2"),
    ],
)
def test_a_roll_is_read_back_in_words(text, faces, reading, working, result):
    said = rolled(text, *faces, vigor=3)
    assert (said.reading, said.working, said.result) == (reading, working, result)


@pytest.mark.parametrize(
    ("text", "faces", "words"),
    [
        ("2d6kh5", [3, 4], "all were kept"),
        ("(@n)d6dl1", [4], "dropped every die"),
        ("2d6!kh1", [6, 3, 4], "Use !!"),
        ("1d10!>=8", [2], "is a sum"),
        ("1d6!7", [6], "No face of 1d6!7 can explode"),
    ],
)
def test_a_surprising_roll_carries_a_notice(text, faces, words):
    (notice,) = rolled(text, *faces, n=1).notices
    assert words in notice


def test_an_ordinary_roll_carries_no_notice():
    assert rolled("2d20kh1+1d6!", 3, 4, 6, 1).notices == ()


def test_labels_and_comments_stay_as_typed():
    said = rolled("（D%[Ａ—b]＋dF）[Both] ＃ 2×Ｂ [x]", 7, 0)
    assert [(term.notation, term.label, term.faces[0].die) for term in said.terms] == [
        ("d%", "Ａ—b", "d100"),
        ("dF", "Both", "dF"),
    ]
    assert said.comment == "2×Ｂ [x]"


@pytest.mark.parametrize("words", ["Mira’s dagger", "Überraschung", "तलवार", "攻撃"])
def test_trailing_words_in_any_script_are_a_comment(words):
    assert rolled(f"d6 + dF {words}", 3, 1).comment == words


@pytest.mark.parametrize("name", ["@{max hp}", "@max_hp", "@MAX_HP", "@{ Max  HP }"])
def test_a_sheet_value_is_found_however_it_is_spaced_or_cased(name):
    assert rolled(name, **{"Max HP": 12}).total == 12


def test_a_sheet_value_may_have_a_name_in_any_script():
    assert rolled("@STÄRKE+@sta\u0308rke+@शक्ति", Stärke=2, शक्ति=5).total == 9


def test_two_values_with_nearly_one_name_are_never_guessed_between():
    assert rolled("@hp", hp=1, HP=2).total == 1
    assert refusal("@Hp", hp=1, HP=2).detail == {"offers": ["@hp", "@HP"]}


def test_a_saved_roll_may_name_values_that_are_not_known_yet():
    check("(@pool)d(@die)!kh2 + 10/@level")
    with pytest.raises(Refusal, match="at least one side"):
        check("(@pool)d0")
    with pytest.raises(Refusal, match="no value called @pool"):
        check("(@pool)d6", {})


def test_real_dice_are_asked_for_a_whole_term_at_a_time():
    assert refusal("1d4+3d6!", 2).detail["die"] == {"name": "d6", "low": 1, "high": 6, "count": 3}


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("1d6+1d6/(@n-3)", "divides by zero"),
        ("1d6+(1d4-5)d6", "negative number"),
        ("1d6+(1d4+1000)d6", "1,000 dice"),
        ("1d6+1d(@n-2)!", "never end"),
        ("1d6*999999999*999999999", "larger than the limit"),
        ("3d6<=12", "not the sum"),
        ("1d6min5max2", "min5 is above max2"),
        ("1d6 # \x00", "U+0000"),
        ("1d6[\ud800]", "U+D800"),
    ],
)
def test_what_is_certain_to_fail_is_refused_before_the_first_die(text, words):
    assert words in refusal(text, n=3).message


@pytest.mark.parametrize(
    ("text", "face", "words"),
    [
        ("1d(1d4)!", 1, "never end"),
        ("(1d4-2)d6", 1, "negative number"),
        ("(1d4/2)d6", 3, "must be whole"),
        ("1d4*999999999*999999", 2, "larger than the limit"),
    ],
)
def test_what_depends_on_a_die_is_refused_when_it_falls(text, face, words):
    check(text)
    assert words in refusal(text, face).message


@pytest.mark.parametrize(
    ("text", "offers"),
    [
        ("4d6r1 # Stats", ["4d6ro1 # Stats", "4d6rr1 # Stats"]),
        ("4d6r1>4", ["4d6ro1>=4", "4d6ro1>=5", "4d6rr1>=4", "4d6rr1>=5"]),
        ("4d6kh3" + "k" * 400 + "dl1", ["4d6kh3", "4d6dl1"]),
        ("2d6!=3", ["2d6!3"]),
        ("2d6e6", ["2d6!6"]),
        ("2d6[Fire]+2d6mi2", ["2d6[Fire]+2d6min2"]),
        ("5d10>=8cf1", ["5d10>=8f1", "5d10>=8"]),
        ("1d20+5 with advantage", ["2d20kh1+5 # with advantage", "1d20+5 # with advantage"]),
        ("4d6 drop lowest", ["4d6 # drop lowest"]),
        ("1d20#attack", ["1d20 #attack"]),
        ("1d20 + Vigor", ["1d20 + @Vigor"]),
        ("@vigord6", ["(@vigor)d6"]),
        ("1d@vigor", ["1d(@vigor)"]),
        ("2d6 x 10", ["2d6 * 10"]),
        ("/r 2d6", ["2d6"]),
    ],
)
def test_corrections_are_whole_expressions_with_every_mistake_mended(text, offers):
    assert refusal(text, vigor=3).detail == {"offers": offers}


def test_a_roll_survives_being_stored():
    said = rolled("4d6kh3[x]/2 # y", 1, 2, 3, 4)
    assert {Rolled.model_validate_json(said.model_dump_json())} == {said}


def test_rolling_imports_neither_icepool_nor_django():
    script = "import sys, tabletop.cli.roll; print({'icepool', 'django'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"


@pytest.mark.parametrize(
    ("text", "saying"),
    [
        ("max(1d6)", "two or more values"),
        ("1d(5/2)", "whole number of sides"),
        ("floor(", "needs its closing )"),
    ],
)
def test_a_roll_that_cannot_be_made_says_why(text, saying):
    assert saying in refusal(text).message


def test_a_group_that_keeps_more_than_it_has_keeps_all():
    result = rolled("{1d6,1d8}kh3", 2, 5)
    assert (result.total, "all were kept" in result.notices[0]) == (7, True)


def test_advantage_on_several_dice_is_offered_only_as_a_comment():
    assert refusal("2d6 advantage").detail["offers"] == ["2d6 # advantage"]


def test_a_real_die_is_asked_for_with_its_purpose():
    with pytest.raises(Refusal) as refused:
        roll("1d20+2", TypedDice(()), purpose="Kit’s initiative")
    assert refused.value.detail["die"]["purpose"] == "Kit’s initiative"
