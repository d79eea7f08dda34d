"""Putting an Action together: a target, one or two skills, a weapon, a modifier and a reserve."""

from dataclasses import dataclass, replace

from rules.common.maps.seeing import has_line_of_sight
from rules.common.ui.acting import acting_as, runs
from rules.common.ui.targets import Mark, chosen_of, targets
from rules.core.view import View
from rules.games.infinity import reading
from rules.games.infinity.actions import Act, fault_in, obstacles_to_acting
from rules.games.infinity.attempts import skills_of, usual_attack, usual_reactions, weapons_for
from rules.games.infinity.open_action import OpenAction
from rules.games.infinity.options import ActionSkill, InfinityOptions
from rules.games.infinity.reactions import React
from rules.games.infinity.scene import Conflict, ValorPrompt, in_the_open, side_of
from rules.games.infinity.sheet import Equipment, Sheet
from rules.games.infinity.skills import ATTACKS
from rules.games.infinity.wounds import owes_armor
from rules.ui.cards import Line
from rules.ui.controls import Control, button, form_button
from rules.values.audience import KNOWN
from rules.values.words import dotted, in_figures

NO_LINE_OF_FIRE = "The map shows no Line of Fire to that target."
_MODIFIERS = (-6, -3, 3, 6)


def run_by(view: View) -> list[Sheet]:
    return [sheet for sheet in view.playable if isinstance(sheet, Sheet) and runs(view, sheet)]


def may_act(view: View, sheet: Sheet) -> bool:
    return not any(obstacles_to_acting(view.state, view.seat, sheet))


@dataclass(frozen=True)
class Chip:
    label: str
    pressed: bool
    dial: str
    # What its dial becomes when it is tapped.
    value: str


@dataclass(frozen=True)
class Palette:
    marks: tuple[Mark, ...]
    note: str = ""
    # For someone with several characters who could take the Action.
    actors: tuple[Chip, ...] = ()
    short: tuple[Chip, ...] = ()
    long: tuple[Chip, ...] = ()
    weapons: tuple[Chip, ...] = ()
    modifiers: tuple[Chip, ...] = ()
    working: tuple[Line, ...] = ()
    controls: tuple[Control, ...] = ()


@dataclass(frozen=True)
class Draft:
    """An Action that is being put together. Its dials carry a stamp, so the next Action starts afresh."""

    view: View
    actor: Sheet

    @property
    def scene(self) -> Conflict:
        return self.view.state.current(Conflict)

    @property
    def stamp(self) -> str:
        return f"{self.actor.id}.{self.scene.turn}.{self.scene.tally(self.actor).count}"

    def held(self, dial: str) -> str:
        stamp, _, value = self.view.dials.get(dial, "").partition(" ")
        return value if stamp == self.stamp else ""

    def chip(self, label: str, dial: str, value: str, *, pressed: bool) -> Chip:
        return Chip(label, pressed, dial, f"{self.stamp} {value}")

    def toggle(self, label: str, dial: str, value: str) -> Chip:
        pressed = self.held(dial) == value
        return self.chip(label, dial, "" if pressed else value, pressed=pressed)

    @property
    def skills(self) -> list[ActionSkill]:
        listed = {skill.id: skill for skill in skills_of(self.view.state, self.actor)}
        picked = [listed[id] for id in self.held("skills").split()[:2] if id in listed]
        return picked[:1] if fault_in(picked) else picked

    @property
    def modifier(self) -> int:
        return next((amount for amount in _MODIFIERS if self.held("shift") == str(amount)), 0)

    @property
    def may_reserve(self) -> bool:
        return bool(self.scene.turn) and self.scene.tally(self.actor).reserve is None


def palette(view: View) -> Palette:
    scene = view.state.current(Conflict)
    ours = [sheet for sheet in run_by(view) if may_act(view, sheet)]
    actor = actor_of(view)
    actors = tuple(Chip(sheet.name, sheet == actor, "character", sheet.id) for sheet in ours)
    actors = actors if any(not chip.pressed for chip in actors) else ()
    if actor is None:
        return Palette(targets(view, view.character), meanwhile(view, scene), actors)
    draft = Draft(view, actor)
    due = scene.tally(actor).due
    drawn = Palette(
        targets(view, actor),
        f"{view.who(actor).short_name} acts{f' at {in_figures(due)}' if due else ''}: "
        "tap a target, or one or two Short Skills, or a Long one.",
        actors,
        short=_skill_chips(draft, "short"),
        long=_skill_chips(draft, "long"),
    )
    return _declaring(draft, drawn) if draft.skills else _offering_an_attack(draft, drawn)


def meanwhile(view: View, scene: Conflict) -> str:
    if view.state.all(OpenAction):
        return "An Action is under way."
    if any(owes_armor(view.state, sheet) for sheet in run_by(view)):
        return "The armor roll comes first."
    if any(map(view.is_asked, view.state.all(ValorPrompt))):
        return "The Valor roll comes first."
    if not view.seat.is_gm or scene.turn:
        return ""
    if not view.state.cast:
        return "Add an NPC for the players to meet."
    return "Roll initiative to begin a conflict. Until then, anyone can act and react."


def actor_of(view: View) -> Sheet | None:
    """The page's own character if they may act, or in a conflict whoever has done least."""
    scene = view.state.current(Conflict)
    due = [sheet for sheet in run_by(view) if scene.turn and sheet in in_the_open(view.state)]
    candidates = [view.character, *sorted(due, key=lambda sheet: scene.tally(sheet).count)]
    return acting_as(
        view, Sheet, (one for one in candidates if isinstance(one, Sheet) and may_act(view, one))
    )


def _skill_chips(draft: Draft, length: str) -> tuple[Chip, ...]:
    """A tap adds the skill if it fits, and otherwise takes it out or starts afresh with it."""
    picked, chips = draft.skills, []
    for skill in skills_of(draft.view.state, draft.actor):
        if len(picked) < 2 and not fault_in([*picked, skill]):
            after = [*picked, skill]
        else:
            after = [other for other in picked if other != skill] if skill in picked else [skill]
        if skill.length == length:
            label = f"{skill.name} × 2" if picked.count(skill) > 1 else skill.name
            chips.append(draft.chip(label, "skills", " ".join(s.id for s in after), pressed=skill in picked))
    return tuple(chips)


def target_among(view: View, marks: tuple[Mark, ...]) -> Sheet | None:
    chosen = chosen_of(marks)
    return view.state.get(Sheet, chosen.who.character) if chosen and not chosen.hidden else None


def _in_hand(view: View, weapons: list[Equipment]) -> Equipment | None:
    """The one last chosen, or else the first."""
    return next((one for one in weapons if one.id == view.dials.get("weapon")), next(iter(weapons), None))


def usual_attack_on(view: View, actor: Sheet, target: Sheet | None) -> tuple[Act, Control] | None:
    """The move and its button, if the target is an opponent who is in action and in sight."""
    skill, scene = usual_attack(actor, skills_of(view.state, actor)), view.state.current(Conflict)
    if not (target and skill and side_of(target) != side_of(actor) and scene.in_action(target)):
        return None
    if not has_line_of_sight(view.state, view.seat, actor.id, target.id):
        return None
    weapon = _in_hand(view, weapons_for(actor, skill))
    assert weapon
    act = Act(skills=(skill.id,), target=target.id, weapon=weapon.id)
    hint = dotted(weapon.name, view.hint(act.order(character=actor.id)))
    label = f"Attack {view.who(target).short_name}"
    return act, button(label, act, character=actor.id, hint=hint, style="primary")


def _offering_an_attack(draft: Draft, drawn: Palette) -> Palette:
    """With an opponent chosen and no skill yet, the usual attack is one tap."""
    target = target_among(draft.view, drawn.marks)
    usual = usual_attack_on(draft.view, draft.actor, target)
    if usual is None:
        return drawn
    act, attack = usual
    working = tuple(_if_opposed(draft, act, target)[:1])
    return replace(drawn, note="", working=working, controls=(attack,))


def _declaring(draft: Draft, drawn: Palette) -> Palette:
    view, actor, skills = draft.view, draft.actor, draft.skills
    attack = next((skill for skill in skills if skill.rolls in ATTACKS), None)
    target = target_among(view, drawn.marks) if attack else None
    if attack and target is None:
        return replace(drawn, note="Tap the target of the attack.")
    weapons = weapons_for(actor, attack) if attack else []
    weapon = _in_hand(view, weapons)
    rolled = any(skill.rolls for skill in skills)
    act = Act(
        skills=tuple(skill.id for skill in skills),
        target=target.id if target else None,
        weapon=weapon.id if weapon else None,
        modifier=draft.modifier if rolled else 0,
        reserve=draft.may_reserve and bool(draft.held("reserve")),
    )
    chance = view.preview(act.order(character=actor.id))
    modifiers = [
        draft.toggle(in_figures(amount, plus=True), "shift", str(amount)) for amount in _MODIFIERS if rolled
    ]
    if draft.may_reserve:
        modifiers.append(draft.toggle("Reserve", "reserve", "1"))
    choice = [Chip(f"{one.name} · Damage {one.dam}", one == weapon, "weapon", one.id) for one in weapons]
    working = [*(chance.working if chance else ()), *_if_opposed(draft, act, target)]
    if attack and not weapon:
        working.append(Line(label="No weapon", text="Add gear with Damage, or the GM says what a hit does."))
    if act.reserve:
        held = in_figures(draft.scene.tally(actor).due)
        working.append(Line(label="Reserve", text=f"Your next Reaction this Turn is at {held}."))
    declare = button("Declare", act, character=actor.id, hint=chance.hint if chance else "", style="primary")
    adjust = form_button("Adjust and declare", Act, args=act.order().args, character=actor.id, style="quiet")
    blocked = target and not has_line_of_sight(view.state, view.seat, actor.id, target.id)
    return replace(
        drawn,
        note=NO_LINE_OF_FIRE if blocked else "",
        weapons=tuple(choice) if choice[1:] else (),
        modifiers=tuple(modifiers),
        working=tuple(working),
        controls=(adjust,) if blocked else (declare, adjust),
    )


def _if_opposed(draft: Draft, act: Act, target: Sheet | None) -> list[Line]:
    """The chances against the Reactions that the target will be offered."""
    view, scene = draft.view, draft.scene
    if target is None or not view.knows(target, KNOWN) or not scene.in_action(target):
        return []
    if side_of(target) == side_of(draft.actor):
        return []
    criticals = view.state.one(InfinityOptions).criticals
    action = OpenAction(id="draft", character=draft.actor.id, attempts=act.attempts(view.state, draft.actor))
    lines = []
    for skill in usual_reactions(view.state, target):
        reaction = React(action=action.id, skill=skill.id).against(view.state, target, action)
        assert reaction.attempt
        assert reaction.opposes is not None
        mine = action.attempts[reaction.opposes]
        odds = reading.odds(mine.target, reaction.attempt.target, dice=mine.dice, criticals=criticals)
        label = "If they attack" if skill.rolls in ATTACKS else f"If they {skill.name}"
        lines.append(Line(label=label, text=reading.odds_in_words(*odds)))
    return lines
