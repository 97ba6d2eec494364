"""A value inside a call, as far as it can be known without running anything."""

from collections.abc import Iterable
from typing import NamedTuple

from taintguard.core.labels import Mark

HOLE = "\0"
"""Stands in a flow's text for each part that is not known."""


class Flow(NamedTuple):
    """A word, a stream or a file's content: `"$TOKEN@host"` is `HOLE + "@host"`, marked secret."""

    text: str = ""
    marks: frozenset[Mark] = frozenset()
    download: str = ""
    """The destination that some of it was downloaded from."""
    read: bool = False
    """Some of it is a file's content, or what a program found out about this machine."""
    decoded: bool = False
    """Some of it was decoded or decrypted, so it can't be read as code."""
    settings: bool = False
    """It is still whole `NAME=value` lines. Any change of its text ends that."""

    @property
    def exact(self) -> bool:
        return HOLE not in self.text

    def with_text(self, text: str) -> Flow:
        return Flow(text, self.marks, self.download, self.read, self.decoded)

    def without(self, label: str) -> Flow:
        return self._replace(marks=frozenset(mark for mark in self.marks if mark.label != label))

    def blurred(self) -> Flow:
        """The same content, after something that changes its text."""
        return self.with_text(HOLE)


EMPTY = Flow()
OPAQUE = Flow(HOLE)


def join(flows: Iterable[Flow], separator: str = "") -> Flow:
    parts = tuple(flows)
    if len(parts) <= 1:
        return parts[0] if parts else EMPTY
    texts = []
    marks: set[Mark] = set()
    download, read, decoded = "", False, False
    for part in parts:
        texts.append(part.text)
        if part.marks:
            marks |= part.marks
        if part.download:
            # Mixed downloads have no one source that could be vouched for.
            download = part.download if download in ("", part.download) else HOLE
        read, decoded = read or part.read, decoded or part.decoded
    return Flow(separator.join(texts), frozenset(marks), download, read, decoded)
