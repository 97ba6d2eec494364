"""An agent's tool call under Claude Code's names, so that one policy serves all."""

import posixpath
import re
from collections.abc import Mapping
from string import Template

from taintguard.analysis.tools.arguments import decoded, texts
from taintguard.analysis.tools.description import Names, listed
from taintguard.core.errors import InputError
from taintguard.core.events import Call
from taintguard.hooks.agents.consoles import with_typed_code
from taintguard.hooks.agents.description import Tool
from taintguard.hooks.agents.fields import Message
from taintguard.hooks.agents.servers import mcp_name
from taintguard.hooks.host import Caller

MAX_CALLS = 100

_WORD = re.compile("[^\t-\r \xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000\ufeff]+")
"""As JavaScript splits text, which is not quite as Python does."""


def tool_name(message: Message) -> str:
    return message.event.tool.format(message.text("tool"))


def calls_in(message: Message, cwd: str, caller: Caller) -> list[Call]:
    """One call, unless the tool does at once what takes Claude Code several."""
    name, call_id = tool_name(message), message.text("call_id")
    taken = {key: message.payload.get(key) for key in message.event.takes}
    given = taken or decoded(message.value("args"))
    tool = None if message.text("server") else _entry(message, name, given)
    if tool and tool.text:
        given = {tool.text: given}
    if message.event.means == "attempt":
        if not name.strip():
            raise InputError("The call names no tool.")
        if not isinstance(given, dict | None):
            raise InputError("The call's arguments must be a JSON object.")
    args = given if isinstance(given, dict) else {}
    if tool is None:
        return [Call(mcp_name(message, name, cwd, caller), args, call_id, cwd)]
    if tool.consoles and isinstance(command := args.get("command"), str):
        args = args | {"command": with_typed_code(command, tool.consoles)}
    if isinstance(folder := _first(args, tool.folder), str):
        cwd = posixpath.normpath(posixpath.join(cwd, folder))
    return [Call(tool.becomes, each, call_id, cwd) for each in _spread(tool, _renamed(tool, args))]


def _entry(message: Message, name: str, given: object) -> Tool | None:
    is_text = isinstance(given, str)
    fitting = (tool for tool in message.agent.tools if bool(tool.text) == is_text)
    return next((tool for tool in fitting if name in listed(tool.names)), None)


def _first(args: Mapping[str, object], names: Names) -> object:
    return next((args[name] for name in listed(names) if args.get(name) not in (None, "")), None)


def _renamed(tool: Tool, args: dict[str, object]) -> dict[str, object]:
    """An argument that the agent would ignore must not stand in for the one that it uses."""
    theirs = {name for names in tool.renames.values() for name in listed(names)}
    renamed = {k: value for k, value in args.items() if k not in theirs and k not in tool.renames}
    for ours, names in tool.renames.items():
        if given := [args[name] for name in listed(names) if args.get(name) is not None]:
            renamed[ours] = given[0]
    added = {key: Template(text).safe_substitute(renamed) for key, text in tool.adds.items()}
    return renamed | added


def _spread(tool: Tool, args: dict[str, object]) -> list[dict[str, object]]:
    if tool.links_in:
        text = " ".join(each for name in listed(tool.links_in) for each in texts(args, name))
        argument, values = "url", [word for word in _WORD.findall(text) if "://" in word]
    else:
        argument, values = tool.each, texts(args, tool.each) if tool.each else []
    if len(set(values)) > MAX_CALLS:
        raise InputError(f"The call names more than {MAX_CALLS} places. Split it up.")
    return [args | {argument: value} for value in dict.fromkeys(values)] or [args]
