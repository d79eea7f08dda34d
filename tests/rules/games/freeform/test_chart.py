from fractions import Fraction


def test_the_chart_gives_the_chance_of_rolling_twelve_or_more(table):
    chart = table.game.chart(table.state)
    twelve = chart.steps.index("12")
    assert {series.name: series.chances[twelve] for series in chart.series} == {
        "1d20": Fraction(9, 20),
        "2d20kh1": 1 - Fraction(11, 20) ** 2,
        "2d20kl1": Fraction(9, 20) ** 2,
        "3d6": Fraction(81, 216),
    }
