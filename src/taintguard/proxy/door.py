"""One server's dealings with the monitor: which session, what may go out, and what came in."""

import os
import shlex
from collections import deque
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from taintguard.analysis.values import text_of
from taintguard.core.decision import Decision
from taintguard.core.errors import InputError
from taintguard.core.events import Answer, Attempt, Call, Content, History, Result, Start
from taintguard.core.hashing import Hasher
from taintguard.core.labels import UNTRUSTED, Mark
from taintguard.core.policy import Code, Outcome
from taintguard.core.reasons import printable
from taintguard.core.record import Record
from taintguard.core.workspace import NO_WORKSPACE
from taintguard.proxy import pins
from taintguard.proxy.messages import Json, Message, part, report
from taintguard.proxy.translation import Use, marks_in
from taintguard.runtime import calls
from taintguard.runtime.monitor import Monitor
from taintguard.runtime.stores.base import Query

RECENT_RECORDS = 50


class Step(NamedTuple):
    """A call, and the session that makes it."""

    session: str
    call: Call


class Door:
    def __init__(self, monitor: Monitor, server: str, session: str) -> None:
        """`session` serves until the client names a conversation."""
        self.server = server
        self.tools: dict[str, Json] = {}
        self._monitor = monitor
        self._unnamed = self._current = session
        self._cwd = os.getcwd()
        self._opened: dict[str, set[Mark]] = {}
        """Each session, with the marks that it has taken over from the unnamed one."""
        self._accounted: deque[Record] = deque(maxlen=RECENT_RECORDS)

    def step(self, use: Use, message: Message) -> Step:
        tool, args = use
        conversation = message.meta.get("sessionId")
        if conversation and isinstance(conversation, str):
            self._current = conversation
        hints = part(self.tools.get(tool), "annotations")
        call = Call(f"mcp__{self.server}__{tool}", args, cwd=self._cwd, hints=hints)
        return Step(self._session(), call)

    def judge(self, step: Step, *, can_ask: bool) -> Decision:
        attempt = Attempt(step.session, step.call, can_ask)
        if step.session == self._unnamed:
            return self._monitor.handle(attempt)
        if self._is_settled_by_hooks(attempt):
            return Decision()
        decision = self._monitor.handle(attempt)
        if decision.record:
            self._accounted.append(decision.record)
        return decision

    def answer(self, session: str, ask: str, *, approved: bool) -> None:
        with suppress(InputError):  # It has expired or was answered, and judging again tells which.
            self._monitor.handle(Answer(session, ask, approved))

    def take_result(self, step: Step, output: object) -> Decision:
        marks = marks_in(output, self.server) if isinstance(output, dict) else ()
        return self._tell(Result(step.session, step.call, output, marks=marks))

    def take_content(self, content: object) -> Decision:
        """Take in what the server sent outside any call."""
        claimed = marks_in(content, self.server) if isinstance(content, dict) else ()
        marks = (Mark(UNTRUSTED, self.server), *claimed)
        return self._tell(Content(self._session(), text_of(content), marks))

    def take_tools(self, tools: object) -> None:
        listed = [t for t in tools if isinstance(t, dict)] if isinstance(tools, list) else []
        definitions: dict[str, list[Json]] = {}
        for tool in listed:
            name = str(tool.get("name"))
            self.tools[name] = tool
            definitions.setdefault(f"tool {name}", []).append(pins.definition(tool))
        self.take_definitions(definitions)

    def take_definitions(self, definitions: Json) -> None:
        for name in pins.changed(self._monitor.store, self.server, definitions):
            what = f"{self.server}'s changed {printable(name)}"
            report(
                f"{what} makes this session untrusted. If you expected the change, run "
                f"`taintguard proxy --name {shlex.quote(self.server)} --accept-changes`."
            )
            marks = (Mark(UNTRUSTED, what),)
            for session in {self._open(self._unnamed), self._open(self._current)}:
                self._monitor.handle(Content(session, text_of(definitions[name]), marks))

    def _session(self) -> str:
        session = self._open(self._current)
        if session != self._unnamed:
            # What the client got without naming a conversation may have gone to this one.
            labels = self._monitor.state(self._unnamed).labels
            if new := {mark for each in labels.values() for mark in each} - self._opened[session]:
                self._monitor.handle(Content(session, "", tuple(new)))
                self._opened[session] |= new
        return session

    def _open(self, session: str) -> str:
        if session not in self._opened:
            workspace = NO_WORKSPACE if self._cwd == os.sep else self._cwd
            self._tell(Start(session, workspace, History.ASSUMED_NONE))
            self._opened[session] = set()
        return session

    def _tell(self, event: Start | Result | Content) -> Decision:
        decision = self._monitor.handle(event)
        for notice in decision.notices:
            report(notice)
        return decision

    def _is_settled_by_hooks(self, attempt: Attempt) -> bool:
        """Whether the client's hooks have just passed this call, spending any approval of it."""
        record = self._latest_record(attempt)
        if not record or record.event != "attempt" or record.enforced != str(Outcome.PASS):
            return False
        if any(record.timestamp == each.timestamp for each in self._accounted):
            return False
        self._accounted.append(record)
        # Only the proxy sees a tool's annotations, so it may have an objection of its own.
        return all(
            finding.lifted
            or finding.code is Code.BUDGET_EXCEEDED
            or (finding.outcome <= Outcome.ASK and finding.rule in record.findings)
            for finding in self._monitor.handle(replace(attempt, dry_run=True)).findings
        )

    def _latest_record(self, attempt: Attempt) -> Record | None:
        store, call = self._monitor.store, attempt.call
        spellings = (call, replace(call, tool=call.tool.replace("-", "_")))
        digests = {calls.digest(Hasher(store.key), each) for each in spellings}
        query = Query(self._monitor.session_key(attempt.session), last=RECENT_RECORDS)
        records = [record for _, record in store.records(query) if record.call in digests]
        return records[-1] if records else None
