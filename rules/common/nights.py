"""Game nights. Each is the run of events since the one before it ended."""

from collections.abc import Set
from typing import Annotated, Self

from pydantic import StringConstraints

from rules.common.requests import RollRequest
from rules.core.documents import PublicRecord
from rules.core.events import Event
from rules.core.game import Game, Vocabulary
from rules.core.moves import GM_ONLY, Move
from rules.core.prompts import OpenRoll, Prompt
from rules.core.state import State
from rules.core.table import Sources, Table
from rules.core.view import View
from rules.dice.source import Dice
from rules.engine.housekeeping import settle
from rules.engine.running import Step, finish, house_table
from rules.ui.controls import Preview
from rules.values.audience import EVERYONE, GMS, PUBLIC
from rules.values.links import Aliases, for_players
from rules.values.model import Count, Edit, Id, Name
from rules.values.refusal import Refusal
from rules.values.words import counted

Lines = Annotated[str, StringConstraints(strip_whitespace=True, max_length=2_000)]
LEFT_OFF = Edit("Where we left off", control="long", help="Everyone reads this first when they come back.")


class Night(PublicRecord):
    """A night that has ended."""

    kind = "night"

    number: Annotated[Count, PUBLIC]
    # The number of its last event.
    last: Annotated[int, PUBLIC]
    # The name of the scene in play when it ended.
    scene: Annotated[Name, PUBLIC]
    left_off: Annotated[Lines, PUBLIC] = ""
    latest: Annotated[bool, PUBLIC] = True

    @property
    def caption(self) -> str:
        return f"Night {self.number}"

    @property
    def at_hand(self) -> bool:
        return self.latest

    def veiled(self, aliases: Aliases, *, targets: bool = False) -> Self:
        words = for_players(self.left_off, aliases)
        return self if words == self.left_off else self.but(left_off=words)


def last_night(state: State) -> Night | None:
    return next((night for night in state.all(Night) if night.latest), None)


class NightEnded(Event):
    kind = "night_ended"
    look = "event"

    number: Annotated[int, PUBLIC]
    by_silence: Annotated[bool, PUBLIC] = False

    def sentence(self) -> str:
        return f"Night {self.number} {'ended after a long silence' if self.by_silence else 'ends'}"


def end(
    table: Table, left_off: str = "", *, by_silence: bool = False, sparing: Set[str] = frozenset()
) -> None:
    """`sparing` has the ids of open rolls and prompts that someone is about to answer."""
    previous = last_night(table.state)
    number = previous.number + 1 if previous else 1
    table.emit(NightEnded(number=number, by_silence=by_silence), to=EVERYONE)
    _settle_leftovers(table, sparing)
    if told := for_players(left_off, table.state.aliases):
        _tell(table, number, told)
    if previous:
        table.put(previous.but(latest=False))
    last, scene = table.sources.seq + len(table.ledger.posted) - 1, table.state.scene.name
    table.put(Night(id=table.new_id(), number=number, last=last, scene=scene, left_off=left_off))


def end_night(game: Game, state: State, sources: Sources, dice: Dice, sparing: Set[str]) -> Step:
    """End the night after a long silence, but leave open what the ids in `sparing` name."""
    table = house_table(game, state, sources, EndNight.slug, dice)
    end(table, by_silence=True, sparing=sparing)
    return finish(table, state)


def _ending_tonight(state: State) -> list[OpenRoll]:
    return [roll for roll in state.all(OpenRoll) if not roll.outlasts_the_night(state)]


def _settle_leftovers(table: Table, sparing: Set[str]) -> None:
    answered = {prompt.card for prompt in table.state.all(Prompt) if prompt.id in sparing}
    for roll in _ending_tonight(table.state):
        if roll.id not in sparing and roll.id not in answered:
            settle(table, roll)
    for prompt in table.state.all(Prompt):
        # Any other is something that the rules are still owed, such as the damage of a hit.
        stale = prompt.fleeting or prompt.optional or isinstance(prompt, RollRequest)
        if stale and prompt.id not in sparing and prompt.card not in sparing:
            settle(table, prompt)


def _tell(table: Table, number: int, left_off: str) -> None:
    table.tell(f"Where we left off on night {number}: {left_off}", to=EVERYONE)


class EndNight(Move):
    """End the night. Open rolls settle by default and stale prompts go; a fight stays as it is."""

    slug = "end_night"
    caption = "End the night"
    by = GM_ONLY
    while_paused = True

    left_off: Annotated[Lines, LEFT_OFF] = ""

    def preview(self, view: View) -> Preview | None:
        warnings = []
        if rolls := len(_ending_tonight(view.state)):
            warnings.append(f"This settles {counted(rolls, 'open roll')}, as if nobody chose anything more.")
        if requests := len(view.state.all(RollRequest)):
            warnings.append(f"{counted(requests, 'roll')} that you asked for will no longer be asked.")
        return Preview(" ".join(warnings)) if warnings else None

    def play(self, table: Table) -> None:
        previous = last_night(table.state)
        if previous and previous.last + 1 == table.sources.seq:
            raise Refusal("settled", f"{previous.caption} has just ended, and nothing has happened since.")
        end(table, self.left_off)


class SetLeftOff(Move):
    """Write or correct the lines on where a night left off."""

    slug = "set_left_off"
    caption = "Edit where we left off"
    by = GM_ONLY
    while_paused = True

    night: Id
    left_off: Annotated[Lines, LEFT_OFF] = ""

    def play(self, table: Table) -> None:
        night = table.find(Night, self.night)
        if self.left_off == night.left_off:
            return
        table.put(night.but(left_off=self.left_off))
        old, new = (for_players(text, table.state.aliases) for text in (night.left_off, self.left_off))
        if old == new:
            table.note(f"{night.caption}: a passage for GMs changed.", to=GMS)
        elif new:
            _tell(table, night.number, new)
        else:
            table.note(f"{night.caption} no longer says where we left off.", to=EVERYONE)


VOCABULARY = Vocabulary(moves=(EndNight, SetLeftOff), events=(NightEnded,), documents=(Night,))
