"""Where sessions and the audit are kept: in memory, in SQLite or in PostgreSQL."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

from taintguard import places
from taintguard.core.errors import StoreError
from taintguard.runtime.stores import keys
from taintguard.runtime.stores.base import Query, StaleStoreError, Store
from taintguard.runtime.stores.memory import MemoryStore

if TYPE_CHECKING:
    from taintguard.runtime.stores.database import Database
    from taintguard.runtime.stores.sql import SqlStore

__all__ = ["MemoryStore", "Query", "StaleStoreError", "Store", "open_sql_store", "open_store"]

_MEMORY = "memory:"
_SQLITE = "sqlite:///"


def open_store(
    url: str | None = None, *, tenant: str = "", key: bytes | str | None = None
) -> Store:
    """Open the store at `url`, else at `TAINTGUARD_STORE`, else in the state folder."""
    if _chosen(url) == _MEMORY:
        given = keys.given(key)
        return MemoryStore(key=given and keys.for_tenant(given, tenant))
    return open_sql_store(url, tenant=tenant, key=key)


def open_sql_store(
    url: str | None = None, *, tenant: str = "", key: bytes | str | None = None
) -> SqlStore:
    """Open a lasting store, which can also be pruned and verified."""
    from taintguard.runtime.stores.retention import Retention
    from taintguard.runtime.stores.sql import SqlStore

    retention = Retention.from_environment()
    return SqlStore(_database(_chosen(url), keys.given(key)), tenant, retention)


def _chosen(url: str | None) -> str:
    return (url or os.environ.get("TAINTGUARD_STORE", "")).strip()


def _database(url: str, key: bytes | None) -> Database:
    if url.startswith(("postgresql://", "postgres://")):
        try:
            from taintguard.runtime.stores.postgres import Postgres
        except ImportError as error:
            raise StoreError(
                "A PostgreSQL store needs psycopg. Install TaintGuard with its `postgres` extra."
            ) from error
        return Postgres(url, key)

    from taintguard.runtime.stores.sqlite import Sqlite

    if not url:
        return Sqlite(Path(places.state_folder(), "store.db"), key, own_folder=True)
    if url.startswith(_SQLITE) and (path := url.removeprefix(_SQLITE).lstrip("/")):
        return Sqlite(Path("/", path), key)
    if url == _MEMORY:
        raise StoreError("A `memory:` store lives only inside the program that opened it.")
    # The URL is not repeated, since it may hold a password.
    raise StoreError(
        "The store's URL must be `memory:`, `sqlite:///absolute/path.db` or `postgresql://...`. "
        "Check TAINTGUARD_STORE."
    )
