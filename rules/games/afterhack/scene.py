"""A scene's countdown: each combatant's actions, spread from their initiative down to 1."""

from collections.abc import Container
from math import ceil
from typing import Annotated, Self

from rules.common.turns.holding import TurnScene
from rules.core.documents import Member
from rules.core.events import Notice
from rules.core.table import Table
from rules.games.afterhack.contests import JointRoll
from rules.games.afterhack.options import AfterhackOptions
from rules.games.afterhack.sheet import Sheet
from rules.values.audience import PUBLIC
from rules.values.model import Count, Id, Value


class Entrant(Member):
    """A combatant's round. They stand in the order that they were added."""

    # None for someone who has joined and not yet rolled.
    initiative: int | None = None
    actions: Count = 1
    # Taken, or missed.
    taken: Count = 0

    @property
    def counts(self) -> list[int]:
        if self.initiative is None:
            return []
        return list(map(self.count_of, range(self.actions)))

    def count_of(self, action: int) -> int:
        return ceil((self.initiative or 0) * (self.actions - action) / self.actions)

    @property
    def is_done(self) -> bool:
        return self.initiative is None or self.taken >= self.actions

    def at(self, count: int) -> Self:
        """Once the countdown has reached that count, any action above it is missed."""
        if self.initiative is None or self.initiative <= count:
            return self
        missed = sum(mine > count for mine in self.counts)
        return self.but(taken=missed) if missed > self.taken else self


class Slot(Value):
    """One action: whose, which of theirs, and on what count."""

    character: Id
    action: Count
    count: Count


class Aim(Value):
    """`id` is that of the character who aims."""

    id: Id
    target: Id
    bonus: Count
    # With the die, the bonus would give away the skill of an NPC that is kept secret.
    secret: bool = False


class AfterhackScene(TurnScene):
    entrants: Annotated[tuple[Entrant, ...], PUBLIC] = ()
    # None once the count has run out.
    now: Annotated[Slot | None, PUBLIC] = None
    aims: Annotated[tuple[Aim, ...], PUBLIC] = ()
    # The latest action that everyone could see.
    last_seen: Slot | None = None

    @property
    def turn(self) -> str:
        return f"{self.round}:{self.now.character}:{self.now.action}" if self.now else f"{self.round}:"

    def entrant(self, id: str) -> Entrant | None:
        entrant: Entrant | None = self.by_id("entrants").get(id)
        return entrant

    def having(self, entrant: Entrant) -> Self:
        return self.but(entrants=tuple(({e.id: e for e in self.entrants} | {entrant.id: entrant}).values()))

    def ahead(self, able: Container[str]) -> list[Slot]:
        """The highest count first, then the higher initiative, then whoever was added first."""
        entrants = sorted((e for e in self.entrants if e.id in able), key=lambda e: -(e.initiative or 0))
        slots = (
            Slot(character=e.id, action=k, count=count)
            for e in entrants
            for k, count in enumerate(e.counts)
            if k >= e.taken
        )
        return sorted(slots, key=lambda slot: -slot.count)

    def first_ahead(self, able: Container[str]) -> Slot | None:
        """The first of `ahead`, without the cost of the rest."""
        waiting = [entrant for entrant in self.entrants if entrant.id in able and not entrant.is_done]
        first = max(waiting, key=lambda e: (e.count_of(e.taken), e.initiative or 0), default=None)
        return (
            Slot(character=first.id, action=first.taken, count=first.count_of(first.taken)) if first else None
        )

    def is_ahead(self, slot: Slot) -> bool:
        entrant = self.entrant(slot.character)
        due = list(enumerate(entrant.counts))[entrant.taken :] if entrant else []
        return (slot.action, slot.count) in due

    def is_up(self, id: str) -> bool:
        entrant = self.entrant(id)
        return bool(self.now and entrant and self.now.character == id and entrant.taken == self.now.action)

    def waits(self, id: str, *, for_gm: bool) -> bool:
        """Whether that character must wait for their count."""
        return bool(self.round) and (not self.is_up(id) or self.holds_up(for_gm=for_gm))

    def spending(self, id: str) -> Self:
        entrant = self.entrant(id)
        return self.having(entrant.but(taken=min(entrant.actions, entrant.taken + 1))) if entrant else self

    def at(self, count: int) -> Self:
        return self.but(entrants=tuple(entrant.at(count) for entrant in self.entrants))

    def for_viewer(self, visible: Container[str]) -> Self:
        entrants = tuple(entrant for entrant in self.entrants if entrant.id in visible)
        aims = tuple(
            aim for aim in self.aims if aim.id in visible and aim.target in visible and not aim.secret
        )
        scene = super().for_viewer(visible).but(entrants=entrants, aims=aims)
        if self.held or (self.now and self.now.character not in visible):
            return scene.but(now=None, held=True)
        return scene

    def reconcile(self, table: Table) -> None:
        for sheet in table.stirred(Sheet):
            if (new := sheet.reconciled(table.state.one(AfterhackOptions))) != sheet:
                table.put(new)
        for roll in table.state.all(JointRoll):
            roll.follow(table)
        present = {sheet.id for sheet in table.state.present(Sheet)}
        scene = self.but(aims=tuple(aim for aim in self.aims if {aim.id, aim.target} <= present))
        if scene.round:
            scene = scene._with_newcomers(table)._counting_down(table)._as_seen(table)
        if scene != self:
            table.put(scene)

    def _with_newcomers(self, table: Table) -> Self:
        known = self.by_id("entrants")
        new = (Entrant(id=sheet.id) for sheet in table.state.present(Sheet) if sheet.id not in known)
        return self.but(entrants=(*table.state.remaining(self.entrants), *new))

    def _counting_down(self, table: Table) -> Self:
        now = self.now
        if now is None or (self.is_ahead(now) and now.character in able_to_act(table)):
            return self
        if blows_of(table, now.character):
            return self
        return self._moving_to(self.at(now.count)._first_due(table), table)

    def _as_seen(self, table: Table) -> Self:
        """Show where the count has got to, unless only a hidden or held action has taken it there."""
        if self.held:
            return self
        if self.now is None:
            return self.at(0).but(last_seen=None)
        sheet = table.state.get(Sheet, self.now.character)
        if sheet and table.aware_of(sheet).everyone:
            return self.at(self.now.count).but(last_seen=self.now)
        return self

    def calling(self, table: Table) -> Self:
        """Move on to the first action that is still due."""
        return self._moving_to(self._first_due(table), table)

    def _first_due(self, table: Table) -> Slot | None:
        return self.first_ahead(able_to_act(table))

    def _moving_to(self, now: Slot | None, table: Table) -> Self:
        if now == self.now:
            return self
        scene = self.but(now=now).at_a_new_turn()
        scene.announce_turn(table)
        return scene

    def announce_turn(self, table: Table) -> None:
        if self.now:
            sheet = table.state.needed(Sheet, self.now.character)
            call = Notice(text=f"Count {self.now.count} · {sheet.name}")
            table.emit(call, to=self.turn_audience, about=[sheet])


def able_to_act(table: Table) -> dict[str, Sheet]:
    return {sheet.id: sheet for sheet in table.state.present(Sheet) if sheet.status == "active"}


def blows_of(table: Table, character: str) -> list[JointRoll]:
    return [roll for roll in table.state.all(JointRoll) if roll.is_action_of(character)]
