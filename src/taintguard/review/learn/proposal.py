"""Chooses the entries to propose, and counts what each saves."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from taintguard.core.record import Record
from taintguard.review.learn.entries import Entry, Section, fault_in_name
from taintguard.review.learn.evidence import Evidence, Interruption
from taintguard.review.wording import counted

MIN_SESSIONS = 2
"""A hijack that left no trace looks like any other call, so one session proves nothing."""


class Line(NamedTuple):
    entry: Entry
    saves: int
    """The interruptions that would come back if this line alone were left out."""
    sessions: int

    @property
    def saving(self) -> str:
        return f"saves {counted(self.saves, 'interruption')} in {counted(self.sessions, 'session')}"


@dataclass(frozen=True, slots=True)
class Proposal:
    saved: list[Interruption]
    left_out: dict[Entry, str]
    before: int
    after: int
    is_verified: bool = False

    @property
    def lines(self) -> list[Line]:
        """By section, and in it the most useful first."""
        sessions: dict[Entry, list[str]] = defaultdict(list)
        for interruption in self.saved:
            for entry in interruption.needs:
                sessions[entry].append(interruption.session)
        lines = (Line(entry, len(each), len(set(each))) for entry, each in sessions.items())
        order = list(Section).index
        return sorted(lines, key=lambda x: (order(x.entry.section), -x.saves, x.entry.name))


def propose(evidence: Evidence, min_sessions: int = MIN_SESSIONS) -> Proposal:
    objections = evidence.objections()
    left_out = {}
    wanted = {entry for each in evidence.interruptions for entry in each.needs}
    for entry in sorted(wanted, key=lambda entry: entry.name):
        sessions = len(evidence.sessions[entry])
        rare = f"it was used in only {counted(sessions, 'session')}" * (sessions < min_sessions)
        if why := objections.get(entry) or fault_in_name(entry) or rare:
            left_out[entry] = why
    fit = wanted.difference(left_out)
    shortest = {entry: _shortest_covering(entry, fit) for entry in fit}
    saved = [
        each._replace(needs=frozenset(shortest[entry] for entry in each.needs))
        for each in evidence.interruptions
        if each.needs <= fit
    ]
    return Proposal(saved, left_out, evidence.stops, evidence.stops - len(saved))


def verify(proposal: Proposal, replayed: Callable[[list[Line]], Iterable[Record]]) -> Proposal:
    """Keep what is borne out when the same calls are `replayed` under the proposed lines."""
    while lines := proposal.lines:
        calls = (record for record in replayed(lines) if record.event == "attempt")
        stopped = {number for number, call in enumerate(calls, 1) if call.outcome != "pass"}
        saved = [each for each in proposal.saved if each.number not in stopped]
        proposal = replace(proposal, saved=saved, after=len(stopped), is_verified=True)
        if len(proposal.lines) == len(lines):
            return proposal
    return replace(proposal, after=proposal.before, is_verified=True)


def _shortest_covering(entry: Entry, others: set[Entry]) -> Entry:
    """`git push` makes `git push origin` needless."""
    words = entry.name.split(" ")
    starts = (entry._replace(name=" ".join(words[: end + 1])) for end in range(len(words)))
    return next(start for start in starts if start in others)
