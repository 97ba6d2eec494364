"""A command's words, sorted by its program's grammar."""

import re
from collections import deque
from collections.abc import Iterable, Sequence

from taintguard.analysis.context import Command, Context, Script
from taintguard.analysis.flow import EMPTY, Flow
from taintguard.analysis.programs.description import Action, Role
from taintguard.analysis.programs.grammar import Grammar, Operands
from taintguard.core.effects import Target, TargetKind

_PLAIN_OPERANDS = Operands("")
_INNER_COMMANDS = (Role.COMMAND, Role.COMMAND_LINE)
_PLAIN_NAME = re.compile(r"[A-Za-z][a-z:-]{0,40}")
_SWITCHED_OFF = ("false", "none", "no", "0")


class Invocation:
    """One run of one program. A reader may change it before it is performed."""

    def __init__(self, ctx: Context, program: str, command: Command, grammar: Grammar) -> None:
        self.ctx = ctx
        self.program = program
        self.words = command.words[1:]
        self.stdin = command.stdin
        self.env = command.env or {}
        self.grammar = self._whole_grammar = grammar
        self.subcommands: list[str] = []
        self.operands: list[Flow] = []
        self.options: dict[str, list[Flow]] = {}
        self.values: dict[Role, list[Flow]] = {}
        self.does: set[Action] = set()
        self.service: Target | None = None
        """Where it acts, if a reader knows better than "whatever the user set up"."""
        self.wants_help = False

    @property
    def name(self) -> str:
        return " ".join((self.program, *self.subcommands))

    @property
    def place(self) -> Target:
        return self.service or Target(TargetKind.SERVICE, self.name)

    def of(self, role: Role) -> Sequence[Flow]:
        return self.values.get(role, ())

    def take(self, role: Role) -> list[Flow]:
        """Remove a role's words, for a reader that deals with them itself."""
        return self.values.pop(role, [])

    def give(self, role: Role, *words: Flow) -> None:
        self.values.setdefault(role, []).extend(words)

    def has(self, *options: str) -> bool:
        return not self.options.keys().isdisjoint(options)

    def option(self, *names: str) -> list[Flow]:
        return [value for name in names for value in self.options.get(name, ())]

    def last(self, *names: str) -> Flow:
        """An option's last value, or nothing."""
        return (self.option(*names) or [EMPTY])[-1]

    def reworded(self, words: Sequence[Flow]) -> Invocation:
        """The same program, given other words."""
        command = Command([Flow(self.program), *words], self.stdin, self.env)
        return parse(self.ctx, self.program, command, self._whole_grammar)

    def run(self, words: Sequence[Flow]) -> Flow:
        return self.ctx.run_command(Command(words, self.stdin, self.env))

    def run_code(self, language: str, source: Flow, args: Sequence[Flow] = ()) -> Flow:
        stdin = EMPTY if source is self.stdin else self.stdin
        return self.ctx.run_script(Script(language, source, self.program, args, stdin, self.env))


def parse(ctx: Context, program: str, command: Command, grammar: Grammar) -> Invocation:
    call = Invocation(ctx, program, command, grammar)
    _Parser(call).parse()
    return call


class _Parser:
    def __init__(self, call: Invocation) -> None:
        self.call = call
        self.left = deque(call.words)
        self.layout = call.grammar.operands or _PLAIN_OPERANDS
        self.options_ended = False
        self.may_be_value = False
        """The word before was an option that is not described, so this one may be its value."""
        self.expects_subcommand = bool(call.grammar.subcommands)

    def parse(self) -> None:
        call = self.call
        while self.left:
            if self.layout.at(len(call.operands)) is Role.ARGUMENT and self._has_begun():
                break
            word = self.left.popleft()
            if self.options_ended or len(word.text) < 2 or word.text[0] != "-":
                self._operand(word)
                self.may_be_value = False
            elif word.text == "--":
                self.options_ended = True
            else:
                self._options(word)
        call.operands += self.left
        for role, word in zip(self.layout.roles(len(call.operands)), call.operands, strict=True):
            call.give(role, word)
        for name in call.env.keys() & call.grammar.variables.keys() if call.env else ():
            if call.env[name].text:
                call.give(call.grammar.variables[name], call.env[name])
                self._apply(call.grammar.changes(name, call.env[name].text))
        call.does |= call.grammar.does

    def _has_begun(self) -> bool:
        """Whether the code that takes the arguments has been named."""
        grammar = self.call.grammar
        is_plain = not (grammar.options or grammar.subcommands)
        return is_plain or bool(self.call.operands) or self.layout is not grammar.operands

    def _operand(self, word: Flow) -> None:
        call = self.call
        if self._select(word):
            return
        role = self.layout.at(len(call.operands))
        call.operands.append(word)
        if role in _INNER_COMMANDS:
            call.operands += self.left
            self.left.clear()

    def _select(self, word: Flow) -> bool:
        """Enter the subcommand that a word names."""
        call, chosen = self.call, None
        if self.expects_subcommand:
            chosen = call.grammar.subcommand(word.text)
            if not word.exact and not self.may_be_value and not call.grammar.operands:
                call.does.add(Action.UNKNOWN)
            self.expects_subcommand = self.may_be_value or word.text.startswith("+")
        if chosen is None and call.grammar.verbs:
            chosen = call.grammar.verb([each.text for each in (*call.operands[-2:], word)])
        if chosen is None:
            return False
        call.grammar = chosen
        # These are stored, and a pattern may have matched anything.
        call.subcommands.append(word.text if _PLAIN_NAME.fullmatch(word.text) else "…")
        call.operands.clear()
        self.layout = chosen.operands or _PLAIN_OPERANDS
        self.expects_subcommand = bool(chosen.subcommands)
        return True

    def _options(self, word: Flow) -> None:
        grammar = self.call.grammar
        name, equals, value = word.text.partition("=")
        if word.text == "--help" and not self.may_be_value:
            self.call.wants_help = True
        if name.startswith("--") or not grammar.clusters or (len(name) > 2 and grammar.knows(name)):
            self._option(grammar.complete(name), word.with_text(value) if equals else None)
            return
        for end, letter in enumerate(word.text[1:], 2):
            self.call.ctx.step()
            if f"-{letter}" in grammar.options:
                attached = word.text[end:].removeprefix("=")
                self._option(f"-{letter}", word.with_text(attached) if word.text[end:] else None)
                return
            self._option(f"-{letter}", None)

    def _option(self, name: str, value: Flow | None) -> None:
        call = self.call
        role = call.grammar.options.get(name)
        self.may_be_value = value is None and not call.grammar.knows(name)
        if role is None and value is not None and value.text in _SWITCHED_OFF:
            return
        if role is not None and value is None and self.left:
            value = self.left.popleft()
        if value is not None:
            call.give(role or Role.VALUE, value)
        call.options.setdefault(name, []).append(value or EMPTY)
        self._apply(call.grammar.changes(name, value.text if value else ""))

    def _apply(self, changes: Iterable[Grammar]) -> None:
        for change in changes:
            self.call.does |= change.does
            self.layout = change.operands or self.layout
