"""Rolls that are not part of an Action: normal, face to face, and for armour."""

from collections.abc import Container, Sequence
from fractions import Fraction
from typing import Annotated, Literal, Self

from rules.audience import KNOWN, PUBLIC
from rules.cards import Card, Face, Handful, Line, Who
from rules.command import Move, Order
from rules.common.performing import perform
from rules.common.rolling import numbered
from rules.common.status import require_in_play
from rules.controls import Offer, Preview, button, percent
from rules.dice.source import d
from rules.events import Event
from rules.game import Vocabulary
from rules.infinity import reading
from rules.infinity.options import InfinityOptions
from rules.infinity.reading import SIDES, Throw
from rules.infinity.sheet import Sheet
from rules.infinity.skills import SKILLS, SkillName, name_of
from rules.model import Edit, Id, Number, Phrase
from rules.prompts import Prompt
from rules.refusal import Refusal
from rules.table import Table
from rules.view import View
from rules.words import counted, dotted, signed


def throw(table: Table, target: int, dice: int = 1) -> list[Throw]:
    criticals = table.state.one(InfinityOptions).criticals
    return [Throw(die, target, criticals) for die in table.dice.roll_many(d(SIDES), dice)]


def faces(throws: Sequence[Throw], against: Sequence[Throw] = ()) -> tuple[Face, ...]:
    def marks(one: Throw) -> tuple[str, ...]:
        critical = ("critical", "exploded") if one.critical else ()
        return critical if one.beats(against) else (*critical, "beaten")

    return tuple(numbered("d20", one.die, marks(one)) for one in throws)


def effect_in_words(levels: Sequence[int]) -> str:
    return f"Level of Effect {', '.join(map(str, levels))}" if levels else ""


class Thrown(Event):
    """A roll as its card shows it. Subclasses add the facts that programs read."""

    look = "roll"

    who: Annotated[Who, PUBLIC]
    title: Annotated[str, PUBLIC]
    dice: Annotated[tuple[Handful, ...], PUBLIC]
    verdict: Annotated[str, PUBLIC]
    detail: Annotated[str, PUBLIC] = ""
    good: Annotated[bool | None, PUBLIC] = None
    working: Annotated[tuple[Line, ...], KNOWN] = ()

    def sentence(self) -> str:
        return f"{self.who.name}, {self.title}: {dotted(self.verdict, self.detail)}."

    def draw(self, card: Card) -> Card:
        return Card(
            look="roll",
            who=self.who,
            title=self.title,
            dice=self.dice,
            outcome=self.verdict,
            detail=self.detail,
            tone="" if self.good is None else "good" if self.good else "bad",
            working=self.working,
        )


class RolledNormally(Thrown):
    kind = "normal_roll"

    outcome: Annotated[Literal["success", "failure"], PUBLIC]
    # A Level of Failure would give away a secret target.
    level: Annotated[int | None, KNOWN] = None

    @classmethod
    def of(cls, who: Who, title: str, throws: Sequence[Throw], sum: str) -> "RolledNormally":
        best = max(throws, key=lambda one: (one.rank, -one.die))
        return cls(
            who=who,
            title=title,
            dice=(Handful(faces=faces(throws)),),
            verdict="Critical" if best.critical else "Success" if best.succeeds else "Failure",
            detail=effect_in_words(reading.wins(throws, ())),
            good=best.succeeds,
            working=(Line(label="Target", text=sum),),
            outcome="success" if best.succeeds else "failure",
            level=best.level,
        )

    def draw(self, card: Card) -> Card:
        # On the card of an Action, what was declared stays above the dice.
        card = super().draw(card).but(text=card.outcome)
        if self.good or self.level is None:
            return card
        return card.but(detail=f"Level of Failure {self.level}")


class FacedOff(Thrown):
    kind = "face_to_face"

    winner: Annotated[Literal[0, 1] | None, PUBLIC]
    level: Annotated[int, PUBLIC]


def face_off(
    who: Who,
    title: str,
    sides: Sequence[tuple[str, Sequence[Throw], str]],
    verbs: tuple[str, str] = ("wins", "wins"),
) -> FacedOff:
    """Each side is a name, its dice and the sum of its target."""
    (my_name, mine, _), (their_name, theirs, _) = sides
    won = reading.wins(mine, theirs), reading.wins(theirs, mine)
    winner: Literal[0, 1] | None = 0 if won[0] else 1 if won[1] else None
    levels = won[0] or won[1]
    why = "Equal successes cancel" if any(one.succeeds for one in mine) else "Both miss"
    return FacedOff(
        who=who,
        title=title,
        dice=(
            Handful(label=my_name, faces=faces(mine, theirs), rival=True),
            Handful(label=their_name, faces=faces(theirs, mine), rival=True),
        ),
        verdict="Nobody wins" if winner is None else f"{sides[winner][0]} {verbs[winner]}",
        detail=effect_in_words(levels) or why,
        good=None if winner is None else not winner,
        working=tuple(Line(label=name, text=sum) for name, _, sum in sides),
        winner=winner,
        level=max(levels, default=0),
    )


def summed(target: int, words: str, *modifiers: tuple[int, str]) -> tuple[int, str]:
    total = target + sum(amount for amount, _ in modifiers)
    terms = [f"{signed(amount)} {reason}".strip() for amount, reason in modifiers if amount]
    return total, f"{' '.join((words, *terms))} = {total}" if terms or words != str(target) else words


_NAMES: dict[str, str] = {**{skill: name_of(skill) for skill in SKILLS}, "ph": "PH", "wip": "WIP"}


class NormalRoll(Move):
    """Roll a d20 against a `target`, or against the character's attribute + `skill`."""

    slug = "normal_roll"
    caption = "Normal roll"
    rolls = True

    skill: Annotated[
        SkillName | Literal["ph", "wip"] | None,
        Edit("Skill", needs="character", choices=lambda view: _NAMES.items()),
    ] = None
    target: Annotated[Number | None, Edit("Target", needs="nobody")] = None
    modifier: Annotated[Number, Edit("Modifier", presets=("-6", "-3", "0", "3", "6"))] = 0
    note: Annotated[Phrase, Edit("What for")] = ""

    @property
    def summary(self) -> str:
        name = _NAMES[self.skill] if self.skill else f"target {self.target}"
        return dotted(name, signed(self.modifier) if self.modifier else "")

    def sum(self, sheet: object) -> tuple[int, str]:
        if self.target is not None:
            return summed(self.target, str(self.target), (self.modifier, ""))
        if not (self.skill and isinstance(sheet, Sheet)):
            raise Refusal("invalid", "Give a target, or a character and a skill.", field="target")
        return summed(*sheet.target(self.skill), (self.modifier, ""))

    def preview(self, view: View) -> Preview:
        target, words = self.sum(view.character)
        return Preview(f"{percent(reading.chance(target))}%", (Line(label="Target", text=words),))

    def play(self, table: Table) -> None:
        require_in_play(table)
        target, words = self.sum(table.character)
        title = dotted(_NAMES.get(self.skill or "", "Normal roll"), self.note)
        table.emit(RolledNormally.of(table.who, title, throw(table, target), words))


class FaceToFace(NormalRoll):
    """Roll against an `opposing_target`. The higher success wins."""

    slug = "face_to_face"
    caption = "Face to face"

    opposing_target: Annotated[Number, Edit("The opponent’s target", suggests=10)]

    def preview(self, view: View) -> Preview:
        target, words = self.sum(view.character)
        odds = reading.odds(target, self.opposing_target, criticals=view.state.one(InfinityOptions).criticals)
        return Preview(
            working=(
                Line(label="Target", text=words),
                Line(label="Chances", text=reading.odds_in_words(*odds)),
            )
        )

    def play(self, table: Table) -> None:
        require_in_play(table)
        target, words = self.sum(table.character)
        mine = (table.who.short_name, throw(table, target), words)
        theirs = ("The opponent", throw(table, self.opposing_target), str(self.opposing_target))
        table.emit(face_off(table.who, dotted(self.caption, self.note), (mine, theirs)))


class ArmorRolled(Thrown):
    kind = "armor_roll"

    wounds: Annotated[int, PUBLIC]


class ArmorRoll(Move):
    """Roll d20 + ARM against DAM + the hit's Level of Effect. A character loses the Wounds."""

    slug = "armor_roll"
    caption = "Armor roll"
    rolls = True

    dam: Annotated[Number, Edit("DAM", suggests=13)]
    effect: Annotated[Number, Edit("Level of Effect")] = 0
    arm: Annotated[Number | None, Edit("ARM", needs="nobody")] = None
    # Keeps the working from players, for a DAM that is a secret.
    secret: bool = False

    def _arm(self, sheet: object) -> int:
        return self.arm if self.arm is not None else sheet.arm if isinstance(sheet, Sheet) else 0

    def preview(self, view: View) -> Preview:
        arm, against = self._arm(view.character), self.dam + self.effect
        unharmed = Fraction(
            sum(not reading.wounds_from(die, arm, against) for die in range(1, SIDES + 1)), SIDES
        )
        return Preview(f"{percent(unharmed)}% unharmed")

    def play(self, table: Table) -> None:
        sheet, die = table.character, table.dice.roll(d(SIDES))
        arm, against = self._arm(sheet), self.dam + self.effect
        wounds, left = reading.wounds_from(die, arm, against), ""
        if isinstance(sheet, Sheet):
            table.put(sheet := sheet.but(wounds=sheet.wounds.plus(-wounds)))
            left = "and out of action" if wounds and not sheet.wounds.current else ""
        text = f"{die} + ARM {arm} = {die + arm}, against DAM {self.dam} + Effect {self.effect} = {against}"
        event = ArmorRolled(
            who=table.who,
            title=self.caption,
            dice=(Handful(faces=(numbered("d20", die),)),),
            verdict=counted(wounds, "Wound") if wounds else "No harm",
            detail=left,
            good=not wounds,
            working=(Line(label="Armor", text=text),),
            wounds=wounds,
            guarded=self.secret,
        )
        table.emit(event)


class Hit(Prompt):
    kind = "hit"
    dismissal = "No armor roll."

    dam: Annotated[int, PUBLIC]
    effect: Annotated[int, PUBLIC]
    # Dealt by an NPC that is kept secret.
    secret: Annotated[bool, PUBLIC] = False

    @property
    def roll(self) -> Order:
        return ArmorRoll(dam=self.dam, effect=self.effect, secret=self.secret).order(character=self.character)

    def for_viewer(self, visible: Container[str]) -> Self:
        return self.but(dam=0) if self.secret else self

    def offer(self, view: View) -> Offer | None:
        sheet = view.state.get(Sheet, self.character)
        if sheet is None:
            return None
        known = view.seat.is_gm or not self.secret
        chance = view.preview(self.roll) if known and view.may(self) else None
        roll = button(
            f"Roll {view.who(sheet).short_name}’s armor",
            TakeHit(prompt=self.id),
            hint=chance.hint if chance else "",
            style="primary",
        )
        dam = f"DAM {self.dam}" if known else "its DAM"
        return Offer("Hit", (roll,), note=f"d20 + ARM must reach {dam} + Effect {self.effect}.")


class TakeHit(Move):
    """Make the armor roll that a hit calls for."""

    slug = "take_hit"
    caption = "Roll armor"
    relays = True

    prompt: Id

    def play(self, table: Table) -> None:
        hit = table.owed(Hit, self.prompt)
        table.close(hit)
        perform(table.relay(hit.roll.but(audience="all" if hit.audience.everyone else "gm")))


VOCABULARY = Vocabulary(
    moves=(NormalRoll, FaceToFace, ArmorRoll, TakeHit),
    events=(RolledNormally, FacedOff, ArmorRolled),
    documents=(Hit,),
)
