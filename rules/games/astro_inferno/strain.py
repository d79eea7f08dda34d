"""Straining a check, or accepting it as it is."""

from rules.core.events import Noted
from rules.core.moves import Move
from rules.core.table import Table
from rules.dice.source import d
from rules.games.astro_inferno.events import Strained
from rules.games.astro_inferno.open_check import OpenCheck
from rules.games.astro_inferno.reading import SIDES, strain_cost
from rules.games.astro_inferno.sheet import Sheet
from rules.values.model import Count, Id
from rules.values.refusal import Refusal


class Strain(Move):
    """Take 5 off the result and lose 1d6 Sanity, or half with the `kink`. `strains` counts those so far."""

    slug = "strain"
    caption = "Strain"

    roll: Id
    kink: bool = False
    strains: Count | None = None

    def play(self, table: Table) -> None:
        check = table.owed(OpenCheck, self.roll)
        if self.strains not in (None, check.reading.strains):
            raise Refusal("settled", "That strain has already been made.")
        table.require(
            not check.accepted,
            "result_accepted",
            "Straining ends once you accept the result or spend a point.",
        )
        sheet = table.state.get(Sheet, check.character)
        table.require(check.reading.die != SIDES, "natural_20", "Straining never undoes a natural 20.")
        table.require(check.reading.strains_to_gain, "nothing_to_gain", "No strain could improve this check.")
        table.require(not sheet or sheet.sanity.current, "no_sanity", "Straining takes at least 1 Sanity.")
        die = table.dice.roll(d(6))
        lost = strain_cost(die, kink=self.kink)
        if sheet:
            lost = min(lost, sheet.sanity.current)
            table.put(sheet.but(sanity=sheet.sanity.plus(-lost)))
        reading = check.reading.strained()
        gauge = check.reread(table, reading)
        event = Strained(
            who=check.who, die=die, sanity_lost=lost, kink=self.kink, task=gauge, **Strained.facts(reading)
        )
        table.follow_up(check, event)


class AcceptResult(Move):
    """Strain no further. With `done`, also let any story points go."""

    slug = "accept_result"
    caption = "Accept the result"

    roll: Id
    done: bool = False

    def play(self, table: Table) -> None:
        check = table.owed(OpenCheck, self.roll)
        table.follow_up(check, Noted(text=f"{check.who.name} accepts the result."))
        if check.points and not self.done:
            table.put(check.but(kept=True))
        else:
            check.lapse(table)
