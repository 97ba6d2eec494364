"""The commands that a script spells out."""

from collections.abc import Iterator

from taintguard.analysis.shell.parser import parse
from taintguard.analysis.shell.scanner import literal
from taintguard.analysis.shell.tree import Redirect, Simple


def commands(text: str) -> list[tuple[str, ...]]:
    """The words of each simple command, unquoted, with a hole for each expansion.

    Text that is not wholly shell has none.
    """
    parsed = parse(text)
    found = simple_commands(parsed.body) if parsed.complete else ()
    return [tuple(map(literal, command.words)) for command in found if command.words]


def simple_commands(node: object) -> Iterator[Simple]:
    if isinstance(node, Simple):
        yield node
    if isinstance(node, Redirect):
        yield from simple_commands(node.target)
    elif isinstance(node, tuple):
        for child in node:
            yield from simple_commands(child)
