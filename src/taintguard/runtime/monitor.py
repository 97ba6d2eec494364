"""The engine behind every door: an event goes in, and a decision comes out."""

import threading
import time
from collections import OrderedDict
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from taintguard.analysis.machine import Machine
from taintguard.core import facts
from taintguard.core.decision import Decision
from taintguard.core.errors import InputError, StoreError, TaintGuardError
from taintguard.core.events import (
    Answer,
    Attempt,
    Clear,
    Content,
    Event,
    History,
    Pause,
    Prompt,
    Rebuild,
    Result,
    Start,
    Vouch,
)
from taintguard.core.hashing import Hasher
from taintguard.core.labels import UNTRUSTED, Mark
from taintguard.core.policy import Policy
from taintguard.core.state import State
from taintguard.core.workspace import Workspace
from taintguard.runtime import attempts, controls, intake
from taintguard.runtime.session import Session, SessionKey, Turn
from taintguard.runtime.stores.base import Store

CACHED_SESSIONS = 256
_STRANGERS_WORKSPACE = Mark(UNTRUSTED, "the workspace")

__all__ = ["Monitor", "SessionKey"]


class Monitor:
    def __init__(
        self,
        store: Store,
        policy: Policy | Callable[[str], Policy],
        machine: Machine,
        *,
        clock: Callable[[], float] = time.time,
        cached_sessions: int = CACHED_SESSIONS,
    ) -> None:
        """`policy` may be a function of the workspace's root."""
        self.store = store
        self.policy = policy
        self.machine = machine
        self._clock = clock
        self._cached_sessions = cached_sessions
        self._hasher = Hasher(store.key)
        self._lock = threading.Lock()
        self._sessions: OrderedDict[str, Session] = OrderedDict()
        self._keys: dict[str, SessionKey] = {}
        self._missed_content: set[SessionKey] = set()

    def handle(self, event: Event) -> Decision:
        """Decide and record in one transaction. Raises only `TaintGuardError`."""
        session = self._session(event.session)
        with session.lock:
            try:
                return self._take_turn(session, event)
            except Exception as error:
                if isinstance(event, Result | Content | Rebuild):
                    self._lose(session, event)
                if isinstance(error, TaintGuardError):
                    raise
                cause = type(error).__name__
                raise InputError(f"The guard failed on this event ({cause}).") from error

    def state(self, session_id: str) -> State:
        """The session as it stands. Read it; do not change it."""
        session = self._session(session_id)
        with session.lock:
            if session.state.started and self.store.ends_at(session.key, session.cursor):
                return session.state
            with Turn(self.store, session, self.machine, 0.0) as turn:
                return turn.state

    def policy_for(self, root: str) -> Policy:
        return self.policy if isinstance(self.policy, Policy) else self.policy(root)

    def session_key(self, session_id: str) -> SessionKey:
        if isinstance(session_id, SessionKey):
            return session_id
        key = self._keys.get(session_id)
        if key is None:
            if len(self._keys) > self._cached_sessions:
                self._keys.clear()
            key = self._keys[session_id] = SessionKey(self._hasher.session(session_id))
        return key

    def release(self, session_id: str) -> None:
        """Free what this process holds of a session. The store keeps it."""
        with self._lock:
            self._sessions.pop(self.session_key(session_id), None)

    def _session(self, session_id: str) -> Session:
        with self._lock:
            if self.store.key != self._hasher.key:  # a damaged store was replaced
                self._hasher = Hasher(self.store.key)
                self._sessions.clear()
                self._keys.clear()
            key = self.session_key(session_id)
            session = self._sessions.get(key)
            if session:
                self._sessions.move_to_end(key)
                return session
            session = self._sessions[key] = Session(key, self._hasher)
            if len(self._sessions) > self._cached_sessions:
                self._sessions.popitem(last=False)
            return session

    def _take_turn(self, session: Session, event: Event) -> Decision:
        with Turn(self.store, session, self.machine, self._clock()) as turn:
            self._prepare(turn, event)
            decision = _HANDLERS[type(event)](turn, event)
            if not isinstance(event, Attempt):
                if decision.record:
                    turn.transaction.audit(decision.record)
                if problems := (*self.store.notices, *turn.policy.problems):
                    decision = _with_problems(turn, decision, problems)
        self._missed_content.discard(session.key)
        return decision

    def _prepare(self, turn: Turn, event: Event) -> None:
        state = turn.state
        if not state.started:
            if not self._is_new(event) and not state.lost:
                turn.append(facts.Lost())
            turn.append(facts.Started(self._pin(event)))
        elif turn.session.key in self._missed_content:
            turn.append(facts.Lost())
        turn.policy = self.policy_for(state.workspace.root)
        if not turn.policy.trusts_workspace and UNTRUSTED not in state.labels:
            turn.label([_STRANGERS_WORKSPACE])

    def _is_new(self, event: Event) -> bool:
        if not isinstance(event, Start) or self.session_key(event.session) in self._missed_content:
            return False
        assumed = event.history is History.ASSUMED_NONE
        return event.history is History.NONE or (assumed and self.store.intact)

    def _pin(self, event: Event) -> Workspace:
        call = event.call if isinstance(event, Attempt | Result) else None
        cwd = event.cwd if isinstance(event, Start) else call.cwd if call else ""
        if not cwd:
            return Workspace()
        from taintguard.runtime.workspace import pin

        return pin(self.machine, cwd)

    def _lose(self, session: Session, event: Event) -> None:
        """The model saw something that could not be recorded, so every label is now held."""
        self._missed_content.add(session.key)
        with suppress(StoreError):
            with Turn(self.store, session, self.machine, self._clock()) as turn:
                self._prepare(turn, event)
            self._missed_content.discard(session.key)


def _start(turn: Turn, event: Start) -> Decision:
    return Decision(record=turn.record("start"))


def _rebuild(turn: Turn, event: Rebuild) -> Decision:
    record = turn.record("rebuild")
    # The past is read as it was lived, not with every label held.
    turn.state.lost = False
    for past in event.past:
        _HANDLERS[type(past)](turn, past)
        turn.give_way()
        if turn.state.lost:
            return Decision(record=record)
    turn.append(facts.Rebuilt())
    record.marks = tuple(mark for marks in turn.state.labels.values() for mark in marks)
    return Decision(record=record)


def _with_problems(turn: Turn, decision: Decision, problems: tuple[str, ...]) -> Decision:
    hasher = turn.session.hasher
    new = [problem for problem in problems if turn.is_news(hasher.hex(problem))]
    return decision._replace(notices=(*new, *decision.notices))


_HANDLERS: dict[type, Callable[[Turn, Any], Decision]] = {
    Start: _start,
    Rebuild: _rebuild,
    Attempt: attempts.judge,
    Result: intake.take_result,
    Content: intake.take_content,
    Prompt: intake.take_prompt,
    Vouch: controls.vouch,
    Answer: controls.answer,
    Clear: controls.clear,
    Pause: controls.pause,
}
