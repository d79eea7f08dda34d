"""Reads a page as a browser would, so that a template which sends the wrong thing is noticed."""

import json
from html.parser import HTMLParser


class Buttons(HTMLParser):
    """The commands that one tap sends: a button's own, or its form's."""

    def __init__(self, html, *, forms=True):
        super().__init__()
        self.commands, self._form, self._inputs = [], {}, {}
        self._forms = forms
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        named = {attrs["name"]: attrs.get("value")} if "name" in attrs else {}
        if "disabled" in attrs:
            return
        if tag == "form":
            self._form, self._inputs = attrs, {}
        elif tag == "input" and (attrs.get("type") != "radio" or "checked" in attrs):
            self._inputs |= named
        elif tag == "button" and "data-move" in attrs and "data-form" not in attrs:
            self._add(attrs, {})
        elif tag == "button" and attrs.get("type") == "submit" and "data-move" in self._form and self._forms:
            self._add(self._form, self._inputs | named)

    def _add(self, attrs, values):
        args = json.loads(attrs.get("data-args") or "{}") | values
        character = attrs.get("data-character") or None
        self.commands.append((attrs["data-move"], args, character))
