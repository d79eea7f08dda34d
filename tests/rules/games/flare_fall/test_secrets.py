import pytest

from rules.engine.blind import Reveal
from rules.engine.undo import Amend
from tests.rules.table import ANA, BEN, GM, SPECTATOR

SECRETS = ("Optics", "Blinded", "Stall", "locks up", "Turncoat", "changes sides")


def learned(table, seat=BEN):
    received = table.received(seat) + str(table.panel("palette", seat, target=table.robot.id))
    return tuple(secret for secret in SECRETS if secret in received)


def test_nothing_but_analyze_or_hack_shows_called_shots_and_hacks(table):
    table.send("target", {"npc": table.robot.id}, by=ANA)
    table.shoot("rook", "robot", 1, 1)
    table.shoot("rook", "robot", 1, part="optic")
    table.act("rook", "hack", 6, target="robot")
    table.act("wren", "analyze", 9, target="robot")
    assert learned(table, ANA) == learned(table, SPECTATOR) == ()


def test_nor_does_sharing_the_sheet(table):
    table.set("robot", shared="view")
    assert learned(table) == ()


def test_analyze_shows_them_all_and_undo_takes_that_back(table):
    analysis = table.act("rook", "analyze", target="robot")
    assert learned(table) == SECRETS
    assert table.lines(analysis, BEN)["Effect"].startswith("HP 6 of 6, threshold 10.")
    table.undo(analysis)
    assert table.view(BEN).state.documents[table.robot.id].known_shots == ()


def test_what_an_enemy_analyzes_or_hacks_stays_with_the_gm(table):
    table.ids["spy"] = table.npc("Spy", {"attributes.technique": 5}).id
    table.act("spy", "analyze", target="robot")
    table.act("spy", "hack", 12, target="robot")
    assert learned(table) == ()


def test_a_copy_of_an_analyzed_npc_is_unknown(table):
    table.act("rook", "analyze", target="robot")
    table.act("robot", "add_to_scene", copies=2)
    copies = [npc for npc in table.view(ANA).state.cast if npc.id != table.robot.id]
    assert {npc.known_shots + npc.known_hacks for npc in copies} == {()}


def test_before_analyze_a_called_shot_shows_neither_dc_nor_chance(table):
    def shown(part):
        return table.preview("rook", "attack", target=table.robot.id, weapon="gun", part=part)[1][
            "Called Shot"
        ]

    assert shown("optics") == shown("tail") == "Unknown until the target is Analyzed"
    real, wrong = (table.shoot("rook", "robot", 2, part=part).posted[1].card for part in ("optics", "tail"))
    assert table.lines(real, ANA) == table.lines(wrong, ANA)
    table.act("rook", "analyze", target="robot")
    assert (shown("optics"), shown("tail")) == ("DC 9, 67%", "That part is no option")


def test_a_hack_shows_only_the_tiers_that_the_hacker_may_use(table):
    table.act("rook", "hack", 7, target="robot")
    assert learned(table) == ("Stall", "locks up")
    prompt = next(p for p in table.state.documents.values() if p.kind == "hack_choice")
    with table.refusing("not_found"):
        table.act("rook", "choose_hack", prompt=prompt.id, hack="turn")
    table.press(ANA, "Stall")
    assert (table.tags("robot"), table.offers()) == (["Stunned"], [])


def test_a_sheet_can_grant_a_higher_tier_and_the_default_dc_is_ten(table):
    table.set("rook", hack_tier=2)
    table.set("robot", hack_dc=None)
    table.act("rook", "hack", 6, target="robot")
    assert "Turncoat" in table.buttons(ANA)


@pytest.mark.parametrize(
    ("args", "code"),
    [({"target": "wren"}, "not_electronic"), ({"target": "robot", "distance": 2}, "out_of_reach")],
)
def test_a_hack_needs_a_machine_within_reach(table, args, code):
    with table.refusing(code):
        table.act("rook", "hack", 12, **args)


def test_a_secret_npc_shows_no_numbers(table):
    table.set("robot", secret=True, threshold=743, hack_dc=87)
    table.shoot("rook", "robot", 1, 1)
    table.act("rook", "analyze", target="robot")
    assert "DC" not in table.lines(table.act("rook", "hack", 12, target="robot"), ANA)
    assert ("743" in table.received(GM), "743" in table.received(ANA)) == (True, False)


def test_a_hidden_npc_stays_unknown_until_it_is_loud(table):
    table.ids["lurker"] = table.npc("Lurker", hidden=True).id
    table.arm("lurker", covert=True)
    table.act("lurker", "aim", 12, target="wren")
    shot = table.shoot("lurker", "rook", 3, 3)
    assert "Lurker" not in table.received(ANA)
    assert shot.told(ANA) == shot.told(GM)[1:] == ["6 damage: Rook loses 1 HP."]
    with table.refusing("not_found"):
        table.shoot("rook", "lurker", 1, 1)
    table.arm("lurker")
    assert "Lurker is no longer hidden." in table.shoot("lurker", "rook", 1, 1).told(ANA)


def test_a_blind_action_has_its_consequences_only_when_revealed(fight):
    roll = fight.act("rook", "hack", 12, target="robot", audience="blind")
    assert (learned(fight, ANA), fight.rook.ap.current) == ((), 12)
    fight.play(Reveal(seq=roll.seq))
    assert (learned(fight), fight.rook.ap.current) == (("Stall", "locks up"), 7)


def test_amending_an_attack_keeps_its_dice_and_charges_once(fight):
    shot = fight.shoot("rook", "wren", 3, 3)
    fight.play(Amend(seq=shot.seq, args={"cover": "light"}))
    assert (fight.wren.hp.current, fight.wren.running_damage, fight.rook.ap.current) == (5, 6, 7)
