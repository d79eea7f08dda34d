"""`tabletop roll`: dice and their odds, with no server or database."""

import argparse
import io
import json
import re
import sys
from random import SystemRandom
from typing import Any, NoReturn

from rules.dice import Face, Rolled, roll
from rules.dice.arithmetic import as_json_number
from rules.dice.source import RandomDice, TypedDice
from rules.dice.wording import labelled, number
from rules.values.refusal import Refusal

WHOLE_NUMBER = re.compile(r"[-+]?[0-9]{1,18}")
BAR_WIDTH = 30

Answer = tuple[dict[str, Any], list[str]]


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise Refusal("bad_arguments", f"{message}\n{self.format_usage().strip()}")


def main(argv: list[str]) -> int:
    for stream in (sys.stdout, sys.stderr):
        # A label in another script must not cost the roll on a console that cannot print it.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    options, words = _separate(argv)
    as_json = "--json" in options
    try:
        arguments = _parser().parse_args([*options, "--", *words] if words else options)
        expression, variables = " ".join(arguments.expression), dict(arguments.var)
        if arguments.odds:
            data, lines = _odds(expression, variables)
        else:
            data, lines = _roll(expression, variables, arguments.dice)
    except Refusal as refusal:
        if as_json:
            print(json.dumps({"error": refusal.as_json()}))
        else:
            offers = (f"Try: {offer}" for offer in refusal.detail.get("offers", ()))
            print(refusal.message, *offers, sep="\n", file=sys.stderr)
        return 2
    print(json.dumps({"expression": expression, **data}) if as_json else "\n".join(lines))
    return 0


def _parser() -> _Parser:
    parser = _Parser(prog="tabletop roll", description="Roll dice, with no server.", allow_abbrev=False)
    parser.add_argument("expression", metavar="EXPR", nargs="+", help="dice notation, such as '4d6kh3+2'")
    either = parser.add_mutually_exclusive_group()
    either.add_argument(
        "--dice", metavar="4,2,1", type=_faces, help="faces of real dice, in the order rolled"
    )
    either.add_argument("--odds", action="store_true", help="show the odds instead of rolling")
    parser.add_argument(
        "--var", metavar="vigor=3", type=_variable, action="append", default=[], help="a value for @vigor"
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    return parser


def _separate(argv: list[str]) -> tuple[list[str], list[str]]:
    """Options, and words of the expression. argparse would take -1d4 or -1,0,1 for an option."""
    options: list[str] = []
    words: list[str] = []
    remaining = iter(argv)
    for argument in remaining:
        if argument == "--":
            words.extend(remaining)
        elif argument in ("--dice", "--var"):
            value = next(remaining, None)
            options.append(argument if value is None else f"{argument}={value}")
        elif re.match(r"-h$|--[a-z]{3}", argument):
            options.append(argument)
        else:
            words.append(argument)
    return options, words


def _faces(text: str) -> list[int]:
    faces = text.replace(",", " ").split()
    if not all(map(WHOLE_NUMBER.fullmatch, faces)):
        raise argparse.ArgumentTypeError("give whole numbers with commas between, such as 4,2,1")
    return [int(face) for face in faces]


def _variable(text: str) -> tuple[str, int]:
    name, _, value = (part.strip() for part in text.rpartition("="))
    if not name or not WHOLE_NUMBER.fullmatch(value):
        raise argparse.ArgumentTypeError("give a name and a whole number, such as vigor=3")
    return name.removeprefix("@"), int(value)


def _roll(expression: str, variables: dict[str, int], faces: list[int] | None) -> Answer:
    dice = RandomDice(SystemRandom()) if faces is None else TypedDice(faces)
    rolled = roll(expression, dice, variables)
    dice.finish()
    return {**rolled.model_dump(mode="json"), "dice": dice.faces}, _lines(rolled)


def _lines(rolled: Rolled) -> list[str]:
    lines = [f"{rolled.reading}: {rolled.result}" + (f"  # {rolled.comment}" if rolled.comment else "")]
    for term in rolled.terms:
        faces = ", ".join(map(_face, term.faces)) or "no dice"
        lines.append(f"  {labelled(term.notation, term.label)}: {faces}")
    if rolled.working:
        lines.append(f"  {rolled.working} = {rolled.result}")
    return [*lines, *rolled.notices]


def _face(face: Face) -> str:
    return f"{face.value} ({', '.join(face.marks)})" if face.marks else str(face.value)


def _odds(expression: str, variables: dict[str, int]) -> Answer:
    # Imported here so that a plain roll does not wait for icepool.
    from rules.dice.odds import histogram, odds

    found = odds(expression, variables)
    outcomes = [
        {"total": as_json_number(total), "probability": float(chance)} for total, chance in found.outcomes
    ]
    bars = histogram(found)
    width = max(len(label) for label in ("Total", *(bar.label for bar in bars)))
    lines = [f"{'Total':>{width}}  Chance  At least"]
    for bar in bars:
        drawn = "#" * round(bar.height * BAR_WIDTH / 100)
        lines.append(f"{bar.label:>{width}}  {bar.percent:>6}  {bar.at_least:>8}  {drawn}".rstrip())
    lines.append(f"Mean: {number(found.mean)}")
    if found.cut_off:
        lines.append(found.cut_off)
    return {"mean": as_json_number(found.mean), "outcomes": outcomes, "cut_off": found.cut_off}, lines
