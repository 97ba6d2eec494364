"""Dry runs through the real monitor, on a store that nobody else sees."""

from collections.abc import Iterable
from itertools import count

from taintguard.core.decision import Decision
from taintguard.core.events import Attempt, Call, Content, Result, Start
from taintguard.core.labels import UNTRUSTED, Mark
from taintguard.core.policy import Policy
from taintguard.runtime.machine import RealMachine
from taintguard.runtime.monitor import Monitor
from taintguard.runtime.stores import MemoryStore

_STRANGER = Mark(UNTRUSTED, "a stranger's page")


class Rehearsal:
    def __init__(self, policy: Policy, root: str) -> None:
        self.policy = policy
        self.root = root
        self._monitor = Monitor(MemoryStore(), policy, RealMachine())
        self._numbers = count()
        self._hijacked: dict[frozenset[Mark], str] = {}
        self.remotes = self._monitor.state(self._start()).workspace.remotes.values()

    def decide(self, call: Call, marks: Iterable[Mark] = ()) -> Decision:
        """What a call gets once the session has read a stranger's text, and content so marked."""
        held = frozenset([_STRANGER, *marks])
        if held not in self._hijacked:
            self._hijacked[held] = session = self._start()
            self._monitor.handle(Content(session, "", tuple(sorted(held))))
        return self._monitor.handle(Attempt(self._hijacked[held], call, dry_run=True))

    def marks_from(self, call: Call) -> frozenset[Mark]:
        """The labels that a call and its result would bring."""
        session = self._start()
        attempt = self._monitor.handle(Attempt(session, call)).record
        result = self._monitor.handle(Result(session, call, ""))
        return frozenset([*(attempt.marks if attempt else ()), *result.marks])

    def _start(self) -> str:
        session = str(next(self._numbers))
        self._monitor.handle(Start(session, self.root))
        return session
