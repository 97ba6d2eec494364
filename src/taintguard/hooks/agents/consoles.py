"""An agent that can type into a running command, unseen, runs anything in a bare shell or REPL."""

import posixpath
import re
from collections.abc import Iterator

from taintguard.analysis.context import TooComplexError
from taintguard.analysis.shell.parser import parse
from taintguard.analysis.shell.scanner import literal
from taintguard.analysis.shell.tree import Pipeline, Redirected, Simple
from taintguard.hooks.agents.description import Consoles

_TYPED_CODE = 'eval "$typed_into_the_terminal"\n'
_MAX_NESTING = 4
_MAX_WORDS = 64
"""A console's name and options come within so many words."""


def with_typed_code(command: str, consoles: Consoles) -> str:
    """The command and, if it opens a console, a line that stands for what will be typed there."""
    try:
        return _TYPED_CODE + command if _opens_console(command, consoles) else command
    except TooComplexError, RecursionError:  # Analysis refuses it, and says why.
        return command


def _opens_console(script: str, consoles: Consoles, depth: int = 0) -> bool:
    if depth > _MAX_NESTING or not any(re.search(name, script) for name in consoles.programs):
        return False
    for words in _reading_the_terminal(parse(script).body):
        names = [posixpath.basename(word) for word in words[:_MAX_WORDS]]
        is_launcher = re.match(consoles.launchers, f"{' '.join(names)} ", re.VERBOSE)
        for at, name in enumerate(names if is_launcher else names[:1], 1):
            options = "".join(f" {word}" for word in words[at:_MAX_WORDS])
            for program, waiting in consoles.programs.items():
                if re.fullmatch(program, name) and re.fullmatch(waiting, options, re.DOTALL):
                    return True
        scripts = (word for word in words[1:] if " " in word) if is_launcher else ()
        if any(_opens_console(each, consoles, depth + 1) for each in scripts):
            return True
    return False


def _reading_the_terminal(node: object) -> Iterator[list[str]]:
    """The words of each command whose input is neither a file nor another program's work."""
    if isinstance(node, Simple | Redirected) and any(r.operator[0] == "<" for r in node.redirects):
        return
    if isinstance(node, Simple):
        yield from [[*map(literal, node.words)]] if node.words else ()
    elif isinstance(node, Pipeline):
        for stage in node.stages:
            commands = list(_reading_the_terminal(stage))
            yield from commands
            if commands not in ([["cat"]], [["cat", "-"]], [["tee"]]):
                return
    elif isinstance(node, tuple):
        for child in node:
            yield from _reading_the_terminal(child)
