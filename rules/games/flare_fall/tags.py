"""Tags: the one piece that conditions, focus and lasting effects are built from."""

from typing import Annotated, Literal

from rules.values.model import Count, Edit, Id, Item, Value
from rules.values.words import dotted

Edge = Literal["none", "advantage", "disadvantage"]
Scope = Literal["attacks", "attacked", "rolls", "all"]
Until = Literal["removed", "used", "turn_start", "turn_end"]
Affliction = Literal["none", "restrained", "dazed", "stunned", "leg_hit", "arm_hit"]
Condition = Affliction | Literal["hidden", "braced", "grappling", "aiming", "night_sight", "last_action"]

FOCUSES: tuple[Condition, ...] = ("grappling", "aiming", "night_sight")
SCOPES = {
    "attacks": "their attacks",
    "attacked": "attacks on them",
    "rolls": "their attribute rolls",
    "all": "their attacks and attribute rolls",
}
UNTILS = {
    "removed": "until removed",
    "used": "for the next roll",
    "turn_start": "until the next turn starts",
    "turn_end": "through the next turn",
}
EDGE = Edit("Gives")
SCOPE = Edit("On", choices=lambda view: [(key, text.capitalize()) for key, text in SCOPES.items()])
UNTIL = Edit("Lasts", choices=lambda view: [(key, text.capitalize()) for key, text in UNTILS.items()])


class TagRule(Value):
    """Advantage or disadvantage, on stated rolls, until a stated moment."""

    edge: Annotated[Edge, EDGE] = "none"
    on: Annotated[Scope, SCOPE] = "all"
    until: Annotated[Until, UNTIL] = "removed"

    @property
    def effect(self) -> str:
        return (
            f"{'no effect' if self.edge == 'none' else self.edge} on {SCOPES[self.on]}, {UNTILS[self.until]}"
        )


class Tag(TagRule, Item):
    condition: Condition = "none"
    # Whose turn `until` counts; without one, its bearer's.
    clock: Id | None = None
    # That character's next turn has begun, so this turn's end is the one that counts.
    ripe: bool = False
    # The other party: who is aimed at or held, or who holds, taunts or distracts.
    other: Id | None = None
    # How `other` narrows the attacks that it affects.
    narrowed: Literal["no", "only_at", "except_at", "by_allies"] = "no"
    amount: Count = 0

    @property
    def is_focus(self) -> bool:
        return self.condition in FOCUSES

    @property
    def meaning(self) -> str:
        effect = f"{self.edge.capitalize()} on {SCOPES[self.on]}" if self.edge != "none" else ""
        return dotted(
            effect or _MEANINGS.get(self.condition, ""), UNTILS[self.until] if self.until != "removed" else ""
        )


_MEANINGS = {
    "restrained": "Cannot move, attacks with disadvantage, is attacked with advantage",
    "dazed": "Cannot focus",
    "stunned": "Maximum AP halved",
    "leg_hit": "Moving costs more, and no Sprint",
    "arm_hit": "Attacks have disadvantage",
    "hidden": "Until a loud action",
    "night_sight": "Sees 20 m in darkness, and twice as far in fog",
}


def name_of(condition: str) -> str:
    return condition.replace("_", " ").capitalize()
