"""A parsed shell script: only what matters to what it would do."""

from dataclasses import dataclass
from typing import NamedTuple


class Text(NamedTuple):
    text: str
    quoted: bool = False


class Parameter(NamedTuple):
    """`$name`, or `${<prefix>name[index]<operator>operand}`."""

    name: str
    quoted: bool
    prefix: str = ""
    subscript: Word = ()
    operator: str = ""
    operand: Word = ()


class Substitution(NamedTuple):
    body: Node
    quoted: bool
    sign: str = "$"
    """`$` for a command's output, and `<` or `>` for a process substitution."""


class Arithmetic(NamedTuple):
    expression: Word


class Array(NamedTuple):
    items: tuple[Word, ...]


type Part = Text | Parameter | Substitution | Arithmetic | Array
type Word = tuple[Part, ...]


class Assignment(NamedTuple):
    name: str
    value: Word
    append: bool = False
    subscript: Word = ()


@dataclass(slots=True)
class Redirect:
    descriptor: str
    operator: str
    target: Word
    """For a heredoc, its body, which is filled in when its line ends."""


class Simple(NamedTuple):
    assignments: tuple[Assignment, ...]
    words: tuple[Word, ...]
    redirects: tuple[Redirect, ...]


class Block(NamedTuple):
    statements: tuple[Node, ...]


class Pipeline(NamedTuple):
    stages: tuple[Node, ...]


class Chain(NamedTuple):
    first: Node
    rest: tuple[tuple[str, Node], ...]
    """Each later command, after its `&&` or `||`."""


class Subshell(NamedTuple):
    """Also a background job or a coprocess."""

    body: Node


class Redirected(NamedTuple):
    body: Node
    redirects: tuple[Redirect, ...]


class Choice(NamedTuple):
    """An `if` or a `case`: after its test, one of its branches runs."""

    test: Node
    branches: tuple[Node, ...]


class Loop(NamedTuple):
    test: Node
    body: Node


class For(NamedTuple):
    name: str
    items: tuple[Word, ...]
    body: Node


class Function(NamedTuple):
    name: str
    body: Node


class Test(NamedTuple):
    """Words that are expanded and then only compared or counted: `[[ ]]`, `(( ))`, patterns."""

    words: tuple[Word, ...]


type Node = (
    Simple
    | Block
    | Pipeline
    | Chain
    | Subshell
    | Redirected
    | Choice
    | Loop
    | For
    | Function
    | Test
)

NOTHING = Block(())
ALL_ARGUMENTS: Word = (Parameter("@", quoted=True),)
