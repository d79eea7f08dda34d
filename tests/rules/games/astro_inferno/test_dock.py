from rules.games.astro_inferno.claims import MakeClaim
from rules.games.astro_inferno.verses import BeginVerse
from tests.rules.table import ANA, BEN, GM


def test_the_dock_has_the_best_skills_and_in_a_verse_an_attack_until_the_main_check(table):
    table.play(MakeClaim(claim="The dark"), by=ANA, character=table.vesper)
    dock = table.panel("dock", ANA)
    assert (dock.lead, dock.note, len(dock.rolls)) == (None, "Claim: The dark", 5)
    assert table.panel("dock", GM).who is None
    table.play(BeginVerse())
    attack = table.panel("dock", ANA).lead
    assert (attack.label, attack.hint) == ("Attack", "Melee Slashing · 80%")
    table.tap(attack, by=ANA, dice=[16])
    assert table.panel("dock", ANA).note.startswith("Your main check is made.")


def test_strain_is_loud_only_after_a_failure(table):
    def loud(die):
        table.check(die)
        return [control.label for control in table.buttons(ANA).values() if control.style == "primary"]

    assert loud(17) == ["Strain"]
    for die in (9, 10, 11):
        (label,) = loud(die)
        assert label != "Strain"


def test_the_dock_waits_for_the_others_only_while_one_is_yet_to_act(table):
    table.play(BeginVerse())
    table.check(16)
    assert table.panel("dock", ANA).note == "Your main check is made. The others make theirs."
    table.check(16, by=BEN)
    assert table.panel("dock", ANA).note == "Your main check is made. Defence checks come next."
