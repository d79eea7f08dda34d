"""Putting an Action together, tap by tap."""

import pytest

from rules.common.sheets.status import SetStatus
from rules.games.infinity.game import GAME
from rules.games.infinity.initiative import PassSide
from tests.rules.games.infinity.squad import PLAYERS
from tests.rules.table import ANA, BEN, GM, SPECTATOR, MemoryTable


class Screen:
    """One seat's board, which remembers what has been tapped."""

    def __init__(self, table, seat=ANA):
        self.table, self.seat, self.dials = table, seat, {}

    @property
    def board(self):
        return self.table.panel("palette", self.seat, **self.dials)

    @property
    def chips(self):
        board = self.board
        return {
            c.label: c for c in (*board.actors, *board.short, *board.long, *board.weapons, *board.modifiers)
        }

    @property
    def pressed(self):
        return [label for label, chip in self.chips.items() if chip.pressed]

    @property
    def working(self):
        return {line.label: line.text for line in self.board.working}

    def aim(self, name):
        self.dials["target"] = self.table.ids[name]
        if name not in PLAYERS:
            self.table.send("target", {"npc": self.table.ids[name]}, by=self.seat)
        return self

    def tap(self, *labels):
        for label in labels:
            chip = self.chips[label]
            self.dials[chip.dial] = chip.value
        return self

    def declare(self):
        return self.table.tap(self.board.controls[0], by=self.seat)


def test_an_ordinary_attack_is_the_target_and_one_button(fight):
    screen = Screen(fight).aim("Guard")
    assert [(one.label, one.hint) for one in screen.board.controls] == [("Attack Guard", "Rifle · 65%")]
    assert screen.working == {"If they attack": "win 42% · lose 42% · neither 16%"}
    assert screen.declare().told() == ["Kit declares Ranged Combat · Guard."]


def test_someone_with_only_a_blade_is_offered_close_combat(fight):
    fight.add("Oro", "gear", name="Sabre", dam=11, close=True)
    assert Screen(fight, BEN).aim("Guard").declare().told() == ["Oro declares Close Combat · Guard."]


def test_no_attack_is_suggested_at_a_friend_or_the_fallen_or_with_no_weapon(fight):
    assert Screen(fight).aim("Oro").board.controls == ()
    assert Screen(fight, BEN).aim("Guard").board.controls == ()
    fight.do("Guard", SetStatus(status="down"))
    assert Screen(fight).aim("Guard").board.controls == ()


def test_an_attack_with_no_weapon_says_what_to_do(fight):
    assert "Add gear" in Screen(fight, BEN).aim("Guard").tap("Close Combat").working["No weapon"]


@pytest.mark.parametrize(
    ("taps", "pressed"),
    [
        (("Move", "Dodge"), ["Move", "Dodge"]),
        (("Move", "Move"), ["Move × 2"]),
        (("Dodge", "Dodge"), []),
        (("Move", "Dodge", "Move"), ["Dodge"]),
        (("Move", "Dodge", "Perception"), ["Perception"]),
        (("Move", "Tech"), ["Tech"]),
    ],
)
def test_taps_only_ever_make_a_legal_action(fight, taps, pressed):
    assert Screen(fight).tap(*taps).pressed == pressed


def test_an_attack_asks_for_its_target(fight):
    board = Screen(fight).tap("Ranged Combat").board
    assert (board.note, board.controls) == ("Tap the target of the attack.", ())


def test_the_weapon_modifier_and_reserve_reach_the_action_and_only_the_weapon_lasts(fight):
    fight.add("Kit", "gear", name="Pistol", dam=10)
    screen = Screen(fight).aim("Guard").tap("Ranged Combat", "Pistol · Damage 10", "+6", "Reserve")
    assert (
        screen.working["Pistol"]
        == "Physique 12 + Ranged Combat 1 − 3 for acting again + 6 = 16: 80% if unopposed"
    )
    assert screen.working["Reserve"] == "Your next Reaction this Turn is at 0."
    assert screen.declare().count == "at −3 · holding 0 in reserve"
    assert [(one.dam, one.target) for one in fight.action.attempts] == [(10, 16)]
    assert screen.board.note == "An Action is under way."
    fight.roll(20)
    assert (screen.pressed, screen.board.controls[0].hint) == ([], "Pistol · 35%")
    assert "Reserve" not in screen.tap("Move").chips


def test_the_chances_against_a_reaction_allow_for_the_targets_count_unless_it_is_secret(fight):
    fight.act("Oro", "move")
    fight.react("Guard", "move")
    fight.roll()
    screen = Screen(fight).aim("Guard").tap("Ranged Combat")
    assert screen.working["If they Dodge"] == "win 54% · lose 25% · neither 21%"
    fight.set("Guard", "secret", True)
    assert list(screen.working) == ["Rifle"]


def test_the_gm_is_offered_the_npc_that_has_done_least(fight):
    fight.act("Kit", "move")
    fight.react("Guard", "move")
    fight.roll()
    fight.play(PassSide())
    screen = Screen(fight, GM)
    assert screen.pressed == ["Sniper"]
    assert screen.tap("Guard").board.note.startswith("Guard acts at −3")
    assert Screen(fight).chips == {}


def test_an_idle_board_tells_the_gm_what_to_do_next(table):
    assert MemoryTable(GAME).panel("palette").note == "Add an NPC for the players to meet."
    assert table.panel("palette").note.startswith("Roll initiative")
    assert table.panel("palette", SPECTATOR).note == ""
