"""The small tree that Python and JavaScript are both lowered to."""

from collections.abc import Sequence
from dataclasses import dataclass

THIS = "<this>"
THROWN = "<thrown>"
PLACEHOLDER = "_taintguard_hole_"
"""Stands for a `HOLE` while source is parsed."""


class UnreadableError(Exception):
    """The source is not valid in its language."""


class Node:
    __slots__ = ()


@dataclass(slots=True)
class Text(Node):
    """A literal. Numbers are text too."""

    text: str


@dataclass(slots=True)
class Name(Node):
    name: str


@dataclass(slots=True)
class Member(Node):
    """`owner.key` and `owner[key]`."""

    owner: Node
    key: Node


@dataclass(slots=True)
class Call(Node):
    function: Node
    arguments: Sequence[Node] = ()
    keywords: Sequence[tuple[str, Node]] = ()
    """An empty keyword spreads a record."""


@dataclass(slots=True)
class Spread(Node):
    value: Node


@dataclass(slots=True)
class Concat(Node):
    parts: Sequence[Node]


@dataclass(slots=True)
class Items(Node):
    items: Sequence[Node]


@dataclass(slots=True)
class Record(Node):
    entries: Sequence[tuple[Node | None, Node]]
    """An entry without a key spreads a record."""


@dataclass(slots=True)
class Mix(Node):
    """A value made from its parts in a way that is not followed."""

    parts: Sequence[Node]


@dataclass(slots=True)
class Either(Node):
    """Any of these may run, and give the value."""

    options: Sequence[Node]


@dataclass(slots=True)
class Block(Node):
    """Its value is that of its last step."""

    steps: Sequence[Node]


@dataclass(slots=True)
class Assign(Node):
    target: Node
    """A `Name`, a `Member`, or `Items` or a `Record` of targets."""
    value: Node
    declares: bool = False


@dataclass(slots=True)
class Loop(Node):
    """Its value is the list of what its body gives."""

    target: Node
    source: Node
    body: Node


@dataclass(slots=True)
class Parameter:
    target: Node
    default: Node | None = None
    rest: bool = False


@dataclass(slots=True, eq=False)
class Function(Node):
    parameters: Sequence[Parameter]
    body: Node


@dataclass(slots=True)
class Class(Node):
    bases: Sequence[Node]
    body: Node


@dataclass(slots=True)
class Return(Node):
    value: Node


@dataclass(slots=True)
class Import(Node):
    module: str
    everything: bool = False
    """`from module import *`."""


SOMETHING = Mix(())
"""A value that is not known, and holds nothing."""


def attribute(owner: Node, name: str) -> Member:
    return Member(owner, Text(name))


def throw(value: Node) -> Node:
    """A thrown value reaches a handler, or is printed."""
    return Call(Name("<print>"), [Assign(Name(THROWN), value)])
