"""What the palette, the order and the forms put in front of people."""

import json

import pytest

from rules.core.commands import Order
from rules.engine.forms import form_for
from rules.games.flare_fall.game import GAME
from tests.rules.games.flare_fall.squad import SHOTGUN
from tests.rules.table import ANA, BEN, GM


def form_of(table, control, seat=ANA):
    order = Order(move=control.move, args=json.loads(control.args), character=control.character)
    return form_for(table.view(seat), order, ask=control.ask)


def choices_of(form, name):
    return [label for _, field in form.fields if field.name == name for _, label in field.choices]


def test_a_plain_attack_is_one_button_and_an_area_asks_who_else_is_in_it(fight):
    assert (
        fight.tap(fight.palette(target="robot")["Attack with Shotgun"].control, by=ANA, dice=[1, 2]).total
        == 3
    )
    fight.arm("rook", area=True)
    palette = fight.palette(target="robot")
    assert "Wren" in choices_of(form_of(fight, palette["Attack with Shotgun"].control), "also")
    assert "Called Shot" not in palette


def test_someone_unarmed_is_offered_a_weapon(fight):
    fight.set("rook", weapons=[])
    fight.tap(fight.palette()["Add a weapon"].control, by=ANA, values={"name": "Pipe"})
    assert "Attack with Pipe" in fight.palette(target="robot")


def test_actions_below_their_threshold_are_marked(fight):
    risky = {label for label, choice in fight.palette(target="robot").items() if choice.risky}
    assert risky == {"Brace", "Sprint", "Hide", "Assist", "Motivate", "Distract", "Lucky Shot"}
    assert fight.panel("palette", ANA).has_risks


def test_only_what_can_be_paid_for_is_offered(fight):
    fight.edit("options", "actions.lucky_shot.ap", 8)
    assert "Lucky Shot" not in fight.palette(target="robot")
    fight.edit(fight.rook, "ap.current", 2)
    assert set(fight.palette(target="robot")) == {"Move", "Brace"}
    fight.edit(fight.rook, "ap.current", 0)
    assert fight.panel("palette", ANA).note == "Nothing is left to spend. End the turn."


def test_a_gm_who_acts_as_someone_is_offered_what_would_need_overruling(fight):
    fight.edit(fight.robot, "ap.current", 0)
    attack = fight.palette(GM, character="robot", target="rook")["Attack with Shotgun"].control
    with fight.refusing("not_your_turn"):
        fight.tap(attack)
    assert fight.palette(BEN, target="robot") == {}
    assert "choose someone to act as" in fight.panel("palette", GM).note


@pytest.mark.parametrize(
    ("condition", "lost", "gained"),
    [
        ("restrained", {"Move", "Sprint"}, set()),
        ("leg_hit", {"Sprint"}, {"Shake off the leg hit"}),
        ("dazed", {"Night sight", "Grapple", "Aim"}, set()),
    ],
)
def test_a_condition_takes_away_what_it_forbids(fight, condition, lost, gained):
    before = set(fight.palette(target="robot"))
    fight.tag("rook", condition=condition)
    after = set(fight.palette(target="robot"))
    assert (before - after, after - before) == (lost, gained)


def test_what_is_already_in_force_is_not_offered_again(table):
    table.set("rook", vigor=4, speed=4)
    before = set(table.palette())
    table.act("rook", "brace")
    table.act("rook", "hide")
    assert before - set(table.palette()) == {"Brace", "Hide"}


def test_hacking_needs_a_machine_and_assisting_an_ally(fight):
    assert {"Hack", "Assist"} <= set(fight.palette(target="robot"))
    fight.set("robot", electronic=False)
    fight.leave("wren")
    assert not {"Hack", "Assist"} & set(fight.palette(target="robot"))


def test_the_form_of_assist_lists_allies_only(fight):
    assert choices_of(form_of(fight, fight.palette()["Assist"].control), "target") == ["Wren"]


def test_stowing_a_two_handed_weapon_frees_the_hands(fight):
    fight.arm("rook", two_handed=True)
    assert "Use an Object" not in fight.palette()
    fight.tap(fight.palette()["Stow"].control, by=ANA)
    palette = fight.palette(target="robot")
    assert {"Use an Object", "Take up"} <= set(palette)
    assert "Attack with Shotgun" not in palette


def test_reload_says_how_many_attacks_are_left(fight):
    fight.arm("rook", reload_after=3)
    fight.shoot("rook", "robot", 1, 1)
    assert fight.palette()["Reload"].control.hint == "5 AP · 2 left"


def test_a_called_shot_opens_with_a_part_named_and_analyze_gives_each_a_button(fight):
    blind = form_of(fight, fight.palette(target="robot")["Called Shot"].control).preview
    assert blind.working[-1].text == "Unknown until the target is Analyzed"
    fight.act("rook", "analyze", target="robot")
    known = form_of(fight, fight.palette(target="robot")["Called Shot: Optics"].control).preview
    assert (known.working[-1].text, known.hint) == ("DC 9, 67%", "")


def test_the_gms_own_action_is_in_the_palette(fight):
    fight.send(
        "add_item", {"document": "options", "path": "own_actions", "values": {"name": "Vent", "ap": 2}}
    )
    assert fight.palette()["Vent"].control.hint == "2 AP"


def test_an_attack_shows_the_rolls_that_come_before_its_damage(fight):
    fight.edit("options", "actions.attack.attribute", "vigor")
    fight.edit("options", "actions.attack.threshold", 4)
    fight.set("rook", luck=3, weapons=[SHOTGUN | {"id": "spare"}, SHOTGUN])
    fight.set("robot", targeted=True)
    _, lines = fight.preview("rook", "attack", target=fight.robot.id, weapon="gun", lucky=True)
    assert (lines["Roll first"], lines["Lucky Shot"]) == ("DC 10, 50%", "DC 8, 67%")


def test_a_hack_shows_its_chance_once_the_target_is_known(fight):
    hack = GAME.moves["hack"](target=fight.robot.id).order(character=fight.rook.id)
    assert fight.view(ANA).preview(hack) is None
    fight.set("robot", targeted=True)
    assert fight.view(ANA).preview(hack).hint == "50%"


@pytest.mark.parametrize("move", ["attack", "shove"])
def test_an_action_by_nobody_has_no_chance_to_show(fight, move):
    args = {"target": fight.robot.id} | ({"weapon": "gun"} if move == "attack" else {})
    assert fight.view(GM).preview(Order(move=move, args=args)) is None


def test_each_attribute_shows_its_chance_at_the_chosen_dc(table):
    actions = table.panel("actions", ANA, dc=12)
    assert {key: roll.chance for key, roll in actions.by_key.items()} == {
        "vigor": 33,
        "speed": 25,
        "technique": 42,
        "presence": 17,
        "luck": 8,
    }
    assert not actions.blank
    table.set("rook", vigor=0, speed=0, technique=0, presence=0)
    assert table.panel("actions", ANA).blank


def test_the_order_offers_a_tie_to_the_one_who_would_go_first(table):
    table.set("wren", speed=2)
    (swap,) = table.menu(table.rook, ANA)
    table.tap(swap, by=ANA)
    assert [one.who.name for one in table.panel("tracker").standings] == ["Wren", "Rook", "Robot"]


def test_the_order_shows_who_is_downed(fight):
    fight.edit(fight.robot, "hp.current", 0)
    assert ["Downed" in one.tags for one in fight.panel("tracker", ANA).standings] == [False, False, True]


def test_the_dashboard_shows_threshold_wounds_and_tags(table):
    table.set("rook", wounds=2)
    table.tag("rook", condition="dazed")
    row = GAME.row(table.view(), table.rook)
    assert (row.note, row.tags) == ("Threshold 5 · 2 wounds", ("Dazed",))


def test_dice_notation_knows_the_attributes(table):
    assert table.rook.variables() == {
        "hp": 6,
        "vigor": 3,
        "speed": 2,
        "technique": 4,
        "presence": 1,
        "luck": 0,
    }


def test_a_called_shot_for_an_attack_that_is_over_shows_no_chance(fight):
    order = Order(move="called_shot", args={"attack": "over"}, character=fight.rook.id)
    assert "%" not in fight.view(ANA).hint(order)
