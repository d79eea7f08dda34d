"""Attribute rolls against a DC that the table states."""

from typing import Annotated

from pydantic import Field

from rules.common.sheets.status import require_in_play
from rules.core.moves import Proposal
from rules.core.state import State
from rules.core.table import Table
from rules.core.view import View
from rules.games.flare_fall.actions.base import Action, OpenAction, present
from rules.games.flare_fall.actions.targeted import allies
from rules.games.flare_fall.advantage import Reason, on_a_roll, stated_advantage
from rules.games.flare_fall.options import Attribute
from rules.games.flare_fall.rolls import Test
from rules.games.flare_fall.sheet import Sheet
from rules.games.flare_fall.tags import Tag
from rules.ui.controls import Preview
from rules.values.model import Edit, Id, Number, Phrase
from rules.values.refusal import Refusal
from rules.values.words import dotted

Net = Annotated[int, Field(ge=-20, le=20), Edit("Advantage", help="Negative for disadvantage.", rare=True)]
DC = Edit("DC", presets=("8", "10", "12"), suggests=10)


class AttributeRoll(Action):
    """Roll d12 + a `score`, or + the character's `attribute`, against a DC. `advantage` is net."""

    slug = "attribute_roll"
    caption = "Attribute roll"

    attribute: Annotated[Attribute | None, Edit("Attribute", needs="character")] = None
    score: Annotated[Number | None, Edit("Attribute", needs="nobody")] = None
    dc: Annotated[Number, DC]
    advantage: Net = 0
    note: Annotated[Phrase, Edit("What for")] = ""

    @property
    def summary(self) -> str:
        return f"{(self.attribute or 'a roll').capitalize()} at DC {self.dc}"

    def title(self, state: State) -> str:
        return dotted((self.attribute or "an attribute").capitalize(), self.note)

    def _test(self, sheet: object) -> Test:
        roller = sheet if isinstance(sheet, Sheet) else None
        score = (
            roller.score(self.attribute) if self.score is None and roller and self.attribute else self.score
        )
        if score is None:
            raise Refusal("invalid", "Give a score, or a character and an attribute.", field="score")
        reasons = (*on_a_roll(roller), *stated_advantage(self.advantage))
        return Test(roller, self.attribute or "attribute", score, self.dc, reasons)

    def preview(self, view: View) -> Preview:
        return self._test(view.character).preview

    def play(self, table: Table) -> None:
        require_in_play(table)
        self.begin(table, self._test(table.character))

    def conclude(self, table: Table, roll: OpenAction, *, works: bool, dice_at_hand: bool) -> None:
        """The table decides what follows."""


class Improvise(Action):
    """An attribute roll for an outcome agreed with the GM, such as advantage on an `ally`'s next roll."""

    slug = "improvise"
    caption = "Improvise"

    attribute: Annotated[Attribute, Edit("Attribute")] = "vigor"
    dc: Annotated[Number, DC]
    words: Annotated[Phrase, Edit("The outcome", help="Optional, if you have agreed it aloud.")] = ""
    ally: Annotated[Id | None, Edit("Advantage for", choices=allies)] = None

    def title(self, state: State) -> str:
        return dotted(self.caption, self.words)

    def allow(self, table: Table, actor: Sheet) -> None:
        if self.ally:
            present(table, self.ally)

    def proposal(self, table: Table) -> Proposal:
        self.check(table)
        note = f"{self.attribute.capitalize()} at DC {self.dc}. A veto gives the AP back."
        return Proposal("Improvise", self.words or "As we said", note, "words", "dc")

    def own_test(self, state: State, actor: Sheet, *reasons: Reason) -> Test:
        return Test.of(actor, self.attribute, self.dc, *reasons)

    def take_effect(self, table: Table, actor: Sheet, roll: OpenAction) -> str:
        if ally := table.state.get(Sheet, self.ally):
            table.put(ally.tagged(Tag(id=table.new_id(), name="Helped", edge="advantage", until="used")))
            return f"{ally.name} has advantage on their next roll."
        return self.words or "As agreed."
