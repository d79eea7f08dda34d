"""With no Zones, everyone is within reach and nobody is held."""

from rules.games.anesidora.enemies import strikers


def offers(table, npc):
    view = table.view()
    return [control.label for control in table.game.row(view, view.state.documents[npc.id]).controls]


def test_an_enemy_is_offered_an_attack_as_soon_as_there_is_anyone_to_attack(table):
    wolf = table.npc("Wolf")
    assert offers(table, wolf) == []
    hero = table.pc("Ione")
    assert offers(table, wolf) == ["Attack"]
    assert strikers(table.state, table[wolf], hero) == [table[wolf]]


def test_an_enemy_holds_no_zone(table, hero):
    table.npc("Wolf")
    assert table.scene.held_zones(table.state, hero) == set()


def test_the_layout_has_nowhere_to_put_a_token(table, hero):
    assert table.panel("layout", scene=table.scene.id).cells == ()
