"""One session's transaction in SQL. Writes wait in memory, and go out just before the commit.

A log is a numbered row of facts for each transaction that had any. A row that is missing or can't
be read stands for `Lost`, so a tombstone is only a session whose one row is gone.
"""

import os
import time
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from taintguard.core.errors import StoreError
from taintguard.core.facts import Fact, Lost
from taintguard.core.record import Record
from taintguard.core.workspace import LabelledFile
from taintguard.runtime.stores import encoding, keys, schema
from taintguard.runtime.stores.base import Page
from taintguard.runtime.stores.chain import ROW_BYTES
from taintguard.runtime.stores.database import Row, ending
from taintguard.runtime.stores.encoding import MAX_COLUMN, column, exact, from_exact

if TYPE_CHECKING:
    from taintguard.runtime.stores.sql import SqlStore

_TOUCH_SECONDS = 60
"""A session's time of last use is this coarse, which saves most calls a write."""
_PATHS_AT_ONCE = 200
_NOTHING_NEW = Page((), False)


def random_id() -> int:
    return int.from_bytes(os.urandom(8)) >> 1


def session_lock(tenant: str, session_key: str) -> str:
    return f"session\n{tenant}\n{session_key}"


class SqlTransaction:
    def __init__(self, store: SqlStore, session_key: str) -> None:
        self._store = store
        self._run = store.database.run
        self._tenant = store.tenant
        self._session_key = column(session_key)
        self._facts: list[Fact] = []
        self._records: list[Record] = []
        self._files: dict[str, LabelledFile | None] = {}
        self._files_read: dict[str, LabelledFile | None] = {}
        self._values: dict[str, str] = {}
        self._new_stamp = 0
        self._lock = session_lock(self._tenant, self._session_key)
        self._has_gap = False

    def __enter__(self) -> SqlTransaction:
        database = self._store.database
        database.begin(self._lock)
        try:
            self._load()
        except BaseException:
            database.end(commit=False)
            raise
        if self._lock in database.gaps:
            self._has_gap = True
            self.append(Lost())
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        database = self._store.database
        if failure is not None:
            database.end(commit=False)
            return
        try:
            with ending(database):
                chain_length = self._write()
        except StoreError:
            if Lost() in self._facts:
                database.gaps.add(self._lock)
            raise
        if self._has_gap:
            database.gaps.remove(self._lock)
        if chain_length:
            self._store.upkeep.nudge(chain_length, len(self._records))

    def ends_at(self, cursor: object) -> bool:
        """This is one statement, so the transaction need not have begun."""
        self._load()
        return cursor == self._end and self._lock not in self._store.database.gaps

    def _load(self) -> None:
        found = self._run(
            """SELECT format, key_check, log, length, stamp, touched FROM store
                LEFT JOIN sessions ON tenant = ? AND session_key = ?""",
            (self._tenant, self._session_key),
        )
        stored_format, key_check, log, length, stamp, touched = found[0] if found else (0,) * 6
        if stored_format != len(schema.MIGRATIONS):
            raise schema.other_format(stored_format)
        if key_check != keys.check_value(self._store.database.key):
            raise schema.other_key()
        self._log: int | None = log
        self._end: tuple[int, int] = (length or 0, stamp or 0)
        self._touched: float = touched or 0.0

    def read(self, cursor: object | None) -> Page:
        page = self._stored_after(cursor)
        return page._replace(facts=[*page.facts, Lost()]) if self._has_gap else page

    def _stored_after(self, cursor: object | None) -> Page:
        if cursor == self._end:
            return _NOTHING_NEW
        if isinstance(cursor, tuple) and 0 < cursor[0] < self._end[0]:
            # The random stamp tells this log from one that was erased, restored or rolled back.
            rows = self._rows_from(cursor[0])
            if rows and rows[0][:2] == cursor:
                return Page(self._unpack(rows[1:], cursor[0]), False)
        return Page(self._unpack(self._rows_from(1), 0) if self._log else (), True)

    def _rows_from(self, place: int) -> list[Row]:
        return self._run(
            "SELECT place, stamp, body FROM facts WHERE log = ? AND place >= ? ORDER BY place",
            (self._log, place),
        )

    def _unpack(self, rows: list[Row], last: int) -> list[Fact]:
        facts: list[Fact] = []
        for place, _, body in rows:
            if place != last + 1:
                facts.append(Lost())
            facts += encoding.decode_facts(body)
            last = place
        return facts if last == self._end[0] else [*facts, Lost()]

    @property
    def cursor(self) -> object:
        return (self._end[0] + 1, self._new_stamp) if self._facts else self._end

    def append(self, fact: Fact) -> None:
        self._new_stamp = self._new_stamp or random_id()
        self._facts.append(fact)

    def audit(self, record: Record) -> None:
        self._records.append(record)

    def at(self, paths: Iterable[str]) -> Mapping[str, LabelledFile]:
        wanted = list(paths)
        if unread := [path for path in wanted if path not in self._files_read]:
            self._files_read |= dict.fromkeys(unread) | self._stored_at(unread)
        read = self._files_read
        return {path: file for path in wanted if (file := self._files.get(path, read[path]))}

    def under(self, folder: str) -> Mapping[str, LabelledFile]:
        prefix = folder.rstrip("/") + "/"
        start = column(prefix)[:MAX_COLUMN]
        stored = self._stored("name >= ? AND name < ?", [start, start + "\x7f"])
        self._files_read = {**stored, **self._files_read}
        return self.at(path for path in (*stored, *self._files) if path.startswith(prefix))

    def _stored_at(self, paths: list[str]) -> dict[str, LabelledFile]:
        found = {}
        for start in range(0, len(paths), _PATHS_AT_ONCE):
            names = [column(path) for path in paths[start : start + _PATHS_AT_ONCE]]
            found.update(self._stored(f"name IN ({','.join('?' * len(names))})", names))
        return found

    def _stored(self, condition: str, values: list[str]) -> dict[str, LabelledFile]:
        rows = self._run(
            f"SELECT path, body FROM files WHERE tenant = ? AND {condition}",
            (self._tenant, *values),
        )
        return {from_exact(path): encoding.decode_file(body) for path, body in rows}

    def label_file(self, path: str, file: LabelledFile | None) -> None:
        self._files[path] = file

    def recall(self, key: str) -> str | None:
        if key in self._values:
            return self._values[key]
        rows = self._run(
            "SELECT body FROM shared WHERE tenant = ? AND name = ?", (self._tenant, column(key))
        )
        return from_exact(rows[0][0]) if rows else None

    def keep(self, key: str, value: str) -> None:
        self._values[key] = value

    def _write(self) -> int:
        now = time.time()
        growth = self._write_facts() if self._facts else 0
        if self._log and now - self._touched > _TOUCH_SECONDS and (growth or self._records):
            self._run(
                "UPDATE sessions SET touched = ? WHERE tenant = ? AND session_key = ?",
                (now, self._tenant, self._session_key),
            )
        if self._files or self._values:
            self._store.database.lock(f"shared\n{self._tenant}")
            self._write_files(now)
            self._write_values(now)
        if not (growth or self._records):
            return 0
        chains = self._store.chains
        return chains.extend(chains.lane_of(self._session_key), self._tenant, self._records, growth)

    def _write_facts(self) -> int:
        body = encoding.encode_facts(self._facts)
        size, place, stamp = len(body) + ROW_BYTES, self._end[0] + 1, self._new_stamp
        log, session = self._log or random_id(), (self._tenant, self._session_key)
        self._run("INSERT INTO facts VALUES (?, ?, ?, ?)", (log, place, stamp, body))
        if self._log:
            self._run(
                """UPDATE sessions SET length = ?, stamp = ?, size = size + ?
                    WHERE tenant = ? AND session_key = ?""",
                (place, stamp, size, *session),
            )
        else:
            self._run(
                "INSERT INTO sessions VALUES (?, ?, ?, ?, ?, ?, ?)",
                (*session, log, place, stamp, size, time.time()),
            )
        return size

    def _write_files(self, now: float) -> None:
        read = [path for path in self._files if path in self._files_read]
        for path, theirs in self._stored_at(read).items():
            if theirs != self._files_read[path]:
                self._files[path] = _merged(self._files[path], theirs)
        for path, file in self._files.items():
            name = (self._tenant, column(path))
            self._run("DELETE FROM files WHERE tenant = ? AND name = ?", name)
            if file:
                self._run(
                    "INSERT INTO files VALUES (?, ?, ?, ?, ?)",
                    (*name, exact(path), encoding.encode(file), now),
                )

    def _write_values(self, now: float) -> None:
        for key, value in self._values.items():
            self._run(
                """INSERT INTO shared VALUES (?, ?, ?, ?) ON CONFLICT (tenant, name)
                    DO UPDATE SET body = excluded.body, touched = excluded.touched""",
                (self._tenant, column(key), exact(value), now),
            )


def _merged(ours: LabelledFile | None, theirs: LabelledFile) -> LabelledFile:
    """Another session labelled the file meanwhile. Either write may land last, so keep both."""
    if ours is None:
        return theirs
    return replace(
        ours,
        marks=ours.marks | theirs.marks,
        effects=tuple(dict.fromkeys(ours.effects + theirs.effects)),
        download=ours.download or theirs.download,
        decoded=ours.decoded or theirs.decoded,
        steered_by=ours.steered_by or theirs.steered_by,
        authored=ours.authored or theirs.authored,
        on_disk=ours.on_disk and theirs.on_disk,
    )
