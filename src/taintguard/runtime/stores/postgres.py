"""PostgreSQL, pooled. Each session has its own advisory lock, so sessions run side by side."""

import os
import threading
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from hashlib import blake2b

import psycopg
from psycopg.conninfo import conninfo_to_dict
from psycopg_pool import ConnectionPool

from taintguard.core.errors import StoreError
from taintguard.runtime.stores import keys, schema
from taintguard.runtime.stores.database import WAIT_SECONDS, Row, holding
from taintguard.runtime.stores.gaps import Gaps

POOL_SIZE = 8
CONNECT_SECONDS = 3

_WORDS = {
    "name": 'TEXT COLLATE "C" NOT NULL',
    "bytes": "BYTEA NOT NULL",
    "serial": "BIGSERIAL",
    "clustered": "",
    "for_update": "FOR UPDATE",
    "next_number": "DEFAULT",
}
_CONNECTION_DEFAULTS = {
    "application_name": "taintguard",
    "connect_timeout": CONNECT_SECONDS,
    "tcp_user_timeout": WAIT_SECONDS * 1000,
    "keepalives_idle": WAIT_SECONDS,
    "keepalives_interval": 1,
}
_SETTINGS = f"""
    SET search_path = taintguard; SET lock_timeout = '{WAIT_SECONDS}s';
    SET idle_in_transaction_session_timeout = '60s'"""

_Connection = psycopg.Connection[Row]


class _Held(threading.local):
    connection: _Connection | None = None


class Postgres:
    lanes = 64
    default_bytes = 200_000_000_000

    def __init__(self, url: str, key: bytes | None) -> None:
        if key is None:
            raise StoreError(
                "A PostgreSQL store needs the same key on every worker, in TAINTGUARD_KEY or in "
                f"the file that TAINTGUARD_KEY_FILE names. {keys.HOW_TO_MAKE}"
            )
        try:
            self._options = {**_CONNECTION_DEFAULTS, **conninfo_to_dict(url), "autocommit": True}
        except psycopg.Error:
            # libpq's message may quote the password.
            raise StoreError(
                "The PostgreSQL URL can't be read. Write postgresql://user@host/database, "
                "with any special characters percent-encoded."
            ) from None
        self.key = key
        self.gaps = Gaps()
        self._held = _Held()
        self._pools: dict[int, ConnectionPool[_Connection]] = {}
        """By process id, since a forked worker must leave its parent's connections alone."""
        self._pooling = threading.Lock()
        try:
            # A pool would hide why it can't connect.
            psycopg.connect("", **self._options).close()  # type: ignore[arg-type]
            with holding(self, "schema"):
                self._join()
        except BaseException as error:
            self.close()
            if isinstance(error, psycopg.Error):
                raise _explain(error) from error
            raise

    def _join(self) -> None:
        [(has_schema, has_store)] = self.run(
            "SELECT to_regnamespace('taintguard'), to_regclass('taintguard.store')"
        )
        if not has_schema:
            self.run("CREATE SCHEMA taintguard")
        if not has_store:
            schema.create(self, key_given=True)
        schema.stored_format(self)
        if self.run("SELECT key_check FROM store") != [(keys.check_value(self.key),)]:
            raise StoreError(
                "The PostgreSQL store was made with another key. Give this worker the same "
                "TAINTGUARD_KEY as the others."
            )
        schema.migrate(self)

    def begin(self, lock: str) -> None:
        if self._held.connection:
            raise StoreError("A transaction can't begin inside another.")
        # Each statement must see what the lock's last holder committed.
        self._held.connection = self._lease(
            "BEGIN ISOLATION LEVEL READ COMMITTED; "
            f"SELECT pg_advisory_xact_lock({_lock_number(lock)})"
        )

    def lock(self, name: str) -> None:
        self.run("SELECT 1 FROM pg_advisory_xact_lock(?)", (_lock_number(name),))

    def run(self, statement: str, values: Sequence[object] = ()) -> list[Row]:
        held = self._held.connection
        connection = held or self._lease("")
        try:
            cursor = connection.execute(_translate(statement), values, binary=True)
            return cursor.fetchall() if cursor.rownumber is not None else []
        except psycopg.Error as error:
            raise _explain(error) from error
        finally:
            if not held:
                self._pool().putconn(connection)

    def end(self, *, commit: bool) -> None:
        connection, self._held.connection = self._held.connection, None
        assert connection
        try:
            if commit and connection.execute(b"COMMIT", prepare=False).statusmessage != "COMMIT":
                raise StoreError("PostgreSQL rolled the transaction back. Try again.")
        except psycopg.Error as error:
            raise _explain(error) from error
        finally:
            self._release(connection)

    def scrub(self) -> None:
        """Autovacuum does this."""

    def close(self) -> None:
        if pool := self._pools.pop(os.getpid(), None):
            pool.close()

    def _lease(self, first: str) -> _Connection:
        """A connection that has run a first statement. A restart breaks all that are pooled."""
        broken = 0
        while True:
            try:
                connection = self._pool().getconn()
            except psycopg.Error as error:
                raise _explain(error) from error
            try:
                connection.execute(first.encode(), prepare=False)
            except BaseException as error:
                broken += 1
                retry = connection.broken and broken <= POOL_SIZE
                self._release(connection)
                if not isinstance(error, psycopg.Error):
                    raise
                if not retry:
                    raise _explain(error) from error
            else:
                return connection

    def _release(self, connection: _Connection) -> None:
        with suppress(psycopg.Error):
            connection.rollback()
        self._pool().putconn(connection)

    def _pool(self) -> ConnectionPool[_Connection]:
        if (process := os.getpid()) not in self._pools:
            with self._pooling:
                if process not in self._pools:
                    self._pools[process] = ConnectionPool(
                        kwargs=self._options,
                        min_size=1,
                        max_size=POOL_SIZE,
                        configure=_configure,
                        timeout=CONNECT_SECONDS,
                        reconnect_timeout=CONNECT_SECONDS / 2,
                        open=True,
                    )
        return self._pools[process]


def _configure(connection: _Connection) -> None:
    connection.execute(_SETTINGS.encode())


def _lock_number(name: str) -> int:
    return int.from_bytes(blake2b(name.encode(), digest_size=8).digest()) >> 1


@lru_cache(maxsize=512)
def _translate(statement: str) -> bytes:
    return statement.format_map(_WORDS).replace("?", "%s").encode()


def _explain(error: psycopg.Error) -> StoreError:
    cause = str(error).partition("\n")[0].rstrip(".")
    return StoreError(
        f"The PostgreSQL store can't be used: {cause}. Check the server and the store's URL; "
        "calls are refused until it answers, and then go on by themselves."
    )
