"""The unit of rendering: a template and frozen values, drawn once however many seats are sent it."""

from collections import defaultdict
from collections.abc import Hashable, Mapping
from functools import cache
from typing import TYPE_CHECKING, Any
from weakref import WeakKeyDictionary

from django.conf import settings
from django.template import Context, Engine, engines
from django.utils.safestring import SafeString

from tabletop.caching import MEGABYTE, cached_up_to

if TYPE_CHECKING:
    from jinja2 import Template

Values = tuple[tuple[str, Hashable], ...]


class Part:
    """Its template sees `id` and the values: no request, seat, CSRF token or local time."""

    __slots__ = ("__weakref__", "_hash", "_html", "id", "template", "values")

    def __init__(self, id: str, template: str, values: Values) -> None:
        self.id, self.template, self.values = id, template, values
        self._hash: int | None = None
        self._html: SafeString | None = None

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Part):
            return NotImplemented
        return self is other or (self.id, self.template, self.values) == (
            other.id,
            other.template,
            other.values,
        )

    def __hash__(self) -> int:
        if self._hash is None:
            self._hash = hash((self.id, self.template, self.values))
        return self._hash

    def __str__(self) -> SafeString:
        if self._html is None:
            self._html = drawn_once(self, self.template, {"id": self.id, **dict(self.values)})
        return self._html

    __html__ = __str__


def part(id: str, template: str, /, **values: Hashable) -> Part:
    return Part(id, template, tuple(values.items()))


_drawn = defaultdict[str, WeakKeyDictionary[Hashable, SafeString]](WeakKeyDictionary)


def drawn_once(key: Hashable, name: str, values: Mapping[str, Hashable]) -> SafeString:
    """While `key` lives, as on another seat's page, an equal one is not rendered again."""
    kept = _drawn[name]
    if (html := kept.get(key)) is None:
        html = kept[key] = render(name, values)
    return html


def render(name: str, values: Mapping[str, Hashable]) -> SafeString:
    """What most commands draw is in templates/jinja2/, since Jinja2 is the quicker engine."""
    if template := _in_jinja(name):
        return SafeString(template.render(values).strip())
    return _in_django(name, tuple(values.items()))


@cache
def _in_jinja(name: str) -> "Template | None":
    if not (settings.ASSETS_DIR / "templates/jinja2" / name).is_file():
        return None
    backend: Any = engines["jinja2"]
    template: Template = backend.env.get_template(name)
    # Jinja2 copies these at every rendering, and its own ChainMap is slow to copy.
    template.globals = dict(template.globals)
    return template


# A part's values stay in memory with its HTML, and take several times as much.
@cached_up_to(4 * MEGABYTE, lambda html: len(html) + 200)
def _in_django(name: str, values: Values) -> SafeString:
    context = Context(dict(values), use_l10n=False, use_tz=False)
    return SafeString(Engine.get_default().get_template(name).render(context).strip())
