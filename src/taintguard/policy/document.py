"""Reads YAML or JSON into a Struct, and keeps the line of everything in it.

The Struct's types say what a scalar means, so `no` and `on` are text wherever text is expected.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple

import msgspec
import yaml
from msgspec import inspect
from yaml import MappingNode, Node, ScalarNode, SequenceNode

from taintguard.core.errors import PolicyConfigError
from taintguard.policy.names import suggestion

MAX_BYTES = 1_000_000
MAX_DEPTH = 32
MAX_VALUES = 50_000


_LISTS = (inspect.ListType, inspect.VarTupleType, inspect.SetType, inspect.FrozenSetType)
_MAPPINGS = (inspect.StructType, inspect.DictType)
_NULLS = ("", "~", "null")
_TRUTHS = {"true": True, "false": False, "yes": True, "no": False, "on": True, "off": False}
_type_of = cache(inspect.type_info)


class Problem(NamedTuple):
    file: str
    line: int
    cause: str

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.cause}"


@dataclass(slots=True)
class Document[T: msgspec.Struct]:
    """All that could be read of a file. An entry with a problem is left out whole."""

    file: str
    content: T
    problems: list[Problem] = field(default_factory=list)
    nodes: dict[int, tuple[object, Node]] = field(default_factory=dict)
    """Each Struct with its node, by the Struct's identity."""

    def problem(self, entry: object, key: str, cause: str) -> Problem:
        """A problem on the line of `key` in `entry`, or else where `entry` starts."""
        if id(entry) not in self.nodes:
            return Problem(self.file, 1, cause)
        node = self.nodes[id(entry)][1]
        keys = (name for name, _ in node.value if name.value == key)
        return Problem(self.file, _line(next(keys, node)), cause)


def read_document[T: msgspec.Struct](file: str, content: bytes, shape: type[T]) -> Document[T]:
    document = Document(file, shape())
    reader = _Reader(document)
    with reader.noting():
        if (root := _compose(content)) and not _is_null(root):
            document.content = reader.read(root, _type_of(shape), "the file", 0)
    return document


class _MistakeError(Exception):
    def __init__(self, line: int, cause: str) -> None:
        self.line, self.cause = line, cause


def _compose(content: bytes) -> Node | None:
    if len(content) > MAX_BYTES:
        raise _MistakeError(1, f"The file is over {MAX_BYTES:,} bytes. Make it smaller.")
    try:
        _check_size(content)
        root: Node | None = yaml.compose(content, yaml.CBaseLoader)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        line = min(line, len(content.rstrip().splitlines()))  # The parser may stop past the end.
        hint = "Indent with spaces, close each bracket, and quote text that starts with `*`."
        cause = " ".join(filter(None, (error.problem, error.context)))
        raise _MistakeError(line, f"This can't be read: {cause}. {hint}") from error
    except yaml.YAMLError as error:
        raise _MistakeError(1, "The file is not plain text. Save it as UTF-8.") from error
    return root


def _check_size(content: bytes) -> None:
    """Measure the file as its aliases would expand, before the composer recurses into it."""
    total = 0
    sizes: dict[str | None, int] = {}
    opened: list[tuple[str | None, int]] = []
    for event in yaml.parse(content, yaml.CBaseLoader):
        if isinstance(event, yaml.CollectionStartEvent):
            opened.append((event.anchor, total))
            sizes[event.anchor] = MAX_VALUES  # an alias inside its own anchor has no end
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, before = opened.pop()
            sizes[anchor] = total - before
        total += sizes.get(event.anchor, 1) if isinstance(event, yaml.AliasEvent) else 1
        if len(opened) > MAX_DEPTH:
            raise _too_deep(_line(event))
        if total > MAX_VALUES:
            cause = f"The file expands to over {MAX_VALUES:,} values. Use fewer aliases or entries."
            raise _MistakeError(_line(event), cause)


class _Reader:
    def __init__(self, document: Document[Any]) -> None:
        self._document = document

    @contextmanager
    def noting(self, depth: int = 0) -> Iterator[None]:
        """Note a mistake and go on, but only between whole entries: half a rule is another rule."""
        try:
            yield
        except _MistakeError as mistake:
            if depth > 1:
                raise
            self._document.problems.append(
                Problem(self._document.file, mistake.line, mistake.cause)
            )

    def read(self, node: Node, kind: inspect.Type, name: str, depth: int) -> Any:
        if depth > MAX_DEPTH:
            raise _too_deep(_line(node))
        kind = _fitting(node, kind)
        if isinstance(kind, _LISTS):
            return self._list(node, kind.item_type, name, depth)
        if isinstance(kind, _MAPPINGS) and not isinstance(node, MappingNode):
            raise _MistakeError(_line(node), f"Write {name} as `key: value` lines.")
        if isinstance(kind, inspect.StructType):
            return self._struct(node, kind, name, depth)
        if isinstance(kind, inspect.DictType):
            return self._mapping(node, lambda _: kind.value_type, depth)
        if isinstance(node, ScalarNode):
            return _scalar(node, kind, name)
        if not isinstance(kind, inspect.AnyType):
            raise _MistakeError(_line(node), f"Give {name} one value. Quote it if it is text.")
        if isinstance(node, SequenceNode):
            return self._list(node, kind, name, depth)
        return self._mapping(node, lambda _: kind, depth)

    def _list(self, node: Node, kind: inspect.Type, name: str, depth: int) -> list[Any]:
        items = []
        for item in node.value if isinstance(node, SequenceNode) else [node]:
            with self.noting(depth):
                items.append(self.read(item, kind, f"an entry of {name}", depth + 1))
        return items

    def _mapping(
        self, node: Node, type_of: Callable[[Node], inspect.Type | None], depth: int
    ) -> dict[str, Any]:
        values: dict[str, Any] = {}
        lines: dict[str, int] = {}
        for key, value in node.value:
            with self.noting(depth):
                if not isinstance(key, ScalarNode):
                    raise _MistakeError(_line(key), "A key must be text. Put it in quotes.")
                if key.value in lines:
                    cause = f"`{key.value}` is also on line {lines[key.value]}. Merge the two."
                    raise _MistakeError(_line(key), cause)
                lines[key.value] = _line(key)
                if kind := type_of(key):
                    values[key.value] = self.read(value, kind, f"`{key.value}`", depth + 1)
        return values

    def _struct(self, node: Node, kind: inspect.StructType, name: str, depth: int) -> Any:
        types = {each.encode_name: each.type for each in kind.fields}
        blank = {id(key) for key, value in node.value if _is_null(value)}

        def type_of(key: Node) -> inspect.Type | None:
            if key.value in types:
                return None if id(key) in blank else types[key.value]
            hint = suggestion(key.value, types)
            if hint or kind.forbid_unknown_fields:
                hint = hint or f" Its keys are {', '.join(types)}."
                raise _MistakeError(_line(key), f"`{key.value}` is not a key of {name}.{hint}")
            return None

        values = self._mapping(node, type_of, depth)
        for each in kind.fields:
            if each.required and each.encode_name not in values:
                raise _MistakeError(_line(node), f"Add `{each.encode_name}` to {name}.")
        try:
            struct = msgspec.convert(values, kind.cls, strict=False)
        except (msgspec.ValidationError, PolicyConfigError) as error:
            raise _MistakeError(_line(node), str(error)) from error
        self._document.nodes[id(struct)] = (struct, node)
        return struct


def _fitting(node: Node, kind: inspect.Type) -> inspect.Type:
    """The member of a union that has the node's shape."""
    if isinstance(kind, inspect.Metadata):
        return _fitting(node, kind.type)
    if not isinstance(kind, inspect.UnionType):
        return kind
    members = [_fitting(node, each) for each in kind.types if each != inspect.NoneType()]
    shape = (isinstance(node, SequenceNode), isinstance(node, MappingNode))
    fits = (m for m in members if (isinstance(m, _LISTS), isinstance(m, _MAPPINGS)) == shape)
    return next(fits, members[0])


def _scalar(node: ScalarNode, kind: inspect.Type, name: str) -> object:
    text: str = node.value
    match kind:
        case inspect.EnumType():
            return _choice(node, {str(each.value): each for each in kind.cls}, name)
        case inspect.LiteralType():
            return _choice(node, {str(each): each for each in kind.values}, name)
        case inspect.BoolType():
            return _choice(node, _TRUTHS, name)
        case inspect.IntType() | inspect.FloatType():
            whole = isinstance(kind, inspect.IntType)
            try:
                return int(text) if whole or text.isdigit() else float(text)
            except ValueError:
                sort = "a whole number" if whole else "a number"
                raise _MistakeError(_line(node), f"Write {name} as {sort}, like 5000.") from None
        case inspect.AnyType() if not node.style:
            try:
                return msgspec.json.decode(text)
            except msgspec.DecodeError:
                return text
    return text


def _choice(node: ScalarNode, choices: dict[str, Any], name: str) -> object:
    text = node.value.strip().lower()
    if text not in choices:
        hint = suggestion(text, choices) or f" Choose from {', '.join(choices)}."
        raise _MistakeError(_line(node), f"`{node.value}` can't be {name}.{hint}")
    return choices[text]


def _too_deep(line: int) -> _MistakeError:
    return _MistakeError(line, f"This nests more than {MAX_DEPTH} deep. Flatten it.")


def _is_null(node: Node) -> bool:
    return isinstance(node, ScalarNode) and not node.style and node.value in _NULLS


def _line(place: Node | yaml.Event) -> int:
    return place.start_mark.line + 1 if place.start_mark else 1
