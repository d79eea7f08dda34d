"""Running the countdown: initiative, the end of each action, and the end of the fight."""

from typing import Annotated

from pydantic import Field

from rules import dice
from rules.common.rolling import Rolled
from rules.common.turns.guards import require_own_turn, require_unchanged
from rules.core.moves import GM_ONLY, Move
from rules.core.table import Table
from rules.games.afterhack.options import ATTRIBUTES, AfterhackOptions
from rules.games.afterhack.scene import AfterhackScene, Entrant, able_to_act, blows_of
from rules.games.afterhack.sheet import Sheet
from rules.ui.cards import Who
from rules.values.audience import EVERYONE
from rules.values.model import Count, Edit, Id
from rules.values.refusal import Refusal
from rules.values.words import possessive

HIGHEST = 99


def _entered(table: Table, sheet: Sheet, initiative: float) -> Entrant:
    return Entrant(
        id=sheet.id,
        initiative=max(1, min(HIGHEST, int(initiative))),
        actions=sheet.actions(table.state.one(AfterhackOptions)),
    )


def _roll(table: Table, sheet: Sheet) -> dice.Rolled:
    options = table.state.one(AfterhackOptions)
    renamed = {options.name_of(key): sheet.score(key) for key in ATTRIBUTES}
    purpose = f"{possessive(sheet.name)} initiative"
    return dice.roll(options.initiative, table.dice, {**renamed, **sheet.variables()}, purpose=purpose)


class NextRound(Move):
    """Begin combat or its next round, and roll everyone's initiative. `after` is the round you saw."""

    slug = "next_round"
    caption = "Next round"
    by = GM_ONLY

    after: Count | None = None

    def play(self, table: Table) -> None:
        scene = table.state.current(AfterhackScene)
        require_unchanged(self.after, scene.round, "That round has already ended.")
        able = able_to_act(table)
        if not able:
            raise Refusal("nobody", "Nobody here can fight. Add a character or an NPC first.")
        table.require(scene.now is None, "round_not_over", "The count has not run out yet.")
        order = dict.fromkeys((*(entrant.id for entrant in scene.entrants), *able))
        entrants = tuple(
            _entered(table, able[id], _roll(table, able[id]).total) if id in able else Entrant(id=id)
            for id in order
        )
        table.notice(f"Round {scene.round + 1}")
        rolled = ((able[entrant.id], entrant.initiative) for entrant in entrants if entrant.id in able)
        seen = (f"{sheet.name} on {number}" for sheet, number in rolled if table.aware_of(sheet).everyone)
        table.tell(f"Initiative: {', '.join(seen) or 'rolled'}", to=EVERYONE)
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
        sheet, scene = table.actor(Sheet), table.state.current(AfterhackScene)
        entrant = scene.entrant(sheet.id)
        if not (entrant and (scene.now or scene.held)):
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
            table.emit(Rolled.of(Who.of(sheet, table.state), expression, rolled, "Initiative").but(once=True))
        else:
            table.tell(f"{sheet.name}: initiative {new.initiative}")
        # Until someone has acted, the GM can correct the order at no cost to anyone.
        if table.seat.is_gm and not any(other.taken for other in scene.entrants):
            table.put(scene.having(new).but(last_seen=None).calling(table))
        else:
            table.put(scene.having(new.but(taken=min(new.actions, entrant.taken))))


class CountDown(Move):
    """End the present action, and count down to the next. `turn` is the one you saw."""

    slug = "count_down"
    caption = "Count down"

    turn: Id | None = None

    def play(self, table: Table) -> None:
        scene = table.state.current(AfterhackScene)
        sheet = table.state.get(Sheet, scene.now.character) if scene.now else None
        over = "That action is over, or is not yours to end."
        if sheet is None:
            raise Refusal("turn_over", over)
        require_own_turn(table, self.turn, [sheet], over)
        blows = blows_of(table, sheet.id)
        table.require(not blows, "waiting", "The blow is still waiting for its defence or its damage.")
        for blow in blows:
            blow.settle(table)
        if scene.is_up(sheet.id):
            table.put(scene.spending(sheet.id))
        table.note(f"{sheet.name} is done.", to=EVERYONE, about=[sheet])


class EndCombat(Move):
    """End the combat, and call off any blow that is still waiting."""

    slug = "end_combat"
    caption = "End the combat"
    by = GM_ONLY

    def play(self, table: Table) -> None:
        scene = table.state.current(AfterhackScene)
        if not scene.round:
            raise Refusal("no_combat", "No combat is under way.")
        for entrant in scene.entrants:
            for blow in blows_of(table, entrant.id):
                blow.settle(table)
        table.put(
            scene.but(round=0, entrants=(), now=None, aims=(), last_seen=None, held=False, hold_next=False)
        )
        table.notice("The combat is over")
