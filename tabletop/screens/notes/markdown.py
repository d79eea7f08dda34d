"""A note's Markdown as HTML that runs nothing, loads nothing from elsewhere and needs no inline style.

What differs between readers, such as a link, is a numbered slot while the text is parsed, and is filled in
afterwards. So one parsing serves them all, and cannot depend on anything that a reader may not know.
"""

import re
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from html import escape

from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.tasklists import tasklists_plugin

from rules.common.notes.size import measures
from tabletop.caching import MEGABYTE, cached_up_to

_TOO_DEEP = "nested too deeply. Lists can go 9 deep, and quotations 19."
_SCHEMES = ("http://", "https://", "mailto:")
# Private characters: the start of a slot, the same where it can hold HTML, its end, and the end of a block.
_SLOT, _OPEN_SLOT, _SLOT_END, _BLOCK_END = "\ue001", "\ue002", "\ue003", "\ue004"
_RESERVED = re.compile("[\ue001-\ue004]|&#(?:x0*e00[1-4]|0*5734[5-8]);", re.IGNORECASE)
_TO_FILL = re.compile(f"(<p>)?([{_SLOT}{_OPEN_SLOT}])([0-9]+){_SLOT_END}(</p>)?|{_BLOCK_END}")
_CALLOUT = re.compile(r"\[!([\w-]{1,30})\][-+]? ?")
_HIGHLIGHT = re.compile(r"==(?=\S)((?:[^=]|=(?!=)){1,500}+)(?<=\S)==")
_BREAK = re.compile(r"&lt;br ?/?&gt;", re.IGNORECASE)


@dataclass(frozen=True)
class Filling:
    html: str
    # For where only text can stand, as in code.
    text: str
    # It takes the place of its paragraph.
    is_block: bool = False


def without_slots(text: str) -> str:
    """So that nobody can write one."""
    return _RESERVED.sub("\ufffd", text)


def slot(number: int) -> str:
    return f"{_SLOT}{number}{_SLOT_END}"


def _nothing(number: int) -> Filling:
    return Filling("", "")


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        return url.lower().startswith(_SCHEMES)


_parser = _Parser("commonmark", {"html": False, "breaks": True, "linkify": True})
_parser.enable(["table", "strikethrough", "linkify"]).use(tasklists_plugin, label=True)
# Without the rule for images, one on another site is an ordinary link. And Cellar.md is no address.
_parser.disable("image")
_parser.linkify.set({"fuzzy_link": False, "fuzzy_email": False})  # type: ignore[union-attr]


def rendered(
    text: str, fill: Callable[[int], Filling] = _nothing, after_block: Callable[[], str] = str
) -> SafeString:
    """A text that would draw too much is shown as it was typed, with the reason."""

    def filled(found: re.Match[str]) -> str:
        if found[0] == _BLOCK_END:
            return after_block()
        filling = fill(int(found[3]))
        html = filling.html if found[2] == _OPEN_SLOT else escape(filling.text)
        return (
            html if filling.is_block and found[1] and found[4] else f"{found[1] or ''}{html}{found[4] or ''}"
        )

    return mark_safe(_TO_FILL.sub(filled, _with_its_text(text)[1]))


# The text is the key, and so takes room too, even if it draws nothing.
@cached_up_to(8 * MEGABYTE, lambda both: sum(map(sys.getsizeof, both)))
def _with_its_text(text: str) -> tuple[str, str]:
    return text, _html(text)


def _html(text: str) -> str:
    if excess := next((measure.excess for measure in measures(text) if measure.excess), ""):
        return as_typed(text, excess)
    tokens = _parser.parse(text)
    if any(map(_is_too_deep, tokens)):
        return as_typed(text, _TOO_DEEP)
    drawn: list[Token] = []
    for place, token in enumerate(tokens):
        if token.type == "blockquote_open" and tokens[place + 1].type == "paragraph_open":
            _make_a_callout(token, tokens[place + 2].children or [])
        _adapt(token)
        drawn += [token, _raw(_BLOCK_END)] if token.level == 0 and token.nesting < 0 else [token]
    html: str = _parser.renderer.render(drawn, _parser.options, {})
    return html


def _is_too_deep(token: Token) -> bool:
    """The parser leaves out whatever is inside such a token, and may leave out the rest of the text."""
    holds_blocks = token.type in ("list_item_open", "blockquote_open")
    return holds_blocks and token.level + 1 >= _parser.options.maxNesting


def as_typed(text: str, reason: str) -> SafeString:
    return render_to_string("notes/as_typed.html", {"text": text, "reason": reason})


def _raw(html: str) -> Token:
    return Token("html_inline", "", 0, content=html)


def _make_a_callout(quotation: Token, words: list[Token]) -> None:
    """One that starts with [!note] and a title."""
    if not (words and words[0].type == "text" and (found := _CALLOUT.match(words[0].content))):
        return
    quotation.attrs.update({"class": "callout", "data-kind": found[1].lower()})
    end = next((place for place, token in enumerate(words) if token.type == "softbreak"), len(words))
    words[0].content = words[0].content[found.end() :] or ("" if end > 1 else found[1].capitalize())
    words[: end + 1] = [_raw('<span class="callout-title">'), *words[:end], _raw("</span>")]


def _adapt(token: Token) -> None:
    if token.type in ("heading_open", "heading_close"):
        # The note's title is the page's first heading.
        token.tag = f"h{min(6, int(token.tag[1]) + 1)}"
    elif style := token.attrs.pop("style", None):
        token.attrs["class"] = str(style).replace("text-align:", "align-")
    _adapt_words(token.children or ())


def _adapt_words(tokens: Sequence[Token]) -> None:
    linked = False
    for token in tokens:
        if token.type in ("link_open", "link_close"):
            linked = token.nesting > 0
            token.attrs.update({"target": "_blank", "rel": "noopener noreferrer"} if linked else {})
        elif token.type == "text" and not linked:
            html = _BREAK.sub("<br>", _HIGHLIGHT.sub(r"<mark>\1</mark>", escape(token.content)))
            token.type, token.content = "html_inline", html.replace(_SLOT, _OPEN_SLOT)
