"""What each person is shown, and which buttons they get."""

from fractions import Fraction

from rules.core.commands import Order
from rules.engine.forms import form_for
from rules.games.afterhack.checks import Check
from rules.games.afterhack.combat import Strike, TakeAim
from rules.games.afterhack.contests import Contest, InviteContest
from rules.games.afterhack.tasks import SetTask, Work
from tests.rules.table import ANA, BEN, GM, SPECTATOR


def labels(controls):
    return [f"{control.label} {control.hint}".strip() for control in controls]


def task(table, seat, **dials):
    (card,) = table.panel("stakes", seat, **dials)
    return {line.label: line.text for line in card.facts}, labels(card.controls)


def choices(table, move, field, seat, character):
    form = form_for(table.view(seat), Order(move=move.slug, character=character))
    return next([label for _, label in asked.choices] for _, asked in form.fields if asked.name == field)


def test_a_target_brings_up_each_weapon_with_what_it_rolls(table):
    table.add(table.wren, "weapons", name="Axe", skill="Axxe")
    assert table.panel("palette", ANA).note == "Tap someone for Wren to attack."
    board = table.panel("palette", ANA, target=table.raider)
    assert board.note == "Wren attacks Raider"
    assert [(arm.name, arm.skill, labels(arm.controls)) for arm in board.weapons] == [
        ("Rifle", "Rifle 9", ["Shoot 45%", "Aim 45%"]),
        ("Knife", "Knife 15", ["Strike 75% if unopposed"]),
        ("Axe", "Deftness 14", ["Strike 70% if unopposed"]),
        ("Unarmed", "Deftness 14", ["Strike 70% if unopposed"]),
    ]
    table.tap(board.weapons[0].menu[0], by=ANA, dice=[12, 3, 3], modifier=3)
    assert table.hit_points(table.raider) == 16 - (6 - 1)


def test_no_weapon_is_offered_against_someone_who_is_hidden_or_out(table):
    table.hide(table.raider)
    table.edit(table.moss, "hit_points.current", 0)
    boards = [table.panel("palette", character=table.wren, target=id) for id in (table.raider, table.moss)]
    assert [(board.note, board.weapons) for board in boards] == [
        ("Raider is hidden, and cannot be attacked until revealed.", ()),
        ("Moss is out of the fight.", ()),
    ]


def test_the_gms_board_follows_the_npc_whose_count_it_is(table):
    table.begin(1, 1, 9)
    assert table.panel("palette").note == "Tap someone for Raider to attack."
    assert table.panel("palette", ANA, target=table.raider).weapons == ()


def test_a_player_starts_a_contest_as_their_survivor_and_a_spectator_cannot(table):
    (control,) = table.panel("palette", ANA).controls
    assert table.tap(control, by=ANA, characters=[table.wren, table.moss]).who.name == "Wren"
    assert table.panel("palette", SPECTATOR).controls == ()


def test_a_task_shows_its_chance_and_how_long_it_should_take(table):
    # Any success finishes it, and half of Moss's checks succeed.
    table.play(SetTask(name="The pump", skills="Auto Mechanic", points=(1,)))
    facts, controls = task(table, BEN)
    assert (facts["Expected"], controls) == (
        "Moss: 2.0 periods, about 2 hours",
        ["Work a period 50%", "Roll on"],
    )
    facts, controls = task(table, GM)
    assert facts["Expected"] == "Wren: 1.4 periods, about 1 hour; Moss: 2.0 periods, about 2 hours"
    assert (facts["To work"], controls) == ("Choose whom to act as.", [])


def test_a_vast_task_gets_no_exact_forecast(table):
    table.play(SetTask(name="The wall", skills="Auto Mechanic", points=(5_000,)))
    assert task(table, BEN)[0]["Expected"] == "Moss: over 999 periods"


def test_a_task_tells_someone_without_its_skill_what_to_do(table):
    table.play(SetTask(name="The pump", skills="Rifle", points=(10,)))
    facts, controls = task(table, BEN)
    assert (facts["To work"], controls) == ("Moss has no Rifle. The GM can allow a try.", [])
    assert task(table, GM, character=table.moss)[1] == ["Work a period 5%", "Roll on"]


def test_no_chance_is_shown_without_a_character(table):
    job = table.play(SetTask(name="The pump", skills="Rifle", points=(10,))).document
    moves = (Work(task=job), Strike(target=table.raider), TakeAim(target=table.raider))
    assert [table.view().preview(move.order()) for move in moves] == [None] * 3


def test_a_survivor_with_no_skills_is_offered_to_add_one(table):
    new = table.pc("Fern", BEN).id
    table.tap(table.panel("actions", BEN, character=new).first_skill, by=BEN, values={"name": "Search"})
    actions = table.panel("actions", BEN, character=new)
    assert ([skill.name for skill in actions.skills], actions.first_skill) == (["Search"], None)


def test_the_dashboards_row_has_armour_actions_and_any_aim(table):
    table.act(TakeAim(target=table.raider, weapon=table.rifle), 3)
    wren, raider = (table.game.row(table.view(), table[id]) for id in (table.wren, table.raider))
    assert (wren.note, wren.tags) == ("Armour 0 · 3 actions", ("Aim +6 at Raider",))
    assert (raider.note, raider.tags) == ("Armour 1 · Fighting 10 · 1 action", ())


def test_the_turn_says_what_to_do_and_then_offers_the_gm_the_next_round(table):
    table.begin(12, 7, 1)
    assert [table.turn(seat).note for seat in (ANA, BEN)] == [
        "Round 1 · attack, or count down to pass",
        "Round 1",
    ]
    table.count_down()
    assert [labels(table.turn(seat).controls) for seat in (GM, ANA)] == [["End the combat", "Next round"], []]


def test_forms_list_skills_then_abilities_and_only_contestants_in_the_open(table):
    table.hide(table.raider)
    assert choices(table, Check, "using", BEN, table.moss)[:3] == ["Auto Mechanic", "Wit", "Will"]
    assert choices(table, InviteContest, "skill", GM, None)[:4] == ["Auto Mechanic", "Knife", "Rifle", "Wit"]
    assert choices(table, InviteContest, "characters", GM, None) == ["Wren", "Moss"]


def test_between_equals_a_contest_is_won_by_half_of_the_rolls_that_do_not_tie(table):
    chart = table.game.chart(table.state)
    succeed, against_10, _ = (series.chances[chart.steps.index("10")] for series in chart.series)
    assert (succeed, against_10) == (Fraction(1, 2), Fraction(19, 40))
    assert table.view().preview(Contest(chances=(10, 10)).order()).hint == "48% for the first"


def test_a_hidden_npc_is_not_offered_work_that_everyone_would_see(table):
    table.send("set_task", {"name": "Dig", "skills": "Strength", "points": [2]})
    table.hide(table.raider)
    (task,) = table.panel("stakes", character=table.raider)
    assert task.controls == ()
    assert "Players do not see Raider, and would see the progress." in [line.text for line in task.facts]


def test_a_requests_modifier_is_one_word_so_that_its_sign_stays_on_its_line():
    assert Check(using=("Rifle",), modifier=-2).summary == "Rifle · −2"


def test_in_combat_a_player_sees_only_a_tasks_progress_until_their_count(table):
    table.play(SetTask(name="The pump", skills="Auto Mechanic", points=(10,)))
    table.begin(12, 5, 1)
    assert task(table, BEN) == ({}, [])
    assert task(table, SPECTATOR) == ({}, [])
    assert task(table, ANA)[1] == ["Work a period 70%", "Roll on"]
    assert task(table, GM)[0]["Skill"] == "Auto Mechanic"
