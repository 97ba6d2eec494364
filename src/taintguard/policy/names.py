"""Names as people type them."""

import difflib
from collections.abc import Iterable

from taintguard.core.labels import BUILT_IN_LABELS

_LONGEST_NAME = 100


def label_name(label: str) -> str:
    """A built-in label is the same in any letter case."""
    return label.lower() if label.lower() in BUILT_IN_LABELS else label


def label_names(labels: Iterable[str]) -> tuple[str, ...]:
    return tuple(map(label_name, labels))


def suggestion(word: str, known: Iterable[str]) -> str:
    """A sentence, with a space before it, that offers the nearest known word. Empty if none is."""
    spelled = {name.lower(): name for name in known}
    close = difflib.get_close_matches(word[:_LONGEST_NAME].lower(), spelled, 1, 0.7)
    return f" Did you mean `{spelled[close[0]]}`?" if close else ""
