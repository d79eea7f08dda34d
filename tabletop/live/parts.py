"""The unit of rendering: a template and frozen values, drawn once however many seats are sent it."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property

from django.template.loader import get_template
from django.utils.safestring import SafeString, mark_safe

from tabletop.caching import MEGABYTE, cached_up_to


@dataclass(frozen=True)
class Part:
    """Its template sees `id` and the values: no request, seat, CSRF token or local time."""

    id: str
    template: str
    values: tuple[tuple[str, Hashable], ...]

    @cached_property
    def _hash(self) -> int:
        return hash((self.id, self.template, self.values))

    def __hash__(self) -> int:
        return self._hash

    def __str__(self) -> SafeString:
        return _render(self)


def part(id: str, template: str, /, **values: Hashable) -> Part:
    return Part(id, template, tuple(values.items()))


# A part's values stay in memory with its HTML, and take several times as much.
@cached_up_to(4 * MEGABYTE, lambda html: len(html) + 200)
def _render(part: Part) -> SafeString:
    return mark_safe(get_template(part.template).render({"id": part.id, **dict(part.values)}).strip())
