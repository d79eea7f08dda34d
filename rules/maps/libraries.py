"""Shapely and NumPy, which are slow to import. A table with no walls or fog never loads them."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

__all__ = ["np", "shapely"]


class _OnFirstUse:
    def __init__(self, module: str) -> None:
        self._module = module

    def __getattr__(self, name: str) -> Any:
        value = getattr(import_module(self._module), name)
        setattr(self, name, value)
        return value


if TYPE_CHECKING:
    import numpy as np
    import shapely
else:
    np, shapely = _OnFirstUse("numpy"), _OnFirstUse("shapely")
