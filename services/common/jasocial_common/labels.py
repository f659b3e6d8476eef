"""Leaving out of an answer the labels that its reader doesn't know. Every other figure stays."""

from collections.abc import Iterable
from typing import Any

# Where a label stands in JSON data, as pydantic names a place.
Path = tuple[int | str, ...]
KEY = "[key]"
# Fields that say what an item of a list is about: with an unknown label, the item goes.
SUBJECTS = ("kind", "role_pair", "purpose", "part", "honorific")
# Fields that may be null instead.
OPTIONAL = ("role_pair", "standing", "reason")


def leave_out(data: Any, paths: Iterable[Path]) -> None:
    """A place that holds no label, such as a version or a state, is left as it is."""
    removed: set[Path] = set()
    for path in paths:
        if path[-1] == KEY:
            removed.add(path[:-1])
        elif isinstance(path[-1], int):
            removed.add(path)
        elif path[-1] in SUBJECTS and len(path) > 1 and isinstance(path[-2], int):
            removed.add(path[:-1])
        elif path[-1] in OPTIONAL:
            _parent(data, path)[path[-1]] = None
    # The last and the deepest first, so that each path still leads where it did.
    for path in sorted(removed, reverse=True):
        del _parent(data, path)[path[-1]]


def _parent(data: Any, path: Path) -> Any:
    for step in path[:-1]:
        data = data[step]
    return data
