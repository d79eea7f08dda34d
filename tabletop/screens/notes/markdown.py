"""A note's Markdown as HTML that runs nothing, loads nothing and needs no inline style."""

import sys
from collections.abc import Sequence

from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt
from markdown_it.token import Token

from rules.common.notes.size import measures
from tabletop.caching import MEGABYTE, cached_up_to

_TOO_DEEP = "nested too deeply. Lists can go 9 deep, and quotations 19."
_SCHEMES = ("http://", "https://", "mailto:")


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        return url.lower().startswith(_SCHEMES)


# Without the rule for images, one that is written in the text is an ordinary link.
_parser = _Parser("commonmark", {"html": False, "breaks": True}).enable(["table", "strikethrough"])
_parser.disable("image")


def rendered(text: str) -> SafeString:
    """A text that would draw too much is shown as it was typed, with the reason."""
    return _with_its_text(text)[1]


# The text is the key, and so takes room too, even if it draws nothing.
@cached_up_to(8 * MEGABYTE, lambda both: sum(map(sys.getsizeof, both)))
def _with_its_text(text: str) -> tuple[str, SafeString]:
    return text, _html(text)


def _html(text: str) -> SafeString:
    if excess := next((measure.excess for measure in measures(text) if measure.excess), ""):
        return as_typed(text, excess)
    tokens = _parser.parse(text)
    if any(map(_is_too_deep, tokens)):
        return as_typed(text, _TOO_DEEP)
    _adapt(tokens)
    html: str = _parser.renderer.render(tokens, _parser.options, {})
    return mark_safe(html)


def _is_too_deep(token: Token) -> bool:
    """The parser leaves out whatever is inside such a token, and may leave out the rest of the text."""
    holds_blocks = token.type in ("list_item_open", "blockquote_open")
    return holds_blocks and token.level + 1 >= _parser.options.maxNesting


def as_typed(text: str, reason: str) -> SafeString:
    return render_to_string("notes/as_typed.html", {"text": text, "reason": reason})


def _adapt(tokens: Sequence[Token]) -> None:
    for token in tokens:
        if token.type in ("heading_open", "heading_close"):
            # The note's title is the page's first heading.
            token.tag = f"h{min(6, int(token.tag[1]) + 1)}"
        elif token.type == "link_open":
            token.attrs.update(target="_blank", rel="noopener noreferrer")
        elif style := token.attrs.pop("style", None):
            token.attrs["class"] = str(style).replace("text-align:", "align-")
        _adapt(token.children or ())
