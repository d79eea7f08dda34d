"""The buttons that each prompt offers."""

from rules.core.game import Offers
from rules.core.view import View
from rules.engine.approval import Dismiss
from rules.games.astro_inferno.aspects_and_truths import Establish
from rules.games.astro_inferno.claims import unassisted
from rules.games.astro_inferno.events import points_in_words
from rules.games.astro_inferno.facts import STATS
from rules.games.astro_inferno.offerings import AnswerOffering, MakeOffering, Offering
from rules.games.astro_inferno.open_check import Boost, CheckChoices, OpenCheck, Reminder
from rules.games.astro_inferno.scene import AstroScene
from rules.games.astro_inferno.sheet import Sheet
from rules.games.astro_inferno.story_points import (
    PRICES,
    BoostAttack,
    BuyAction,
    BuyFact,
    is_attack,
    room_for,
)
from rules.games.astro_inferno.strain import AcceptResult, Strain
from rules.games.astro_inferno.tasks import ComplexTask
from rules.ui.controls import Control, Offer, Style, button, form_button
from rules.values.audience import SHEET
from rules.values.words import counted

_BOOSTS: dict[Boost, str] = {"tiers": "Damage", "targets": "Target"}


def _straining(check: OpenCheck, sheet: Sheet | None) -> list[Control]:
    """It stands out only where the check would fail without it."""
    seen = check.reading.strains
    style: Style = "" if check.reading.succeeded else "primary"
    controls = [button("Strain", Strain(roll=check.id, strains=seen), hint="lose 1d6 Sanity", style=style)]
    if sheet and (sheet.kink or sheet.demon):
        controls.append(
            button("With kink", Strain(roll=check.id, strains=seen, kink=True), hint="half the Sanity")
        )
    return controls


def _prospect(check: OpenCheck, sheet: Sheet | None) -> str:
    now, times = check.reading, check.reading.strains_to_gain or 1
    then = now.strained(times)
    gain = points_in_words(then.story_points) if then.story_points else ""
    gain = gain if now.succeeded else " with ".join(filter(None, ("a success", gain)))
    subject = "Strain turns" if times == 1 else f"{counted(times, 'strain')} would turn"
    left = f" You have {sheet.sanity.current} Sanity." if sheet else ""
    return f"{subject} the {now.result} into {then.result}: {gain}.{left}"


def _spending(view: View, check: OpenCheck, sheet: Sheet | None, *, first: bool) -> list[Control]:
    args = {"roll": check.id, "spent": check.spent}
    controls = [
        form_button(
            kind.capitalize(),
            BuyFact,
            args=args | {"kind": kind},
            hint=counted(price, "point"),
            style="primary" if first and kind == "aspect" else "",
        )
        for kind, price in PRICES.items()
        if price <= check.points
    ]
    controls.append(button("Action", BuyAction(roll=check.id, spent=check.spent), hint="1 point"))
    if sheet and not check.private and unassisted(view, sheet):
        controls.append(form_button("Assist", BuyAction, args=args, character=sheet.id, hint="1 point"))
    if (task := view.state.get(ComplexTask, check.task)) and not task.done:
        controls.append(
            button("Progress", BuyAction(roll=check.id, spent=check.spent, task=task.id), hint="1 point")
        )
    if is_attack(check) or (not sheet and view.state.current(AstroScene).verse):
        boosts = (boost for boost in _BOOSTS if room_for(boost, check, sheet))
        controls += [
            button(_BOOSTS[b], BoostAttack(roll=check.id, spent=check.spent, on=b), hint="1 point")
            for b in boosts
        ]
    return controls


def check_choices_offer(prompt: CheckChoices, view: View) -> Offer | None:
    check = view.state.needed(OpenCheck, prompt.card)
    sheet = view.state.get(Sheet, check.character)
    strains = not check.accepted and check.reading.strains_to_gain and (not sheet or sheet.sanity.current)
    controls, notes = [], []
    if view.seat.is_gm and sheet and not check.payments and not view.is_asked(prompt):
        controls.append(form_button("Offering", MakeOffering, args={"roll": check.id}, style="quiet"))
    if strains:
        controls += _straining(check, sheet)
        notes.append(_prospect(check, sheet))
    if check.points:
        controls += _spending(view, check, sheet, first=check.reading.succeeded or not strains)
        left = f"{points_in_words(check.points)} to spend before your next check."
        notes.append(f"Or spend your {check.points} now." if strains else left)
    if strains and not check.points:
        style: Style = "primary" if check.reading.succeeded else ""
        controls.append(button(f"Keep the {check.reading.result}", AcceptResult(roll=check.id), style=style))
    elif check.points:
        controls.append(button("Done", AcceptResult(roll=check.id, done=True), style="quiet"))
    return Offer("Check", tuple(controls), note=" ".join(notes)) if controls else None


def offering_offer(prompt: Offering, view: View) -> Offer:
    controls = (
        button("Accept the offering", AnswerOffering(prompt=prompt.id, accept=True), style="primary"),
        button("Decline", AnswerOffering(prompt=prompt.id, accept=False)),
    )
    withdraw = (button("Withdraw", Dismiss(prompt=prompt.id), style="quiet"),) if view.seat.is_gm else ()
    which = "this check" if view.state.get(OpenCheck, prompt.card) else "your next check"
    note = f"Fail {which}, for {prompt.terms}.{_shortfall(prompt, view)}"
    return Offer("An offering", (*withdraw, *controls), note=note)


def _shortfall(offering: Offering, view: View) -> str:
    """A sentence to append, where a stat's maximum would cut the benefit short."""
    sheet = view.state.get(Sheet, offering.character)
    if not (sheet and offering.benefit in STATS and view.knows(sheet, SHEET)):
        return ""
    track, name = getattr(sheet, offering.benefit), STATS[offering.benefit]
    gain = track.plus(offering.amount).current - track.current
    if gain >= offering.amount:
        return ""
    return f" {name} has room for only {gain}." if gain > 0 else f" {name} is already full."


def reminder_offer(prompt: Reminder, view: View) -> Offer:
    kind = "truth" if prompt.botch else "aspect"
    args = {"kind": kind, "negative": True, "about": prompt.character, "reminder": prompt.id}
    controls = (
        form_button("Record it", Establish, args=args, ask="name about"),
        button("Said it", Dismiss(prompt=prompt.id), style="quiet"),
    )
    return Offer(f"A negative {kind}", controls)


OFFERS: Offers = {CheckChoices: check_choices_offer, Offering: offering_offer, Reminder: reminder_offer}
