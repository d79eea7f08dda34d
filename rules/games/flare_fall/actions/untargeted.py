"""Actions with no target and no roll of their own."""

from typing import Annotated

from pydantic import Field

from rules.core.state import State
from rules.core.table import Table
from rules.games.flare_fall.actions.base import Action, OpenAction
from rules.games.flare_fall.options import ActionRule, FlareOptions, OwnAction, Small
from rules.games.flare_fall.positions import Metres, require_reach
from rules.games.flare_fall.scene import FlareScene
from rules.games.flare_fall.sheet import FlareNpc, Sheet
from rules.games.flare_fall.sight import is_watched
from rules.games.flare_fall.tags import Tag
from rules.values.model import Edit, Id, Phrase
from rules.values.refusal import Refusal
from rules.values.words import dotted


class UseObject(Action):
    """Use something held or in reach. Not while holding a two-handed weapon."""

    slug = "use_object"
    caption = "Use an Object"

    words: Annotated[Phrase, Edit("What", help="Optional, if you have said it aloud.")] = ""
    distance: Metres = 0

    def title(self, state: State) -> str:
        return dotted(self.caption, self.words)

    def allow(self, table: Table, actor: Sheet) -> None:
        full = any(weapon.held and weapon.two_handed for weapon in actor.weapons)
        table.require(not full, "hands_full", "An object cannot be used while holding a two-handed weapon.")
        require_reach(table, self.distance)

    def take_effect(self, table: Table, actor: Sheet, roll: OpenAction) -> str:
        return ""


class Reload(Action):
    """Reload a weapon."""

    slug = "reload"
    caption = "Reload"

    weapon: Id

    def allow(self, table: Table, actor: Sheet) -> None:
        if not any(weapon.id == self.weapon and weapon.fired for weapon in actor.weapons):
            raise Refusal("loaded", "That weapon needs no Reload.")

    def take_effect(self, table: Table, actor: Sheet, roll: OpenAction) -> str:
        table.put(
            actor.but(weapons=tuple(w.but(fired=0) if w.id == self.weapon else w for w in actor.weapons))
        )
        return "Loaded."


class Brace(Action):
    """Raise the damage threshold until the next turn starts, by at most Vigor and once a turn."""

    slug = "brace"
    caption = "Brace"

    points: Annotated[
        Small, Field(ge=1), Edit("Raise the threshold by", presets=("1", "2", "3", "4", "5"))
    ] = 1

    def ap(self, state: State, actor: Sheet) -> int:
        return self.points * super().ap(state, actor)

    def allow(self, table: Table, actor: Sheet) -> None:
        in_combat = table.state.current(FlareScene).round
        table.require(not (in_combat and actor.has("braced")), "braced", "Brace can be used once a turn.")
        table.require(
            self.points <= actor.attributes.vigor,
            "too_much",
            f"Brace adds at most Vigor, which is {actor.attributes.vigor}.",
        )

    def take_effect(self, table: Table, actor: Sheet, roll: OpenAction) -> str:
        tag = Tag(
            id=table.new_id(),
            name=f"Braced +{self.points}",
            condition="braced",
            amount=self.points,
            until="turn_start",
        )
        table.put(actor.without("braced").tagged(tag))
        return f"Damage threshold +{self.points} until the next turn starts."


class Hide(Action):
    """Hide, provided that no enemy has you `in_sight`. The AP go either way. Left out, a map's walls say."""

    slug = "hide"
    caption = "Hide"

    in_sight: Annotated[bool, Edit("An enemy has me in sight")] = False

    def is_repeatable(self, state: State) -> bool:
        return not (state.map and "in_sight" in self.model_fields_set)

    def take_effect(self, table: Table, actor: Sheet, roll: OpenAction) -> str:
        if self.in_sight if "in_sight" in self.model_fields_set else is_watched(table.state, actor):
            return "An enemy is watching, so it comes to nothing."
        tag = Tag(id=table.new_id(), name="Hidden", condition="hidden")
        table.put(
            actor.but(hidden=True) if isinstance(actor, FlareNpc) and actor.enemy else actor.tagged(tag)
        )
        return "Hidden, until a loud action."


class Recover(Action):
    """Spend AP to end a leg or arm hit."""

    slug = "recover"
    caption = "Shake it off"

    tag: Id

    def rule(self, options: FlareOptions) -> ActionRule:
        return ActionRule(ap=options.numbers.recovery)

    def allow(self, table: Table, actor: Sheet) -> None:
        if not any(tag.id == self.tag and tag.condition in ("leg_hit", "arm_hit") for tag in actor.tags):
            raise Refusal("not_found", "There is no such leg or arm hit.")

    def take_effect(self, table: Table, actor: Sheet, roll: OpenAction) -> str:
        table.put(actor.but(tags=tuple(tag for tag in actor.tags if tag.id != self.tag)))
        return "The hit no longer hinders them."


class TakeOwnAction(Action):
    """Take one of the actions that the GM has added to the campaign."""

    slug = "own_action"
    caption = "Action"

    action: Id

    def rule(self, options: FlareOptions) -> OwnAction:
        gone = OwnAction(id=self.action, name="An action that has been removed")
        return next((action for action in options.own_actions if action.id == self.action), gone)

    def title(self, state: State) -> str:
        return self.rule(state.one(FlareOptions)).name

    def allow(self, table: Table, actor: Sheet) -> None:
        options = table.state.one(FlareOptions)
        if self.rule(options) not in options.own_actions:
            raise Refusal("not_found", "This campaign has no such action.")

    def take_effect(self, table: Table, actor: Sheet, roll: OpenAction) -> str:
        return self.rule(table.state.one(FlareOptions)).description
