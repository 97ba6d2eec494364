"""Facts, files and records as stored bytes, and names as column values.

Fields are stored by name, so one with a default can be added without a new format. A fact's tag
is its class's name, which the stored sample in the tests holds still.
"""

from collections.abc import Iterable
from functools import lru_cache
from hashlib import blake2b
from typing import get_args

import msgspec
from msgspec import msgpack

from taintguard.core.facts import Fact, Lost
from taintguard.core.labels import BUILT_IN_LABELS, Mark
from taintguard.core.record import Record
from taintguard.core.workspace import LabelledFile

MAX_COLUMN = 1000
"""PostgreSQL can't index much more than twice this."""

_UNREADABLE = (msgspec.DecodeError, KeyError, TypeError, UnicodeError)
_UNREADABLE_FILE = LabelledFile(
    frozenset(Mark(label, "a damaged store") for label in BUILT_IN_LABELS)
)
_encoder = msgpack.Encoder()
_tagged = msgpack.Decoder(list[tuple[str, msgspec.Raw]])
_facts = {kind.__name__: msgpack.Decoder(kind) for kind in get_args(Fact)}
_file = msgpack.Decoder(LabelledFile)
_record = msgpack.Decoder(Record)


def encode(value: object) -> bytes:
    try:
        return _encoder.encode(value)
    except UnicodeEncodeError:
        return _encoder.encode(_spelled_out(msgspec.to_builtins(value, builtin_types=[bytes])))


def _spelled_out(value: object) -> object:
    """JSON and file names can hold lone surrogates, and UTF-8 can't."""
    match value:
        case str():
            return value.encode("utf-8", "backslashreplace").decode()
        case list() | tuple():
            return [_spelled_out(each) for each in value]
        case dict():
            return {_spelled_out(name): _spelled_out(each) for name, each in value.items()}
    return value


def encode_facts(facts: Iterable[Fact]) -> bytes:
    return encode([(type(fact).__name__, fact) for fact in facts])


def decode_facts(body: bytes) -> list[Fact]:
    try:
        return [_facts[tag].decode(fields) for tag, fields in _tagged.decode(body)]
    except _UNREADABLE:
        return [Lost()]


@lru_cache(maxsize=4096)  # Each run of a project reads all of its labelled files.
def decode_file(body: bytes) -> LabelledFile:
    try:
        return _file.decode(body)
    except _UNREADABLE:
        return _UNREADABLE_FILE


def decode_record(body: bytes) -> Record:
    try:
        return _record.decode(body)
    except _UNREADABLE:
        return Record(0.0, "", "damaged", reason="This record can't be read.")


def exact(text: str) -> bytes:
    return text.encode("utf-8", "surrogatepass")


def from_exact(body: bytes) -> str:
    return body.decode("utf-8", "surrogatepass")


@lru_cache(maxsize=4096)
def column(name: str) -> str:
    """Printable ASCII that any database can index. Names that differ stay different."""
    escaped = name.encode("unicode_escape")
    if len(escaped) > MAX_COLUMN:
        escaped = escaped[:MAX_COLUMN] + blake2b(escaped, digest_size=16).hexdigest().encode()
    return escaped.decode()
