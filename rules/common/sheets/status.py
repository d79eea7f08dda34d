"""Whether a character is active, down, fled or dead."""

from typing import Annotated, TypeVar

from rules.core.characters import Character, Status
from rules.core.game import Vocabulary
from rules.core.moves import Move
from rules.core.prompts import Prompt
from rules.core.state import State
from rules.core.table import Table
from rules.values.audience import GMS
from rules.values.model import Edit
from rules.values.refusal import Refusal

C = TypeVar("C", bound=Character)

_NEWS = {"active": "is back in action", "down": "is down", "fled": "has fled", "dead": "is dead"}


class SetStatus(Move):
    """Mark the character active, down, fled or dead. Only a GM confirms or reverses a death."""

    slug = "set_status"
    caption = "Set status"

    status: Annotated[Status, Edit("Status")]

    def play(self, table: Table) -> None:
        character = table.actor(Character)
        if character.status == self.status:
            return
        if "dead" in (self.status, character.status) and not table.seat.is_gm:
            raise Refusal("forbidden", "Only a GM confirms or reverses a death.")
        table.put(character.but(status=self.status))
        table.tell(f"{character.name} {_NEWS[self.status]}.")


class DeathPrompt(Prompt):
    kind = "death"
    for_gm = True
    dismissal = "Not this time."


def following_health(character: C, *, was_out: bool, out: bool) -> C:
    """Dropping to nothing marks an active character down, and recovering marks them active again."""
    if out == was_out or character.status != ("active" if out else "down"):
        return character
    return character.but(status="down" if out else "active")


def require_in_play(table: Table) -> None:
    """Refuse for a character who is dead or archived."""
    if character := table.character:
        gone = "archived" if character.archived else "dead" if character.status == "dead" else ""
        table.require(not gone, "out_of_play", f"{character.name} is {gone}.")


def _ask_about_deaths(table: Table, before: State) -> None:
    if table.ledger.undone:
        return
    for prompt in table.state.all(DeathPrompt):
        if not (character := table.state.get(Character, prompt.character)) or not character.dying:
            table.close(prompt)
    for id in sorted(table.state.differences(before)):
        character, earlier = table.state.get(Character, id), before.get(Character, id)
        if character and character.dying and character.status != "dead" and earlier and not earlier.dying:
            card = table.tell(f"By the rules, {character.name} dies.", to=GMS)
            table.put(DeathPrompt(id=table.new_id(), card=card, character=character.id, audience=GMS))


VOCABULARY = Vocabulary(moves=(SetStatus,), documents=(DeathPrompt,), after_move=(_ask_about_deaths,))
