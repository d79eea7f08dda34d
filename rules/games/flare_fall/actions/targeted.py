"""Actions aimed at another character."""

from collections.abc import Iterable
from typing import Annotated, ClassVar

from rules.common.maps.moving import put_token
from rules.common.maps.seeing import require_line_of_sight
from rules.core.state import State
from rules.core.table import Table
from rules.core.view import View
from rules.games.flare_fall.actions import costs
from rules.games.flare_fall.actions.base import Action, OpenAction, present
from rules.games.flare_fall.advantage import Reason
from rules.games.flare_fall.options import Attribute, FlareOptions
from rules.games.flare_fall.positions import Metres, metres_between, require_reach
from rules.games.flare_fall.rolls import Test
from rules.games.flare_fall.sheet import FlareNpc, Sheet
from rules.games.flare_fall.sight import InSight
from rules.games.flare_fall.tags import Tag, TagRule
from rules.maps.geometry import pushed
from rules.maps.units import whole
from rules.values.model import Edit, Id
from rules.values.refusal import Refusal
from rules.values.words import counted, dotted

DISTANCE = Edit("Metres away")


def allies(view: View) -> Iterable[tuple[str, str]]:
    me = view.character
    side = (
        other
        for other in view.state.present(Sheet)
        if isinstance(me, Sheet) and other.is_enemy == me.is_enemy
    )
    return [(other.id, other.name) for other in side if other != me]


class Targeted(Action):
    # For a contest: the actor's attribute, and those of which the target uses their best.
    contest: ClassVar[tuple[Attribute, ...]] = ()

    target: Id

    def others(self, state: State) -> list[Sheet]:
        return [sheet for sheet in state.present(Sheet) if sheet.id == self.target]

    def title(self, state: State) -> str:
        return dotted(self.caption, *(other.name for other in self.others(state)))

    def allow(self, table: Table, actor: Sheet) -> None:
        if present(table, self.target) == actor:
            raise Refusal("invalid", f"{self.caption} needs someone else as its target.", field="target")

    def own_test(self, state: State, actor: Sheet, *reasons: Reason) -> Test | None:
        target = next(iter(self.others(state)), None)
        if not (self.contest and target):
            return None
        mine, *theirs = self.contest
        return Test.contest(
            state.one(FlareOptions), ((actor, mine), (target, max(theirs, key=target.score))), *reasons
        )

    def take_effect(self, table: Table, actor: Sheet, roll: OpenAction) -> str:
        target = next(iter(self.others(table.state)), None)
        return self.affect(table, actor, target, roll) if target else "The target has gone."

    def affect(self, table: Table, actor: Sheet, target: Sheet, roll: OpenAction) -> str:
        raise NotImplementedError


def _give(table: Table, target: Sheet, name: str, rule: TagRule, **details: str) -> str:
    tag = Tag.model_validate({"id": table.new_id(), "name": name, **rule.model_dump(), **details})
    table.put(target.tagged(tag))
    return f"{target.name} is {name}. {tag.meaning}."


class Taunt(Targeted):
    """Vigor against Presence: until your next turn, the target has disadvantage on attacks at anyone else."""

    slug = "taunt"
    caption = "Taunt"
    contest = ("vigor", "presence")

    def affect(self, table: Table, actor: Sheet, target: Sheet, roll: OpenAction) -> str:
        rule = table.state.one(FlareOptions).taunt
        given = _give(table, target, "Taunted", rule, other=actor.id, clock=actor.id, narrowed="except_at")
        return f"{given} Attacks at {actor.name} are spared."


class Distract(Targeted):
    """Contested Presence: until your next turn, allies' attacks on the target have advantage."""

    slug = "distract"
    caption = "Distract"
    contest = ("presence", "presence")

    def affect(self, table: Table, actor: Sheet, target: Sheet, roll: OpenAction) -> str:
        rule = table.state.one(FlareOptions).distract
        return _give(table, target, "Distracted", rule, other=actor.id, clock=actor.id, narrowed="by_allies")


class WithinReach(Targeted):
    distance: Annotated[Metres, DISTANCE] = 1

    def is_repeatable(self, state: State) -> bool:
        return not (state.map and "distance" in self.model_fields_set)

    def allow(self, table: Table, actor: Sheet) -> None:
        super().allow(table, actor)
        measured = metres_between(table.state, actor.id, self.target)
        stated = "distance" in self.model_fields_set
        require_reach(table, self.distance if stated or measured is None else measured)
        # Nothing is measured to a token in the fog, but a wall is still in the way.
        if not stated:
            require_line_of_sight(table, actor, present(table, self.target))


class Shove(WithinReach):
    """Contested Vigor, within reach: push the target. If it `separates` them, a Grapple of theirs breaks."""

    slug = "shove"
    caption = "Shove"
    contest = ("vigor", "vigor")

    separates: bool = True

    def affect(self, table: Table, actor: Sheet, target: Sheet, roll: OpenAction) -> str:
        metres, map = table.state.one(FlareOptions).shove_metres, table.state.map
        source, start = (map.seen_at(actor.id), map.seen_at(target.id)) if map else (None, None)
        # On a map, where the target lands decides.
        separates = self.separates and ("separates" in self.model_fields_set or not (source and start))
        holds = [
            t for t in target.tags if t.condition in ("grappling", "restrained") and t.other and separates
        ]
        table.put(target.but(tags=tuple(tag for tag in target.tags if tag not in holds)))
        if map and source and start:
            ends = (pushed(start, source, map.pixels(n, "metres"), map.bounds) for n in range(metres, 0, -1))
            end = next((end for end in ends if map.can_step(start, end)), start)
            put_token(table, target.id, end)
            # A wall or the edge of the map can stop a push short.
            metres = whole(map.distance(start, end, "metres"))
        return f"{target.name} is pushed {metres} m{', and the Grapple breaks' if holds else ''}."


def require_sight(table: Table, target: Sheet) -> None:
    table.require(not target.is_hiding, "target_hidden", f"{target.name} is hidden.")


def require_focus(table: Table, actor: Sheet) -> None:
    table.require(not actor.has("dazed"), "dazed", f"{actor.name} is Dazed, and cannot focus.")


class Grapple(WithinReach):
    """Vigor against the target's Vigor or Speed, within reach: it is Restrained while you keep focus."""

    slug = "grapple"
    caption = "Grapple"
    contest = ("vigor", "vigor", "speed")

    def allow(self, table: Table, actor: Sheet) -> None:
        super().allow(table, actor)
        require_focus(table, actor)
        table.require(
            not actor.has("grappling"), "grappling", "A Grapple holds one target at a time. Let go first."
        )

    def affect(self, table: Table, actor: Sheet, target: Sheet, roll: OpenAction) -> str:
        hold = Tag(id=table.new_id(), name="Grappling", condition="grappling", other=target.id)
        held = Tag(id=table.new_id(), name="Restrained", condition="restrained", other=actor.id)
        table.put(actor.without("grappling").tagged(hold), target.tagged(held))
        return f"{target.name} is Restrained."


class Aim(Targeted):
    """Your attacks on a creature that you can see have advantage, while you keep focus and sight of it."""

    slug = "aim"
    caption = "Aim"

    in_sight: InSight = False

    def is_repeatable(self, state: State) -> bool:
        return not self.in_sight

    def allow(self, table: Table, actor: Sheet) -> None:
        super().allow(table, actor)
        require_focus(table, actor)
        require_sight(table, target := present(table, self.target))
        if not self.in_sight:
            require_line_of_sight(table, actor, target)

    def affect(self, table: Table, actor: Sheet, target: Sheet, roll: OpenAction) -> str:
        tag = Tag(id=table.new_id(), name="Aiming", condition="aiming", edge="advantage", on="attacks")
        table.put(actor.without("aiming").tagged(tag.but(other=target.id, narrowed="only_at")))
        return f"Advantage on attacks at {target.name}, while focused."


class ForAnAlly(Targeted):
    target: Annotated[Id, Edit("Ally", choices=allies)]

    def allow(self, table: Table, actor: Sheet) -> None:
        super().allow(table, actor)
        table.require(
            present(table, self.target).is_enemy == actor.is_enemy,
            "not_an_ally",
            f"{self.caption} is for an ally.",
        )


class Assist(ForAnAlly):
    """An ally gains bonus AP for their next turn."""

    slug = "assist"
    caption = "Assist"

    def affect(self, table: Table, actor: Sheet, target: Sheet, roll: OpenAction) -> str:
        options = table.state.one(FlareOptions)
        bonus = min(options.numbers.most_bonus_ap, target.bonus_ap + costs.price(target, options.assist_ap))
        table.put(target.but(bonus_ap=bonus))
        gained = counted(bonus, "bonus action") if isinstance(target, FlareNpc) else f"{bonus} bonus AP"
        return f"{target.name} has {gained}."


class Motivate(ForAnAlly):
    """An ally has advantage on their next roll."""

    slug = "motivate"
    caption = "Motivate"

    def affect(self, table: Table, actor: Sheet, target: Sheet, roll: OpenAction) -> str:
        return _give(table, target, "Motivated", table.state.one(FlareOptions).motivate)
