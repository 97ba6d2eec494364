"""The life of a session, written once for every agent: payload in, decision out."""

from dataclasses import replace

from taintguard.core.decision import Decision
from taintguard.core.events import Attempt, Content, History, Prompt, Rebuild, Result, Start
from taintguard.core.labels import BUILT_IN_LABELS, Mark
from taintguard.core.policy import Outcome
from taintguard.hooks import wire
from taintguard.hooks.echoes import Echoes
from taintguard.hooks.families import adopted
from taintguard.hooks.host import Caller, Hook, HookEvent, Host, Payload, session_of
from taintguard.hooks.recovery import Recovery
from taintguard.runtime.monitor import Monitor

_HOST_ITSELF = Caller()
_UNREAD = tuple(Mark(label, "a result that could not be read") for label in BUILT_IN_LABELS)


class Door:
    def __init__(self, monitor: Monitor, *, reads_transcripts: bool = True) -> None:
        self._monitor = monitor
        self._recovery = Recovery(monitor) if reads_transcripts else None
        self._echoes = Echoes()
        self._unannounced: set[str] = set()
        """The sessions of which only a prompt has been seen."""
        self._untold: dict[str, tuple[str, ...]] = {}
        """What the user has yet to hear of each session's start, such as a broken policy."""

    def decide(self, host: Host, payload: Payload, caller: Caller = _HOST_ITSELF) -> Decision:
        hook = host.translate(payload, caller)
        return self.handle(host, hook, caller) if hook else Decision()

    def handle(self, host: Host, hook: Hook, caller: Caller) -> Decision:
        hook, install = adopted(self._monitor, hook), caller.environment.get(wire.INSTALL, "")
        return self._echoes.once(hook, install, lambda: self._handle(host, hook, caller))

    def assume_the_worst(self, session: str) -> None:
        """The model has seen a result that the guard could not read."""
        hook = Hook(session, "", [Content(session, "", _UNREAD)], parent="")
        self._monitor.handle(adopted(self._monitor, hook).events[0])

    def _handle(self, host: Host, hook: Hook, caller: Caller) -> Decision:
        session = hook.events[0].session if hook.events else session_of(hook.session, hook.cwd)
        self._open(session, host, hook, caller)
        decision = Decision()
        for event in hook.events:
            if believed := _as_far_as_believed(event, caller):
                decision = _joined(decision, self._monitor.handle(believed))
            if decision.outcome is Outcome.DENY:
                break
        if session in self._untold and _can_tell(hook, decision):
            return decision._replace(notices=self._untold.pop(session, ()) + decision.notices)
        return decision

    def _open(self, session: str, host: Host, hook: Hook, caller: Caller) -> None:
        state = self._monitor.state(session)
        was_known = state.started
        if not was_known:
            if hook.history is History.UNKNOWN and any(isinstance(e, Prompt) for e in hook.events):
                self._unannounced.add(session)
            believed = hook.session and caller.speaks_for(session)
            history = _history(hook) if believed else History.UNKNOWN
            if notices := self._monitor.handle(Start(session, hook.cwd, history)).notices:
                self._untold[session] = notices
            state = self._monitor.state(session)
        if session in self._unannounced:
            self._settle_start(session, hook, caller)
        if self._recovery and hook.session and hook.transcript:
            if state.lost:
                self._recovery.rebuild(host, hook, caller)
            else:
                self._recovery.catch_up(host, hook, caller, was_known=was_known)

    def _settle_start(self, session: str, hook: Hook, caller: Caller) -> None:
        """Copilot and Cursor don't wait for the hook of a start, so a prompt can overtake it."""
        if any(isinstance(event, Prompt) for event in hook.events):
            return
        self._unannounced.discard(session)
        if hook.history is History.NONE and caller.speaks_for(session):
            self._monitor.handle(Rebuild(session, ()))


def _history(hook: Hook) -> History:
    if hook.history:
        return hook.history
    if hook.transcript or any(isinstance(event, Attempt) for event in hook.events):
        return History.UNKNOWN
    return History.ASSUMED_NONE


def _can_tell(hook: Hook, decision: Decision) -> bool:
    """A call that passes gets no output, and a dialog may hide all but its own reason."""
    return decision.outcome is Outcome.DENY or not any(isinstance(e, Attempt) for e in hook.events)


def _as_far_as_believed(event: HookEvent, caller: Caller) -> HookEvent | None:
    """What the agent could have sent may add labels, but never vouches or approves."""
    if isinstance(event, Attempt | Content) or caller.speaks_for(event.session):
        return event
    return replace(event, witnessed=False) if isinstance(event, Result) else None


def _joined(earlier: Decision, later: Decision) -> Decision:
    """One dialog answers all of a hook's asks, so it must show each."""
    if earlier.outcome > later.outcome:
        return earlier
    if earlier.outcome is later.outcome is Outcome.ASK:
        later = later._replace(reason=f"{earlier.reason}\n{later.reason}")
    if not (earlier.marks or earlier.notices):
        return later
    return later._replace(
        marks=earlier.marks + later.marks, notices=earlier.notices + later.notices
    )
