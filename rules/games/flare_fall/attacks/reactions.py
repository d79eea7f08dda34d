"""The reactions that an attack waits for: Sidestep and Interpose."""

from typing import Annotated

from rules.common.maps.moving import put_token
from rules.common.targeting import make_known
from rules.core.characters import Pc
from rules.core.events import Remark
from rules.core.moves import Move
from rules.core.state import State
from rules.core.table import Table
from rules.games.flare_fall.actions import costs
from rules.games.flare_fall.actions.base import Action, OpenAction
from rules.games.flare_fall.actions.movement import KeepsHold, break_holds, require_mobile
from rules.games.flare_fall.advantage import Reason
from rules.games.flare_fall.attacks.open_attack import OpenAttack, Waiting
from rules.games.flare_fall.options import Attribute, FlareOptions
from rules.games.flare_fall.positions import Metres, too_far_to_interpose, way_in_between
from rules.games.flare_fall.rolls import Test
from rules.games.flare_fall.scene import FlareScene
from rules.games.flare_fall.sheet import FlareNpc, Sheet
from rules.values.audience import Audience
from rules.values.model import Edit, Id
from rules.values.refusal import Refusal

SIDESTEPPED = (-1, "Sidestep")


class InAnAttack(Action):
    """A roll that an attack waits for."""

    attack: Id

    def parties(self, state: State) -> tuple[Sheet | None, list[Sheet]]:
        attack = state.get(OpenAttack, self.attack)
        return attack.parties(state) if attack else (None, [])

    def audience(self, table: Table) -> Audience:
        """Whoever saw the attack, and nobody else."""
        audience = table.state.needed(OpenAttack, self.attack).audience
        for party in (table.actor(Sheet), *self.others(table.state)):
            audience = audience.within(table.aware_of(party))
        return audience

    def contest_with(self, state: State, actor: Sheet, attribute: Attribute, *reasons: Reason) -> Test | None:
        other = next(iter(self.others(state)), None)
        if other is None:
            return None
        return Test.contest(state.one(FlareOptions), ((actor, attribute), (other, attribute)), *reasons)

    def change(
        self, table: Table, attack: OpenAttack, roll: OpenAction, *, works: bool
    ) -> tuple[OpenAttack | None, str]:
        """The attack as it goes on, or None if it is over; and what happened, in words."""
        raise NotImplementedError

    def conclude(self, table: Table, roll: OpenAction, *, works: bool, dice_at_hand: bool) -> None:
        if (attack := table.state.get(OpenAttack, self.attack)) is None:
            return
        changed, text = self.change(table, attack, roll, works=works)
        table.emit(Remark(label="Effect", text=text), card=roll.id, to=roll.audience)
        if changed is None:
            table.close(attack)
        elif dice_at_hand:
            self.afterwards(table, changed, roll, works=works)
        else:
            changed.carry_on(table, dice_at_hand=False)

    def afterwards(self, table: Table, attack: OpenAttack, roll: OpenAction, *, works: bool) -> None:
        attack.carry_on(table)


class Reaction(InAnAttack):
    is_reaction = True
    # It belongs to the attack's command, and cannot be repeated or made blind by itself.
    rolls = False

    def _prompts(self, state: State, actor: Sheet) -> list["ReactionPrompt"]:
        return [p for p in state.all(ReactionPrompt) if p.card == self.attack and p.character == actor.id]

    def allow(self, table: Table, actor: Sheet) -> None:
        attack = table.state.get(OpenAttack, self.attack)
        if not (attack and table.state.sees(table.seat, attack.id) and self._prompts(table.state, actor)):
            raise Refusal("settled", f"That attack is no longer waiting for {actor.name}.")
        if reaction_of(table.state, attack, actor) is not type(self):
            raise Refusal(
                "wrong_reaction", "Sidestep is for the one attacked, and Interpose for their allies."
            )
        require_mobile(table, actor)

    def attempt(self, table: Table) -> None:
        table.remove(*self._prompts(table.state, table.actor(Sheet)))
        super().attempt(table)

    def questions(self, state: State, actor: Sheet) -> dict[str, object]:
        """The arguments that its form asks for, with what each starts as."""
        return {}


class Sidestep(Reaction):
    """When attacked, win a Speed contest and the attack has disadvantage."""

    slug = "sidestep"
    caption = "Sidestep"

    def others(self, state: State) -> list[Sheet]:
        return list(filter(None, self.parties(state)[:1]))

    def own_test(self, state: State, actor: Sheet, *reasons: Reason) -> Test | None:
        return self.contest_with(state, actor, "speed", *reasons)

    def change(
        self, table: Table, attack: OpenAttack, roll: OpenAction, *, works: bool
    ) -> tuple[OpenAttack, str]:
        if not works:
            return attack, "The Sidestep fails."
        circumstances = (*attack.circumstances, SIDESTEPPED)
        return attack.but(circumstances=circumstances), "The attack has disadvantage."


class Interpose(Reaction):
    """When an ally is attacked and a short move puts you in between, go there and become the target."""

    slug = "interpose"
    caption = "Interpose"

    distance: Annotated[Metres, Edit("Metres to get in between")] = 2
    keeps_hold: KeepsHold = False

    def _metres(self, state: State, actor: Sheet) -> float:
        """As stated, or else by the map. Whoever the attack waits for has been found close enough."""
        if "distance" in self.model_fields_set:
            return self.distance
        if not any(prompt.optional for prompt in self._prompts(state, actor)):
            return 0
        attack = state.needed(OpenAttack, self.attack)
        ally = _ward(state, attack, actor)
        way = way_in_between(state, actor.id, attack.character, ally.id) if ally else None
        return way[1] if way else self.distance

    def questions(self, state: State, actor: Sheet) -> dict[str, object]:
        asked: dict[str, object] = {}
        if any(prompt.optional for prompt in self._prompts(state, actor)):
            asked["distance"] = self._metres(state, actor)
        if actor.has("grappling") and not state.map:
            asked["keeps_hold"] = False
        return asked

    def allow(self, table: Table, actor: Sheet) -> None:
        super().allow(table, actor)
        most = table.state.one(FlareOptions).numbers.interpose_metres
        too_far = f"Interpose needs you within {most} m of getting in between."
        table.require(self._metres(table.state, actor) <= most, "too_far", too_far)

    def change(
        self, table: Table, attack: OpenAttack, roll: OpenAction, *, works: bool
    ) -> tuple[OpenAttack, str]:
        actor = table.actor(Sheet)
        ally = _ward(table.state, attack, actor)
        if not (works and ally):
            return attack, "Too late to get in between."
        if way := way_in_between(table.state, actor.id, attack.character, ally.id):
            put_token(table, actor.id, way[0])
        elif self.distance and not self.keeps_hold:
            break_holds(table, actor.id)
        actor = table.actor(Sheet)
        # One shield is enough, and the ally no longer needs to dodge.
        others = (p for p in table.state.all(ReactionPrompt) if p.card == attack.id)
        table.remove(*(p for p in others if p.character == ally.id or p.character not in attack.targets))
        make_known(table, actor)
        targets = tuple(actor.id if id == ally.id else id for id in attack.targets)
        # The ally's cover and Sidestep do nothing for the one who steps in.
        kept = tuple(one for one in attack.circumstances if one != SIDESTEPPED or len(targets) > 1)
        attack = attack.but(targets=targets, cover="none", circumstances=kept)
        return attack, f"{actor.name} becomes the target in place of {ally.name}."


def reaction_of(state: State, attack: OpenAttack, sheet: Sheet) -> type[Sidestep | Interpose] | None:
    if sheet.id in (attack.character, state.current(FlareScene).active) or sheet.has("restrained"):
        return None
    if sheet.id in attack.targets:
        return Sidestep
    return Interpose if _ward(state, attack, sheet) else None


def _ward(state: State, attack: OpenAttack, sheet: Sheet) -> Sheet | None:
    """The target for whom the character would Interpose."""
    return next((one for one in attack.parties(state)[1] if one.is_enemy == sheet.is_enemy), None)


def _is_cut_off(state: State, attack: OpenAttack, sheet: Sheet) -> bool:
    """Whether the map puts them too far off to Interpose."""
    ward = None if sheet.id in attack.targets else _ward(state, attack, sheet)
    return ward is not None and too_far_to_interpose(state, sheet, attack.character, ward)


def _is_alert(state: State, attack: OpenAttack, sheet: Sheet) -> bool:
    """Nobody reacts to what they cannot see, and waiting for a hidden NPC would give it away."""
    if isinstance(sheet, FlareNpc) and (sheet.hidden or not sheet.actions):
        return False
    attacker = state.get(FlareNpc, attack.character)
    return not (attacker and attacker.hidden) and all(map(attack.audience.includes, state.players_of(sheet)))


def _dodgers(state: State, attack: OpenAttack, prompts: list[Waiting]) -> list[Sheet]:
    """Those who are offered a Sidestep."""
    return [state.needed(Sheet, one.character) for one in prompts if one.character in attack.targets]


def ask_for_reactions(table: Table, attack: OpenAttack, near: tuple[str, ...] | None, *, held: bool) -> bool:
    """It waits for those who meet a threshold, have the AP and are near. Other players may volunteer."""
    state, prompts = table.state, list[Waiting]()
    for sheet in state.present(Sheet):
        kind = reaction_of(state, attack, sheet)
        if kind is None or not _is_alert(state, attack, sheet):
            continue
        reaction, cut_off = kind(attack=attack.id), near is None and _is_cut_off(state, attack, sheet)
        if costs.can_pay(state, sheet, reaction.ap(state, sheet)) and (held or not cut_off):
            close = not cut_off if near is None else sheet.id in (*near, *attack.targets)
            due = close and not reaction.falls_short(state, sheet)
            if due or isinstance(sheet, Pc) or held:
                prompt = ReactionPrompt if due else Volunteer
                prompts.append(
                    prompt(id=table.new_id(), card=attack.id, character=sheet.id, audience=attack.audience)
                )
    if held:
        prompts.append(Held(id=table.new_id(), card=attack.id, audience=attack.audience))
    waits = any(not prompt.optional for prompt in prompts)
    if waits:
        table.put(*prompts)
        if attack.audience.everyone and any(isinstance(one, Pc) for one in _dodgers(state, attack, prompts)):
            # They are shown the DC before they choose, and it comes from the attacker's Speed.
            make_known(table, state.get(Sheet, attack.character))
    return waits


class LetPass(Move):
    """Do not react to an attack."""

    slug = "let_pass"
    caption = "No reaction"

    prompt: Id

    def play(self, table: Table) -> None:
        prompt = table.owed(ReactionPrompt, self.prompt)
        table.close(prompt)
        table.follow_up(prompt, Remark(label=table.find(Sheet, prompt.character).name, text="No reaction"))
        table.state.needed(OpenAttack, prompt.card).carry_on(table)


class ReactionPrompt(Waiting):
    kind = "reaction"


class Volunteer(ReactionPrompt):
    kind = "volunteer"
    optional = True


class Held(Waiting):
    kind = "held_attack"
    for_gm = True
