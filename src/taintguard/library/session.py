"""One conversation: it tells the monitor what happens, and gives back what that decides."""

import logging
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import wraps
from typing import TYPE_CHECKING, Any, Self

from taintguard.core import decision as core
from taintguard.core.errors import InputError
from taintguard.core.events import Attempt, Call, Prompt, Result, Scope
from taintguard.core.labels import UNTRUSTED, Mark
from taintguard.core.policy import Outcome
from taintguard.core.record import Record
from taintguard.library import current, policies, results, translation
from taintguard.library.audit import AuditEvent, Trail, entry_of, event_of
from taintguard.library.decision import Decision
from taintguard.library.keeping import Lease
from taintguard.library.session_ledger import SessionLedger
from taintguard.library.strings import spans_of
from taintguard.library.threads import in_thread
from taintguard.runtime.monitor import Monitor

if TYPE_CHECKING:
    from taintguard.library.guard import Guard

type Arguments = Mapping[str, Any]

_log = logging.getLogger("taintguard")


class Session:
    """Made by `Guard.session` and `Guard.resume`. Threads and tasks may share one."""

    def __init__(
        self,
        guard: Guard,
        monitor: Monitor,
        lease: Lease,
        *,
        context: Arguments | None = None,
        allowed_tools: Iterable[str] | None = None,
        forbidden_tools: Iterable[str] | None = None,
    ) -> None:
        self.guard = guard
        self.session_id = lease.session_id
        self.context = dict(context or {})
        self.allowed_tools = None if allowed_tools is None else _names(allowed_tools)
        self.forbidden_tools = _names(forbidden_tools or ())
        self.ledger = SessionLedger(
            monitor, self.session_id, min_match_chars=guard.min_match_chars, ngram_k=guard.ngram_k
        )
        self._monitor = monitor
        self._lease = lease
        self._trail = Trail()
        self._guests: dict[Guard, Session] = {}

    def __enter__(self) -> Self:
        current.enter(self)
        return self

    def __exit__(self, *_: object) -> None:
        current.leave(self)

    async def __aenter__(self) -> Self:
        return self.__enter__()

    async def __aexit__(self, *_: object) -> None:
        self.__exit__()

    def check(self, tool: str, args: Arguments | None = None) -> Decision:
        """Decide on a call. This never raises: whatever goes wrong blocks the call."""
        if args is None:
            args = {}
        if not (isinstance(tool, str) and isinstance(args, (dict, Mapping))):
            return self._audited(translation.malformed(tool))
        try:
            args = dict(args)
            decided = self._monitor.handle(self._attempt(tool, args))
        except Exception as error:
            return self._audited(_failure(tool, error))
        return self.report(tool, args, decided)

    def would_ask(self, tool: str, args: Arguments) -> bool:
        """Whether `check` would escalate. This uses up nothing, and is not audited."""
        decided = self._monitor.handle(self._attempt(tool, args, dry_run=True))
        return decided.outcome is Outcome.ASK

    def report(self, tool: str, args: dict[str, Any], decided: core.Decision) -> Decision:
        """Audit what the monitor decided of a call, and put it in the library's words."""
        decision = translation.translate(tool, args, decided, self.guard.policy)
        if decided.ask:
            self._lease.resumable = True
            ask = translation.ask_for(self._monitor, self.session_id, decided.ask)
            decision = replace(decision, ask=ask)
        return self._audited(decision, decided.record)

    def observe(
        self, tool: str, args: Arguments | None, result: object, *, failed: bool = False
    ) -> Any:
        """Take in a call's result or exception, and return what the model should be shown.

        It is untrusted unless its tool's policy has `labels`. A failure vouches for nothing.
        """
        guard = self.guard
        call = Call(tool, args if isinstance(args, Mapping) else {}, "", guard.workspace)
        marks = (Mark(UNTRUSTED, tool),) if policies.lacks_labels(guard.policy, call) else ()
        succeeded = not (failed or isinstance(result, BaseException))
        try:
            taken = self._monitor.handle(Result(self.session_id, call, result, succeeded, marks))
        except InputError as error:
            _log.warning("A result could not be read, so its session holds every label: %s", error)
            return results.shown(result, (), guard.max_result_chars, fence=guard.fence_results)
        fence = guard.fence_results and any(mark.label == UNTRUSTED for mark in taken.marks)
        return results.shown(result, taken.masks, guard.max_result_chars, fence=fence)

    def hear(self, prompt: str) -> None:
        """Take in what the user typed, which vouches for what it names.

        A prompt with a tainted part is attached instead, and vouches for nothing.
        """
        if not isinstance(prompt, str):
            raise InputError("A prompt must be text. Pass only what the user typed.")
        if not self.attach(prompt):
            self._monitor.handle(Prompt(self.session_id, prompt))

    def taint(self, text: object, *, source: str, label: str = UNTRUSTED) -> None:
        """Take in a stranger's text that reaches the model by some way other than a tool."""
        self.ledger.add(text, source=source, label=label)

    def attach(self, text: object) -> int:
        """Take in the spans of a `TaintedStr`, or of a list of messages. Returns their number."""
        return self.ledger.add_spans(spans_of(text))

    def vouch(self, value: object) -> None:
        """Stand behind a value, or each in a list: it may be a destination, and is never traced."""
        self.ledger.trust(value)

    trust = vouch

    async def acheck(self, tool: str, args: Arguments | None = None) -> Decision:
        if self.guard.is_in_memory:
            return self.check(tool, args)
        return await in_thread(self.check, tool, args)

    async def aobserve(
        self, tool: str, args: Arguments | None, result: object, *, failed: bool = False
    ) -> Any:
        return await in_thread(self.observe, tool, args, result, failed=failed)

    async def ahear(self, prompt: str) -> None:
        await in_thread(self.hear, prompt)

    async def ataint(self, text: object, *, source: str, label: str = UNTRUSTED) -> None:
        await in_thread(self.taint, text, source=source, label=label)

    async def avouch(self, value: object) -> None:
        await in_thread(self.vouch, value)

    def bind[**P, T](self, fn: Callable[P, T]) -> Callable[P, T]:
        """A function that runs `fn` inside this session, in whichever thread calls it."""

        @wraps(fn)
        def bound(*args: P.args, **kwargs: P.kwargs) -> T:
            with self:
                return fn(*args, **kwargs)

        return bound

    def judged_by(self, guard: Guard) -> Session:
        """This very conversation, with all that it has seen, under another guard's policy."""
        if guard not in self._guests:
            monitor = Monitor(self._monitor.store, lambda root: guard.policy, self._monitor.machine)
            self._guests.setdefault(guard, Session(guard, monitor, self._lease))
        guest = self._guests[guard]
        guest.context, guest._trail = self.context, self._trail
        guest.allowed_tools, guest.forbidden_tools = self.allowed_tools, self.forbidden_tools
        return guest

    @property
    def labels(self) -> frozenset[str]:
        """The labels that it holds. `*` is all of them, where its history is not known."""
        state = self._monitor.state(self.session_id)
        return frozenset("*" if state.lost else state.labels)

    @property
    def audit(self) -> list[AuditEvent]:
        """The newest checks that were made through this object."""
        return self._trail.events(self.session_id)

    @property
    def calls(self) -> dict[str, int]:
        """How often each tool was allowed: here or, for one with a budget, on any worker."""
        return dict(self._trail.calls | self._monitor.state(self.session_id).calls)

    @property
    def stats(self) -> dict[str, int]:
        """What enforce mode did or would have done, and how much of it observe mode suppressed."""
        return dict(self._trail.stats)

    def _attempt(self, tool: str, args: Arguments, *, dry_run: bool = False) -> Attempt:
        call = Call(tool, args, "", self.guard.workspace)
        is_scoped = self.context or self.forbidden_tools or self.allowed_tools is not None
        scope = Scope(self.allowed_tools, self.forbidden_tools, self.context) if is_scoped else None
        # No host shows the ask, so only an answer approves the call, and never its result.
        return Attempt(self.session_id, call, can_ask=False, scope=scope, dry_run=dry_run)

    def _audited(self, judged: Decision, record: Record | None = None) -> Decision:
        mode, sink = self.guard.policy.mode, self.guard.audit_sink
        decision = translation.in_mode(judged, mode)
        entry = entry_of(decision, record)
        if sink is not None:
            try:
                sink.emit(event_of(entry, self.session_id))
            except Exception as error:
                decision = translation.in_mode(_failure(judged.tool, error), mode)
                entry = entry_of(decision, None)
        self._trail.add(decision, entry)
        return decision


def _failure(tool: str, error: Exception) -> Decision:
    _log.error("A call could not be checked or audited", exc_info=error)
    return translation.failure(tool, error)


def _names(tools: Iterable[str]) -> frozenset[str]:
    return frozenset([tools] if isinstance(tools, str) else tools)
