"""A session's state: a fold over its log."""

from collections import Counter
from dataclasses import dataclass, field

from taintguard.core import facts
from taintguard.core.labels import Mark
from taintguard.core.workspace import Workspace

MAX_OPEN_ASKS = 1000


@dataclass(slots=True)
class State:
    started: bool = False
    lost: bool = False
    workspace: Workspace = field(default_factory=Workspace)
    labels: dict[str, dict[Mark, None]] = field(default_factory=dict)
    """Each label's marks, oldest first."""
    told: set[str] = field(default_factory=set)
    notes: dict[str, str] = field(default_factory=dict)
    calls: Counter[str] = field(default_factory=Counter)
    asks: dict[str, facts.Asked] = field(default_factory=dict)
    lasting_approvals: set[str] = field(default_factory=set)
    single_approvals: dict[str, float] = field(default_factory=dict)
    """Each with the time at which it expires."""
    paused_until: float = 0.0

    def holds(self, label: str) -> bool:
        return self.lost or label in self.labels

    def latest(self, label: str) -> Mark | None:
        marks = self.labels.get(label)
        return next(reversed(marks)) if marks else None

    def approves(self, approval: str, now: float) -> bool:
        return approval in self.lasting_approvals or now < self.single_approvals.get(approval, 0.0)

    def apply(self, fact: facts.Fact) -> None:  # noqa: C901 - one case for each fact
        match fact:
            case facts.Counted(tool):
                self.calls[tool] += 1
            case facts.Started(workspace):
                self.started, self.workspace = True, workspace
            case facts.Lost():
                self.lost = True
                self.lasting_approvals.clear()
            case facts.Rebuilt():
                self.lost = False
            case facts.Labelled(mark):
                self._label(mark)
            case facts.Told(topic):
                self.told.add(topic)
            case facts.Cleared(labels):
                self._clear(labels)
            case facts.Noted(key, value):
                self.notes[key] = value
            case facts.Asked():
                self._ask(fact)
            case facts.Answered():
                self._answer(fact)
            case facts.Spent(approval):
                self.single_approvals.pop(approval, None)
            case facts.Paused(until):
                self.paused_until = until

    def _label(self, mark: Mark) -> None:
        if mark.label not in self.labels:
            self.lasting_approvals.clear()
        marks = self.labels.setdefault(mark.label, {})
        marks.pop(mark, None)
        marks[mark] = None

    def _clear(self, labels: tuple[str, ...]) -> None:
        for label in labels or tuple(self.labels):
            self.labels.pop(label, None)
            self.told.discard(label)
        if not labels:
            self.lost = False

    def _ask(self, ask: facts.Asked) -> None:
        self.asks.pop(ask.id, None)
        self.asks[ask.id] = ask
        if len(self.asks) > MAX_OPEN_ASKS:
            del self.asks[next(iter(self.asks))]

    def _answer(self, answer: facts.Answered) -> None:
        ask = self.asks.pop(answer.ask, None)
        if ask and answer.approved:
            self.lasting_approvals.update(ask.lasting)
            if not answer.ran:
                self.single_approvals.update(dict.fromkeys(ask.single, answer.expires))
