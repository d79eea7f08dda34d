import pytest

from rules.common.editing import AddItem, Adjust, RemoveItem
from rules.common.rolling import Roll, SavedRoll, SaveRoll
from tests.rules.table import ANA, BEN, GM, SPECTATOR, refused


@pytest.fixture
def wren(table):
    return table.pc("Wren", ANA)


@pytest.fixture
def add(table, wren):
    def add(path, **values):
        table.play(AddItem(document=wren.id, path=path, values=values), by=ANA)
        return f"{path}.{getattr(table[wren], path)[-1].id}"

    return add


def tap_roll(table, dice):
    return table.tap(table.panel("actions", ANA).rolls[0].roll, by=ANA, dice=dice)


def test_a_saved_roll_uses_the_sheet_as_it_is_when_rolled(table, wren, add):
    strength = add("numbers", name="Strength", value="3")
    add("rolls", name="Axe", expression="1d8+@strength")
    rolled = tap_roll(table, [5])
    assert (rolled.who.name, rolled.label, rolled.total) == ("Wren", "Axe", 8)
    table.edit(wren, f"{strength}.value", -1, by=ANA)
    assert tap_roll(table, [5]).total == 4


@pytest.mark.parametrize(
    ("expression", "total"),
    [("@{Sleight of Hand}", 4), ("@sleight_of_hand", 4), ("@STÄRKE", 2), ("@ammo", 5), ("@health", 10)],
)
def test_numbers_tracks_and_health_can_be_named_in_any_case(table, wren, add, expression, total):
    add("numbers", name="Sleight of Hand", value=4)
    add("numbers", name="Stärke", value=2)
    ammo = add("tracks", name="Ammo", maximum=6)
    table.play(Adjust(document=wren.id, path=f"{ammo}.current", amount=-1), by=ANA)
    assert (
        table.play(Roll(expression=f"1d4+{expression}"), by=ANA, character=wren, dice=[1]).total == 1 + total
    )


def test_a_number_of_your_own_called_health_wins(table, wren, add):
    add("numbers", name="health", value=2)
    assert table.play(Roll(expression="(@Health)d6"), by=ANA, character=wren, dice=[3, 4]).total == 7


def test_a_name_that_is_gone_is_an_error_and_never_zero(table, wren, add):
    strength = add("numbers", name="Strength", value=3)
    add("rolls", name="Axe", expression="1d8+@strength")
    table.play(RemoveItem(document=wren.id, path=strength), by=ANA)
    with refused("bad_expression", "no value called @strength"):
        tap_roll(table, [5])


@pytest.mark.parametrize(
    ("expression", "shown"),
    [
        ("1d20+@Might", "1d20+3"),
        ("1d20+@{bad luck}", "1d20-2"),
        ("1d20-@bad_luck", "1d20+2"),
        ("1d20+@might+@str", "no @str on the sheet"),
    ],
)
def test_a_rolls_button_shows_its_numbers_or_the_name_that_is_missing(table, add, expression, shown):
    add("numbers", name="Might", value=3)
    add("numbers", name="Bad luck", value=-2)
    add("rolls", name="Axe", expression=expression)
    assert table.panel("actions", ANA).rolls[0].score == shown


def test_someone_with_no_character_has_no_rolls(table, wren):
    assert table.panel("actions", BEN) is None


@pytest.mark.parametrize(("name", "spendable"), [("XP", True), ("experience", True), ("Might", False)])
def test_a_number_called_xp_or_experience_can_be_spent(table, wren, add, name, spendable):
    number = add("numbers", name=name, value=5)
    assert table[wren].points() == ((f"{number}.value",) if spendable else ())


def test_a_roll_in_the_dice_tray_uses_the_chosen_character(table, wren, add):
    add("numbers", name="Wits", value=2)
    table.play(SaveRoll(expression="2d6+@wits"), by=ANA)
    (saved,) = table.view(ANA).state.all(SavedRoll)
    assert table.play(Roll(expression=saved.expression), by=ANA, character=wren, dice=[1, 2]).total == 5


@pytest.mark.parametrize("bad", ["2d6 because blessed+", "", "100000000d20", "4d6r1", 7])
def test_a_bad_formula_is_refused_and_the_old_one_still_rolls(table, wren, add, bad):
    axe = add("rolls", name="Axe", expression="2d6")
    with refused("invalid"):
        table.edit(wren, f"{axe}.expression", bad, by=ANA)
    assert tap_roll(table, [3, 4]).total == 7


@pytest.mark.parametrize("typed", ["", "abc", "NaN", 1.5, 10**9])
def test_a_number_must_be_whole(table, wren, add, typed):
    damage = add("numbers", name="Damage", value=3)
    with refused("invalid", "Damage must be"):
        table.edit(wren, f"{damage}.value", typed, by=ANA)
    assert table.panel("actions", ANA).numbers == (("Damage", 3),)


@pytest.mark.parametrize(("path", "name"), [("numbers", "spell  SLOTS"), ("tracks", "Spell_slots")])
def test_two_values_cannot_answer_to_one_name(add, path, name):
    add("numbers", name="Spell slots")
    with refused("invalid", "already a number or track"):
        add(path, name=name)


def test_a_track_starts_full_and_stays_within_its_bounds(table, wren, add):
    stress, seen = add("tracks", name="Stress", maximum="6"), []
    for amount in (1, -9, 4):
        table.play(Adjust(document=wren.id, path=f"{stress}.current", amount=amount), by=ANA)
        seen.append(table[wren].tracks[0].current)
    table.edit(wren, f"{stress}.maximum", 3, by=ANA)
    assert (seen, table[wren].tracks[0].current) == ([6, 0, 4], 3)


def test_the_dashboard_has_a_stepper_for_health_and_each_track(table, wren, add):
    stress = add("tracks", name="Stress", maximum=6)
    assert table.game.row(table.view(GM), table[wren]).counters == ("hit_points", stress)


@pytest.mark.parametrize("seat", [BEN, SPECTATOR])
def test_a_viewer_reads_a_sheet_but_cannot_roll_or_edit_it(table, wren, add, seat):
    add("rolls", name="Axe", expression="1d8")
    assert "Axe" in table.received(seat)
    with refused("forbidden"):
        table.tap(table.panel("actions", ANA).rolls[0].roll, by=seat)
    with refused("forbidden"):
        table.edit(wren, "notes", "Mine now", by=seat)


def test_players_receive_neither_gm_notes_nor_an_npcs_sheet(table, wren):
    table.edit(wren, "gm_notes", "secret heir")
    ogre = table.npc("Ogre", {"notes": "secret fear", "initiative": "1d6[secret speed]"})
    table.play(AddItem(document=ogre.id, path="numbers", values={"name": "secret might"}))
    table.play(AddItem(document=ogre.id, path="rolls", values={"name": "secret club", "expression": "d6"}))
    for secret in ("heir", "fear", "speed", "might", "club"):
        assert f"secret {secret}" in table.received(GM)
        assert f"secret {secret}" not in table.received(ANA)


def test_a_saved_roll_made_blind_tells_players_nothing(table, wren, add):
    add("rolls", name="Sneak", expression="1d1000")
    sneak = Roll.model_validate_json(table.panel("actions", ANA).rolls[0].roll.args)
    blind = table.play(sneak, by=ANA, character=wren, dice=[737], audience="blind")
    assert ("737" in blind.told(GM)[0], blind.told(ANA), blind.told(BEN)) == (
        True,
        ["Wren rolled blind."],
        [],
    )
