"""What only a person, or the program that owns a session, can do to it."""

from taintguard.core import facts
from taintguard.core.decision import Decision
from taintguard.core.errors import InputError
from taintguard.core.events import Answer, Clear, Pause, Vouch
from taintguard.core.reasons import printable
from taintguard.runtime.session import Turn


def vouch(turn: Turn, event: Vouch) -> Decision:
    turn.extend(turn.session.provenance.vouch(event.value, withdrawn=event.withdrawn))
    value = printable(event.shown) or "A value"
    return _done(turn, "vouch", f"{value} is {'no longer ' if event.withdrawn else ''}vouched for.")


def answer(turn: Turn, event: Answer) -> Decision:
    ask = turn.state.asks.get(event.ask)
    if ask is None or turn.now >= ask.expires:
        cause = "has expired" if ask else "is not open: it may have been answered already"
        raise InputError(f"The ask {printable(event.ask)} {cause}. Repeat the call to ask again.")
    expires = turn.now + turn.policy.approval_seconds
    turn.append(facts.Answered(ask.id, event.approved, expires=expires))
    record = turn.record("answer")
    record.tool, record.call, record.ask = printable(ask.tool), ask.call, ask.id
    record.reason = (
        "A person approved the call." if event.approved else "A person refused the call."
    )
    return Decision(reason=record.reason, ask=ask.id, record=record)


def clear(turn: Turn, event: Clear) -> Decision:
    if event.files:
        return _clear_files(turn, event.files)
    if turn.state.lost and event.labels:
        raise InputError("This session's history is not known, so clear all its labels or none.")
    cleared = ", ".join(map(printable, event.labels)) or "all labels"
    decision = _done(turn, "clear", f"A person cleared {cleared}.")
    turn.append(facts.Cleared(event.labels))
    return decision


def pause(turn: Turn, event: Pause) -> Decision:
    turn.append(facts.Paused(turn.now + event.seconds))
    what = f"paused the guard for {event.seconds:.0f} seconds" if event.seconds else "ended a pause"
    return _done(turn, "pause", f"A person {what}.")


def _clear_files(turn: Turn, path: str) -> Decision:
    files = {*turn.transaction.at([path]), *turn.transaction.under(path)}
    if not files:
        raise InputError(f"No file at or under {printable(path)} is labelled.")
    for file in files:
        turn.transaction.label_file(file, None)
    counted = "1 file" if len(files) == 1 else f"{len(files)} files"
    return _done(turn, "clear", f"A person cleared the labels of {counted} at {printable(path)}.")


def _done(turn: Turn, event: str, reason: str) -> Decision:
    record = turn.record(event)
    record.reason = reason
    return Decision(reason=reason, record=record)
