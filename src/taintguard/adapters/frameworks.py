"""What the frameworks' adapters share."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from taintguard.core.errors import InputError
from taintguard.library.current import current_session, session_for
from taintguard.library.decision import Decision
from taintguard.library.guard import Guard
from taintguard.library.results import as_text
from taintguard.library.session import Session


def conversation(guard: Guard, conversation_id: object, *, has_results: bool) -> Session:
    """The session of the `with` block around the run, or else the one with the framework's id.

    A conversation that already holds results is resumed, so it never starts afresh and clean.
    """
    if current_session() or not conversation_id:
        return session_for("A tool", guard)
    session_id = str(conversation_id)
    return guard.resume(session_id) if has_results else guard.session(session_id=session_id)


def approved(session: Session, asked: Decision, args: Mapping[str, Any]) -> Decision:
    """Check a call again, now that a person has said yes to it in the framework's own way."""
    if (ask := asked.ask) and ask.answer:
        with suppress(InputError):  # an identical call took this answer first
            ask.answer(ask.id, True)
    return session.check(asked.tool, args)


def question(asked: Decision) -> dict[str, Any]:
    """What a person needs in order to answer, as plain data."""
    return {
        "tool": asked.tool,
        "reason": asked.reason,
        "rule": asked.rule,
        "evidence": dict(asked.evidence),
        "approval_id": asked.approval_id,
    }


def refusal(decision: Decision) -> str:
    return as_text(decision.as_tool_error())
