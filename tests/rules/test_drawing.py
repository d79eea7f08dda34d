"""The values that pages are drawn from."""

from fractions import Fraction

import pytest

from rules.core.characters import Npc
from rules.core.commands import Order
from rules.engine.forms import form_for
from rules.registry import GAMES
from rules.ui.cards import MOST_PIPS, Card, Face, Gauge, Handful, Who
from rules.ui.chart import Chart, Point, Series
from rules.ui.forms import Field, Form
from rules.values.words import in_figures, possessive
from tests.rules.table import MemoryTable

D6, RUNE = Face(spoken="4", outline="d6", text="4"), Face(spoken="Lightning", symbol="lightning")


@pytest.mark.parametrize(
    ("name", "initial"),
    [("ash", "A"), ("The Ogre", "O"), ("Guard 12", "G12"), ("Unit 731", "U"), ("7", "7"), ("“Doc”", "D")],
)
def test_an_initial_tells_numbered_copies_apart(name, initial):
    assert Who(name=name).initial == initial


@pytest.mark.parametrize(
    ("dice", "arrangement"),
    [
        ((), ""),
        ((Handful(faces=(RUNE,)),), ""),
        ((Handful(faces=(D6, D6)),), "result"),
        ((Handful(faces=(D6, D6, D6)),), ""),
        ((Handful(faces=(D6,), rival=True),) * 2, "versus"),
    ],
)
def test_a_card_is_arranged_by_its_dice(dice, arrangement):
    assert Card(dice=dice).arrangement == arrangement


def test_a_handful_is_read_out_die_by_die():
    assert Handful(faces=(D6, RUNE)).spoken == "4, Lightning"


def test_a_gauge_marks_what_this_roll_added_unless_there_is_too_much_to_count():
    assert Gauge(label="", before=1, now=3, size=4).pips == ("old", "on", "on", "")
    assert Gauge(label="", before=1, now=3, size=MOST_PIPS + 1).pips == ()


def test_only_a_small_limit_is_drawn_as_pips():
    small, large = (Field("counter", path="luck", value=1, high=high) for high in (3, 999))
    assert (small.bounded, small.pips, large.bounded, large.pips) == (True, (True, False, False), False, ())


def test_a_chart_breaks_its_line_where_a_chance_is_unknown():
    series = Series("d4", (Fraction(1), Fraction(3, 4), None, Fraction(1, 4)))
    chart = Chart("", "Target", ("1", "2", "3", "4"), (series,))
    first, second = Point(12.5, 0, 100), Point(37.5, 25, 75)
    assert (series.segments, chart.has_gaps) == ([(first, second)], True)
    assert (chart.ticks[1], chart.rows[1:3]) == ((37.5, "2"), [("2", (second,)), ("3", (None,))])


def test_a_form_knows_whether_it_needs_a_more_section_and_a_button_of_its_own():
    plain, rare, answers = (
        Form("", "", "{}", None, (("", field),), None)
        for field in (Field("text"), Field("text", rare=True), Field("buttons"))
    )
    assert [form.has_rare_fields for form in (plain, rare)] == [False, True]
    assert [form.submits_itself for form in (plain, answers)] == [False, True]


def test_a_ready_made_character_is_chosen_by_name_and_concept():
    table = MemoryTable(GAMES["freeform"])
    first, (_, field) = (
        table.game.sample.pcs[0],
        form_for(table.view(), Order(move="copy_ready_made")).fields[0],
    )
    assert field.choices[0] == (first["name"], f"{first['name']}: {first['concept']}")


def test_a_character_of_a_game_with_no_health_has_no_bar_and_no_variables():
    npc = Npc(id="npc", name="Ghost")
    assert (npc.for_viewer(()).bar, npc.variables()) == (None, {})


def test_a_number_has_a_true_minus_and_a_plus_only_if_asked():
    assert [in_figures(number, plus=True) for number in (-2, 0, 2)] + [in_figures(2)] == [
        "−2",
        "0",
        "+2",
        "2",
    ]


def test_a_plural_takes_only_an_apostrophe():
    assert [possessive(name) for name in ("Ash", "Moss", "Wolves")] == ["Ash’s", "Moss’s", "Wolves’"]
