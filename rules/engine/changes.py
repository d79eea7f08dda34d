"""What a command changed, found by comparing states, and how to put it back.

A path addresses list items by id, never by position. Its first step is the document's id.
"""

from collections.abc import Iterable, Iterator
from copy import deepcopy
from typing import Any

from rules.core.documents import Document
from rules.core.past import Change, Path
from rules.core.state import State

# The last step of a path that stands for the order of a list's items.
SEQUENCE = "#"
# A list that changes in more items than this is one change, since each would be searched for on its own.
_MOST_ITEMS = 250


def between(old: State, new: State) -> tuple[Change, ...]:
    changes: list[Change] = []
    for id in sorted(new.differences(old)):
        before, after = old.documents.get(id), new.documents.get(id)
        if before and after:
            changes.extend(_in_fields(before, after))
        else:
            dumps = [version and version.model_dump(mode="json") for version in (before, after)]
            changes.extend(_differences((after or old.documents[id]).kind, (id,), *dumps))
    return tuple(changes)


def _in_fields(before: Document, after: Document) -> Iterator[Change]:
    """Only the fields that differ are made into JSON."""
    was = before.__dict__
    names = {name for name, value in after.__dict__.items() if value is not was[name] and value != was[name]}
    dumps = [version.model_dump(mode="json", include=names) for version in (before, after)]
    return _differences(after.kind, (after.id,), *dumps)


def _differences(kind: str, path: Path, before: Any, after: Any) -> Iterator[Change]:
    if before == after:
        return
    if isinstance(before, dict) and isinstance(after, dict) and before.keys() == after.keys():
        for name in after:
            yield from _differences(kind, (*path, name), before[name], after[name])
    elif _has_items(before) and _has_items(after):
        old, new = ({item["id"]: item for item in items} for items in (before, after))
        changed = [id for id, item in new.items() if old.get(id) != item]
        if len(changed) + len(old.keys() - new.keys()) > _MOST_ITEMS:
            yield Change(kind=kind, path=path, before=before, after=after)
            return
        # Reversal runs backwards: additions go, the order returns, then removals come back in place.
        for place, id in reversed(list(enumerate(old))):
            if id not in new:
                yield Change(kind=kind, path=(*path, id), before=old[id], place=place)
        yield from _differences(
            kind, (*path, SEQUENCE), [i for i in old if i in new], [i for i in new if i in old]
        )
        for id in changed:
            yield from _differences(kind, (*path, id), old.get(id), new[id])
    else:
        yield Change(kind=kind, path=path, before=before, after=after)


def _has_items(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(item, dict) and "id" in item for item in value)


def read(tree: Any, path: Iterable[str]) -> Any:
    """The value at a path in a JSON tree, or None."""
    for step in path:
        if isinstance(tree, dict):
            tree = tree.get(step)
        elif _has_items(tree):
            tree = next((item for item in tree if item["id"] == step), None)
        else:
            return None
    return tree


def write(tree: Any, path: Path, value: Any, place: int | None = None) -> None:
    """Set a field, or add, replace or (with None) remove an item."""
    parent, step = read(tree, path[:-1]), path[-1]
    if isinstance(parent, dict):
        parent[step] = deepcopy(value)
        return
    ids = [item["id"] for item in parent]
    if step in ids:
        place = ids.index(step)
        del parent[place]
    if value is not None:
        parent.insert(len(parent) if place is None else place, deepcopy(value))


def reverse(tree: dict[str, Any], change: Change) -> bool:
    """Put one change back in a tree of documents by id, if what it left is still there."""
    parent = read(tree, change.path[:-1])
    if parent is None:
        return False
    if change.path[-1] == SEQUENCE:
        return _reorder(parent, change.after, change.before)
    if not _holds(read(tree, change.path), change.after):
        return False
    write(tree, change.path, change.before, change.place)
    return True


def _holds(now: Any, left: Any) -> bool:
    # A later version may have given the document fields that the stored change does not have.
    if isinstance(now, dict) and isinstance(left, dict):
        return all(_holds(now.get(name), value) for name, value in left.items())
    if isinstance(now, list) and isinstance(left, list):
        return len(now) == len(left) and all(map(_holds, now, left))
    return bool(now == left)


def _reorder(items: list[Any], expected: Any, wanted: Any) -> bool:
    moved = {item["id"]: item for item in items if item["id"] in expected}
    if list(moved) != expected:
        return False
    order = iter(wanted)
    items[:] = [moved[next(order)] if item["id"] in moved else item for item in items]
    return True
