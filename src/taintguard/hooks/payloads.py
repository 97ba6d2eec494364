"""Reading a host's JSON, within the stated limits."""

import codecs
import re
from typing import Any

import msgspec

from taintguard.core.errors import InputError
from taintguard.hooks.host import Payload
from taintguard.hooks.wire import MAX_BYTES

MAX_DEPTH = 200

_TOO_DEEP = f"The event is nested more than {MAX_DEPTH} levels deep."
_LONE_SURROGATE = re.compile(
    rb"(\\\\|\\ud[89ab]..\\ud[c-f]..)|\\ud[89a-f][0-9a-f]{2}", re.IGNORECASE
)


def load(data: bytes) -> Any:
    """JSON as JavaScript writes it: text that was cut short can end in half a character."""
    try:
        return msgspec.json.decode(data)
    except msgspec.DecodeError:
        return msgspec.json.decode(_LONE_SURROGATE.sub(lambda m: m[1] or rb"\ufffd", data))


def decode(data: bytes) -> Payload:
    if len(data) > MAX_BYTES:
        raise InputError(f"The event is larger than {MAX_BYTES // 2**20} MB.")
    if not data or data.isspace():
        raise InputError("The event is empty. Give one JSON object on standard input.")
    try:
        payload = load(data.removeprefix(codecs.BOM_UTF8))
    except RecursionError:
        raise InputError(_TOO_DEEP) from None
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise InputError(f"The event is not valid JSON ({error}).") from None
    if not isinstance(payload, dict):
        raise InputError("The event must be a JSON object.")
    if _is_too_deep(payload):
        raise InputError(_TOO_DEEP)
    return payload


def text_field(payload: Payload, name: str) -> str:
    """A field that is text, or absent."""
    value = payload.get(name)
    if value is None:
        return ""
    if not isinstance(value, str):
        raise InputError(f"The event's {name} must be text.")
    return value


def _is_too_deep(payload: Payload) -> bool:
    level: list[Any] = [payload]
    for _ in range(MAX_DEPTH):
        level = [
            child
            for parent in level
            for child in (parent.values() if isinstance(parent, dict) else parent)
            if type(child) in (dict, list)
        ]
        if not level:
            return False
    return True
