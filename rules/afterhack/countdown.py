"""The countdown: each combatant's actions, spread from their initiative down to 1."""

from collections.abc import Container
from math import ceil
from typing import Annotated, Self

from pydantic import Field

from rules import dice
from rules.afterhack.joint_rolls import JointRoll
from rules.afterhack.options import ATTRIBUTES, AfterhackOptions
from rules.afterhack.sheet import Sheet
from rules.audience import EVERYONE, PUBLIC
from rules.cards import Who
from rules.characters import Pc
from rules.command import GM_ONLY, Move
from rules.common.rolling import Rolled
from rules.common.status import following_health
from rules.documents import Scene
from rules.events import Happened, Noted, Notice
from rules.game import Vocabulary
from rules.model import Count, Edit, Id, Value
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
        if self.initiative is None:
            return []
        return [ceil(self.initiative * (self.actions - k) / self.actions) for k in range(self.actions)]

    def at(self, count: int) -> Self:
        """Once the countdown has reached that count, any action above it is missed."""
        return self.but(taken=max(self.taken, sum(mine > count for mine in self.counts)))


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
    # With the die, the bonus would give away the skill of an NPC that is kept secret.
    secret: bool = False


class Countdown(Scene):
    # 0 outside combat.
    round: Annotated[Count, PUBLIC] = 0
    entrants: Annotated[tuple[Entrant, ...], PUBLIC] = ()
    # None once the count has run out.
    now: Annotated[Moment | None, PUBLIC] = None
    aims: Annotated[tuple[Aim, ...], PUBLIC] = ()
    # The latest action that everyone could see.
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

    def at(self, count: int) -> Self:
        return self.but(entrants=tuple(entrant.at(count) for entrant in self.entrants))

    def for_viewer(self, visible: Container[str]) -> Self:
        entrants = tuple(entrant for entrant in self.entrants if entrant.id in visible)
        aims = tuple(
            aim for aim in self.aims if aim.id in visible and aim.target in visible and not aim.secret
        )
        scene = super().for_viewer(visible).but(entrants=entrants, aims=aims)
        if self.now is None or self.now.character in visible:
            return scene
        # During a hidden action the marker stays where players last saw it, or it would give the game away.
        if (seen := self.last_seen) and (entrant := scene.entrant(seen.character)):
            return scene.having(entrant.but(taken=seen.action)).but(now=seen)
        return scene.but(now=None)

    def reconcile(self, table: Table) -> None:
        _follow_hit_points(table)
        for roll in table.state.all(JointRoll):
            roll.follow(table)
        present = {sheet.id for sheet in table.state.present(Sheet)}
        scene = self.but(aims=tuple(aim for aim in self.aims if {aim.id, aim.target} <= present))
        if scene.round:
            scene = scene._with_newcomers(table)._counting_down(table)._as_seen(table)
        if scene != self:
            table.put(scene)

    def _with_newcomers(self, table: Table) -> Self:
        """A PC who steps out keeps their entry, so that coming back gains them nothing."""
        pcs = {pc.id for pc in table.state.all(Pc) if not pc.archived}
        kept = (entrant for entrant in self.entrants if entrant.id in pcs or self.has(entrant.id))
        new = (Entrant(id=sheet.id) for sheet in table.state.present(Sheet) if not self.entrant(sheet.id))
        return self.but(entrants=(*kept, *new))

    def _counting_down(self, table: Table) -> Self:
        if self.now is None or self.now in self.ahead(_able(table)) or _blows(table, self.now.character):
            return self
        return self.at(self.now.count).calling(table)

    def _as_seen(self, table: Table) -> Self:
        """Show where the count has got to, unless only a hidden action has taken it there."""
        if self.now is None:
            return self.at(0).but(last_seen=None)
        sheet = table.state.get(Sheet, self.now.character)
        if sheet and table.aware_of(sheet).everyone:
            return self.at(self.now.count).but(last_seen=self.now)
        return self

    def calling(self, table: Table) -> Self:
        """Move on to the first action that is still due."""
        able = _able(table)
        now = next(iter(self.ahead(able)), None)
        if now and now != self.now:
            sheet = able[now.character]
            table.emit(Notice(text=f"Count {now.count} · {sheet.name}"), to=EVERYONE, about=[sheet])
        return self.but(now=now)


def _able(table: Table) -> dict[str, Sheet]:
    return {sheet.id: sheet for sheet in table.state.present(Sheet) if sheet.status == "active"}


def _blows(table: Table, character: str) -> list[JointRoll]:
    return [roll for roll in table.state.all(JointRoll) if roll.is_action_of(character)]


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
    """Begin combat or its next round, and roll everyone's initiative. `after` is the round you saw."""

    slug = "next_round"
    caption = "Next round"
    by = GM_ONLY

    after: Count | None = None

    def play(self, table: Table) -> None:
        scene = table.state.current(Countdown)
        if self.after not in (None, scene.round):
            raise Refusal("turn_over", "That round has already ended.")
        able = _able(table)
        if not able:
            raise Refusal("nobody", "Nobody here can fight. Add a character or an NPC first.")
        table.require(scene.now is None, "round_not_over", "The count has not run out yet.")
        order = dict.fromkeys((*(entrant.id for entrant in scene.entrants), *able))
        entrants = tuple(
            _entered(table, able[id], _roll(table, able[id]).total) if id in able else Entrant(id=id)
            for id in order
        )
        table.emit(Notice(text=f"Round {scene.round + 1}"), to=EVERYONE)
        rolled = ((able[entrant.id], entrant.initiative) for entrant in entrants if entrant.id in able)
        seen = (f"{sheet.name} {number}" for sheet, number in rolled if table.aware_of(sheet).everyone)
        table.emit(Happened(text=f"Initiative: {', '.join(seen) or 'rolled'}"), to=EVERYONE)
        table.put(
            scene.but(round=scene.round + 1, entrants=entrants, now=None, last_seen=None).calling(table)
        )


class JoinCount(Move):
    """Join a round by rolling or typing an initiative. Actions above the present count are missed."""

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
        if rolled:
            expression = table.state.one(AfterhackOptions).initiative
            table.emit(Rolled.of(Who.of(sheet, table.state), expression, rolled, "Initiative"))
        else:
            table.emit(Happened(text=f"{sheet.name}: initiative {new.initiative}"))
        # Until someone has acted, the GM can correct the order at no cost to anyone.
        if table.seat.is_gm and not any(other.taken for other in scene.entrants):
            table.put(scene.having(new).but(last_seen=None).calling(table))
        else:
            table.put(scene.having(new.but(taken=min(new.actions, entrant.taken)).at(scene.now.count)))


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
        blows = _blows(table, sheet.id)
        table.require(not blows, "waiting", "The blow is still waiting for its defence or its damage.")
        for blow in blows:
            blow.settle(table)
        if scene.is_up(sheet.id):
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
