import pytest

from rules.common.nights import EndNight
from rules.common.scenes import RemoveFromScene
from rules.common.sheets.status import SetStatus
from rules.core.events import drawn
from rules.engine.blind import Reveal
from rules.engine.undo import Amend
from rules.games.afterhack.combat import Shoot, Strike, TakeAim
from rules.games.afterhack.countdown import CountDown, EndCombat
from rules.games.afterhack.hand_to_hand import Defend
from tests.rules.table import ANA, BEN, GM


def stab(table, die):
    return table.act(Strike(target=table.raider, weapon=table.knife), die)


def fire(table, kind, *dice, target=None, **how):
    return table.act(kind(target=target or table.raider, weapon=table.rifle), *dice, **how)


@pytest.mark.parametrize(
    ("blow", "defence", "harm"),
    [
        pytest.param(5, (12, 3), (0, 3 + 2 + 2 - 1), id="die, weapon and margin, less armour"),
        pytest.param(1, (10,), (0, 6 + 2 + 2 - 1), id="a critical deals the die's most"),
        pytest.param(18, (4, 3), (3 + 1, 0), id="a defender who wins counters"),
        pytest.param(10, (5,), (0, 0), id="a tie harms nobody"),
        pytest.param(16, (19,), (0, 0), id="the winner must have succeeded"),
        pytest.param(2, (1,), (4, 0), id="the margin is at least 0"),
    ],
)
def test_hand_to_hand(table, blow, defence, harm):
    stab(table, blow)
    table.answer(GM, *defence)
    assert (16 - table.hit_points(table.wren), 16 - table.hit_points(table.raider)) == harm


def test_the_formulas_follow_the_options(table):
    table.edit("options", "winner_must_succeed", False)
    table.edit("options", "margin_per_damage", 2)
    roll = stab(table, 16)
    table.answer(GM, 19, 1)
    working = "1 on d6 + 2 weapon + 4 for a margin of 8 − 1 armour = 6 (provisional)"
    assert table.card(roll, BEN).working[-1].text == working


def test_the_count_waits_for_the_winner_to_roll_damage_once_and_defending_is_free(table):
    table.begin(12, 10, 1)
    table.act(Strike(target=table.moss, weapon=table.knife), 12)
    table.answer(BEN, 11)
    assert table.up() == (12, "Wren")
    control = table.offers(ANA)[0].controls[0]
    table.tap(control, by=ANA, dice=[4])
    with table.refusing("settled"):
        table.tap(control, by=ANA, dice=[4])
    assert (table.hit_points(table.moss), table.up()) == (10, (10, "Moss"))


@pytest.mark.parametrize("how", ["leaves", "dies", "is hidden", "is passed over"])
def test_a_blow_is_called_off_and_the_count_goes_on_if_the_defender(table, how):
    table.begin(12, 10, 1)
    roll = stab(table, 5)
    with table.refusing("waiting"):
        table.play(CountDown(), by=ANA)
    {
        "leaves": lambda: table.play(RemoveFromScene(), character=table.raider),
        "dies": lambda: table.play(SetStatus(status="dead"), character=table.raider),
        "is hidden": lambda: table.hide(table.raider),
        "is passed over": lambda: table.play(CountDown(), overrule=["waiting"]),
    }[how]()
    assert (table.card(roll, BEN).outcome, table.offers()) == ("Called off", [])
    assert table.count_down()[:2] == [(10, "Moss"), (8, "Wren")]


def test_a_blow_still_waits_for_its_defence_on_the_next_night(table):
    table.begin(12, 10, 1)
    stab(table, 5)
    table.play(EndNight())
    assert table.offers()[0].note.startswith("Wren attacks.")


def test_ending_the_combat_calls_off_a_blow_that_is_waiting(table):
    table.begin(12, 10, 1)
    roll = stab(table, 5)
    assert table.offers()[0].note == "Wren attacks. Defending is free, and a win counters."
    table.play(EndCombat())
    assert (table.card(roll, BEN).outcome, table.offers()) == ("Called off", [])


def test_the_gm_defends_for_a_player_who_left(table):
    table.play(Strike(target=table.moss), character=table.raider, dice=[9])
    table.reseat(GM, ANA)
    table.answer(GM, 11, 2)
    assert table.hit_points(table.moss) == 14


def test_someone_who_is_out_is_attacked_only_by_the_gms_leave_and_cannot_counter(table):
    table.edit(table.raider, "hit_points.current", 0)
    with table.refusing("target_out", "Raider is already out."):
        stab(table, 19)
    table.play(Strike(target=table.raider), character=table.wren, dice=[19], overrule=["target_out"])
    table.answer(GM, 1)
    assert table.hit_points(table.wren) == 16


def test_an_aim_adds_its_effect_number_to_the_next_shot_at_that_target(table):
    fire(table, TakeAim, 3)
    assert fire(table, Shoot, 12, target=table.moss).effect_number == -3
    assert fire(table, Shoot, 4, 3, 4).effect_number == 11
    assert table.hit_points(table.raider) == 16 - (7 + 2 - 1)
    assert fire(table, Shoot, 12).effect_number == -3


@pytest.mark.parametrize(("second", "bonus"), [(8, 1), (9, 0), (15, 0)])
def test_a_new_aim_replaces_the_old(table, second, bonus):
    fire(table, TakeAim, 3)
    fire(table, TakeAim, second)
    assert fire(table, Shoot, 19).effect_number == 9 + bonus - 19


def test_armour_never_heals(table):
    table.edit(table.raider, "armour", 30)
    table.edit(table.raider, "hit_points.current", 5)
    assert fire(table, Shoot, 9, 1, 1).events()[1].damage == 0
    assert table.hit_points(table.raider) == 5


def test_amending_and_undoing_a_shot_apply_its_damage_once(table):
    shot = fire(table, Shoot, 9, 3, 3)
    table.play(Amend(seq=shot.seq, args={"modifier": 5}))
    assert table.hit_points(table.raider) == 10
    table.undo(fire(table, Shoot, 9, 6, 6))
    assert (table.hit_points(table.raider), table[table.raider].status) == (10, "active")


def test_an_attack_needs_the_right_weapon_the_open_and_the_attackers_count(table):
    with table.refusing("wrong_weapon"):
        table.act(Shoot(target=table.raider, weapon=table.knife), 19)
    with table.refusing("not_in_the_open"):
        fire(table, TakeAim, 2, audience="gm")
    table.begin(5, 10, 1)
    with table.refusing("not_your_count", "Wren has no action on this count."):
        fire(table, Shoot, 19)
    shot = Shoot(target=table.raider, weapon=table.rifle)
    table.play(shot, character=table.wren, dice=[19], overrule=["not_your_count"])
    assert [count for count, name in table.count_down() if name == "Wren"] == [4, 2]


def test_a_hidden_npc_aims_unseen_and_is_given_away_by_its_shot(table):
    sniper = table.npc("Sniper", hidden=True).id
    bow = table.add(sniper, "weapons", name="Bow", dice="d6")
    before = table.received(ANA)
    table.play(TakeAim(target=table.raider, weapon=bow), character=sniper, dice=[2])
    assert table.received(ANA) == before
    shot = table.play(Shoot(target=table.raider, weapon=bow), character=sniper, dice=[19])
    assert table.card(shot, ANA).detail == "effect number −1"


def test_a_secret_npc_keeps_its_aim_and_its_armour(table):
    table.edit(table.raider, "secret", True)
    bow = table.add(table.raider, "weapons", name="Bow", dice="d6")
    table.play(TakeAim(target=table.wren, weapon=bow, modifier=733), character=table.raider, dice=[2])
    assert [("741" in table.received(seat)) for seat in (GM, ANA)] == [True, False]
    assert fire(table, Shoot, 9, 3, 3).told(ANA)[1] == "Raider is hit."


def test_a_weapons_real_dice_are_asked_for_together(table):
    with table.refusing("dice_needed") as caught:
        fire(table, Shoot, 4)
    assert caught.value.detail["die"] == {
        "name": "d6",
        "low": 1,
        "high": 6,
        "count": 2,
        "purpose": "the damage",
    }


def test_nobody_fights_with_a_weapon_that_they_do_not_have(table):
    with table.refusing("not_found", "Wren has no such weapon."):
        table.act(Strike(target=table.raider, weapon="cannon"), 5)


def test_a_rifle_does_not_parry(table):
    table.play(Strike(target=table.wren), character=table.raider, dice=[9])
    with table.refusing("wrong_weapon", "Rifle is a missile weapon."):
        table.tap(table.offers(ANA)[0].controls[0], by=ANA, dice=[2], weapon=table.rifle)
    assert {control.move for control in table.offers(ANA)[0].controls} == {Defend.slug}


def test_the_end_of_a_blow_reads_as_a_sentence_without_its_card(table):
    stab(table, 5)
    assert drawn(table.answer(GM, 12, 3).events()[-1:]).text == "Raider takes 6."
    stab(table, 5)
    called_off = [
        event
        for event in table.play(RemoveFromScene(), character=table.raider).events()
        if event.kind == "called_off"
    ]
    assert drawn(called_off).text == "The blow is called off, and nobody is harmed."


@pytest.mark.parametrize("defence", [[19], None], ids=["real dice", "the server's dice"])
def test_a_player_with_real_dice_is_asked_for_their_own_damage(table, defence):
    table.act(Strike(target=table.raider, weapon=table.knife), 2)
    table.tap(table.offers(GM)[0].controls[0], dice=defence)
    assert table.hit_points(table.raider) == table[table.raider].hit_points.maximum
    assert "Roll damage" in table.buttons(ANA)


def test_an_action_of_a_fight_cannot_be_rolled_again(table):
    shot = table.act(Shoot(target=table.raider, weapon=table.rifle), 19)
    with table.refusing("not_repeatable"):
        table.send("roll_again", {"seq": shot.seq}, by=ANA)


@pytest.mark.parametrize("audience", ["all", "blind"])
def test_a_blow_has_no_roll_again_even_when_it_is_blind(table, audience):
    blow = table.act(Strike(target=table.raider), 5, audience=audience)
    assert [event.repeatable for seat in (GM, ANA) for event in blow.events(seat)] == [False, False]


def test_there_is_no_count_to_end_outside_a_round(table):
    with table.refusing("turn_over"):
        table.play(CountDown())


def test_the_chance_of_a_blow_is_against_the_defenders_best_weapon(table):
    def chance():
        view = table.view(ANA).turned_to({"character": table.wren})
        return Strike(target=table.moss, weapon=table.knife).preview(view).hint

    before = chance()
    table.add(table.moss, "skills", name="Whip", value=1)
    table.add(table.moss, "weapons", name="Whip")
    assert chance() == before


def counts_left(table):
    return [count for count, name in table.count_down() if name == "Wren"]


def test_a_blind_shot_revealed_on_its_count_spends_that_action(table):
    table.begin(12, 10, 1)
    blind = fire(table, Shoot, 19, audience="blind")
    table.play(Reveal(seq=blind.seq))
    assert counts_left(table) == [8, 4]


@pytest.mark.parametrize("counted_down", [1, 2], ids=["on another's count", "on the shooter's next"])
def test_a_blind_shot_revealed_after_counting_down_spends_no_second_action(table, counted_down):
    table.begin(12, 10, 1)
    blind = fire(table, Shoot, 9, 2, 2, audience="blind")
    before = table.hit_points(table.raider)
    for _ in range(counted_down):
        table.play(CountDown())
    table.play(Reveal(seq=blind.seq), overrule=["differs"])
    assert table.hit_points(table.raider) == before - 3
    assert counts_left(table) == [8, 4]


def test_two_blind_shots_on_one_count_spend_two_actions(table):
    table.begin(12, 10, 1)
    shots = [fire(table, Shoot, 19, audience="blind") for _ in range(2)]
    for blind in shots:
        table.play(Reveal(seq=blind.seq), overrule=["differs"])
    assert counts_left(table) == [4]


def test_a_change_that_leaves_the_count_alone_does_not_make_a_blind_shot_free(table):
    table.begin(12, 10, 1)
    blind = fire(table, Shoot, 19, audience="blind")
    table.edit(table.moss, "armour", 2)
    table.play(Reveal(seq=blind.seq))
    assert counts_left(table) == [8, 4]
