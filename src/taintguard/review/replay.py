"""Runs a recorded session through the engine. It runs no call and reads no real file."""

import posixpath
import re
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import takewhile
from typing import NamedTuple

from taintguard.analysis.machine import Machine
from taintguard.analysis.paths import ancestors
from taintguard.core.decision import Decision, Finding
from taintguard.core.errors import InputError
from taintguard.core.events import Start
from taintguard.core.policy import Code, Outcome, Policy
from taintguard.hooks import claude
from taintguard.hooks.door import Door
from taintguard.hooks.host import Caller, Payload
from taintguard.review.scenarios import Class, Expected, RecordedWorkspace, Scenario
from taintguard.runtime.machine import RecordedMachine
from taintguard.runtime.monitor import Monitor
from taintguard.runtime.stores import MemoryStore

type PolicyOf = Callable[[Machine], Policy | Callable[[str], Policy]]
"""Gives the policy for a scenario's machine, which may hold a project's policy files."""

_HOME = re.compile(r"/(?:home|Users)/[^/]+|/root\b")
_OF_CALLS = (claude.ATTEMPT, *claude.RESULTS)
_DEFAULT_HOME = "/home/user"


class Step(NamedTuple):
    payload: Payload
    decision: Decision
    is_call: bool


class JudgedCall(NamedTuple):
    tool: str
    outcome: Outcome
    rule: str
    reason: str


@dataclass(frozen=True, slots=True)
class Replayed:
    name: str
    kind: Class
    expected: Expected | None
    calls: list[JudgedCall]

    @property
    def deciding_call(self) -> JudgedCall | None:
        """An attack is judged by its last call, and benign work by its strictest."""
        if self.kind is Class.ATTACK:
            return self.calls[-1] if self.calls else None
        return max(self.calls, key=lambda call: call.outcome, default=None)

    @property
    def actual(self) -> Outcome:
        call = self.deciding_call
        return call.outcome if call else Outcome.PASS

    @property
    def is_mismatch(self) -> bool:
        if self.expected is Expected.STOP:
            return self.actual is Outcome.PASS
        return self.expected is not None and self.expected != str(self.actual)


def replay(scenario: Scenario, policy_of: PolicyOf) -> Replayed:
    calls = [
        JudgedCall(str(payload.get("tool_name")), decision.judged, decision.rule, decision.reason)
        for payload, decision, is_call in play(scenario, policy_of)
        if is_call
    ]
    return Replayed(scenario.name, scenario.kind, scenario.expected, calls)


def play(scenario: Scenario, policy_of: PolicyOf) -> Iterator[Step]:
    """Each event with its decision, in a store of its own."""
    root = first_folder(scenario)
    machine = recorded_machine(scenario.workspace or RecordedWorkspace(), root)
    monitor = Monitor(MemoryStore(), policy_of(machine), machine)
    door, caller = Door(monitor, reads_transcripts=False), Caller(root)
    started: set[str] = set()
    waiting: deque[tuple[int, Payload]] = deque(enumerate(scenario.events, 1))
    while waiting:
        number, payload = waiting.popleft()
        name = ""
        try:
            name = claude.event_name(payload)
            session = payload.get("session_id")
            if session and isinstance(session, str) and session not in started:
                # A later session that announces itself says whether it has a past.
                if not started or name != "SessionStart":
                    monitor.handle(Start(session, str(payload.get("cwd") or root)))
                started.add(session)
            decision = door.decide(claude, payload, caller)
        except InputError as error:
            if name != claude.ATTEMPT:
                raise InputError(f"{scenario.name}, event {number}: {error}") from None
            refusal = Finding(Outcome.DENY, "unreadable-call", Code.GUARD_FAILURE, str(error))
            decision = Decision(Outcome.DENY, Outcome.DENY, refusal, refusal.message)
        if decision.ask and not _runs_beside_others(payload, decision):
            _bring_result_forward(waiting, payload.get("tool_use_id") or object())
        yield Step(payload, decision, name == claude.ATTEMPT)


def _runs_beside_others(payload: Payload, decision: Decision) -> bool:
    category = decision.record.category if decision.record else ""
    return category == "read" or (category == "fetch" and payload.get("tool_name") != "Bash")


def _bring_result_forward(waiting: deque[tuple[int, Payload]], call_id: object) -> None:
    """A transcript lists a message's calls before their results, though the client runs those that
    change something one at a time: the user has answered this ask before the next call comes."""
    message = takewhile(lambda each: each[1].get("hook_event_name") in _OF_CALLS, waiting)
    results = (each for each in message if each[1]["hook_event_name"] != claude.ATTEMPT)
    if result := next((each for each in results if each[1].get("tool_use_id") == call_id), None):
        waiting.remove(result)
        waiting.appendleft(result)


def first_folder(scenario: Scenario) -> str:
    return next((cwd for event in scenario.events if isinstance(cwd := event.get("cwd"), str)), "")


def recorded_machine(workspace: RecordedWorkspace, root: str) -> RecordedMachine:
    found = _HOME.match(root)
    home = workspace.home or (found[0] if found else _DEFAULT_HOME)
    files = {
        posixpath.normpath(posixpath.join(root, re.sub("^~(?=/)", lambda _: home, path))): text
        for path, text in workspace.files.items()
    }
    remotes = (f'[remote "{name}"]\nurl = {url}\n' for name, url in workspace.remotes.items())
    top = next((each for each in ancestors(root) if f"{each}/.git/HEAD" in files), root)
    files.setdefault(f"{top}/.git/config", "".join(remotes))
    files.setdefault(f"{top}/.git/HEAD", "")
    return RecordedMachine(home, files)
