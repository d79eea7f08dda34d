import pytest

from rules.common.sheets.pasting import MOST_LINES, Paste
from rules.common.sheets.spending import Spend
from rules.core.commands import Order
from tests.rules.table import ANA, BEN, GM, refused


def paste(table, character, text, **how):
    table.play(Paste(text=text, **how), character=character, by=ANA)
    return table[character]


def numbers(character):
    return {number.name: number.value for number in character.numbers}


@pytest.mark.parametrize(
    "line",
    ["Craft 3", "craft: 3", "CRAFT\t3", "cra 3", "- Craft = +3", "\ufeffcraft rank 3\r\n", "1. Craft 3/0"],
)
def test_a_line_can_be_written_in_many_ways(fated, hero, line):
    assert paste(fated, hero, line).skills.craft.rank == 3


def test_tracks_groups_and_text_are_filled_at_once(fated, hero):
    fated.edit(hero, "notes", "Old")
    hero = paste(fated, hero, "Morale 7/12, Melee 2 1\nSupply 5\nConcept Agent 47\nNotes: one, two")
    assert (hero.morale.current, hero.morale.maximum, hero.supply.maximum) == (7, 12, 5)
    assert (hero.skills.melee.total, hero.concept, hero.notes) == (3, "Agent 47", "Old\none, two")


@pytest.mark.parametrize(
    "line",
    ["Luck 4", "Craft lots", "Wounds 99", "Morale 9/3", "Armor 2", "GM notes: mine", "hello", ":", ","],
)
def test_a_line_that_does_not_fit_is_named_and_can_be_kept(fated, hero, line):
    text = f"Armor 1\n{line}"
    assert line in fated.view(ANA).preview(Paste(text=text).order(character=hero.id)).working[0].text
    with refused("not_understood", f"“{line}”"):
        paste(fated, hero, text)
    assert fated[hero] == hero
    assert paste(fated, hero, text, keep_rest=True) == hero.but(armor=1, notes=line)


def test_an_open_sheet_gains_the_names_that_it_does_not_know(table, ash):
    assert numbers(paste(table, ash, "Strength 12\nStreetwise −1\nCon 14")) == {
        "Strength": 12,
        "Streetwise": -1,
        "Con": 14,
    }
    assert numbers(paste(table, ash, "stren 15"))["Strength"] == 15
    with refused("not_understood", "Strength and Streetwise"):
        paste(table, ash, "str 1")


def test_spending_is_one_step_that_cannot_overdraw(table, ash):
    grit, xp = (f"numbers.{number.id}.value" for number in paste(table, ash, "Grit 2\nXP 5").numbers)
    spend = Spend(path=grit, increase=2, cost=3)
    assert table.play(spend, character=ash, by=ANA).told() == ["Ash: Grit 2 → 4, for 3 XP"]
    with refused("too_few_points", "XP is at 2"):
        table.play(spend, character=ash, by=ANA)
    with refused("invalid", "cannot raise XP"):
        table.play(Spend(path=xp, increase=9), character=ash, by=ANA)
    assert numbers(table[ash]) == {"Grit": 4, "XP": 2}
    table.play(spend, character=ash, by=GM, overrule=["too_few_points"])
    assert numbers(table[ash]) == {"Grit": 6, "XP": 0}


def test_a_sheet_without_points_cannot_spend(fated, hero):
    with refused("invalid", "no such points"):
        fated.play(Spend(path="armor"), character=hero, by=ANA)


def test_a_paste_has_a_limit_and_no_preview_on_someone_elses_sheet(table, ash):
    with refused("limit"):
        table.send("paste", {"text": "Wits 1\n" * (MOST_LINES + 1)}, character=ash, by=ANA)
    assert table.view(BEN).preview(Order(move="paste", args={"text": "Wits 1"}, character=ash.id)) is None
