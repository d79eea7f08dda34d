"""Template tags that every page has. Jinja2's templates call them as functions."""

import re
from collections.abc import Hashable, Iterable, Mapping
from functools import cache, lru_cache
from html import escape
from typing import Any

import jinja2
from django import template
from django.templatetags.static import static
from django.urls import NoReverseMatch, reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from rules.common.chat import is_inline_roll
from rules.core.game import Page
from rules.formats.markup import as_html
from rules.registry import GAMES
from rules.ui.cards import Mention, Who
from rules.ui.controls import Control
from rules.ui.forms import Field
from rules.values.art import art_file
from rules.values.links import WIKI_LINK, Link, replace_links
from rules.values.passages import passages_in
from tabletop.hosting.static import imports_of
from tabletop.live.parts import Part, drawn_once, render
from tabletop.screens.shared.map_tools import tools_for

register = template.Library()

_FIELD_TEMPLATES = {"track", "counter", "list", "sides"}
_LINK_ICONS = {"note": "note", "character": "person", "scene": "map", "table": "roll"}
# Django is slow to work an address out, and most rows have a portrait.
_static_once = lru_cache(maxsize=512)(static)


@register.simple_tag
@cache
def icon(name: str, css: str = "icon") -> SafeString:
    return format_html(
        '<svg class="{}" aria-hidden="true"><use href="{}#{}"/></svg>', css, static("symbols.svg"), name
    )


@register.simple_tag
@cache
def module(name: str) -> SafeString:
    """A module's script, and links to all that it imports, so that a browser fetches them at once."""
    links = format_html_join(
        "\n", '<link rel="modulepreload" href="{}">', ((static(each),) for each in imports_of(name))
    )
    return format_html('{}\n<script type="module" src="{}"></script>', links, static(name))


@register.simple_tag
def picture_url(document: str | None, name: str, size: str = "picture") -> str:
    """The address of a document's picture, or with `size` its "thumbnail". Empty if it has none."""
    if file := art_file(name):
        return _static_once(file)
    if name.startswith("data:"):
        return name
    try:
        return reverse(f"pictures:{size}", args=[document, name])
    except NoReverseMatch:
        return ""


register.filter("map_tools", tools_for)


@register.filter
def at(mapping: object, key: object) -> object:
    """`mapping[key]`, where the key is a variable. None if either is missing."""
    return mapping.get(key) if isinstance(mapping, Mapping) else None


@register.simple_tag(name="part")
def included(name: str, /, **values: Hashable) -> SafeString:
    """Like `include ... only`, for what is drawn many times over with the same values."""
    return render(name, values)


@register.simple_tag(name="rows")
def each(name: str, /, **rows: Iterable[Hashable]) -> SafeString:
    """`{% rows "row.html" row=values %}` is a `part` for each of them, drawn once for as long as it lives."""
    ((variable, values),) = rows.items()
    return SafeString("\n".join([drawn_once(value, name, {variable: value}) for value in values]))


def joined(parts: Iterable[Part]) -> SafeString:
    return SafeString("\n".join(map(str, parts)))


@register.simple_tag
def sends(control: Control) -> SafeString:
    """The attributes by which a button makes its move."""
    html = f'data-move="{escape(control.move)}" data-args="{escape(control.args)}"'
    if control.character:
        html += f' data-character="{escape(control.character)}"'
    if control.form:
        html += f' data-form="{escape(control.ask)}" data-title="{escape(control.label)}"'
    return SafeString(html)


@register.simple_tag
def control(control: Control, css: str = "button") -> SafeString:
    """Written here and not in a template, since most of a command's drawing is buttons."""
    inside = f"<span>{escape(control.label)}</span>"
    if control.hint:
        inside += f" <small>{escape(control.hint)}</small>"
    if control.icon == "next":
        inside += icon("next")
    elif control.icon:
        inside = icon(control.icon) + inside
    return SafeString(
        f'<button class="{escape(css)} {control.style}" type="button" {sends(control)}>{inside}</button>'
    )


def link_to(document: str, kind: str, words: str, address: str = "") -> SafeString:
    """A script opens it beside the stage or in a dialog."""
    start = f'<a class="link" href="{escape(address or "#" + document)}" data-link="{escape(document)}">'
    # The icon stays on the line of the first word.
    first, space, rest = escape(words).partition(" ")
    return SafeString(f"{start}<span>{icon(_LINK_ICONS.get(kind, 'link'))}{first}</span>{space}{rest}</a>")


@register.simple_tag
def prose(text: str, links: tuple[Mention, ...] = ()) -> SafeString:
    """A line of a card, with its emphasis and its links."""
    html, by_words = as_html(text), {escape(link.words): link for link in links if link.words}
    if not by_words:
        return SafeString(html)

    def linked(found: re.Match[str]) -> str:
        link = by_words.get(found[0])
        return link_to(link.document, link.kind, link.words) if link else found[0]

    # Tags and entities are matched too, so that no words are found inside one.
    words = "|".join(map(re.escape, sorted(by_words, key=len, reverse=True)))
    return SafeString(re.sub(rf"(?<!\w)(?:{words})(?!\w)|<[^>]*>|&#?\w+;", linked, html))


@register.filter
def unlinked(text: str) -> str:
    return replace_links(text, lambda link: link.text)


@register.filter
def as_read(text: str) -> SafeString:
    """A GM's few lines, with their emphasis and the words of their links. Only a GM's copy has passages."""
    pieces, done = [], 0
    for passage in passages_in(text):
        aside = format_html(
            '<span class="secret" title="Only GMs see this">{}</span>', unlinked(passage.words)
        )
        pieces += [as_html(unlinked(text[done : passage.start])), aside]
        done = passage.end
    return SafeString("".join([*pieces, as_html(unlinked(text[done:]))]))


@register.simple_tag
def entry(text: str, table: str) -> SafeString:
    """A roll table's entry, for a GM. Where a link in it leads is found when it is pressed."""
    pieces, done = [], 0
    for found in WIKI_LINK.finditer(text):
        if not is_inline_roll(found["inside"]):
            link = Link.read(found["inside"])
            html = '{}<a class="link" href="#{}" data-link="named" data-name="{}" data-source="{}">{}</a>'
            pieces.append(format_html(html, text[done : found.start()], table, link.target, table, link.text))
            done = found.end()
    return SafeString("".join([*pieces, escape(text[done:])]))


@register.simple_tag
def avatar(who: Who, css: str = "") -> SafeString:
    address = who.portrait and picture_url(who.character, who.portrait, "thumbnail")
    face = f'<img src="{escape(address)}" alt="" loading="lazy" draggable="false">' if address else ""
    start = f'<span class="avatar {escape(css)}" data-seat="{escape(who.colour)}" aria-hidden="true">'
    return SafeString(f"{start}{escape(who.initial)}{face}</span>")


@register.simple_tag
def field(field: Field, css: str = "edit") -> SafeString:
    """A field of a document, saved as it is edited."""
    name = field.control if field.control in _FIELD_TEMPLATES else "input"
    return included(f"fields/{name}.html", field=field, css=css)


@register.simple_tag
def stepper(field: Field) -> SafeString:
    """A counter, or the current value of a track."""
    return included("fields/stepper.html", field=field.by_name.get("current", field))


@register.filter
def game_name(slug: str) -> str:
    return GAMES[slug].name


@register.filter
def game_pages(slug: str) -> tuple[Page, ...]:
    return GAMES[slug].pages


@register.filter
def game_glossary(slug: str) -> list[tuple[str, str]]:
    return sorted(GAMES[slug].glossary.items())


@register.filter
def game_has_a_strip(slug: str) -> bool:
    """A tracker that is drawn for each seat may be full of buttons, so it stands beside the scene."""
    return "tracker" in GAMES[slug].seatless


@register.filter
def game_gaits(slug: str) -> tuple[tuple[str, str], ...]:
    return GAMES[slug].ground.gaits


@register.filter
def game_template(slug: str, name: str) -> list[str]:
    """For `include`: the game's own template of that name, or else the default."""
    return [f"games/{slug}/{name}.html", f"games/{name}.html"]


def jinja_environment(**options: Any) -> jinja2.Environment:
    environment = jinja2.Environment(**options)  # Django passes autoescape=True.
    environment.filters["joined"] = joined
    environment.globals = {
        **{tag.__name__: tag for tag in (avatar, each, icon, picture_url, prose, sends, stepper)},
        "button": control,
        "part": included,
        "url": lambda name, *args: reverse(name, args=args),
    }
    return environment
