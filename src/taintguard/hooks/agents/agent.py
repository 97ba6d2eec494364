"""The `Host` of an agent that is described in `knowledge/agents`."""

import re
from collections.abc import Iterator

import msgspec

from taintguard.analysis.tools.description import listed
from taintguard.core.decision import Decision
from taintguard.core.errors import InputError
from taintguard.core.events import Attempt, Call, Content, History, Result
from taintguard.core.policy import Outcome
from taintguard.hooks.agents.attendance import can_ask
from taintguard.hooks.agents.calls import calls_in, tool_name
from taintguard.hooks.agents.description import described
from taintguard.hooks.agents.fields import Message, message_of
from taintguard.hooks.agents.templates import filled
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
from taintguard.hooks.prompts import read_prompt
from taintguard.hooks.wire import EXIT_BLOCK
from taintguard.hooks.wording import caution, signed

_NEW_CONVERSATION = ("startup", "new", "clear", "")


class Agent:
    def __init__(self, name: str) -> None:
        self.name = name
        self.description = described(name)

    def translate(self, payload: Payload, caller: Caller) -> Hook | None:
        message = message_of(self.description, payload)
        if message is None or self._is_left_to_another_event(message):
            return None
        given, parent = message.text("session"), message.text("parent")
        workspace = message.text("workspace")
        cwd = message.text("cwd") or workspace or caller.cwd
        return Hook(
            given,
            workspace or cwd,
            list(_events(message, session_of(given, cwd), cwd, caller)),
            _history(message, caller),
            parent=parent if self.description.fields.parent else None,
            dialog_per_hook=self.description.dialog_per_hook,
        )

    def reply(self, payload: Payload, decision: Decision, caller: Caller) -> Reply:
        message, replies = message_of(self.description, payload), self.description.replies
        parts = []
        if decision.outcome is not Outcome.PASS:
            refusal = replies.ask if decision.outcome is Outcome.ASK else replies.deny
            parts.append(filled(refusal, reason=signed(decision.reason)))
        elif template := (message and message.event.otherwise) or replies.otherwise:
            parts.append(filled(template))
        if replies.notice and decision.notices and decision.outcome is not Outcome.ASK:
            parts.append(filled(replies.notice, notice=signed("\n".join(decision.notices))))
        if replies.caution and message and (text := caution(decision)):
            parts.append(filled(replies.caution, event=message.event.name, caution=text))
        answer = {key: value for part in parts for key, value in part.items()}
        return Reply(msgspec.json.encode(answer) if parts else b"")

    def failure(self, cause: str) -> Reply:
        return Reply(stderr=cause, status=EXIT_BLOCK)

    def salvage(self, data: bytes) -> Payload:
        fields, events = self.description.fields, self.description.events
        names = [
            name
            for field in (fields.event, fields.session, fields.parent, fields.tool)
            for name in listed(field)
        ]
        telling = [each.has for each in events if each.has and f'"{each.has}"'.encode() in data]
        found = (re.search(rb'"(%b)"\s*:\s*"([\w.:-]{1,256})"' % n.encode(), data) for n in names)
        salvaged = {match[1].decode(): match[2].decode() for match in found if match}
        return dict.fromkeys(telling[:1]) | salvaged

    def past(self, transcript: str, since: float = 0.0) -> Past:
        raise InputError(f"The transcripts of {self.description.title} can't be read.")

    def installer(self) -> Installer:
        from taintguard.hooks.install.agents import installer_for

        return installer_for(self.name)

    def _is_left_to_another_event(self, message: Message) -> bool:
        return (
            message.event.leaves_mcp
            and tool_name(message).startswith(self.description.mcp.prefix)
            and self.installer().is_installed(None)
        )


def _history(message: Message, caller: Caller) -> History | None:
    """A session that is first met through a subagent, or has a transcript, may have a past."""
    if message.text("parent") or message.text("subagent"):
        return History.UNKNOWN
    if message.event.means == "start":
        return History.NONE if message.text("source") in _NEW_CONVERSATION else History.UNKNOWN
    is_sure_to_start = message.agent.sure_to_start in caller.environment
    return History.UNKNOWN if is_sure_to_start or message.text("transcript") else None


def _events(message: Message, session: str, cwd: str, caller: Caller) -> Iterator[HookEvent]:
    match message.event.means:
        case "prompt":
            yield from _prompt_events(message, session, cwd)
        case "attempt":
            asks = can_ask(message, caller)
            yield from (Attempt(session, call, asks) for call in calls_in(message, cwd, caller))
        case "result" | "failure" as means:
            # A call that the user refused may be reported as failed, so that is no approval.
            output, ran = message.output(), means == "result"
            yield from (Result(session, c, output, ran) for c in calls_in(message, cwd, caller))


def _prompt_events(message: Message, session: str, cwd: str) -> Iterator[HookEvent]:
    text, inlined = message.text("prompt"), message.agent.inlined
    if inlined and inlined.after in text:
        text, _, files = text.partition(inlined.after)
        rest, *parts = re.split(inlined.each, files)
        yield Content(session, rest, ())
        for path, content in zip(parts[::2], parts[1::2], strict=True):
            read = Call("Read", {"file_path": path}, cwd=cwd)
            yield Result(session, read, content, witnessed=False)
    is_task = message.text("parent") or message.text("subagent")
    yield from read_prompt(session, text, typed=not is_task)
