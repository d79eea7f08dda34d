"""Template tags that every page has."""

from collections.abc import Mapping
from functools import cache

from django import template
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString

register = template.Library()


@register.simple_tag
@cache
def icon(name: str, css: str = "icon") -> SafeString:
    return format_html(
        '<svg class="{}" aria-hidden="true"><use href="{}#{}"/></svg>', css, static("symbols.svg"), name
    )


@register.filter
def at(mapping: object, key: object) -> object:
    """`mapping[key]`, where the key is a variable. None if either is missing."""
    return mapping.get(key) if isinstance(mapping, Mapping) else None
