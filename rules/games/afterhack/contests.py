"""Contests: everyone rolls, and the effect numbers are compared."""

from collections.abc import Iterable
from typing import Annotated

from pydantic import Field

from rules.core.game import Vocabulary
from rules.core.moves import Move
from rules.core.prompts import Prompt
from rules.core.table import Table
from rules.core.view import View
from rules.dice.source import d
from rules.games.afterhack import reading
from rules.games.afterhack.checks import Numbers, Rolling, skill_names
from rules.games.afterhack.contest_card import Contested, Entry, Ranked
from rules.games.afterhack.joint_rolls import JointRoll, in_the_open
from rules.games.afterhack.options import AfterhackOptions
from rules.games.afterhack.reading import SIDES, Reading
from rules.games.afterhack.sheet import Sheet
from rules.ui.controls import Offer, Preview, button, form_button, percent
from rules.values import limits
from rules.values.audience import PUBLIC
from rules.values.model import Edit, Id, Phrase
from rules.values.refusal import Refusal
from rules.values.words import dotted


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
            if not (sheet in table.state.present(Sheet) and table.aware_of(sheet).everyone):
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

    def offer(self, view: View) -> Offer:
        sheet = view.state.needed(Sheet, self.character)
        rating = sheet.rating(self.skill, view.state.one(AfterhackOptions)) if view.may(self) else None
        choosing = form_button(
            "Roll other skills" if rating else f"Roll for {view.who(sheet).short_name}",
            EnterContest,
            args={"prompt": self.id},
            character=sheet.id,
            style="" if rating else "primary",
        )
        controls = [choosing, button("Stay out", Withdraw(prompt=self.id), style="quiet")]
        if rating:
            usual, hint = EnterContest(prompt=self.id, using=(rating.name,)), f"chance {rating.value}"
            controls.insert(
                0, button(f"Roll {rating.name}", usual, character=sheet.id, hint=hint, style="primary")
            )
        return Offer("Contest", tuple(controls))


VOCABULARY = Vocabulary(
    moves=(Contest, InviteContest, EnterContest, Withdraw),
    events=(Contested, Ranked),
    documents=(OpenContest, Invitation),
)
