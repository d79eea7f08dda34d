import pytest

from rules.common.sheets.archiving import Archive, Duplicate
from rules.common.sheets.history import Revert
from rules.common.sheets.sharing import Claim, Give, Share, ShareByDefault, readable_by_link
from rules.common.sheets.status import SetStatus
from rules.core.commands import Order
from rules.engine.forms import form_for
from tests.rules.table import ANA, BEN, GM, SPECTATOR, refused


def share(table, character, seat, access, by=ANA):
    return table.play(Share(seat=seat.id, access=access), character=character, by=by)


def revert(table, character, played, path, by=ANA, **how):
    return table.play(Revert(seq=played.seq, path=path, **how), character=character, by=by)


@pytest.fixture
def ready(table, ash):
    share(table, ash, ANA, "default", by=GM)
    return table[ash]


def test_a_seats_own_access_comes_before_the_default(table, ash):
    table.edit(ash, "notes", "a buried key")
    table.play(ShareByDefault(access="hidden"), character=ash, by=ANA)
    assert "buried" not in table.received(BEN)
    share(table, ash, BEN, "edit")
    table.edit(ash, "concept", "Locksmith", by=BEN)
    assert "buried" in table.received(BEN)
    assert "buried" not in table.received(SPECTATOR)
    share(table, ash, BEN, "default")
    assert table[ash].access(BEN) == "hidden"


@pytest.mark.parametrize(
    "move", [Share(seat=BEN.id, access="owner"), ShareByDefault(access="edit"), Archive(), Duplicate()]
)
def test_an_editor_is_not_an_owner(table, ash, move):
    share(table, ash, BEN, "edit")
    with refused("forbidden", "owner"):
        table.play(move, character=ash, by=BEN)


def test_the_last_owner_must_first_find_another(table, ash):
    with refused("invalid", "needs an owner"):
        share(table, ash, ANA, "view")
    with refused("invalid", "spectator"):
        share(table, ash, SPECTATOR, "owner")
    assert share(table, ash, BEN, "owner").told() == ["Ash is now played by Ana and Ben."]
    share(table, ash, ANA, "view")
    assert (table[ash].owners, table[ash].access(ANA)) == ((BEN.id,), "view")


def test_of_two_claims_the_first_stands(table, ready):
    table.play(Claim(character=ready.id), by=BEN)
    with refused("taken", "Ben already took Ash"):
        table.play(Claim(character=ready.id), by=ANA)
    assert table[ready].owners == (BEN.id,)


def test_a_hidden_sheet_cannot_be_claimed_but_can_be_given(table, ready):
    table.play(ShareByDefault(access="hidden"), character=ready)
    with refused("forbidden"):
        table.play(Claim(character=ready.id), by=BEN)
    table.play(Give(seat=BEN.id), character=ready)
    assert table[ready].owners == (BEN.id,)


@pytest.mark.parametrize(("seat", "gm_notes"), [(GM, "a traitor"), (ANA, "")])
def test_a_copy_has_what_its_maker_could_see(table, ash, seat, gm_notes):
    table.edit(ash, "gm_notes", "a traitor")
    table.edit(ash, "hit_points.current", 4)
    copy = table[table.play(Duplicate(), character=ash, by=seat).document]
    assert (copy.name, copy.hit_points.current, copy.gm_notes) == ("Ash (copy)", 4, gm_notes)


def test_an_archived_character_leaves_the_table_and_comes_back_whole(table, ash):
    table.play(Archive(), character=ash, by=ANA)
    assert table.view(ANA).playable == ()
    table.play(Archive(archived=False), character=ash, by=ANA)
    assert table[ash] == ash


def test_a_revert_leaves_other_fields_and_asks_before_overwriting(table, ash):
    first = table.edit(ash, "concept", "Thief")
    table.edit(ash, "concept", "Saint")
    table.edit(ash, "notes", "kept")
    with refused("in_the_way"):
        revert(table, ash, first, "concept")
    revert(table, ash, first, "concept", anyway=True)
    assert (table[ash].concept, table[ash].notes) == ("", "kept")
    with refused("settled"):
        revert(table, ash, first, "concept")


def test_a_revert_that_the_maximum_would_cut_short_is_refused(table, ash):
    hurt = table.edit(ash, "hit_points.current", 4)
    table.edit(ash, "hit_points.maximum", 6)
    with refused("invalid", "above its maximum"):
        revert(table, ash, hurt, "hit_points.current")


def test_a_removed_item_comes_back_in_its_place(table, ash):
    for name in ("Grit", "Wits"):
        table.send("add_item", {"path": "numbers", "values": {"name": name, "value": 3}}, character=ash)
    numbers = table[ash].numbers
    path = f"numbers.{numbers[0].id}"
    revert(table, ash, table.send("remove_item", {"path": path}, character=ash), path)
    assert table[ash].numbers == numbers


def test_a_player_reverts_neither_a_secret_nor_a_death(table, ash):
    with refused("not_found"):
        revert(table, ash, table.edit(ash, "gm_notes", "a traitor"), "gm_notes")
    death = table.play(SetStatus(status="dead"), character=ash)
    with refused("forbidden"):
        revert(table, ash, death, "status")
    assert revert(table, ash, death, "status", by=GM).told(BEN) == ["Ash: Status is back to active."]


def test_only_a_gm_copies_an_npc_and_the_copy_is_nobodys(table):
    wolf = table.npc("Wolf")
    table.play(Give(seat=ANA.id), character=wolf)
    with refused("forbidden", "Only a GM"):
        table.play(Duplicate(), character=wolf, by=ANA)
    copied = table.play(Duplicate(), character=wolf)
    assert (table[copied.document].owners, copied.told(ANA)) == ((), [])


def test_a_character_is_given_only_to_someone_who_plays(table, ash):
    with refused("not_found"):
        table.play(Give(seat="nobody"), character=ash)
    with refused("invalid", "spectator"):
        table.play(Give(seat=SPECTATOR.id), character=ash)
    ((_, seats),) = form_for(table.view(), Order(move=Give.slug, character=ash.id)).fields
    assert [name for _, name in seats.choices] == ["Ana", "Ben", "Gale"]


def test_claiming_or_restoring_twice_changes_nothing(table, ash):
    assert table.play(Claim(character=ash.id), by=ANA).told(ANA) == ["Nothing changed."]
    assert table.play(Archive(archived=False), character=ash).told() == ["Nothing changed."]


def test_the_dead_cannot_be_claimed(table):
    name = table.game.sample.pcs[0]["name"]
    spare = table.send("copy_ready_made", {"name": name, "unclaimed": True}).document
    table.play(SetStatus(status="dead"), character=spare)
    with refused("out_of_play"):
        table.play(Claim(character=spare), by=ANA)


def test_a_link_shows_no_hidden_secret_or_archived_sheet(table, ash):
    wolf = table.npc("Wolf")
    withheld = (wolf.but(hidden=True), wolf.but(secret=True), ash.but(archived=True))
    assert list(map(readable_by_link, (ash, wolf, *withheld))) == [True, True, False, False, False]


def test_only_a_gm_is_offered_a_dead_characters_rolls(table, ash):
    assert not table.view(ANA).plays_the_dead
    table.send("set_status", {"status": "dead"}, character=ash)
    assert table.view(ANA).plays_the_dead
    assert not table.view(character=ash.id).plays_the_dead
