"""Offerings: the GM proposes that a check simply fails, in return for something."""

from typing import Annotated, Literal

from rules.common.requests import Gathered, RollRequest
from rules.core.events import Remark
from rules.core.moves import GM_ONLY, Move
from rules.core.prompts import Prompt
from rules.core.table import Table
from rules.games.astro_inferno.claims import plan_of, use_up
from rules.games.astro_inferno.events import GaveUp
from rules.games.astro_inferno.facts import STATS
from rules.games.astro_inferno.open_check import OpenCheck, let_points_lapse, remind, take_the_spotlight
from rules.games.astro_inferno.reading import Reading
from rules.games.astro_inferno.scene import AstroScene
from rules.games.astro_inferno.sheet import Sheet
from rules.games.astro_inferno.skills import Score
from rules.games.astro_inferno.tasks import advance, open_task
from rules.ui.cards import Gauge, Who
from rules.values.audience import PUBLIC
from rules.values.model import Edit, Id, Phrase
from rules.values.refusal import Refusal
from rules.values.words import listed

Benefit = Literal["experience", "sanity", "life", "aura", "other"]
_BENEFITS = {"experience": "experience", **STATS, "other": "something else"}


class Offering(Prompt):
    kind = "offering"
    # The check stands, or can be rolled, without an answer; so it also lapses with the night.
    optional = True
    dismissal = "The offering is withdrawn."

    benefit: Annotated[Benefit, PUBLIC]
    amount: Annotated[int, PUBLIC]
    words: Annotated[str, PUBLIC]

    @property
    def terms(self) -> str:
        gain = f"{self.amount} {_BENEFITS[self.benefit]}" if self.amount and self.benefit != "other" else ""
        return " and ".join(filter(None, (gain, self.words))) or "what was said"

    def dismiss(self, table: Table) -> None:
        table.close(self)
        table.follow_up(self, Remark(label="GM", text=self.dismissal))


def decline_by_rolling(table: Table) -> None:
    """Or a player could see the die first, and then be paid for failing a check that was never made."""
    for offering in table.state.all(Offering):
        seen = table.audience.everyone or offering.audience == table.audience
        if seen and offering.character == table.attempt.order.character:
            table.close(offering)
            table.follow_up(offering, Remark(label="Offering", text="Declined, by rolling."))


class MakeOffering(Move):
    """Propose that the character fails a check: the open `roll`, or else one that they have yet to make."""

    slug = "make_offering"
    caption = "Make an offering"
    by = GM_ONLY

    roll: Id | None = None
    benefit: Annotated[
        Benefit,
        Edit(
            "They fail the check, in return for",
            choices=lambda view: [(k, v[0].upper() + v[1:]) for k, v in _BENEFITS.items()],
        ),
    ] = "experience"
    amount: Annotated[Score, Edit("How much", presets=("1", "2", "3", "5"))] = 1
    words: Annotated[Phrase, Edit("And", help="Optional: anything else that you describe.")] = ""

    def play(self, table: Table) -> None:
        check = table.owed(OpenCheck, self.roll) if self.roll else None
        if check and not check.character:
            raise Refusal("character_needed", "That check has no character to take the benefit.")
        sheet = table.find(Sheet, check.character) if check else table.actor(Sheet)
        if check and check.payments:
            raise Refusal("settled", "Its story points are being spent, so that check stands.")
        table.remove(*(earlier for earlier in table.state.all(Offering) if earlier.character == sheet.id))
        offering = Offering(
            id=table.new_id(), card=self.roll or "-", character=sheet.id, **self.model_dump(exclude={"roll"})
        )
        if check:
            table.put(offering.but(audience=check.audience))
            table.follow_up(check, Remark(label="Offering", text=f"Fail, for {offering.terms}?"))
        else:
            card = table.tell(f"An offering to {sheet.name}: fail the next check, for {offering.terms}.")
            table.put(offering.but(card=card, audience=table.audience))


class AnswerOffering(Move):
    """Accept an offering, which gives its benefit and an ordinary failure, or decline it."""

    slug = "answer_offering"
    caption = "Answer the offering"

    prompt: Id
    accept: bool

    def play(self, table: Table) -> None:
        offering = table.owed(Offering, self.prompt)
        sheet, check = table.find(Sheet, offering.character), table.state.get(OpenCheck, offering.card)
        table.close(offering)
        if not self.accept:
            table.follow_up(offering, Remark(label="Offering", text="Declined."))
            return
        benefit = _grant(table, offering, sheet)
        reading = (check.reading if check else Reading(goal=0)).but(given_up=True)
        if check:
            gauge = check.reread(table, reading)
            table.close(check)
        else:
            gauge = _fail_unrolled(table, offering, sheet, reading)
        who = Who.of(sheet, table.state)
        table.follow_up(offering, GaveUp(who=who, benefit=benefit, task=gauge, **GaveUp.facts(reading)))
        if not check and (request := _request_for(table, offering)):
            table.close(request)
            table.follow_up(request, Gathered.of(sheet, "Failure · accepted an offering"))


def _grant(table: Table, offering: Offering, sheet: Sheet) -> str:
    """Give the benefit, and say what it came to."""
    if offering.benefit == "experience":
        table.put(sheet.but(experience=sheet.experience + offering.amount))
    elif offering.benefit in STATS:
        before = getattr(sheet, offering.benefit)
        after = before.plus(offering.amount)
        table.put(sheet.but(**{offering.benefit: after}))
        if (gain := after.current - before.current) < offering.amount:
            gained = f"{gain} {STATS[offering.benefit]} (now at its maximum)"
            return listed(filter(None, (gained, offering.words)))
    return offering.terms


def _request_for(table: Table, offering: Offering) -> RollRequest | None:
    """The check that the GM has asked for, which is the one that an offering before the roll fails."""
    asked = (r for r in table.state.all(RollRequest) if r.character == offering.character)
    return next((r for r in asked if r.audience == offering.audience), None)


def _fail_unrolled(table: Table, offering: Offering, sheet: Sheet, reading: Reading) -> Gauge | None:
    """It is the character's check in every way but the die."""
    own = table.relay(table.attempt.order.but(character=sheet.id))
    scene, plan = table.state.current(AstroScene), plan_of(table.state, sheet)
    request = _request_for(table, offering)
    let_points_lapse(own)
    use_up(table, sheet.id, plan)
    take_the_spotlight(own, sheet, main=bool(scene.verse) and scene.step == "main" and not request)
    remind(table, offering.card, sheet.id, reading)
    named = open_task(table.state, str(request.order.args.get("task"))) if request else None
    task = named or open_task(table.state, plan.task)
    return advance(table, task.worked_by(sheet), 0) if task and offering.audience.everyone else None
