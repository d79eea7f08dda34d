"""The sheets of player characters, and of NPCs, devices and objects."""

from collections.abc import Container, Mapping
from typing import Annotated, Self

from pydantic import Field

from rules.core.characters import Character, Npc, Pc
from rules.core.state import State
from rules.games.flare_fall.damage_dice import Damage
from rules.games.flare_fall.options import ATTRIBUTES, ActionRule, Attribute, FlareOptions, Shot, Small
from rules.games.flare_fall.tags import Affliction, Condition, Tag
from rules.values.audience import KNOWN, PUBLIC, SHEET
from rules.values.model import Count, Derived, Edit, Id, Item, ListOf, Sentence, Thing, Track, Value

Score = Annotated[int, Field(ge=0, le=20)]
Threshold = Annotated[int, Field(ge=1, le=999)]


class Attributes(Value):
    vigor: Annotated[Score, Edit("Vigor", help="force, intimidation, soldiering")] = 0
    speed: Annotated[Score, Edit("Speed", help="balance, vaulting, theft")] = 0
    technique: Annotated[Score, Edit("Technique", help="machines, piloting")] = 0
    presence: Annotated[Score, Edit("Presence", help="persuading, lying, spotting lies")] = 0
    luck: Annotated[Score, Edit("Luck", help="handy coincidences")] = 0


class Weapon(Thing):
    damage: Annotated[
        Damage, Edit("Damage", help="Such as 2d4 or 1d8+2. Every die explodes.", control="dice")
    ] = "2d4!"
    ap: Annotated[Small, Edit("AP")] = 5
    melee: Annotated[bool, Edit("Melee")] = False
    range: Annotated[
        Count,
        Edit(
            "Range in metres", help="Disadvantage beyond it. 0 for none.", applies=lambda arm: not arm.melee
        ),
    ] = 0
    reload_after: Annotated[
        Small, Edit("Reload after", help="A number of attacks. 0 for never.", rare=True)
    ] = 0
    two_handed: Annotated[bool, Edit("Two-handed", rare=True)] = False
    area: Annotated[bool, Edit("Area of Effect", rare=True)] = False
    covert: Annotated[bool, Edit("Covert", rare=True)] = False
    held: Annotated[bool, Edit("Held", rare=True)] = True
    fired: Count = 0

    @property
    def empty(self) -> bool:
        return 0 < self.reload_after <= self.fired


class Hack(Item):
    tier: Annotated[Small, Field(ge=1), Edit("Tier")] = 1
    effect: Annotated[Sentence, Edit("Effect")] = ""
    condition: Annotated[Affliction, Edit("Leaves it")] = "none"


class Sheet(Character):
    per_turn = frozenset({"ap", "bonus_ap"})

    attributes: Annotated[Attributes, KNOWN, Edit("")] = Attributes()
    hp: Annotated[Track, SHEET, Edit("HP")] = Track.full(3)
    ap: Annotated[Derived, PUBLIC, Edit("AP")] = Derived()
    threshold: Annotated[Threshold, KNOWN, Edit("Damage threshold")] = 5
    hack_tier: Annotated[Small, SHEET, Edit("Highest hack tier")] = 1
    weapons: Annotated[
        ListOf[Weapon], SHEET, Edit("Weapons", help="Add one to be able to attack.", carried=True)
    ] = ()
    tags: Annotated[ListOf[Tag], PUBLIC] = ()
    bonus_ap: Annotated[Small, PUBLIC] = 0
    # AP that a fumble took and the next turn still owes.
    ap_owed: Annotated[Count, PUBLIC] = 0
    # Actions taken since their last turn ended, which matters when downed.
    actions_taken: Annotated[Count, PUBLIC] = 0
    # Damage this turn that has not yet cost an HP.
    running_damage: Annotated[Count, KNOWN] = 0
    downed: Annotated[bool, PUBLIC] = False

    @property
    def health(self) -> Track:
        return self.hp

    @property
    def is_enemy(self) -> bool:
        return False

    @property
    def is_hiding(self) -> bool:
        return self.is_hidden or self.has("hidden")

    def score(self, attribute: Attribute) -> int:
        value: int = getattr(self.attributes, attribute)
        return value

    def falls_short(self, rule: ActionRule) -> bool:
        return rule.attribute is not None and self.score(rule.attribute) < rule.threshold

    def has(self, condition: Condition) -> bool:
        return any(tag.condition == condition for tag in self.tags)

    @property
    def focused(self) -> bool:
        return any(tag.is_focus for tag in self.tags)

    def tagged(self, tag: Tag) -> Self:
        """The same thing from the same party replaces itself, and never stacks."""
        others = (
            old for old in self.tags if (old.name, old.other, old.until) != (tag.name, tag.other, tag.until)
        )
        return self.but(tags=(*others, tag))

    def without(self, *conditions: Condition) -> Self:
        return self.but(tags=tuple(tag for tag in self.tags if tag.condition not in conditions))

    def most_ap(self, options: FlareOptions) -> int:
        raise NotImplementedError

    def variables(self) -> Mapping[str, int]:
        return {"hp": self.hp.current, **{name: self.score(name) for name in ATTRIBUTES}}

    def for_viewer(self, visible: Container[str]) -> Self:
        tags = (
            tag.but(**{name: None for name in ("other", "clock") if getattr(tag, name) not in visible})
            for tag in self.tags
        )
        return super().for_viewer(visible).but(tags=tuple(tags))


class FlarePc(Pc, Sheet):
    hp: Annotated[Derived, SHEET, Edit("HP")] = Derived.full(3)
    wounds: Annotated[Small, SHEET, Edit("Wounds")] = 0
    bonus_ap: Annotated[Small, PUBLIC, Edit("Bonus AP")] = 0
    gear: Annotated[ListOf[Thing], SHEET, Edit("Gear", carried=True)] = ()
    # At a maximum HP of 0: the seven-day rests still to sit out, or that the last action has been taken.
    rests_to_sit_out: Annotated[Count, PUBLIC] = 0
    spent: Annotated[bool, PUBLIC] = False

    @property
    def dying(self) -> bool:
        return self.spent

    def fresh(self, state: State) -> Self:
        return self.but(threshold=state.one(FlareOptions).numbers.damage_threshold)

    def most_hp(self, options: FlareOptions) -> int:
        return max(0, options.numbers.base_hp + self.attributes.vigor - self.wounds)

    def most_ap(self, options: FlareOptions) -> int:
        return options.numbers.base_ap + self.attributes.speed


class FlareNpc(Npc, Sheet):
    ap: Annotated[Derived, SHEET, Edit("Actions left")] = Derived()
    actions: Annotated[
        Small, SHEET, Edit("Actions a turn", help="0 for a device or an object, which takes no turn.")
    ] = 2
    electronic: Annotated[bool, PUBLIC, Edit("Electronic", gm_only=True)] = False
    hack_dc: Annotated[Small | None, KNOWN, Edit("Hack DC", applies=lambda npc: npc.electronic)] = None
    # These two are the GM's even on a sheet that is shared.
    called_shots: Annotated[ListOf[Shot], Edit("Called Shots", help="Players learn these by Analyze.")] = ()
    hacks: Annotated[ListOf[Hack], Edit("Hacks", help="Players learn these by Analyze or Hack.")] = ()
    analyzed: Annotated[bool, PUBLIC] = False
    # The highest tier of anyone who has hacked it.
    hacked_tier: Annotated[Small, PUBLIC] = 0
    # The NPC that those two were learned of, so that a copy does not inherit them.
    learned_of: Id | None = None

    @property
    def is_enemy(self) -> bool:
        return self.enemy

    def most_ap(self, options: FlareOptions) -> int:
        return self.actions

    # What players have learned. Filled in for their view and never stored.
    seen_shots: Annotated[tuple[Shot, ...], PUBLIC] = ()
    seen_hacks: Annotated[tuple[Hack, ...], PUBLIC] = ()

    @property
    def known_shots(self) -> tuple[Shot, ...]:
        return self.seen_shots or (self.called_shots if self.analyzed else ())

    @property
    def known_hacks(self) -> tuple[Hack, ...]:
        known = (hack for hack in self.hacks if self.analyzed or hack.tier <= self.hacked_tier)
        return self.seen_hacks or tuple(known)

    def for_viewer(self, visible: Container[str]) -> Self:
        npc = Npc.for_viewer(Sheet.for_viewer(self, visible), visible)
        return npc.but(seen_shots=self.known_shots, seen_hacks=self.known_hacks)
