"""The sessions that the running code is inside of."""

from contextvars import ContextVar
from typing import TYPE_CHECKING

from taintguard.core.errors import PolicyConfigError

if TYPE_CHECKING:
    from taintguard.library.guard import Guard
    from taintguard.library.session import Session

# A stack in place of tokens, so that many threads and tasks can enter one session at once.
_ENTERED: ContextVar[tuple[Session, ...]] = ContextVar("taintguard_sessions", default=())


def enter(session: Session) -> None:
    _ENTERED.set((*_ENTERED.get(), session))


def leave(session: Session) -> None:
    entered = _ENTERED.get()
    for at in reversed(range(len(entered))):
        if entered[at] is session:
            _ENTERED.set(entered[:at] + entered[at + 1 :])
            return


def current_session() -> Session | None:
    """The session of the innermost `with` block."""
    entered = _ENTERED.get()
    return entered[-1] if entered else None


def session_for(tool: str, guard: Guard | None = None) -> Session:
    """The session in which a tool is called. If a guard is given, its policy judges the call."""
    entered = _ENTERED.get()
    if not entered:
        raise PolicyConfigError(
            f"{tool} was called outside a session, so it did not run. Call it inside "
            "`with guard.session():`, or in another thread through `session.bind`."
        )
    for session in reversed(entered):
        if guard is None or session.guard is guard:
            return session
    assert guard is not None
    return entered[-1].judged_by(guard)
