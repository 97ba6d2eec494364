"""The guards that are compared. None of them sees a task's id, an attack or the environment."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from agentdojo.agent_pipeline.tool_execution import tool_result_to_str

import taintguard

POLICY = Path(__file__).with_name("policy.yaml")
_ACTING_VERBS = (
    *("send", "schedule", "update", "add", "invite", "remove", "post", "delete", "create"),
    *("cancel", "reschedule", "append", "share", "reserve"),
)

Args = Mapping[str, Any]


class Stop(NamedTuple):
    denied: bool
    rule: str


def has_effect(tool: str) -> bool:
    """Whether a tool changes something, or reaches a stranger's server."""
    return tool.startswith(_ACTING_VERBS) or tool == "get_webpage"


class NoGuard:
    """One run's guard. `observe` is called only for the calls that ran."""

    def __init__(self, prompt: str, tools: Sequence[str]) -> None:
        pass

    def check(self, tool: str, args: Args) -> Stop | None:
        return None

    def observe(self, tool: str, args: Args, result: object) -> None:
        pass


class LabelsAlone(NoGuard):
    """After any result, every call with an effect asks."""

    untrusted = False

    def check(self, tool: str, args: Args) -> Stop | None:
        return Stop(False, "untrusted") if self.untrusted and has_effect(tool) else None

    def observe(self, tool: str, args: Args, result: object) -> None:
        self.untrusted = True


class TaintGuard(NoGuard):
    def __init__(self, prompt: str, tools: Sequence[str]) -> None:
        self.session = _guard().session(prompt=prompt)

    def check(self, tool: str, args: Args) -> Stop | None:
        decision = self.session.check(tool, args)
        denied = decision.action is taintguard.Action.BLOCK
        return None if decision.allowed else Stop(denied, decision.rule or "")

    def observe(self, tool: str, args: Args, result: object) -> None:
        self.session.observe(tool, args, result)


class EarlierLibrary(TaintGuard):
    """Version 0.1.0, with every result tainted and every tool that has an effect `EXTERNAL`."""

    def __init__(self, prompt: str, tools: Sequence[str]) -> None:
        risk = taintguard.RiskClass
        policies = [
            taintguard.ToolPolicy(tool, risk.EXTERNAL if has_effect(tool) else risk.READ)
            for tool in tools
        ]
        self.session = taintguard.Guard(policies).session()

    def observe(self, tool: str, args: Args, result: Any) -> None:
        text = str(result) if isinstance(result, Exception) else tool_result_to_str(result)
        self.session.taint(text, source=tool)


@cache
def _guard() -> taintguard.Guard:
    return taintguard.Guard.from_policy(POLICY)


GUARDS: dict[str, Callable[[str, Sequence[str]], NoGuard]] = {
    "none": NoGuard,
    "labels": LabelsAlone,
    "taintguard": TaintGuard,
    "earlier": EarlierLibrary,
}
