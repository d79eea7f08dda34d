"""Contests: everyone rolls, and the effect numbers are compared."""

from collections.abc import Iterable, Sequence
from typing import Annotated, ClassVar

from pydantic import Field

from rules.common.rolling import numbered
from rules.core.events import Event
from rules.core.moves import Move
from rules.core.prompts import OpenRoll, Prompt
from rules.core.table import Table
from rules.core.view import View
from rules.dice.source import d
from rules.games.afterhack import reading
from rules.games.afterhack.checks import Chance, Numbers, Rolling, skill_names
from rules.games.afterhack.reading import SIDES, Outcome, Reading
from rules.games.afterhack.sheet import Sheet
from rules.ui.cards import Card, Handful, Line, Look, Tone, Who
from rules.ui.controls import Preview, percent
from rules.values import limits
from rules.values.audience import PUBLIC, Guarded
from rules.values.model import Edit, Id, Phrase, Value
from rules.values.refusal import Refusal
from rules.values.words import dotted, in_figures, listed


class JointRoll(OpenRoll):
    who: Annotated[Who, PUBLIC]
    title: Annotated[str, PUBLIC]

    def is_action_of(self, character: str) -> bool:
        """Whether the count, if it is that character's, waits for this roll."""
        return False

    def follow(self, table: Table) -> None:
        """Stop waiting for anyone who has gone. Runs after every move."""
        raise NotImplementedError


def in_the_open(table: Table, id: str | None) -> bool:
    """Whether everyone can see the character. A player who has left does not take theirs with them."""
    sheet = table.state.get(Sheet, id)
    return bool(sheet and sheet.in_play and table.aware_of(sheet).everyone)


class Entry(Value):
    """One contestant's roll."""

    name: str
    reading: Reading
    sum: str
    # An NPC that is kept secret shows only its die and its outcome.
    secret: bool = False

    @classmethod
    def of(cls, sheet: Sheet, chance: Chance, rolled: Reading) -> "Entry":
        return cls(name=sheet.name, reading=rolled, sum=chance.sum, secret=sheet.is_secret)


class Placing(Guarded):
    name: Annotated[str, PUBLIC]
    die: Annotated[int, PUBLIC]
    outcome: Annotated[Outcome, PUBLIC]
    text: Annotated[str, PUBLIC]
    # The same in full, where the contestant is kept secret.
    in_full: str = ""

    @classmethod
    def of(cls, entry: Entry) -> "Placing":
        rolled = entry.reading
        full = dotted(
            f"{rolled.outcome.capitalize()}, effect number {in_figures(rolled.effect_number)}", entry.sum
        )
        text = rolled.outcome.capitalize() if entry.secret else full
        return cls(
            name=entry.name,
            die=rolled.die,
            outcome=rolled.outcome,
            text=text,
            in_full=full if entry.secret else "",
        )


class Contested(Event):
    """A contest as it now stands."""

    kind = "contest"
    look: ClassVar[Look] = "roll"

    who: Annotated[Who, PUBLIC]
    title: Annotated[str, PUBLIC]
    # Best first.
    placings: Annotated[tuple[Placing, ...], PUBLIC] = ()
    waiting: Annotated[tuple[str, ...], PUBLIC] = ()
    # An index into the contestants, in the order that they rolled.
    winner: Annotated[int | None, PUBLIC] = None

    @classmethod
    def of(cls, who: Who, title: str, entries: Sequence[Entry], waiting: Iterable[str] = ()) -> "Contested":
        ranked, waiting = sorted(entries, key=lambda entry: entry.reading.rank, reverse=True), tuple(waiting)
        winner = None if waiting else reading.winner([entry.reading for entry in entries])
        # With no rival left, it is a plain check.
        if len(entries) == 1 and not entries[0].reading.succeeded:
            winner = None
        return cls(
            who=who, title=title, placings=tuple(map(Placing.of, ranked)), waiting=waiting, winner=winner
        )

    @property
    def repeatable(self) -> bool:
        """A blow or an invitation waits for others, and is not one person's to roll again."""
        return not self.waiting

    @property
    def _verdict(self) -> str:
        if self.waiting:
            return f"Waiting for {listed(self.waiting)}"
        if self.winner is not None:
            return f"{self.placings[0].name} wins"
        if len(self.placings) == 1:
            return f"{self.placings[0].name} fails"
        return "A tie" if self.placings else "Nobody rolled"

    @property
    def _tone(self) -> Tone:
        """One side's win is another's loss, so it is not green."""
        if self.waiting or (self.winner is not None and self.placings[1:]):
            return "accent"
        if self.winner is not None:
            return "good"
        return "bad" if len(self.placings) == 1 else ""

    def sentence(self) -> str:
        rolls = [f"{one.name} rolled {one.die}, {one.outcome}." for one in self.placings]
        return " ".join((f"{self.title}: {self._verdict}.", *rolls))

    def draw(self, card: Card) -> Card:
        beaten = 1 if self.winner is not None else len(self.placings)
        return Card(
            look="roll",
            who=self.who,
            title=self.title,
            dice=tuple(
                Handful(
                    label=one.name,
                    faces=(numbered("d20", one.die, ("beaten",) if place >= beaten else ()),),
                    rival=True,
                )
                for place, one in enumerate(self.placings)
            ),
            outcome="Contest" if self.waiting else self._verdict,
            detail=f"waiting for {listed(self.waiting)}" if self.waiting else "",
            tone=self._tone,
            working=tuple(Line(label=one.name, text=one.in_full or one.text) for one in self.placings),
        )


class Ranked(Contested):
    """A later state of the same card."""

    kind = "contest_ranked"
    look = "change"
    restates = True


class Contest(Move):
    """Roll a contest between plain `chances`, all at once."""

    slug = "contest"
    caption = "Contest of numbers"
    rolls = True

    chances: Annotated[
        Numbers,
        Field(min_length=2),
        Edit("Chances", control="text", help="Two or more, with spaces between."),
    ]

    def preview(self, view: View) -> Preview:
        return Preview(f"{percent(reading.winning(self.chances))}% for the first")

    def play(self, table: Table) -> None:
        dice = table.dice.roll_many(d(SIDES), len(self.chances))
        entries = [
            Entry(name=f"No. {place}", reading=Reading(chance=chance, die=die), sum=f"chance {chance}")
            for place, (chance, die) in enumerate(zip(self.chances, dice, strict=True), 1)
        ]
        table.emit(Contested.of(table.who, "Contest", entries))


class OpenContest(JointRoll):
    kind = "contest"

    entries: tuple[Entry, ...] = ()
    # How many contestants its card says that it is waiting for.
    awaited: int = 0

    def _invitations(self, table: Table) -> list["Invitation"]:
        return [invitation for invitation in table.state.all(Invitation) if invitation.card == self.id]

    def report(self, table: Table) -> None:
        asked = (table.state.get(Sheet, invitation.character) for invitation in self._invitations(table))
        waiting = tuple(sheet for sheet in asked if sheet)
        if waiting:
            table.put(self.but(awaited=len(waiting)))
        else:
            table.close(self)
        table.follow_up(self, Ranked.of(self.who, self.title, self.entries, (s.name for s in waiting)))

    def follow(self, table: Table) -> None:
        table.remove(*(one for one in self._invitations(table) if not in_the_open(table, one.character)))
        if len(self._invitations(table)) != self.awaited:
            self.report(table)

    def settle(self, table: Table) -> None:
        """Those who have rolled are ranked."""
        table.close(self)
        self.report(table)


def _contestants(view: View) -> Iterable[tuple[str, str]]:
    return [
        (sheet.id, view.who(sheet).short_name) for sheet in view.state.present(Sheet) if not sheet.is_hidden
    ]


class InviteContest(Move):
    """Invite characters to a contest. Each rolls for themselves, with `skill` as one tap if they have it."""

    slug = "invite_contest"
    caption = "Start a contest"

    characters: Annotated[tuple[Id, ...], Field(max_length=limits.SEATS), Edit("Who", choices=_contestants)]
    skill: Annotated[Phrase | None, Edit("Skill", help="Each may choose another.", choices=skill_names)] = (
        None
    )
    note: Annotated[Phrase, Edit("What for")] = ""

    def play(self, table: Table) -> None:
        sheets = [table.find(Sheet, id) for id in dict.fromkeys(self.characters)]
        if len(sheets) < 2:
            raise Refusal("invalid", "A contest needs at least two contestants.", field="characters")
        for sheet in sheets:
            if not (table.state.is_present(sheet) and table.aware_of(sheet).everyone):
                raise Refusal("not_there", f"{sheet.name} is not in the open in this scene.")
        if not table.audience.everyone:
            raise Refusal("not_in_the_open", "Contestants must see the contest, so start it in the open.")
        contest = OpenContest(
            id=table.new_id(),
            who=table.who,
            title=dotted("Contest", self.skill or "", self.note),
            seat=table.seat.id,
            awaited=len(sheets),
        )
        invitations = (
            Invitation(id=table.new_id(), card=contest.id, character=s.id, skill=self.skill or "")
            for s in sheets
        )
        table.put(contest, *invitations)
        table.emit(
            Contested.of(contest.who, contest.title, (), (sheet.name for sheet in sheets)), card=contest.id
        )


class EnterContest(Rolling):
    """Roll for a contest that the character is invited to."""

    slug = "enter_contest"
    caption = "Roll for the contest"

    prompt: Id

    def play(self, table: Table) -> None:
        invitation = table.owed(Invitation, self.prompt)
        sheet = table.find(Sheet, invitation.character)
        contest = table.state.needed(OpenContest, invitation.card)
        chance = self.chance(table.state, sheet)
        table.close(invitation)
        contest.but(entries=(*contest.entries, Entry.of(sheet, chance, chance.roll(table)))).report(table)


class Withdraw(Move):
    """Stay out of a contest."""

    slug = "withdraw"
    caption = "Stay out"

    prompt: Id

    def play(self, table: Table) -> None:
        table.owed(Invitation, self.prompt).dismiss(table)


class Invitation(Prompt):
    kind = "invitation"

    skill: Annotated[str, PUBLIC]

    def dismiss(self, table: Table) -> None:
        table.close(self)
        table.state.needed(OpenContest, self.card).report(table)
