"""Declaring an attack."""

from collections.abc import Iterable
from typing import Annotated

from pydantic import Field

from rules.common.maps.seeing import require_line_of_sight
from rules.common.targeting import make_known
from rules.core.state import State
from rules.core.table import Table
from rules.core.view import View
from rules.games.flare_fall.actions import costs
from rules.games.flare_fall.actions.attribute_rolls import Net
from rules.games.flare_fall.actions.base import let_luck_lapse, not_sized_up, present
from rules.games.flare_fall.advantage import (
    Reason,
    net_advantage,
    reasons_in_words,
    shortfall,
    stated_advantage,
)
from rules.games.flare_fall.attacks.open_attack import OpenAttack, dice_of
from rules.games.flare_fall.attacks.reactions import ask_for_reactions
from rules.games.flare_fall.attacks.shots import called_test
from rules.games.flare_fall.damage import Cover, can_be_harmed, next_hp
from rules.games.flare_fall.options import ActionRule, FlareOptions
from rules.games.flare_fall.positions import Metres, cover_of, metres_between, require_reach
from rules.games.flare_fall.rolls import RollEvent, Test
from rules.games.flare_fall.scene import FlareScene
from rules.games.flare_fall.sheet import Sheet, Weapon
from rules.games.flare_fall.sight import InSight, victims_of
from rules.ui.cards import Card, Line, Who
from rules.ui.controls import Preview
from rules.values import limits
from rules.values.audience import KNOWN, PUBLIC
from rules.values.model import Edit, Id, Phrase
from rules.values.refusal import Refusal
from rules.values.words import dotted, listed

Ids = Annotated[tuple[Id, ...], Field(max_length=limits.COMBATANTS)]
_PART = Edit(
    "Called Shot at", help="If it misses, the attack deals nothing.", presets=("Head", "Arms", "Legs")
)


class Declared(RollEvent):
    kind = "attack"

    who: Annotated[Who, PUBLIC]
    attack: Annotated[str, PUBLIC]
    weapon: Annotated[str, PUBLIC]
    targets: Annotated[str, PUBLIC]

    def sentence(self) -> str:
        return f"{self.who.name} attacks {self.targets} with {self.weapon}."

    def draw(self, card: Card) -> Card:
        return Card(
            look="roll", who=self.who, title=self.weapon, outcome="Attack", detail=f"on {self.targets}"
        )


def _bystanders(view: View) -> Iterable[tuple[str, str]]:
    return [(sheet.id, sheet.name) for sheet in view.state.present(Sheet)]


class Attack(costs.Priced):
    """Attack with a held weapon. `part` makes it a Called Shot. `near` lists those close enough to react."""

    slug = "attack"
    caption = "Attack"
    rolls = True

    target: Id
    weapon: Id
    also: Annotated[Ids, Edit("In the area", choices=_bystanders)] = ()
    # `also` lists everyone who is hit, so a target that it leaves out is spared.
    all_listed: bool = False
    part: Annotated[Phrase, _PART] = ""
    distance: Annotated[Metres | None, Edit("Metres away", help="Optional.")] = None
    cover: Annotated[Cover, Edit("Cover")] = "none"
    in_sight: InSight = False
    lucky: Annotated[bool, Edit("Lucky Shot", help="A Luck contest. The loser fumbles.")] = False
    advantage: Net = 0
    hold: Annotated[bool, Edit("Hold it for reactions", gm_only=True, rare=True)] = False
    near: Ids | None = None
    # A fumble has forced it.
    fumbled: bool = False

    def _weapon(self, attacker: Sheet) -> Weapon:
        for weapon in attacker.weapons:
            if weapon.id == self.weapon:
                return weapon
        raise Refusal("not_found", f"{attacker.name} has no such weapon.")

    def with_all_listed(self) -> "Attack":
        """For a form in which the target is ticked like the others."""
        return self.but(also=(self.target, *self.also), all_listed=True)

    def _as_listed(self, state: State, attacker: Sheet) -> "Attack":
        if not self.also:
            raise Refusal("invalid", "Choose who is hit.", field="also")
        # The target stays if it can, and the attacker is the last choice.
        target, *also = sorted(self.also, key=lambda id: (id != self.target, id == attacker.id))
        attack = self.but(target=target, also=tuple(also), all_listed=False)
        if target != self.target and self.distance == metres_between(state, attacker.id, self.target):
            return attack.but(distance=None)
        return attack

    def as_measured(self, state: State, attacker: Sheet) -> "Attack":
        """With the map's distance and cover, wherever the table has stated none."""
        measured: dict[str, object] = {}
        if self.distance is None and (metres := metres_between(state, attacker.id, self.target)) is not None:
            measured["distance"] = metres
        cover = "none" if self._weapon(attacker).melee else cover_of(state, self.target, attacker.id)
        if cover != "none" and "cover" not in self.model_fields_set:
            measured["cover"] = cover
        return self.but(**measured)

    def _rules(self, state: State) -> list[ActionRule]:
        actions = state.one(FlareOptions).actions
        rules = [actions.attack]
        if self.part:
            rules.append(actions.called_shot)
        if self.lucky:
            rules.append(actions.lucky_shot)
        return rules

    def ap(self, state: State, weapon: Weapon) -> int:
        return weapon.ap + sum(rule.ap for rule in self._rules(state))

    def _opened(self, id: str, attacker: Sheet) -> OpenAttack:
        weapon = self._weapon(attacker)
        reasons = stated_advantage(self.advantage)
        if not weapon.melee and 0 < weapon.range < (self.distance or 0):
            reasons.append(Reason(-1, f"beyond {weapon.range} m"))
        if self.fumbled:
            reasons.append(Reason(1, "Fumble"))
        return OpenAttack(
            id=id,
            character=attacker.id,
            targets=tuple(dict.fromkeys((self.target, *self.also))),
            weapon=weapon,
            cover="none" if weapon.melee else self.cover,
            circumstances=tuple((reason.sign, reason.name) for reason in reasons),
            lucky=self.lucky,
            part=self.part,
        )

    def _as_declared(self, id: str, state: State, attacker: Sheet) -> OpenAttack:
        """Unless the table has stated a cover, each of the others in the area has its own."""
        attack = self.as_measured(state, attacker)._opened(id, attacker)
        if not state.map or self._weapon(attacker).melee or "cover" in self.model_fields_set:
            return attack
        return attack.but(
            covers=tuple((one, cover_of(state, one, attacker.id)) for one in attack.targets[1:])
        )

    def chances(self, view: View, attacker: Sheet) -> dict[str, str]:
        """For each target whose numbers are known, the chance that it loses HP."""
        attack, state = self._as_declared("-", view.state, attacker), view.state
        dice, net = dice_of(attacker, self._weapon(attacker)), net_advantage(attack.reasons(state))
        targets = (state.needed(Sheet, id) for id in attack.targets)
        known = (target for target in targets if view.knows(target, KNOWN) and can_be_harmed(target))
        return {one.id: next_hp(state, one, attack.cover_for(one.id), dice, net)[1] for one in known}

    def preview(self, view: View) -> Preview | None:
        state, attacker, target = view.state, view.character, view.state.get(Sheet, self.target)
        if not (isinstance(attacker, Sheet) and target):
            return None
        if self.all_listed:
            return self._as_listed(state, attacker).preview(view)
        attack = self._as_declared("-", state, attacker)
        weapon, options = self._weapon(attacker), state.one(FlareOptions)
        reasons, dice, hint = attack.reasons(state), dice_of(attacker, weapon), ""
        lines = {
            "Damage": f"{dice}, for {costs.price_in_words(attacker, self.ap(state, weapon))}",
            **reasons_in_words(reasons),
        }
        if view.knows(target, KNOWN) and can_be_harmed(target):
            need, hint = next_hp(state, target, attack.cover, dice, net_advantage(reasons))
            lines["Next HP"] = f"needs {need} damage" + (f" on {target.name}" if self.also else "")
        rule = options.actions.attack
        if rule.attribute and shortfall(attacker, rule):
            lines["Roll first"] = Test.of(attacker, rule.attribute, options.numbers.attempt_dc).prospect
        if self.lucky and view.knows(target, KNOWN):
            test = Test.contest(
                options,
                ((attacker, "luck"), (target, "luck")),
                *shortfall(attacker, options.actions.lucky_shot),
            )
            lines["Lucky Shot"] = test.prospect
        elif self.lucky:
            lines["Chance"] = not_sized_up(target)
        if self.part:
            test = called_test(
                state,
                attacker,
                target,
                self.part,
                *reasons,
                *shortfall(attacker, options.actions.called_shot),
            )
            # The chance of the damage alone would overstate it.
            lines["Called Shot"], hint = test.prospect, ""
        return Preview(hint, tuple(Line(label=label, text=text) for label, text in lines.items() if text))

    def _allow(self, table: Table, attacker: Sheet, weapon: Weapon, targets: list[Sheet]) -> None:
        if (self.hold or self.fumbled) and not table.has_gm_word:
            raise Refusal("forbidden", "Only a GM can do that.")
        if not self.fumbled:
            costs.require_turn(table, attacker)
            table.require(
                targets[0] != attacker, "self_attack", "An attack needs someone else as its target."
            )
        table.require(weapon.held, "not_held", f"{attacker.name} is not holding {weapon.name}.")
        table.require(not weapon.empty, "empty", f"{weapon.name} needs a Reload.")
        table.require(
            weapon.area or len(targets) == 1, "one_target", "Only an Area of Effect weapon hits several."
        )
        table.require(
            weapon.area or not targets[0].has("hidden"), "target_hidden", f"{targets[0].name} is hidden."
        )
        if not (self.in_sight or self.fumbled or self._is_in_the_template(table.state, attacker, weapon)):
            require_line_of_sight(table, attacker, targets[0])
        if weapon.melee:
            require_reach(table, self.distance or 0)
        if self.part:
            table.require(
                not weapon.area, "area_shot", "A Called Shot cannot be made with an Area of Effect weapon."
            )
            table.require(
                self.cover == "none", "covered", "A Called Shot needs a target that is not behind cover."
            )

    def _is_in_the_template(self, state: State, attacker: Sheet, weapon: Weapon) -> bool:
        """A blast reaches round a corner from a place that the attacker can see."""
        return weapon.area and self.target in victims_of(state, attacker, weapon)

    def _targets(self, table: Table) -> list[Sheet]:
        return [present(table, id) for id in dict.fromkeys((self.target, *self.also))]

    def check(self, table: Table) -> None:
        attacker = table.actor(Sheet)
        weapon = self._weapon(attacker)
        self.as_measured(table.state, attacker)._allow(table, attacker, weapon, self._targets(table))
        if not self.fumbled:
            costs.require_funds(table, self.ap(table.state, weapon))

    def _is_of_the_moment(self, state: State) -> bool:
        """Who was in sight, or in a shape on the map, may not be by the next attack."""
        return self.in_sight or bool(self.also and state.map and state.map.templates)

    def _is_repeatable(self, state: State) -> bool:
        """A distance or cover that was stated would stand in for the map's, wherever people are by then."""
        return not (
            self.fumbled
            or self._is_of_the_moment(state)
            or (state.map and self.model_fields_set & {"distance", "cover"})
        )

    def _is_revealed_late(self, table: Table, attacker: Sheet) -> bool:
        """Whether it was rolled blind in the attacker's own turn, and that turn has ended."""
        past = table.sources.past.recalled
        if self.fumbled or past is None or not table.sources.past.revealing:
            return False
        return "not_your_turn" not in past.core.overrule and not costs.is_free_to_act(table.state, attacker)

    def play(self, table: Table) -> None:
        if self.all_listed:
            self._as_listed(table.state, table.actor(Sheet)).play(table)
            return
        self.check(table)
        weapon, targets = self._weapon(table.actor(Sheet)), self._targets(table)
        costs.pay(table, self.ap(table.state, weapon), on_credit=self.fumbled)
        attacker = table.actor(Sheet)
        fired = weapon.but(fired=weapon.fired + 1) if weapon.reload_after else weapon
        table.put(
            attacker.but(weapons=tuple(fired if one.id == weapon.id else one for one in attacker.weapons))
        )
        plain, *shots = self._rules(table.state)
        loud = (plain.loud and not weapon.covert) or any(shot.loud for shot in shots)
        news = costs.make_noise(table) if loud else ""
        make_known(table, *targets)
        self._declare(table, attacker, weapon, targets)
        costs.tell(table, news)

    def _declare(self, table: Table, attacker: Sheet, weapon: Weapon, targets: list[Sheet]) -> None:
        audience = table.audience
        for target in targets:
            audience = audience.within(table.aware_of(target))
        # What the map would have said anyway is left out, to be measured afresh.
        usual = Attack(target=self.target, weapon=self.weapon).as_measured(table.state, attacker)
        stated = {
            name for name in ("also", "distance", "cover") if getattr(self, name) != getattr(usual, name)
        }
        again = Attack(**self.model_dump(include={"target", "weapon", *stated}, exclude_unset=True))
        attack = self._as_declared(table.new_id(), table.state, attacker)
        attack = attack.but(
            seat=table.seat.id,
            audience=audience,
            once=not self._is_repeatable(table.state),
            real_dice=table.dice.typed,
        )
        if self._is_revealed_late(table, attacker):
            attack = attack.but(late=True, revealed_late=True)
        if not self.fumbled:
            short = shortfall(attacker, table.state.one(FlareOptions).actions.attack)
            attack = attack.but(
                again=None if short or self._is_of_the_moment(table.state) else again.order(),
                below_threshold=bool(short),
            )
        scene = table.state.current(FlareScene)
        held = self.hold or scene.holding
        waits = (scene.round or held) and ask_for_reactions(table, attack, self.near, held=held)
        if waits or attack.step:
            title = dotted(
                weapon.name, "Called Shot" if self.part else "", "Lucky Shot" if self.lucky else ""
            )
            event = Declared(
                who=table.who, attack=attack.id, weapon=title, targets=listed(one.name for one in targets)
            )
            table.emit(event.but(once=attack.once), card=attack.id, to=audience)
        attack.carry_on(table)
        let_luck_lapse(table, attacker.id, audience)
