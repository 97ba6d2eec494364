"""The life of a session, written once for every agent: payload in, decision out."""

from __future__ import annotations

import time
from collections.abc import Iterator
from dataclasses import replace

from taintguard.core.decision import Decision
from taintguard.core.errors import InputError
from taintguard.core.events import Attempt, Content, History, Prompt, Rebuild, Result, Start
from taintguard.hooks.host import Caller, Hook, HookEvent, Host, Past, Payload, session_of
from taintguard.runtime.monitor import Monitor

_REST = 20
"""After a failed rebuild, wait this many times as long as it took, so a huge file can't lag."""


class Door:
    def __init__(self, monitor: Monitor, *, reads_transcripts: bool = True) -> None:
        self._monitor = monitor
        self._reads_transcripts = reads_transcripts
        self._next_rebuild: dict[str, float] = {}

    def decide(self, host: Host, payload: Payload, caller: Caller = Caller()) -> Decision:  # noqa: B008
        hook = host.translate(payload, caller)
        return self.handle(host, hook, caller) if hook else Decision()

    def handle(self, host: Host, hook: Hook, caller: Caller) -> Decision:
        session = _session(hook)
        self._open(host, hook, caller)
        decision = Decision()
        for event in hook.events:
            if isinstance(event, Prompt | Result) and not caller.speaks_for(session):
                if isinstance(event, Prompt):
                    continue
                event = replace(event, witnessed=False)
            decision = _joined(decision, self._monitor.handle(event))
        return decision

    def _open(self, host: Host, hook: Hook, caller: Caller) -> None:
        session = _session(hook)
        state = self._monitor.state(session)
        if state.started and not state.lost:
            return
        believed = bool(hook.session) and caller.speaks_for(session)
        if not state.started:
            history = _history(hook) if believed else History.UNKNOWN
            self._monitor.handle(Start(session, hook.cwd, history))
            state = self._monitor.state(session)
        if state.lost and believed and hook.transcript and self._reads_transcripts:
            self._rebuild(host, hook)

    def _rebuild(self, host: Host, hook: Hook) -> None:
        began = time.monotonic()
        if began < self._next_rebuild.pop(hook.session, 0.0):
            return
        try:
            past = host.past(hook.transcript)
            if past.whole:
                self._monitor.handle(Rebuild(hook.session, tuple(events_of(host, past, hook))))
        except InputError:
            pass  # The session holds every label, and its next event tries again.


def events_of(host: Host, past: Past, now: Hook) -> Iterator[Prompt | Result | Content]:
    """What reached the model before this hook."""
    events: list[HookEvent] = []
    for payload in past.payloads:
        if hook := host.translate(payload, Caller(now.cwd)):
            events += [replace(event, session=now.session) for event in hook.events]
    yield from (event for event in events if not isinstance(event, Attempt))


def _session(hook: Hook) -> str:
    return hook.events[0].session if hook.events else session_of(hook.session, hook.cwd)


def _history(hook: Hook) -> History:
    if hook.history:
        return hook.history
    if hook.transcript or any(isinstance(event, Attempt) for event in hook.events):
        return History.UNKNOWN
    return History.ASSUMED_NONE


def _joined(earlier: Decision, later: Decision) -> Decision:
    if not (earlier.marks or earlier.notices):
        return later
    return later._replace(
        marks=earlier.marks + later.marks, notices=earlier.notices + later.notices
    )
