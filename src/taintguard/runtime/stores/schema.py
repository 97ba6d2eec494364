"""The stored format. A change to it is a new entry in `MIGRATIONS`; old entries never change."""

from taintguard.runtime.stores import chain, keys
from taintguard.runtime.stores.base import StaleStoreError
from taintguard.runtime.stores.database import Database

MIGRATIONS: list[tuple[str, ...]] = [
    (
        """CREATE TABLE store (
            format INTEGER NOT NULL, key_check TEXT NOT NULL, key_given INTEGER NOT NULL,
            loss TEXT NOT NULL)""",
        """CREATE TABLE sessions (
            tenant {name}, session_key {name}, log BIGINT NOT NULL, length BIGINT NOT NULL,
            stamp BIGINT NOT NULL, size BIGINT NOT NULL, touched DOUBLE PRECISION NOT NULL,
            PRIMARY KEY (tenant, session_key)) {clustered}""",
        "CREATE INDEX sessions_by_age ON sessions (touched) WHERE size > 0",
        """CREATE TABLE facts (
            log BIGINT NOT NULL, place BIGINT NOT NULL, stamp BIGINT NOT NULL, body {bytes},
            PRIMARY KEY (log, place))""",
        """CREATE TABLE files (
            tenant {name}, name {name}, path {bytes}, body {bytes},
            touched DOUBLE PRECISION NOT NULL, PRIMARY KEY (tenant, name))""",
        """CREATE TABLE shared (
            tenant {name}, name {name}, body {bytes}, touched DOUBLE PRECISION NOT NULL,
            PRIMARY KEY (tenant, name))""",
        """CREATE TABLE chains (
            lane INTEGER PRIMARY KEY, place BIGINT NOT NULL, link {bytes},
            floor_place BIGINT NOT NULL, floor_seal {bytes}, floor_proof {bytes},
            audit_size BIGINT NOT NULL, log_size BIGINT NOT NULL)""",
        """CREATE TABLE audit (
            number {serial} PRIMARY KEY, lane INTEGER NOT NULL, place BIGINT NOT NULL,
            seal {bytes}, tenant TEXT, moment DOUBLE PRECISION NOT NULL, session_key {name},
            event {name}, workspace {name}, tool {name}, outcome {name}, rule {name}, ask {name},
            body {bytes})""",
        "CREATE INDEX audit_by_session ON audit (session_key, number)",
        "CREATE INDEX audit_by_moment ON audit (moment)",
        "CREATE INDEX audit_stops ON audit (number) WHERE outcome <> 'pass'",
        "CREATE INDEX audit_by_rule ON audit (rule, number) WHERE rule <> ''",
        "CREATE INDEX audit_by_ask ON audit (ask, number) WHERE ask <> ''",
    )
]


def create(database: Database, *, key_given: bool, loss: str = "") -> None:
    """Set up an empty database, inside the caller's transaction."""
    for statement in MIGRATIONS[0]:
        database.run(statement)
    database.run(
        "INSERT INTO store VALUES (1, ?, ?, ?)",
        (keys.check_value(database.key), int(key_given), loss),
    )
    chain.Chains(database).create()
    migrate(database)


def migrate(database: Database) -> None:
    """Bring the format up to date, inside the caller's transaction."""
    found = stored_format(database)
    for number, statements in enumerate(MIGRATIONS[found:], found + 1):
        for statement in statements:
            database.run(statement)
        database.run("UPDATE store SET format = ?", (number,))


def stored_format(database: Database) -> int:
    found: int = database.run("SELECT coalesce(max(format), 0) FROM store")[0][0]
    if found > len(MIGRATIONS):
        raise other_format(found)
    return found


def other_format(found: int) -> StaleStoreError:
    return StaleStoreError(
        f"The store has format {found}, and this TaintGuard reads format {len(MIGRATIONS)}. "
        "Upgrade TaintGuard, then run `taintguard stop` or restart the program that uses it."
    )


def other_key() -> StaleStoreError:
    return StaleStoreError(
        "The store's key changed while this process ran. "
        "Run `taintguard stop`, or restart the program that uses it."
    )
