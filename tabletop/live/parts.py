"""The unit of rendering: a template and frozen values, drawn once however many seats are sent it."""

from collections.abc import Hashable
from dataclasses import dataclass

from django.template import Context, Engine
from django.utils.functional import cached_property
from django.utils.safestring import SafeString

from tabletop.caching import MEGABYTE, cached_up_to

Values = tuple[tuple[str, Hashable], ...]


@dataclass(frozen=True)
class Part:
    """Its template sees `id` and the values: no request, seat, CSRF token or local time."""

    id: str
    template: str
    values: Values

    @cached_property
    def _hash(self) -> int:
        return hash((self.id, self.template, self.values))

    @cached_property
    def html(self) -> SafeString:
        return render(self.id, self.template, self.values)

    def __hash__(self) -> int:
        return self._hash

    def __str__(self) -> SafeString:
        return self.html


def part(id: str, template: str, /, **values: Hashable) -> Part:
    return Part(id, template, tuple(values.items()))


_MOST_KEPT = 16 * MEGABYTE
# A long list is seldom the same twice, and would push out the rows that it is made of.
_LARGEST_KEPT = 60_000


# A part's values stay in memory with its HTML, and take several times as much.
@cached_up_to(_MOST_KEPT, lambda html: len(html) + 200 if len(html) < _LARGEST_KEPT else _MOST_KEPT + 1)
def render(id: str, template: str, values: Values) -> SafeString:
    context = Context({"id": id, **dict(values)}, use_l10n=False, use_tz=False)
    return SafeString(Engine.get_default().get_template(template).render(context).strip())
