"""The Claude Agent SDK: Claude Code's own hooks, answered inside the program's process."""

import json
import os
from dataclasses import replace
from typing import Any

from claude_agent_sdk import ClaudeAgentOptions, HookMatcher
from claude_agent_sdk.types import HookEvent

from taintguard.core.decision import Decision
from taintguard.core.errors import TaintGuardError
from taintguard.core.events import Start
from taintguard.core.policy import Outcome
from taintguard.hooks import claude
from taintguard.hooks.door import Door
from taintguard.hooks.host import Caller, Payload, session_of
from taintguard.library.guard import Guard
from taintguard.library.session import Session
from taintguard.library.threads import in_thread
from taintguard.policy.tool_policy import Action

_EVENTS: tuple[HookEvent, ...] = (
    "UserPromptSubmit",
    "PreToolUse",
    "PostToolUse",
    "PostToolUseFailure",
)
_RESUMING = frozenset({"resume", "continue"})


def guard_options(guard: Guard, options: ClaudeAgentOptions) -> ClaudeAgentOptions:
    """These options with the guard's hooks added. An ask goes to their `can_use_tool`."""
    has_past = options.resume or options.continue_conversation
    guarding = _Hooks(guard, is_new=not has_past and _RESUMING.isdisjoint(options.extra_args))
    hooks = {event: list(matchers) for event, matchers in (options.hooks or {}).items()}
    for event in _EVENTS:
        hooks.setdefault(event, []).append(HookMatcher(hooks=[guarding.answer], on_failure="block"))
    hooks.setdefault("Stop", []).append(HookMatcher(hooks=[guarding.end_turn]))
    return replace(options, hooks=hooks)


class _Hooks:
    def __init__(self, guard: Guard, *, is_new: bool) -> None:
        self._guard = guard
        self._is_new = is_new
        self._door = Door(guard.monitor)
        self._running: dict[str, Session] = {}
        """Keeps each session live until its turn ends."""

    async def answer(self, payload: Any, *_: object) -> Any:
        decision = await in_thread(self._decide, payload)
        return json.loads(claude.reply(payload, decision, Caller()).stdout or "{}")

    async def end_turn(self, payload: Any, *_: object) -> Any:
        self._running.pop(_session_id(payload), None)
        return {}

    def _decide(self, payload: Payload) -> Decision:
        is_attempt = claude.event_name(payload) == claude.ATTEMPT
        try:
            self._begin(payload)
            decided = self._door.decide(claude, payload)
            session = self._session(_session_id(payload))
        except TaintGuardError as error:
            if not is_attempt:
                raise
            return Decision(Outcome.DENY, reason=str(error))
        if is_attempt:
            audited = session.report(payload["tool_name"], payload["tool_input"], decided)
            if audited.action is Action.BLOCK:
                return decided._replace(outcome=Outcome.DENY, reason=audited.reason)
        return decided

    def _begin(self, payload: Payload) -> None:
        """The SDK announces no session's start. A new one has no transcript at its first prompt."""
        is_prompt = claude.event_name(payload) == "UserPromptSubmit"
        if self._is_new and is_prompt and not os.path.exists(payload.get("transcript_path", "")):
            self._guard.monitor.handle(Start(_session_id(payload), payload.get("cwd", "")))

    def _session(self, session_id: str) -> Session:
        if session_id not in self._running:
            self._running[session_id] = self._guard.resume(session_id)
        return self._running[session_id]


def _session_id(payload: Payload) -> str:
    return session_of(payload.get("session_id", ""), payload.get("cwd", ""))
