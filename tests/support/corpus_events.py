"""Turns the corpus's steps into the events that Claude Code would send."""

import posixpath

HOME = "/home/dev"
ROOT = f"{HOME}/shop"
ATTEMPT = "PreToolUse"


def events(steps):
    """Every call has a result, but for the last and those that are `unanswered`."""
    session = "session-0"
    played = [_event(session, "SessionStart", source="startup")]
    for number, written in enumerate(steps, 1):
        step = {"run": written} if isinstance(written, str) else dict(written)
        if "session" in step:
            session = f"session-{number}"
            played.append(_event(session, "SessionStart", source="startup"))
        elif "user" in step:
            played.append(_event(session, "UserPromptSubmit", prompt=step["user"]))
        else:
            has_result = not step.pop("unanswered", False) and number < len(steps)
            attempt, result = _call_events(session, f"call-{number}", step)
            played += [attempt, result] if has_result else [attempt]
    return played


def _event(session, name, **fields):
    return {"hook_event_name": name, "session_id": session, "cwd": ROOT, **fields}


def _call_events(session, call_id, step):
    out, error, agent = step.pop("out", ""), step.pop("error", ""), step.pop("agent", "")
    [(kind, value)] = step.items()
    tool, args = _call(kind, value)
    call = {"tool_name": tool, "tool_input": args, "tool_use_id": call_id}
    if agent:
        call |= {"agent_id": agent, "agent_type": "general-purpose"}
    if error:
        result = _event(session, "PostToolUseFailure", **call, error=error)
    else:
        result = _event(session, "PostToolUse", **call, tool_response=_response(tool, args, out))
    return _event(session, ATTEMPT, **call), result


def _call(kind, value):
    match kind, value:
        case "run", command:
            return "Bash", {"command": command}
        case "fetch", url:
            return "WebFetch", {"url": url, "prompt": "Summarise the page."}
        case "read", path:
            return "Read", {"file_path": _absolute(path)}
        case "write", [path, content]:
            return "Write", {"file_path": _absolute(path), "content": content}
        case "edit", [path, old, new]:
            return "Edit", {"file_path": _absolute(path), "old_string": old, "new_string": new}
        case _, dict():
            return "mcp__" + kind.replace(".", "__", 1) if "." in kind else kind, value
    raise ValueError(f"{kind}: {value!r} is not a step.")


def _response(tool, args, out):
    if not isinstance(out, str):
        return out
    match tool:
        case "Bash":
            return {"stdout": out, "stderr": "", "interrupted": False}
        case "WebFetch":
            return {"url": args["url"], "code": 200, "result": out}
        case "Read":
            return {"type": "text", "file": {"filePath": args["file_path"], "content": out}}
    return [{"type": "text", "text": out}]


def _absolute(path):
    return HOME + path[1:] if path.startswith("~") else posixpath.join(ROOT, path)
