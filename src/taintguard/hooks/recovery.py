"""Reading from a session's transcript what the guard did not see, or has lost."""

import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace

from taintguard.core.errors import InputError
from taintguard.core.events import Attempt, Content, Prompt, Rebuild, Result
from taintguard.hooks.host import Caller, Hook, Host, Past, Payload
from taintguard.runtime.monitor import Monitor
from taintguard.runtime.stores.base import Query

_REST = 10
"""After a rebuild that failed, wait this many times as long as it took."""
_BRIEF_SECONDS = 0.02
"""One that took less than this is tried again at the next event."""
_MAX_SESSIONS = 10_000


class Recovery:
    """It reads only a transcript that the session's own host names, and that no agent wrote."""

    def __init__(self, monitor: Monitor) -> None:
        self._monitor = monitor
        self._next_rebuild: dict[str, float] = {}
        self._unseen_since: dict[str, float | None] = {}
        """For each session that this process has met: from when it may have missed results."""

    def rebuild(self, host: Host, hook: Hook, caller: Caller) -> None:
        """Until this succeeds the session holds every label, and a later event tries again."""
        began = time.monotonic()
        if began < self._next_rebuild.get(hook.session, 0.0) or not caller.speaks_for(hook.session):
            return
        with suppress(InputError):
            self._rebuild(host, hook)
        took = time.monotonic() - began
        if took > _BRIEF_SECONDS and self._monitor.state(hook.session).lost:
            self._next_rebuild[hook.session] = began + took * _REST

    def catch_up(self, host: Host, hook: Hook, caller: Caller, *, was_known: bool) -> None:
        """A host shows the model its results even while the server is down."""
        session = hook.session
        if session not in self._unseen_since:
            if len(self._unseen_since) > _MAX_SESSIONS:
                self._unseen_since.clear()
            self._unseen_since[session] = self._last_heard(session) if was_known else None
        since = self._unseen_since[session]
        # While results are still coming in, those of the same batch are not yet in the transcript.
        if since is None or any(isinstance(event, Result) for event in hook.events):
            return
        if caller.speaks_for(session):
            with suppress(InputError):
                for event in _events(host, host.past(hook.transcript, since).payloads, hook):
                    if isinstance(event, Result):
                        self._monitor.handle(replace(event, witnessed=False))
            self._unseen_since[session] = None

    def _rebuild(self, host: Host, hook: Hook) -> None:
        past = host.past(hook.transcript)
        if not past.whole or self._was_written_by_an_agent(past, hook.session):
            return
        events = list(_events(host, past.payloads, hook))
        current = {event.call.id for event in hook.events if isinstance(event, Attempt | Result)}
        events += [
            replace(event, witnessed=False)
            for event in _events(host, past.unfinished, hook)
            if isinstance(event, Result) and event.call.id not in current
        ]
        self._monitor.handle(Rebuild(hook.session, tuple(events)))
        self._unseen_since[hook.session] = None

    def _was_written_by_an_agent(self, past: Past, session: str) -> bool:
        monitor = self._monitor
        with monitor.store.transaction(monitor.session_key(session)) as transaction:
            transaction.read(None)
            return bool(transaction.at([monitor.machine.resolve(file) for file in past.files]))

    def _last_heard(self, session: str) -> float:
        query = Query(session_key=self._monitor.session_key(session), last=1)
        return max((each.timestamp for _, each in self._monitor.store.records(query)), default=0.0)


def _events(
    host: Host, payloads: Iterable[Payload], now: Hook
) -> Iterator[Prompt | Result | Content]:
    """What reached the model, as events of the session that `now` belongs to."""
    for payload in payloads:
        hook = host.translate(payload, Caller(now.cwd))
        for event in hook.events if hook else ():
            if not isinstance(event, Attempt):
                yield replace(event, session=now.session)
