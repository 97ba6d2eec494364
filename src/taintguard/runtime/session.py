"""One session in this process, and one event's turn with it."""

import threading
import time
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from types import TracebackType
from typing import Self

from taintguard.analysis.analyser import READERS
from taintguard.analysis.context import Context
from taintguard.analysis.machine import Machine
from taintguard.analysis.provenance import Provenance
from taintguard.core import facts
from taintguard.core.effects import Effect
from taintguard.core.hashing import Hasher
from taintguard.core.immutable import immutable
from taintguard.core.labels import UNTRUSTED, Mark
from taintguard.core.policy import Policy
from taintguard.core.record import Record
from taintguard.core.state import State
from taintguard.runtime.stores.base import Store, Transaction

_HOLD_SECONDS = 0.005
_REST_SECONDS = 0.0002
_UNKNOWN_PAST = Mark(UNTRUSTED, "a session whose history is not known")


class SessionKey(str):
    """A session as the audit names it. An event takes this in place of the host's id."""

    __slots__ = ()


@immutable
class Analysis:
    """What a call does, kept from its attempt until its result."""

    effects: tuple[Effect, ...]
    context: Context
    marks: frozenset[Mark]
    """The labels of its output."""


class Session:
    """A cache of the fold over a session's log. Any process can make it again."""

    __slots__ = ("attempts", "cursor", "hasher", "key", "lock", "provenance", "state")

    def __init__(self, key: SessionKey, hasher: Hasher) -> None:
        self.key = key
        self.hasher = hasher
        self.lock = threading.Lock()
        self.attempts: dict[str, Analysis] = {}
        self.forget()

    def forget(self) -> None:
        self.cursor: object | None = None
        self.state = State()
        self.provenance = Provenance(self.hasher)

    def apply(self, fact: facts.Fact) -> None:
        if isinstance(fact, facts.Seen | facts.Cleared):
            self.provenance.apply(fact)
        self.state.apply(fact)


class Turn:
    """The session, caught up and held. What is appended is kept only if the whole turn is."""

    __slots__ = ("_open", "_since", "_store", "machine", "now", "policy", "session", "transaction")
    _open: AbstractContextManager[Transaction] | None
    policy: Policy
    transaction: Transaction

    def __init__(self, store: Store, session: Session, machine: Machine, now: float) -> None:
        self._store = store
        self.session = session
        self.machine = machine
        self.now = now

    def __enter__(self) -> Self:
        session = self.session
        self._open = self._store.transaction(session.key)
        self.transaction = self._open.__enter__()
        self._since = time.monotonic()
        try:
            page = self.transaction.read(session.cursor)
            if page.restart and session.cursor is not None:
                session.forget()
            for fact in page.facts:
                session.apply(fact)
        except BaseException as error:
            self.__exit__(type(error), error, error.__traceback__)
            raise
        return self

    def __exit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        traceback: TracebackType | None,
    ) -> None:
        opened, self._open = self._open, None
        if opened is None:
            return
        kept = False
        try:
            cursor = None if error else self.transaction.cursor
            opened.__exit__(kind, error, traceback)
            self.session.cursor, kept = cursor, error is None
        finally:
            if not kept:
                self.session.forget()

    def aside[T](self, work: Callable[[], T]) -> T:
        """Do long work with the store released, so that other sessions need not wait for it."""
        self.__exit__(None, None, None)
        done = work()
        self.__enter__()
        return done

    def give_way(self) -> None:
        """Between the steps of long work, let other sessions have the store now and then."""
        if time.monotonic() - self._since > _HOLD_SECONDS:
            self.aside(lambda: time.sleep(_REST_SECONDS))

    @property
    def state(self) -> State:
        return self.session.state

    def append(self, fact: facts.Fact) -> None:
        self.transaction.append(fact)
        self.session.apply(fact)

    def extend(self, new: Iterable[facts.Fact]) -> None:
        for fact in new:
            self.append(fact)

    def label(self, marks: Iterable[Mark]) -> None:
        for mark in sorted(marks):
            if self.state.latest(mark.label) != mark:
                self.append(facts.Labelled(mark))

    def is_news(self, topic: str) -> bool:
        """True only the first time, so that the user hears each thing once."""
        if topic in self.state.told:
            return False
        self.append(facts.Told(topic))
        return True

    def record(self, event: str) -> Record:
        state = self.session.state
        labels = ("*",) if state.lost else tuple(state.labels)
        return Record(self.now, str(self.session.key), event, state.workspace.root, labels=labels)

    def context(self, cwd: str) -> Context:
        state = self.session.state
        return Context(
            self.policy,
            state.workspace,
            self.machine,
            self.transaction,
            READERS,
            self.session.hasher,
            state.notes,
            state.latest(UNTRUSTED) or (_UNKNOWN_PAST if state.lost else None),
            self.session.provenance.secrets_in,
            cwd or state.workspace.root,
        )
