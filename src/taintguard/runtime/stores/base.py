"""What every store does."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from taintguard.core.errors import StoreError
from taintguard.core.facts import Fact
from taintguard.core.record import Record
from taintguard.core.workspace import LabelledFile


class StaleStoreError(StoreError):
    """The store's key or format changed under this process. Opening it afresh is the cure."""


class Page(NamedTuple):
    facts: Sequence[Fact]
    restart: bool
    """The log is not the one that the cursor came from, so these facts begin it."""


@dataclass(frozen=True, slots=True)
class Query:
    session_key: str | None = None
    workspace: str | None = None
    events: tuple[str, ...] = ()
    outcomes: tuple[str, ...] = ()
    rule: str | None = None
    tool: str | None = None
    ask: str | None = None
    since: float | None = None
    after: int = 0
    """Only records with a higher number than this."""
    last: int | None = None
    """Only so many of the newest."""


class Transaction(Protocol):
    """One session, held against every other thread and process. All of it is kept, or none."""

    def read(self, cursor: object | None) -> Page:
        """The facts after a cursor. This comes first in every transaction."""

    @property
    def cursor(self) -> object:
        """The end of the log, with what this transaction has appended."""

    def append(self, fact: Fact) -> None: ...

    def audit(self, record: Record) -> None: ...

    def at(self, paths: Iterable[str]) -> Mapping[str, LabelledFile]: ...

    def under(self, folder: str) -> Mapping[str, LabelledFile]: ...

    def label_file(self, path: str, file: LabelledFile | None) -> None: ...

    def recall(self, key: str) -> str | None:
        """A small value that all sessions share, such as the hash of a tool's description."""

    def keep(self, key: str, value: str) -> None: ...


class Store(Protocol):
    @property
    def key(self) -> bytes:
        """The key of every hash in it."""

    @property
    def intact(self) -> bool:
        """False once it may have forgotten a session without a trace."""

    @property
    def notices(self) -> tuple[str, ...]:
        """Why it is not intact, and how to recover."""

    def transaction(self, session_key: str) -> AbstractContextManager[Transaction]:
        """Raises `StoreError`, with the way to recover, if nothing can be kept."""

    def ends_at(self, session_key: str, cursor: object) -> bool:
        """Whether nothing has happened to a session's log since a cursor. This holds nothing."""

    def records(self, query: Query) -> Iterator[tuple[int, Record]]:
        """The audit, oldest first, each record with its number."""

    def erase_session(self, session_key: str) -> bool:
        """Remove a session's log and records, and say if it had any. It then reads as `Lost`."""

    def close(self) -> None: ...
