"""Establishing aspects and truths, the GM's say over them, and their effects."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated

from pydantic import Field

from rules.core.characters import Pc
from rules.core.moves import GM_ONLY, Move
from rules.core.prompts import Prompt
from rules.core.state import State
from rules.core.table import Table
from rules.core.view import View
from rules.games.astro_inferno.facts import AMOUNT, DAILY, DETAIL, EFFECT, STATS, Effect, Fact, FactKind, Lore
from rules.games.astro_inferno.scene import AstroScene
from rules.games.astro_inferno.sheet import Sheet
from rules.values import limits
from rules.values.audience import EVERYONE
from rules.values.model import Edit, Id, Name, Number, Phrase
from rules.values.refusal import Refusal
from rules.values.words import clipped, listed

Holder = Sheet | AstroScene | Lore


def subjects(view: View) -> Iterable[tuple[str, str]]:
    return [(sheet.id, sheet.name) for sheet in view.state.present(Sheet)]


ABOUT = Edit("About", help="With none, the scene or the world.", choices=subjects)


def known_facts(state: State) -> Iterator[tuple[Holder, Fact]]:
    holders: tuple[Holder, ...] = (state.current(AstroScene), Lore.of(state), *state.present(Sheet))
    return ((holder, fact) for holder in holders for fact in holder.facts)


def establish(table: Table, fact: Fact, about: str | None) -> Holder:
    scene = table.state.current(AstroScene)
    holder: Holder = table.find(Sheet, about) if about else scene
    table.put(holder.but(facts=(*holder.facts, fact.but(scene=scene.id))))
    return holder


class Establish(Move):
    """Introduce an aspect or a truth, about a character or else the scene."""

    slug = "establish"
    caption = "Add an aspect or truth"
    by = GM_ONLY

    name: Annotated[Name, Edit("What is so")]
    kind: Annotated[FactKind, Edit("Kind")] = "aspect"
    about: Annotated[Id | None, ABOUT] = None
    negative: Annotated[bool, Edit("Negative")] = False
    supernatural: Annotated[bool, Edit("Supernatural", rare=True)] = False
    universal: Annotated[bool, Edit("Universal", rare=True)] = False
    pinned: Annotated[bool, Edit("Pinned", rare=True)] = False
    # The reminder that this answers.
    reminder: Id | None = None

    def play(self, table: Table) -> None:
        fact = Fact(id=table.new_id(), **self.model_dump(exclude={"about", "reminder"}))
        holder = establish(table, fact, self.about)
        table.remove(
            *(prompt for prompt in table.state.all(Prompt) if prompt.id == self.reminder and prompt.fleeting)
        )
        whose = f" for {holder.caption}" if self.about else ""
        table.tell(f"{fact.nature}{whose}: {fact.name}", to=EVERYONE, about=[holder])


class FactMove(Move):
    by = GM_ONLY

    fact: Id

    def found(self, table: Table) -> tuple[Holder, Fact]:
        for holder, fact in known_facts(table.state):
            if fact.id == self.fact:
                return holder, fact
        raise Refusal("not_found", "That aspect or truth is no longer here.")

    def change(self, table: Table, **changes: object) -> tuple[Holder, Fact]:
        holder, old = self.found(table)
        new = old.but(**changes)
        table.put(holder.but(facts=tuple(new if fact == old else fact for fact in holder.facts)))
        return holder, new


class RemoveFact(FactMove):
    """Remove an aspect or a truth."""

    slug = "remove_fact"
    caption = "Remove"

    def play(self, table: Table) -> None:
        holder, fact = self.found(table)
        table.put(holder.but(facts=tuple(other for other in holder.facts if other != fact)))
        table.tell(f"No longer so: {fact.name}", to=EVERYONE, about=[holder])


class PinFact(FactMove):
    """Keep an aspect or a truth on the table from scene to scene, or stop doing so."""

    slug = "pin_fact"
    caption = "Pin"

    pinned: bool = True

    def play(self, table: Table) -> None:
        holder, fact = self.change(table, pinned=self.pinned, scene=table.state.scene.id)
        if isinstance(holder, Lore) and not fact.lasting:
            table.put(holder.but(facts=tuple(other for other in holder.facts if other.id != fact.id)))
            establish(table, fact, None)
        table.note(f"{'Pinned' if self.pinned else 'Unpinned'}: {fact.name}", about=[holder])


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
        # The form sends every field, including those that it hides for this effect.
        unused = {"detail": ""} if self.effect in STATS else {"amount": 0, "daily": False}
        holder, fact = self.change(table, **self.model_dump(exclude={"fact"}) | unused)
        table.note(f"{fact.name}: {fact.consequence or 'no effect'}", about=[holder])


def _by_result(results: Mapping[str, str], sheets: Iterable[Sheet]) -> str:
    names: dict[str, list[str]] = {}
    for sheet in sheets:
        names.setdefault(results[sheet.id], []).append(sheet.name)
    return "; ".join(f"{result}, for {listed(alike)}" for result, alike in names.items())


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
        if not fact.consequence:
            raise Refusal("no_effect", "That only describes. Set its effect first.")
        party = [sheet for sheet in table.state.present(Sheet) if isinstance(sheet, Pc)]
        chosen = [table.find(Sheet, id) for id in dict.fromkeys(self.characters)]
        sheets = chosen or ([holder] if isinstance(holder, Sheet) else party)
        if not sheets:
            raise Refusal("nobody", "There is nobody to apply it to.")
        results = {}
        for sheet in sheets:
            table.put(after := self._affected(table, sheet, fact))
            results[sheet.id] = self._result(fact, sheet, after)
        table.tell(f"{fact.name}: {_by_result(results, sheets)}.", to=EVERYONE, about=[holder, *sheets])
        # A hidden NPC keeps that line from the players, who still learn what befell the others.
        unseen = isinstance(holder, Sheet) and holder.is_hidden
        seen = [sheet for sheet in sheets if not sheet.is_hidden]
        if seen and (unseen or seen != sheets):
            cause = "Something unseen" if unseen else fact.name
            table.tell(f"{cause}: {_by_result(results, seen)}.", to=EVERYONE, about=seen)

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
        given = Fact(id=table.new_id(), name=fact.detail, kind="aspect", negative=fact.negative)
        if fact.effect == "forbids":
            name = clipped(f"Forbidden: {fact.detail}", limits.NAME)
            given = given.but(name=name, negative=True, effect="forbids", detail=fact.detail)
        already = any((held.name, held.kind) == (given.name, given.kind) for held in sheet.facts)
        return sheet if already else sheet.but(facts=(*sheet.facts, given))
