"""One event for each check, and where those go. No event holds an argument."""

import json
import os
import threading
import time
from collections import Counter, deque
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, field, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Protocol, runtime_checkable

from taintguard.core.errors import PolicyConfigError
from taintguard.core.events import Call
from taintguard.core.hashing import KEY_BYTES, Hasher
from taintguard.core.record import Record
from taintguard.library.decision import Decision, Reason
from taintguard.policy.tool_policy import Action
from taintguard.runtime import calls

KEPT_EVENTS = 10_000
_DIGEST_DIGITS = 16
_PROCESS_HASHER = Hasher(os.urandom(KEY_BYTES))
_STATS = {Action.ALLOW: "allowed", Action.BLOCK: "blocked", Action.ESCALATE: "escalated"}


@dataclass(frozen=True)
class AuditEvent:
    ts: str
    session_id: str
    tool: str
    action: Action
    code: Reason | None = None
    rule: str | None = None
    reason: str = ""
    evidence: Mapping[str, Any] = field(default_factory=dict)
    args_digest: str = ""
    """A keyed hash: equal calls share it, and it gives nothing away."""
    observed_action: Action | None = None

    @classmethod
    def from_decision(
        cls, decision: Decision, *, session_id: str, args: Mapping[str, Any] | None = None
    ) -> AuditEvent:
        digest = calls.digest(_PROCESS_HASHER, Call(decision.tool, args or {}))
        return event_of((decision, digest, time.time()), session_id)

    def to_dict(self) -> dict[str, Any]:
        entry = asdict(self)
        if self.observed_action is None:
            del entry["observed_action"]
        for key in entry.keys() & {"action", "code", "observed_action"}:
            entry[key] = entry[key] and entry[key].value
        return entry

    def to_json(self) -> str:
        text = json.dumps(self.to_dict(), ensure_ascii=False, default=str)
        return text.encode(errors="backslashreplace").decode()


type Entry = tuple[Decision | str, str, float]
"""A check without its arguments, with their digest and the time. A plain pass is a tool's name."""


def entry_of(decision: Decision, record: Record | None) -> Entry:
    digest, when = (record.call, record.timestamp) if record else ("", time.time())
    if decision.code is None:
        return decision.tool, digest, when
    # The monitor's record words the reason without a mail address, which is an argument.
    reason = record.reason if record and record.reason else decision.reason
    return replace(decision, reason=reason, validated_args=None, ask=None), digest, when


def event_of(entry: Entry, session_id: str) -> AuditEvent:
    kept, digest, when = entry
    decision = Decision(Action.ALLOW, kept) if isinstance(kept, str) else kept
    return AuditEvent(
        datetime.fromtimestamp(when, UTC).isoformat(),
        session_id,
        decision.tool,
        decision.action,
        decision.code,
        decision.rule,
        decision.reason,
        decision.evidence,
        digest[:_DIGEST_DIGITS],
        decision.observed_action,
    )


class Trail:
    """One session's checks in this process. An event is only made when somebody reads it."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._checks: deque[Entry] = deque(maxlen=KEPT_EVENTS)
        self.calls: Counter[str] = Counter()
        self.stats = dict.fromkeys((*_STATS.values(), "suppressed"), 0)

    def add(self, decision: Decision, entry: Entry) -> None:
        stat = _STATS[decision.observed_action or decision.action]
        with self._lock:
            self._checks.append(entry)
            self.stats[stat] += 1
            if stat == "allowed":
                self.calls[decision.tool] += 1
            elif decision.suppressed:
                self.stats["suppressed"] += 1

    def events(self, session_id: str) -> list[AuditEvent]:
        with self._lock:
            checks = list(self._checks)
        return [event_of(entry, session_id) for entry in checks]


@runtime_checkable
class AuditSink(Protocol):
    def emit(self, event: AuditEvent) -> None:
        """If this raises, the call is blocked."""

    def close(self) -> None:
        """Release what it holds."""


class MemorySink:
    def __init__(self) -> None:
        self.events: list[AuditEvent] = []

    def emit(self, event: AuditEvent) -> None:
        self.events.append(event)

    def close(self) -> None:
        """The events stay readable."""


class CallableSink:
    def __init__(self, fn: Callable[[AuditEvent], object]) -> None:
        self._fn = fn

    def emit(self, event: AuditEvent) -> None:
        self._fn(event)

    def close(self) -> None:
        """There is nothing to release."""


class JsonlSink:
    """Appends a line for each event. Threads and processes may share the file."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = Path(path).expanduser()
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self._append("")
        except OSError as error:
            raise PolicyConfigError(f"Can't write to {self.path}: {error.strerror}.") from error

    def emit(self, event: AuditEvent) -> None:
        self._append(f"{event.to_json()}\n")

    def close(self) -> None:
        """The file is never held open, so that it can be rotated."""

    def _append(self, line: str) -> None:
        with open(self.path, "ab", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
            file.write(line.encode())
