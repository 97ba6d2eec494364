"""Picking text out of a call's arguments, or out of a record in its result."""

import re
from collections.abc import Mapping
from fnmatch import fnmatchcase
from urllib.parse import quote

import msgspec

from taintguard.analysis.flow import HOLE
from taintguard.analysis.tools.description import Conditions
from taintguard.analysis.values import leaves, select

type Arguments = Mapping[str, object]

_PLACEHOLDER = re.compile(r"\{([^{}]+)\}")


def texts(record: object, path: str) -> list[str]:
    """The text at a path, without what is empty."""
    return [leaf for part in select(record, path) for leaf in leaves(part, keys=False) if leaf]


def entries(record: object, path: str) -> list[str]:
    """The text at a path, with the keys that are data: `bob@acme.example`, but not `email`."""
    parts = select(record, path)
    if len(parts) == 1 and type(parts[0]) is str:
        return [parts[0]] if parts[0] else []
    values = texts(record, path)
    keys = set(leaves(parts)).difference(values, [""])
    return values + sorted(key for key in keys if not key.isidentifier())


def first(record: object, path: str) -> str:
    return next(iter(texts(record, path)), "")


def is_template(name: str) -> bool:
    return "://" in name


def names_in(template: str) -> list[str]:
    return _PLACEHOLDER.findall(template)


def fill(template: str, args: Arguments) -> str:
    """A URL from a template, with a hole wherever the call gives no single value."""

    def value(placeholder: re.Match[str]) -> str:
        found = texts(args, placeholder[1])
        return quote(found[0], safe="", errors="replace") if len(found) == 1 else HOLE

    return _PLACEHOLDER.sub(value, template)


def tested(conditions: Conditions, args: Arguments) -> list[bool]:
    return [matches(texts(args, path), wanted) for path, wanted in conditions.items()]


def matches(found: list[str], wanted: object) -> bool:
    """Whether some text fits some pattern, whatever its letter case and the space around it."""
    return any(
        fnmatchcase(text.strip().casefold(), pattern.casefold())
        for pattern in leaves(wanted)
        for text in found
    )


def decoded(value: object) -> object:
    """What a text holds, if it is a JSON object or array. Any other value is itself."""
    if not isinstance(value, str) or not value.lstrip().startswith(("{", "[")):
        return value
    try:
        return msgspec.json.decode(value)
    except ValueError, RecursionError:
        return value
