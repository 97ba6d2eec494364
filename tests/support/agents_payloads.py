"""Claude Code's hook payloads, as each other agent would send them.

The shapes were recorded from the real agents, but for Cursor's, which are from its documentation.
"""

import json

from taintguard.analysis.values import text_of

AGENTS = ("codex", "gemini", "copilot", "opencode", "cursor")

_OPENCODE_FILE = {"file_path": "filePath"}
_COPILOT_FILE = {"file_path": "path"}
_TOOLS = {
    "codex": {"Agent": ("spawn_agent", {"prompt": "message"})},
    "gemini": {
        "Bash": ("run_shell_command", {}),
        "Read": ("read_file", {}),
        "Write": ("write_file", {}),
        "Edit": ("replace", {"replace_all": "allow_multiple"}),
        "Grep": ("grep_search", {"path": "dir_path", "glob": "include_pattern"}),
        "WebFetch": ("web_fetch", {}),
        "WebSearch": ("google_web_search", {}),
        "Agent": ("invoke_agent", {}),
    },
    "copilot": {
        "Bash": ("bash", {}),
        "Read": ("view", _COPILOT_FILE),
        "Write": ("create", _COPILOT_FILE | {"content": "file_text"}),
        "Edit": ("edit", _COPILOT_FILE | {"old_string": "old_str", "new_string": "new_str"}),
        "Grep": ("grep", {"path": "paths"}),
        "WebFetch": ("web_fetch", {}),
        "WebSearch": ("web_search", {}),
        "Agent": ("task", {}),
    },
    "opencode": {
        "Bash": ("bash", {}),
        "Read": ("read", _OPENCODE_FILE),
        "Write": ("write", _OPENCODE_FILE),
        "Edit": ("edit", _OPENCODE_FILE | {"old_string": "oldString", "new_string": "newString"}),
        "Grep": ("grep", {"glob": "include"}),
        "WebFetch": ("webfetch", {}),
        "WebSearch": ("websearch", {}),
        "Agent": ("task", {}),
    },
    "cursor": {"Bash": ("Shell", {}), "Agent": ("Task", {})},
}
_EVENTS = ("SessionStart", "UserPromptSubmit", "PreToolUse", "PostToolUse", "PostToolUseFailure")


def as_sent_by(agent, event):
    """A tool that the agent lacks keeps Claude Code's name."""
    name = event.get("tool_name", "")
    tool, renames = _TOOLS[agent].get(name, (name, {}))
    args = {renames.get(key, key): value for key, value in event.get("tool_input", {}).items()}
    server, _, server_tool = name.removeprefix("mcp__").partition("__")
    mcp = (server, server_tool) if name.startswith("mcp__") else None
    payload = _WRITERS[agent](event, tool, args, mcp)
    return {key: value for key, value in payload.items() if value is not None}


def _named(event, *names):
    return names[_EVENTS.index(event["hook_event_name"])]


def _shown(event):
    """The result as text."""
    match event.get("tool_response", event.get("error")):
        case None:
            return None
        case {"stdout": text} | {"result": str(text)} | {"file": {"content": text}}:
            return text
        case [{"type": "text", "text": text}] | str(text):
            return text
        case other:
            return json.dumps(other) if event["tool_name"].startswith("mcp__") else text_of(other)


def _session(event):
    """A subagent's own session, and its parent's."""
    subagent = event.get("agent_id")
    return (subagent, event["session_id"]) if subagent else (event["session_id"], None)


def _patch(tool, args):
    def lines(sign, text):
        return "".join(f"{sign}{line}\n" for line in text.splitlines())

    if tool == "Write":
        body = f"*** Add File: {args['file_path']}\n{lines('+', args['content'])}"
    else:
        hunk = lines("-", args["old_string"]) + lines("+", args["new_string"])
        body = f"*** Update File: {args['file_path']}\n@@\n{hunk}"
    return f"*** Begin Patch\n{body}*** End Patch"


def _codex(event, tool, args, mcp):
    if tool in ("Write", "Edit"):
        tool, args = "apply_patch", {"command": _patch(tool, args)}
    return event | {
        "hook_event_name": _named(event, *_EVENTS[:4], "PostToolUse"),
        "transcript_path": "/home/dev/.codex/sessions/rollout.jsonl",
        "tool_name": tool or None,
        "tool_input": args if tool else None,
        "tool_response": _shown(event),
        "error": None,
    }


def _gemini(event, tool, args, mcp):
    if tool == "web_fetch":
        args = {"prompt": f"{args.get('prompt', 'Summarise')} {args['url']} briefly"}
    shown = _shown(event)
    wrapped = f"<untrusted_context>\n{shown}\n</untrusted_context>"
    names = ("SessionStart", "BeforeAgent", "BeforeTool", "AfterTool", "AfterTool")
    content = [{"text": wrapped}] if mcp else wrapped
    return {
        **{key: event.get(key) for key in ("session_id", "cwd", "source", "prompt")},
        "hook_event_name": _named(event, *names),
        "transcript_path": "/home/dev/.gemini/tmp/shop/chats/session.jsonl",
        "tool_name": "mcp_{}_{}".format(*mcp) if mcp else tool or None,
        "tool_input": args if tool else None,
        "mcp_context": mcp and {"server_name": mcp[0], "tool_name": mcp[1]},
        "tool_response": None if shown is None else {"llmContent": content},
    }


def _copilot(event, tool, args, mcp):
    session, parent = _session(event)
    result = {"resultType": "success", "textResultForLlm": _shown(event)}
    return {
        **{key: event.get(key) for key in ("cwd", "prompt", "error")},
        "sessionId": session,
        "parentAgentId": parent,
        "timestamp": 1799103446534,
        "source": "new" if event.get("source") == "startup" else event.get("source"),
        "toolName": "-".join(mcp) if mcp else tool or None,
        "toolArgs": args if tool else None,
        "toolResult": result if "tool_response" in event else None,
    }


def _opencode(event, tool, args, mcp):
    session, parent = _session(event)
    names = ("session", "chat.message", "tool.execute.before", "tool.execute.after", "tool.error")
    shown = _shown(event)
    result = {"content": [{"type": "text", "text": shown}]} if mcp else {"output": shown}
    return {
        **{key: event.get(key) for key in ("cwd", "prompt", "error")},
        "event": _named(event, *names),
        "sessionID": session,
        "parentID": parent,
        "source": "new" if event.get("source") == "startup" else event.get("source"),
        "servers": [mcp[0]] if mcp else [],
        "callID": event.get("tool_use_id"),
        "tool": "_".join(mcp) if mcp else tool or None,
        "args": args if tool else None,
        "result": result if "tool_response" in event else None,
    }


def _cursor(event, tool, args, mcp):
    common = {
        "conversation_id": event["session_id"],
        "cursor_version": "3.18.0",
        "workspace_roots": [event["cwd"]],
        "prompt": event.get("prompt"),
    }
    shown = _shown(event)
    if mcp and "error" not in event:
        result = {"content": [{"type": "text", "text": shown}]}
        return common | {
            "hook_event_name": "beforeMCPExecution" if shown is None else "afterMCPExecution",
            "mcp_server_name": mcp[0],
            "tool_name": mcp[1],
            "tool_input": json.dumps(args),
            "result_json": None if shown is None else json.dumps(result),
        }
    names = ("sessionStart", "beforeSubmitPrompt", "preToolUse", "postToolUse")
    return common | {
        "hook_event_name": _named(event, *names, "postToolUseFailure"),
        "tool_name": f"MCP:{mcp[1]}" if mcp else tool or None,
        "tool_input": args if tool else None,
        "tool_use_id": event.get("tool_use_id"),
        "tool_output": json.dumps({"output": shown}) if "tool_response" in event else None,
        "error_message": event.get("error"),
    }


_WRITERS = dict(zip(AGENTS, (_codex, _gemini, _copilot, _opencode, _cursor), strict=True))
