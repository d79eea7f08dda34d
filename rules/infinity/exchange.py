"""An Action and its Reactions, from the declaration to the dice."""

from collections.abc import Container, Iterable
from typing import Annotated, Self

from rules.audience import PUBLIC
from rules.cards import Who
from rules.events import Remark
from rules.infinity import reading
from rules.infinity.options import ActionSkill, InfinityOptions
from rules.infinity.reading import Throw
from rules.infinity.rolls import Hit, RolledNormally, face_off, summed, throw
from rules.infinity.sheet import Equipment, Sheet
from rules.infinity.skills import ATTACKS
from rules.model import Id, Value
from rules.prompts import OpenRoll
from rules.refusal import Refusal
from rules.state import State
from rules.table import Table
from rules.words import dotted


def weapons_for(sheet: Sheet, skill: ActionSkill) -> list[Equipment]:
    """Gear that is not marked for close combat still serves there, if there is nothing else."""
    close = skill.rolls == "close_combat"
    return [weapon for weapon in sheet.weapons if weapon.close == close] or list(sheet.weapons * close)


def skills_of(state: State, sheet: Sheet) -> list[ActionSkill]:
    listed = state.one(InfinityOptions).skills
    return [skill for skill in listed if skill.mastery is None or sheet.levels(skill.mastery)]


class Attempt(Value):
    """One skill that is to be rolled."""

    name: str
    skill: str
    target: int
    sum: str
    dice: int = 1
    # For an attack: at whom, and with what DAM if it has a weapon.
    at: Id | None = None
    dam: int | None = None

    @classmethod
    def of(
        cls,
        sheet: Sheet,
        skill: ActionSkill,
        modifiers: Iterable[tuple[int, str]],
        at: str | None,
        weapon: str | None,
        *,
        burst: bool,
    ) -> Self:
        assert skill.rolls
        target, words = summed(*sheet.target(skill.rolls), *modifiers)
        attempt = cls(name=skill.name, skill=skill.rolls, target=target, sum=words)
        if skill.rolls not in ATTACKS:
            return attempt
        if weapon and all(one.id != weapon for one in sheet.weapons):
            raise Refusal("not_found", f"{sheet.name} has no such weapon.")
        held = next((one for one in sheet.weapons if one.id == weapon), None) or next(
            iter(weapons_for(sheet, skill)), None
        )
        return attempt.but(
            at=at,
            dam=held.dam if held else None,
            dice=held.burst if held and burst else 1,
            name=held.name if held else skill.name,
        )


class Reaction(Value):
    """`id` is the reacting character's."""

    id: Id
    attempt: Attempt
    # The index of the Action's attempt that it opposes.
    opposes: int | None = None


def opposed_by(
    attempts: tuple[Attempt, ...], reactor: str, skill: str, *, insist: bool | None = None
) -> int | None:
    """Attacks oppose each other and Dodge, and Perception opposes Subterfuge. The table can say otherwise."""
    places = {("at" if attempt.at == reactor else attempt.skill): n for n, attempt in enumerate(attempts)}
    wanted = (
        ("at", "dodge")
        if skill in ATTACKS
        else {"dodge": ("at",), "perception": ("subterfuge",)}.get(skill, ())
    )
    found = next((places[key] for key in wanted if key in places), None)
    return None if insist is False else 0 if insist and found is None and attempts else found


class OpenAction(OpenRoll):
    kind = "action"

    attempts: Annotated[tuple[Attempt, ...], PUBLIC] = ()
    reactions: Annotated[tuple[Reaction, ...], PUBLIC] = ()
    # Each Reaction's die, which nobody but the GM learns until the Action is rolled.
    faces: tuple[int, ...] = ()

    def for_viewer(self, visible: Container[str]) -> Self:
        attempts = tuple(one if one.at in visible else one.but(at=None) for one in self.attempts)
        return self.but(
            attempts=attempts, reactions=tuple(one for one in self.reactions if one.id in visible)
        )

    def resolve(self, table: Table) -> None:
        """The acting dice are compared with each Reaction separately."""
        table.close(self)
        actor, criticals = (
            table.state.needed(Sheet, self.character),
            table.state.one(InfinityOptions).criticals,
        )
        thrown = [throw(table, attempt.target, attempt.dice) for attempt in self.attempts]
        reactions = [
            (reaction, reactor, [Throw(die, reaction.attempt.target, criticals)])
            for reaction, die in zip(self.reactions, self.faces, strict=True)
            if (reactor := table.state.get(Sheet, reaction.id))
        ]
        for place, attempt in enumerate(self.attempts):
            met = [reaction.id for reaction, *_ in reactions if reaction.opposes == place]
            if not met or (attempt.at and attempt.at not in met):
                self._alone(table, actor, attempt, thrown[place])
        for reaction, reactor, theirs in reactions:
            if reaction.opposes is None:
                self._alone(table, reactor, reaction.attempt, theirs)
            else:
                self._face_to_face(
                    table,
                    (actor, self.attempts[reaction.opposes], thrown[reaction.opposes]),
                    (reactor, reaction.attempt, theirs),
                )
        if not (self.attempts or reactions):
            table.follow_up(self, Remark(label="Reactions", text="None"))

    def _alone(self, table: Table, sheet: Sheet, attempt: Attempt, throws: list[Throw]) -> None:
        victim = table.state.get(Sheet, attempt.at)
        event = RolledNormally.of(
            Who.of(sheet, table.state),
            dotted(attempt.name, victim.name if victim else ""),
            throws,
            attempt.sum,
        )
        card = table.emit(event, to=self.audience, about=[sheet])
        self._hits(table, card, attempt, reading.wins(throws, ()))

    def _face_to_face(self, table: Table, *sides: tuple[Sheet, Attempt, list[Throw]]) -> None:
        (actor, action, mine), (reactor, reaction, theirs) = sides
        named = [
            (Who.of(sheet, table.state).short_name, throws, f"{attempt.name}: {attempt.sum}")
            for sheet, attempt, throws in sides
        ]
        verbs = ("hits" if action.at == reactor.id else "wins", "hits" if reaction.at else "wins")
        event = face_off(Who.of(actor, table.state), dotted("Face to face", reactor.name), named, verbs)
        card = table.emit(event, to=self.audience, about=[actor, reactor])
        self._hits(table, card, action, reading.wins(mine, theirs) if action.at == reactor.id else [])
        self._hits(table, card, reaction, reading.wins(theirs, mine))

    def _hits(self, table: Table, card: str, attempt: Attempt, levels: list[int]) -> None:
        if not (levels and table.state.get(Sheet, attempt.at)):
            return
        if attempt.dam is None:
            table.emit(
                Remark(label="Hit", text="With no weapon’s DAM, the GM says what it does."),
                card=card,
                to=self.audience,
            )
            return
        for level in levels:
            table.put(
                Hit(
                    id=table.new_id(),
                    card=card,
                    character=attempt.at,
                    audience=self.audience,
                    dam=attempt.dam,
                    effect=level,
                )
            )
