"""Marks the effects of the commands that the policy's allow-list names.

An effect is listed only if the nearest command around it is. So a listed wrapper covers the
commands that its entry spells out, and not those that the call adds.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field, replace

from taintguard.analysis.context import Command, Context
from taintguard.analysis.flow import Flow
from taintguard.analysis.shell_knowledge import shell_knowledge
from taintguard.core.effects import Kind, Target, TargetKind, Trait
from taintguard.core.policy import AllowedCommand

_SCRIPT_VARIABLE = re.compile(r"(?!npm_|.*(?:proxy|path)$)[a-z_][a-z0-9_]*")


@dataclass(slots=True)
class _Scope:
    """A command or a script that is being read."""

    ctx: Context
    entry: AllowedCommand | None
    spelled_out: bool
    """Its entry names all that it is given, so the entry covers whatever it starts."""
    settled: set[int] = field(default_factory=set)
    """The positions of the effects that belong to an inner scope."""


_current: ContextVar[_Scope | None] = ContextVar("allowlist_scope", default=None)


def read_listed(ctx: Context, command: Command, read: Callable[[Context, Command], Flow]) -> Flow:
    """Read a command so that it has at least one effect, and mark its effects if it is listed."""
    if not ctx.policy.allowlist:
        return read(ctx, command)
    words = tuple(word.text for word in command.words)
    scope = _scope_of(ctx, command, words)
    with _entered(scope) as start:
        output = read(ctx, command)
        if len(ctx.effects) - start == len(scope.settled):
            _add_run(ctx, words[0] if words and command.words[0].exact else "")
    return output


@contextmanager
def inner_script(ctx: Context) -> Iterator[None]:
    """Keep a script's redirects from being counted as effects of the command that runs it."""
    if not ctx.policy.allowlist:
        yield
        return
    outer = _outer(ctx)
    inherited = outer.entry if outer and outer.spelled_out else None
    with _entered(_Scope(ctx, inherited, inherited is not None)):
        yield


def read_assignment(ctx: Context, name: str) -> None:
    """An assignment such as `PATH=.` is a command of its own, which no entry names."""
    if ctx.policy.allowlist and _changes_what_runs(name):
        _add_run(ctx, f"{name}=")


def _scope_of(ctx: Context, command: Command, words: tuple[str, ...]) -> _Scope:
    outer = _outer(ctx)
    if outer and outer.spelled_out:
        return _Scope(ctx, outer.entry, spelled_out=True)
    if any(map(_changes_what_runs, command.env or ())):
        return _Scope(ctx, None, spelled_out=False)
    entries = list(ctx.policy.allowlist)
    if outer and outer.entry:
        listed, prefix = outer.entry
        entries += (AllowedCommand(listed[at:], prefix) for at in range(1, len(listed)))
    matching = (e for e in entries if e.words == (words[: len(e.words)] if e.prefix else words))
    entry = max(matching, key=lambda entry: len(entry.words), default=None)
    # A bare `sh` or `xargs` takes what it runs from its input.
    spelled_out = entry is not None and entry.words == words and len(words) > 1
    return _Scope(ctx, entry, spelled_out and not command.stdin.text)


def _outer(ctx: Context) -> _Scope | None:
    outer = _current.get()
    return outer if outer and outer.ctx is ctx else None


@contextmanager
def _entered(scope: _Scope) -> Iterator[int]:
    effects, outer = scope.ctx.effects, _outer(scope.ctx)
    start = len(effects)
    token = _current.set(scope)
    try:
        yield start
    finally:
        _current.reset(token)
    positions = range(start, len(effects))
    if outer:
        outer.settled.update(positions)
    if scope.entry:
        for at in set(positions) - scope.settled:
            effects[at] = replace(effects[at], traits=effects[at].traits | {Trait.LISTED})


def _changes_what_runs(name: str) -> bool:
    return not (name in shell_knowledge().harmless_variables or _SCRIPT_VARIABLE.fullmatch(name))


def _add_run(ctx: Context, program: str) -> None:
    ctx.add(Kind.RUN, Target(TargetKind.PROGRAM, program), program)
