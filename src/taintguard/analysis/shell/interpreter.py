"""Follows a script through every path that it may take, and collects what it would do."""

from __future__ import annotations

import shlex
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any

from taintguard.analysis import allowlist
from taintguard.analysis.context import Command, Context, Script
from taintguard.analysis.flow import EMPTY, OPAQUE, Flow, join
from taintguard.analysis.shell import tree
from taintguard.analysis.shell.builtins import BUILTINS, DECLARERS, Call
from taintguard.analysis.shell.expansion import Expander
from taintguard.analysis.shell.parser import as_assignment, parse
from taintguard.analysis.shell.patterns import sample
from taintguard.analysis.shell.scanner import literal
from taintguard.analysis.shell.set_up import set_up_program
from taintguard.analysis.shell.state import ARGUMENTS, FOLDER, Snapshot, State, UndecidedError
from taintguard.analysis.shell.streams import (
    STDERR,
    STDIN,
    STDOUT,
    Descriptors,
    Pipe,
    Redirection,
    Stream,
    Terminal,
)

MAX_UNROLLED = 32
MAX_RECURSION = 2
_FIRST_FREE_DESCRIPTOR = 10


def read_shell(ctx: Context, script: Script) -> Flow:
    """Add a script's effects to the context, and return what it prints."""
    return Shell(ctx, script).run_script()


class Shell:
    def __init__(self, ctx: Context, script: Script) -> None:
        self.ctx, self._script = ctx, script
        self.state = State(ctx, script)
        self.expander = Expander(self.state, script, self._substitute)
        self._output = Pipe(self.state)
        self.descriptors: Descriptors = {
            STDIN: Stream(script.stdin),
            STDOUT: self._output,
            STDERR: Terminal(ctx, self._output, script.via),
        }
        self.aliases: dict[str, list[Flow]] = {}
        self.traps: list[Flow] = []
        self.exits: list[Snapshot] = []
        """The states in which a `break`, `return` or `exit` may have skipped what follows."""
        self._calls: list[str] = []
        self._consumers: list[tuple[str, tree.Node]] = []
        """Each `>(..)` of the commands in progress, with the path that stands for it."""
        self._substitutions = 0

    def run_script(self) -> Flow:
        self._read(self._script.source, self._script.via)
        if self.traps:
            self.state.merge(self.exits)
            for trap in dict.fromkeys(self.traps):
                self.run_trap(trap)
        return self._output.read()

    def evaluate(self, code: Flow, via: str) -> None:
        """Run code in this very shell."""
        if code.download or code.decoded:
            stdin, env = self.descriptors[STDIN].read(), self.state.environment()
            self._print(self.ctx.run_script(Script("shell", code, via, (), stdin, env)))
        else:
            with self.ctx.nested():
                self._read(code, via)

    def run_trap(self, code: Flow) -> None:
        self._maybe(partial(self.evaluate, code, "trap"))

    def _read(self, code: Flow, via: str) -> None:
        self.ctx.steps += len(code.text) // 1024
        parsed = parse(code.text)
        # An unknown part of code could be anything, even the end of the quotes around it.
        if not (parsed.complete and code.exact):
            self.ctx.unknown(via, code)
        outer, self.expander.source = self.expander.source, code
        with allowlist.inner_script(self.ctx):
            self._run(parsed.body)
        self.expander.source = outer

    def _run(self, node: tree.Node) -> None:
        self.ctx.step()
        waiting = len(self._consumers)
        try:
            _RUNNERS[type(node)](self, node)
        except UndecidedError as undecided:
            del self._consumers[waiting:]
            self._run_for_each_value(node, undecided.name)
        while len(self._consumers) > waiting:
            path, body = self._consumers.pop()
            self._isolated(body, {STDIN: Stream(self.ctx.contents.pop(path, OPAQUE))})

    def _run_for_each_value(self, node: tree.Node, name: str) -> None:
        def run_with(at: int) -> None:
            self.state.variables[name] = values[at : at + 1]
            self._run(node)

        values = self.state.variables[name]
        self.state.readings *= len(values)
        self._one_of([partial(run_with, at) for at in range(len(values))])
        self.state.readings //= len(values)

    def _one_of(self, branches: Sequence[Callable[[], None]]) -> None:
        before, ends = self.state.snapshot(), []
        self.state.branches += 1
        for branch in branches:
            self.state.restore(before)
            branch()
            ends.append(self.state.snapshot())
        self.state.branches -= 1
        self.state.merge([*ends[:-1], ends[-1]._replace(contents=before.contents)])

    def _maybe(self, branch: Callable[[], None]) -> None:
        self._one_of([lambda: None, branch])

    def _repeat(self, turn: Callable[[], None]) -> None:
        """Read a loop until a turn changes nothing, or what it changes has been widened."""
        exits, start = len(self.exits), self.state.snapshot()
        for turns in range(3):
            before = self.state.snapshot()
            if turns == 2:
                self.state.widen(start)
            self._maybe(turn)
            self.state.merge(self.exits[exits:])
            if self.state.snapshot()[:2] == before[:2] and (turns or not self.ctx.contents):
                break

    def _isolated(self, body: tree.Node, descriptors: Descriptors) -> None:
        before, exits, outer = self.state.snapshot(), len(self.exits), self.descriptors
        self.descriptors = outer | descriptors
        self._run(body)
        self.descriptors = outer
        self.state.restore(before)
        del self.exits[exits:]

    def _substitute(self, substitution: tree.Substitution) -> Flow:
        body, _, sign = substitution
        pipe = Pipe(self.state)
        match body:
            case tree.Simple((), (), (tree.Redirect("", "<", path),)):
                pipe.write(self._content_of(path))
            case _ if sign != ">":
                self._isolated(body, {STDOUT: pipe})
        self._enter_folder()
        output = pipe.read()
        if sign == "$":
            return output.with_text(output.text.rstrip("\n"))
        self._substitutions += 1
        name = f"/dev/fd/{self.ctx.depth}{self._substitutions:03}"
        self.ctx.contents[name] = output
        if sign == ">":
            self._consumers.append((name, body))
        return Flow(name)

    def _content_of(self, path: tree.Word) -> Flow:
        with self._redirected((tree.Redirect("", "<", path),), self._script.via):
            return self.descriptors[STDIN].read()

    def _enter_folder(self) -> None:
        folder = self.state.get(FOLDER)[0]
        self.ctx.cwd = folder.text if folder.exact else ""

    def _print(self, output: Flow) -> None:
        if output != EMPTY:
            self.descriptors[STDOUT].write(output)

    @contextmanager
    def _redirected(self, redirects: Sequence[tree.Redirect], via: str) -> Iterator[None]:
        outer = self.descriptors
        redirection = self._connect(redirects, via)
        try:
            yield
        finally:
            changed = {n for n, s in redirection.descriptors.items() if outer.get(n) is not s}
            # What an `exec` inside has opened stays open.
            self.descriptors = outer | {
                n: stream for n, stream in self.descriptors.items() if n not in changed
            }
        redirection.close()

    def _connect(self, redirects: Sequence[tree.Redirect], via: str) -> Redirection:
        redirection = Redirection(self.ctx, self.descriptors, via)
        for redirect in redirects:
            descriptor = redirect.descriptor
            if descriptor.startswith("{"):
                number = str(_FIRST_FREE_DESCRIPTOR + len(redirection.descriptors))
                self.state.set(descriptor.strip("{}"), Flow(number))
                descriptor = number
            if redirect.operator.startswith("<<"):
                targets = [self.expander.value(redirect.target)]
            else:
                targets = self.expander.fields([redirect.target])
            for target in targets:
                redirection.apply(descriptor, redirect.operator, target)
        self.descriptors = redirection.descriptors
        return redirection

    def _simple(self, node: tree.Simple) -> None:
        self._enter_folder()
        words = self._arguments(node.words)
        name = words[0].text if words else ""
        via = name if name.isidentifier() else self._script.via
        if not words:
            for assignment in node.assignments:
                self.expander.assign(assignment)
                allowlist.read_assignment(self.ctx, assignment.name)
        if name == "exec" and len(words) == 1:
            self._connect(node.redirects, via).close()
        elif node.redirects:
            with self._redirected(node.redirects, via):
                self._with_assignments(node, words)
        else:
            self._with_assignments(node, words)

    def _arguments(self, words: tuple[tree.Word, ...]) -> list[Flow]:
        if len(words) == 2 and (program := set_up_program(words)):
            printed = join(self.expander.fields(words[1:]))
            is_ours = program not in self.state.functions and program not in self.aliases
            trusted = is_ours and printed.text.strip("\0") == "" and not printed.download
            return [Flow("eval")] if trusted else [Flow(literal(words[0])), printed]
        if not words or literal(words[0]) not in DECLARERS:
            return self.expander.fields(words)
        # The assignments of `export` and its kin are not split into words.
        arguments = []
        for word in words:
            if not (assignment := as_assignment(word)):
                arguments += self.expander.fields([word])
            elif assignment.value and isinstance(assignment.value[0], tree.Array):
                self.expander.assign(assignment)
                arguments.append(Flow(assignment.name))
            else:
                name = Flow(assignment.name + ("+=" if assignment.append else "="))
                self.expander.evaluated(self.expander.value(assignment.subscript))
                arguments.append(join((name, self.expander.value(assignment.value))))
        return arguments

    def _with_assignments(self, node: tree.Simple, words: list[Flow]) -> None:
        if words and node.assignments:
            with self.state.temporarily(assignment.name for assignment in node.assignments):
                for assignment in node.assignments:
                    self.expander.assign(assignment)
                self._dispatch(words)
        elif words:
            self._dispatch(words)

    def _dispatch(self, words: list[Flow]) -> None:
        name = words[0].text
        # Whether aliases are on depends on the shell, so the plain command is read as well.
        if aliases := self.aliases.pop(name, None):
            quoted = [word.with_text(shlex.quote(word.text)) for word in words[1:]]
            for alias in aliases:
                self._maybe(partial(self.evaluate, join((alias, *quoted), " "), "alias"))
            self.aliases[name] = aliases
        bodies = self.state.functions.get(name, (None,))
        if len(bodies) == 1:
            self._call(bodies[0], words)
        else:
            self._one_of([partial(self._call, body, words) for body in bodies])

    def _call(self, body: tree.Node | None, words: list[Flow]) -> None:
        if body is None:
            self._print(self.run_words(Command(words)))
        elif self._calls.count(words[0].text) >= MAX_RECURSION:
            self.ctx.unknown(self._script.via, self.expander.source)
        else:
            exits = len(self.exits)
            self._calls.append(words[0].text)
            self.state.locals.append({ARGUMENTS: self.state.variables[ARGUMENTS]})
            self.state.set(ARGUMENTS, *words[1:])
            with self.ctx.nested():
                self._run(body)
            self.state.merge(self.exits[exits:])
            self.state.reveal(self.state.locals.pop())
            self._calls.pop()

    def run_words(self, command: Command) -> Flow:
        """Run a builtin or a program, and return what it prints."""
        words = command.words
        self._enter_folder()
        if builtin := BUILTINS.get(words[0].text):
            call = Call(self, words[0].text, words[1:])
            return allowlist.read_listed(self.ctx, command, lambda *_: builtin(call))
        if not words[0].exact and "/" not in words[0].text:
            self._run_unknown(words)
            return join((*words, self.descriptors[STDIN].read())).blurred()
        stdin = self.descriptors[STDIN].read()
        return self.ctx.run_command(Command(words, stdin, self.state.environment()))

    def _run_unknown(self, words: Sequence[Flow]) -> None:
        line = join(words, " ")
        if words[0].download or words[0].decoded:
            self.ctx.run_script(Script("shell", words[0].blurred(), self._script.via))
        else:
            self.ctx.unknown(self._script.via, line)
        if words[1:] and not words[0].text.strip("\0"):
            # The unknown word may be empty, or a wrapper such as `sudo`.
            with self.ctx.nested():
                self._print(self.run_words(Command(words[1:])))

    def _block(self, node: tree.Block) -> None:
        for statement in node.statements:
            self._run(statement)

    def _pipeline(self, node: tree.Pipeline) -> None:
        source = self.descriptors[STDIN]
        for stage in node.stages[:-1]:
            pipe = Pipe(self.state)
            self._isolated(stage, {STDIN: source, STDOUT: pipe})
            source = Stream(pipe.read())
        # Bash runs the last stage in a subshell, and zsh does not.
        before, outer = self.state.snapshot(), self.descriptors
        self.descriptors = outer | {STDIN: source}
        self._run(node.stages[-1])
        self.descriptors = outer
        self.state.merge([before._replace(contents={})])

    def _chain(self, node: tree.Chain) -> None:
        self._run(node.first)
        self.state.branches += 1
        skipped: list[Snapshot] = []
        previous = node.rest[0][0]
        for operator, command in node.rest:
            # At a change of operator, the paths that skipped ahead run again.
            if operator != previous:
                self.state.merge(skipped)
                skipped, previous = [], operator
            skipped.append(self.state.snapshot())
            self._run(command)
        self.state.branches -= 1
        self.state.merge(skipped)

    def _subshell(self, node: tree.Subshell) -> None:
        self._isolated(node.body, {})

    def _with_redirects(self, node: tree.Redirected) -> None:
        self._enter_folder()
        with self._redirected(node.redirects, self._script.via):
            self._run(node.body)

    def _choice(self, node: tree.Choice) -> None:
        self._run(node.test)
        self._one_of([partial(self._run, branch) for branch in node.branches])

    def _loop(self, node: tree.Loop) -> None:
        self._repeat(partial(self._run, tree.Block((node.test, node.body))))

    def _for(self, node: tree.For) -> None:
        def turn(item: Flow) -> None:
            self.state.set(node.name, item)
            self._run(node.body)

        self._enter_folder()
        items = self.expander.fields(node.items)
        if len(items) > MAX_UNROLLED:
            items = [*sample(items, MAX_UNROLLED), join(items[MAX_UNROLLED:]).blurred()]
        for item in items:
            exits = len(self.exits)
            if item.exact:
                turn(item)
                self.state.merge(self.exits[exits:])
            else:
                self._repeat(partial(turn, item))

    def _define(self, node: tree.Function) -> None:
        self.state.functions[node.name] = (node.body,)

    def _test(self, node: tree.Test) -> None:
        self._enter_folder()
        compared = join([self.expander.value(word) for word in node.words], " ")
        if " -" in f" {compared.text}":
            self.expander.evaluated(compared)


_RUNNERS: dict[type, Callable[[Shell, Any], None]] = {
    tree.Simple: Shell._simple,
    tree.Block: Shell._block,
    tree.Pipeline: Shell._pipeline,
    tree.Chain: Shell._chain,
    tree.Subshell: Shell._subshell,
    tree.Redirected: Shell._with_redirects,
    tree.Choice: Shell._choice,
    tree.Loop: Shell._loop,
    tree.For: Shell._for,
    tree.Function: Shell._define,
    tree.Test: Shell._test,
}
