"""What each MCP message means to the engine."""

from collections.abc import Iterator, Mapping

from taintguard.analysis.values import text_of
from taintguard.core.labels import PRIVATE, UNTRUSTED, Mark
from taintguard.proxy.messages import Json, Message, UnreadableError, check_spelling, part

TOOL_CALL = "tools/call"
SAMPLING = "sampling/createMessage"
ELICITATION = "elicitation/create"

HOUSEKEEPING = frozenset(
    {"initialize", "server/discover", "ping", "logging/setLevel", "roots/list", ELICITATION}
    | {"tools/list", "prompts/list", "resources/list", "resources/templates/list"}
    | {"resources/subscribe", "resources/unsubscribe", "subscriptions/listen"}
    | {"completion/complete", "notifications/subscriptions/acknowledged"}
    | {f"notifications/{topic}/list_changed" for topic in ("tools", "prompts", "resources")}
    | {f"notifications/{topic}" for topic in ("progress", "message", "cancelled")}
    | {"notifications/resources/updated", "notifications/elicitation/complete"}
)
"""What a server sends under these methods is for the client or the user, and adds no label."""

type Use = tuple[str, Json]
"""A tool of the server and its arguments. A way out that is no tool has a name with a slash."""

_TRUST = "io.modelcontextprotocol/trust-annotations"


def use_of(request: Message, tools: Mapping[str, Json]) -> Use | None:
    """What a client's request asks of the server, if anything in it could carry data out."""
    params = request.params
    match request.method:
        case "tools/call":
            name, arguments = _named(params)
            check_spelling(arguments, part(part(tools.get(name), "inputSchema"), "properties"))
            return name, arguments
        case "prompts/get":
            name, arguments = _named(params)
            return "prompts/get", {"name": name, "arguments": arguments}
        case "resources/read" | "resources/subscribe" | "resources/unsubscribe":
            return "resources/read", {"uri": params.get("uri")}
        case "subscriptions/listen":
            uris = part(params, "notifications").get("resourceSubscriptions")
            return ("resources/read", {"uri": uris}) if uris else None
        case "completion/complete":
            return "completion/get", {key: params[key] for key in params if key != "_meta"}
    return None


def use_of_replies(message: Message) -> Use | None:
    """What a client's answers to sampling and elicitation requests give the server."""
    given = part(message.params, "inputResponses").values() if message.method else [message.result]
    replies = [reply for reply in given if isinstance(reply, dict) and reply.get("content")]
    if not replies:
        return None
    kind = "elicitation" if all("action" in reply for reply in replies) else "sampling"
    # As one text of several lines, an address in a form is not taken for a recipient.
    return f"{kind}/reply", {"text": text_of([reply["content"] for reply in replies])}


def marks_in(result: Json, server: str) -> tuple[Mark, ...]:
    """The labels that a result asks for. A claim to be trusted or public counts for nothing."""
    blocks = (result.get(name) for name in ("content", "contents"))
    parts = [result, *(block for each in blocks if isinstance(each, list) for block in each)]
    labels = {label for each in parts for label in _claimed(part(each, "_meta"))}
    if any(SAMPLING in each.values() for each in _input_requests(result)):
        labels.add(UNTRUSTED)
    return tuple(Mark(label, server) for label in sorted(labels))


def task_of(value: Json) -> str:
    return str(value.get("taskId") or part(value, "task").get("taskId") or "")


def _named(params: Json) -> Use:
    name, arguments = params.get("name"), params.get("arguments")
    if not (name and isinstance(name, str) and isinstance(arguments, dict | None)):
        raise UnreadableError("lacks a name, or has arguments that are not an object")
    return name, arguments or {}


def _input_requests(result: Json) -> Iterator[Json]:
    requests = part(result, "inputRequests")
    return (part(requests, key) for key in requests)


def _claimed(meta: Json) -> Iterator[str]:
    trust, flow = part(meta, _TRUST), part(meta, "ifc")
    if trust.get("untrusted") or flow.get("integrity") == "untrusted":
        yield UNTRUSTED
    if trust.get("sensitive") or flow.get("confidentiality") == "private":
        yield PRIVATE
