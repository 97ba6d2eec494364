"""Turns parsed words into the values that a command is given."""

import glob
import posixpath
import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from taintguard.analysis import environment
from taintguard.analysis.context import Script
from taintguard.analysis.flow import HOLE, OPAQUE, Flow, join
from taintguard.analysis.shell import edits
from taintguard.analysis.shell.patterns import expand_braces, expand_glob
from taintguard.analysis.shell.state import ARGUMENTS, State, Value, either
from taintguard.analysis.shell.tree import (
    Arithmetic,
    Array,
    Assignment,
    Parameter,
    Part,
    Substitution,
    Text,
    Word,
)

_EXPANDS = re.compile(r"[*?~\0]|\[.|\{[^}]", re.DOTALL)
_WILDCARD = re.compile(r"[*?]|\[[^][]+\]")
_TILDE = re.compile(r"~([\w.+-]*)(?=/|$)")
_NAME = re.compile(r"[A-Za-z_]\w*")
_INDEX = re.compile(r"-?\d{1,9}", re.ASCII)
_KEYED = re.compile(r"^\[[^]]*\]=")
_CODE_IN_SUBSCRIPT = re.compile(r"\w\[[^][]*(?:\$\(|`)")
_PROMPTS = ("PS0", "PS1", "PS2", "PS4", "PROMPT_COMMAND")
_CHARACTERS_PER_STEP = 1024
_BLANKS = " \t\n"


class _Piece(NamedTuple):
    flow: Flow
    quoted: bool


class Expander:
    def __init__(
        self, state: State, script: Script, substitute: Callable[[Substitution], Flow]
    ) -> None:
        self._ctx, self._state, self._via = state.ctx, state, script.via
        self._substitute = substitute
        self.source = script.source
        """The code at hand. Text that was spliced into it keeps its marks."""

    def fields(self, words: Iterable[Word]) -> list[Flow]:
        """Expand words as a command's arguments, with splitting and patterns."""
        fields: list[Flow] = []
        for word in words:
            part = word[0]
            if len(word) == 1 and type(part) is Text and (part[1] or not _EXPANDS.search(part[0])):
                fields.append(self._literal(part.text))
                continue
            for variant in expand_braces(self._ctx, word):
                for pieces in self._split(self._with_home(variant)):
                    fields += self._matches(pieces)
        return fields

    def value(self, word: Word) -> Flow:
        """Expand a word that stays whole."""
        return join([join(self._values(part), " ") for part in self._with_home(word)])

    def assign(self, assignment: Assignment) -> None:
        name, word, append, subscript = assignment
        if word and isinstance(word[0], Array):
            items = [f.with_text(_KEYED.sub("", f.text)) for f in self.fields(word[0].items)]
            self._state.set(name, *(self._state.own(name) or () if append else ()), *items)
            return
        value = self.value(word)
        if subscript:
            self._arithmetic(subscript)
            earlier = self._state.own(name)
            self._state.set(name, either((*earlier, value)) if earlier else value)
        else:
            self.set(name, join((self._state.scalar(name), value)) if append else value)

    def set(self, name: str, value: Flow) -> None:
        if name in _PROMPTS and ("$(" in value.text or "`" in value.text):
            self._ctx.unknown(self._via, value)
        self._state.set(name, value)

    def evaluated(self, expression: Flow) -> Flow:
        """An arithmetic result. The shell runs any substitution in a subscript that it meets."""
        names = dict.fromkeys(_NAME.findall(expression.text))
        known = [self._state.summary(name) for name in names if name in self._state.variables]
        whole = join((expression, *known), " ")
        if _CODE_IN_SUBSCRIPT.search(whole.text):
            self._ctx.unknown(self._via, whole)
        return whole.blurred()

    def _arithmetic(self, word: Word) -> Flow:
        return self.evaluated(self.value(word))

    def _literal(self, text: str) -> Flow:
        source = self.source
        if HOLE in text or (source.marks and source.exact):
            return source.with_text(text)
        return Flow(text)

    def _with_home(self, word: Word) -> Word:
        first = word[0] if word else None
        if not isinstance(first, Text) or first.quoted or not (tilde := _TILDE.match(first.text)):
            return word
        rest = Text(first.text[tilde.end() :])
        if name := {"": "HOME", "+": "PWD", "-": "OLDPWD"}.get(tilde[1]):
            return (Parameter(name, quoted=True), rest, *word[1:])
        home = posixpath.join(posixpath.dirname(self._ctx.machine.home), tilde[1])
        return (Text("/root" if tilde[1] == "root" else home, quoted=True), rest, *word[1:])

    def _split(self, word: Word) -> list[list[_Piece]]:
        fields: list[list[_Piece]] = [[]]
        for part in word:
            quoted = getattr(part, "quoted", True)
            values = self._values(part)
            if not quoted and not isinstance(part, Text):
                values = tuple(piece for value in values for piece in self.separate(value))
            for at, value in enumerate(values):
                if at:
                    fields.append([])
                if quoted or value.text:
                    fields[-1].append(_Piece(value, quoted))
        return [pieces for pieces in fields if pieces]

    def separate(self, value: Flow, limit: int = 0) -> list[Flow]:
        """Split a value at the characters of `IFS`."""
        own = self._state.own("IFS")
        separators = own[0].text if own else _BLANKS
        if not separators:
            return [value]
        if HOLE in separators:
            return [value.blurred()]
        texts = re.split(f"[{re.escape(separators)}]+", value.text, maxsplit=limit)
        self._ctx.steps += len(texts) // 8
        return [value.with_text(text) for text in texts]

    def _matches(self, pieces: list[_Piece]) -> list[Flow]:
        field = join([piece.flow for piece in pieces])
        if not _WILDCARD.search("".join(["_" if quoted else flow.text for flow, quoted in pieces])):
            return [field]
        pattern = "".join(
            glob.escape(flow.text) if quoted else flow.text for flow, quoted in pieces
        )
        return expand_glob(self._ctx, field, pattern)

    def _values(self, part: Part) -> Value:
        if isinstance(part, Text):
            return (self._literal(part.text),)
        values: Value
        if isinstance(part, Parameter):
            values = self._parameter(part)
        elif isinstance(part, Substitution):
            values = (self._substitute(part),)
        elif isinstance(part, Arithmetic):
            values = (self._arithmetic(part.expression),)
        else:
            values = (join(self.fields(part.items), " "),)
        # Without this, a few lines that each double a variable would fill the memory.
        self._ctx.step(1 + sum(len(v.text) + 32 for v in values) // _CHARACTERS_PER_STEP)
        return values

    def _parameter(self, parameter: Parameter) -> Value:
        name, quoted, prefix, subscript, operator, operand = parameter
        index = self.value(subscript)
        spread = name if name in "@*" else index.text if index.text in ("@", "*") else ""
        values = self._look_up(name)
        if not spread:
            values = self._item(values, index)
        if prefix == "#":
            values = (OPAQUE,)
        elif prefix == "!":
            values = (OPAQUE,) if spread or operator in ("@", "*") else self._indirect(join(values))
        if operator == ":" and spread:
            values = (OPAQUE, *values) if name in "@*" else values
            self._arithmetic(operand)
            values = values[edits.bounds(self.value(operand).text, len(values)) or slice(None)]
        elif operator:
            values = self._operate(name, values, operator, self.value(operand))
        return values if spread == "@" or (spread and not quoted) else (join(values, " "),)

    def _look_up(self, name: str) -> Value:
        if name in "@*":
            return self._state.get(ARGUMENTS)
        if name.isdigit() and len(name) < 9 and (position := int(name)):
            return self._state.get(ARGUMENTS)[position - 1 : position]
        if name == "IFS" and name not in self._state.variables:
            return (Flow(_BLANKS),)
        if name == "_":
            return (self._state.last_argument,)
        if name == HOLE:
            return (environment.whole_environment(),)
        return self._state.get(name) if name.isidentifier() else (OPAQUE,)

    def _item(self, values: Value, index: Flow) -> Value:
        if not index.text:
            return values[:1]
        if _INDEX.fullmatch(index.text) and -len(values) <= int(index.text) < len(values):
            return (values[int(index.text)],)
        self.evaluated(index)
        return (either(values),)

    def _indirect(self, name: Flow) -> Value:
        if name.text.isidentifier() or name.text.isdecimal():
            return self._look_up(name.text)[:1]
        own = self._state.environment().values()
        return (join((environment.whole_environment(), self.evaluated(name), *own)).blurred(),)

    def _operate(self, name: str, values: Value, operator: str, operand: Flow) -> Value:
        action = operator.lstrip(":")
        if action not in ("-", "=", "+", "?"):
            if operator == "@" and operand.text == "P":
                self._ctx.unknown(self._via, join(values))
            return tuple(edits.edit(value, operator, operand) for value in values)
        if action == "?" or (action != "+" and not operand.text):
            return values
        missing = self._is_missing(name, values, or_empty=operator[0] == ":")
        if_missing, if_present = ((), (operand,)) if action == "+" else ((operand,), values)
        if missing is None:
            return (either((*if_missing, *if_present)),)
        if missing and action == "=":
            self._state.set(name, operand)
        return if_missing if missing else if_present

    def _is_missing(self, name: str, values: Value, *, or_empty: bool) -> bool | None:
        """Whether a default applies. If that is not known, the command is read both ways."""
        text = join(values).text
        if text != HOLE:
            return not text if or_empty else not values
        return self._state.suppose(f"{name} is missing")
