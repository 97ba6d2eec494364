"""The text inside any Python value, and its parts by dotted path."""

import dataclasses
from collections.abc import Collection, Iterator, Mapping
from decimal import Decimal
from enum import Enum
from itertools import islice
from numbers import Number
from os import PathLike, fsdecode
from types import FunctionType, MemberDescriptorType, MethodType, ModuleType

from taintguard.core.errors import InputError

MAX_DEPTH = 200
MAX_PARTS = 2_000_000
MAX_INTEGER_BITS = 100_000

_DONE = object()
_ONLY_TEXT = {str}
_BINARY = (bytes, bytearray, memoryview)
_CODE = (type, ModuleType, FunctionType, MethodType)


def leaves(value: object, *, keys: bool = True) -> Iterator[str]:
    """Every piece of text in a value, in order. `None` has none.

    A mapping's keys count unless `keys` is false. An object's attribute names never do.
    """
    if type(value) is str:
        return iter((value,))
    return _walk(value, keys)


def text_of(value: object, *, keys: bool = True) -> str:
    """All the leaves of a value, one a line."""
    if type(value) is str:
        return value
    if type(value) is dict and not keys and set(map(type, value.values())) <= _ONLY_TEXT:
        return "\n".join(value.values())  # as most calls' arguments are
    return "\n".join(_walk(value, keys))


def select(value: object, path: str) -> list[object]:
    """The parts at a dotted path such as `files.path`. The path `.` is the value itself.

    Lists are looked through, and a key that itself holds a dot counts too.
    """
    if path == ".":
        return [value]
    if type(value) is dict and "." not in path:
        part = value.get(path)
        return [] if part is None else [part]
    return [part for record in items(value) for part in _select_in(record, path)]


def items(value: object) -> list[object]:
    """The members of a list, and of the lists in it. Any other value is its own one member."""
    found: list[object] = []
    entered: set[int] = set()
    waiting = [value]
    while waiting:
        part = waiting.pop()
        if not _is_list(part):
            found.append(part)
        elif id(part) not in entered:
            entered.add(id(part))
            waiting += reversed(list(islice(_members(part, keys=False), MAX_PARTS + 1)))
            if len(found) + len(waiting) > MAX_PARTS:
                raise _too_many_parts()
    return [part for part in found if part is not None]


def fields(value: object) -> Mapping[object, object]:
    """A mapping's entries, or an object's attributes."""
    if isinstance(value, Mapping):
        return value
    if isinstance(value, _CODE):
        return {}
    if dataclasses.is_dataclass(value):
        return {each.name: getattr(value, each.name, None) for each in dataclasses.fields(value)}
    named: dict[object, object] = {
        name: getattr(value, name, None)
        for kind in type(value).__mro__
        for name, member in vars(kind).items()
        if isinstance(member, MemberDescriptorType) and not name.startswith("__")
    }
    named |= getattr(value, "__dict__", {})
    return named | (getattr(value, "__pydantic_extra__", None) or {})


def _select_in(record: object, path: str) -> Iterator[object]:
    entries = fields(record)
    if (whole := entries.get(path)) is not None:
        yield whole
    for at, character in enumerate(path):
        if character == "." and (inner := entries.get(path[:at])) is not None:
            yield from select(inner, path[at + 1 :])


def _walk(value: object, keys: bool) -> Iterator[str]:
    entered: dict[int, object] = {}  # holds each container, so that its id is not used again
    open_parts: list[Iterator[object]] = [iter((value,))]
    for _ in range(MAX_PARTS):
        part = next(open_parts[-1], _DONE)
        if type(part) is str:
            yield part
        elif part is _DONE:
            open_parts.pop()
            if not open_parts:
                return
        elif (text := _scalar_text(part)) is not None:
            yield text
        elif part is not None and id(part) not in entered:
            if len(open_parts) > MAX_DEPTH:
                raise InputError(f"A value is nested more than {MAX_DEPTH} deep. Flatten it.")
            entered[id(part)] = part
            open_parts.append(_members(part, keys))
    raise _too_many_parts()


def _too_many_parts() -> InputError:
    return InputError(f"A value has more than {MAX_PARTS:,} parts. Send it in pieces.")


def _scalar_text(value: object) -> str | None:
    if value is None or type(value) in (dict, list) or isinstance(value, Enum):
        return None
    if isinstance(value, str):
        return str.__str__(value)
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, int):
        if value.bit_length() > MAX_INTEGER_BITS:
            raise InputError(f"A number has more than {MAX_INTEGER_BITS:,} bits. Send it as text.")
        return str(Decimal(value))  # `str` refuses an integer of thousands of digits
    if isinstance(value, _BINARY):
        return bytes(value).decode(errors="replace")
    if isinstance(value, PathLike):
        return fsdecode(value)
    # A schema makes 49000.0 of 49000, which is still the number that a text gave.
    return str(value).removesuffix(".0") if isinstance(value, Number) else None


def _is_list(value: object) -> bool:
    return isinstance(value, Collection) and not isinstance(value, (str, Mapping, Enum, *_BINARY))


def _members(value: object, keys: bool) -> Iterator[object]:
    if isinstance(value, Mapping):
        return (part for entry in value.items() for part in entry) if keys else iter(value.values())
    if isinstance(value, Enum):
        return iter((value.value,))
    if isinstance(value, Collection):
        return iter(value)
    parts = list(fields(value).values())
    if _prints_itself(value):
        parts.append(str(value))
    return iter(parts)


def _prints_itself(value: object) -> bool:
    """Whether it has a text form of its own, as a date, a UUID, a URL or an error has."""
    kind = type(value)
    return kind.__str__ is not object.__str__ and not hasattr(kind, "model_fields")
