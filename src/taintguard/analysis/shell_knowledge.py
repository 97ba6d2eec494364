"""What is known about shells, besides their language."""

from functools import cache

import msgspec

from taintguard import knowledge


class ShellKnowledge(msgspec.Struct, frozen=True):
    set_up_commands: tuple[str, ...]
    harmless_variables: frozenset[str]


@cache
def shell_knowledge() -> ShellKnowledge:
    return knowledge.load("shell.yaml", ShellKnowledge)
