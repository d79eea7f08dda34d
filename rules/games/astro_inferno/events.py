"""The events of a check, and how they draw its card."""

from typing import Annotated, Any

from rules.common.rolling import numbered
from rules.core.events import Event
from rules.games.astro_inferno.reading import HIGHEST_SUCCESS, SIDES, STEP, Outcome, Reading, strain_cost
from rules.ui.cards import Card, Gauge, Handful, Line, Who
from rules.values.audience import KNOWN, PUBLIC
from rules.values.words import counted, signed


def points_in_words(points: int) -> str:
    return counted(points, "story point")


def progress_in_words(task: Gauge | None) -> str:
    """A sentence to append to an event's own."""
    if task is None:
        return ""
    done = ". Done" if task.note == "Done" else ""
    return f" {task.label}: {task.now} of {task.size}{done}."


def _result(reading: Reading) -> str:
    terms = []
    if reading.modifier:
        terms.append(signed(reading.modifier))
    if reading.strains:
        terms.append(f"− {STEP * reading.strains} strain")
    return f"{reading.die} {' '.join(terms)} = {reading.result}" if terms else ""


def _reason(reading: Reading) -> str:
    if reading.die == SIDES:
        return "A natural 20"
    if not reading.hits:
        over = "the goal" if reading.result > reading.goal else str(HIGHEST_SUCCESS)
        return f"{reading.result} is above {over}"
    if reading.panic:
        return "Panic earns none"
    margin = f"Margin {reading.goal - reading.result}"
    if reading.die == 1:
        margin = f"A natural 1: 2 × {reading.goal // STEP}"
    terms = [f"{margin} gives {reading.from_the_die}"]
    if reading.claims:
        terms.append(f"+ {counted(reading.claims, 'claim')}")
    if reading.required:
        terms.append(f"− {reading.required} required")
    return " ".join(terms)


class Judged(Event):
    """A check as it now stands."""

    who: Annotated[Who, PUBLIC]
    outcome: Annotated[Outcome, PUBLIC]
    # With the die, they would give away the goal of an NPC that is kept secret.
    story_points: Annotated[int, KNOWN] = 0
    skill_points: Annotated[int, PUBLIC]
    reading: Annotated[Reading | None, KNOWN] = None
    task: Annotated[Gauge | None, PUBLIC] = None

    @staticmethod
    def facts(reading: Reading) -> dict[str, Any]:
        names = ("outcome", "story_points", "skill_points")
        return {"reading": reading, **{name: getattr(reading, name) for name in names}}

    def _detail(self) -> str:
        cost = {"failure": "a negative aspect", "botch": "a negative truth"}.get(self.outcome)
        terms = [cost] if cost else []
        if self.story_points:
            terms.append(points_in_words(self.story_points))
        if self.skill_points:
            terms.append("a skill point")
        return f"with {' and '.join(terms)}" if terms else ""

    def in_words(self) -> str:
        return f"{self.outcome} {self._detail()}".strip()

    def judging(self, card: Card) -> Card:
        tone = "good" if self.outcome in ("perfect", "success") else "bad"
        card = card.but(outcome=self.outcome.capitalize(), detail=self._detail(), tone=tone)
        card = card.but(gauges=(self.task,) if self.task else card.gauges).dropping("Result", "Points", "Why")
        if self.reading is None or self.reading.given_up:
            return card
        return card.noting("Result", _result(self.reading)).noting(
            "Points" if self.reading.hits else "Why", _reason(self.reading)
        )


class Checked(Judged):
    kind = "check"
    look = "roll"

    # The check's id, by which straining and spending name it.
    roll: Annotated[str, PUBLIC]
    title: Annotated[str, PUBLIC]
    die: Annotated[int, PUBLIC]
    working: Annotated[tuple[Line, ...], KNOWN] = ()
    # It answered the GM's request, or something else that is now over.
    aside: Annotated[bool, PUBLIC] = False

    @property
    def repeatable(self) -> bool:
        return not self.aside

    def sentence(self) -> str:
        told = f"{self.who.name} rolled {self.die} for {self.title}: {self.in_words()}."
        return told + progress_in_words(self.task)

    def draw(self, card: Card) -> Card:
        dice = (Handful(faces=(numbered("d20", self.die),)),)
        return self.judging(
            Card(look="roll", who=self.who, title=self.title, dice=dice, working=self.working)
        )


class Strained(Judged):
    kind = "strained"

    die: Annotated[int, PUBLIC]
    sanity_lost: Annotated[int, PUBLIC]
    kink: Annotated[bool, PUBLIC]

    def sentence(self) -> str:
        told = f"{self.who.name} strained and lost {self.sanity_lost} Sanity: {self.in_words()}."
        return told + progress_in_words(self.task)

    def draw(self, card: Card) -> Card:
        text = f"d6 shows {self.die}{', halved by the kink' if self.kink else ''}: −{self.sanity_lost} Sanity"
        if self.sanity_lost < strain_cost(self.die, kink=self.kink):
            text += ", all that was left"
        card = self.judging(card.noting("Strain", text))
        # The die still shows its face, and a phone's strip leaves the working out.
        return card.but(detail=f"on {self.reading.result} {card.detail}".strip()) if self.reading else card


class GaveUp(Judged):
    kind = "offering_accepted"

    benefit: Annotated[str, PUBLIC]

    def sentence(self) -> str:
        told = f"{self.who.name} accepts the offering: a failure, for {self.benefit}."
        return told + progress_in_words(self.task)

    def draw(self, card: Card) -> Card:
        card = card if card.look == "roll" else Card(look="roll", who=self.who)
        return self.judging(card.noting("Accepted", self.benefit))
