"""The action palette: a target, weapons, and every action grouped by attribute."""

from dataclasses import dataclass
from typing import Any

from rules.audience import KNOWN
from rules.cards import Line, Who
from rules.common.editing import SetField
from rules.common.targeting import Target
from rules.controls import Control, button, form_button
from rules.flare_fall import costs, solo, targeted, technique
from rules.flare_fall.attack import Attack
from rules.flare_fall.deeds import Deed
from rules.flare_fall.options import ATTRIBUTES, FlareOptions
from rules.flare_fall.scene import FlareScene
from rules.flare_fall.sheet import FlareNpc, Sheet, Weapon
from rules.view import View
from rules.words import dotted


@dataclass(frozen=True)
class Mark:
    who: Who
    bar: int | None
    hidden: bool
    note: str
    chosen: bool
    # Makes its numbers known, if they are not yet.
    tap: Control | None


@dataclass(frozen=True)
class Choice:
    control: Control
    # Below its threshold, so choosing it first shows the roll that it needs.
    risky: bool = False


@dataclass(frozen=True)
class Palette:
    actor: Who | None
    marks: tuple[Mark, ...]
    target: Who | None
    # What is known of the target.
    dossier: tuple[Line, ...]
    groups: tuple[tuple[str, tuple[Choice, ...]], ...]
    note: str


def actor_of(view: View) -> Sheet | None:
    """For a GM who has chosen nobody, whoever's turn it is, unless a player is there to take it."""
    if isinstance(view.character, Sheet) or not view.seat.is_gm:
        return view.character if isinstance(view.character, Sheet) else None
    active = view.state.get(Sheet, view.state.current(FlareScene).active)
    return active if active and (not active.owners or active.played_by(view.seat)) else None


def palette(view: View) -> Palette:
    actor, cast = actor_of(view), view.state.present(Sheet)
    others = sorted(
        (sheet for sheet in cast if sheet != actor),
        key=lambda s: bool(actor and s.is_enemy == actor.is_enemy),
    )
    target = next((sheet for sheet in others if sheet.id == view.dials.get("target")), None)
    marks = tuple(
        Mark(
            who=view.who(sheet),
            bar=view.bar(sheet),
            hidden=getattr(sheet, "hidden", False),
            note="Downed" if sheet.downed else "",
            chosen=sheet == target,
            tap=button("", Target(npc=sheet.id))
            if actor and isinstance(sheet, FlareNpc) and not view.knows(sheet, KNOWN)
            else None,
        )
        for sheet in others
    )
    free = actor is not None and costs.is_free_to_act(view.state, actor)
    groups = _groups(view, actor, target) if actor and free else ()
    note = (
        ""
        if free and target
        else "Tap someone to attack them, or for more actions."
        if free
        else "Actions appear here on your turn."
        if actor
        else ""
    )
    return Palette(
        view.who(actor) if actor else None,
        marks,
        view.who(target) if target else None,
        _dossier(view, target),
        groups,
        note if marks else "",
    )


def _dossier(view: View, target: Sheet | None) -> tuple[Line, ...]:
    if target is None:
        return ()
    npc = target if isinstance(target, FlareNpc) else None
    shots = npc.known_shots if npc else view.state.one(FlareOptions).called_shots
    lines = [
        (
            "Threshold",
            dotted(
                str(target.threshold),
                f"{target.running_damage} taken this turn" * bool(target.running_damage),
            ),
        )
    ] * view.knows(target, KNOWN)
    lines += [(shot.name, dotted(f"Called Shot, DC {shot.dc}", shot.effect)) for shot in shots]
    lines += [
        (hack.name, dotted(f"Hack, tier {hack.tier}", hack.effect))
        for hack in (npc.known_hacks if npc else ())
    ]
    return tuple(Line(label=label, text=text) for label, text in lines)


def _groups(view: View, actor: Sheet, target: Sheet | None) -> tuple[tuple[str, tuple[Choice, ...]], ...]:
    options = view.state.one(FlareOptions)
    groups: dict[str, list[Choice]] = {
        "Weapons": [],
        "Anyone": [],
        **{name.capitalize(): [] for name in ATTRIBUTES},
    }
    for weapon in actor.weapons:
        groups["Weapons"] += map(Choice, _with_weapon(view, actor, weapon, target))
    for deed, label, asks in _deeds(view, actor, target):
        ap = deed.ap(view.state, actor)
        if not costs.can_pay(view.state, actor, ap):
            continue
        risky, hint = deed.falls_short(view.state, actor), costs.price_in_words(actor, ap)
        if asks or risky or deed.test(view.state, actor):
            args = deed.model_dump(mode="json", exclude_unset=True)
            control = form_button(label, type(deed), args=args, character=actor.id, hint=hint)
        else:
            control = button(label, deed, character=actor.id, hint=hint)
        groups[(deed.rule(options).attribute or "anyone").capitalize()].append(Choice(control, risky))
    scores = {name.capitalize(): f" {actor.score(name)}" for name in ATTRIBUTES}
    return tuple((name + scores.get(name, ""), tuple(choices)) for name, choices in groups.items() if choices)


def _with_weapon(view: View, actor: Sheet, weapon: Weapon, target: Sheet | None) -> list[Control]:
    options, path = view.state.one(FlareOptions), f"weapons.{weapon.id}.held"
    if not weapon.held:
        return [
            button(
                f"Take up {weapon.name}", SetField(document=actor.id, path=path, value=True), style="quiet"
            )
        ]
    controls, ap = [], weapon.ap + options.actions.attack.ap
    if target and not weapon.empty and costs.can_pay(view.state, actor, ap):
        ask = ["also" if weapon.area else "part", "lucky", "advantage", "hold"]
        ask += [] if weapon.melee else ["cover", *["distance"] * bool(weapon.range)]
        args: dict[str, Any] = {"target": target.id, "weapon": weapon.id}
        hint = dotted(weapon.damage, costs.price_in_words(actor, ap))
        controls.append(
            form_button(
                f"Attack with {weapon.name}",
                Attack,
                args=args,
                character=actor.id,
                hint=hint,
                ask=" ".join(ask),
                style="primary",
            )
        )
    if weapon.fired and costs.can_pay(view.state, actor, options.actions.reload.ap):
        hint = dotted(
            f"{max(0, weapon.reload_after - weapon.fired)} left",
            costs.price_in_words(actor, options.actions.reload.ap),
        )
        controls.append(
            button(f"Reload {weapon.name}", solo.Reload(weapon=weapon.id), character=actor.id, hint=hint)
        )
    if weapon.two_handed:
        controls.append(
            button(f"Stow {weapon.name}", SetField(document=actor.id, path=path, value=False), style="quiet")
        )
    return controls


def _deeds(view: View, actor: Sheet, target: Sheet | None) -> list[tuple[Deed, str, bool]]:
    """What the character could try now, each with its label and whether it has anything to ask."""
    options, mobile, calm = view.state.one(FlareOptions), not actor.has("restrained"), not actor.has("dazed")
    ally = next(iter(solo.allies(view.turned_to({"character": actor.id}))), (None,))[0]
    ally = target.id if target and target.is_enemy == actor.is_enemy else ally
    at = target.id if target else "-"
    deeds: list[tuple[object, Deed, bool]] = [
        (mobile, solo.MoveAbout(metres=1), True),
        (True, solo.Improvise(dc=options.numbers.medium), True),
        (not any(weapon.held and weapon.two_handed for weapon in actor.weapons), solo.UseObject(), True),
        (target, targeted.Taunt(target=at), False),
        (target, targeted.Shove(target=at), True),
        (target and calm and not actor.has("grappling"), targeted.Grapple(target=at), True),
        (actor.attributes.vigor and not actor.has("braced"), solo.Brace(), True),
        (mobile and not actor.has("leg_hit"), solo.Sprint(), False),
        (not actor.has("hidden"), solo.Hide(), True),
        (target and calm, targeted.Aim(target=at), False),
        (getattr(target, "electronic", False), technique.HackInto(target=at), True),
        (isinstance(target, FlareNpc) and not target.analyzed, technique.Analyze(target=at), False),
        (ally, targeted.Assist(target=ally or "-"), True),
        (target, targeted.Distract(target=at), False),
        (ally, targeted.Motivate(target=ally or "-"), True),
    ]
    offered = [(deed, deed.caption, asks) for possible, deed, asks in deeds if possible]
    offered += [(technique.Analyze(), "Night sight", False)] * (calm and not actor.has("night_sight"))
    offered += [
        (solo.Recover(tag=tag.id), f"Shake off the {tag.name.lower()}", False)
        for tag in actor.tags
        if tag.condition.endswith("_hit")
    ]
    return offered + [(solo.TakeOwnAction(action=own.id), own.name, False) for own in options.own_actions]
