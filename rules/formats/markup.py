"""Markup in one line of text: drawing its emphasis, or taking off whatever it was copied with."""

import re
from html import escape, unescape

from markdown_it import MarkdownIt
from markdown_it.token import Token

# Each takes long to parse, so a line with more keeps them as they were typed.
MOST_MARKS = 40
_parser = MarkdownIt("zero").enable(["emphasis", "strikethrough"])
# An asterisk inside a sum multiplies. A private character stands in for it while the text is parsed.
_TIMES = re.compile(r"(?<=[0-9)])\*(?=[0-9(@])")
_STAND_IN = "\ue000"
_COPIED = (
    # Rolls and links as Foundry and Obsidian's dice roller write them.
    (r"\[\[/[a-z]{1,9} ([^\[\]]{1,200})\]\](?:\{[^{}]*+\})?|`dice: ?([^`\[]{1,200})`", r"[[\1\2]]"),
    (r"@\w{1,20}\[[^\[\]]*+\]\{([^{}]*+)\}", r"[[\1]]"),
    (r"@UUID\[[^\[\]]*\.([^\[\].]++)\]", r"[[\1]]"),
    (r'<section class="secret\b[^<>]*+>((?:[^<]|<(?!/?section))*+)</section>', r" %% \1 %% "),
    (r"</?(?:b|i|u|a|em|strong|span)\b[^<>]*+>|[\u200b`]|\\(?=\|)", ""),
    (r"(?:</?(?:p|br|div|li|ul|ol)\b[^<>]*+>|[^\S\t])++", " "),
    # Bullets, quotation marks and a table's outer bars.
    (r"^ ?(?:\| ?|> (?![0-9]))*+(?:[-*+•–] )?| ?\|$", ""),
)


def _tokens(text: str) -> list[Token]:
    if not 0 < sum(map(text.count, "*_~")) <= MOST_MARKS:
        return [Token("text", "", 0, content=text)]
    tokens = _parser.parseInline(_TIMES.sub(_STAND_IN, text))[0].children or []
    return [token.copy(content=token.content.replace(_STAND_IN, "*")) for token in tokens]


def without_emphasis(text: str) -> str:
    return "".join(token.content for token in _tokens(text))


def plain(text: str) -> str:
    """Only the words, with rolls and links in double brackets."""
    for pattern, replacement in _COPIED:
        text = re.sub(pattern, replacement, text)
    return unescape(without_emphasis(text)).strip()


def as_html(text: str) -> str:
    """With *italics*, **bold** and ~~strikethrough~~, and nothing else of Markdown."""
    tags = {1: "<{}>", -1: "</{}>"}
    return "".join(
        tags[one.nesting].format(one.tag) if one.nesting else escape(one.content) for one in _tokens(text)
    )
