"""Claude Code's `Host`: its hook payloads as events, and decisions as its replies."""

import re
from difflib import get_close_matches

import msgspec

from taintguard.core.decision import Decision
from taintguard.core.errors import InputError
from taintguard.core.events import Attempt, Call, History, Result
from taintguard.core.policy import Outcome
from taintguard.core.reasons import printable
from taintguard.hooks.host import (
    Caller,
    Hook,
    HookEvent,
    Installer,
    Past,
    Payload,
    Reply,
    session_of,
)
from taintguard.hooks.masking import masked
from taintguard.hooks.payloads import text_field
from taintguard.hooks.prompts import read_prompt
from taintguard.hooks.transcript import read_transcript
from taintguard.hooks.wire import EXIT_BLOCK
from taintguard.hooks.wording import caution, signed

ATTEMPT = "PreToolUse"
RESULTS = {"PostToolUse": "tool_response", "PostToolUseFailure": "error"}
"""The events that bring a call's output, and the field that holds it."""
EXPANSION = "UserPromptExpansion"
SKILLS = "^taintguard(:.*)?$"
"""The names of the skill through which a person steers, as installed and in the plugin."""
ATTENDED = "CLAUDE_CODE_SESSION_ATTENDED"
"""1 in an interactive client, and 0 under `claude -p`."""

_NEW_CONVERSATION = ("startup", "clear", "")
_SPELLINGS = {
    name.lower(): name for name in (ATTEMPT, *RESULTS, "UserPromptSubmit", "SessionStart")
}
_ALIKE = 0.88
_TELLING_FIELDS = ("session_id", "hook_event_name", "tool_name")
_STEERING = re.compile(r"\s*/taintguard\b")
"""Such a prompt is for the guard, so `/taintguard untrust HOST` does not vouch for HOST."""


def translate(payload: Payload, caller: Caller) -> Hook | None:
    name = event_name(payload)
    given = text_field(payload, "session_id")
    cwd = text_field(payload, "cwd") or caller.cwd
    session = session_of(given, cwd)
    events: list[HookEvent] = []
    history, transcript = None, text_field(payload, "transcript_path")
    if name == ATTEMPT:
        # Where nobody can be asked, Claude Code itself turns an ask into a denial.
        events.append(Attempt(session, _attempted_call(payload, cwd), can_ask=True))
    elif name in RESULTS:
        events.append(Result(session, _call(payload, cwd), payload.get(RESULTS[name])))
    elif name == "UserPromptSubmit":
        text = text_field(payload, "prompt")
        typed = not payload.get("agent_id") and payload.get("typed", True)
        events += read_prompt(session, text, typed=typed and not _STEERING.match(text))
    elif name == "SessionStart":
        is_new = text_field(payload, "source") in _NEW_CONVERSATION
        history = History.NONE if is_new else History.UNKNOWN
    elif transcript and not is_steering(payload):
        return None  # With no transcript, any first event starts a session.
    workspace = caller.environment.get("CLAUDE_PROJECT_DIR") or cwd
    return Hook(given, workspace, events, history, transcript)


def reply(payload: Payload, decision: Decision, caller: Caller) -> Reply:
    name = event_name(payload)
    if name == ATTEMPT:
        specific = _permission(decision, caller)
    else:
        specific = _about_content(payload, decision)
    denial = []
    if decision.outcome is Outcome.DENY:
        denial = [f"{decision.reason} {_ask_why(caller)}" if decision.finding else decision.reason]
    answer: dict[str, object] = {}
    if specific:
        answer["hookSpecificOutput"] = {"hookEventName": name, **specific}
    if for_user := [*denial, *decision.notices]:
        answer["systemMessage"] = signed("\n".join(for_user))
    return Reply(msgspec.json.encode(answer) if answer else b"")


def failure(cause: str) -> Reply:
    return Reply(stderr=cause, status=EXIT_BLOCK)


def failure_as_json(data: bytes, cause: str) -> bytes:
    """`failure` for the HTTP route, which has no exit status. Empty unless it is a tool event."""
    name = salvage(data).get("hook_event_name")
    if name == ATTEMPT:
        return reply(
            {"hook_event_name": name}, Decision(Outcome.DENY, reason=cause), Caller()
        ).stdout
    if name in RESULTS:
        return reply({"hook_event_name": name}, Decision(notices=(cause,)), Caller()).stdout
    return b""


def salvage(data: bytes) -> Payload:
    # The host's own fields come before a call's, so the first of each name counts.
    found = {
        name: re.search(rb'"%b"\s*:\s*"([^"\\]{1,256})"' % name.encode(), data)
        for name in _TELLING_FIELDS
    }
    return {name: match[1].decode(errors="replace") for name, match in found.items() if match}


def past(transcript: str, since: float = 0.0) -> Past:
    return read_transcript(transcript, since)


def installer() -> Installer:
    from taintguard.hooks.install import claude

    return claude


def event_name(payload: Payload) -> str:
    if name := text_field(payload, "hook_event_name"):
        return _SPELLINGS.get(name.strip().lower()) or _other_event(name)
    if "tool_name" in payload:
        return ATTEMPT
    raise InputError("The event has neither hook_event_name nor tool_name.")


def is_steering(payload: Payload) -> bool:
    """Whether this is `/taintguard …`."""
    return payload.get("hook_event_name") == EXPANSION and bool(
        re.match(SKILLS, text_field(payload, "command_name"))
    )


def _other_event(name: str) -> str:
    """An event of no interest passes, so a slip in a name must not make one."""
    meant = get_close_matches(name.lower(), _SPELLINGS, 1, _ALIKE)
    if meant or not (name.isascii() and name.isalnum()):
        hint = f" Did you mean {_SPELLINGS[meant[0]]}?" if meant else ""
        raise InputError(f"`{printable(name)}` is no hook_event_name.{hint}")
    return name


def _ask_why(caller: Caller) -> str:
    slash = "/" if caller.environment.get(ATTENDED) == "1" else ""
    return f"`{slash}taintguard why` shows the ways forward."


def _permission(decision: Decision, caller: Caller) -> dict[str, object]:
    if decision.outcome is Outcome.PASS:
        return {}
    reason = signed(decision.reason)
    attended = caller.environment.get(ATTENDED)
    if decision.outcome is Outcome.ASK and attended == "1":  # Only the user reads this one.
        reason += f"\nIf you say no, {_ask_why(caller)}"
    elif decision.ask and attended == "0":
        from taintguard.runtime.attempts import how_to_approve  # Uninstall needs no engine.

        reason += f" {how_to_approve(decision.ask)}"
    return {"permissionDecision": str(decision.outcome), "permissionDecisionReason": reason}


def _about_content(payload: Payload, decision: Decision) -> dict[str, object]:
    specific: dict[str, object] = {}
    if for_model := caution(decision):
        specific["additionalContext"] = for_model
    if decision.masks and "tool_response" in payload:
        longest_first = sorted(decision.masks, key=len, reverse=True)
        specific["updatedToolOutput"] = masked(payload["tool_response"], longest_first)
    return specific


def _attempted_call(payload: Payload, cwd: str) -> Call:
    if not text_field(payload, "tool_name").strip():
        raise InputError("The call has no tool_name.")
    if not isinstance(payload.get("tool_input", {}), dict):
        raise InputError("The call's tool_input must be a JSON object.")
    return _call(payload, cwd)


def _call(payload: Payload, cwd: str) -> Call:
    args = payload.get("tool_input")
    return Call(
        text_field(payload, "tool_name") or "an unnamed tool",
        args if isinstance(args, dict) else {},
        text_field(payload, "tool_use_id"),
        cwd,
    )
