"""How long a guard's sessions stay in its process."""

import sys
import threading
import weakref
from collections import Counter, deque
from dataclasses import dataclass

from taintguard.runtime.monitor import Monitor
from taintguard.runtime.stores import MemoryStore

IDLE_SESSIONS = 1000
_RECORDS = 1000
_FORGOTTEN_SESSIONS = 100_000


def own_store() -> MemoryStore:
    """It evicts nothing by itself, since only the `Keeper` knows which sessions are in use."""
    return MemoryStore(
        max_sessions=sys.maxsize,
        max_bytes=sys.maxsize,
        max_records=_RECORDS,
        max_entries=_FORGOTTEN_SESSIONS,
    )


@dataclass(slots=True)
class Lease:
    session_id: str
    resumable: bool
    """Someone knows its id: the program chose it, or an ask carries it."""


class Keeper:
    """Frees a session once no object stands for it. The newest resumable ones stay."""

    def __init__(self, monitor: Monitor, *, owns_store: bool) -> None:
        self._monitor = monitor
        self._owns_store = owns_store
        self._lock = threading.Lock()
        self._holders: Counter[str] = Counter()
        self._idle: dict[str, None] = {}
        self._ended: deque[Lease] = deque()

    def hold(self, holder: object, lease: Lease) -> None:
        # The collector may run while any lock is held, so it only leaves word.
        weakref.finalize(holder, self._ended.append, lease)
        with self._lock:
            self._holders[lease.session_id] += 1
            self._idle.pop(lease.session_id, None)
            while self._ended:
                self._end(self._ended.popleft())

    def _end(self, lease: Lease) -> None:
        session_id = lease.session_id
        self._holders[session_id] -= 1
        if self._holders[session_id]:
            return
        del self._holders[session_id]
        if not lease.resumable:
            self._free(session_id)
            return
        self._idle[session_id] = None
        if len(self._idle) > IDLE_SESSIONS:
            self._free(next(iter(self._idle)))

    def _free(self, session_id: str) -> None:
        self._idle.pop(session_id, None)
        self._monitor.release(session_id)
        store = self._monitor.store
        if self._owns_store and isinstance(store, MemoryStore):
            store.drop(self._monitor.session_key(session_id))
