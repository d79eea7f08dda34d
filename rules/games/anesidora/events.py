"""The events of a Fate Roll, and how they draw its card."""

from typing import Annotated, Any

from rules.core.events import Event
from rules.games.anesidora.faces import HALVES, TO_SUCCEED, Effect, Outcome, Pool, Reading, Symbol
from rules.ui.cards import Card, Face, Handful, Line, Who
from rules.values.audience import KNOWN, PUBLIC
from rules.values.words import counted

_EFFECTS: dict[Effect, tuple[str, str]] = {
    "insight": ("Insight", "Every lightning counts as a Circle"),
    "sacrifice": ("Sacrifice", "Pay a price to count every valknut, or fail"),
    "intervention": ("Divine Intervention", "The GM makes things better"),
    "punishment": ("Divine Punishment", "The GM makes things worse"),
}


def pool_in_words(pool: Pool) -> str:
    if pool.runes:
        return counted(pool.runes, "Rune Die", "Rune Dice")
    return f"{counted(pool.fate, 'Fate Die', 'Fate Dice')} and no Runes" if pool.fate else "no dice at all"


def symbol_face(symbol: Symbol, *marks: str) -> Face:
    return Face(spoken=symbol, symbol="" if symbol == "blank" else symbol, marks=marks)


def _faces(reading: Reading) -> Handful:
    halves = [place for place, symbol in enumerate(reading.symbols) if symbol == "half"]
    odd = halves[-1] if len(halves) % 2 else None
    faces = []
    for place, symbol in enumerate(reading.symbols):
        marks = ["rune"] if place >= len(reading.fate) else []
        if symbol == reading.fated:
            marks.append("fated")
        elif symbol in HALVES and place != odd:
            marks.append("counts")
        faces.append(symbol_face(symbol, *marks))
    return Handful(faces=tuple(faces))


def _count_in_words(reading: Reading) -> str:
    count = reading.symbols.count
    terms = [
        counted(reading.promoted, reading.fated or "") if reading.promoted else "",
        f"{counted(count('infinity'), 'infinity', 'infinities')} × 2" if count("infinity") else "",
        counted(count("circle"), "circle") if count("circle") else "",
        f"{count('half') // 2 * 2} halves" if count("half") > 1 else "",
    ]
    needed = f" of the {TO_SUCCEED} needed" if reading.circles < TO_SUCCEED else ""
    return f"{' + '.join(filter(None, terms))} = {reading.circles}{needed}" if any(terms) else f"None{needed}"


class Judged(Event):
    """A Fate Roll as it now stands."""

    who: Annotated[Who, PUBLIC]
    reading: Annotated[Reading, PUBLIC]
    circles: Annotated[int, PUBLIC]
    heroic: Annotated[int, PUBLIC]
    fate_effect: Annotated[Effect | None, PUBLIC]
    outcome: Annotated[Outcome, PUBLIC]

    @staticmethod
    def facts(reading: Reading) -> dict[str, Any]:
        return {
            "reading": reading,
            "circles": reading.circles,
            "heroic": reading.heroic,
            "fate_effect": reading.effect,
            "outcome": reading.outcome,
        }

    def _verdict(self) -> tuple[str, str]:
        if self.outcome == "pending":
            return "Sacrifice", "pay a price, or fail"
        if self.outcome == "failure":
            short = f"{counted(TO_SUCCEED - self.circles, 'Circle')} short"
            return "Failure", "the Sacrifice was refused" if self.fate_effect == "sacrifice" else short
        if self.heroic > 1:
            word = f"{self.heroic} Heroic Successes"
        else:
            word = "Heroic Success" if self.heroic else "Success"
        return word, counted(self.circles, "Circle")

    def in_words(self) -> str:
        if self.fate_effect and self.fate_effect != "sacrifice":
            return ", ".join((_EFFECTS[self.fate_effect][0], *self._verdict()))
        return ", ".join(self._verdict())

    def judging(self, card: Card) -> Card:
        outcome, detail = self._verdict()
        tone = {"success": "good", "failure": "bad", "pending": "accent"}[self.outcome]
        card = card.but(outcome=outcome, detail=detail, tone=tone).dropping("Circles")
        if self.fate_effect and self.fate_effect != "sacrifice":
            name, meaning = _EFFECTS[self.fate_effect]
            card = card.but(lead=Line(label=name, text=meaning))
        return card.noting("Circles", _count_in_words(self.reading))


class FateRolled(Judged):
    kind = "fate_roll"
    look = "roll"

    # The roll's id, by which Hubris and Sacrifice name it.
    roll: Annotated[str, PUBLIC]
    title: Annotated[str, PUBLIC]
    working: Annotated[tuple[Line, ...], KNOWN] = ()
    forced: Annotated[bool, PUBLIC] = False

    @property
    def repeatable(self) -> bool:
        return not self.forced

    def sentence(self) -> str:
        return f"{self.who.name} rolled {self.title}: {self.in_words()}."

    def draw(self, card: Card) -> Card:
        dice = (_faces(self.reading),)
        return self.judging(
            Card(look="roll", who=self.who, title=self.title, dice=dice, working=self.working)
        )


class HubrisRolled(Judged):
    kind = "hubris"

    price: Annotated[str, PUBLIC]

    def sentence(self) -> str:
        return f"{self.who.name} gave in to Hubris ({self.price}): {self.in_words()}."

    def draw(self, card: Card) -> Card:
        dice = (*(handful.but(replaced=True) for handful in card.dice), _faces(self.reading))
        return self.judging(card.but(dice=dice).noting("Hubris", f"Staked: {self.price}"))


class SacrificeChosen(Judged):
    kind = "sacrifice"

    price: Annotated[str, PUBLIC] = ""

    def sentence(self) -> str:
        choice = f"made the Sacrifice ({self.price})" if self.reading.sacrificed else "chose to fail"
        return f"{self.who.name} {choice}: {self.in_words()}."

    def draw(self, card: Card) -> Card:
        return self.judging(card.noting("Sacrifice", self.price))
