"""Handing items over, in every game that has them."""

import pytest

from rules.common.sheets.giving import DiscardItem, GiveItem, Stashed
from rules.core.commands import Order
from rules.engine.forms import form_for
from rules.registry import GAMES
from rules.values import limits
from rules.values.validation import carried_lists
from tests.rules.table import ANA, BEN, GM, MemoryTable

ITEMS = [
    ("anesidora", "weapons", {"ranged": True, "penetration": 2, "description": "Old"}),
    ("anesidora", "inventory", {"single_use": True, "description": "Old"}),
    ("astro-inferno", "weapons", {"tiers": 4, "description": "Old"}),
    ("astro-inferno", "gear", {"note": "Old"}),
    ("flare-fall", "weapons", {"damage": "3d4", "description": "Old"}),
    ("flare-fall", "gear", {"description": "Old"}),
    ("infinity", "gear", {"dam": 13, "burst": 3, "notes": "Old"}),
    ("afterhack", "weapons", {"dice": "2d6", "description": "Old"}),
    ("afterhack", "gear", {"description": "Old"}),
]


def stock(table, holder, path="gear", **values):
    table.send("add_item", {"document": holder.id, "path": path, "values": {"name": "Rope", **values}})
    return getattr(table[holder], path)[-1]


@pytest.fixture
def table():
    return MemoryTable(GAMES["afterhack"])


def test_every_list_of_things_is_tried():
    lists = {(slug, path) for slug, game in GAMES.items() for path in carried_lists(game.pc)}
    assert lists == {(slug, path) for slug, path, _ in ITEMS}


@pytest.mark.parametrize(("slug", "path", "values"), ITEMS)
def test_an_item_keeps_its_numbers_and_description_through_the_stash_and_each_move_is_undone_whole(
    slug, path, values
):
    table = MemoryTable(GAMES[slug])
    ash, birch = table.pc("Ash"), table.pc("Birch", BEN)
    item = stock(table, ash, path, **values)
    before = table.state
    stashed = table.play(GiveItem(item=item.id, to="stash"), by=ANA, character=ash)
    assert (getattr(table[ash], path), table.state.one(Stashed).about) == ((), "Old")
    taken = table.play(GiveItem(item=table.state.one(Stashed).id, to=birch.id), by=BEN)
    (kept,) = getattr(table[birch], path)
    assert kept.but(id=item.id) == item
    given = table.play(GiveItem(item=kept.id, to=ash.id), by=BEN, character=birch)
    assert [one.told(ANA)[0] for one in (stashed, taken, given)] == [
        "Ash puts Rope in the stash.",
        "Birch gets Rope from the stash.",
        "Birch gives Rope to Ash.",
    ]
    for move in (given, taken, stashed):
        table.undo(move)
    assert table.state == before


def test_the_form_offers_those_in_sight_and_the_stash(table, ash, birch):
    table.npc("Tam")
    table.npc("Wolf", hidden=True)

    def offered(character):
        form = form_for(table.view(ANA), Order(move=GiveItem.slug, args={"item": "x"}, character=character))
        return [label for _, field in form.fields for _, label in field.choices]

    assert (offered(ash.id), offered(None)) == (
        ["Birch", "Tam", "The party’s stash"],
        ["Ash", "Birch", "Tam"],
    )


def test_a_hidden_npc_is_not_named_at_either_end(table, ash):
    wolf, tam = table.npc("Wolf", hidden=True), table.npc("Tam")

    def told(giver, to):
        item = stock(table, giver) if giver else table.state.one(Stashed)
        return table.play(GiveItem(item=item.id, to=to), character=giver).told(ANA)

    assert told(wolf, ash.id) == ["Ash gets Rope."]
    assert told(ash, wolf.id) == ["Ash parts with Rope."]
    assert told(wolf, "stash") == ["Rope is put in the stash."]
    assert told(None, wolf.id) == ["Rope leaves the stash."]
    assert told(tam, wolf.id) == []
    assert "Wolf" not in table.received(ANA)


def test_what_cannot_be_given_stays_where_it_is(table, ash, birch):
    rope = stock(table, ash)
    table.send("archive", character=(gone := table.pc("Cedar")))
    for code, by, move in (
        ("forbidden", BEN, GiveItem(item=rope.id, to=birch.id)),
        ("invalid", ANA, GiveItem(item=rope.id, to=ash.id)),
        ("invalid", GM, GiveItem(item=rope.id, to=gone.id)),
        ("not_found", ANA, GiveItem(item="nothing", to=birch.id)),
    ):
        with table.refusing(code):
            table.play(move, by=by, character=ash)


def test_the_stash_has_a_limit_and_can_be_cleared(table, ash, monkeypatch):
    first, second = stock(table, ash), stock(table, ash)
    monkeypatch.setattr(limits, "LIST_ITEMS", 1)
    table.play(GiveItem(item=first.id, to="stash"), character=ash)
    with table.refusing("limit"):
        table.play(GiveItem(item=second.id, to="stash"), character=ash)
    discard = DiscardItem(item=table.state.one(Stashed).id)
    assert table.play(discard, by=BEN).told(ANA) == ["Ben throws away Rope from the stash."]
    with table.refusing("not_found"):
        table.play(discard)


def test_what_an_npcs_item_hides_stays_with_the_gm(table, ash):
    tam = table.npc("Tam")
    table.send("share_by_default", {"access": "view"}, character=tam)
    ring = stock(table, tam, description="Gold %% cursed %%")
    table.edit(tam, f"gear.{ring.id}.description", "Gold from [[cursed|afar]] %% cursed %%")
    assert "cursed" not in table.received(ANA)
    table.play(GiveItem(item=ring.id, to=ash.id), character=tam)
    assert (table[ash].gear[0].description, "cursed" in table[tam].gm_notes) == ("Gold from afar", True)


@pytest.mark.parametrize("to_the_stash", [False, True])
def test_a_gm_is_warned_of_a_true_name_on_an_item_that_an_npc_hands_over(table, to_the_stash):
    vex, ash = table.npc("Vex"), table.pc("Ash")
    table.send("set_alias", {"alias": "A monk"}, character=vex)
    item = stock(table, vex, description="Carved: Vex")
    with table.refusing("true_name", "true name of A monk"):
        table.play(GiveItem(item=item.id, to="stash" if to_the_stash else ash.id), character=vex)


def test_an_alias_names_an_npc_whose_weapon_spells_the_true_name(table):
    orla = table.npc("Signalwoman Orla", hidden=True)
    stock(table, orla, "weapons", name="Orla’s shotgun")
    with table.refusing("true_name", "“Orla”, from the true name of A woman, in “A woman”."):
        table.send("set_alias", {"alias": "A woman"}, character=orla)
