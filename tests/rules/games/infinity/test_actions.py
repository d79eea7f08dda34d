import pytest

from rules.common.scenes import RemoveFromScene
from rules.common.sheets.status import SetStatus
from rules.engine.approval import Dismiss
from rules.engine.undo import Amend
from rules.games.infinity.initiative import PassSide
from rules.games.infinity.open_action import OpenAction, RollDue
from rules.games.infinity.wounds import Hit, TakeHit
from tests.rules.table import ANA, BEN, GM, SPECTATOR


@pytest.mark.parametrize("approval_first", [False, True])
def test_a_firefight_from_the_declaration_to_two_wounds(fight, approval_first):
    fight.set("options", "approval_first", approval_first)
    fight.act("Kit", "move", "ranged_combat", at="Guard")
    fight.tap(fight.buttons(GM)["Guard: Ranged Combat"], dice=[18])
    fight.tap(fight.buttons(GM)["No more Reactions"], dice=[])
    card = fight.card(fight.tap(fight.buttons(ANA)["Roll"], by=ANA, dice=[9]), BEN)
    assert [(side.label, side.faces[0].text) for side in card.dice] == [("Kit", "9"), ("Guard", "18")]
    assert (card.outcome, card.detail) == ("Kit hits", "Level of Effect 3")
    hit = fight.state.one(Hit)
    with fight.refusing("forbidden"):
        fight.armor(9, by=ANA)
    armor = fight.armor(9)
    assert fight.card(armor).working[0].text == "9 + Armor 3 = 12, against Damage 13 + Effect 3 = 16"
    with fight.refusing("settled"):
        fight.play(TakeHit(prompt=hit.id))
    assert (armor.wounds, fight.wounds("Guard")) == (2, 10)


@pytest.mark.parametrize(
    ("skills", "code", "saying"),
    [
        (("move", "tech"), "not_one_action", "or one Long Skill"),
        (("dodge", "dodge"), "not_one_action", "Only a Movement skill"),
        (("hacking",), "no_mastery", "needs the Mastery Hacking"),
    ],
)
def test_an_illegal_action_is_refused_until_the_gm_overrules(fight, skills, code, saying):
    with fight.refusing(code, saying):
        fight.act("Kit", *skills)
    assert "The GM overruled" in fight.act("Kit", *skills, by=GM, overrule=[code]).told()[-1]


def test_the_list_of_skills_is_editable(fight):
    fight.set("options", "skills.tech.length", "short")
    fight.set("options", "skills.tech.movement", True)
    fight.act("Kit", "tech", "tech")
    assert [attempt.name for attempt in fight.action.attempts] == ["Tech", "Tech"]


def test_an_attack_needs_a_target_and_a_weapon_that_suits_it(fight):
    fight.add("Kit", "gear", name="Knife", dam=9, close=True)
    knife = fight.sheet("Kit").gear[1].id
    with fight.refusing("invalid", "needs a target"):
        fight.act("Kit", "ranged_combat")
    with fight.refusing("invalid", "no such weapon for Ranged Combat"):
        fight.act("Kit", "ranged_combat", at="Guard", weapon=knife)
    fight.unseen("Kit", "ranged_combat", "close_combat", at="Guard", weapon=knife, dice=[3, 6])
    assert fight.hits == [("Guard", 13, 1), ("Guard", 9, 2)]


def test_a_hit_with_no_weapon_is_left_to_the_gm(fight):
    punch = fight.unseen("Oro", "close_combat", at="Guard", dice=[6])
    assert (fight.hits, punch.told()[-1]) == ([], "Hit: With no weapon’s Damage, the GM says what it does.")


def test_the_actor_does_not_choose_who_may_react(fight):
    with fight.refusing("forbidden", "who can see an Action"):
        fight.act("Kit", "move", seen_by=())
    fight.act("Kit", "dodge")
    with fight.refusing("waiting"):
        fight.roll(1, by=ANA)
    with fight.refusing("action_open"):
        fight.act("Oro", "move")


def test_each_opponent_reacts_once_with_one_short_skill(fight):
    fight.act("Kit", "dodge")
    with fight.refusing("not_short"):
        fight.react("Guard", "tech", 1)
    with fight.refusing("not_asked"):
        fight.react("Oro", "dodge", 1)
    fight.react("Guard", "move")
    with fight.refusing("one_reaction"):
        fight.react("Guard", "dodge", 1)
    fight.react("Guard", "dodge", 1, overrule=["one_reaction"])
    assert ([one.attempt.name for one in fight.action.reactions], fight.tally("Guard").count) == (
        ["Dodge"],
        1,
    )


@pytest.mark.parametrize(
    ("die", "hits"),
    [
        (3, [("Kit", 12, 1), ("Kit", 15, 3)]),
        (9, [("Guard", 13, 1), ("Kit", 15, 1)]),
        (13, [("Guard", 13, 2)]),
        (20, [("Kit", 12, 2), ("Kit", 15, 4)]),
    ],
)
def test_the_acting_die_is_compared_with_each_reaction_separately(fight, die, hits):
    fight.act("Kit", "ranged_combat", at="Guard")
    fight.react("Guard", "ranged_combat", 6)
    fight.react("Sniper", "ranged_combat", 12)
    fight.roll(die, by=ANA)
    assert fight.hits == hits


@pytest.mark.parametrize(
    ("action", "reactor", "reaction", "opposed", "kinds"),
    [
        ("ranged_combat", "Guard", "dodge", "usual", ["face_to_face"]),
        ("ranged_combat", "Sniper", "dodge", "usual", ["normal_roll", "normal_roll"]),
        ("ranged_combat", "Sniper", "ranged_combat", "usual", ["normal_roll", "face_to_face"]),
        ("ranged_combat", "Guard", "ranged_combat", "no", ["normal_roll", "normal_roll"]),
        ("dodge", "Guard", "ranged_combat", "usual", ["face_to_face"]),
        ("subterfuge", "Guard", "perception", "usual", ["face_to_face"]),
        ("tech", "Guard", "ranged_combat", "usual", ["normal_roll", "normal_roll"]),
        ("tech", "Guard", "ranged_combat", "yes", ["face_to_face"]),
    ],
)
def test_only_what_opposes_is_rolled_face_to_face(fight, action, reactor, reaction, opposed, kinds):
    fight.act("Kit", action, at="Guard")
    fight.react(reactor, reaction, 2, opposed=opposed)
    assert [event.kind for event in fight.roll(5).events()] == kinds


def test_with_burst_each_die_that_beats_the_reaction_is_a_hit(fight):
    fight.set("options", "burst", True)
    fight.act("Kit", "ranged_combat", at="Guard")
    fight.react("Guard", "dodge", 7)
    card = fight.card(fight.roll(12, 8, 5))
    assert fight.hits == [("Guard", 13, 2), ("Guard", 13, 0)]
    assert ["beaten" in face.marks for face in card.dice[0].faces] == [False, False, True]


def test_with_burst_a_reaction_has_one_die_and_must_beat_them_all(fight):
    fight.set("options", "burst", True)
    fight.play(PassSide())
    fight.add("Guard", "gear", name="Machine gun", dam=15, burst=2)
    fight.act("Guard", "ranged_combat", at="Kit")
    fight.react("Kit", "ranged_combat", 12)
    fight.roll(3, 7)
    assert fight.hits == [("Guard", 13, 2)]


def test_an_armor_roll_can_be_amended_and_undone(fight):
    fight.unseen("Kit", "ranged_combat", at="Guard", dice=[9])
    armor = fight.armor(9)
    fight.undo(armor)
    assert (fight.wounds("Guard"), fight.hits) == (12, [("Guard", 13, 3)])
    fight.play(Amend(seq=fight.armor(9).seq, args={"arm": 6}))
    assert (fight.wounds("Guard"), fight.hits) == (11, [])


def test_undoing_an_action_gives_back_the_pool_the_counts_and_the_wounds(fight):
    declared = fight.act("Kit", "ranged_combat", at="Guard", reserve=True)
    fight.react("Guard", "dodge", 18)
    fight.roll(9)
    fight.armor(1)
    fight.undo(declared, cascade=True)
    assert (fight.pools["The crew"], fight.scene.tallies, fight.wounds("Guard")) == (2, (), 12)
    assert fight.offers(GM) == []


@pytest.mark.parametrize("leaving", [RemoveFromScene(), SetStatus(status="dead"), SetStatus(status="down")])
@pytest.mark.parametrize(("actor", "opponents"), [("Kit", ("Guard", "Sniper")), ("Guard", ("Kit", "Oro"))])
def test_an_action_does_not_wait_for_opponents_who_are_gone(table, leaving, actor, opponents):
    table.act(actor, "dodge")
    for name in opponents:
        table.do(name, leaving, by=GM)
    assert list(table.buttons(GM)) == ["Roll"]
    assert table.roll(5).outcome == "success"


def test_the_gm_answers_for_a_player_who_leaves_in_the_middle(table):
    table.act("Guard", "ranged_combat", at="Oro")
    table.tap(table.buttons(ANA)["No Reaction"], by=ANA)
    table.reseat(GM, ANA, SPECTATOR)
    table.tap(table.buttons(GM)["Dodge"], dice=[3, 9])
    assert table.hits == [("Oro", 12, 2)]


def test_an_action_is_called_off_when_its_actor_dies_or_the_gm_dismisses_it(table):
    declared = table.act("Guard", "dodge")
    table.do("Guard", SetStatus(status="dead"))
    assert (table.offers(GM), table.card(declared).working[-1].text) == (
        [],
        "Called off before it was rolled.",
    )
    table.act("Kit", "dodge")
    table.react("Sniper", "move")
    table.play(Dismiss(prompt=table.state.one(RollDue).id))
    assert table.state.all(OpenAction) == ()
