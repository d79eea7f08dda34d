from rules.common.safety import Safety
from tests.rules.table import ANA, BEN, SPECTATOR, refused


def boundaries(table):
    return [(each.name, each.kind) for each in Safety.of(table.view(BEN).state).boundaries]


def test_an_x_card_stops_the_dice_but_not_the_talk_until_the_gm_resumes(table):
    table.send("x_card", by=SPECTATOR)
    with refused("paused"):
        table.send("roll", {"expression": "1d6"}, by=ANA)
    table.send("say", {"text": "Are we all right?"}, by=ANA)
    assert table.send("resume").told(ANA) == ["Play resumes"]
    assert table.send("resume").told(ANA) == []
    assert table.send("roll", {"expression": "1d6"}, by=ANA, dice=[4]).total == 4


def test_a_veil_can_become_a_line_and_never_the_reverse(table):
    for name, kind in ("Spiders", "veil"), ("spiders", "line"), ("SPIDERS", "veil"):
        table.send("add_boundary", {"name": name, "kind": kind}, by=ANA)
    assert boundaries(table) == [("spiders", "line")]


def test_the_gm_takes_a_boundary_off_once(table):
    table.send("add_boundary", {"name": "Spiders", "kind": "line"}, by=ANA)
    args = {"boundary": Safety.of(table.state).boundaries[0].id}
    table.send("remove_boundary", args)
    assert boundaries(table) == []
    with refused("not_found"):
        table.send("remove_boundary", args)
