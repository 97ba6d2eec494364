"""A store that lasts as long as its process, and touches no file."""

import os
from collections import OrderedDict, deque
from collections.abc import Iterable, Iterator, Mapping
from itertools import count
from threading import RLock
from typing import Any

from taintguard.core.facts import Fact, Lost, Seen
from taintguard.core.hashing import KEY_BYTES
from taintguard.core.record import Record
from taintguard.core.workspace import LabelledFile
from taintguard.runtime.stores.base import Page, Query

_FACT_BYTES = 150
"""Roughly what a fact weighs, besides its hashes."""
_NOTHING_NEW = Page((), False)
_FORGOT = (
    "The memory store reached its limits and forgot some of its oldest entries, so a session "
    "that it does not know holds every label. Raise the limits, or use a lasting store."
)


class _Log:
    __slots__ = ("cursor", "facts", "size")

    def __init__(self, number: int, facts: list[Fact]) -> None:
        self.facts = facts
        self.cursor = (number, len(facts))
        self.size = 0


class MemoryStore:
    """Past `max_sessions` or `max_bytes`, the session that was idle longest becomes a tombstone.

    `max_entries` bounds tombstones, labelled files and shared values, each.
    """

    def __init__(
        self,
        *,
        key: bytes | None = None,
        max_sessions: int = 100_000,
        max_bytes: int = 256 << 20,
        max_records: int = 50_000,
        max_entries: int = 500_000,
    ) -> None:
        self.key = key or os.urandom(KEY_BYTES)
        self.intact = True
        self._max_sessions = max_sessions
        self._max_bytes = max_bytes
        self._max_entries = max_entries
        self._lock = RLock()
        self._logs: OrderedDict[str, _Log] = OrderedDict()
        self._log_numbers = count()
        self._size = 0
        self._tombstones: OrderedDict[str, None] = OrderedDict()
        self._files: OrderedDict[str, LabelledFile] = OrderedDict()
        self._values: OrderedDict[str, str] = OrderedDict()
        self._records: deque[tuple[int, Record]] = deque(maxlen=max_records)
        self._record_numbers = count(1)

    @property
    def notices(self) -> tuple[str, ...]:
        return () if self.intact else (_FORGOT,)

    def transaction(self, session_key: str) -> _Transaction:
        return _Transaction(self, session_key)

    def ends_at(self, session_key: str, cursor: object) -> bool:
        log = self._logs.get(session_key)
        return log is not None and log.cursor == cursor

    def records(self, query: Query) -> Iterator[tuple[int, Record]]:
        with self._lock:
            held = list(self._records)
        found = (each for each in held if each[0] > query.after and _matches(query, each[1]))
        return iter(deque(found, maxlen=query.last))

    def erase_session(self, session_key: str) -> bool:
        with self._lock:
            kept = [each for each in self._records if each[1].session_key != session_key]
            had_records = len(kept) < len(self._records)
            self._records = deque(kept, self._records.maxlen)
            return self.drop(session_key) or had_records

    def drop(self, session_key: str) -> bool:
        """Free a session's log and keep its records. It then reads as `Lost`."""
        with self._lock:
            log = self._logs.pop(session_key, None)
            if log:
                self._size -= log.size
                self._put(self._tombstones, session_key, None)
            return log is not None

    def close(self) -> None:
        """There is nothing to release."""

    def _put(self, entries: OrderedDict[str, Any], name: str, value: object) -> None:
        entries[name] = value
        entries.move_to_end(name)
        if len(entries) > self._max_entries:
            entries.popitem(last=False)
            self.intact = False

    def _extend(self, session_key: str, log: _Log, facts: list[Fact]) -> None:
        if not log.size:
            self._logs[session_key] = log
            self._tombstones.pop(session_key, None)
        size = _FACT_BYTES * len(facts)
        for fact in facts:
            if type(fact) is Seen:
                size += len(fact.prints)
        log.facts += facts
        log.cursor = (log.cursor[0], len(log.facts))
        log.size += size
        self._size += size
        while self._size > self._max_bytes or len(self._logs) > self._max_sessions:
            self.drop(next(iter(self._logs)))


class _Transaction:
    __slots__ = ("_facts", "_files", "_log", "_records", "_session_key", "_store", "_values")

    def __init__(self, store: MemoryStore, session_key: str) -> None:
        self._store = store
        self._session_key = session_key
        self._facts: list[Fact] = []
        self._records: list[Record] = []
        self._files: dict[str, LabelledFile | None] = {}
        self._values: dict[str, str] = {}

    def __enter__(self) -> _Transaction:
        store, key = self._store, self._session_key
        store._lock.acquire()
        if log := store._logs.get(key):
            store._logs.move_to_end(key)
        else:
            log = _Log(next(store._log_numbers), [Lost()] if key in store._tombstones else [])
        self._log = log
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        store = self._store
        try:
            if failure is None:
                if self._facts:
                    store._extend(self._session_key, self._log, self._facts)
                    self._facts = []
                for record in self._records:
                    store._records.append((next(store._record_numbers), record))
                if self._files or self._values:
                    self._share()
        finally:
            store._lock.release()

    def _share(self) -> None:
        store = self._store
        for path, file in self._files.items():
            if file is None:
                store._files.pop(path, None)
            else:
                store._put(store._files, path, file)
        for key, value in self._values.items():
            store._put(store._values, key, value)

    def read(self, cursor: object | None) -> Page:
        log = self._log
        if cursor == log.cursor:
            return _NOTHING_NEW
        if isinstance(cursor, tuple) and cursor[0] == log.cursor[0] and cursor < log.cursor:
            return Page(log.facts[cursor[1] :], False)
        return Page(log.facts[:], True)

    @property
    def cursor(self) -> object:
        end = self._log.cursor
        return (end[0], end[1] + len(self._facts)) if self._facts else end

    def append(self, fact: Fact) -> None:
        self._facts.append(fact)

    def audit(self, record: Record) -> None:
        self._records.append(record)

    def at(self, paths: Iterable[str]) -> Mapping[str, LabelledFile]:
        stored = self._store._files
        return {path: file for path in paths if (file := self._files.get(path, stored.get(path)))}

    def under(self, folder: str) -> Mapping[str, LabelledFile]:
        prefix = folder.rstrip("/") + "/"
        return self.at(p for p in (*self._store._files, *self._files) if p.startswith(prefix))

    def label_file(self, path: str, file: LabelledFile | None) -> None:
        self._files[path] = file

    def recall(self, key: str) -> str | None:
        return self._values.get(key, self._store._values.get(key))

    def keep(self, key: str, value: str) -> None:
        self._values[key] = value


def _matches(query: Query, record: Record) -> bool:
    return (
        query.session_key in (None, record.session_key)
        and query.workspace in (None, record.workspace)
        and query.rule in (None, record.rule)
        and query.tool in (None, record.tool)
        and query.ask in (None, record.ask)
        and (not query.events or record.event in query.events)
        and (not query.outcomes or record.outcome in query.outcomes)
        and (query.since is None or record.timestamp >= query.since)
    )
