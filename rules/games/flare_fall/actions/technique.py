"""Analyze and Hack: the only ways that an NPC's Called Shots and hacks reach the players."""

from typing import Annotated

from rules.common.maps.seeing import require_line_of_sight
from rules.core.events import Remark
from rules.core.moves import Move
from rules.core.prompts import Prompt
from rules.core.state import State
from rules.core.table import Table
from rules.core.view import View
from rules.games.flare_fall.actions.base import Action, OpenAction, present
from rules.games.flare_fall.actions.targeted import WithinReach, require_focus, require_sight
from rules.games.flare_fall.advantage import Reason
from rules.games.flare_fall.conditions import afflict
from rules.games.flare_fall.options import FlareOptions
from rules.games.flare_fall.rolls import Test
from rules.games.flare_fall.scene import Owed
from rules.games.flare_fall.sheet import FlareNpc, Hack, Sheet
from rules.games.flare_fall.tags import Tag
from rules.ui.controls import Preview
from rules.values.audience import KNOWN, PUBLIC
from rules.values.model import Id
from rules.values.refusal import Refusal
from rules.values.words import dotted


class Analyze(Action):
    """Learn a target's Called Shots and hacks. With no target, see in darkness and fog while focused."""

    slug = "analyze"
    caption = "Analyze"

    target: Id | None = None

    def others(self, state: State) -> list[Sheet]:
        return [sheet for sheet in state.present(Sheet) if sheet.id == self.target]

    def title(self, state: State) -> str:
        return dotted(self.caption, *(other.name for other in self.others(state)))

    def allow(self, table: Table, actor: Sheet) -> None:
        if self.target:
            require_sight(table, target := present(table, self.target))
            require_line_of_sight(table, actor, target)
        else:
            require_focus(table, actor)

    def take_effect(self, table: Table, actor: Sheet, roll: OpenAction) -> str:
        if self.target is None:
            table.put(
                actor.tagged(tag := Tag(id=table.new_id(), name="Night sight", condition="night_sight"))
            )
            return f"{tag.meaning}, while focused."
        npc = table.state.get(FlareNpc, self.target)
        # What an enemy learns is not the players' to know.
        if npc is None or actor.is_enemy:
            return "Its Called Shots are known."
        table.put(npc.but(analyzed=True, learned_of=npc.id))
        shots = ", ".join(f"{shot.name} (DC {shot.dc})" for shot in npc.called_shots) or "none"
        hacks = ", ".join(f"{hack.name} (tier {hack.tier})" for hack in npc.hacks)
        numbers = "" if npc.secret else f"HP {npc.hp.current} of {npc.hp.maximum}, threshold {npc.threshold}"
        return ". ".join(filter(None, (numbers, f"Called Shots: {shots}", hacks and f"Hacks: {hacks}"))) + "."


class HackInto(WithinReach):
    """Technique against the hack DC of a robot or device within reach; then choose one of its hacks."""

    slug = "hack"
    caption = "Hack"

    def allow(self, table: Table, actor: Sheet) -> None:
        super().allow(table, actor)
        target = present(table, self.target)
        electronic = isinstance(target, FlareNpc) and target.electronic
        table.require(electronic, "not_electronic", "Only a robot or a device can be hacked.")

    def own_test(self, state: State, actor: Sheet, *reasons: Reason) -> Test:
        npc = state.get(FlareNpc, self.target)
        dc = state.one(FlareOptions).numbers.hack_dc if npc is None or npc.hack_dc is None else npc.hack_dc
        return Test.of(actor, "technique", dc, *reasons)

    def preview(self, view: View) -> Preview | None:
        known = all(view.knows(other, KNOWN) for other in self.others(view.state))
        return super().preview(view) if known else None

    def affect(self, table: Table, actor: Sheet, target: Sheet, roll: OpenAction) -> str:
        hacks = target.hacks if isinstance(target, FlareNpc) else ()
        usable = [hack for hack in hacks if hack.tier <= actor.hack_tier]
        if not (usable and isinstance(target, FlareNpc)):
            return f"{actor.name} is in, but it has no hack of a tier that they can use."
        if not actor.is_enemy:
            table.put(target.but(hacked_tier=max(target.hacked_tier, actor.hack_tier), learned_of=target.id))
        choice = HackChoice(
            id=table.new_id(), card=roll.id, character=actor.id, target=target.id, tier=actor.hack_tier
        )
        table.put(choice.but(audience=roll.audience))
        return f"{actor.name} is in."


class HackChoice(Prompt, Owed):
    kind = "hack_choice"

    target: Annotated[Id, PUBLIC]
    tier: Annotated[int, PUBLIC]

    def debt(self, state: State) -> str:
        return "The choice of a hack"

    def hacks(self, state: State) -> list[Hack]:
        npc = state.get(FlareNpc, self.target)
        return [hack for hack in (npc.hacks or npc.known_hacks if npc else ()) if hack.tier <= self.tier]


class ChooseHack(Move):
    """Choose what a successful Hack does."""

    slug = "choose_hack"
    caption = "Choose a hack"

    prompt: Id
    hack: Id | None = None

    def play(self, table: Table) -> None:
        choice = table.owed(HackChoice, self.prompt)
        hack = next((hack for hack in choice.hacks(table.state) if hack.id == self.hack), None)
        if self.hack and hack is None:
            raise Refusal("not_found", "That is not one of the hacks on offer.")
        table.close(choice)
        afflict(table, choice.target, hack.condition if hack else "none")
        table.follow_up(choice, Remark(label="Hack", text=dotted(hack.name, hack.effect) if hack else "None"))
