"""The countdown: each combatant's actions, spread from their initiative down to 1."""

from collections.abc import Container
from typing import Annotated, Self

from pydantic import Field

from rules import dice
from rules.afterhack.options import ATTRIBUTES, AfterhackOptions
from rules.afterhack.sheet import Sheet
from rules.audience import EVERYONE, PUBLIC
from rules.cards import Who
from rules.command import GM_ONLY, Move
from rules.common.rolling import Rolled
from rules.common.status import following_health
from rules.documents import Scene
from rules.events import Happened, Noted, Notice
from rules.game import Vocabulary
from rules.model import Count, Edit, Id, Value
from rules.prompts import OpenRoll
from rules.refusal import Refusal
from rules.table import Table

HIGHEST = 99


class Entrant(Value):
    """A combatant's round; `id` is the character's. They stand in the order that they were added."""

    id: Id
    # None for someone who has joined and not yet rolled.
    initiative: int | None = None
    actions: Count = 1
    # Taken, or missed.
    taken: Count = 0

    @property
    def counts(self) -> list[int]:
        return (
            [-(-self.initiative * (self.actions - k) // self.actions) for k in range(self.actions)]
            if self.initiative
            else []
        )


class Moment(Value):
    """One action: whose, which of theirs, and on what count."""

    character: Id
    action: Count
    count: Count


class Aim(Value):
    """`id` is that of the character who aims."""

    id: Id
    target: Id
    bonus: Count


class Countdown(Scene):
    # 0 outside combat.
    round: Annotated[Count, PUBLIC] = 0
    entrants: Annotated[tuple[Entrant, ...], PUBLIC] = ()
    # None once the count has run out.
    now: Annotated[Moment | None, PUBLIC] = None
    aims: Annotated[tuple[Aim, ...], PUBLIC] = ()
    last_seen: Moment | None = None

    @property
    def turn(self) -> str:
        """Names the action, so that two people who end it at once end only it."""
        return f"{self.round}:{self.now.character}:{self.now.action}" if self.now else f"{self.round}:"

    def entrant(self, id: str) -> Entrant | None:
        return next((entrant for entrant in self.entrants if entrant.id == id), None)

    def having(self, entrant: Entrant) -> Self:
        return self.but(entrants=tuple(({e.id: e for e in self.entrants} | {entrant.id: entrant}).values()))

    def ahead(self, able: Container[str]) -> list[Moment]:
        """The highest count first, then the higher initiative, then whoever was added first."""
        entrants = sorted((e for e in self.entrants if e.id in able), key=lambda e: -(e.initiative or 0))
        moments = (
            Moment(character=e.id, action=k, count=count)
            for e in entrants
            for k, count in enumerate(e.counts)
            if k >= e.taken
        )
        return sorted(moments, key=lambda moment: -moment.count)

    def is_up(self, id: str) -> bool:
        entrant = self.entrant(id)
        return bool(self.now and entrant and self.now.character == id and entrant.taken == self.now.action)

    def spending(self, id: str) -> Self:
        entrant = self.entrant(id)
        return self.having(entrant.but(taken=min(entrant.actions, entrant.taken + 1))) if entrant else self

    def for_viewer(self, visible: Container[str]) -> Self:
        scene = (
            super()
            .for_viewer(visible)
            .but(
                entrants=tuple(entrant for entrant in self.entrants if entrant.id in visible),
                aims=tuple(aim for aim in self.aims if aim.id in visible and aim.target in visible),
            )
        )
        if self.now is None or self.now.character in visible:
            return scene
        # During a hidden action the marker stays where players last saw it, or it would give the game away.
        seen = self.last_seen if self.last_seen and self.last_seen.character in visible else None
        entrant = self.entrant(seen.character) if seen else None
        return (
            scene.having(entrant.but(taken=seen.action)).but(now=seen)
            if seen and entrant
            else scene.but(now=None)
        )

    def reconcile(self, table: Table) -> None:
        _follow_hit_points(table)
        present = {sheet.id: sheet for sheet in table.state.present(Sheet)}
        known = {member.id for member in self.cast} | {
            sheet.id for sheet in table.state.all(Sheet) if sheet.owners
        }
        scene = self.but(aims=tuple(aim for aim in self.aims if aim.id in present and aim.target in present))
        if scene.round:
            # Someone who steps out keeps their entry, so that coming back gains them nothing.
            kept = [entrant for entrant in self.entrants if entrant.id in known]
            scene = scene.but(entrants=(*kept, *(Entrant(id=id) for id in present if not self.entrant(id))))
            scene = scene._counting_down(
                table, {id for id, sheet in present.items() if sheet.status == "active"}
            )
        if scene != self:
            table.put(scene)

    def _counting_down(self, table: Table, able: set[str]) -> Self:
        now, scene = self.now, self
        fighting = any(roll.kind == "bout" for roll in table.state.all(OpenRoll))
        if now is None or (now.character in able and (self.is_up(now.character) or fighting)):
            return self
        for entrant in self.entrants:
            missed = sum(count > now.count for count in entrant.counts)
            scene = scene.having(entrant.but(taken=max(entrant.taken, missed)))
        return scene.calling(table, able)

    def calling(self, table: Table, able: Container[str]) -> Self:
        now = next(iter(self.ahead(able)), None)
        sheet = table.state.get(Sheet, now.character) if now else None
        if not (now and sheet):
            return self.but(now=None, last_seen=None)
        table.emit(Notice(text=f"Count {now.count} · {sheet.name}"), to=EVERYONE, about=[sheet])
        return self.but(now=now, last_seen=now if table.aware_of(sheet).everyone else self.last_seen)


def _follow_hit_points(table: Table) -> None:
    options = table.state.one(AfterhackOptions)
    for sheet in table.state.all(Sheet):
        track = sheet.hit_points.up_to(
            options.base_hit_points + options.hit_point_step * sheet.attributes.health
        )
        new = following_health(
            sheet.but(hit_points=track, out=not track.current), was_out=sheet.out, out=not track.current
        )
        if new != sheet:
            table.put(new)


def _entered(table: Table, sheet: Sheet, initiative: float) -> Entrant:
    return Entrant(
        id=sheet.id,
        initiative=max(1, min(HIGHEST, int(initiative))),
        actions=sheet.actions(table.state.one(AfterhackOptions)),
    )


def _roll(table: Table, sheet: Sheet) -> dice.Rolled:
    options = table.state.one(AfterhackOptions)
    renamed = {options.name_of(key): sheet.score(key) for key in ATTRIBUTES}
    return dice.roll(options.initiative, table.dice, {**renamed, **sheet.variables()})


class NextRound(Move):
    """Begin combat or its next round: roll everyone's initiative, and start the count. `after` is the round you saw."""

    slug = "next_round"
    caption = "Next round"
    by = GM_ONLY

    after: Count | None = None

    def play(self, table: Table) -> None:
        scene = table.state.current(Countdown)
        if self.after not in (None, scene.round):
            raise Refusal("turn_over", "That round has already ended.")
        able = {sheet.id: sheet for sheet in table.state.present(Sheet) if sheet.status == "active"}
        if not able:
            raise Refusal("nobody", "Nobody here can fight. Add a character or an NPC first.")
        table.require(scene.now is None, "round_not_over", "The count has not run out yet.")
        order = dict.fromkeys(id for id in (*(entrant.id for entrant in scene.entrants), *able) if id in able)
        entrants = tuple(_entered(table, able[id], _roll(table, able[id]).total) for id in order)
        table.emit(Notice(text=f"Round {scene.round + 1}"), to=EVERYONE)
        seen = (f"{able[e.id].name} {e.initiative}" for e in entrants if table.aware_of(able[e.id]).everyone)
        table.emit(Happened(text=f"Initiative: {', '.join(seen) or 'rolled'}"), to=EVERYONE)
        table.put(scene.but(round=scene.round + 1, entrants=entrants, last_seen=None).calling(table, able))


class JoinCount(Move):
    """Join a round that is under way, rolling initiative or typing it. Actions above the present count are missed."""

    slug = "join_count"
    caption = "Roll initiative"

    initiative: Annotated[
        int | None, Field(ge=1, le=HIGHEST), Edit("Initiative", help="Empty to roll it.")
    ] = None

    def play(self, table: Table) -> None:
        sheet, scene = table.actor(Sheet), table.state.current(Countdown)
        entrant = scene.entrant(sheet.id)
        if not (entrant and scene.now):
            raise Refusal("no_round", "Initiative is rolled when the next round begins.")
        table.require(
            entrant.initiative is None or table.seat.is_gm,
            "already_rolled",
            f"{sheet.name} has rolled for this round.",
        )
        rolled = None if self.initiative else _roll(table, sheet)
        new = _entered(table, sheet, rolled.total if rolled else self.initiative or 1)
        missed = sum(count > scene.now.count for count in new.counts)
        table.put(scene.having(new.but(taken=min(new.actions, max(entrant.taken, missed)))))
        expression = table.state.one(AfterhackOptions).initiative
        typed = Happened(text=f"{sheet.name}: initiative {new.initiative}")
        table.emit(
            Rolled.of(Who.of(sheet, table.state), expression, rolled, "Initiative") if rolled else typed
        )


class CountDown(Move):
    """End the present action, and count down to the next. `turn` is the one you saw."""

    slug = "count_down"
    caption = "Count down"

    turn: Id | None = None

    def play(self, table: Table) -> None:
        scene = table.state.current(Countdown)
        sheet = table.state.get(Sheet, scene.now.character) if scene.now else None
        # One answer for every case, since a hidden action must look like any other.
        if not (sheet and sheet.editable_by(table.seat) and self.turn in (None, scene.turn)):
            raise Refusal("turn_over", "That action is over, or is not yours to end.")
        if not scene.is_up(sheet.id):
            raise Refusal("waiting", "The blow is still waiting for its defence or its damage.")
        table.put(scene.spending(sheet.id))
        table.emit(Noted(text=f"{sheet.name} is done."), to=EVERYONE, about=[sheet])


class EndCombat(Move):
    """End the combat."""

    slug = "end_combat"
    caption = "End the combat"
    by = GM_ONLY

    def play(self, table: Table) -> None:
        scene = table.state.current(Countdown)
        if not scene.round:
            raise Refusal("no_combat", "No combat is under way.")
        table.put(scene.but(round=0, entrants=(), now=None, aims=(), last_seen=None))
        table.emit(Notice(text="The combat is over"), to=EVERYONE)


VOCABULARY = Vocabulary(moves=(NextRound, JoinCount, CountDown, EndCombat))
