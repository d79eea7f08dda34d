"""Texts for each parser: a usual one, ten times that, and the worst that are known, at the parser's limit."""

import json
from dataclasses import dataclass, field

from rules.common.spreadsheets import LONGEST
from rules.values import limits

PROSE = "The **old** mill, said [Ivo](https://example.org), lies north of the river. No one goes there.\n\n"
ACCENTS = "\u0301\u0323"
NUMBERS = [{"id": f"n{n}", "name": f"{'ab' * 10}{n:03}", "value": n} for n in range(limits.LIST_ITEMS)]
FULL_SHEET = {
    "name": "Ash",
    "numbers": NUMBERS,
    "tracks": [{"name": f"Track {n}", "current": 1, "maximum": 9} for n in range(limits.LIST_ITEMS)],
    "rolls": [{"name": f"Roll {n}", "expression": f"1d20+{n}"} for n in range(limits.LIST_ITEMS)],
    "notes": "x" * limits.LONG_TEXT,
}


@dataclass(frozen=True)
class Text:
    name: str
    # A move; or "draw" for a note's Markdown, or "file" for a character file.
    move: str
    args: dict
    game: str = "freeform"
    # The sheet of the character who acts.
    sheet: dict = field(default_factory=lambda: {"name": "Ash"})
    # What the note says before a merge.
    note: str = ""


def filled(unit, length, start="", end=""):
    return start + unit * ((length - len(start) - len(end)) // len(unit)) + end


def lines(pattern, count):
    return "".join(pattern.format(number) + "\n" for number in range(1, count + 1))


def _roll(name, expression, **rest):
    return Text(name, "roll", {"expression": expression}, **rest)


def _chat(name, text, **rest):
    return Text(name, "chat", {"text": text}, **rest)


def _paste(name, text, **rest):
    return Text(name, "paste", {"text": text, "keep_rest": True}, **rest)


def _duration(name, text):
    return Text(name, "duration", {"text": text})


def _table(name, text, dice=""):
    return Text(name, "add_roll_table", {"name": "Loot", "text": text, "dice": dice})


def _cells(name, text):
    return Text(name, "import_roll_table", {"text": text})


def _armoury(name, text):
    return Text(name, "import_equipment", {"armoury": "grouparmoury", "text": text}, "infinity")


def _note(name, text):
    return Text(name, "draw", {"text": text})


def _merge(name, base, text):
    return Text(name, "merge_note", {"base": base, "text": text}, note=f"Theirs\n{text[::-1]}"[: len(base)])


def _file(name, sheet, **rest):
    file = {"format": "tabletop-character", "version": 1, "game": "freeform", "kind": "pc", "sheet": sheet}
    return Text(name, "file", {"text": json.dumps(file | rest)})


def _sheet(numbers):
    return {"name": "Ash", "numbers": NUMBERS[:numbers], "notes": PROSE * numbers}


def _edited(count):
    base = lines("Line {} of the notebook", count)
    return base, base.replace("0 of", "0 in")


def _heavy_rolls():
    return [{"name": f"R{n}", "expression": filled("+d6", 100, f"{n}")} for n in range(limits.LIST_ITEMS)]


# The first two of each are the usual size and ten times that.
TEXTS = {
    "Dice": [
        _roll("usual", "2d6+3"),
        _roll("ten times", "+".join(["2d6+3"] * 10)),
        _roll("many terms", filled("d6+", 500, end="d6")),
        _roll("spaces", filled(" ", 500, "1", "$")),
        _roll("a slash after spaces", filled(" ", 500, end="1/$")),
        _roll("words", filled("ab ", 500, "1d6", "$")),
        _roll("many mistakes", filled("1w6+", 500, end="1")),
        _roll("misspelt names", filled(f"@{'ba' * 11}+", 500, end="1"), sheet=FULL_SHEET),
    ],
    "Slash commands": [
        _chat("usual", "/roll 2d6+3"),
        _chat("ten times", "/roll 10x 2d6+3"),
        _chat("repeats", filled("1+", 500, "/roll 20x d6+", "1")),
        _chat(
            "names",
            "/roll 20x (" + "+".join(f"@{n['name'].upper()}" for n in NUMBERS[:19]) + ")",
            sheet=FULL_SHEET,
        ),
        _chat("whisper", filled("é ", limits.MESSAGE, "/w ")),
        _chat("accents", filled(ACCENTS, limits.MESSAGE, "/table a")),
    ],
    "Inline rolls": [
        _chat("usual", "I hit for [[2d6+3]] and step back. "),
        _chat("ten times", "I hit for [[2d6+3]] and step back. " * 10),
        _chat("brackets", filled("[", limits.MESSAGE)),
        _chat("many", "".join(f"[[{n}]]" for n in range(585))),
        _chat("long", "".join(filled("+d2", 370, f"[[{n}", "]]") for n in range(8))),
        _chat("not dice", "".join(filled(" ", 490, f"[[a{n}", "@ /$]]") for n in range(8))),
    ],
    "Pasted values": [
        _paste("usual", lines("Skill{}x 3", 10)),
        _paste("ten times", lines("Skill{}x 3", 100)),
        _paste("a full sheet", lines("Track {}: 2/8", 40), sheet=FULL_SHEET),
        _paste("every number", "".join(f"Skill{n}x 3\n" for n in range(200))),
        _paste("ambiguous", "aba 1\n" * 200, sheet={"name": "Ash", "numbers": NUMBERS}),
    ],
    "Durations": [
        _duration("usual", "1 hour"),
        _duration("ten times", "1 hour " * 10),
        _duration("many terms", filled("1s", 99)),
        _duration("too long", filled("1s", 250_000)),
    ],
    "Roll tables": [
        _table("usual", lines("{}. Wolves, [[2d6]] of them", 100)),
        _table("ten times", lines("{}. Wolves, [[2d6]] of them", 1000)),
        _table("short lines", filled("a\n", LONGEST)),
        _table("rules", filled("-\n", LONGEST)),
        _table("brackets", filled(filled("[", 1000, end="\n"), LONGEST)),
        _table("rolls", lines("[[{}]]", 1000)),
        _table("long rolls", lines(filled("+d6", 490, "[[{}", "]]"), 300)),
        _table("wide dice", lines("{}-2000 a", 1000), "2d1000"),
    ],
    "Spreadsheets": [
        _cells("usual", "d100,Entry\n" + lines("{},A pack of wolves", 100)),
        _cells("ten times", "d1000,Entry\n" + lines("{},A pack of wolves", 1000)),
        _cells("commas", filled(",", LONGEST, end="x")),
        _cells("brackets", filled("(", LONGEST, end=",x")),
        _cells("numbers", filled("1,", LONGEST, end="x")),
        _cells("accents", filled(ACCENTS, 120_000, "1,a")),
        _armoury("a full armoury", "Name,DAM,Cost\n" + lines("Rifle {},3,1.5", 1000)),
        _armoury("wide and long", filled("a\n", LONGEST, filled("x,", 15_000, "Name,", "x\n"))),
        _armoury(
            "wide rows", filled(filled("a,", 200, end="a\n"), LONGEST, filled("x,", 200, "Name,", "x\n"))
        ),
        _armoury("one wide row", filled("a,", LONGEST, "Name,Cost\n")),
    ],
    "Markdown": [
        _note("usual", PROSE * 50),
        _note("ten times", PROSE * 500),
        _note("one link", f"[a]: https://example.org/{'x' * 25_000}\n\n" + "[a] " * 6000),
        _note("ragged tables", filled("|a" * 250 + "\n" + "|-" * 250 + "\n" + "a\n" * 250 + "\n", 50_000)),
        _note("quotations", filled("> # a\nb\n", limits.LONG_TEXT)),
        _note("cells", "a|b\n-|-\n" + "a|b\n" * 4999),
        _note("brackets", "[" * 19_990),
        _note("emphasis", "*_" * 9990),
        _note("a long list", "- a\n" * 9990),
        _note("headings", "#\n" * 19_990),
    ],
    "Note merging": [
        _merge("usual", *_edited(50)),
        _merge("ten times", *_edited(500)),
        _merge("repeated lines", "a\n" * 197 + "c", "b\na\n" * 98 + "d"),
        _merge(
            "many repeats",
            "".join(f"{n % 86}\n" for n in range(599)),
            "".join(f"x\n{n % 86}\n" for n in range(299)),
        ),
        _merge("empty lines", filled("\n", 50_000, "a", "a"), filled("\n", 50_000, "b", "b")),
    ],
    "Character files": [
        _file("usual", _sheet(20)),
        _file("ten times", _sheet(200)),
        _file("a full sheet", FULL_SHEET),
        _file("long rolls", {"name": "Ash", "rolls": _heavy_rolls()}),
        _file("empty lists", {"name": [[]] * 2_500_000}),
        _file("one long text", {"name": "x" * 10_000_000}),
        _file("escapes", {"name": "\n" * 5_000_000}),
    ],
}
