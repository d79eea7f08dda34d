"""The turn strip, by the way that the campaign takes turns."""

from dataclasses import replace

from rules.common.cards.records import STANDARD
from rules.common.turns.moves import RollInitiative, SetInitiative
from rules.common.ui import tracker
from rules.common.ui.tracker import Lineup, Standing
from rules.core.characters import Character
from rules.core.view import View
from rules.games.freeform.scene import ChooseNext, FreeformScene, turns_in
from rules.ui.controls import Control, Turn, form_button


def _has_no_turns(view: View) -> bool:
    """An encounter that was begun before the game changed can still be ended."""
    return turns_in(view.state) == "none" and not view.state.current(FreeformScene).under_way


def turn(view: View) -> Turn:
    usual, scene = tracker.turn(view), view.state.current(FreeformScene)
    if _has_no_turns(view):
        return replace(usual, controls=())
    if turns_in(view.state) == "chosen" and scene.active and usual.controls and not scene.held:
        choose = form_button(
            "End turn" if usual.yours else "Next turn", ChooseNext, args={"turn": scene.turn}, icon="next"
        )
        return replace(usual, controls=(choose,))
    return usual


def lineup(view: View) -> Lineup:
    if _has_no_turns(view):
        return Lineup((), ())
    scene = view.state.current(FreeformScene)
    turns = turns_in(view.state)
    usual = tracker.lineup(view, _with_a_card if scene.by_cards else tracker.standing)
    if turns == "cards" and not scene.yet_to_act:
        # Who starts the next round is for the next deal to say.
        return replace(usual, standings=tuple(replace(one, next=False) for one in usual.standings))
    if turns != "chosen":
        return usual
    done = set(scene.done)
    standings = (
        replace(one, initiative="", next=False, note="has acted" if one.who.character in done else "")
        for one in usual.standings
    )
    return replace(usual, standings=tuple(standings))


def _with_a_card(view: View, id: str, initiative: float | None, active: bool, next: bool) -> Standing | None:
    standing = tracker.standing(view, id, initiative, active, next)
    is_a_card = isinstance(initiative, int) and 0 <= initiative < len(STANDARD)
    return (
        replace(standing, initiative=STANDARD[int(initiative or 0)].corner)
        if standing and is_a_card
        else standing
    )


def menu(view: View, character: Character) -> tuple[Control, ...]:
    controls = () if _has_no_turns(view) else tracker.menu(view, character)
    unused = () if turns_in(view.state) == "rolled" else (RollInitiative.slug, SetInitiative.slug)
    return tuple(control for control in controls if control.move not in unused)
