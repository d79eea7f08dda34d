"""The unit of rendering: a template and frozen values, drawn once however many seats are sent it."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import lru_cache

from django.template.loader import get_template
from django.utils.safestring import SafeString, mark_safe


@dataclass(frozen=True)
class Part:
    """Its template sees `id` and the values: no request, seat, CSRF token or local time."""

    id: str
    template: str
    values: tuple[tuple[str, Hashable], ...]

    def __str__(self) -> SafeString:
        return _render(self)


def part(id: str, template: str, /, **values: Hashable) -> Part:
    return Part(id, template, tuple(values.items()))


@lru_cache(maxsize=8_192)
def _render(part: Part) -> SafeString:
    return mark_safe(get_template(part.template).render({"id": part.id, **dict(part.values)}).strip())
