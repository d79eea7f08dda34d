"""The action palette: weapons, and every action grouped by attribute."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from rules.common.editing import AddItem, SetField
from rules.common.maps.seeing import sees
from rules.common.ui.acting import acting_as
from rules.core.view import View
from rules.games.flare_fall.actions import attribute_rolls, costs, movement, targeted, technique, untargeted
from rules.games.flare_fall.actions.base import Action
from rules.games.flare_fall.attacks.declaring import Attack
from rules.games.flare_fall.damage import threshold_of
from rules.games.flare_fall.options import ATTRIBUTES, ActionRule, FlareOptions, Shot
from rules.games.flare_fall.positions import cover_of, metres_between
from rules.games.flare_fall.scene import FlareScene, debts
from rules.games.flare_fall.sheet import FlareNpc, Sheet, Weapon
from rules.games.flare_fall.sight import is_watched
from rules.ui.cards import Line
from rules.ui.controls import Control, button, form_button
from rules.values.audience import KNOWN
from rules.values.words import dotted

# Names no field, so that the form shows only the roll and the way out.
_NOTHING = "-"
_OVERRULED = ("not_your_turn", "not_there", "too_few_ap", "downed")
_ACT_AS = "An NPC’s actions appear here on its turn. At any other time, choose someone to act as."


@dataclass(frozen=True)
class Choice:
    control: Control
    # Below its threshold, so choosing it first shows the roll that it needs.
    risky: bool = False
    # Its form's heading and button, where its label would not say what sending the form does.
    title: str = ""


@dataclass(frozen=True)
class Gait:
    """A button that takes up the actor's token on the map, to be moved in one way."""

    label: str
    value: str
    token: str
    hint: str
    risky: bool


@dataclass(frozen=True)
class Group:
    name: str
    choices: tuple[Choice, ...]
    gaits: tuple[Gait, ...] = ()


@dataclass(frozen=True)
class Palette:
    note: str
    # What is known of the target.
    dossier: tuple[Line, ...]
    groups: tuple[Group, ...]
    # What the actor's tags and the GM's own actions do.
    reminders: tuple[Line, ...]

    @property
    def has_risks(self) -> bool:
        choices = (choice.risky for group in self.groups for choice in group.choices)
        return any(choices) or any(gait.risky for group in self.groups for gait in group.gaits)


def actor_of(view: View) -> Sheet | None:
    active = view.state.get(Sheet, view.state.current(FlareScene).active)
    return acting_as(view, Sheet, [view.character, active])


def _may_overrule(view: View) -> bool:
    """A GM who has chosen a character is offered everything, since any refusal can be overruled."""
    return view.seat.is_gm and view.character is not None


def may_act(view: View, actor: Sheet) -> bool:
    return actor.in_play and (costs.is_free_to_act(view.state, actor) or _may_overrule(view))


def allows(view: View, actor: Sheet, move: costs.Priced, *corrected: str) -> bool:
    """`corrected` has the codes of refusals that the move's form lets the table put right."""
    overruled = _OVERRULED if _may_overrule(view) else ()
    return move.refusal(view, actor, *corrected, *overruled) is None


def palette(view: View) -> Palette:
    actor = actor_of(view)
    others = [sheet for sheet in view.state.present(Sheet) if sheet != actor]
    target = next((sheet for sheet in others if sheet.id == view.dials.get("target")), None)
    dossier = (*_position(view, actor, target), *_dossier(view, target)) if target else ()
    if actor is None:
        return Palette(_ACT_AS if view.seat.is_gm and others else "", dossier, (), ())
    reminders = tuple(_tags(actor))
    if not may_act(view, actor):
        note = "Actions appear here on your turn." if actor.in_play else ""
        return Palette(note, dossier, (), reminders)
    own = view.state.one(FlareOptions).own_actions
    reminders += tuple(
        Line(label=action.name, text=action.description) for action in own if action.description
    )
    note = "Tap someone to attack them, or for more actions." if others and not target else ""
    if not costs.can_pay(view.state, actor, 1):
        note = "Nothing is left to spend." if debts(view.state) else "Nothing is left to spend. End the turn."
    groups = (*_weapons(view, actor, target), *_by_attribute(view, actor, target))
    return Palette(note, dossier, tuple(g for g in groups if g.choices or g.gaits), reminders)


def _tags(sheet: Sheet) -> Iterator[Line]:
    return (Line(label=tag.name, text=tag.meaning) for tag in sheet.tags if tag.meaning)


def _known_shots(view: View, target: Sheet) -> tuple[Shot, ...]:
    return target.known_shots if isinstance(target, FlareNpc) else view.state.one(FlareOptions).called_shots


def _position(view: View, actor: Sheet | None, target: Sheet) -> Iterator[Line]:
    if actor and (metres := metres_between(view.state, actor.id, target.id)) is not None:
        cover = cover_of(view.state, target.id, actor.id)
        sight = "" if sees(view.state, actor.id, target.id) else "out of sight"
        text = dotted(f"{metres} m away", "" if cover == "none" else f"{cover} cover", sight)
        yield Line(label="On the map", text=text)


def _dossier(view: View, target: Sheet) -> Iterator[Line]:
    if view.knows(target, KNOWN):
        taken = f"{target.running_damage} taken this turn" if target.running_damage else ""
        yield Line(label=target.name, text=dotted(f"Threshold {threshold_of(view.state, target)}", taken))
    yield from _tags(target)
    for shot in _known_shots(view, target):
        yield Line(label=shot.name, text=dotted(f"Called Shot, DC {shot.dc}", shot.effect))
    for hack in target.known_hacks if isinstance(target, FlareNpc) else ():
        yield Line(label=hack.name, text=dotted(f"Hack, tier {hack.tier}", hack.effect))


def adding_a_weapon(actor: Sheet) -> Control:
    return form_button("Add a weapon", AddItem, args={"document": actor.id, "path": "weapons"})


def _weapons(view: View, actor: Sheet, target: Sheet | None) -> Iterator[Group]:
    if not actor.weapons:
        yield Group("Unarmed", (Choice(adding_a_weapon(actor)),))
    for weapon in actor.weapons:
        attacks = _attacks(view, actor, weapon, target) if target else ()
        yield Group(weapon.name, (*attacks, *handling(view, actor, weapon)))


def _attacks(view: View, actor: Sheet, weapon: Weapon, target: Sheet) -> Iterator[Choice]:
    """A plain attack is one tap. Anything with a roll in it shows its chance first."""
    actions = view.state.one(FlareOptions).actions
    attack = Attack(target=target.id, weapon=weapon.id)
    ap = attack.ap(view.state, weapon)
    if not allows(view, actor, attack, "out_of_reach"):
        if allows(view, actor, attack, "out_of_reach", "no_line_of_sight"):
            yield _regardless(actor, f"Attack with {weapon.name}", attack)
        return
    # Forms start from what the map says, which is how the table corrects it.
    measured = attack.as_measured(view.state, actor)
    args = (measured.with_all_listed() if weapon.area else measured).order().args
    distance_matters = "distance" in args if weapon.melee else weapon.range
    far = ["distance"] if distance_matters else []
    where = list(far)
    if weapon.area:
        where.append("also")
    if not weapon.melee:
        where.append("cover")
    label, hint = f"Attack with {weapon.name}", dotted(weapon.damage, costs.price_in_words(actor, ap))
    if weapon.area:
        plain = form_button(
            label, Attack, args=args, character=actor.id, hint=hint, ask="also cover", style="primary"
        )
    else:
        plain = button(label, attack, character=actor.id, hint=hint, style="primary")
    in_reach = allows(view, actor, attack)
    if in_reach:
        yield Choice(plain)
    adjust, ask = "Adjust" if weapon.melee else "Cover and range", " ".join([*where, "advantage", "hold"])
    note = "" if in_reach else "out of reach"
    yield Choice(form_button(adjust, Attack, args=args, character=actor.id, hint=note, ask=ask), title=label)

    def shot(label: str, rule: ActionRule, ask: str, **more: Any) -> Iterator[Choice]:
        if allows(view, actor, attack.but(**more), "out_of_reach", "covered"):
            hint = costs.price_in_words(actor, ap + rule.ap)
            control = form_button(label, Attack, args=args | more, character=actor.id, hint=hint, ask=ask)
            yield Choice(control, actor.falls_short(rule))

    if not weapon.area:
        cover = ["cover"] if "cover" in args else []
        ask = " ".join([*far, *cover, "lucky", "advantage"])
        known = [part.name for part in _known_shots(view, target)]
        # Only a marksman's row is worth a button for each part.
        if known and not actor.falls_short(actions.called_shot):
            for part in known:
                yield from shot(f"Called Shot: {part}", actions.called_shot, ask, part=part)
        else:
            yield from shot("Called Shot", actions.called_shot, f"part {ask}", part=next(iter(known), "Head"))
    yield from shot("Lucky Shot", actions.lucky_shot, " ".join([*where, "advantage"]), lucky=True)


def _regardless(actor: Sheet, label: str, move: Attack | targeted.Aim) -> Choice:
    """Its form lets the table say that the map is wrong."""
    args, hint = move.order().args, "out of sight"
    return Choice(form_button(label, type(move), args=args, character=actor.id, hint=hint, ask="in_sight"))


def handling(view: View, actor: Sheet, weapon: Weapon) -> Iterator[Choice]:
    if weapon.held and weapon.fired:
        left = f"{max(0, weapon.reload_after - weapon.fired)} left"
        yield from _offer(view, actor, untargeted.Reload(weapon=weapon.id), note=left)
    if weapon.two_handed or not weapon.held:
        swap = SetField(document=actor.id, path=f"weapons.{weapon.id}.held", value=not weapon.held)
        yield Choice(button("Stow" if weapon.held else "Take up", swap, style="quiet"))


def _offer(
    view: View, actor: Sheet, action: Action, label: str = "", *, asks: bool = False, note: str = ""
) -> Iterator[Choice]:
    """Nothing, if it would be refused. It opens a form if it has something to ask or a roll to show."""
    ap, label = action.ap(view.state, actor), label or action.caption
    if not allows(view, actor, action, "out_of_reach"):
        if isinstance(action, targeted.Aim) and allows(view, actor, action, "no_line_of_sight"):
            yield _regardless(actor, label, action)
        return
    risky, hint = action.falls_short(view.state, actor), dotted(costs.price_in_words(actor, ap), note)
    if asks or risky or action.test(view.state, actor):
        args, ask = action.model_dump(mode="json", exclude_unset=True), "" if asks else _NOTHING
        yield Choice(
            form_button(label, type(action), args=args, character=actor.id, hint=hint, ask=ask), risky
        )
    else:
        yield Choice(button(label, action, character=actor.id, hint=hint))


_ASKING = (
    attribute_rolls.Improvise,
    untargeted.UseObject,
    untargeted.Brace,
    untargeted.Hide,
    targeted.ForAnAlly,
)


def _by_attribute(view: View, actor: Sheet, target: Sheet | None) -> Iterator[Group]:
    options = view.state.one(FlareOptions)
    actions = [*_alone(view, actor), *_for_allies(view, actor, target)]
    actions += [(action, "") for action in _against(actor, target)] if target else []
    for attribute in (None, *ATTRIBUTES):
        choices: list[Choice] = []
        gaits: list[Gait] = []
        for action, label in actions:
            if action.rule(options).attribute == attribute:
                if isinstance(action, movement.Moving) and view.state.map:
                    gaits += _on_the_map(view, actor, action)
                elif isinstance(action, movement.Moving):
                    choices += _without_a_map(view, actor, action)
                elif isinstance(action, targeted.WithinReach):
                    choices += _within_reach(view, actor, action)
                else:
                    choices += _offer(view, actor, action, label, asks=isinstance(action, _ASKING))
        name = f"{attribute.capitalize()} {actor.score(attribute)}" if attribute else "Anyone"
        yield Group(name, tuple(choices), tuple(gaits))


def _on_the_map(view: View, actor: Sheet, action: movement.Moving) -> Iterator[Gait]:
    """Outside combat a token moves freely, so there is no Sprint."""
    assert view.state.map
    sprints = isinstance(action, movement.Sprint)
    if sprints and not view.game.ground.charges(view.state):
        return
    if view.state.map.place_of(actor.id) and allows(view, actor, action):
        price = costs.price_in_words(actor, action.ap(view.state, actor)) if sprints else ""
        risky = action.falls_short(view.state, actor)
        yield Gait(
            action.caption, "sprint" if sprints else "walk", actor.id, dotted(price, "on the map"), risky
        )


def _without_a_map(view: View, actor: Sheet, action: movement.Moving) -> Iterator[Choice]:
    fields = ["metres", "difficult", "crawling", "climbing"] if isinstance(action, movement.MoveAbout) else []
    if actor.has("grappling"):
        fields.append("keeps_hold")
    for choice in _offer(view, actor, action, asks=bool(fields)):
        yield replace(choice, control=replace(choice.control, ask=" ".join(fields))) if fields else choice


def _within_reach(view: View, actor: Sheet, action: targeted.WithinReach) -> Iterator[Choice]:
    """If the map says that it is too far, its form asks for the distance."""
    reach = view.state.one(FlareOptions).numbers.reach
    if (metres := metres_between(view.state, actor.id, action.target) or 0) > reach:
        return _offer(view, actor, action.but(distance=metres), asks=True, note="out of reach")
    return _offer(view, actor, action, note=f"within {reach} m")


def _alone(view: View, actor: Sheet) -> Iterator[tuple[Action, str]]:
    """Each with its label, where that is not the action's own name."""
    options = view.state.one(FlareOptions)
    yield movement.MoveAbout(metres=1), ""
    yield attribute_rolls.Improvise(dc=options.numbers.medium), ""
    yield untargeted.UseObject(), ""
    if not actor.has("braced"):
        yield untargeted.Brace(), ""
    yield movement.Sprint(), ""
    if not actor.is_hiding:
        yield untargeted.Hide(in_sight=True) if is_watched(view.state, actor) else untargeted.Hide(), ""
    if not actor.has("night_sight"):
        yield technique.Analyze(), "Night sight"
    for tag in actor.tags:
        if tag.condition in ("leg_hit", "arm_hit"):
            yield untargeted.Recover(tag=tag.id), f"Shake off the {tag.name.lower()}"
    for own in options.own_actions:
        yield untargeted.TakeOwnAction(action=own.id), own.name


def _for_allies(view: View, actor: Sheet, target: Sheet | None) -> Iterator[tuple[Action, str]]:
    side = [one.id for one in view.state.present(Sheet) if one != actor and one.is_enemy == actor.is_enemy]
    if side:
        ally = target.id if target and target.id in side else side[0]
        yield targeted.Assist(target=ally), ""
        yield targeted.Motivate(target=ally), ""


def _against(actor: Sheet, target: Sheet) -> Iterator[Action]:
    yield targeted.Taunt(target=target.id)
    yield targeted.Shove(target=target.id)
    yield targeted.Grapple(target=target.id)
    if not any(tag.condition == "aiming" and tag.other == target.id for tag in actor.tags):
        yield targeted.Aim(target=target.id)
    yield technique.HackInto(target=target.id)
    if isinstance(target, FlareNpc) and not target.analyzed:
        yield technique.Analyze(target=target.id)
    yield targeted.Distract(target=target.id)
