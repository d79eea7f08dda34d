"""The games. This is the only module that imports one."""

from collections import UserDict
from collections.abc import MutableMapping
from importlib import import_module
from typing import Any

from rules.core.game import Game


class _Games(UserDict[str, Any]):
    """A game is imported when it is first asked for, since most hosts play only one or two."""

    def __getitem__(self, slug: str) -> Game:
        if isinstance(self.data[slug], str):
            self.data[slug] = import_module(self.data[slug]).GAME
        game: Game = self.data[slug]
        return game


_BUILT_IN = ("anesidora", "astro-inferno", "flare-fall", "infinity", "afterhack", "freeform")

GAMES: MutableMapping[str, Game] = _Games(
    {slug: f"rules.games.{slug.replace('-', '_')}.game" for slug in _BUILT_IN}
)
