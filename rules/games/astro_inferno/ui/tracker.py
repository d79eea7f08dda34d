"""A circle of players, not a queue: who has had the spotlight, and where the verse stands."""

from dataclasses import dataclass

from rules.common.requests import RollRequest
from rules.common.ui.waiting import WAITING
from rules.core.view import View
from rules.engine.approval import Approval
from rules.games.astro_inferno import verses
from rules.games.astro_inferno.claims import AnswerClaiming, plan_of
from rules.games.astro_inferno.offerings import AnswerOffering, Offering
from rules.games.astro_inferno.open_check import OpenCheck, Reminder
from rules.games.astro_inferno.scene import AstroScene
from rules.games.astro_inferno.sheet import AstroPc, Sheet
from rules.games.astro_inferno.ui.offers import offering_offer
from rules.ui.cards import Who
from rules.ui.controls import Control, Turn, button, form_button
from rules.values.words import dotted

_STEPS = {"main": "main checks", "defence": "defence checks", "trouble": "the trouble"}


@dataclass(frozen=True)
class Seated:
    who: Who
    note: str
    done: bool
    lit: bool


@dataclass(frozen=True)
class Circle:
    seats: tuple[Seated, ...]


def _pacing(view: View, scene: AstroScene) -> tuple[Control, ...]:
    controls = []
    if any((view.state.all(OpenCheck), view.state.all(Reminder))):
        controls.append(button("Move on", verses.MoveOn()))
    seen = {"moment": scene.moment}
    if not scene.verse:
        controls.append(form_button("Begin a conflict", verses.BeginVerse, args=seen, icon="swords"))
    elif scene.step == "trouble":
        controls.append(button("End the conflict", verses.EndConflict(moment=scene.moment), style="quiet"))
        controls.append(form_button("Next verse", verses.BeginVerse, args=seen, style="primary", icon="next"))
    else:
        label = "Defence" if scene.step == "main" else "Trouble"
        controls.append(button(label, verses.NextStep(moment=scene.moment), icon="next"))
    return tuple(controls)


def turn(view: View) -> Turn:
    scene = view.state.current(AstroScene)
    ending = "The trouble is stopped" if scene.stopped else "The trouble happens"
    title = {"main": "Anyone may act", "defence": "Defend yourselves", "trouble": ending}[scene.step]
    note = "No turn order. Speak up, and roll low."
    if scene.verse:
        note = dotted(f"Verse {scene.verse}", _STEPS[scene.step])
    if view.seat.is_gm:
        return Turn(title, note, controls=_pacing(view, scene))
    if offered := _offered(view):
        return offered
    mine, claims = view.character, claiming(view)
    # A check that waits has no card yet, so nothing else on a phone says what became of the tap.
    if asked := [one for one in view.state.all(Approval) if one.seat == view.seat.id]:
        return Turn(WAITING, f"{asked[-1].title}: {asked[-1].text}", controls=claims)
    if not (mine and view.state.is_present(mine) and scene.verse and scene.step == "main"):
        return Turn(title, note, controls=claims)
    if scene.has_acted(mine.id):
        return Turn("You have acted", note, controls=claims)
    return Turn(
        view.who(mine).short_name, f"Verse {scene.verse} · one main check each", yours=True, controls=claims
    )


def _offered(view: View) -> Turn | None:
    """An offering made before the roll has no roll to appear on, and rolling would decline it unseen."""
    for offering in filter(view.is_asked, view.state.all(Offering)):
        if not view.state.get(OpenCheck, offering.card):
            sheet = view.state.needed(Sheet, offering.character or "")
            controls = (
                button("Accept", AnswerOffering(prompt=offering.id, accept=True), style="primary"),
                button("Decline", AnswerOffering(prompt=offering.id, accept=False), style="quiet"),
            )
            title = "An offering" if sheet == view.character else f"An offering to {sheet.name}"
            return Turn(title, offering_offer(offering, view).note, controls=controls)
    return None


def circle(view: View) -> Circle | None:
    scene, party = view.state.current(AstroScene), view.state.present(AstroPc)
    if not party:
        return None
    spending = {check.character for check in view.state.all(OpenCheck) if check.points and not check.lapsed}
    latest = sorted({scene.spot(pc.id).latest for pc in party})
    seats = []
    for pc in party:
        spot = scene.spot(pc.id)
        done = bool(scene.verse) and spot.verse == scene.verse
        if scene.verse:
            note = "Has acted" if done else "Yet to act"
        elif not spot.latest:
            note = "Yet to act"
        elif spot.latest == latest[-1]:
            note = "Acted last"
        else:
            note = "Waited longest" if spot.latest == latest[0] else "Acted lately"
        seats.append(Seated(view.who(pc), "Spending" if pc.id in spending else note, done, pc.id in spending))
    return Circle(tuple(seats))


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
