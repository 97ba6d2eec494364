"""SQLite, with one connection a process. It notices lost or damaged files, and starts afresh."""

import os
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from threading import RLock
from typing import Any, cast
from weakref import WeakSet

import apsw

from taintguard.core.errors import StoreError
from taintguard.runtime.stores import keys, schema
from taintguard.runtime.stores.database import WAIT_SECONDS, Row
from taintguard.runtime.stores.folder import Identity, StoreFiles
from taintguard.runtime.stores.gaps import Gaps
from taintguard.runtime.stores.upkeep import AFTER_A_LOSS

_WORDS = {
    "name": "TEXT NOT NULL",
    "bytes": "BLOB NOT NULL",
    "serial": "INTEGER",
    "clustered": "WITHOUT ROWID",
    "for_update": "",
    "next_number": "(SELECT max(place, coalesce((SELECT max(number) FROM audit), 0)) + 1"
    " FROM chains)",
}
_SETTINGS = """
    PRAGMA page_size = 2048; PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;
    PRAGMA wal_autocheckpoint = 4000; PRAGMA journal_size_limit = 16000000;
    PRAGMA secure_delete = ON; PRAGMA temp_store = MEMORY"""
_REPLACED = f"The store's database was replaced while it was in use. {AFTER_A_LOSS}"
_DAMAGE = (apsw.CorruptError, apsw.NotADBError)


class _UnusableError(Exception):
    """Says why a database must be set aside."""


class Sqlite:
    lanes = 1
    default_bytes = 1_000_000_000

    def __init__(self, path: Path, key: bytes | None, *, own_folder: bool = False) -> None:
        self.key = key or b""
        self._key_given = key is not None
        self._key_text = b""
        self._files = StoreFiles(path, own_folder=own_folder)
        self._lock = RLock()
        self._cursor: apsw.Cursor | None = None
        self._identity: Identity | None = None
        self._inode: int | None = None
        """Of the database that this process last used."""
        self._busy = False
        """A transaction or an opening is under way."""
        self._damaged = False
        self._check_files()
        self.gaps = Gaps(path)
        _OPEN.add(self)

    def begin(self, lock: str) -> None:
        self._lock.acquire()
        try:
            self.run("BEGIN IMMEDIATE")
        except BaseException:
            self._lock.release()
            raise
        self._busy = True

    def lock(self, name: str) -> None:
        """A transaction already excludes every other."""

    def run(self, statement: str, values: Sequence[object] = ()) -> list[Row]:
        with self._lock:
            if not self._busy:
                self._check_files()
            assert self._cursor
            try:
                return self._cursor.execute(_translate(statement), cast(Any, values)).fetchall()
            except apsw.Error as error:
                self._damaged |= isinstance(error, _DAMAGE)
                raise self._explain(error) from error

    def end(self, *, commit: bool) -> None:
        try:
            if commit:
                self.run("COMMIT")
        finally:
            try:
                if self._cursor and self._cursor.connection.in_transaction:
                    self.run("ROLLBACK")
            finally:
                self._busy = False
                self._lock.release()

    def scrub(self) -> None:
        self.run("PRAGMA wal_checkpoint(TRUNCATE)")

    def close(self) -> None:
        with self._lock:
            cursor, self._cursor, self._identity = self._cursor, None, None
            if cursor:
                # The last connection would copy its journal into a damaged file, and delete it.
                cursor.connection.config(apsw.SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, self._damaged)
                cursor.connection.close(force=True)

    def _check_files(self) -> None:
        if self._identity == self._files.identity() and not self._damaged:
            return
        self._busy, key = True, self.key
        try:
            with self._files.locked():
                self._reopen()
                self._identity = self._files.identity()
                if self._inode not in (None, self._identity.database):
                    self.run("UPDATE store SET loss = ? WHERE loss = ''", (_REPLACED,))
                self._inode = self._identity.database
        except (OSError, apsw.Error) as error:
            self.close()
            raise self._explain(error) from error
        except BaseException:
            self.close()
            raise
        finally:
            self._busy = False
        if key and key != self.key:  # The call under way was hashed with the old key.
            raise StoreError("The store was started afresh with a new key. Try again.")

    def _reopen(self) -> None:
        before, now = self._identity, self._files.identity()
        same_file = before is not None and before.database == now.database
        self._damaged = same_file and (self._damaged or now.journal is None)
        try:
            if self._damaged:
                raise _UnusableError("was damaged")
            self.close()
            self._open("The store's database was deleted, so it was started afresh.")
        except _UnusableError as why:
            self._damaged = True
            self.close()
            aside = self._files.set_aside()
            self._damaged = False
            self._open(f"The store {why}, so it was moved to {aside} and started afresh.")

    def _open(self, loss: str) -> None:
        files = self._files
        files.prepare()
        connection = apsw.Connection(str(files.database))
        self._cursor = connection.cursor()
        connection.set_busy_timeout(WAIT_SECONDS * 1000)
        try:
            tables = {name for (name,) in self.run("SELECT name FROM sqlite_schema")}
            if tables and not tables >= {"store", "chains"} and not files.marker.exists():
                raise self._not_a_store()
            self.run(_SETTINGS)
            if tables:
                self._join()
            else:
                used_before = self._inode is not None or files.marker.exists()
                self._create(f"{loss} {AFTER_A_LOSS}" if used_before else "")
        except StoreError as error:
            if not (self._damaged or isinstance(error.__cause__, apsw.SQLError)):
                raise
            if not (files.marker.exists() or files.key.exists()):
                raise self._not_a_store() from error
            raise _UnusableError("was damaged") from error
        if not files.marker.exists():
            files.marker.touch(0o600)

    def _create(self, loss: str) -> None:
        if not self._key_given:
            text = self._files.read_key()
            self._use_key(self._key_text or (text if keys.from_text(text) else keys.new_text()))
        self.run("BEGIN IMMEDIATE")
        schema.create(self, key_given=self._key_given, loss=loss)
        self.run("COMMIT")

    def _join(self) -> None:
        found = schema.stored_format(self)
        if not found:
            raise _UnusableError("was damaged")
        self._match_key(*self.run("SELECT key_check, key_given FROM store")[0])
        if found < len(schema.MIGRATIONS):
            try:
                self.run("BEGIN IMMEDIATE")
                schema.migrate(self)
                self.run("COMMIT")
            except StoreError as error:
                raise StoreError(f"The store was left in format {found}. {error}") from error

    def _match_key(self, check: str, made_with_given_key: bool) -> None:
        if self._key_given and keys.check_value(self.key) == check:
            return
        for text in () if self._key_given else (self._key_text, self._files.read_key()):
            if (key := keys.from_text(text)) and keys.check_value(key) == check:
                self._use_key(text)
                return
        if self._key_given or made_with_given_key:
            raise StoreError(
                f"The store {self._files.database} was made with another key. Set TAINTGUARD_KEY "
                "as it was then, or move the file away to start afresh."
            )
        raise _UnusableError(f"lost its key ({self._files.key})")

    def _use_key(self, text: bytes) -> None:
        """This also puts back a key file that was lost while this process held the key."""
        if self._files.read_key() != text:
            self._files.write_key(text)
        self._key_text, self.key = text, keys.from_text(text) or b""

    def _not_a_store(self) -> StoreError:
        return StoreError(
            f"{self._files.database} is not a TaintGuard store. Move it, or choose another path."
        )

    def _explain(self, error: Exception) -> StoreError:
        if isinstance(error, _DAMAGE):
            remedy = "Try again: the damaged file will be moved aside, and a fresh store started."
        elif isinstance(error, apsw.BusyError):
            remedy = "Another process is holding it: end that one, or run `taintguard stop`."
        elif isinstance(error, apsw.FullError):
            remedy = "Free some disk space, and try again."
        else:
            remedy = (
                "Check that its folder is writable and its disk has free space, "
                "or set TAINTGUARD_HOME to a folder that is."
            )
        cause = error.strerror if isinstance(error, OSError) else error
        return StoreError(f"The store {self._files.database} can't be used: {cause}. {remedy}")


@lru_cache(maxsize=512)
def _translate(statement: str) -> str:
    return statement.format_map(_WORDS)


_OPEN: WeakSet[Sqlite] = WeakSet()
_FORKING: list[Sqlite] = []


def _before_fork() -> None:
    """A connection must not cross a fork. Each side opens its own when it next needs one."""
    for database in list(_OPEN):
        database._lock.acquire()
        _FORKING.append(database)
        if not database._busy:
            with suppress(apsw.Error):
                database.close()


def _after_fork() -> None:
    while _FORKING:
        _FORKING.pop()._lock.release()


os.register_at_fork(before=_before_fork, after_in_parent=_after_fork, after_in_child=_after_fork)
