"""What stands beside the scene: the trouble, tasks, and the aspects and truths that can be claimed."""

from dataclasses import dataclass, replace

from rules.common.ui.tasks import TaskCard, task_card
from rules.core.characters import Pc
from rules.core.documents import Member
from rules.core.view import View
from rules.games.astro_inferno.aspects_and_truths import (
    ApplyEffect,
    Establish,
    Holder,
    PinFact,
    RemoveFact,
    SetEffect,
    known_facts,
)
from rules.games.astro_inferno.claims import MakeClaim, WorkOnTask, plan_of
from rules.games.astro_inferno.facts import STATS, Fact, Lore
from rules.games.astro_inferno.scene import AstroScene
from rules.games.astro_inferno.sheet import Sheet
from rules.games.astro_inferno.tasks import RAISABLE, ComplexTask, SetResearch, SetTask, TakeReward, paid_by
from rules.games.astro_inferno.verses import EndConflict, StopTrouble
from rules.ui.cards import Who
from rules.ui.controls import Control, button, form_button
from rules.values.words import counted, dotted, folded

MOST_FOUND = 12


@dataclass(frozen=True)
class FactCard:
    fact: Fact
    about: Who | None
    claimed: bool
    # Claims it for the seat's character, or drops the claim.
    claim: Control | None
    controls: tuple[Control, ...]
    menu: tuple[Control, ...]
    # It is about a hidden NPC, so players do not see it.
    hidden: bool = False


@dataclass(frozen=True)
class Trouble:
    omen: str
    text: str
    menu: tuple[Control, ...]


@dataclass(frozen=True)
class Stakes:
    # Only in a conflict.
    trouble: Trouble | None
    tasks: tuple[TaskCard, ...]
    facts: tuple[FactCard, ...]
    # How many more truths there are, and those that the search finds.
    earlier: int
    found: tuple[FactCard, ...]
    claimable: bool
    controls: tuple[Control, ...]


def at_hand(view: View, holder: Holder, fact: Fact) -> bool:
    """This scene's, the pinned and one's own. The rest are left to a search."""
    current = fact.pinned or fact.scene == view.state.scene.id or not fact.lasting
    return current or holder == view.character


def stakes(view: View) -> Stakes:
    shown, earlier = list[tuple[Holder, Fact]](), list[tuple[Holder, Fact]]()
    for holder, fact in known_facts(view.state):
        (shown if at_hand(view, holder, fact) else earlier).append((holder, fact))
    search = folded(view.dials.get("search", ""))
    claim = plan_of(view.state, view.character).claim
    found = [
        (h, f)
        for h, f in earlier
        if f.name == claim or (search and search in folded(f"{f.name} {_about(h)}"))
    ]
    controls = (
        form_button(Establish.caption, Establish, icon="plus"),
        form_button(SetTask.caption, SetTask, icon="plus"),
        form_button(SetResearch.caption, SetResearch, icon="plus"),
    )
    return Stakes(
        trouble=_trouble(view),
        tasks=tuple(_task(view, task) for task in view.state.all(ComplexTask)),
        facts=tuple(_fact(view, *pair, claim) for pair in shown),
        earlier=len(earlier),
        found=tuple(_fact(view, *pair, claim) for pair in found[:MOST_FOUND]),
        claimable=view.character is not None,
        controls=controls if view.seat.is_gm else (),
    )


def _trouble(view: View) -> Trouble | None:
    scene = view.state.current(AstroScene)
    if not scene.verse:
        return None
    stop = button(
        "It is not stopped" if scene.stopped else "It is stopped", StopTrouble(stopped=not scene.stopped)
    )
    looming = "It happens" if scene.step == "trouble" else "Unless someone stops it"
    return Trouble(
        omen="Stopped" if scene.stopped else looming,
        text=scene.trouble or "The trouble, as the GM said it.",
        menu=(stop, button("End the conflict", EndConflict())) if view.seat.is_gm else (),
    )


def _about(holder: Holder) -> str:
    return holder.name if isinstance(holder, Sheet) else ""


def _fact(view: View, holder: Holder, fact: Fact, claim: str) -> FactCard:
    about = view.who(holder) if isinstance(holder, Sheet) else None
    claimed = fact.name == claim
    move = MakeClaim(claim="" if claimed else fact.name)
    toggle = button(fact.name, move, character=view.character.id) if view.character else None
    hidden = isinstance(holder, Sheet) and holder.is_hidden
    card = FactCard(fact, about, claimed, toggle, (), (), hidden)
    if not view.seat.is_gm:
        return card
    used = {"effect", "amount", "daily"} if fact.effect in STATS else {"effect", "detail"}
    effect = fact.model_dump(include=used) if fact.effect != "none" else {}
    menu = [
        button("Unpin" if fact.pinned else "Pin", PinFact(fact=fact.id, pinned=not fact.pinned)),
        form_button("Set its effect", SetEffect, args={"fact": fact.id, **effect}),
        button("Remove", RemoveFact(fact=fact.id)),
    ]
    # What forbids its own character an action needs no applying.
    if not fact.consequence or (about and fact.effect == "forbids"):
        return replace(card, menu=tuple(menu))
    choosing = form_button("Apply to some, or for days", ApplyEffect, args={"fact": fact.id})
    apply = button("Apply" if about else "Apply to the party", ApplyEffect(fact=fact.id))
    controls = (apply,) if about or view.state.present(Pc) else ()
    return replace(card, controls=controls, menu=(choosing, *menu))


def _task(view: View, task: ComplexTask) -> TaskCard:
    paid_elsewhere = task.research and paid_by(Lore.of(view.state), task.name) not in (None, task.id)
    increase = f"+{task.increase} to {RAISABLE.get(task.raises or '', 'any quality, skill or stat')}"
    rewards = dotted(
        f"{task.experience} experience" if task.experience else "", increase if task.increase else ""
    )
    research = "Pays out once" if task.research and not task.done else ""
    required = f"{counted(task.required, 'story point')} required" if task.required else ""
    repeated = ", ".join(task.skills) or "a skill used before"
    facts = {
        "Research": "Already paid out" if paid_elsewhere else research,
        "Each check": dotted(task.period, required),
        "Repeats": f"+{task.penalty} to the die for {repeated}" if task.penalty else "",
        "Learned" if task.done else "Will learn": task.information,
        "To share": rewards,
    }
    controls = _shares(view, task) if task.done and not paid_elsewhere else ()
    card = task_card(view, task, task.gauge(task.successes), facts, controls)
    sheet = view.character
    if sheet is None or task.done:
        return card
    chosen = plan_of(view.state, sheet).task == task.id
    if chosen:
        choice = button("My checks count", WorkOnTask(), character=sheet.id, style="primary")
    else:
        choice = button("Work on this", WorkOnTask(task=task.id), character=sheet.id)
    return replace(card, choosable=True, chosen=chosen, choice=choice)


def _shares(view: View, task: ComplexTask) -> tuple[Control, ...]:
    sheet = view.character
    if sheet is None or not (view.seat.is_gm or Member(id=sheet.id) in task.workers):
        return ()
    rewards = (
        ("experience", "Take experience", "amount"),
        ("increase", "Take an increase", "amount" if task.raises else ""),
    )
    return tuple(
        form_button(
            label,
            TakeReward,
            args={"task": task.id, "reward": reward, "amount": task.fair_share(reward)},
            character=sheet.id,
            ask=ask,
        )
        for reward, label, ask in rewards
        if getattr(task, reward)
    )
