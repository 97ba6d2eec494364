"""What `${name<operator>operand}` does to a value's text."""

import re
from fnmatch import fnmatchcase

from taintguard.analysis.flow import Flow, join

MAX_EDITED = 256
"""Longer values are blurred, since each way to split one is tried."""

_SLICE = re.compile(r"\s*\(?(-?\d{1,9})?\)?\s*(?::\s*(-?\d{1,9})\s*)?")
_WILDCARD = re.compile(r"[*?\[]")
_CASES = {"^^": str.upper, ",,": str.lower}


def edit(value: Flow, operator: str, operand: Flow) -> Flow:
    both = join((value, operand))
    if both.exact and len(both.text) <= MAX_EDITED:
        text = _edited(value.text, operator, operand.text)
        if text is not None:
            return both.with_text(text)
    return both.blurred()


def bounds(operand: str, length: int) -> slice | None:
    """The slice that an `offset:count` takes."""
    if not (found := _SLICE.fullmatch(operand)):
        return None
    start = int(found[1] or 0)
    start = max(0, length + start) if start < 0 else start
    count = int(found[2] or length)
    return slice(start, count if count < 0 else start + count)


def _edited(text: str, operator: str, operand: str) -> str | None:
    if operator == ":":
        taken = bounds(operand, len(text))
        return text[taken] if taken else None
    if operator[0] in "#%":
        return _trimmed(text, operator, operand)
    if operator in ("/", "//"):
        old, _, new = operand.partition("/")
        if old and not _WILDCARD.search(old):
            return text.replace(old, new, -1 if operator == "//" else 1)
    elif operator[0] in "^," and not operand:
        changed = len(text) if len(operator) == 2 else 1
        return _CASES[operator[0] * 2](text[:changed]) + text[changed:]
    return None


def _trimmed(text: str, operator: str, pattern: str) -> str:
    lengths = range(len(text) + 1)
    for length in lengths if len(operator) == 1 else reversed(lengths):
        cut = length if operator[0] == "#" else len(text) - length
        removed, kept = (text[:cut], text[cut:]) if operator[0] == "#" else (text[cut:], text[:cut])
        if fnmatchcase(removed, pattern):
            return kept
    return text
