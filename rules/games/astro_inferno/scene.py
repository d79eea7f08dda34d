"""A scene: its aspects, who has had the spotlight, and the verse of a conflict."""

from collections.abc import Container, Iterable, Iterator
from typing import Annotated, Literal, Self

from rules.core.characters import Pc
from rules.core.documents import Scene
from rules.core.table import Table
from rules.games.astro_inferno.facts import Fact, Lore
from rules.games.astro_inferno.sheet import Sheet
from rules.games.astro_inferno.tasks import free_requests
from rules.values.audience import PUBLIC
from rules.values.model import Count, Edit, EventNumber, Id, ListOf, Sentence, Value

Step = Literal["main", "defence", "trouble"]


class Spot(Value):
    """What one character has done here; `id` is the character's."""

    id: Id
    # The number of the event of their latest check.
    latest: EventNumber = 0
    # The verse of their latest main check.
    verse: Count = 0
    # Whom their latest extra action helps, and whom earlier ones still do.
    assists: Id | None = None
    also_assists: tuple[Id, ...] = ()

    @property
    def helped(self) -> tuple[str, ...]:
        return (*self.also_assists, self.assists) if self.assists else ()

    def helping(self, ids: Iterable[str]) -> Self:
        *earlier, latest = tuple(ids) or (None,)
        return self.but(assists=latest, also_assists=tuple(earlier))


class AstroScene(Scene):
    facts: Annotated[ListOf[Fact], PUBLIC, Edit("Aspects and truths")] = ()
    spots: Annotated[tuple[Spot, ...], PUBLIC] = ()
    # 0 outside a conflict.
    verse: Annotated[Count, PUBLIC] = 0
    step: Annotated[Step, PUBLIC] = "main"
    # An id made as the defence step began. Ids sort by age, so it tells which requests are for defence.
    defence_began: str = ""
    trouble: Annotated[Sentence, PUBLIC] = ""
    stopped: Annotated[bool, PUBLIC] = False

    @property
    def moment(self) -> str:
        """Names the step, for `require_unchanged`."""
        return f"{self.verse}:{self.step}"

    def spot(self, id: str) -> Spot:
        return next((spot for spot in self.spots if spot.id == id), Spot(id=id))

    def marking(self, id: str, **changes: object) -> Self:
        spots = {spot.id: spot for spot in self.spots} | {id: self.spot(id).but(**changes)}
        return self.but(spots=tuple(spots.values()))

    def has_acted(self, id: str) -> bool:
        """Whether the main checks are under way, and that character has made theirs."""
        return bool(self.verse) and self.step == "main" and self.spot(id).verse == self.verse

    def helpers_of(self, id: str | None) -> tuple[str, ...]:
        """Those who have spent a story point to assist that character's next check."""
        return tuple(spot.id for spot in self.spots if id in spot.helped)

    def for_viewer(self, visible: Container[str]) -> Self:
        spots = (s.helping(id for id in s.helped if id in visible) for s in self.spots if s.id in visible)
        return super().for_viewer(visible).but(spots=tuple(spots))

    def reconcile(self, table: Table) -> None:
        """What lasts passes to the lore, and characters' aspects from other scenes expire."""
        free_requests(table)
        # Made at the start, or vetoing the first truth would take every later one with it.
        table.put(lore := Lore.of(table.state))
        if lasting := tuple(fact.but(scene=self.id) for fact in self.facts if fact.lasting):
            table.put(
                lore.but(facts=(*lore.facts, *lasting)),
                self.but(facts=tuple(f for f in self.facts if not f.lasting)),
            )
        present = {sheet.id for sheet in table.state.present(Sheet)}
        for sheet in table.state.all(Sheet):
            if sheet.id in present or (isinstance(sheet, Pc) and sheet.at_hand):
                facts = tuple(self._unexpired(sheet, present=sheet.id in present))
                if facts != sheet.facts:
                    table.put(sheet.but(facts=facts))

    def _unexpired(self, sheet: Sheet, *, present: bool) -> Iterator[Fact]:
        for fact in sheet.facts:
            if fact.lasting or fact.scene == self.id:
                yield fact
            # An aspect typed on a sheet belongs to the first scene that its character is in.
            elif fact.scene is None:
                yield fact.but(scene=self.id) if present else fact
