"""A note's Markdown as HTML that runs nothing, loads nothing and needs no inline style."""

from collections.abc import Sequence
from functools import lru_cache

from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt
from markdown_it.token import Token

_SCHEMES = ("http://", "https://", "mailto:")


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        return url.lower().startswith(_SCHEMES)


# Without the rule for images, one that is written in the text is an ordinary link.
_parser = _Parser("commonmark", {"html": False, "breaks": True}).enable(["table", "strikethrough"])
_parser.disable("image")


@lru_cache(maxsize=32)
def rendered(text: str) -> SafeString:
    tokens = _parser.parse(text)
    _adapt(tokens)
    html: str = _parser.renderer.render(tokens, _parser.options, {})
    return mark_safe(html)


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
