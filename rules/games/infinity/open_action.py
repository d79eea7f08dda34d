"""An Action and its Reactions, from the declaration to the dice."""

from collections.abc import Container
from typing import Annotated, Self

from rules.core import table as commands
from rules.core.events import Remark
from rules.core.moves import Move
from rules.core.prompts import OpenRoll, Prompt
from rules.core.state import State
from rules.core.table import Table
from rules.dice.source import ReplayedDice
from rules.games.infinity import reading
from rules.games.infinity.attempts import Attempt, Reaction
from rules.games.infinity.options import InfinityOptions
from rules.games.infinity.reading import Throw
from rules.games.infinity.rolls import MODIFIERS, RolledNormally, face_off, throw
from rules.games.infinity.sheet import Sheet
from rules.games.infinity.wounds import Hit
from rules.ui.cards import Who
from rules.values.audience import KNOWN, PUBLIC, Seat, Secrecy
from rules.values.model import Edit, Id, Number
from rules.values.refusal import Refusal
from rules.values.words import dotted, listed, possessive


def not_in_private(reason: str) -> Refusal:
    return Refusal("in_the_open", reason, retry={"label": "Roll it openly", "args": {}, "mode": "all"})


class OpenAction(OpenRoll):
    kind = "action"

    attempts: Annotated[tuple[Attempt, ...], KNOWN] = ()
    reactions: Annotated[tuple[Reaction, ...], KNOWN] = ()
    # Declared by someone who rolls their own dice.
    real_dice: bool = False
    # Declared in a conflict.
    from_a_pool: bool = False
    # The table has said who sees it, so the map's Line of Fire does not apply.
    in_plain_view: Annotated[bool, PUBLIC] = False

    def clearance(self, seat: Seat, state: State) -> Secrecy | None:
        """Of a secret NPC's Action, players see only that it is open."""
        if super().clearance(seat, state) is not None:
            return KNOWN
        return PUBLIC if self.audience.includes(seat) and state.sees(seat, self.character or "") else None

    def for_viewer(self, visible: Container[str]) -> Self:
        attempts = tuple(one if one.at in visible else one.but(at=None) for one in self.attempts)
        reactions = (one.but(attempt=None) if one.secret else one for one in self.reactions)
        return self.but(attempts=attempts, reactions=tuple(one for one in reactions if one.id in visible))

    def awaited(self, state: State) -> list["Awaited"]:
        return [prompt for prompt in state.all(Awaited) if prompt.card == self.id]

    def outlasts_the_night(self, state: State) -> bool:
        return self.from_a_pool

    def settle(self, table: Table) -> None:
        table.close(self)
        table.follow_up(self, Remark(label="Action", text="Called off before it was rolled."))

    def carry_on(self, table: Table) -> None:
        """Once nobody is left to react, roll; or leave that to the actor, if the dice are theirs."""
        if self.awaited(table.state):
            return
        # Real dice that were typed in for someone else's Reaction do not include the actor's.
        has_dice = table.seat.id == self.seat or not (table.dice.typed or self.real_dice)
        if not self.attempts:
            self.resolve(table)
        elif has_dice and self.answerable_by(table.seat, table.state):
            # The roll is a command of its own, so that it can be amended with the Reactions standing.
            dice = ReplayedDice((), typed=table.dice.typed, extra=table.dice)
            table.ledger.sequel = commands.Attempt(table.seat, RollAction(action=self.id).order(), dice)

    def corrected(self, action: int, reactions: int) -> Self:
        return self.but(
            attempts=tuple(one.corrected(action) for one in self.attempts),
            reactions=tuple(
                one.but(attempt=one.attempt and one.attempt.corrected(reactions)) for one in self.reactions
            ),
        )

    def offer_roll(self, table: Table) -> None:
        if not (self.awaited(table.state) or table.state.prompt(RollDue, self.id)):
            table.ask(RollDue, self)

    def resolve(self, table: Table, *, card: str | None = None) -> None:
        """The acting dice are compared with each Reaction separately. `card` takes the first roll."""
        table.close(self)
        actor = table.state.needed(Sheet, self.character)
        criticals = table.state.one(InfinityOptions).criticals
        acting = [
            (actor, one, throw(table, one.target, f"{possessive(actor.name)} {one.name}", one.dice))
            for one in self.attempts
        ]
        reacting = [
            (one.opposes, (reactor, one.attempt, [Throw(one.die, one.attempt.target, criticals)]))
            for one in self.reactions
            if one.attempt and (reactor := table.state.get(Sheet, one.id))
        ]
        for place, (_, attempt, throws) in enumerate(acting):
            met = [reactor.id for opposes, (reactor, _, _) in reacting if opposes == place]
            if not met or (attempt.at and attempt.at not in met):
                self._alone(table, actor, attempt, throws, card=None if place else card)
        for opposes, reaction in reacting:
            if opposes is None:
                self._alone(table, *reaction)
            else:
                self._face_to_face(table, acting[opposes], reaction)

    def _alone(
        self, table: Table, sheet: Sheet, attempt: Attempt, throws: list[Throw], *, card: str | None = None
    ) -> None:
        victim = table.state.get(Sheet, attempt.at)
        title = dotted(attempt.name, victim.name if victim else "")
        event = RolledNormally.of(Who.of(sheet, table.state), title, throws, attempt.sum)
        card = table.emit(event.but(in_an_action=True), card=card, to=self.audience, about=[sheet])
        self._hits(table, card, sheet, attempt, reading.wins(throws, ()))

    def _face_to_face(self, table: Table, *sides: tuple[Sheet, Attempt, list[Throw]]) -> None:
        (actor, action, mine), (reactor, reaction, theirs) = sides
        named = [
            (Who.of(sheet, table.state).short_name, throws, f"{attempt.name}: {attempt.sum}")
            for sheet, attempt, throws in sides
        ]
        verbs = ("hits" if action.at == reactor.id else "wins", "hits" if reaction.at else "wins")
        event = face_off(Who.of(actor, table.state), dotted("Face to face", reactor.name), named, verbs)
        card = table.emit(event.but(in_an_action=True), to=self.audience, about=[actor, reactor])
        if action.at == reactor.id:
            self._hits(table, card, actor, action, reading.wins(mine, theirs))
        self._hits(table, card, reactor, reaction, reading.wins(theirs, mine))

    def _hits(self, table: Table, card: str, attacker: Sheet, attempt: Attempt, levels: list[int]) -> None:
        if not (levels and table.state.get(Sheet, attempt.at)):
            return
        if attempt.dam is None:
            remark = Remark(label="Hit", text="With no weapon’s Damage, the GM says what it does.")
            table.emit(remark, card=card, to=self.audience, about=[attacker])
            return
        for level in levels:
            hit = Hit(
                id=table.new_id(),
                card=card,
                character=attempt.at,
                audience=self.audience,
                dam=attempt.dam,
                effect=level,
                secret=attacker.is_secret,
            )
            table.put(hit)


class Awaited(Prompt):
    """The opponents for whose Reactions an Action waits."""

    reactors: Annotated[tuple[Id, ...], PUBLIC]

    def for_viewer(self, visible: Container[str]) -> Self:
        return self.but(reactors=tuple(id for id in self.reactors if id in visible))

    def sheets(self, state: State) -> list[Sheet]:
        return [sheet for id in self.reactors if (sheet := state.get(Sheet, id))]

    def excuse(self, table: Table, ids: Container[str]) -> None:
        rest = tuple(id for id in self.reactors if id not in ids)
        if not rest:
            table.close(self)
        elif rest != self.reactors:
            table.put(self.but(reactors=rest))


class RollAction(Move):
    """Roll an open Action against its Reactions. A GM can stop waiting for more, and add modifiers."""

    slug = "roll_action"
    caption = "Roll"
    rolls = True

    action: Id
    action_modifier: Annotated[Number, Edit("Add to the Action’s target", presets=MODIFIERS)] = 0
    reaction_modifier: Annotated[Number, Edit("Add to each Reaction’s target", presets=MODIFIERS)] = 0

    def play(self, table: Table) -> None:
        action = table.owed(OpenAction, self.action)
        if table.attempt.order.audience == "gm":
            raise not_in_private("An Action is rolled where everyone can see it, as it was declared.")
        if (self.action_modifier or self.reaction_modifier) and not table.has_gm_word:
            raise Refusal("forbidden", "Only a GM changes the modifiers of a declared Action.")
        if action.awaited(table.state) and not table.seat.is_gm:
            raise Refusal("waiting", "This Action is waiting for Reactions. The GM can skip the wait.")
        action.corrected(self.action_modifier, self.reaction_modifier).resolve(table)


class RollDue(Prompt):
    kind = "roll_due"


class LetPass(Move):
    """Make no Reaction, or no more of them: the Action is out of sight, or not worth it."""

    slug = "let_pass"
    caption = "No Reaction"

    prompt: Id

    def play(self, table: Table) -> None:
        table.owed(MayReact, self.prompt).dismiss(table)


class MayReact(Awaited):
    kind = "may_react"

    what: Annotated[str, PUBLIC]

    def dismiss(self, table: Table) -> None:
        table.close(self)
        names = listed(sheet.name for sheet in self.sheets(table.state))
        table.follow_up(self, Remark(label="No Reaction", text=names))
        table.state.needed(OpenAction, self.card).carry_on(table)


class NpcsMayReact(MayReact):
    """However many NPCs there are, the GM gets one question and a few buttons."""

    kind = "npcs_may_react"
    for_gm = True
