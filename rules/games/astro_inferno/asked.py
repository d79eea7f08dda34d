"""Claims on a check that the GM has asked for."""

from typing import Annotated

from rules.common.requests import Answer, RollRequest
from rules.core.commands import Order
from rules.core.game import Vocabulary
from rules.core.table import Table
from rules.core.view import View
from rules.games.astro_inferno.assists import Helpers, ally_choices
from rules.games.astro_inferno.planning import CLAIM, plan_of
from rules.ui.controls import Control, Preview, form_button
from rules.values.model import Edit, Phrase


class AnswerClaiming(Answer):
    """Make the check that a prompt asks for, adding a `claim` or `assists`."""

    slug = "answer_claiming"
    caption = "Roll with a claim"

    claim: Annotated[Phrase, CLAIM] = ""
    assists: Annotated[Helpers, Edit("Assisted by", choices=ally_choices)] = ()

    def _claiming(self, request: RollRequest) -> Order:
        claims = self.model_dump(mode="json", include={"claim", "assists"})
        return request.order.but(args=request.order.args | claims)

    def preview(self, view: View) -> Preview | None:
        request = view.state.get(RollRequest, self.prompt)
        return view.preview(self._claiming(request)) if request else None

    def play(self, table: Table) -> None:
        request = table.owed(RollRequest, self.prompt)
        table.put(request.but(order=self._claiming(request)))
        super().play(table)


def claiming(view: View) -> tuple[Control, ...]:
    """Its form starts with whatever the player has already picked. Claims play no part in panic."""
    id = view.character.id if view.character else None
    asked = (r for r in view.state.all(RollRequest) if r.character == id and not r.order.args.get("panic"))
    if not (request := next(asked, None)):
        return ()
    plan = plan_of(view.state, view.character)
    args = {
        "prompt": request.id,
        "claim": plan.claim or request.order.args.get("claim", ""),
        "assists": list(plan.assists) or request.order.args.get("assists", []),
    }
    return (form_button(AnswerClaiming.caption, AnswerClaiming, args=args, character=id),)


VOCABULARY = Vocabulary(moves=(AnswerClaiming,))
