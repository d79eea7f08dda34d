"""Advantage and disadvantage: where each comes from, and what they come to."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction

from rules.core.state import State
from rules.core.table import Table
from rules.games.flare_fall.options import ActionRule
from rules.games.flare_fall.sheet import Sheet
from rules.games.flare_fall.tags import Tag

MOST_ROLLS = 3


@dataclass(frozen=True)
class Reason:
    """`sign` is 1 for an advantage and -1 for a disadvantage."""

    sign: int
    name: str
    # The id of a tag that is gone once it has counted.
    uses: str = ""

    def reversed(self, whose: str) -> "Reason":
        return Reason(-self.sign, f"{whose}: {self.name}", self.uses)


def net_advantage(reasons: Iterable[Reason]) -> int:
    return sum(reason.sign for reason in reasons)


def times_rolled(net: int) -> int:
    return min(MOST_ROLLS, 1 + abs(net))


def chance_with(once: Fraction, net: int) -> Fraction:
    """From the chance that one roll is high enough, keeping the best of several or the worst."""
    return 1 - (1 - once) ** times_rolled(net) if net > 0 else once ** times_rolled(net)


def stated_advantage(net: int) -> list[Reason]:
    return [Reason(1 if net > 0 else -1, "as stated")] * abs(net)


def shortfall(sheet: Sheet, rule: ActionRule) -> list[Reason]:
    below = f"below {(rule.attribute or '').capitalize()} {rule.threshold}"
    return [Reason(-1, below)] if sheet.falls_short(rule) else []


def reasons_in_words(reasons: Iterable[Reason]) -> dict[str, str]:
    reasons = list(reasons)
    sides = {"Advantage": 1, "Disadvantage": -1}
    return {label: ", ".join(r.name for r in reasons if r.sign == sign) for label, sign in sides.items()}


def _reason(tag: Tag) -> Reason:
    return Reason(1 if tag.edge == "advantage" else -1, tag.name, tag.id if tag.until == "used" else "")


def on_a_roll(sheet: Sheet | None) -> list[Reason]:
    tags = sheet.tags if sheet else ()
    return [_reason(tag) for tag in tags if tag.edge != "none" and tag.on in ("rolls", "all")]


def on_an_attack(state: State, attacker: Sheet, target: Sheet) -> Iterator[Reason]:
    for tag in attacker.tags:
        applies = {"only_at": tag.other == target.id, "except_at": tag.other != target.id}.get(
            tag.narrowed, True
        )
        if tag.edge != "none" and tag.on in ("attacks", "all") and applies:
            yield _reason(tag)
    for tag in target.tags:
        giver = state.get(Sheet, tag.other) if tag.narrowed == "by_allies" else None
        applies = giver is None or (giver.id != attacker.id and giver.is_enemy == attacker.is_enemy)
        if tag.edge != "none" and tag.on == "attacked" and applies:
            yield _reason(tag)
    if attacker.has("restrained"):
        yield Reason(-1, "Restrained")
    if attacker.has("arm_hit"):
        yield Reason(-1, "Arm hit")
    if target.has("restrained"):
        yield Reason(1, "Target Restrained")


def use_up(table: Table, reasons: Iterable[Reason]) -> None:
    used = {reason.uses for reason in reasons}
    for sheet in table.state.all(Sheet):
        if any(tag.id in used for tag in sheet.tags):
            table.put(sheet.but(tags=tuple(tag for tag in sheet.tags if tag.id not in used)))
