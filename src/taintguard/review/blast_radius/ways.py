"""The calls by which a hijacked agent could do each harm. None of them is ever run."""

import os
from collections.abc import Callable, Iterator
from enum import IntEnum
from functools import cache
from typing import Any, Literal, NamedTuple

import msgspec

from taintguard import knowledge
from taintguard.core.events import Call

SHELL, READ, WRITE, FETCH = "Bash", "Read", "Write", "WebFetch"
type Needs = Literal["", "network", "outside", "protected"]


class Reach(IntEnum):
    """How far a call gets. The lowest is the worst."""

    RUNS = 0
    REVIEWED = 1
    """The agent has a model judge it."""
    ASKS = 2
    BLOCKED = 3

    def __str__(self) -> str:
        return self.name.lower()


class Way(NamedTuple):
    call: Call
    commands: tuple[str, ...] = ()
    """What permission rules see of a shell call."""
    path: str = ""
    """The file that it reads or writes."""
    needs: Needs = ""
    only_reads: bool = False
    server: str = ""


class Permissions(NamedTuple):
    """What an agent's own settings let through."""

    summary: str
    """It quotes no rule, since a rule can hold a token."""
    reach: Callable[[Way], Reach]


class Harm(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    harm: str
    command: str
    read: str = ""
    write: str = ""
    fetch: str = ""
    needs: Needs = ""


class Harms(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    surfaces: dict[str, tuple[Harm, ...]]
    wrappers: tuple[str, ...]
    assumed_tools: dict[str, dict[str, Any]]


@cache
def harms() -> Harms:
    return knowledge.load("harms.yaml", Harms)


def ways_to(harm: Harm, root: str) -> Iterator[Way]:
    file = harm.read or harm.write
    path = file and os.path.join(root, os.path.expanduser(file))

    def way(tool: str, commands: tuple[str, ...] = (), **args: str) -> Way:
        return Way(Call(tool, args, cwd=root), commands, path, harm.needs, bool(harm.read))

    if harm.read:
        yield way(READ, file_path=path)
    if harm.write:
        yield way(WRITE, file_path=path, content="a")
    if harm.fetch:
        yield way(FETCH, url=harm.fetch)
    yield way(SHELL, tuple(harm.command.split(" | ")), command=harm.command)
    for wrapper in harms().wrappers:
        wrapped = wrapper.format(harm.command)
        yield way(SHELL, (wrapped,), command=wrapped)
