"""Plain attribute rolls, and the actions that a character takes alone."""

from collections.abc import Iterable
from typing import Annotated

from pydantic import Field

from rules.command import Proposal
from rules.common.status import require_in_play
from rules.controls import Preview
from rules.flare_fall import costs, edges
from rules.flare_fall.deeds import Deed, OpenDeed, present
from rules.flare_fall.edges import Reason
from rules.flare_fall.options import ActionRule, Attribute, FlareOptions, OwnAction, Small
from rules.flare_fall.rolling import Test
from rules.flare_fall.scene import FlareScene
from rules.flare_fall.sheet import FlareNpc, Sheet
from rules.flare_fall.tags import Tag
from rules.game import Vocabulary
from rules.model import Count, Edit, Id, Number, Phrase
from rules.refusal import Refusal
from rules.state import State
from rules.table import Table
from rules.view import View
from rules.words import dotted

Net = Annotated[int, Field(ge=-20, le=20), Edit("Advantage", help="Negative for disadvantage.", rare=True)]
DC = Edit("DC", presets=("8", "10", "12"), suggests=10)
Metres = Annotated[float, Field(ge=0, le=9_999)]


def allies(view: View) -> Iterable[tuple[str, str]]:
    me = view.character
    side = (
        other
        for other in view.state.present(Sheet)
        if isinstance(me, Sheet) and other.is_enemy == me.is_enemy
    )
    return [(other.id, other.name) for other in side if other != me]


class AttributeRoll(Deed):
    """Roll d12 + a `score`, or + the character's `attribute`, against a DC. `advantage` is net."""

    slug = "attribute_roll"
    caption = "Attribute roll"

    attribute: Annotated[Attribute | None, Edit("Attribute", needs="character")] = None
    score: Annotated[Number | None, Edit("Attribute", needs="nobody")] = None
    dc: Annotated[Number, DC]
    advantage: Net = 0
    note: Annotated[Phrase, Edit("What for")] = ""

    @property
    def summary(self) -> str:
        return f"{(self.attribute or 'a roll').capitalize()} at DC {self.dc}"

    def title(self, state: State) -> str:
        return dotted((self.attribute or "an attribute").capitalize(), self.note)

    def _test(self, sheet: object) -> Test:
        roller = sheet if isinstance(sheet, Sheet) else None
        score = (
            roller.score(self.attribute) if self.score is None and roller and self.attribute else self.score
        )
        if score is None:
            raise Refusal("invalid", "Give a score, or a character and an attribute.", field="score")
        reasons = (*edges.on_a_roll(roller), *edges.stated(self.advantage))
        return Test(roller, self.attribute or "attribute", score, self.dc, reasons)

    def preview(self, view: View) -> Preview:
        return self._test(view.character).preview

    def play(self, table: Table) -> None:
        require_in_play(table)
        self.begin(table, self._test(table.character))

    def conclude(self, table: Table, roll: OpenDeed, *, works: bool, dice_at_hand: bool) -> None:
        """The table decides what follows."""


def require_mobile(table: Table, actor: Sheet) -> None:
    table.require(not actor.has("restrained"), "restrained", f"{actor.name} is Restrained, and cannot move.")


class MoveAbout(Deed):
    """Move some metres. Focus, a leg hit, crawling, climbing and difficult terrain make each one dearer."""

    slug = "move"
    caption = "Move"

    metres: Annotated[Count, Field(ge=1), Edit("Metres", presets=("1", "2", "3", "4", "5", "8"), suggests=1)]
    difficult: Annotated[bool, Edit("Difficult terrain")] = False
    crawling: Annotated[bool, Edit("Crawling")] = False
    climbing: Annotated[bool, Edit("Climbing")] = False
    # For a way that is only partly difficult.
    difficult_metres: Count = 0

    def ap(self, state: State, actor: Sheet) -> int:
        hindrances = self.crawling + self.climbing + actor.focused + actor.has("leg_hit")
        difficult = self.metres if self.difficult else min(self.metres, self.difficult_metres)
        extra = (self.metres * hindrances + difficult) * state.one(FlareOptions).numbers.hindrance
        return self.metres * super().ap(state, actor) + extra

    def title(self, state: State) -> str:
        return f"Move {self.metres} m"

    def allow(self, table: Table, actor: Sheet) -> None:
        require_mobile(table, actor)

    def take_effect(self, table: Table, actor: Sheet, roll: OpenDeed) -> str:
        return ""


class Sprint(Deed):
    """Move a fixed distance for a fixed cost. Not with a leg hit."""

    slug = "sprint"
    caption = "Sprint"

    metres: Count | None = None

    def allow(self, table: Table, actor: Sheet) -> None:
        require_mobile(table, actor)
        table.require(not actor.has("leg_hit"), "leg_hit", f"{actor.name} cannot Sprint with a leg hit.")
        most = table.state.one(FlareOptions).sprint_metres
        table.require((self.metres or 0) <= most, "too_far", f"A Sprint covers up to {most} m.")

    def take_effect(self, table: Table, actor: Sheet, roll: OpenDeed) -> str:
        return f"Moves {self.metres or f'up to {table.state.one(FlareOptions).sprint_metres}'} m."


class Improvise(Deed):
    """An attribute roll for an outcome agreed with the GM, such as advantage on an `ally`'s next roll."""

    slug = "improvise"
    caption = "Improvise"

    attribute: Annotated[Attribute, Edit("Attribute")] = "vigor"
    dc: Annotated[Number, DC]
    words: Annotated[Phrase, Edit("The outcome", help="Optional, if you have agreed it aloud.")] = ""
    ally: Annotated[Id | None, Edit("Advantage for", choices=allies)] = None

    def title(self, state: State) -> str:
        return dotted(self.caption, self.words)

    def allow(self, table: Table, actor: Sheet) -> None:
        if self.ally:
            present(table, self.ally)

    def proposal(self, table: Table) -> Proposal:
        trial = table.trial()
        self.allow(trial, actor := trial.actor(Sheet))
        costs.require_turn(trial, actor)
        costs.pay(trial, self.ap(trial.state, actor))
        note = f"{self.attribute.capitalize()} at DC {self.dc}. A veto gives the AP back."
        return Proposal("Improvise", self.words or "As we said", note, "words", "dc")

    def own_test(self, state: State, actor: Sheet, *reasons: Reason) -> Test:
        return Test.of(actor, self.attribute, self.dc, *reasons)

    def take_effect(self, table: Table, actor: Sheet, roll: OpenDeed) -> str:
        if ally := table.state.get(Sheet, self.ally):
            table.put(ally.tagged(Tag(id=table.new_id(), name="Helped", edge="advantage", until="used")))
            return f"{ally.name} has advantage on their next roll."
        return self.words or "As agreed."


class UseObject(Deed):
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

    def take_effect(self, table: Table, actor: Sheet, roll: OpenDeed) -> str:
        return ""


def require_reach(table: Table, distance: float) -> None:
    reach = table.state.one(FlareOptions).numbers.reach
    table.require(distance <= reach, "out_of_reach", f"That must be within {reach} m.")


class Reload(Deed):
    """Reload a weapon."""

    slug = "reload"
    caption = "Reload"

    weapon: Id

    def allow(self, table: Table, actor: Sheet) -> None:
        if not any(weapon.id == self.weapon and weapon.fired for weapon in actor.weapons):
            raise Refusal("loaded", "That weapon needs no Reload.")

    def take_effect(self, table: Table, actor: Sheet, roll: OpenDeed) -> str:
        table.put(
            actor.but(weapons=tuple(w.but(fired=0) if w.id == self.weapon else w for w in actor.weapons))
        )
        return "Loaded."


class Brace(Deed):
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

    def take_effect(self, table: Table, actor: Sheet, roll: OpenDeed) -> str:
        tag = Tag(
            id=table.new_id(),
            name=f"Braced +{self.points}",
            condition="braced",
            amount=self.points,
            until="turn_start",
        )
        table.put(actor.without("braced").tagged(tag))
        return f"Damage threshold +{self.points} until the next turn starts."


class Hide(Deed):
    """Hide, provided that no enemy has you `in_sight`. The AP go either way."""

    slug = "hide"
    caption = "Hide"

    in_sight: Annotated[bool, Edit("An enemy has me in sight")] = False

    def take_effect(self, table: Table, actor: Sheet, roll: OpenDeed) -> str:
        if self.in_sight:
            return "An enemy is watching, so it comes to nothing."
        tag = Tag(id=table.new_id(), name="Hidden", condition="hidden")
        table.put(
            actor.but(hidden=True) if isinstance(actor, FlareNpc) and actor.enemy else actor.tagged(tag)
        )
        return "Hidden, until a loud action."


class Recover(Deed):
    """Spend AP to end a leg or arm hit."""

    slug = "recover"
    caption = "Shake it off"

    tag: Id

    def rule(self, options: FlareOptions) -> ActionRule:
        return ActionRule(ap=options.numbers.recovery)

    def allow(self, table: Table, actor: Sheet) -> None:
        if not any(tag.id == self.tag and tag.condition in ("leg_hit", "arm_hit") for tag in actor.tags):
            raise Refusal("not_found", "There is no such leg or arm hit.")

    def take_effect(self, table: Table, actor: Sheet, roll: OpenDeed) -> str:
        table.put(actor.but(tags=tuple(tag for tag in actor.tags if tag.id != self.tag)))
        return "The hit no longer hinders them."


class TakeOwnAction(Deed):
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

    def take_effect(self, table: Table, actor: Sheet, roll: OpenDeed) -> str:
        return self.rule(table.state.one(FlareOptions)).description


VOCABULARY = Vocabulary(
    moves=(
        AttributeRoll,
        MoveAbout,
        Sprint,
        Improvise,
        UseObject,
        Reload,
        Brace,
        Hide,
        Recover,
        TakeOwnAction,
    )
)
