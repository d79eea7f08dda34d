"""In combat, a token's move is the Move or Sprint action."""

from rules.core.characters import Character
from rules.core.ground import Ground, Ring, Walk
from rules.core.moves import Move
from rules.core.state import State
from rules.core.table import Table
from rules.core.view import View
from rules.games.flare_fall.actions import costs
from rules.games.flare_fall.actions.movement import MoveAbout, Moving, Sprint, break_holds
from rules.games.flare_fall.attacks.open_attack import FireAgain
from rules.games.flare_fall.scene import FlareScene
from rules.games.flare_fall.sheet import FlarePc, Sheet
from rules.values.words import dotted

NIGHT_SIGHT_METRES = 20
# Short words for some refusals, since a remark follows the finger.
_BRIEFLY = {
    "not_your_turn": "not your turn",
    "restrained": "Restrained",
    "leg_hit": "no Sprint with a leg hit",
    "too_far": "too far to Sprint",
    "downed": "downed, with no action left",
}


class FlareGround(Ground):
    gaits = (("walk", "Walk"), ("sprint", "Sprint"), ("crawl", "Crawl"), ("climb", "Climb"))
    payment_moves_token = True

    def charges(self, state: State) -> bool:
        return bool(state.current(FlareScene).round)

    def payment(self, state: State, walk: Walk, *, by_gm: bool) -> MoveAbout | Sprint | None:
        """A GM who moves someone out of turn is setting the stage."""
        if not self.charges(state) or (by_gm and state.current(FlareScene).active != walk.character.id):
            return None
        if walk.gait == "sprint":
            return Sprint().along(walk)
        return MoveAbout(metres=1, crawling=walk.gait == "crawl", climbing=walk.gait == "climb").along(walk)

    def risk(self, table: Table, payment: Move) -> str:
        assert isinstance(payment, Moving)
        sheet = table.actor(Sheet)
        if (test := payment.test(table.state, sheet)) is None:
            return ""
        payment.check(table)
        price = costs.price_in_words(sheet, payment.ap(table.state, sheet))
        return (
            f"{payment.caption} needs a {test.attribute.capitalize()} roll: {test.prospect}. "
            f"Failing costs {price}, and the token stays. Backing out now is free."
        )

    def remark(self, view: View, walk: Walk) -> str:
        state, sheet = view.state, view.state.needed(Sheet, walk.character.id)
        if (action := self.payment(state, walk, by_gm=view.seat.is_gm)) is None:
            return ""
        price = costs.price_in_words(sheet, action.ap(state, sheet))
        if refusal := action.refusal(view, sheet):
            return {**_BRIEFLY, "too_few_ap": f"{price}: too many"}.get(refusal.code, refusal.message)
        test = action.test(state, sheet)
        return dotted(price, test.prospect if test else "")

    def rings(self, view: View, character: Character) -> tuple[Ring, ...]:
        """How far the AP that are left would go over open ground."""
        if not isinstance(character, FlarePc) or view.state.current(FlareScene).active != character.id:
            return ()
        step = MoveAbout(metres=1)
        ap, each = character.ap.current + character.bonus_ap, step.ap(view.state, character)
        return (Ring(f"{ap} AP", ap // each),) if each and not step.refusal(view, character) else ()

    def conditions(self, view: View, character: Character) -> tuple[str, ...]:
        return tuple(tag.name for tag in view.state.needed(Sheet, character.id).tags)

    def dark_sight(self, state: State, character: Character) -> float:
        return NIGHT_SIGHT_METRES if state.needed(Sheet, character.id).has("night_sight") else 0

    def arrived(self, table: Table, character: str) -> None:
        break_holds(table, character)
        table.remove(*(again for again in table.state.all(FireAgain) if again.is_outdated_by(character)))
