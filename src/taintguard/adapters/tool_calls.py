"""From a chat completion's tool call to the message that answers it."""

import json
from collections.abc import Mapping
from functools import partial
from typing import Any

from taintguard.adapters.dispatcher import Dispatch, dispatched
from taintguard.core.errors import PolicyConfigError
from taintguard.library.results import as_text
from taintguard.library.running import GuardedCall, is_async
from taintguard.library.session import Session


def parse_tool_call(tool_call: object) -> tuple[str, str, dict[str, Any] | None]:
    """Its id, its tool, and its arguments unless they are no JSON object. A dict does too."""
    function = _part(tool_call, "function")
    tool = _part(function, "name")
    if not isinstance(tool, str):
        raise PolicyConfigError("A tool call needs `id`, `function.name` and `function.arguments`.")
    return _part(tool_call, "id") or "", tool, parse_arguments(_part(function, "arguments"))


def parse_arguments(arguments: Any) -> dict[str, Any] | None:
    try:
        args = arguments if isinstance(arguments, Mapping) else json.loads(arguments or "{}")
    except TypeError, ValueError, RecursionError:
        return None
    return dict(args) if isinstance(args, Mapping) else None


def guarded_tool_result(
    tool_call: object, *, dispatch: Dispatch, session: Session | None = None
) -> dict[str, str]:
    """A call that needs a person raises `ApprovalRequired`."""
    if is_async(dispatch):
        raise PolicyConfigError("This dispatcher is async, so use `aguarded_tool_result`.")
    call_id, tool, args = parse_tool_call(tool_call)
    call = dispatched(tool, args, session)
    result = _unreadable(call) if args is None else call.run(partial(dispatch, tool))
    return _message(call_id, result)


async def aguarded_tool_result(
    tool_call: object, *, dispatch: Dispatch, session: Session | None = None
) -> dict[str, str]:
    """`guarded_tool_result` for an async dispatcher."""
    call_id, tool, args = parse_tool_call(tool_call)
    call = dispatched(tool, args, session)
    result = _unreadable(call) if args is None else await call.arun(partial(dispatch, tool))
    return _message(call_id, result)


def _part(whole: object, name: str) -> Any:
    return whole.get(name) if isinstance(whole, Mapping) else getattr(whole, name, None)


def _unreadable(call: GuardedCall) -> dict[str, object]:
    reason = "The arguments must be a JSON object."
    return {
        "error": "invalid_tool_arguments",
        "tool": call.tool,
        "reason": reason,
        "retryable": True,
    }


def _message(call_id: str, result: object) -> dict[str, str]:
    return {"role": "tool", "tool_call_id": call_id, "content": as_text(result)}
