import pytest

from rules.engine.blind import Reveal
from rules.games.infinity.actions import Act
from rules.games.infinity.initiative import PassSide
from rules.games.infinity.open_action import RollAction
from rules.games.infinity.rolls import NormalRoll
from tests.rules.games.infinity.squad import Squad
from tests.rules.table import ANA, BEN, GM


def exchange_of_fire(secret, ph=11, dam=10):
    """All that Ana receives as the Guard reacts and then acts, and hits Kit each time."""
    table, received = Squad(), []
    for path, value in {"secret": secret, "ph": ph, "dam": dam}.items():
        table.set("Guard", path, value)
    for step in (
        lambda: table.act("Kit", "ranged_combat", at="Guard"),
        lambda: table.react("Guard", "ranged_combat", 9),
        lambda: table.react("Sniper", "move"),
        lambda: table.roll(3, by=ANA),
        lambda: table.armor(20, by=ANA),
        lambda: table.act("Guard", "ranged_combat", at="Kit"),
        lambda: table.react("Kit", "dodge", 3),
        lambda: table.roll(9),
        lambda: table.armor(20, by=ANA),
    ):
        step()
        received.append(table.received(ANA))
    return received


@pytest.mark.parametrize("number", [{"ph": 15}, {"dam": 14}])
def test_a_secret_npcs_numbers_make_no_difference_to_what_players_receive(number):
    assert exchange_of_fire(True, **number) == exchange_of_fire(True)
    assert exchange_of_fire(False, **number) != exchange_of_fire(False)


def test_a_secret_npcs_level_of_failure_is_withheld(table):
    table.set("Guard", "secret", True)
    roll = table.do("Guard", NormalRoll(skill="dodge"), dice=[19])
    assert (table.card(roll).detail, table.card(roll, ANA).detail) == ("Level of Failure 2", "")


def test_a_reactions_die_is_unknown_until_the_action_is_rolled():
    def received(die):
        table = Squad()
        table.act("Kit", "ranged_combat", at="Guard")
        table.react("Guard", "dodge", die)
        return table.received(ANA)

    assert received(1) == received(12)


def test_an_npcs_numbers_are_known_once_it_is_targeted(fight):
    assert fight.view(ANA).state.documents[fight.ids["Guard"]].own_arm == 0
    fight.act("Kit", "ranged_combat", at="Guard")
    assert fight.view(ANA).state.documents[fight.ids["Guard"]].own_arm == 3


def test_a_hidden_npc_leaves_no_trace_until_it_reacts(table):
    table.enlist("Lurker", hidden=True)
    table.initiative(9, 1, 5, 1)
    with table.refusing("not_found"):
        table.act("Kit", "ranged_combat", at="Lurker")
    table.act("Kit", "move")
    assert table.pools["The opposition"] == 2
    assert "Lurker" not in table.received(ANA)
    assert table.ids["Lurker"] not in table.received(ANA)
    table.react("Lurker", "ranged_combat", 9)
    assert table.roll().told(ANA) == ["Lurker, Ranged weapon · Kit: Success · Level of Effect 3."]
    assert table.pools["The opposition"] == 3


def test_a_hidden_npc_is_revealed_by_its_action_but_not_by_a_plain_roll(table):
    table.enlist("Lurker", hidden=True)
    assert table.do("Lurker", NormalRoll(skill="subterfuge"), dice=[5]).told(ANA) == []
    assert table.act("Lurker", "move").told(ANA) == ["Lurker declares Move."]


def test_an_action_cannot_escape_reactions_by_being_private(fight):
    with fight.refusing("in_the_open", "so that opponents can react"):
        fight.do("Kit", Act(skills=("move",)), audience="gm")


def test_a_blind_action_counts_only_once_it_is_revealed(fight):
    act = Act(skills=("ranged_combat",), target=fight.ids["Guard"], seen_by=())
    blind = fight.do("Kit", act, by=GM, dice=[9], audience="blind")
    assert (fight.card(blind).outcome, blind.told(BEN)) == ("Success", [])
    assert (fight.hits, fight.pools["The crew"]) == ([], 2)
    fight.play(Reveal(seq=blind.seq))
    assert (fight.hits, fight.pools["The crew"]) == ([("Guard", 13, 3)], 1)


def blind_shot(fight, die):
    act = Act(skills=("ranged_combat",), target=fight.ids["Guard"], seen_by=())
    return fight.do("Kit", act, by=GM, dice=[die], audience="blind")


@pytest.mark.parametrize(("die", "hits"), [(10, [("Guard", 13, 3)]), (11, [])])
def test_a_blind_action_revealed_in_a_later_turn_keeps_its_modifier_and_spends_nothing(fight, die, hits):
    fight.unseen("Kit", "move")
    blind = blind_shot(fight, die)
    for _ in fight.pools:
        fight.play(PassSide())
    revealed = fight.play(Reveal(seq=blind.seq))
    assert "at −3" in revealed.told(BEN)[0]
    assert (fight.scene.turn, fight.hits) == (2, hits)
    assert (fight.pools["The crew"], fight.tally("Kit").due) == (2, 0)


def test_a_blind_action_revealed_in_its_own_turn_counts_after_those_taken_since(fight):
    blind = blind_shot(fight, 9)
    fight.unseen("Kit", "move")
    assert "at −3" in fight.play(Reveal(seq=blind.seq)).told(BEN)[0]
    assert (fight.pools["The crew"], fight.tally("Kit").due) == (0, -6)


def test_a_turn_that_was_undone_does_not_make_a_blind_action_free(fight):
    blind = blind_shot(fight, 9)
    passes = [fight.play(PassSide()) for _ in fight.pools]
    for one in reversed(passes):
        fight.undo(one)
    fight.play(Reveal(seq=blind.seq))
    assert (fight.scene.turn, fight.pools["The crew"]) == (1, 1)


def test_the_gm_is_shown_every_roll_of_a_blind_action(fight):
    fight.act("Kit", "ranged_combat", at="Guard")
    fight.react("Guard", "ranged_combat", 9)
    fight.react("Sniper", "dodge", 4)
    blind = fight.play(RollAction(action=fight.action.id), by=ANA, dice=[3], audience="blind")
    assert [line.text for line in fight.card(blind).working if line.label == "Also"] == [
        "Sniper, Dodge: Success · Level of Effect 1."
    ]


def test_players_cannot_tell_that_a_fallen_secret_npc_has_valor_until_it_rolls():
    def received(mastery):
        table = Squad()
        table.set("Guard", "secret", True)
        table.add("Guard", "masteries", name=mastery)
        table.initiative(9, 1, 5, 1)
        table.set("Guard", "wounds.current", 0)
        return table.received(ANA)

    assert received("Valor") == received("Scout")
