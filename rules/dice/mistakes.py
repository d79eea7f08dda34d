"""Says why an expression does not parse, and guesses what was meant.

A guess need not be valid: `checks` shows a player only those that are.
"""

import re
from collections.abc import Callable
from typing import TypeAlias

from rules.dice.text import Source
from rules.values.refusal import Refusal

Guess: TypeAlias = str | Callable[[re.Match[str]], str]

WORD = r"[^\W\d_]"
SIDES = r"(?:[0-9]+|%|f)"
MODIFIER = r"(?:k[hl]?[0-9]*|d[hl][0-9]*|![!p]?|r[or]|(?:min|max|f)[0-9]+)(?![a-z]{3})"


def _strictly(found: re.Match[str]) -> str:
    return f"{found[1]}={int(found[2]) + (1 if found[1] == '>' else -1)}"


def _exploding(found: re.Match[str]) -> str:
    """In 1d6x10 the 10 cannot be a face to explode on."""
    return f"{found[1]}!{found[3] if int(found[3]) < int(found[2]) else ''}"


# A pattern, a sentence and guesses, which may all use the pattern's groups. The first pattern
# that touches the place where parsing stopped wins.
KNOWN: tuple[tuple[str, str, *tuple[Guess, ...]], ...] = (
    (r"\[\[(.*)\]\]", "Double brackets are for rolls inside a chat message. Leave them out here.", r"\1"),
    (r"^ */r(?:oll)? +", "Leave out the chat command here.", ""),
    (r"^ *[0-9]+ *[#x] *(?=[0-9]*d[0-9%f])", "An expression cannot repeat a roll. Roll each separately.", ""),
    (r"(?<![\w%!)}@])([0-9]*)[wtkкКдД](?=[0-9%])", "Write d for a die, as in 2d6.", r"\1d"),
    (r"(?<=[0-9]d)f[a-z]+|(?<=(?<![a-z])d)f[a-z]+", "Fudge dice are written dF, with nothing joined on."),
    (
        r"(?<=[0-9%f])(min|max)(?![0-9a-z])",
        r"\1 needs a number that is not negative, as in 4d6min2 or 4d6max5.",
    ),
    (r"#", "A comment needs a space before its #.", " #"),
    (r" *&\{[^}]*\}", "That is a Roll20 chat option, not dice notation.", ""),
    (r"^ *([^/]+?) *// *([0-9]+)(?= *$)", "There is no //. To round down, use floor.", r"floor((\1)/\2)"),
    (r"//", "There is no //. To round down, use floor, as in floor(1d8/2)."),
    (r"\*\*|\^", "There are no powers in dice notation."),
    (r"(?<!d)%", "There is no % for remainders. A percentile die is d%."),
    (r"[²³¹⁰⁴-⁹]", "Write numbers in ordinary digits, not superscripts."),
    (r"(?<![0-9])½", "Write a fraction with a slash.", "(1/2)"),
    (r"\{ *\}", "The braces are empty."),
    (r"(\[[^\[\]]*)$", "A label needs its closing ].", r"\1]"),
    (rf"( *\[_*\])({MODIFIER}[\w<>=!]*|[<>]=?[0-9]+)", "A label goes after the modifiers.", r"\2\1"),
    (r"(?<=[0-9]),(?=[0-9]{3}(?![0-9d]))", "Write numbers without commas.", ""),
    (r"(?<![a-z])\(([^()]*,[^()]*)\)", "A group is written with braces.", r"{\1}"),
    (r"d[0-9]*\.[0-9]+", "A die needs a whole number of sides."),
    (r"(@\{_+\})(?=d)", "A number of dice from the sheet needs brackets.", r"(\1)"),
    (r"(?<=d)(@\w+|@\{_+\})", "A number of sides from the sheet needs brackets.", r"(\1)"),
    (r"(?<=[<>=])[@(]", "A target must be a plain number."),
    (
        r"cs(?=[<>=])",
        "cs counts in Foundry but only highlights in Roll20. To count, give just the target.",
        "",
    ),
    (
        r"cs(?=[0-9])",
        "cs counts in Foundry but only highlights in Roll20. To count, give just the target.",
        "=",
    ),
    (
        r"(c[sf])([<>=]*[0-9]*)(?![a-z]{2})",
        r"\1 counts in Foundry but only highlights in Roll20. Count as in 10d10>=8 or 10d10>=8f1.",
        r"f\2",
        "",
    ),
    (
        r"(?<=[0-9%f!])r(?![a-z])",
        "r rerolls once in Foundry but repeatedly elsewhere. Write ro for once, or rr for until it stops.",
        "ro",
        "rr",
    ),
    (
        r"(d([0-9]+))x([0-9]+)",
        "x explodes in Foundry but multiplies in rulebooks. Write * to multiply or ! to explode.",
        r"\1*\3",
        _exploding,
    ),
    (r"(?<=[0-9) ])x(?= *[0-9(])", "Write * to multiply.", "*"),
    (r"(?<=[0-9%])[ex](?![a-z]{3})", "That is another roller’s spelling. Write ! to explode.", "!"),
    (r"!=", "!= means “not equal” in some rollers. To explode on a face, leave out the =.", "!"),
    (r"(?<=[0-9%f])mi(?=[0-9])", "That is Avrae’s spelling. Write min.", "min"),
    (r"(?<=[0-9%f])ma(?=[0-9])", "That is Avrae’s spelling. Write max.", "max"),
    (r"(?<=[0-9%f])p([hl])(?![a-z])", "That is Avrae’s spelling. Write dl or dh to drop dice.", r"d\1"),
    (r"(?<=[0-9%f])-l\b", "That is another roller’s spelling. Write dl1 to drop the lowest.", "dl1"),
    (r"(?<=[0-9%f])-h\b", "That is another roller’s spelling. Write dh1 to drop the highest.", "dh1"),
    (r"(?<=[0-9%f])[kd][<>=]", "Keep and drop take a number of dice, as in 4d6kh3."),
    (r"=([<>])|==", "Write a comparison as >=, <= or =.", r"\1="),
    (
        r"(?<![\w.!=])[0-9.]+ *[<>=]|(?:\)|@\w+) *[<>=]",
        "Comparing a total is not part of the notation. Roll it, and put the target after a #.",
    ),
    (
        r" +([<>=]+) *(?=[0-9-])|([<>=]+) +(?=[0-9-])",
        "A comparison with spaces could count dice or test their sum. To count dice, leave out the spaces.",
        r"\1\2",
    ),
    (
        r"([<>])(-?[0-9]{1,9})",
        r"\1\2 includes \2 in Roll20 but not in other rollers. Say which with \1=.",
        r"\1=\2",
        _strictly,
    ),
    (
        rf"(d{SIDES})((?: *[-+] *(?:[0-9]+|@\w+))+)({MODIFIER}[\w<>=!]*)",
        "A modifier must follow its dice directly.",
        r"\1\3\2",
    ),
    (rf"(?<=[0-9%f!)}}]) +(?={MODIFIER})", "There are no spaces inside a dice term.", ""),
    (rf"(?<![a-z]) *d +(?={SIDES}(?![a-z]{{3}}))", "There are no spaces inside a dice term.", "d"),
    (rf"(?<=[0-9)]) +(?=d{SIDES}(?![a-z]{{3}}))", "An operator is missing, or a space is extra.", " + ", ""),
    (r"(?<=[0-9)])(?=\()|(?<=\))(?=[0-9])", "An operator is missing. Write * to multiply.", "*"),
    (r"(?<=[\w%!)\]}]) +(?=[0-9(@{]|d[0-9%])", "An operator such as + is missing between two terms.", " + "),
    (r"(?<![a-z])d(?![\w%(])", "A die needs its number of sides, as in 3d6."),
    (
        r"\b(?!(?:floor|ceil|round|abs|min|max)\()([a-z]{2,})\(",
        r"There is no function called \1. There are floor, ceil, round, abs, min and max.",
    ),
    (rf"([-+*/] *)({WORD}{{2,}})\b", r"“\2” is not dice notation. A sheet value starts with @.", r"\1@\2"),
    (
        rf"(?<=[0-9%f!)}}])(?!d[a-z]{{0,2}}\b) *({WORD}{{2,}}(?: {WORD}+)*)"
        r"(?= *(?:[-+*/] *(?:[0-9(@]|d[0-9%])|$))",
        "Words inside a roll go in square brackets.",
        r"[\1]",
    ),
    (r" +(?=[^\W\d_]|[\"'“])", "A comment with digits or signs needs a # before it.", " # "),
    (r" *([-+*/]) *$", r"There is nothing after the \1.", ""),
)


def explain(source: Source, stopped_at: int) -> Refusal:
    for pattern, sentence, *guesses in KNOWN:
        for found in re.finditer(pattern, source.code):
            if found.start() <= stopped_at <= found.end():
                replacements = (
                    guess(found) if callable(guess) else _fill(guess, found, source) for guess in guesses
                )
                return source.mistake(_fill(sentence, found, source), found.span(), *replacements)
    end = len(source.code.rstrip())
    for opening, closing in ("()", "{}"):
        if stopped_at >= end and (missing := source.code.count(opening) - source.code.count(closing)):
            return source.mistake(f"A {opening} needs its closing {closing}.", (end, end), closing * missing)
    unread = source.text[stopped_at:end] or source.text[:end]
    shown = unread if len(unread) <= 20 else f"{unread[:20]}…"
    return Refusal("bad_expression", f"“{shown}” is not dice notation. Try something like 2d6+3.")


def _fill(template: str, found: re.Match[str], source: Source) -> str:
    """Like `Match.expand`, but from the text, where labels and capitals are intact."""
    return re.sub(r"\\([0-9])", lambda group: source.text[slice(*found.span(int(group[1])))], template)
