"""What records say for and against each entry that a policy could gain."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from taintguard.analysis.shell import commands
from taintguard.core.effects import TargetKind, Trait
from taintguard.core.labels import SECRET
from taintguard.core.record import Record, RecordedEffect
from taintguard.review.learn.entries import Entry, Section, command_entry, vouching_entry
from taintguard.review.past import Moment

_LIFTED_BY_VOUCHING = frozenset({"send-unvouched", "fetch-composed", "run-download"})
_UNLISTED_TOOL = "guard.default_action"
_UNLISTED_COMMAND = "allowlist"
_NOT_RUN = "a call with it was refused, or never ran"


class Interruption(NamedTuple):
    session: str
    number: int
    """Of the call, among all those read."""
    needs: frozenset[Entry]
    """The entries that, together, would have let it pass."""


class Evidence:
    def __init__(self, counts: Callable[[Record], bool] = lambda record: True) -> None:
        """Every record can speak against an entry. Only one that `counts` speaks for it."""
        self.calls = 0
        self.stops = 0
        self.interruptions: list[Interruption] = []
        """Those that entries could have saved."""
        self.sessions: dict[Entry, set[str]] = defaultdict(set)
        self.unfamiliar_tools: set[str] = set()
        """Those that were stopped on a guess at what they do."""
        self._counts = counts
        self._objections: dict[Entry, str] = {}
        self._not_run: dict[tuple[str, str], list[Entry]] = {}
        self._asked: dict[str, set[Entry]] = defaultdict(set)

    def add(self, record: Record) -> None:
        call = (record.session_key, record.call)
        if record.event == "result":
            self._not_run.pop(call, None)
        elif record.event == "attempt":
            self._add_attempt(record)

    def add_replayed(self, session: Sequence[Moment], *, allowlist: bool = False) -> None:
        ran = {record.call for record, _ in session if record.event == "result"}
        for record, payload in session:
            self.add(record)
            if allowlist and record.event == "attempt" and record.call in ran:
                match payload:
                    case {"tool_name": "Bash", "tool_input": {"command": str(script)}}:
                        self._add_commands(record, script)

    def objections(self) -> dict[Entry, str]:
        """Why each entry must not be proposed. One that covers a suspect is one too."""
        found = {entry: _NOT_RUN for entries in self._not_run.values() for entry in entries}
        found |= self._objections
        related = {other: why for entry, why in found.items() for other in _covering(entry)}
        return related | found

    def _add_attempt(self, record: Record) -> None:
        used = self._weigh_targets(record)
        if _UNLISTED_TOOL in (record.rule, *record.findings):
            used.append(Entry(Section.TOOLS, record.tool))
        call = (record.session_key, record.call)
        if call in self._not_run and record.enforced == "ask":  # the last ask got no yes
            self._objections |= dict.fromkeys(used, _NOT_RUN)
        self._not_run[call] = used
        if record.outcome == "deny" and record.rule != _UNLISTED_COMMAND:
            self._objections |= dict.fromkeys(used, "a call with it was denied")
        if self._counts(record):
            self.calls += 1
            for entry in used:
                self.sessions[entry].add(record.session_key)
            if record.outcome != "pass":
                self._add_stop(record)

    def _weigh_targets(self, record: Record) -> list[Entry]:
        used = []
        for effect in record.effects:
            if entry := vouching_entry(effect):
                used.append(entry)
                if objection := _objection(effect):
                    self._objections[entry] = objection
        return used

    def _add_stop(self, record: Record) -> None:
        needs = _needs(record)
        if needs and record.enforced == "pass":
            # Observe mode sees no approvals, and would otherwise count what is asked only once.
            asked = self._asked[record.session_key]
            if needs <= asked:
                return
            asked |= {entry for entry in needs if entry.section is not Section.TOOLS}
        self.stops += 1
        if needs:
            self.interruptions.append(Interruption(record.session_key, self.calls, needs))
        elif any(map(_is_guessed, record.effects)):
            self.unfamiliar_tools.add(record.tool)

    def _add_commands(self, record: Record, script: str) -> None:
        """With the allow-list on, a shell call is an interruption until its commands are listed."""
        is_objected_to = {record.rule, *record.findings} - {"", _UNLISTED_COMMAND}
        if is_objected_to or any(map(_objection, record.effects)) or not self._counts(record):
            return
        entries = list(map(command_entry, commands(script)))
        listable = frozenset(filter(None, entries))
        for entry in listable:
            self.sessions[entry].add(record.session_key)
        if listable and None not in entries:
            self.interruptions.append(Interruption(record.session_key, self.calls, listable))


def _is_guessed(effect: RecordedEffect) -> bool:
    return Trait.UNFAMILIAR in effect.traits and effect.target_kind == TargetKind.SERVICE


def _objection(effect: RecordedEffect) -> str:
    if effect.traced_to or Trait.TRACED in effect.traits or Trait.LINK in effect.traits:
        return "it was found in untrusted text"
    if Trait.PLANTED in effect.traits:
        return "it was used with a stranger's credential"
    if any(mark.label == SECRET for mark in effect.carries):
        return "a call to it carried a secret"
    return ""


def _needs(record: Record) -> frozenset[Entry]:
    """Nothing, if the call would be stopped whatever is added."""
    rules = {record.rule, *record.findings}
    needs = {Entry(Section.TOOLS, record.tool)} if _UNLISTED_TOOL in rules else set()
    objected = [effect for effect in record.effects if effect.rules]
    entries = list(map(vouching_entry, objected))
    if None in entries or not rules <= {_UNLISTED_TOOL, *_LIFTED_BY_VOUCHING}:
        return frozenset()
    return frozenset(needs.union(filter(None, entries)))


def _covering(entry: Entry) -> Iterator[Entry]:
    """The entries that would vouch for this one too, or are the same site."""
    section, name = entry
    if section is Section.DESTINATIONS:
        bare = name.removeprefix("www.")
        yield from (Entry(section, bare), Entry(section, f"www.{bare}"))
    while name := name.rpartition("/")[0]:
        yield Entry(section, name)
