"""Finding values in parsed JSON and TOML."""

from collections.abc import Iterable, Iterator
from typing import Any


def at_paths(document: Any, *paths: str) -> Iterator[Any]:
    """The values at dotted paths, in which `*` is every key or item."""
    for path in paths:
        found = [document]
        for key in path.split("."):
            found = [child for parent in found for child in _children(parent, key)]
        yield from found


def _children(parent: Any, key: str) -> Iterable[Any]:
    if isinstance(parent, dict):
        return parent.values() if key == "*" else [parent[key]] if key in parent else ()
    return parent if key == "*" and isinstance(parent, list) else ()
