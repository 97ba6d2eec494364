"""Recognises `eval "$(ssh-agent)"` and its kin, whose code need not be read."""

import posixpath

from taintguard.analysis.flow import HOLE
from taintguard.analysis.shell.scanner import literal
from taintguard.analysis.shell.tree import Simple, Substitution, Word
from taintguard.analysis.shell_knowledge import shell_knowledge


def set_up_program(words: tuple[Word, ...]) -> str:
    """The program whose output these words evaluate, if it only sets up a shell."""
    match words:
        case (reader, (Substitution(Simple((), (program, *arguments), _), _, "$"),)):
            if literal(reader) != "eval":
                return ""
        case _:
            return ""
    line = " ".join((posixpath.basename(literal(program)), *map(literal, arguments), ""))
    known = any(line.startswith(f"{command} ") for command in shell_knowledge().set_up_commands)
    # Given a command, `ssh-agent` prints that command's output instead.
    wraps = line.startswith("ssh-agent") and any(literal(a)[:1] != "-" for a in arguments)
    return literal(program) if known and not wraps and HOLE not in line else ""
