"""The one reader of roll tables: typed or pasted lines, Markdown, spreadsheet cells and Foundry's export."""

import json
import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise, zip_longest

from markdown_it import MarkdownIt

from rules.common.roll_tables import ranges
from rules.common.roll_tables.drafts import COLUMNS, WEIGHT_LAST, Numbers, Source, Written
from rules.common.roll_tables.ranges import DATE, RANGE, has_spans, joined, looks_like_one
from rules.formats import cells
from rules.formats.columns import MOST_TITLES, within_the_limit
from rules.formats.markup import plain
from rules.values.links import replace_links
from rules.values.passages import blanked, without_passages
from rules.values.refusal import Refusal
from rules.values.words import clipped

Line = tuple[int, str]
Row = tuple[int, list[str]]

DICE = r"[1-9]?d(?:[1-9][0-9]{0,3}|%)(?: ?[-+−] ?(?:[1-9]?d)?[0-9]{1,4}){0,5}"
_DICE = re.compile(rf"(?:roll (?:an? )?)?[(\[]{{0,2}}\b({DICE})(?!\w)[)\]]{{0,2}}", re.I)
_GAP = r"(?:( ?[%.:)\]|;,](?![0-9]) ?| ?\t| [-–—=] )| |$|(?-i:(?=[A-Z][a-z])))"
_FIRST = re.compile(rf"[(\[]?({DATE}|{RANGE}){_GAP}(.*)", re.I)
_LAST = re.compile(rf"(.{{0,999}}?[^-–—.:,|\s])[-–—.:,|\s]{{0,60}}?[ \t]\(?{ranges.CHANCE}\)?", re.I)
_WEIGHT_FIRST = re.compile(r"(?P<weight>[0-9]++(?:[.,][0-9]+)?+) ?[x×%]?[\s.:)|;,]+(?:[-–—] )?(?P<text>.*)")
_RULE = re.compile(r"[-|:=*_\s]*+|```\w*|\^[\w-]+|(?:grand ?)?totals?:? ?[0-9.,%]++", re.I)


def read(text: str, numbers: Numbers = "guess", column: int | None = None) -> Source:
    """Where there are cells, `column` is that of the entries, counted from 1. With 0 they are all joined."""
    text = re.sub(r"\r\n?", "\n", text.lstrip("\ufeff"))
    if numbers != "guess":
        return read_rows(list(enumerate(text.split("\n"), 1)), numbers)
    if re.match(r'\s*\{\s*"', text):
        return _from_foundry(text)
    text = ranges.renumbered(blanked(re.sub(r'\A"?sep=.*\n', "", text, flags=re.I)))
    mark = max(cells.SEPARATORS, key=lambda mark: _rows_in_a_grid(text, mark))
    if rows := _markdown_rows(text) or (_rows_in_a_grid(text, mark) and _split(text, mark)):
        return _from_cells(rows, column)
    # A spreadsheet of one column puts quotation marks around an entry with a comma in it, and may pad rows.
    padded = all(line.endswith((",", ";")) for line in text.strip().split("\n"))
    rows = _split("\n".join(line.rstrip(",;" * padded) for line in text.split("\n")), "\t")
    return read_rows([(number, "\t".join(texts)) for number, texts in rows], numbers)


def _role(heading: str) -> str:
    words = " ".join(re.sub(r"\([^()]*+\)|[._:*]", " ", heading).casefold().split())
    known = (column.name for column in COLUMNS if words in (column.label.casefold(), *column.synonyms))
    return next(known, "roll" if _DICE.fullmatch(heading) else "")


def _titled(source: Source, titles: Sequence[str], over_ranges: str = "", over_entries: str = "") -> Source:
    dice = _DICE.search(" ".join([over_ranges, *reversed(titles)]))
    dice_and_brackets = re.compile(rf"\([^()]*?{DICE}[^()]*+\)|{_DICE.pattern}", re.I)
    names = (dice_and_brackets.sub("", without_passages(text)) for text in (*titles, over_entries))
    name = next((name for s in names if (name := s.strip("# \t:|.…,;-–")) and not _role(name)), "")
    left_out = (*(f"the heading “{clipped(text, 30)}”" for text in titles[:MOST_TITLES]), *source.left_out)
    return replace(source, dice=dice[1] if dice else "", name=name, left_out=left_out)


def _from_foundry(text: str) -> Source:
    try:
        table, rows = json.loads(text), []
        for row, result in enumerate(within_the_limit(table["results"]), 1):
            words = (plain(result.get(key) or "") for key in ("name", "text", "description"))
            chance = joined(*map(str, result["range"])) if table.get("formula") else result.get("weight", 1)
            rows.append(Written(row, ": ".join(dict.fromkeys(filter(None, words))), str(chance)))
        dice, name = (table.get("formula") or "").strip(), table.get("name", "").strip()
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise Refusal("unreadable", "That is not a whole table from Foundry.", field="text") from None
    return Source("ranges" if dice else "weights", tuple(rows), dice, name)


def _split(text: str, separator: str) -> list[Row]:
    return within_the_limit((row.number, list(row.texts)) for row in cells.split(text, separator))


def _rows_in_a_grid(text: str, separator: str) -> int:
    """0 unless most rows have a number in a cell of its own, or have cells under known headings."""
    rows = [[plain(cell) for cell in row.texts] for row in cells.top_left(text, separator, 30)]
    wide = [row for row in rows if any(row[1:])]
    headed = any(_role(cell) for row in wide[:3] for cell in row) and len(wide) > 1
    count = sum(headed or any(map(looks_like_one, row)) for row in wide)
    in_lines = _are_ranged([row[0] for row in wide if not looks_like_one(row[0])])
    return count if (headed or count * 2 > len(rows)) and not in_lines else 0


def _markdown_rows(text: str) -> list[Row]:
    """The cells of its table, under the last heading above it."""
    text = replace_links(text, lambda link: link.written("\\|"))
    tokens = MarkdownIt("commonmark").enable("table").disable("inline").parse(text) if "|" in text else []
    if sum(token.type == "table_open" for token in tokens) > 1:
        raise Refusal("unreadable", "That has more than one table. Give one at a time.", field="text")
    title, rows = list[Row](), list[Row]()
    for opening, token in pairwise(tokens):
        if token.type == "tr_open" and token.map:
            rows.append((token.map[0] + 1, []))
        elif opening.type in ("th_open", "td_open"):
            rows[-1][1].append(token.content)
        elif not rows and (opening.type == "heading_open" or re.fullmatch(r"\*\*.*\*\*", token.content)):
            title = [(0, [f"# {token.content}"])]
    return rows and within_the_limit(title + rows)


def _from_cells(rows: list[Row], column: int | None) -> Source:
    rows = [(number, [plain(cell) for cell in texts[: cells.MOST_COLUMNS]]) for number, texts in rows]
    rows = [row for row in rows if not _RULE.fullmatch("".join(row[1]))]
    wide = [row for row in rows if sum(map(bool, row[1])) > 1]
    if not wide:
        return read_rows([(number, "".join(texts)) for number, texts in rows], "guess")
    data = next((number for number, texts in wide if any(map(looks_like_one, texts))), wide[0][0] + 1)
    above = [row for row in rows if row[0] < data and (row in wide or _role("".join(row[1])))][:MOST_TITLES]
    top, heads = max(above[::-1], key=lambda row: sum(map(bool, map(_role, row[1]))), default=(data - 1, []))
    titles = [" ".join(texts).strip() for number, texts in rows if number <= top and texts is not heads]
    # A cell beyond the headings, or beyond the shortest row, was cut off at a comma in the text.
    last = max(len(heads), min(len(texts) for _, texts in wide)) - 1
    body = [(n, [*row[:last], ", ".join(filter(None, row[last:]))]) for n, row in rows if n > top]
    # A long table may repeat its headings, further down or side by side.
    starts = [at for at in range(last) if at == 0 or (any(heads[:1]) and heads[at : at + 2] == heads[:2])]
    parts = ((n, row[start:end]) for start, end in pairwise([*starts, None]) for n, row in body)
    heads = heads[: [*starts, None][1]]
    body = [(n, row) for n, row in parts if any(row) and row != heads]
    source, *over = _from_columns([*zip_longest(heads, *(row for _, row in body), fillvalue="")], column)
    entries = (replace(written, row=number) for written, (number, _) in zip(source.rows, body, strict=True))
    return _titled(replace(source, rows=tuple(entries)), titles, *over)


def _from_columns(columns: list[tuple[str, ...]], chosen: int | None) -> tuple[Source, str, str]:
    """Each column starts with its heading. Also returns the headings over the ranges and the entries."""
    heads, data = [column[0] for column in columns], [column[1:] for column in columns]
    roles, filled = [_role(head) for head in heads], [at for at, texts in enumerate(data) if any(texts)]
    numeric = [sum(map(looks_like_one, texts)) * 2 > sum(map(bool, texts)) for texts in data]
    free = [at for at in filled if roles[at] in ("", "text") or not numeric[at]]
    if not free:
        raise Refusal("unreadable", "No column holds the entries. Add one headed Entry.", field="text")

    def promise(at: int) -> tuple[int, ...]:
        by_heading = roles[at] == "text", not numeric[at], not roles[at], "note" not in heads[at].lower()
        return *by_heading, all(data[at]), len({*data[at]}) == len(data[at]), any(numeric[:at]), -at

    entry = chosen - 1 if chosen and chosen - 1 in free else max(free, key=promise)
    spare = [at for at in filled if at != entry]
    found = [at for role in ("from", "roll", "weight") for at in spare if roles[at] == role]
    found += [at for at in spare if numeric[at] and (at < entry or not heads[at] or has_spans(data[at]))]
    used, chances, ranged = found[:1], data[found[0]] if found else ("",) * len(data[entry]), False
    for at in found[:1]:
        before = not roles[at] and at < entry and "%" not in chances[0]
        ranged = before or roles[at] in ("from", "roll") or has_spans(chances)
        if "to" in roles or (before and not heads[at] and at + 1 in found):
            used.append(roles.index("to") if "to" in roles else at + 1)
            chances = tuple(map(joined, chances, data[used[1]]))
    choices = tuple((at + 1, heads[at] or f"Column {at + 1}") for at in free if at not in used)
    shown = [number - 1 for number, _ in choices] if chosen == 0 else [entry]
    texts = (" · ".join(filter(None, row)) for row in zip(*(data[at] for at in shown), strict=True))
    rows = tuple(Written(0, text, chance) for text, chance in zip(texts, chances, strict=True))
    left_out = (f"the column “{clipped(heads[at], 30) or at + 1}”" for at in filled if at not in used + shown)
    source = Source("ranges" if ranged else "weights", rows, left_out=tuple(left_out), choices=choices)
    return source, heads[used[0]] if ranged else "", heads[entry]


def read_rows(rows: Sequence[Line], numbers: Numbers) -> Source:
    def tidied(line: str) -> str:
        as_typed = numbers == "words" or (numbers == "ranges" and _FIRST.fullmatch(line))
        return line.strip() if as_typed else "" if _RULE.fullmatch(line) else plain(line)

    lines = within_the_limit((row, text) for row, line in rows if line and (text := tidied(line)))
    texts = [text for _, text in lines]
    if numbers in ("words", "weights") or all(re.match(r"[0-9]+ ?%", text) for text in texts):
        return Source("weights", tuple(_weighted(*line, first=numbers != "words") for line in lines))
    numbered = [at for at, text in enumerate(texts) if _FIRST.fullmatch(text)] or [0]
    start, headed = numbered[0], any(map(_DICE.search, texts[: numbered[0]]))
    if numbers == "ranges" or _are_ranged(texts[start:], headed=headed):
        # Above so few ranges, lines may as well be entries that lack one.
        start = start if headed or start <= len(numbered) > 1 else 0
        return _titled(Source("ranges", _ranged(lines[start:])), texts[:start])
    start = max((at + 1 for at in range(min(3, len(texts) - 1)) if _heads(*texts[at:])), default=0)
    cut = ((row, text, _LAST.fullmatch(text)) for row, text in lines[start:])
    after = [Written(row, match[1], match[2]) if match else Written(row, text) for row, text, match in cut]
    ends = [written.chance for written in after if written.chance]
    if len(ends) * 2 > len(after) and (by := ranges.meaning_of_last(ends, headed=bool(start))):
        titled = not after[0].chance
        return _titled(Source(by, tuple(after[titled:])), texts[: start + titled])
    entries = tuple(_weighted(*line, first=False) for line in lines[start:])
    return _titled(Source("weights", entries), texts[:start])


def _heads(line: str, *rest: str) -> bool:
    """“d6 rats” is an entry, unless six lines follow. “d6 Rumours” is a heading."""
    if not (dice := _DICE.search(line)) or "[[" in line or any(map(_DICE.match, rest)):
        return bool(re.match("#+ |.*:$", line)) or _role(line) == "text"
    words = _DICE.sub("", line).strip()
    is_bare = dice[1][0] in "dD" or "(" in dice[0]
    return not words or (is_bare and (words[0].isupper() or dice[1].endswith(f"d{len(rest)}")))


def _are_ranged(texts: Sequence[str], *, headed: bool = False) -> bool:
    """A line such as “3 goblins” starts with a number too, so it takes some further sign."""
    found = [match for text in texts if (match := _FIRST.fullmatch(text))]
    most = len(found) * 2 > len(texts)
    if has_spans([match[1] for match in found]) or (most and (headed or any(match[2] for match in found))):
        return True
    counts = [int(match[1]) for match in found]
    rising = most and counts[0] <= 3 and counts == sorted({*counts})
    return len(counts) > 1 and (rising or counts[:2] in ([1, 2], [11, 12]))


def _ranged(lines: Sequence[Line]) -> tuple[Written, ...]:
    """A line with no range goes on from the one above, unless it follows a table of single lines."""
    rows, wraps = list[tuple[int, str, list[str]]](), False
    last = max((row for row, text in lines if _FIRST.fullmatch(text)), default=0)
    for row, text in lines:
        goes_on = rows and rows[-1][1] and (row <= last or wraps or text[0].islower() or not any(rows[-1][2]))
        match = None if rows and ranges.is_an_amount(text, *rows[-1][1:]) else _FIRST.fullmatch(text)
        if match or not goes_on or re.match("#+ ", text):
            rows.append((row, match[1], [match[3]]) if match else (row, "", [text]))
        else:
            rows[-1][2].append(text)
            wraps = True
    return tuple(Written(row, " ".join(texts), chance) for row, chance, texts in rows)


def _weighted(row: int, line: str, *, first: bool) -> Written:
    match = (first and _WEIGHT_FIRST.fullmatch(line)) or WEIGHT_LAST.fullmatch(line)
    return Written(row, match["text"], match["weight"]) if match else Written(row, line)
