"""The order by Speed, and what happens as turns start and end."""

from collections.abc import Callable, Container
from typing import Annotated, Self

from rules.common.maps.seeing import sees
from rules.common.turns import moves
from rules.common.turns.holding import HoldTurn
from rules.common.turns.initiative import Marker, OrderedScene, Place
from rules.core.characters import Pc
from rules.core.documents import Member
from rules.core.moves import GM_ONLY, Move
from rules.core.prompts import OpenRoll, Pending
from rules.core.state import State
from rules.core.table import Table
from rules.games.flare_fall.options import FlareOptions
from rules.games.flare_fall.sheet import FlareNpc, Sheet
from rules.games.flare_fall.tags import Tag
from rules.games.flare_fall.wounds import follow_the_sheet
from rules.values.audience import PUBLIC
from rules.values.model import Id, Value
from rules.values.refusal import Refusal

# A turn that is held before it starts ticks as nobody's, as a hidden NPC's turn seems to.
NOBODYS_TURN = Marker(round=0, active="-")
# Other moves can pass the turn too, as a death does, but nobody chose to.
_TURN_MOVES = frozenset(move.slug for move in moves.VOCABULARY.moves) - {HoldTurn.slug}


def rank(state: State, id: str) -> tuple[int, bool]:
    """Fastest first, and players before NPCs."""
    sheet = state.needed(Sheet, id)
    return -sheet.attributes.speed, not isinstance(sheet, Pc)


class Owed(Pending):
    """Business that belongs to the turn in which it began."""

    def debt(self, state: State) -> str:
        """What the turn waits for, in words; nothing if it need not wait."""
        raise NotImplementedError


def debts(state: State) -> dict[str, str]:
    """By the ids of the rolls and prompts."""
    return {owed.id: debt for owed in state.all(Owed) if (debt := owed.debt(state))}


class Unfolding(OpenRoll):
    """A roll of several steps, which must go on when someone whom it waits for leaves."""

    def follow_the_scene(self, table: Table) -> None:
        raise NotImplementedError

    def outlast_the_turn(self, table: Table) -> None:
        """Keep whatever the end of the turn is about to clear."""
        raise NotImplementedError


class Lapsing(OpenRoll):
    """A roll that leaves a choice open, but only until play has moved on."""

    def lapse(self, table: Table) -> None:
        raise NotImplementedError


class Remainder(Value):
    """The running damage on `target` when the last turn of `attacker` ended."""

    attacker: Id
    target: Id
    damage: int


class FlareScene(OrderedScene):
    # Every attack waits for the GM, so that anyone can volunteer a reaction.
    holding: Annotated[bool, PUBLIC] = False
    # The turn whose start has been dealt with. Undo restores it, so nothing ticks twice.
    ticked: Marker | None = None
    # A blind attack that is revealed after its turn adds to these.
    remainders: tuple[Remainder, ...] = ()

    def remainder(self, attacker: str, target: str) -> int:
        return sum(one.damage for one in self.remainders if (one.attacker, one.target) == (attacker, target))

    def with_remainder(self, new: Remainder) -> Self:
        others = (one for one in self.remainders if (one.attacker, one.target) != (new.attacker, new.target))
        return self.but(remainders=(*others, new))

    def reconcile(self, table: Table) -> None:
        known = self.by_id("order")
        inert = (npc.id for npc in table.state.present(FlareNpc) if not npc.actions)
        out = tuple(dict.fromkeys((*self.sitting_out, *(Member(id=id) for id in inert))))
        OrderedScene.reconcile(self.but(sitting_out=out), table)
        _seat_by_speed(table, known)
        _drop_loose_ends(table)
        _follow_sheets(table)
        scene = table.state.current(FlareScene)
        now = Marker(round=scene.round, active=scene.active) if scene.active else None
        if scene.held and now != scene.ticked:
            now = NOBODYS_TURN
        if now != scene.ticked:
            _require_nothing_owed(table)
            table.put(scene.but(ticked=now))
            _tick(table, scene.ticked, now)
        _drop_loose_ends(table)
        for roll in table.state.all(Unfolding):
            roll.follow_the_scene(table)


def _require_nothing_owed(table: Table) -> None:
    """A seat is held up only by what it can see, since a refusal would give the rest away."""
    if table.attempt.order.move in _TURN_MOVES:
        for id, debt in debts(table.state).items():
            table.require(not table.state.sees(table.seat, id), "roll_owed", f"{debt} comes first.")


def _seat_by_speed(table: Table, known: Container[str]) -> None:
    """Before combat the order follows Speed. During it, only newcomers are placed."""
    before = scene = table.state.current(FlareScene)
    if not scene.round:
        scene = scene.but(order=tuple(sorted(scene.order, key=lambda place: rank(table.state, place.id))))
    for id in (id for id in before.ids if scene.round and id not in known and id != scene.active):
        ahead = sum(rank(table.state, other) <= rank(table.state, id) for other in scene.ids if other != id)
        scene = scene.moving(Place(id=id), ahead)
    if scene != before:
        table.put(scene)


def _follow_sheets(table: Table) -> None:
    for sheet in table.stirred(Sheet):
        follow_the_sheet(table, sheet)


def _change_all(table: Table, change: Callable[[Sheet], Sheet]) -> None:
    sheets = table.state.present(Sheet)
    table.put(*[new for sheet in sheets if (new := change(sheet)) is not sheet and new != sheet])


def _keeping(sheet: Sheet, keep: Callable[[Tag], object]) -> Sheet:
    return sheet.but(tags=tuple(filter(keep, sheet.tags))) if sheet.tags else sheet


def _has_lost_sight(table: Table, one: str, other: str | None) -> bool:
    """In this command. An Aim that the table allowed against the map's word lasts."""
    return not sees(table.state, one, other) and sees(table.ledger.first_state, one, other)


def _drop_loose_ends(table: Table) -> None:
    """A tag ends when its other party leaves, a hold with either of its ends, and Aim with sight."""
    present = {sheet.id: sheet for sheet in table.state.present(Sheet)}

    def stands(sheet: Sheet, tag: Tag) -> bool:
        if any(id not in present for id in (tag.other, tag.clock) if id):
            return False
        if tag.condition == "aiming" and tag.other and present[tag.other].is_hiding:
            return False
        if tag.condition == "aiming" and _has_lost_sight(table, sheet.id, tag.other):
            return False
        counterpart = {"restrained": "grappling", "grappling": "restrained"}.get(tag.condition)
        ends = present[tag.other].tags if tag.other and counterpart else None
        return ends is None or any((end.condition, end.other) == (counterpart, sheet.id) for end in ends)

    _change_all(table, lambda sheet: _keeping(sheet, lambda tag: stands(sheet, tag)))


def _keep_remainders(table: Table, attacker: str) -> None:
    scene = table.state.current(FlareScene)
    others = (one for one in scene.remainders if one.attacker != attacker)
    hurt = (sheet for sheet in table.state.present(Sheet) if sheet.running_damage)
    own = (Remainder(attacker=attacker, target=sheet.id, damage=sheet.running_damage) for sheet in hurt)
    table.put(scene.but(remainders=(*others, *own)))


def _tick(table: Table, ended: Marker | None, begun: Marker | None) -> None:
    for roll in table.state.all(Lapsing):
        if not (ended and begun) or roll.character in (ended.active, begun.active):
            roll.lapse(table)
    for unfolding in table.state.all(Unfolding):
        unfolding.outlast_the_turn(table)
    if ended and begun:
        _keep_remainders(table, ended.active)
    else:
        table.put(table.state.current(FlareScene).but(remainders=()))
    _change_all(table, lambda sheet: sheet.but(running_damage=0) if sheet.running_damage else sheet)
    if ended and begun:
        _end_turn(table, ended.active)
    else:
        # Combat starts with full AP and no bonus, and nothing that counts turns outlasts it.
        _change_all(
            table, lambda sheet: _keeping(sheet, lambda tag: begun or not tag.until.startswith("turn"))
        )
        _follow_sheets(table)
        _change_all(
            table, lambda sheet: sheet.but(ap=sheet.ap.refilled(), bonus_ap=0, ap_owed=0, actions_taken=0)
        )
    if begun:
        _change_all(table, lambda sheet: _at_turn_start(sheet, begun.active))
        _follow_sheets(table)


def _at_turn_start(sheet: Sheet, active: str) -> Sheet:
    if not sheet.tags:
        return sheet
    tags = (
        tag.but(ripe=True) if (tag.clock or sheet.id) == active and tag.until.startswith("turn") else tag
        for tag in sheet.tags
    )
    return sheet.but(tags=tuple(tag for tag in tags if not (tag.ripe and tag.until == "turn_start")))


def _end_turn(table: Table, id: str) -> None:
    """Old bonus AP expire, unspent AP convert, conditions end, and AP refill: in that order."""
    options = table.state.one(FlareOptions)
    if sheet := table.state.get(Sheet, id):
        unspent = sheet.ap.current if options.bank_ap and isinstance(sheet, Pc) else 0
        table.put(sheet.but(bonus_ap=min(unspent, options.numbers.most_bonus_ap)))
    _change_all(table, lambda sheet: _keeping(sheet, lambda tag: not tag.ripe))
    _follow_sheets(table)
    if sheet := table.state.get(Sheet, id):
        table.put(sheet.but(ap=sheet.ap.refilled().plus(-sheet.ap_owed), ap_owed=0, actions_taken=0))


class BeginCombat(moves.BeginTurns):
    """Start round 1. The order is by Speed, with no roll."""

    def play(self, table: Table) -> None:
        scene = table.state.current(FlareScene)
        if scene.round:
            raise Refusal("already_begun", "The turns have already begun.")
        if not scene.order:
            raise Refusal("nobody", "Nobody is in the order yet. Add a character or an NPC first.")
        table.notice("Combat begins")
        table.put(scene := scene.begun())
        scene.announce_turn(table)


def tied_ally(state: State, sheet: Sheet) -> Sheet | None:
    """The next in the order, if they are an ally of the same Speed whom the character can let go first."""
    scene = state.current(FlareScene)
    after = scene.ids[scene.ids.index(sheet.id) + 1 :] if sheet.id in scene.ids and not scene.round else []
    allies = (ally for id in after if isinstance(ally := state.get(Sheet, id), Pc))
    ally = next(allies, None) if isinstance(sheet, Pc) else None
    return ally if ally and ally.attributes.speed == sheet.attributes.speed else None


class YieldTie(Move):
    """Before combat, let the next ally of the same Speed go first."""

    slug = "yield_tie"
    caption = "Let them go first"

    ally: Id | None = None

    def play(self, table: Table) -> None:
        sheet, scene = table.actor(Sheet), table.state.current(FlareScene)
        ally = tied_ally(table.state, sheet)
        if ally is None or self.ally not in (None, ally.id):
            raise Refusal(
                "no_tie", "Only allies of the same Speed choose their order, and only before combat."
            )
        table.put(scene.moving(Place(id=sheet.id), scene.ids.index(ally.id)))
        table.tell(f"{ally.name} goes before {sheet.name}.")


class HoldAttacks(Move):
    """Have every attack wait for the GM, so that anyone can volunteer a reaction; or stop doing so."""

    slug = "hold_attacks"
    caption = "Hold attacks"
    by = GM_ONLY

    holding: bool = True

    def play(self, table: Table) -> None:
        table.put(table.state.current(FlareScene).but(holding=self.holding))
        table.note(f"Attacks {'wait' if self.holding else 'no longer wait'} for the GM.")
