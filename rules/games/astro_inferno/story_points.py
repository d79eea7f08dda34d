"""Spending a check's story points."""

from dataclasses import replace
from typing import Annotated

from rules.common.tasks import require_workable
from rules.core.characters import Character
from rules.core.events import Event
from rules.core.moves import Move, Proposal
from rules.core.table import Table
from rules.core.view import View
from rules.games.astro_inferno.aspects_and_truths import ABOUT, establish
from rules.games.astro_inferno.claims import unassisted_choices
from rules.games.astro_inferno.events import points_in_words, progress_in_words
from rules.games.astro_inferno.facts import AS_WE_SAID, Fact, FactKind
from rules.games.astro_inferno.offerings import Offering
from rules.games.astro_inferno.open_check import Boost, OpenCheck, Payment
from rules.games.astro_inferno.scene import AstroScene
from rules.games.astro_inferno.sheet import Sheet
from rules.games.astro_inferno.skills import Score, Warfare
from rules.games.astro_inferno.tasks import ComplexTask, advance
from rules.ui.cards import Card, Gauge, Line
from rules.ui.controls import Preview
from rules.values.audience import PUBLIC
from rules.values.model import Count, Edit, Id, Phrase
from rules.values.refusal import Refusal
from rules.values.words import dotted

PRICES: dict[FactKind, int] = {"aspect": 1, "truth": 3}


class Bought(Event):
    kind = "bought"

    name: Annotated[str, PUBLIC]
    what: Annotated[str, PUBLIC]
    text: Annotated[str, PUBLIC]
    price: Annotated[int, PUBLIC]
    task: Annotated[Gauge | None, PUBLIC] = None
    # The GM changed its words or its price.
    amended: Annotated[bool, PUBLIC] = False

    def sentence(self) -> str:
        told = dotted(f"{self.name} spends {points_in_words(self.price)}: {self.what.lower()}", self.text)
        return f"{told}.{progress_in_words(self.task)}" if self.task else told

    def draw(self, card: Card) -> Card:
        card = card.noting(self.what, dotted(self.text, f"{self.price} spent"))
        if self.amended:
            card = card.but(text=f"The GM makes it {self.text}, for {points_in_words(self.price)}.")
        return card.but(gauges=(self.task,)) if self.task else card


class Purchase(Move):
    roll: Id
    # The points that you saw spent already, so that a second tap buys nothing.
    spent: Count | None = None

    def pay(self, table: Table, price: int, boost: Boost | None = None) -> OpenCheck:
        check = table.owed(OpenCheck, self.roll)
        if check.lapsed and table.attempt.amendments is None:
            raise Refusal("settled", "That check’s story points have lapsed.")
        # What the GM agrees to or amends may come after other purchases.
        if self.spent not in (None, check.spent) and table.attempt.amendments is None:
            changed = f"The points have changed since you looked: {check.points} left."
            retry = {"label": "Buy it", "args": {"spent": check.spent}}
            raise Refusal("settled", changed, retry=retry)
        short = f"That costs {points_in_words(price)}, and this check has {check.points} left."
        table.require(price <= check.points and check.reading.succeeded, "too_few_points", short)
        payment = Payment(id=table.new_id(), price=min(price, check.points), boost=boost)
        # It stays open with no points left, since a veto may give some back.
        table.put(check := check.but(payments=(*check.payments, payment)))
        table.remove(*(offering for offering in table.state.all(Offering) if offering.card == check.id))
        return check


class BuyFact(Purchase):
    """Buy an aspect for 1 story point or a truth for 3, and 1 more each if supernatural or universal."""

    slug = "buy_fact"
    caption = "Buy an aspect or truth"

    kind: FactKind = "aspect"
    name: Annotated[Phrase, Edit("What is so", help="Optional, if you have said it aloud.")] = ""
    supernatural: Annotated[bool, Edit("Supernatural", help="+1: very unlikely here")] = False
    universal: Annotated[bool, Edit("Universal", help="+1: a large group")] = False
    about: Annotated[Id | None, replace(ABOUT, rare=True)] = None
    price: Annotated[Score | None, Edit("Price", gm_only=True, rare=True)] = None

    @property
    def cost(self) -> int:
        return PRICES[self.kind] + self.supernatural + self.universal if self.price is None else self.price

    def _fact(self, id: str) -> Fact:
        name = self.name or AS_WE_SAID
        return Fact(
            id=id, name=name, kind=self.kind, supernatural=self.supernatural, universal=self.universal
        )

    def preview(self, view: View) -> Preview:
        check = view.state.get(OpenCheck, self.roll)
        have = (Line(label="", text=f"of the {check.points} you have"),) if check else ()
        return Preview(points_in_words(self.cost), have)

    def proposal(self, table: Table) -> Proposal:
        self.play(table.trial())
        fact, check = self._fact("-"), table.owed(OpenCheck, self.roll)
        return Proposal(
            fact.nature,
            fact.name,
            f"{check.who.name} spends {self.cost}",
            "name",
            "price",
            check.id,
            usual_price=self.cost,
        )

    def play(self, table: Table) -> None:
        if self.price is not None and not table.has_gm_word:
            raise Refusal("forbidden", "Only the GM changes a price.")
        check, fact = self.pay(table, self.cost), self._fact(table.new_id())
        holder = establish(table, fact, self.about)
        text = dotted(f"“{fact.name}”", holder.caption if self.about else "")
        amended = bool(table.attempt.amendments)
        bought = Bought(
            name=check.who.name, what=fact.nature, text=text, price=check.last_price, amended=amended
        )
        table.follow_up(check, bought, about=[holder])
        if amended:
            # The log's line for an amendment quotes what was taken back.
            table.tell(f"Now: {bought.sentence()}", to=check.audience, about=[holder])


class BuyAction(Purchase):
    """Buy an extra action, which succeeds with no roll. It may assist someone, or add a success to a task."""

    slug = "buy_action"
    caption = "Extra action"

    words: Phrase = ""
    assists: Annotated[Id | None, Edit("Assist", control="buttons", choices=unassisted_choices)] = None
    task: Id | None = None

    def proposal(self, table: Table) -> Proposal | None:
        if self.task is None:
            return None
        self.play(table.trial())
        task = table.find(ComplexTask, self.task)
        return Proposal(
            "Extra action", self.words or task.name, "It adds a success to the task", card=self.roll
        )

    def play(self, table: Table) -> None:
        check, text, gauge = self.pay(table, 1), self.words, None
        about = [table.find(Character, self.assists)] if self.assists else []
        for helped in about:
            table.require(helped.id != check.character, "cannot_assist", "Nobody assists themselves.")
            text = dotted(f"assists {helped.name}", text)
            # Everyone sees who is assisting, which would tell of a private check.
            if check.character and check.audience.everyone:
                _record_assist(table, check.character, helped)
        if self.task:
            require_workable(table, task := table.find(ComplexTask, self.task))
            unrelated = f"Only the story points of a check for {task.name} can add a success to it."
            table.require(check.task == task.id, "unrelated_check", unrelated)
            text, gauge = dotted(f"a success for {task.name}", text), advance(table, task, 1)
        table.follow_up(
            check,
            Bought(name=check.who.name, what="Extra action", text=text, price=check.last_price, task=gauge),
            about=about,
        )


def _record_assist(table: Table, helper: str, helped: Character) -> None:
    scene = table.state.current(AstroScene)
    spot = scene.spot(helper)
    if helped.id in spot.helped:
        raise Refusal("already_assisting", f"{helped.name} already has this assist on their next check.")
    spot = spot.helping((*spot.helped, helped.id))
    table.put(scene.marking(helper, assists=spot.assists, also_assists=spot.also_assists))


def room_for(boost: Boost, check: OpenCheck, sheet: Sheet | None) -> bool:
    """Within the limit of the best weapon for that skill. With none listed, the table keeps count."""
    limits = (
        [getattr(weapon, boost) for weapon in sheet.weapons if weapon.skill == check.skill] if sheet else []
    )
    return not limits or bool(check.boosts(boost) < max(limits))


def is_attack(check: OpenCheck) -> bool:
    return check.skill in Warfare.model_fields


class BoostAttack(Purchase):
    """Spend a story point to raise an attack's damage a tier, or to add a target."""

    slug = "boost_attack"
    caption = "Boost the attack"

    on: Boost

    def play(self, table: Table) -> None:
        check = table.owed(OpenCheck, self.roll)
        sheet = table.state.get(Sheet, check.character)
        paid = self.pay(table, 1, self.on)
        table.require(not sheet or is_attack(check), "not_an_attack", "Only a Warfare check is an attack.")
        table.require(room_for(self.on, check, sheet), "weapon_limit", "The weapon is at its limit for that.")
        what = "Damage tier" if self.on == "tiers" else "Extra target"
        text = f"+{paid.boosts(self.on)} in all"
        table.follow_up(check, Bought(name=check.who.name, what=what, text=text, price=paid.last_price))
