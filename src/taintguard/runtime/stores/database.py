"""What the SQL store needs of a database. Statements are written once, with `?` and `{words}`."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from typing import Any, Protocol

from taintguard.runtime.stores.gaps import Gaps

type Row = tuple[Any, ...]

WAIT_SECONDS = 10
"""How long a call waits for a lock before it is refused."""


class Database(Protocol):
    """A transaction belongs to the thread that began it. Every failure is a `StoreError`."""

    key: bytes
    lanes: int
    """How many chains the audit has, and so how many sessions can commit at once."""
    default_bytes: int
    gaps: Gaps

    def begin(self, lock: str) -> None:
        """Start a transaction that excludes every other that names this lock."""

    def lock(self, name: str) -> None:
        """Hold a further lock until the transaction ends."""

    def run(self, statement: str, values: Sequence[object] = ()) -> list[Row]:
        """Run a statement in this thread's transaction, or alone if there is none."""

    def end(self, *, commit: bool) -> None: ...

    def scrub(self) -> None:
        """Remove what copies of deleted rows it can."""

    def close(self) -> None: ...


def holding(database: Database, lock: str) -> AbstractContextManager[None]:
    database.begin(lock)
    return ending(database)


@contextmanager
def ending(database: Database) -> Iterator[None]:
    """Commit the transaction under way, unless the block fails."""
    try:
        yield
    except BaseException:
        database.end(commit=False)
        raise
    database.end(commit=True)
