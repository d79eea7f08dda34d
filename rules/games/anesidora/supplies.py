"""Supply: the transport, travel, upkeep and resupply, and the Items that it produces."""

from typing import Annotated, Literal

from rules.common.sheets.status import require_in_play
from rules.core.moves import GM_ONLY, Move, Proposal
from rules.core.state import State
from rules.core.table import Table
from rules.core.view import View
from rules.games.anesidora.challenges import scene_of
from rules.games.anesidora.options import AnesidoraOptions, Small
from rules.games.anesidora.sheet import Gear, Hero, Kit, Weapon
from rules.ui.cards import Line
from rules.ui.controls import Preview
from rules.values.audience import EVERYONE
from rules.values.model import Count, Edit, Id, Phrase
from rules.values.refusal import Refusal
from rules.values.words import counted, listed


def party(state: State) -> list[Hero]:
    return [hero for hero in state.all(Hero) if hero.owners and not hero.archived and hero.status != "dead"]


def in_transport(state: State) -> int:
    """Each Hero brings a share, and anyone may use all of it."""
    return sum(hero.transport.current for hero in party(state))


def pay(table: Table, hero_id: str, cost: int, source: str = "hero") -> int:
    """Take from the source first and then from the other. Returns what could not be paid."""
    for purse in ("supply", "transport") if source == "hero" else ("transport", "supply"):
        for hero in [table.find(Hero, hero_id)] if purse == "supply" else party(table.state):
            track = getattr(hero, purse)
            if taken := min(cost, track.current):
                table.put(hero.but(**{purse: track.plus(-taken)}))
                cost -= taken
    return cost


def _require_peace(table: Table) -> None:
    table.require(
        not scene_of(table).combat, "in_combat", "That happens between fights. End the Combat first."
    )


def _charge(table: Table, costs: dict[str, int], what: str) -> None:
    """Everyone pays what they can from their own Supply, so the transport goes to those who run short."""
    _require_peace(table)
    if not any(costs.values()):
        raise Refusal("nothing_owed", "Nobody has anything to pay.")
    short = [table.find(Hero, id).name for id, cost in costs.items() if pay(table, id, cost)]
    table.tell(f"{what} {f'Supply runs out for {listed(short)}.' if short else ''}".strip(), to=EVERYONE)


class TravelTheWild(Move):
    """Charge each Hero for food and water, from their own Supply and then the transport."""

    slug = "travel_the_wild"
    caption = "Travel the Wild"
    by = GM_ONLY

    supply: Annotated[
        Small, Edit("Supply for each Hero’s food and water", presets=("1", "2", "3"), suggests=1)
    ]

    def play(self, table: Table) -> None:
        costs = {hero.id: self.supply for hero in party(table.state)}
        _charge(table, costs, f"Travel in the Wild costs each Hero {self.supply} Supply.")


def upkeep(hero: Hero) -> int:
    return sum(item.upkeep for item in (*hero.weapons, *hero.inventory) if item.at_hand)


class ChargeUpkeep(Move):
    """Charge each Hero the upkeep of the Items they have at hand."""

    slug = "charge_upkeep"
    caption = "Charge upkeep"
    by = GM_ONLY

    def play(self, table: Table) -> None:
        owing = [hero for hero in party(table.state) if upkeep(hero)]
        _charge(
            table,
            {hero.id: upkeep(hero) for hero in owing},
            f"Upkeep is due from {listed(h.name for h in owing)}.",
        )


class Resupply(Move):
    """Rest and trade in a friendly settlement: all Supply refills, and produced Items are cleared."""

    slug = "resupply"
    caption = "Resupply"
    by = GM_ONLY

    def play(self, table: Table) -> None:
        _require_peace(table)
        for hero in party(table.state):
            rested = hero.but(supply=hero.supply.refilled(), transport=hero.transport.refilled())
            table.put(rested.marking(None, produced=False))
        table.notice("The party resupplies")


Source = Annotated[
    Literal["hero", "transport"],
    Edit(
        "Paid from", rare=True, choices=lambda view: (("hero", "My Supply"), ("transport", "The transport"))
    ),
]
ItemKind = Literal["single_use", "gear", "melee_weapon", "ranged_weapon", "uncommon", "trait"]
_KINDS: dict[ItemKind, str] = {
    "single_use": "Single-use Item",
    "gear": "A skill’s gear",
    "melee_weapon": "Melee weapon",
    "ranged_weapon": "Ranged weapon",
    "uncommon": "Uncommon or large Item",
    "trait": "Item that grants a Trait",
}


def _buy(table: Table, hero: Hero, name: str, cost: int, source: str) -> None:
    require_in_play(table)
    have = hero.supply.current + in_transport(table.state)
    table.require(
        cost <= have, "no_supply", f"{name} costs {cost} Supply, and with the transport there is {have}."
    )
    before = in_transport(table.state)
    # A GM who overrules a shortage lets it go for what there is.
    paid = cost - pay(table, hero.id, cost, source)
    shared = before - in_transport(table.state)
    origin = f", {'all' if shared == paid else shared} from the transport" if shared else ""
    table.tell(f"{hero.name} produces {name} for {paid} Supply{origin}.")


def _kit(hero: Hero, id: str) -> Kit:
    for item in (*hero.weapons, *hero.inventory):
        if item.id == id:
            return item
    raise Refusal("not_found", f"{hero.name} has no such Item.")


class ProduceItem(Move):
    """Spend Supply on a weapon or an Item of the Inventory. What `source` lacks comes from the other."""

    slug = "produce_item"
    caption = "Produce an Item"

    item: Id
    source: Source = "hero"

    def play(self, table: Table) -> None:
        hero = table.actor(Hero)
        item = _kit(hero, self.item)
        if item.at_hand:
            raise Refusal("at_hand", f"{item.name} is already at hand.")
        _buy(table, hero, item.name, item.cost, self.source)
        table.put(table.actor(Hero).marking(item.id, produced=True))


class JustifyItem(Move):
    """Spend Supply on an Item that is not in the Inventory. Without a `cost`, it is worked out."""

    slug = "justify_item"
    caption = "Spend Supply on an Item"

    name: Annotated[Phrase, Edit("Item", help="Optional. You can just say it aloud.")] = ""
    kind: Annotated[ItemKind, Edit("Kind", choices=lambda view: _KINDS.items())] = "gear"
    pounds: Annotated[Count, Edit("Weight in lb")] = 0
    trait_cost: Annotated[Small, Edit("The Trait’s cost", rare=True)] = 0
    cost: Annotated[Small | None, Edit("Agreed cost", rare=True)] = None
    source: Source = "hero"

    @property
    def _name(self) -> str:
        return self.name or _KINDS[self.kind]

    def _price(self, options: AnesidoraOptions) -> tuple[int, str]:
        if self.cost is not None:
            return self.cost, "As agreed"
        base, trait = getattr(options.costs, self.kind), self.trait_cost if self.kind == "trait" else 0
        weight = max(0, -(-self.pounds // options.costs.pounds) - 1)
        terms = (f"{_KINDS[self.kind]} {base}", trait and f"the Trait {trait}", weight and f"weight {weight}")
        return base + trait + weight, " + ".join(term for term in terms if term)

    def preview(self, view: View) -> Preview:
        cost, working = self._price(view.state.one(AnesidoraOptions))
        unstated = self.kind == "trait" and self.cost is None and not self.trait_cost
        text = f"{working}. Give the Trait’s cost under More." if unstated else working
        return Preview(f"{cost} Supply", (Line(label="", text=text),))

    def proposal(self, table: Table) -> Proposal:
        self.play(table.trial())
        cost, _ = self._price(table.state.one(AnesidoraOptions))
        return Proposal(
            "Item from Supply",
            self._name,
            f"{table.who.name} spends {cost} Supply",
            "name",
            "cost",
            usual_price=cost,
        )

    def play(self, table: Table) -> None:
        cost, _ = self._price(table.state.one(AnesidoraOptions))
        _buy(table, table.actor(Hero), self._name, cost, self.source)
        hero = table.actor(Hero)
        kit = (
            Kit(id=table.new_id(), name=self._name, produced=True, justified=True).but(cost=cost).model_dump()
        )
        if self.kind.endswith("weapon"):
            weapon = Weapon.model_construct(**kit, ranged=self.kind == "ranged_weapon")
            table.put(hero.but(weapons=(*hero.weapons, weapon)))
        else:
            gear = Gear.model_construct(**kit, single_use=self.kind == "single_use")
            table.put(hero.but(inventory=(*hero.inventory, gear)))


class UseItem(Move):
    """Use up a single-use Item: for `dice` on the Hero's next roll, or with 0 for whatever it does."""

    slug = "use_item"
    caption = "Use an Item"

    item: Id
    dice: Small = 1

    def play(self, table: Table) -> None:
        hero = table.actor(Hero)
        item = _kit(hero, self.item)
        require_in_play(table)
        if not (isinstance(item, Gear) and item.single_use and item.produced):
            raise Refusal("not_at_hand", f"{item.name} is not a single-use Item that has been produced.")
        table.put(hero.but(boost=hero.boost + self.dice).marking(item.id, produced=False))
        gain = f": +{counted(self.dice, 'die', 'dice')} on the next roll" if self.dice else ""
        table.tell(f"{hero.name} uses up {item.name}{gain}.")
