"""A group's name does not give away an NPC that players know by an alias."""

import pytest

from rules.common.sheets.aliases import RevealName, SetAlias
from rules.games.anesidora.movement import LayOutZones
from rules.games.anesidora.turns import StartRound
from tests.rules.table import ANA, GM, SPECTATOR


def pack(table, *aliases):
    wolves = [table.npc(f"Werewolf {n}", {"group": "Werewolves"}) for n in range(1, len(aliases) + 1)]
    for wolf, alias in zip(wolves, aliases, strict=True):
        if alias:
            table.play(SetAlias(alias=alias), character=wolf)
    return wolves


@pytest.mark.parametrize(
    ("aliases", "name"),
    [
        (["Miller"], "Miller"),
        (["Miller", "Baker"], "Miller and Baker"),
        (["Miller", "Baker", "Smith"], "Miller and 2 others"),
        (["", "Baker"], "Werewolf 1 and Baker"),
    ],
)
def test_a_card_with_an_alias_on_it_is_named_for_its_members(table, aliases, name):
    pack(table, *aliases)
    assert f"Drawn: {name}" in table.play(StartRound()).told(ANA)
    assert table.panel("tracker", ANA).drawn.name == name
    assert table.panel("tracker", GM).drawn.name == name


def test_players_are_not_sent_the_group_of_an_npc_under_an_alias(table):
    pack(table, "Miller", "Baker")
    table.play(StartRound())
    for seat in (ANA, SPECTATOR):
        assert "Werewolves" not in table.received(seat)


def test_grouping_an_npc_under_an_alias_tells_players_nothing(table):
    miller = table.npc("Werewolf")
    table.play(SetAlias(alias="Miller"), character=miller)
    table.edit(miller, "group", "Werewolves")
    assert "Werewolves" not in table.received(ANA)


def test_the_card_has_the_groups_name_once_the_true_name_is_out(table):
    (wolf,) = pack(table, "Miller")
    table.play(StartRound())
    table.play(RevealName(), character=wolf)
    assert table.panel("tracker", ANA).drawn.name == "Werewolves"


def test_the_gm_is_warned_of_a_true_name_on_an_event_card(table):
    pack(table, "Miller")
    card = {"document": table.scene.id, "path": "events", "values": {"name": "Werewolf 1 howls"}}
    with table.refusing("true_name", "true name of Miller"):
        table.send("add_item", card)
    table.send("add_item", card, overrule=["true_name"])
    assert "Event drawn: Werewolf 1 howls" in table.play(StartRound(combat=True)).told(ANA)


def test_the_gm_is_warned_of_a_true_name_when_renaming_an_event_card(table):
    pack(table, "Miller")
    table.send("add_item", {"document": table.scene.id, "path": "events", "values": {"name": "A howl"}})
    with table.refusing("true_name"):
        table.edit(table.scene, f"events.{table.scene.events[0].id}.name", "Werewolf 1 howls")


def test_the_gm_is_warned_of_a_true_name_on_a_zone(table):
    pack(table, "Miller")
    with table.refusing("true_name"):
        table.play(LayOutZones(columns=2, rows=1, names="Yard, Den of Werewolf 1"))
