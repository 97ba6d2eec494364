"""What the monitor answers."""

from collections.abc import Mapping
from typing import NamedTuple

from taintguard.core.effects import Effect
from taintguard.core.immutable import immutable
from taintguard.core.labels import Mark
from taintguard.core.policy import Code, Outcome, Sink
from taintguard.core.record import Record


@immutable
class Finding:
    """One rule's objection to a call."""

    outcome: Outcome
    rule: str
    code: Code
    message: str = ""
    """What is wrong, for a finding that no sink made."""
    evidence: Mapping[str, object] | None = None
    sink: Sink | None = None
    effect: Effect | None = None
    approval: str = ""
    """The approval that would lift it."""
    lifted: bool = False
    """An approval or a pause has lifted it."""


class Decision(NamedTuple):
    outcome: Outcome = Outcome.PASS
    """What the door must do."""
    judged: Outcome = Outcome.PASS
    """What the policy says, also in observe mode and where nobody can be asked."""
    finding: Finding | None = None
    """The finding that decided."""
    reason: str = ""
    findings: tuple[Finding, ...] = ()
    effects: tuple[Effect, ...] = ()
    ask: str = ""
    """The id by which a person can answer."""
    args: Mapping[str, object] | None = None
    """The arguments after their tool's schema has read them."""
    marks: tuple[Mark, ...] = ()
    """For a result: its labels."""
    notices: tuple[str, ...] = ()
    """What the user should be told, and has not been yet."""
    masks: tuple[str, ...] = ()
    """For a result: the secret values to hide from the model."""
    record: Record | None = None

    @property
    def rule(self) -> str:
        return self.finding.rule if self.finding else ""
