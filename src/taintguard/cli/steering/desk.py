"""The monitor, the workspace and the session that a person's command is about."""

import os
import time
from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from taintguard.cli import store_options
from taintguard.cli.steering import reach, short
from taintguard.core.errors import InputError
from taintguard.core.labels import BUILT_IN_LABELS
from taintguard.core.record import Record
from taintguard.core.state import State
from taintguard.core.workspace import NO_WORKSPACE, LabelledFile
from taintguard.hooks.server import endpoint
from taintguard.policy import PolicyFinder
from taintguard.runtime.machine import RealMachine
from taintguard.runtime.monitor import Monitor, SessionKey
from taintguard.runtime.stores import Query
from taintguard.runtime.stores.sql import SqlStore
from taintguard.runtime.workspace import pin

_AGENTS_EVENTS = Query(events=("start", "prompt", "attempt", "result", "content"))
"""A person's own command does not make a session the current one."""
_NO_SESSION = "none"


class Desk:
    def __init__(self, store: SqlStore, session: str | None) -> None:
        self.store = store
        self.named = SessionKey(store_options.session_key(store, session)) if session else None
        route = endpoint.saved()
        self.monitor = Monitor(store, PolicyFinder(), RealMachine(route.port if route else None))

    @cached_property
    def root(self) -> str:
        """The named session's workspace, else this folder's."""
        named = self.monitor.state(self.named).workspace.root if self.named else ""
        return named or pin(self.monitor.machine, os.getcwd()).root

    @cached_property
    def scope(self) -> Query:
        """The named session, else every session of the nearest workspace that has had one."""
        if self.named:
            return Query(session_key=self.named)
        root = Path(self.root)
        around = () if (root / ".git").exists() else root.parents[:-1]
        for folder in (root, *around, NO_WORKSPACE, ""):
            if self.newest(replace(_AGENTS_EVENTS, workspace=str(folder))):
                return Query(workspace=str(folder))
        return Query(workspace=self.root)

    @cached_property
    def current(self) -> SessionKey | None:
        if self.named:
            return self.named
        newest = self.newest(replace(self.scope, events=_AGENTS_EVENTS.events))
        return SessionKey(newest.session_key) if newest else None

    @property
    def session(self) -> SessionKey:
        """The current session, for a command that can't do without one."""
        if self.current is None:
            raise InputError(self.no_session())
        return self.current

    @property
    def state(self) -> State:
        return self.monitor.state(self.session)

    def no_session(self) -> str:
        missing = f"The guard has seen no session in {self.root}."
        if other := self.newest(_AGENTS_EVENTS):
            where = other.workspace or "no workspace"
            return (
                f"{missing} For the newest, in {where}, add --session {short(other.session_key)}."
            )
        return f"{missing} Run `taintguard install`, and start your agent here."

    def newest(self, query: Query) -> Record | None:
        return next((record for _, record in self.store.records(replace(query, last=1))), None)

    def last_stop(self) -> Record | None:
        return self.newest(replace(self.scope, events=("attempt",), outcomes=("ask", "deny")))

    def known_labels(self) -> set[str]:
        policy = self.monitor.policy_for(self.root)
        added = (source.labels for source in policy.sources)
        wanted = (sink.labels + sink.any_label for sink in policy.sinks)
        return set(BUILT_IN_LABELS).union(*added, *wanted)

    def labelled_files(self) -> Mapping[str, LabelledFile]:
        """All that the guard remembers of files, which every session shares."""
        with self.store.transaction(_NO_SESSION) as transaction:
            transaction.read(None)
            return transaction.under("/")

    def audit(self, event: str, reason: str) -> None:
        """Record what a person did that belongs to no one session."""
        key = self.monitor.session_key(_NO_SESSION)
        with self.store.transaction(key) as transaction:
            transaction.read(None)
            transaction.audit(Record(time.time(), str(key), event, self.root, reason=reason))

    def require_person(self) -> None:
        reach.require_person(os.environ, self._guards)

    def _guards(self, session_id: str) -> bool:
        return bool(self.store.session_keys(self.monitor.session_key(session_id)))
