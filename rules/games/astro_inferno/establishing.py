"""Establishing aspects and truths, and the GM's say over them."""

from collections.abc import Iterable, Iterator
from typing import Annotated

from rules.core.events import Happened, Noted
from rules.core.game import Vocabulary
from rules.core.moves import GM_ONLY, Move
from rules.core.prompts import Prompt
from rules.core.state import State
from rules.core.table import Table
from rules.core.view import View
from rules.games.astro_inferno.facts import Fact, FactKind, Lore
from rules.games.astro_inferno.scene import AstroScene
from rules.games.astro_inferno.sheet import Sheet
from rules.values.audience import EVERYONE
from rules.values.model import Edit, Id, Name
from rules.values.refusal import Refusal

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
        table.emit(Happened(text=f"{fact.nature}{whose}: {fact.name}"), to=EVERYONE, about=[holder])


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
        table.emit(Happened(text=f"No longer so: {fact.name}"), to=EVERYONE, about=[holder])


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
        table.emit(Noted(text=f"{'Pinned' if self.pinned else 'Unpinned'}: {fact.name}"), about=[holder])


VOCABULARY = Vocabulary(moves=(Establish, RemoveFact, PinFact), documents=(Lore,))
