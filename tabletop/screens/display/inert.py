"""A game draws its board for people who can act. This takes the controls out, whatever the game."""

from html import escape
from html.parser import HTMLParser

from tabletop.caching import MEGABYTE, cached_up_to

Attributes = list[tuple[str, str | None]]

_VOID = frozenset({"br", "hr", "img", "input", "wbr"})
_DROPPED = frozenset({"dialog", "fieldset", "input", "select", "textarea"})
# A token or a clock is a button for the sake of its menu, and is still worth seeing.
_KEPT_AS = {"a": "span", "button": "span", "form": "div", "label": "span"}
_ACTIVE = frozenset(
    {"aria-pressed", "disabled", "draggable", "for", "popovertarget", "tabindex", "type"}
    | {f"data-{name}" for name in ("args", "character", "dial", "drop", "form", "menu", "move", "title")}
)
# Seats fetch pictures from the site's root. A screen has its own, under its link.
_PICTURES = "/pictures/"


@cached_up_to(MEGABYTE, len)
def inert(html: str) -> str:
    copier = _Copier()
    copier.feed(html)
    copier.close()
    return "".join(copier.pieces)


class _Copier(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []
        # How many elements are open within a control that is being left out, itself included.
        self._skipping = 0

    def handle_starttag(self, tag: str, attrs: Attributes) -> None:
        self._open(tag, attrs, "")
        if self._leaves_out(tag, attrs) and tag not in _VOID:
            self._skipping += 1

    def handle_startendtag(self, tag: str, attrs: Attributes) -> None:
        self._open(tag, attrs, "/")

    def handle_endtag(self, tag: str) -> None:
        if self._skipping:
            self._skipping -= 1
        else:
            self.pieces.append(f"</{_KEPT_AS.get(tag, tag)}>")

    def handle_data(self, data: str) -> None:
        if not self._skipping:
            self.pieces.append(escape(data, quote=False))

    def _leaves_out(self, tag: str, attrs: Attributes) -> bool:
        given = dict(attrs)
        is_control = not {"button", "flag"}.isdisjoint((given.get("class") or "").split())
        return bool(self._skipping) or tag in _DROPPED or "popover" in given or is_control

    def _open(self, tag: str, attrs: Attributes, end: str) -> None:
        if self._leaves_out(tag, attrs):
            return
        kept = ""
        for name, value in attrs:
            if name in _ACTIVE or name.startswith("hx-") or (tag in _KEPT_AS and name in ("href", "value")):
                continue
            is_picture = name in ("src", "href") and value and value.startswith(_PICTURES)
            kept += f' {name}="{escape((value or "")[1:] if is_picture else value or "")}"'
        self.pieces.append(f"<{_KEPT_AS.get(tag, tag)}{kept}{end}>")
