"""The built-in descriptions, loaded only as far as they are needed."""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any

import msgspec

from taintguard import knowledge
from taintguard.analysis.programs.description import ProgramDescription

EVERY_PROGRAM = "(every)"
UNDESCRIBED = "(undescribed)"


@lru_cache(maxsize=4096)
def built_in(name: str) -> ProgramDescription | None:
    for file in _files():
        if name in _entries(file):
            return msgspec.convert(_entries(file)[name], ProgramDescription, strict=False)
    return None


def built_in_names() -> Iterator[str]:
    for file in _files():
        yield from _entries(file)


@cache
def _files() -> list[str]:
    return knowledge.names_in("programs")


@cache
def _entries(file: str) -> dict[str, Any]:
    entries = knowledge.load(file, dict[str, Any])
    return {name: entry for names, entry in entries.items() for name in names.split()}
