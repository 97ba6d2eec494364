"""Carries out a script's commands over flows, and collects what they would do."""

import shlex
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

from taintguard.analysis import allowlist, paths
from taintguard.analysis.context import Command, Context, Script
from taintguard.analysis.flow import EMPTY, HOLE, OPAQUE, Flow, join
from taintguard.analysis.shell import tree
from taintguard.analysis.shell.builtins import BUILTINS, DECLARERS, Call
from taintguard.analysis.shell.control import Control, Leaf
from taintguard.analysis.shell.expansion import Expander
from taintguard.analysis.shell.parser import as_assignment, parse
from taintguard.analysis.shell.scanner import literal
from taintguard.analysis.shell.set_up import set_up_program
from taintguard.analysis.shell.state import ARGUMENTS, FOLDER, State
from taintguard.analysis.shell.streams import (
    STDERR,
    STDIN,
    STDOUT,
    Descriptors,
    Pipe,
    Redirection,
    Stream,
    Terminal,
    descriptor_at,
)
from taintguard.core.workspace import LabelledFile

MAX_RECURSION = 2
_STANDARD_DESCRIPTORS = 3
_FIRST_FREE_DESCRIPTOR = 10


def read_shell(ctx: Context, script: Script) -> Flow:
    """Add a script's effects to the context, and return what it prints."""
    return Shell(ctx, script).run_script()


class _NamedPipe(NamedTuple):
    """The path that stands for a process substitution."""

    path: str
    reader: tree.Node | None
    """The command of a `>(..)`, which is read once the pipe has been written."""
    descriptors: Descriptors


class Shell(Control):
    def __init__(self, ctx: Context, script: Script) -> None:
        state = State(ctx, script)
        self._script, self._output = script, Pipe(state)
        errors = Terminal(ctx, self._output, script.via)
        super().__init__(state, {STDIN: Stream(script.stdin), STDOUT: self._output, STDERR: errors})
        self.expander = Expander(state, script, self._substitute)
        self.aliases: dict[str, list[Flow]] = {}
        self.traps: list[Flow] = []
        self.is_traced = False
        self._calls: list[str] = []
        self._pipes: list[_NamedPipe] = []
        self._lasting_pipes: list[_NamedPipe] = []

    def run_script(self) -> Flow:
        self._read(self._script.source, self._script.via)
        if self.traps:
            self.state.merge(self.exits)
            for trap in dict.fromkeys(self.traps):
                self.run_trap(trap)
        while self.uncalled:
            name, body = self.uncalled.popitem()
            self.maybe(partial(self._call, body, [Flow(name), OPAQUE, OPAQUE]))
        self._close(self._lasting_pipes)
        return self._output.read()

    def evaluate(self, code: Flow, via: str) -> None:
        """Run code in this very shell."""
        with self.ctx.nested():
            self._read(code, via)

    def run_trap(self, code: Flow) -> None:
        self.maybe(partial(self.evaluate, code, "trap"))

    def trace(self, *words: Flow) -> None:
        """After `set -x`, the shell prints all that it expands or sources."""
        if self.is_traced and (traced := join(words)).marks:
            self.descriptors[STDERR].write(traced.blurred())

    def _read(self, code: Flow, via: str) -> None:
        self.ctx.step(len(code.text) // 1024)
        if not code.exact:
            # An unknown part of code could be anything, even the end of the quotes around it.
            stdin = self.descriptors[STDIN].read()
            self._print(self.ctx.run_script(Script("shell", code.blurred(), via, stdin=stdin)))
        parsed = parse(code.text if code.text.strip(HOLE) else "")
        if not parsed.complete:
            self.ctx.unknown(via, code)
        outer, self.expander.source = self.expander.source, code
        with allowlist.inner_script(self.ctx):
            self.run(parsed.body)
        self.expander.source = outer

    def run_leaf(self, node: Leaf) -> None:
        self._enter_folder()
        outer, self._pipes = self._pipes, []
        try:
            if isinstance(node, tree.Simple):
                self._simple(node)
            elif isinstance(node, tree.Redirected):
                with self._redirected(node.redirects, self._script.via):
                    self.run(node.body)
            elif isinstance(node, tree.For):
                self.iterate(node, self.expander.fields(node.items))
            else:
                self._test(node)
        finally:
            pipes, self._pipes = self._pipes, outer
            self._close(pipes)

    def _substitute(self, substitution: tree.Substitution) -> Flow:
        body, _, sign = substitution
        pipe = Pipe(self.state)
        match body:
            case tree.Simple((), (), (tree.Redirect("", "<", file),)):
                pipe.write(self._content_of(file))
            case _ if sign != ">":
                self.isolated(body, {STDOUT: pipe})
        self._enter_folder()
        output = pipe.read()
        if sign == "$":
            return output.with_text(output.text.rstrip("\n"))
        return self._named_pipe(output, body if sign == ">" else None)

    def _named_pipe(self, output: Flow, reader: tree.Node | None = None) -> Flow:
        self.ctx.step()
        name = Flow(f"{self.ctx.machine.temporary_folders[0]}/named-pipe-{self.ctx.steps}")
        path = paths.locate(self.ctx, name)
        self.ctx.contents[path] = output
        self.ctx.written[path] = LabelledFile(
            output.marks, download=output.download, decoded=output.decoded, authored=True
        )
        self._pipes.append(_NamedPipe(path, reader, self.descriptors))
        return Flow(path)

    def _close(self, pipes: list[_NamedPipe]) -> None:
        for path, reader, descriptors in pipes:
            self.ctx.written.pop(path, None)
            content = self.ctx.contents.pop(path, EMPTY)
            if reader:
                self.isolated(reader, descriptors | {STDIN: Stream(content)})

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
        words = self._arguments(node.words)
        name = words[0].text if words else ""
        via = name if name.isidentifier() else self._script.via
        self.trace(*words)
        if not words:
            for assignment in node.assignments:
                self.expander.assign(assignment)
                allowlist.read_assignment(self.ctx, assignment.name)
        if name == "exec" and len(words) == 1:
            self._connect(node.redirects, via).close()
            self._lasting_pipes += self._pipes
            self._pipes = []
        elif node.redirects:
            with self._redirected(node.redirects, via):
                self._with_assignments(node, words)
        else:
            self._with_assignments(node, words)
        self.state.last_argument = join(words[-1:])

    def _arguments(self, words: tuple[tree.Word, ...]) -> list[Flow]:
        if len(words) == 2 and (program := set_up_program(words)):
            printed = join(self.expander.fields(words[1:]))
            is_ours = program not in self.state.functions and program not in self.aliases
            trusted = is_ours and not (
                printed.text.strip(HOLE) or printed.download or printed.decoded
            )
            return [Flow("eval"), EMPTY if trusted else printed]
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
                self.maybe(partial(self.evaluate, join((alias, *quoted), " "), "alias"))
            self.aliases[name] = aliases
        bodies = self.state.functions.get(name, (None,))
        if len(bodies) == 1:
            self._call(bodies[0], words)
        else:
            self.one_of([partial(self._call, body, words) for body in bodies])

    def _call(self, body: tree.Node | None, words: list[Flow]) -> None:
        if body is None:
            self._print(self.run_words(words))
        elif self._calls.count(words[0].text) >= MAX_RECURSION:
            self.ctx.unknown(self._script.via, self.expander.source)
        else:
            exits = len(self.exits)
            self.uncalled.pop(words[0].text, None)
            self._calls.append(words[0].text)
            self.state.locals.append({ARGUMENTS: self.state.variables[ARGUMENTS]})
            self.state.set(ARGUMENTS, *words[1:])
            with self.ctx.nested():
                self.run(body)
            self.state.merge(self.exits[exits:])
            self.state.reveal(self.state.locals.pop())
            self._calls.pop()

    def run_words(self, words: Sequence[Flow]) -> Flow:
        """Run a builtin or a program, and return what it prints."""
        self._enter_folder()
        if builtin := BUILTINS.get(words[0].text):
            call = Call(self, words[0].text, words[1:])
            return allowlist.read_listed(self.ctx, Command(words), lambda *_: builtin(call))
        if not words[0].exact and "/" not in words[0].text:
            self._run_unknown(words)
            return join((*words, self.descriptors[STDIN].read())).blurred()
        stdin = self.descriptors[STDIN].read()
        if len(self.descriptors) > _STANDARD_DESCRIPTORS:
            words = [self._with_open_file(word) for word in words]
        return self.ctx.run_command(Command(words, stdin, self.state.environment()))

    def _with_open_file(self, word: Flow) -> Flow:
        """A program that is given `/dev/fd/3` reads whatever the shell has opened there."""
        before, slash, path = word.text.partition("/")
        number = descriptor_at(slash + path)
        if number not in self.descriptors or number in (STDIN, STDOUT, STDERR):
            return word
        return join((word.with_text(before), self._named_pipe(self.descriptors[number].read())))

    def _run_unknown(self, words: Sequence[Flow]) -> None:
        self.ctx.run_script(Script("shell", words[0].blurred(), self._script.via))
        if words[1:] and not words[0].text.strip(HOLE):
            # The unknown word may be empty, or a wrapper such as `sudo`.
            with self.ctx.nested():
                self._print(self.run_words(words[1:]))

    def _test(self, node: tree.Test) -> None:
        compared = join([self.expander.value(word) for word in node.words], " ")
        if " =~ " in compared.text:
            self.state.set("BASH_REMATCH", compared.blurred())
        if " -" in f" {compared.text}":
            self.expander.evaluated(compared)
