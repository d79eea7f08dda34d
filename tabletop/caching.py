"""Caches of things whose size people choose, and which are therefore bounded by size."""

from collections.abc import Callable
from threading import Condition
from typing import Any, ParamSpec, TypeVar, cast

from cachetools import LRUCache, cached

P = ParamSpec("P")
T = TypeVar("T")
MEGABYTE = 1024 * 1024


def cached_up_to(most: int, size: Callable[[Any], int]) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """Keeps the latest results, up to a total `size` of `most`. One that is larger than that is not kept."""
    # Threads that want the same result at once wait for the first of them.
    decorator = cached(LRUCache[Any, Any](most, getsizeof=size), condition=Condition())
    return cast(Callable[[Callable[P, T]], Callable[P, T]], decorator)
