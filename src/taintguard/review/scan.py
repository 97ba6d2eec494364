"""What the guard would have done in past sessions."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from taintguard.core.labels import SECRET
from taintguard.review.past import Moment, without_secrets

_UNIQUE_ID_LENGTH = 24
"""A call's id that is this long is random, so to see it again is to see a fork's copy."""


class Stop(NamedTuple):
    session: str
    tool: str
    outcome: str
    rule: str
    reason: str


class Exposure(NamedTuple):
    """A secret that reached the model, by its name."""

    name: str
    issuer: str


@dataclass(slots=True)
class Scan:
    sessions: int = 0
    outcomes: Counter[str] = field(default_factory=Counter)
    stops: list[Stop] = field(default_factory=list)
    exposures: dict[Exposure, set[str]] = field(default_factory=lambda: defaultdict(set))
    """Each with the sessions that saw it."""
    _counted: set[str] = field(default_factory=set)

    def add(self, session: Iterable[Moment]) -> None:
        self.sessions += 1
        for record, payload in session:
            for label, origin, issuer in record.marks:
                if label == SECRET and record.event != "attempt":
                    exposure = Exposure(without_secrets(origin), issuer)
                    self.exposures[exposure].add(record.session_key)
            if record.event != "attempt" or self._is_a_copy(str(payload.get("tool_use_id"))):
                continue
            self.outcomes[record.outcome] += 1
            if record.outcome != "pass":
                tool, reason = without_secrets(record.tool), without_secrets(record.reason)
                self.stops.append(
                    Stop(record.session_key, tool, record.outcome, record.rule, reason)
                )

    @property
    def quiet_sessions(self) -> int:
        return self.sessions - len({stop.session for stop in self.stops})

    @property
    def per_hundred_calls(self) -> float:
        return 100 * len(self.stops) / (self.outcomes.total() or 1)

    def _is_a_copy(self, call_id: str) -> bool:
        is_copy = call_id in self._counted
        if len(call_id) >= _UNIQUE_ID_LENGTH:
            self._counted.add(call_id)
        return is_copy
