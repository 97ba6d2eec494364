"""JSON-RPC messages. One that two parsers could read differently is not read at all."""

import json
import sys
from collections.abc import Collection, Iterator
from contextlib import suppress
from typing import IO, Any, NamedTuple

from taintguard.core.errors import InputError
from taintguard.core.reasons import printable

type Json = dict[str, Any]
type RequestId = str | int

MAX_BYTES = 64 * 2**20
PARSE_ERROR = -32700
INVALID_REQUEST = -32600
METHOD_NOT_FOUND = -32601
INTERNAL_ERROR = -32603
CANCELLED = "notifications/cancelled"
META = "io.modelcontextprotocol/"
"""The prefix of the protocol's own keys in `_meta`."""

_ENVELOPE = frozenset({"jsonrpc", "id", "method", "params", "result", "error"})
_JUDGED = frozenset(
    {"name", "arguments", "uri", "argument", "context", "_meta", "inputResponses", "requestState"}
)


class UnreadableError(InputError):
    def __init__(self, fault: str, code: int = INVALID_REQUEST) -> None:
        super().__init__(f"TaintGuard refused a message that {fault}.")
        self.code = code


class Message(NamedTuple):
    raw: bytes
    """The bytes that `body` was read from, on one line."""
    body: Json

    @property
    def id(self) -> RequestId | None:
        return self.body.get("id")

    @property
    def key(self) -> str:
        """Its id as it is matched. Clients take "1" as the answer to 1."""
        return str(self.id)

    @property
    def method(self) -> str:
        method: str = self.body.get("method", "")
        return method

    @property
    def is_request(self) -> bool:
        return "method" in self.body and "id" in self.body

    @property
    def params(self) -> Json:
        return part(self.body, "params")

    @property
    def result(self) -> Json:
        return part(self.body, "result")

    @property
    def meta(self) -> Json:
        return part(self.params, "_meta")

    @property
    def version(self) -> str:
        """The revision that a request names, which only those with no handshake do."""
        return str(self.meta.get(f"{META}protocolVersion", ""))


def part(value: object, name: str) -> Json:
    """The object under a name. Anything else counts as an empty one."""
    found = value.get(name) if isinstance(value, dict) else None
    return found if isinstance(found, dict) else {}


def parse(raw: bytes) -> Message:
    if len(raw) > MAX_BYTES:
        raise UnreadableError(f"is larger than {MAX_BYTES >> 20} MiB")
    try:
        body = _DECODER.decode(raw.decode())
    except ValueError, RecursionError:
        raise UnreadableError("is not JSON in UTF-8", PARSE_ERROR) from None
    if not isinstance(body, dict):
        raise UnreadableError("is not one JSON object (send a batch's messages one by one)")
    _check_envelope(body)
    # In valid JSON these are only spacing, but a reader of lines would start a new message there.
    return Message(raw.strip().replace(b"\r", b" ").replace(b"\n", b" "), body)


def check_spelling(given: Json, known: Collection[str]) -> None:
    """Some parsers ignore letter case, and would act on a key that the guard passed over."""
    others = [key for key in given if key not in known]
    spellings = {key.casefold(): key for key in known} if others else {}
    for key in others:
        if (twin := spellings.setdefault(key.casefold(), key)) != key:
            raise UnreadableError(f"has `{printable(key)}`, which may pass for `{printable(twin)}`")


def salvage(raw: bytes) -> Message | None:
    """The id and method of a refused message, so that whoever waits on it can be told."""
    with suppress(ValueError, RecursionError):
        body = json.loads(raw.decode(errors="replace"), strict=False)
        if isinstance(body, dict) and type(body.get("id")) in (str, int):
            return compose(**{key: body[key] for key in ("id", "method") if key in body})
    return None


def compose(**fields: Any) -> Message:
    body = {"jsonrpc": "2.0", **fields}
    return Message(json.dumps(body, separators=(",", ":")).encode(), body)


def failure(request_id: RequestId | None, text: str, code: int = INTERNAL_ERROR) -> Message:
    return compose(id=request_id, error={"code": code, "message": text})


def lines(stream: IO[bytes]) -> Iterator[bytes]:
    """Each line with anything on it. One that is too long is cut just past the limit."""
    while line := stream.readline(MAX_BYTES + 1):
        rest = line
        while rest and not rest.endswith(b"\n"):
            rest = stream.readline(2**20)
        if not line.isspace():
            yield line


def report(text: str) -> None:
    """Tell the user, in the log that the client keeps of this server."""
    with suppress(OSError):
        sys.stderr.write(f"taintguard: {text}\n")
        sys.stderr.flush()


def _check_envelope(body: Json) -> None:
    check_spelling(body, _ENVELOPE)
    is_answer = body.get("result") is not None or body.get("error") is not None
    if "method" in body and (is_answer or not (body["method"] and type(body["method"]) is str)):
        raise UnreadableError("has a method that is not a name, or has an answer beside it")
    if "method" not in body and "result" not in body and "error" not in body:
        raise UnreadableError("has no method, result or error")
    if "id" in body and type(body["id"]) not in (str, int) and not _is_stray_error(body):
        raise UnreadableError("has an id that is neither text nor a whole number")
    if (params := body.get("params")) is not None:
        if not isinstance(params, dict):
            raise UnreadableError("has params that are not an object")
        check_spelling(params, _JUDGED)


def _is_stray_error(body: Json) -> bool:
    return body["id"] is None and "error" in body


def _object(pairs: list[tuple[str, Any]]) -> Json:
    made = dict(pairs)
    if len(made) < len(pairs):
        raise UnreadableError("has the same key twice in one object")
    return made


def _no_constant(name: str) -> None:
    raise ValueError(name)


_DECODER = json.JSONDecoder(object_pairs_hook=_object, parse_constant=_no_constant)
