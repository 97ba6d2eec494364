"""Adds entries to a policy's text, and leaves the rest of it as its writer typed it."""

import json
from collections.abc import Iterable, Sequence
from functools import reduce
from itertools import groupby
from typing import Any, NamedTuple

import yaml
from yaml import MappingNode, Node, ScalarNode, SequenceNode

from taintguard.core.errors import InputError
from taintguard.policy.format import Preset
from taintguard.review.learn.entries import Section
from taintguard.review.learn.proposal import Line

_INDENT = 2
_NULLS = ("", "~", "null")


class _Addition(NamedTuple):
    keys: tuple[str, ...]
    """Those still to be followed."""
    items: list[tuple[str, str]]
    """Each as YAML, with its comment."""
    is_mapping: bool

    def block(self, column: int) -> str:
        rows = [f"{' ' * _INDENT * depth}{key}:" for depth, key in enumerate(self.keys)]
        lead = " " * _INDENT * len(self.keys) + ("" if self.is_mapping else "- ")
        rows += (f"{lead}{item}  # {comment}" for item, comment in self.items)
        return "".join(f"{' ' * column}{row}\n" for row in rows)

    def inside_flow(self) -> str:
        if self.keys:
            return f"{self.keys[0]}: {self.deeper().flow()}"
        return ", ".join(item for item, _ in self.items)

    def flow(self) -> str:
        return ("{%s}" if self.keys or self.is_mapping else "[%s]") % self.inside_flow()

    def deeper(self) -> _Addition:
        return self._replace(keys=self.keys[1:])


def with_entries(text: str, lines: Sequence[Line]) -> str:
    """`text` is a sound policy, and `lines` are in the order of their sections."""
    additions = [
        _Addition(section.value, [(_item(x), x.saving) for x in group], section is Section.TOOLS)
        for section, group in groupby(lines, key=lambda line: line.entry.section)
    ]
    lists_commands = any(line.entry.section is Section.COMMANDS for line in lines)
    if lists_commands and Preset.ALLOWLIST not in _as_list(_data(text).get("extends")):
        turn_on = [(Preset.ALLOWLIST.value, "denies every command that is not listed")]
        additions.insert(0, _Addition(Section.PRESETS.value, turn_on, is_mapping=False))
    return reduce(_add, additions, text)


def _item(line: Line) -> str:
    section, name = line.entry
    if section is Section.COMMANDS:
        return f"{{command: {json.dumps(name)}, match: prefix}}"
    return json.dumps(name) + (": {}" if section is Section.TOOLS else "")


def _add(text: str, addition: _Addition) -> str:
    newline = "\r\n" if "\r\n" in text else "\n"
    if text.lstrip("\ufeff") and not text.endswith("\n"):
        text += newline
    start, end, new = _edit(text, addition)
    edited = text[:start] + new.replace("\n", newline) + text[end:]
    try:
        if _data(edited) == _expected(_data(text), addition):
            return edited
    except yaml.YAMLError:
        pass
    raise InputError(
        f"`{'.'.join(addition.keys)}` can't be added to as the policy is written. "
        "Write it as a plain list, with no anchor, tag or end marker, and try again."
    )


def _edit(text: str, addition: _Addition) -> tuple[int, int, str]:
    """A stretch of the text, and what replaces it."""
    node: Node | None = yaml.compose(text, yaml.BaseLoader)
    key: Node | None = None
    in_flow = False
    while isinstance(node, MappingNode) and addition.keys:
        found = next((pair for pair in node.value if pair[0].value == addition.keys[0]), None)
        if found is None:
            break
        in_flow, addition = bool(node.flow_style), addition.deeper()
        key, node = found
    if isinstance(node, MappingNode | SequenceNode) and node.flow_style:
        inside = node.start_mark.index + 1
        return inside, inside, addition.inside_flow() + (", " if node.value else "")
    if node is None or key is None:
        gap = "\n" if text.strip("\ufeff \r\n") else ""
        return len(text), len(text), gap + addition.block(node.start_mark.column if node else 0)
    if isinstance(node, ScalarNode) and (node.value or in_flow):
        if node.value not in _NULLS:
            addition = addition._replace(items=[*addition.items, (json.dumps(node.value), "")])
        return node.start_mark.index, node.end_mark.index, addition.flow()
    below = text.index("\n", key.end_mark.index) + 1
    column = node.start_mark.column if node.value else key.start_mark.column + _INDENT
    return below, below, addition.block(column)


def _expected(old: Any, addition: _Addition) -> object:
    if addition.keys:
        key, old = addition.keys[0], old if isinstance(old, dict) else {}
        return {**old, key: _expected(old.get(key), addition.deeper())}
    new = yaml.load(addition.flow(), yaml.BaseLoader)
    if addition.is_mapping:
        return {**new, **(old if isinstance(old, dict) else {})}
    return [*new, *_as_list(old)]


def _as_list(value: object) -> Iterable[object]:
    if isinstance(value, list):
        return value
    return [] if value is None or value in _NULLS else [value]


def _data(text: str) -> dict[str, object]:
    return yaml.load(text, yaml.BaseLoader) or {}
