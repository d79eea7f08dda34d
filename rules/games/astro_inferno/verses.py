"""The GM sets the pace: moving on, and the verses of a conflict."""

from typing import Annotated

from rules.common.requests import RollRequest
from rules.common.turns.guards import require_unchanged
from rules.core.characters import Character
from rules.core.moves import GM_ONLY, Move
from rules.core.table import Table
from rules.engine.approval import Review
from rules.games.astro_inferno.open_check import OpenCheck, Reminder
from rules.games.astro_inferno.scene import AstroScene
from rules.values.audience import EVERYONE
from rules.values.model import Edit, Id, Sentence
from rules.values.refusal import Refusal
from rules.values.words import listed


def _settle_checks(table: Table) -> None:
    for check in table.state.all(OpenCheck):
        check.lapse(table)
    table.remove(*table.state.all(Reminder), *table.state.all(Review))


class MoveOn(Move):
    """Settle every open check. Unspent story points lapse."""

    slug = "move_on"
    caption = "Move on"
    by = GM_ONLY

    def play(self, table: Table) -> None:
        _settle_checks(table)
        table.note("The story moves on.", to=EVERYONE)


class VerseMove(Move):
    by = GM_ONLY

    # The step you saw: the scene's verse and step, joined by a colon.
    moment: Id | None = None

    def scene(self, table: Table, *, in_conflict: bool = True) -> AstroScene:
        scene = table.state.current(AstroScene)
        require_unchanged(self.moment, scene.moment, "That step of the verse is already over.")
        if in_conflict and not scene.verse:
            raise Refusal("no_conflict", "No conflict is under way. Begin a verse first.")
        return scene


class BeginVerse(VerseMove):
    """Announce the trouble that will end the next verse. The first verse begins a conflict."""

    slug = "begin_verse"
    caption = "Begin a verse"

    trouble: Annotated[
        Sentence, Edit("The trouble that will end it", help="Optional, if you have said it aloud.")
    ] = ""

    def play(self, table: Table) -> None:
        scene = self.scene(table, in_conflict=False)
        table.require(
            not scene.verse or scene.step == "trouble",
            "verse_under_way",
            "A verse ends with its trouble, and this one has not reached it.",
        )
        _settle_checks(table)
        table.put(scene.but(verse=scene.verse + 1, step="main", trouble=self.trouble, stopped=False))
        table.notice(f"Verse {scene.verse + 1}")
        if self.trouble:
            table.tell(f"Unless someone stops it: {self.trouble}", to=EVERYONE)


class NextStep(VerseMove):
    """From the main checks to the defence checks, and from those to the trouble."""

    slug = "next_step"
    caption = "Next step"

    def play(self, table: Table) -> None:
        scene = self.scene(table)
        if scene.step == "trouble":
            raise Refusal("verse_over", "This verse is over. Begin the next, or end the conflict.")
        if scene.step == "main":
            table.put(scene.but(step="defence", defence_began=table.new_id()))
            table.notice("Defence checks")
            return
        asked = {
            request.character for request in table.state.all(RollRequest) if request.id > scene.defence_began
        }
        owing = listed(one.name for one in table.state.present(Character) if one.id in asked)
        table.require(not owing, "roll_owed", f"A check that you asked for is still owed by {owing}.")
        _settle_checks(table)
        table.put(scene.but(step="trouble"))
        table.notice("The trouble was stopped" if scene.stopped else "The trouble happens")


class StopTrouble(VerseMove):
    """Say that the verse's trouble has been stopped, or with `stopped` off that it has not."""

    slug = "stop_trouble"
    caption = "Stop the trouble"

    stopped: bool = True

    def play(self, table: Table) -> None:
        table.put(self.scene(table).but(stopped=self.stopped))
        table.tell(f"The trouble is {'stopped' if self.stopped else 'coming again'}.", to=EVERYONE)


class EndConflict(VerseMove):
    """End the conflict."""

    slug = "end_conflict"
    caption = "End the conflict"

    def play(self, table: Table) -> None:
        scene = self.scene(table)
        _settle_checks(table)
        spots = tuple(spot.but(verse=0) for spot in scene.spots)
        table.put(scene.but(verse=0, step="main", trouble="", stopped=False, spots=spots))
        table.notice("The conflict is over")
