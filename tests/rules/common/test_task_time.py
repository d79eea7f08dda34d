from rules.games.astro_inferno.tasks import SetTask
from tests.rules.games.astro_inferno.party import Party


def test_each_check_takes_the_period_as_it_was_at_the_time():
    table = Party()
    task = table.play(SetTask(name="The wall", difficulty=9, period="1 day")).document
    table.check(5, task=task)
    table.edit(task, "period", "1 hour")
    assert table[task].time_used == "1 day"
    table.check(5, task=task)
    assert (table[task].periods, table[task].time_used) == (2, "1 day 1 hour")
