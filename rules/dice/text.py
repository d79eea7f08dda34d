"""From what was typed to what is parsed: characters, labels and the comment."""

import re
import string
import unicodedata
from dataclasses import dataclass
from itertools import accumulate

from rules.dice import limits
from rules.dice.tree import Place
from rules.values.refusal import Refusal

# An explicit table, because NFKC would turn 1d6² into 1d62.
SPACES = "\t\n\v\f\r\x85\xa0\u1680\u2028\u2029\u202f\u205f\u3000\ufeff" + "".join(
    map(chr, range(0x2000, 0x200C))
)
PLAIN = str.maketrans(
    {chr(wide): chr(wide - 0xFEE0) for wide in range(0xFF01, 0xFF5F)}
    | dict.fromkeys(SPACES, " ")
    | dict.fromkeys("−–—", "-")
    | {"×": "*", "÷": "/", "≥": ">=", "≤": "<="}
)
LOWER = str.maketrans(string.ascii_uppercase, string.ascii_lowercase)

OWN_WORDS = re.compile(
    r"[\[［](?P<label>[^\[\]［］]*)[\]］]"
    r"|[@＠][{｛](?P<name>[^{}｛｝]*)[}｝]"
    rf"|(?<![^ {SPACES}])[#＃](?P<comment>.*)",
    re.DOTALL,
)
ENCLOSED = re.compile(r"(?<=\[)[^\[\]]*(?=\])|(?<=@\{)[^{}]*(?=\})")

ADVANTAGE = {"adv": "kh1", "advantage": "kh1", "dis": "kl1", "disadv": "kl1", "disadvantage": "kl1"}
INSTRUCTION = re.compile(
    r"plus|minus|times|x|divided|multiplied|twice|doubled?|half|halved"
    r"|keep|drop|highest|lowest|reroll|explode|exploding"
)
MODIFIERS = re.compile(r"k[hl]?|d[hlf]?|r[or]?|c[sf]|p[hl]?|[ef]|min|max|floor|ceil|abs")


@dataclass(frozen=True)
class Source:
    """`code` is the start of `text`, position for position, in lower case and with labels blanked."""

    text: str
    code: str
    comment: str

    def mistake(self, message: str, place: Place, *replacements: str) -> Refusal:
        before, after = self.text[: place[0]], self.text[place[1] :]
        return Refusal("bad_expression", message, offers=[before + new + after for new in replacements])


def read(typed: str) -> Source:
    if len(typed) > limits.CHARACTERS:
        raise Refusal("limit", f"That is longer than the limit of {limits.CHARACTERS} characters.")
    for character in typed.translate(PLAIN):
        if unicodedata.category(character) in ("Cc", "Cs"):
            raise Refusal("bad_expression", f"Remove the unprintable character U+{ord(character):04X}.")
    source = _without_trailing_words(_in_plain_characters(typed))
    if not source.code.strip():
        raise Refusal("bad_expression", "There is nothing to roll. Try d20 or 2d6+3.")
    depths = accumulate((character in "({") - (character in ")}") for character in source.code)
    if max(depths) > limits.NESTING:
        raise Refusal("limit", f"Brackets are nested deeper than the limit of {limits.NESTING}.")
    return source


def _in_plain_characters(typed: str) -> Source:
    """Labels, names and the comment are the player's own words, and stay as typed."""
    text, done, comment = "", 0, None
    for words in OWN_WORDS.finditer(typed):
        text += typed[done : words.start()].translate(PLAIN)
        done = words.end()
        if words["label"] is not None:
            text += f"[{words['label']}]"
        elif words["name"] is not None:
            text += f"@{{{words['name']}}}"
        else:
            comment = words["comment"]
    text += typed[done:].translate(PLAIN)
    code = ENCLOSED.sub(lambda words: "_" * len(words[0]), text).translate(LOWER)
    if comment is None:
        return Source(text, code, "")
    return Source(f"{text}#{comment}", code, comment.strip())


def _without_trailing_words(source: Source) -> Source:
    pieces = list(re.finditer(r"[^ ]+", source.code))
    words: list[re.Match[str]] = []
    # After an operator a word is not a comment: it may be dF.
    while len(pieces) > 1 and _is_word(pieces[-1][0]) and pieces[-2][0][-1] not in "+-*/,({":
        words.insert(0, pieces.pop())
    if not words:
        return source
    gap = (pieces[-1].end(), words[0].start())
    for word in words:
        if word[0] in ADVANTAGE:
            raise _advantage(source, gap, word[0])
    if MODIFIERS.fullmatch(words[0][0]):
        message = f"“{words[0][0]}” looks like part of the roll. Join it on, or put # before a comment."
        raise source.mistake(message, gap, " + " if words[0][0] == "df" else "", " # ")
    for word in words:
        if INSTRUCTION.fullmatch(word[0]):
            message = (
                f"“{word[0]}” looks like an instruction. Write it as notation, or put # before a comment."
            )
            raise source.mistake(message, gap, " # ")
    comment = f"{source.text[gap[1] : words[-1].end()]} {source.comment}".strip()
    return Source(source.text, source.code[: gap[0]], comment)


def _is_word(piece: str) -> bool:
    return piece[0].isalpha() and all(unicodedata.category(c)[0] in "LM" or c in "'’" for c in piece)


def _advantage(source: Source, gap: Place, word: str) -> Refusal:
    roll, keep = source.text[: gap[0]], ADVANTAGE[word]
    rolls = [roll]
    if die := re.search(r"(?<![\w)])1?d([0-9]+)(?![\w!])", source.code[: gap[0]]):
        rolls.insert(0, f"{roll[: die.start()]}2d{die[1]}{keep}{roll[die.end() :]}")
    message = f"“{word}” looks like an instruction. Write it as in 2d20{keep}, or put # before a comment."
    return source.mistake(message, (0, gap[1]), *(f"{each} # " for each in rolls))
