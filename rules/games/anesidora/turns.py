"""The moves of a Round: shuffling, drawing, delaying and ending a Turn."""

from typing import NamedTuple

from rules.common.requests import RollRequest
from rules.common.turns.guards import require_own_turn, require_unchanged
from rules.core.characters import Character
from rules.core.events import Happened, Noted, Told
from rules.core.moves import GM_ONLY, Move
from rules.core.state import State
from rules.core.table import Table
from rules.core.view import View
from rules.engine.approval import Approval
from rules.games.anesidora.attacks import AttackRoll
from rules.games.anesidora.challenges import CrossingPrompt, scene_of
from rules.games.anesidora.chaos_deck import ChaosCard, Phase, announced
from rules.values.audience import Seat
from rules.values.model import Count, Id
from rules.values.refusal import Refusal


class Owed(NamedTuple):
    """What holds up a Turn, as its player is told and as a GM is."""

    to_player: str
    to_gm: str

    def told_to(self, seat: Seat) -> str:
        return self.to_gm if seat.is_gm else self.to_player


CROSSING = Owed("Settle the Difficult Terrain first.", "The Difficult Terrain is not settled yet.")
ASKED = Owed("Make the GM’s roll first.", "The roll that you asked for is still owed.")
AWAITS_APPROVAL = Owed("The attack awaits the GM’s word.", "The attack awaits your word.")
SACRIFICE = Owed("Decide on the Sacrifice first.", "The Sacrifice is not decided yet.")


def _known(table: Table, card: ChaosCard) -> list[Character]:
    return [member for member in card.characters(table.state) if table.state.sees(table.seat, member.id)]


def _holds(table: Table, card: ChaosCard) -> bool:
    return table.seat.is_gm or any(member.editable_by(table.seat) for member in _known(table, card))


def _tell(table: Table, card: ChaosCard, news: str, kind: type[Told] = Happened) -> None:
    face, audience = announced(table, card)
    if card.pile == "drawn":
        audience = audience.within(scene_of(table).turn_audience)
    table.emit(kind(text=f"{face.name} {news}."), to=audience)


def owed_on(state: State, card: ChaosCard) -> Owed | None:
    """What must be rolled or decided before the card's Turn ends, since it belongs to that Turn."""
    if any(prompt.character in card.members for prompt in state.all(CrossingPrompt)):
        return CROSSING
    if any(request.character in card.members for request in state.all(RollRequest)):
        return ASKED
    for roll in state.all(AttackRoll):
        if roll.character in card.members and state.prompt(Approval, roll.id):
            return AWAITS_APPROVAL
        if roll.character in card.members and roll.reading.outcome == "pending":
            return SACRIFICE
    return None


class StartRound(Move):
    """Shuffle the Chaos Deck and draw. `combat` begins a Combat. `after` and `phase` are those you saw."""

    slug = "start_round"
    caption = "Start a Round"
    by = GM_ONLY

    combat: bool = False
    after: Count | None = None
    phase: Phase | None = None

    def play(self, table: Table) -> None:
        scene = scene_of(table)
        over = "That Round has already ended."
        require_unchanged(self.after, scene.round, over)
        require_unchanged(self.phase, scene.phase, over)
        # Combat counts its Rounds afresh, so the number alone cannot tell a second tap from the first.
        if self.after is not None and self.combat and scene.combat:
            raise Refusal("turn_over", over)
        if self.combat and not scene.combat:
            scene = scene.but(combat=True, round=0)
            table.notice("Combat begins")
        if not scene.wanted(table.state):
            raise Refusal("nobody", "The deck would be empty. Add a Hero, an NPC or an Event first.")
        scene.next_round(table)


class TurnMove(Move):
    # The Turn you saw: the scene's round and the drawn card's id, joined by a colon.
    turn: Id | None = None

    def card(self, table: Table) -> ChaosCard:
        scene = scene_of(table)
        over = "That Turn is over, or is not yours."
        if scene.drawn is None:
            raise Refusal("turn_over", over)
        require_own_turn(table, self.turn, scene.drawn.characters(table.state), over)
        return scene.drawn


class EndTurn(TurnMove):
    """End the drawn card's Turn. The next card is drawn, unless someone is delaying."""

    slug = "end_turn"
    caption = "End Turn"

    def play(self, table: Table) -> None:
        card = self.card(table)
        owed = owed_on(View.of(table.game, table.state, table.seat).state, card)
        table.require(not owed, "roll_owed", owed.told_to(table.seat) if owed else "")
        _tell(table, card, "is done", Noted)
        table.put(scene := scene_of(table).moving(card, "played"))
        scene.carry_on(table)


class Delay(TurnMove):
    """Hold the drawn card, to take its Turn before any later draw."""

    slug = "delay"
    caption = "Delay"

    def play(self, table: Table) -> None:
        card = self.card(table)
        table.require(card.members, "event_delayed", "An Event happens when it is drawn.")
        _tell(table, card, "delays")
        table.put(scene := scene_of(table).moving(card, "delayed"))
        scene.carry_on(table, passing=card.id)


class DelayedMove(Move):
    # By default, the first delayed card that is yours.
    card: Id | None = None

    def held(self, table: Table) -> ChaosCard:
        for card in scene_of(table).pile("delayed", "next"):
            if self.card in (None, card.id) and _holds(table, card):
                return card
        raise Refusal("not_delaying", "That card is not yours, or is no longer delayed.")


class GoNext(DelayedMove):
    """Take a delayed Turn: now, or as soon as the present Turn ends."""

    slug = "go_next"
    caption = "I go next"

    def play(self, table: Table) -> None:
        card, scene = self.held(table), scene_of(table)
        if scene.drawn is None and not scene.held:
            scene.begin_turn(table, card)
        elif card.pile == "delayed":
            table.put(scene.moving(card, "next"))
            _tell(table, card, "goes next")


class Pass(DelayedMove):
    """Give up a delayed Turn."""

    slug = "pass_turn"
    caption = "Pass"

    def play(self, table: Table) -> None:
        card = self.held(table)
        _tell(table, card, "passes")
        table.put(scene := scene_of(table).moving(card, "played"))
        if scene.drawn is None and not scene.held:
            scene.carry_on(table)


class Draw(Move):
    """Draw while someone is delaying: the GM's to do, or that of the only one delaying."""

    slug = "draw"
    caption = "Draw"

    def play(self, table: Table) -> None:
        scene = scene_of(table)
        delayed = [card for card in scene.pile("delayed") if _known(table, card)]
        if not table.seat.is_gm and not (delayed and all(_holds(table, card) for card in delayed)):
            raise Refusal("forbidden", "Only the GM can draw now.")
        if scene.phase != "turns":
            raise Refusal("no_round", "No Round is under way. Start one first.")
        if scene.drawn or scene.held or not scene.pile("undrawn"):
            raise Refusal("no_draw", "No card can be drawn now: a Turn is under way, or the deck is empty.")
        scene.draw(table)


class StopRounds(Move):
    """Put the Chaos Deck away."""

    slug = "stop_rounds"
    caption = "Put the deck away"
    by = GM_ONLY

    def play(self, table: Table) -> None:
        if scene_of(table).phase == "idle":
            raise Refusal("no_round", "No Round is under way.")
        scene_of(table).put_away(table)
