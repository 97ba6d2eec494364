"""The HTTP headers that repeat parts of a request. They are made from the body that was judged."""

import base64
import json
from collections.abc import Iterator, Mapping

from taintguard.proxy.messages import Json, Message, part

SESSION = "Mcp-Session-Id"
VERSION = "MCP-Protocol-Version"
EVENT_STREAM = "text/event-stream"

_NAMED_BY = {"tools/call": "name", "prompts/get": "name", "resources/read": "uri"}


def routing(request: Message, tools: Mapping[str, Json]) -> dict[str, str]:
    params, method = request.params, request.method
    values: Json = {VERSION: request.version, "Mcp-Method": method}
    if (name := params.get(_NAMED_BY.get(method, "taskId"))) is not None:
        values["Mcp-Name"] = name
    if method == "tools/call":
        values |= _mirrored(part(tools.get(str(name)), "inputSchema"), part(params, "arguments"))
    return {header: _encoded(value) for header, value in values.items()}


def _mirrored(schema: Json, arguments: Json) -> Iterator[tuple[str, object]]:
    for name, value in arguments.items():
        described = part(part(schema, "properties"), name)
        if isinstance(value, dict):
            yield from _mirrored(described, value)
        elif isinstance(value, str | int) and "x-mcp-header" in described:
            yield f"Mcp-Param-{described['x-mcp-header']}", value


def _encoded(value: object) -> str:
    text = value if isinstance(value, str) else json.dumps(value)
    is_plain = text.isascii() and text.isprintable() and text == text.strip()
    if is_plain and not text.startswith("=?base64?"):
        return text
    return f"=?base64?{base64.b64encode(text.encode(errors='replace')).decode()}?="
