"""Aspects and truths: what has been established about a character, a scene or the world."""

from typing import Annotated, Literal

from rules.core.documents import PublicRecord
from rules.core.state import State
from rules.values.audience import PUBLIC
from rules.values.model import Edit, Id, Item, Number, Phrase
from rules.values.words import dotted, in_figures

FactKind = Literal["aspect", "truth"]
Effect = Literal["none", "sanity", "life", "aura", "aspect", "forbids"]
# Nobody has to type what they have just said aloud.
AS_WE_SAID = "As we said"
STATS = {"sanity": "Sanity", "life": "Life", "aura": "Aura"}
_EFFECTS = {
    "none": "Nothing: it only describes",
    **{stat: f"Changes {name}" for stat, name in STATS.items()},
    "aspect": "Gives another aspect",
    "forbids": "Forbids an action",
}
EFFECT = Edit("Effect", gm_only=True, choices=lambda view: _EFFECTS.items())
AMOUNT = Edit(
    "Change",
    gm_only=True,
    help="Negative for a loss. A point of Sanity weighs least, Life more, Aura most.",
    applies=lambda fact: fact.effect in STATS,
)
DAILY = Edit("For each day", gm_only=True, applies=lambda fact: fact.effect in STATS)
DETAIL = Edit(
    "The aspect, or the action",
    gm_only=True,
    help="Forbid a skill by its name, and its checks are refused.",
    applies=lambda fact: fact.effect in ("aspect", "forbids"),
)


class Fact(Item):
    kind: Annotated[FactKind, Edit("Kind")] = "truth"
    negative: Annotated[bool, Edit("Negative")] = False
    supernatural: Annotated[bool, Edit("Supernatural")] = False
    universal: Annotated[bool, Edit("Universal")] = False
    pinned: Annotated[bool, Edit("Pinned")] = False
    effect: Annotated[Effect, EFFECT] = "none"
    amount: Annotated[Number, AMOUNT] = 0
    daily: Annotated[bool, DAILY] = False
    detail: Annotated[Phrase, DETAIL] = ""
    # The scene in which it was established, and with which an aspect expires.
    scene: Id | None = None

    @property
    def lasting(self) -> bool:
        return self.kind == "truth" or self.pinned

    @property
    def nature(self) -> str:
        marks = [mark for mark in ("negative", "supernatural", "universal") if getattr(self, mark)]
        return dotted(" ".join((*marks, self.kind)).capitalize(), "pinned" if self.pinned else "")

    @property
    def consequence(self) -> str:
        if self.effect in STATS:
            change = f"{in_figures(self.amount, plus=True)} {STATS[self.effect]}"
            return f"{change} a day" if self.daily else change
        # A scene's set-up saves each field by itself, so the words may be missing.
        if not self.detail:
            return ""
        if self.effect == "aspect":
            return f"Gives “{self.detail}”"
        return f"Forbids {self.detail}" if self.effect == "forbids" else ""


class Lore(PublicRecord):
    """What outlasts a scene: the world's truths and pinned aspects, and what has been researched."""

    kind = "lore"

    id: Annotated[Id, PUBLIC] = "lore"
    facts: Annotated[tuple[Fact, ...], PUBLIC] = ()
    # Each has the id of the task that paid.
    researched: Annotated[tuple[Item, ...], PUBLIC] = ()

    @classmethod
    def of(cls, state: State) -> "Lore":
        return state.get(cls, "lore") or cls()
