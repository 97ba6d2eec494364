"""One line of the audit. Of a call, it holds only names, hosts, paths and keyed hashes."""

from dataclasses import dataclass

from taintguard.core.immutable import immutable
from taintguard.core.labels import Mark


@immutable
class RecordedEffect:
    kind: str
    target: str
    target_kind: str
    via: str
    traits: tuple[str, ...]
    carries: tuple[Mark, ...]
    traced_to: str
    rules: tuple[str, ...]
    """The rules that objected to it."""


@dataclass(slots=True)
class Record:
    timestamp: float
    session_key: str
    event: str
    """start, rebuild, prompt, attempt, result, content, vouch, answer, clear or pause."""
    workspace: str = ""
    tool: str = ""
    call: str = ""
    """A keyed hash of the tool and its arguments."""
    category: str = "none"
    """The kind of the effect that decided or, in a pass, of the weightiest."""
    outcome: str = "pass"
    """What the policy says. See `enforced` for what the agent got."""
    enforced: str = "pass"
    rule: str = ""
    code: str = ""
    reason: str = ""
    ask: str = ""
    labels: tuple[str, ...] = ()
    """The labels held before the event."""
    marks: tuple[Mark, ...] = ()
    """The labels that the event brought."""
    effects: tuple[RecordedEffect, ...] = ()
    findings: tuple[str, ...] = ()
    """The rules that matched and did not decide."""
