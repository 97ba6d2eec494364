"""Reads a shell's words: quotes, expansions and heredoc bodies."""

import re
from abc import ABC, abstractmethod
from itertools import count, groupby
from typing import Self

from taintguard.analysis.context import TooComplexError
from taintguard.analysis.flow import HOLE
from taintguard.analysis.shell.escapes import unescape
from taintguard.analysis.shell.tree import (
    Arithmetic,
    Array,
    Node,
    Parameter,
    Part,
    Substitution,
    Text,
    Word,
)

MAX_NESTING = 40
MAX_PIECES = 100_000
"""Of words, quotes and expansions."""

_SPACE = re.compile(r"(?:[ \t]+|\\\n)*+(?:#[^\n]*)?")
_GAP = re.compile(r"(?:[ \t\n]+|\\\n|#[^\n]*)*+")
_CONTINUATIONS = re.compile(r"(?:\\\n)*+")
_PLAIN = re.compile(r"""[^ \t\n|&;<>()'"`$\\]+""")
_IN_QUOTES = re.compile(r'[^"`$\\]+')
_IN_HEREDOC = re.compile(r"[^`$\\]+")
_IN_BRACKETS = re.compile(r"""[^][(){}'"`$\\<>]+|[<>](?!\()""")
_SINGLE_QUOTED = re.compile(r"'([^']*)'")
_ESCAPES_QUOTED = re.compile(r"'((?:[^'\\]+|\\.)*+)'", re.DOTALL)
_BACKTICKS = re.compile(r"`((?:[^`\\]+|\\.)*+)`", re.DOTALL)
_NAME = re.compile(r"[A-Za-z_](?:[A-Za-z0-9_]+|\\\n)*+|[0-9@*#?$!-]")
# Of zsh's flags, only those that can't run code.
_BRACED_NAME = re.compile(
    r"(?:\([@fFkvouULq]+\)|\([sj](?::[^:]*:|/[^/]*/|\.[^.]*\.)\)|[=~^])?"
    r"(?P<prefix>[#!](?=[\w@*]))?(?P<name>[A-Za-z_]\w*|\d+|[@*#?$!\0-])",
    re.ASCII,
)
_OPERATOR = re.compile(r":?[-=+?]|##?|%%?|/[/#%]?|\^\^?|,,?|[:@*]|(?=\})")
_EXTENDED_GLOB = re.compile(r"(?<=[?*+@!])\([\w.*?|/\[\]-]+\)")
_ZSH_QUALIFIER = re.compile(r"\((?:[ND./@]|[oO][mnL]|\[[\d,-]+\])+\)")
_CLOSERS = {"(": ")", "[": "]"}


class ShellSyntaxError(Exception):
    """The text is not shell, or not of a kind that can be read."""


class Scanner(ABC):
    def __init__(self, text: str, depth: int = 0) -> None:
        self.text = text
        self.at = 0
        self.depth = depth
        self._not_arithmetic: set[tuple[str, int]] = set()
        self._pieces = count()

    @abstractmethod
    def substituted(self, closer: str) -> Node:
        """The commands from here to a closing bracket, or to the end of the text."""

    def inner(self, text: str) -> Self:
        scanner = type(self)(text, self.depth)
        # Shared, so that nested texts are not each read twice for every level around them.
        scanner._not_arithmetic = self._not_arithmetic
        scanner._pieces = self._pieces
        return scanner

    def descend(self) -> None:
        self.depth += 1
        if self.depth > MAX_NESTING:
            raise TooComplexError(f"it nests more than {MAX_NESTING} deep")

    def count_piece(self) -> None:
        if next(self._pieces) > MAX_PIECES:
            raise TooComplexError(f"it has more than {MAX_PIECES:,} words and expansions")

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self.text, self.at):
            self.at = found.end()
        return found

    def need(self, pattern: re.Pattern[str]) -> re.Match[str]:
        if found := self.take(pattern):
            return found
        raise ShellSyntaxError

    def accept(self, token: str) -> bool:
        if found := self.text.startswith(token, self.at):
            self.at += len(token)
        return found

    def expect(self, token: str) -> None:
        if not self.accept(token):
            raise ShellSyntaxError

    def peek(self, length: int = 1) -> str:
        return self.text[self.at : self.at + length]

    def skip_space(self) -> None:
        self.take(_SPACE)

    def word(self) -> Word:
        """The word that starts here, which is empty if none does."""
        parts: list[Part] = []
        while True:
            self.count_piece()
            if plain := self.take(_PLAIN):
                parts.append(Text(plain[0]))
            if self.peek() in " \n;|&)" or not self._special(parts):
                return _merged(parts)

    def _special(self, parts: list[Part]) -> bool:
        """Read the quote, expansion or bracket that starts here, if one does."""
        char = self.peek()
        if char == "'":
            parts.append(Text(self.need(_SINGLE_QUOTED)[1], quoted=True))
        elif self.accept('"'):
            parts += self._double_quoted()
        elif char in "$`":
            parts += self._expansion(quoted=False)
        elif self.accept("\\"):
            if not self.accept("\n"):
                parts.append(Text(self.peek() or "\\", quoted=True))
                self.at += len(self.peek())
        elif self.accept("<(") or self.accept(">("):
            parts.append(Substitution(self.substituted(")"), quoted=True, sign=char))
        else:
            return char == "(" and bool(parts) and self._bracket(parts)
        return True

    def _bracket(self, parts: list[Part]) -> bool:
        if self.text[self.at - 1] == "=" and self.accept("("):
            parts.append(self._array())
        elif self.take(_ZSH_QUALIFIER):
            pass
        elif self.text[self.at - 2 : self.at].strip() != "!" and self.take(_EXTENDED_GLOB):
            parts[-1] = Text(literal(parts[-1:])[:-1] + "*")
        else:
            return False
        return True

    def _array(self) -> Array:
        self.descend()
        items = []
        while self.take(_GAP) and (item := self.word()):
            items.append(item)
        self.expect(")")
        self.depth -= 1
        return Array(tuple(items))

    def _double_quoted(self) -> list[Part]:
        parts = self._interpolated(_IN_QUOTES, '$`\\"')
        self.expect('"')
        return parts or [Text("", quoted=True)]

    def heredoc_body(self) -> Word:
        """The whole text, as the body of a heredoc whose delimiter is not quoted."""
        return _merged(self._interpolated(_IN_HEREDOC, "$`\\"))

    def _interpolated(self, plain: re.Pattern[str], escapable: str) -> list[Part]:
        parts: list[Part] = []
        while True:
            self.count_piece()
            if found := self.take(plain):
                parts.append(Text(found[0], quoted=True))
            if self.peek() in '"':
                return parts
            if not self.accept("\\"):
                parts += self._expansion(quoted=True, escapable=escapable)
            elif not self.accept("\n"):
                escaped = self.peek() if self.peek() in escapable else ""
                self.at += len(escaped)
                parts.append(Text(escaped or "\\", quoted=True))

    def _expansion(self, *, quoted: bool, escapable: str = "$`\\") -> list[Part]:
        if not self.accept("$"):
            code = re.sub(rf"\\([{re.escape(escapable)}])", r"\1", self.need(_BACKTICKS)[1])
            return [Substitution(self.inner(code).substituted(""), quoted)]
        self.take(_CONTINUATIONS)
        if name := self.take(_NAME):
            return [Parameter(name[0].replace("\\\n", ""), quoted)]
        if self.accept("{"):
            return [self._parameter(quoted)]
        if arithmetic := self.arithmetic():
            return [arithmetic]
        if self.accept("("):
            return [Substitution(self.substituted(")"), quoted)]
        if self.accept("["):
            return [Arithmetic(self.enclosed("]", quoted=True))]
        if not quoted and self.peek() == "'":
            # The shell's strings end at a zero byte, but an unknown part must stay.
            pieces = self.need(_ESCAPES_QUOTED)[1].split(HOLE)
            return [Text(HOLE.join(unescape(p).partition("\0")[0] for p in pieces), quoted=True)]
        if not quoted and self.accept('"'):
            return self._double_quoted()
        return [Text("$", quoted)]

    def arithmetic(self) -> Arithmetic | None:
        """The `((..))` that starts here, unless it turns out to be two subshells."""
        start, depth = self.at, self.depth
        if (self.text, start) in self._not_arithmetic or not self.accept("(("):
            return None
        try:
            expression = self.enclosed(")", quoted=True)
            self.expect(")")
        except ShellSyntaxError:
            self._not_arithmetic.add((self.text, start))
            self.at, self.depth = start, depth
            return None
        return Arithmetic(expression)

    def _parameter(self, quoted: bool) -> Parameter:
        head = self.need(_BRACED_NAME)
        subscript = self.enclosed("]", quoted=True) if self.accept("[") else ()
        operator = self.need(_OPERATOR)[0]
        is_pattern = operator[:1] in "#%/"
        operand = self.enclosed("}", quoted=quoted and not is_pattern)
        return Parameter(head["name"], quoted, head["prefix"] or "", subscript, operator, operand)

    def enclosed(self, closer: str, *, quoted: bool) -> Word:
        """Everything up to a closing bracket, spaces included."""
        self.descend()
        parts: list[Part] = []
        unclosed = 0
        while unclosed or not self.accept(closer):
            self.count_piece()
            char = self.peek()
            if not char:
                raise ShellSyntaxError
            if plain := self.take(_IN_BRACKETS):
                parts.append(Text(plain[0]))
            elif char in "[](){}":
                unclosed += (_CLOSERS.get(char) == closer) - (char == closer)
                self.at += 1
                parts.append(Text(char))
            elif char == "'" and quoted:
                # Here single quotes hide a closing bracket, but not a substitution.
                parts += self.inner(self.need(_SINGLE_QUOTED)[0]).heredoc_body()
            else:
                self._special(parts)
        self.depth -= 1
        return _merged(parts)


def literal(word: Word | list[Part]) -> str:
    """A word's text without its quotes, with a hole for each expansion."""
    return "".join([part.text if isinstance(part, Text) else HOLE for part in word])


def _merged(parts: list[Part]) -> Word:
    if len(parts) < 2:
        return tuple(parts)
    merged: list[Part] = []
    for quoted, run in groupby(parts, lambda part: part.quoted if isinstance(part, Text) else None):
        alike = list(run)
        merged += alike if quoted is None else [Text(literal(alike), quoted)]
    return tuple(merged)
