"""`tabletop`, with one layer of caching switched off.

python -m tests.bench.load.without LAYER serve --port N
"""

import sys
from importlib import import_module
from pkgutil import resolve_name

from tabletop import cli


def swap(owner, name, make):
    """`make` is given what was there."""
    setattr(owner := resolve_name(owner), name, make(getattr(owner, name)))


def clearing(attribute):
    """For a method that keeps its results in that attribute of its first argument."""

    def wrap(method):
        def cleared(self, *args):
            object.__setattr__(self, attribute, {})
            return method(self, *args)

        return cleared

    return wrap


def snapshots():
    swap("tabletop.table.snapshots", "remember", lambda _: lambda snapshot: None)


def projections():
    swap("rules.core.documents:Document", "shown", clearing("_shown"))
    swap("rules.values.audience:Guarded", "kept_at_level", lambda _: lambda self, level: self.at_level(level))


def earlier_views():
    swap("rules.core.view", "_same_company", lambda _: lambda *args: False)


def memory():
    swap("tabletop.live.watching:Watcher", "can_follow", lambda _: lambda self, view: view is self.plain)


def stage():
    swap("tabletop.live.memory:_Remembering", "on_stage", lambda _: lambda self, *args: self.recall(*args))


def same_view():
    def forgetting(method):
        def panels(self, *args):
            self._drawn = None
            return method(self, *args)

        return panels

    swap("tabletop.live.feeds:PageFeed", "_panels", forgetting)


def entries():
    class Forgetful(dict):
        def __contains__(self, key):
            return False

        def setdefault(self, key, default):
            return default

    nothing = Forgetful()
    resolve_name("tabletop.table.log:Logged").drawings = property(lambda _: nothing, lambda _, value: None)


def equal_parts():
    parts = resolve_name("tabletop.live.parts")
    for module in "tabletop.live.parts", "tabletop.screens.shared.tags":
        swap(module, "drawn_once", lambda _: lambda key, name, values: parts.render(name, values))


def django_parts():
    swap("tabletop.live.parts", "_in_django", lambda cached: cached.__wrapped__)


def patches():
    swap("tabletop.live.patches", "FEWEST_ROWS", lambda _: 10**9)


LAYERS = {
    each.__name__: each
    for each in (
        snapshots,
        projections,
        earlier_views,
        memory,
        stage,
        same_view,
        entries,
        equal_parts,
        django_parts,
        patches,
    )
}

if __name__ == "__main__":
    layer, *arguments = sys.argv[1:]
    server = import_module("tabletop.cli.serve")
    welcome = server._welcome
    # It is called once Django has started.
    server._welcome = lambda: (LAYERS[layer](), welcome())[1]
    sys.exit(cli.main(arguments))
