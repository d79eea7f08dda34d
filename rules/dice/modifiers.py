"""What follows dice or a group, and which of those may stand together."""

import re
from collections.abc import Collection, Sequence

from lark import Token

from rules.dice import limits
from rules.dice.text import Source
from rules.dice.tree import Clamp, Explode, Reroll, Select, Step, Tally, Target, Value
from rules.values.refusal import Refusal

PARTS = re.compile(r"([a-z!]*)([<>]?=)?(-?[0-9]+)?")
# A term takes one of each kind.
KINDS = {
    "explode": ("!", "!!", "!p"),
    "reroll": ("ro", "rr"),
    "min": ("min",),
    "max": ("max",),
    "success target": ("",),
    "failure target": ("f",),
}


def read_number(digits: str) -> int:
    if len(digits.lstrip("-")) > limits.DIGITS:
        raise Refusal("limit", f"A number is longer than the limit of {limits.DIGITS} digits.")
    return int(digits)


class Modifiers:
    def __init__(self, source: Source, tokens: Sequence[Token]) -> None:
        self.source = source
        self.text = "".join(tokens)
        start = (tokens[0].start_pos or 0) if tokens else 0
        self.place = (start, start + len(self.text))
        self.written = [str(token) for token in tokens]
        parts = [_split(token) for token in tokens]
        self.names = [name for name, _ in parts]
        self.steps = tuple(_step(name, target) for name, target in parts if name not in ("", "f"))
        self._require_one_of_each()
        self._require_one_selection()
        self._require_selection_last()
        self._require_room_between_clamps()
        self.tally = _tally(dict(parts).get(""), dict(parts).get("f"))

    def require_some_left(self, count: Value) -> None:
        drops = [step.number for step in self.steps if isinstance(step, Select) and not step.keep]
        if drops and sum(drops) >= count:
            if re.match(r"d[0-9]", self.text):
                message = f"{self.text} here drops every die. Is a + missing?"
                raise self.source.mistake(message, self.place, f"+{self.text}")
            raise Refusal("bad_expression", f"{self.text} drops every die.")

    def _require_one_of_each(self) -> None:
        for kind, names in KINDS.items():
            if sum(name in names for name in self.names) > 1:
                raise self._choose(f"A term takes only one {kind}.", names)

    def _require_one_selection(self) -> None:
        selections = [step for step in self.steps if isinstance(step, Select)]
        ends = sorted((step.keep, step.highest) for step in selections)
        if len(selections) > 1 and ends != [(False, False), (False, True)]:
            raise self._choose(
                "Dice rollers disagree about stacked keeps and drops. Use one, or dl with dh.",
                {name for name in self.names if _selects(name)},
            )
        if any(step.keep and step.number == 0 for step in selections):
            raise Refusal("bad_expression", f"{self.text} keeps nothing.")

    def _require_selection_last(self) -> None:
        first = next((i for i, name in enumerate(self.names) if _selects(name)), len(self.names))
        for kind in ("explode", "reroll"):
            if any(name in KINDS[kind] for name in self.names[first:]):
                ordered = "".join(sorted(self.written, key=_selects))
                compounding = [ordered.replace("!", "!!")] if "!" in self.names else []
                message = f"Dice rollers disagree whether to keep or {kind} first. Put the keep or drop last."
                raise self.source.mistake(message, self.place, ordered, *compounding)

    def _require_room_between_clamps(self) -> None:
        clamps = {step.raises: step.number for step in self.steps if isinstance(step, Clamp)}
        if len(clamps) == 2 and clamps[True] > clamps[False]:
            raise Refusal("bad_expression", f"min{clamps[True]} is above max{clamps[False]}.")

    def _choose(self, message: str, rivals: Collection[str]) -> Refusal:
        """Offers the term with only the first of the rivals, and with only the last."""
        clashing = {i for i, name in enumerate(self.names) if name in rivals}
        choices = (
            "".join(text for i, text in enumerate(self.written) if i == chosen or i not in clashing)
            for chosen in (min(clashing), max(clashing))
        )
        return self.source.mistake(message, self.place, *choices)


def _selects(modifier: str) -> bool:
    return modifier.startswith(("k", "d"))


def _split(modifier: str) -> tuple[str, Target | None]:
    name, sign, number = PARTS.findall(modifier)[0]
    return name, Target(sign or "=", read_number(number)) if number else None


def _step(name: str, target: Target | None) -> Step:
    number = target.number if target else 1
    match name:
        case "!":
            return Explode("separate", target)
        case "!!":
            return Explode("compound", target)
        case "!p":
            return Explode("penetrate", target)
        case "ro" | "rr":
            return Reroll(name == "ro", target)
        case "min" | "max":
            return Clamp(name == "min", number)
        case _:
            return Select(keep=name[0] == "k", highest=name in ("k", "kh", "dh"), number=number)


def _tally(success: Target | None, failure: Target | None) -> Tally | None:
    if success is None:
        if failure:
            raise Refusal("bad_expression", "Failures need a success target as well, as in 5d10>=6f1.")
        return None
    if failure and (success.met_by(failure.number) or failure.met_by(success.number)):
        raise Refusal("bad_expression", "With those targets a die could both succeed and fail.")
    return Tally(success, failure)
