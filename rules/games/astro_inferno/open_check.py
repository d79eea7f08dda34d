"""A check that is not yet settled, and what follows from each change to its outcome."""

from typing import Annotated, Literal

from rules.core.prompts import OpenRoll, Prompt
from rules.core.table import Table
from rules.engine.approval import Approval
from rules.games.astro_inferno.options import AstroOptions
from rules.games.astro_inferno.reading import Reading
from rules.games.astro_inferno.scene import AstroScene
from rules.games.astro_inferno.sheet import Sheet
from rules.games.astro_inferno.tasks import ComplexTask, advance
from rules.ui.cards import Gauge, Who
from rules.values.audience import GMS, PUBLIC
from rules.values.model import Id, Value

MOST_REMINDERS = 3
Boost = Literal["tiers", "targets"]


class Payment(Value):
    id: Id
    price: int
    boost: Boost | None = None


class OpenCheck(OpenRoll):
    kind = "check"

    who: Annotated[Who, PUBLIC]
    reading: Annotated[Reading, PUBLIC]
    skill: Annotated[str, PUBLIC] = ""
    task: Annotated[Id | None, PUBLIC] = None
    # Listed and not summed, so that the GM can veto or reprice one and leave the others standing.
    payments: Annotated[tuple[Payment, ...], PUBLIC] = ()
    # The player chose to strain no further.
    kept: Annotated[bool, PUBLIC] = False
    # Not everyone saw it. Only GMs are told its `audience`.
    private: Annotated[bool, PUBLIC] = False
    # It is over, but for a purchase that waits for the GM's word.
    lapsed: Annotated[bool, PUBLIC] = False

    @property
    def accepted(self) -> bool:
        return self.kept or bool(self.payments)

    @property
    def spent(self) -> int:
        return sum(payment.price for payment in self.payments)

    @property
    def last_price(self) -> int:
        """What was really paid, which is less than was asked if the GM overruled."""
        return self.payments[-1].price

    def boosts(self, boost: Boost) -> int:
        return sum(payment.boost == boost for payment in self.payments)

    @property
    def points(self) -> int:
        return max(0, self.reading.story_points - self.spent)

    def lapse(self, table: Table) -> None:
        """Settle it. A purchase that was asked for in time can still be agreed to."""
        prompts = [one for one in table.state.all(Prompt) if one.card == self.id and not one.fleeting]
        if not any(isinstance(prompt, Approval) for prompt in prompts):
            self.settle(table)
            return
        table.remove(*(prompt for prompt in prompts if not isinstance(prompt, Approval)))
        table.put(self.but(kept=True, lapsed=True))

    def reread(self, table: Table, reading: Reading) -> Gauge | None:
        """Store a new reading. The task's progress and the GM's reminder follow it."""
        table.put(self.but(reading=reading))
        remind(table, self.id, self.character, reading)
        task = table.state.get(ComplexTask, self.task)
        change = reading.succeeded - self.reading.succeeded
        return advance(table, task, change) if task and change else None


class Reminder(Prompt):
    """A failure owes a negative aspect, and a botch a negative truth. The GM usually just says it."""

    kind = "reminder"
    for_gm = True
    fleeting = True

    botch: bool = False


def remind(table: Table, card: str, character: str | None, reading: Reading) -> None:
    """At most one for each character, and a few in all, so that they never pile up."""
    table.remove(*(reminder for reminder in table.state.all(Reminder) if reminder.character == character))
    if not reading.succeeded:
        botch = reading.outcome == "botch"
        table.put(Reminder(id=table.new_id(), card=card, character=character, audience=GMS, botch=botch))
        table.remove(*table.state.all(Reminder)[:-MOST_REMINDERS])


def let_points_lapse(table: Table) -> None:
    """A new check settles that character's earlier ones, or by option everyone's."""
    everyone = table.state.one(AstroOptions).any_check_ends_points
    roller = table.attempt.order.character or table.seat.id
    for earlier in table.state.all(OpenCheck):
        # A private check leaves public ones alone, or their closing would tell of it.
        seen = table.audience.everyone or earlier.audience == table.audience
        if seen and (everyone or (earlier.character or earlier.seat) == roller):
            earlier.lapse(table)


def take_the_spotlight(table: Table, sheet: Sheet, *, main: bool) -> None:
    if not table.audience.everyone:
        return
    scene = table.state.current(AstroScene)
    table.put(scene.marking(sheet.id, latest=table.sources.seq, **({"verse": scene.verse} if main else {})))


class CheckChoices(Prompt):
    kind = "check_choices"
    optional = True
