"""What an aspect or a truth does, which the GM applies with one tap."""

from typing import Annotated

from pydantic import Field

from rules.core.characters import Pc
from rules.core.events import Happened, Noted
from rules.core.game import Vocabulary
from rules.core.table import Table
from rules.games.astro_inferno.establishing import FactMove, subjects
from rules.games.astro_inferno.facts import AMOUNT, DAILY, DETAIL, EFFECT, STATS, Effect, Fact
from rules.games.astro_inferno.sheet import Sheet
from rules.values import limits
from rules.values.audience import EVERYONE
from rules.values.model import Edit, Id, Number, Phrase
from rules.values.refusal import Refusal
from rules.values.words import clipped, listed


class SetEffect(FactMove):
    """Give an aspect or a truth an effect that can be applied with one tap."""

    slug = "set_effect"
    caption = "Set its effect"

    effect: Annotated[Effect, EFFECT] = "none"
    amount: Annotated[Number, AMOUNT] = -1
    daily: Annotated[bool, DAILY] = False
    detail: Annotated[Phrase, DETAIL] = ""

    def play(self, table: Table) -> None:
        if self.effect in ("aspect", "forbids") and not self.detail:
            raise Refusal("invalid", "Say which aspect it gives, or which action it forbids.", field="detail")
        holder, fact = self.change(table, **self.model_dump(exclude={"fact"}))
        table.emit(Noted(text=f"{fact.name}: {fact.consequence or 'no effect'}"), about=[holder])


class ApplyEffect(FactMove):
    """Apply an effect: by default to the character it is about, or else to the whole party."""

    slug = "apply_effect"
    caption = "Apply"

    characters: Annotated[
        tuple[Id, ...], Field(max_length=limits.COMBATANTS), Edit("To", choices=subjects)
    ] = ()
    times: Annotated[int, Field(ge=1, le=999), Edit("Uses, or days")] = 1

    def play(self, table: Table) -> None:
        holder, fact = self.found(table)
        if fact.effect == "none":
            raise Refusal("no_effect", "That only describes. Set its effect first.")
        party = [sheet for sheet in table.state.present(Sheet) if isinstance(sheet, Pc)]
        chosen = [table.find(Sheet, id) for id in dict.fromkeys(self.characters)]
        sheets = chosen or ([holder] if isinstance(holder, Sheet) else party)
        if not sheets:
            raise Refusal("nobody", "There is nobody to apply it to.")
        by_result: dict[str, list[str]] = {}
        for sheet in sheets:
            table.put(after := self._affected(table, sheet, fact))
            by_result.setdefault(self._result(fact, sheet, after), []).append(sheet.name)
        results = "; ".join(f"{result}, for {listed(names)}" for result, names in by_result.items())
        table.emit(Happened(text=f"{fact.name}: {results}."), to=EVERYONE, about=[holder, *sheets])

    def _result(self, fact: Fact, before: Sheet, after: Sheet) -> str:
        """What really changed, unless that would give away the numbers of an NPC that is kept secret."""
        if before.is_secret:
            return fact.but(amount=fact.amount * self.times, daily=False).consequence
        if after == before:
            return "no change"
        if fact.effect not in STATS:
            return fact.consequence
        change = getattr(after, fact.effect).current - getattr(before, fact.effect).current
        return fact.but(amount=change, daily=False).consequence

    def _affected(self, table: Table, sheet: Sheet, fact: Fact) -> Sheet:
        if fact.effect in STATS:
            return sheet.but(**{fact.effect: getattr(sheet, fact.effect).plus(fact.amount * self.times)})
        given = Fact(id=table.new_id(), name=fact.detail or fact.name, kind="aspect", negative=fact.negative)
        if fact.effect == "forbids":
            name = clipped(f"Forbidden: {fact.detail}", limits.NAME)
            given = given.but(name=name, negative=True, effect="forbids", detail=fact.detail)
        already = any((held.name, held.kind) == (given.name, given.kind) for held in sheet.facts)
        return sheet if already else sheet.but(facts=(*sheet.facts, given))


VOCABULARY = Vocabulary(moves=(SetEffect, ApplyEffect))
