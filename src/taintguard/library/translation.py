"""The monitor's decisions in the library's words, and a person's answer in the monitor's."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from taintguard.core import decision as core
from taintguard.core.errors import InputError, TaintGuardError
from taintguard.core.events import Answer
from taintguard.core.policy import Mode, Outcome, Policy
from taintguard.core.reasons import printable
from taintguard.library.decision import Ask, Decision, Reason
from taintguard.library.ledger import match_of
from taintguard.policy.tool_policy import TAINT_SINK, Action
from taintguard.runtime.attempts import how_to_approve
from taintguard.runtime.monitor import Monitor, SessionKey

_ACTIONS = {action.outcome: action for action in Action}


def translate(tool: str, args: dict[str, Any], decided: core.Decision, policy: Policy) -> Decision:
    """What enforce mode makes of a call."""
    if decided.args is not None:
        args = dict(decided.args)
    if decided.finding:
        return _objection(tool, args, decided.finding, decided)
    if policy.built_in_tools or decided.findings or policy.plan(tool).limits:
        return Decision.passing(tool, args)
    return _undeclared(tool, args)


def _objection(
    tool: str, args: dict[str, Any], finding: core.Finding, decided: core.Decision
) -> Decision:
    rule = finding.rule
    if rule == TAINT_SINK and finding.effect:
        rule = f"{rule}.{printable(finding.effect.via)}"
    return Decision(
        _ACTIONS[decided.judged],
        tool,
        finding.code,
        rule,
        decided.reason.removesuffix(f" {how_to_approve(decided.ask)}"),
        finding.evidence or _traced((finding, *decided.findings), decided.judged),
        validated_args=None if finding.code is Reason.INVALID_ARGUMENTS else args,
    )


def _undeclared(tool: str, args: dict[str, Any]) -> Decision:
    """A tool with no policy is let through, but not in silence."""
    code, rule = Reason.UNAUTHORIZED_TOOL, "guard.default_action"
    return Decision(Action.ALLOW, tool, code, rule, "The tool has no policy.", validated_args=args)


def malformed(tool: object) -> Decision:
    reason = "A call needs its tool's name, and a mapping of names to arguments."
    evidence = {"errors": [{"loc": "", "type": "dict_type"}]}
    name = tool if isinstance(tool, str) else ""
    return Decision(Action.BLOCK, name, Reason.INVALID_ARGUMENTS, "schema", reason, evidence)


def failure(tool: str, error: Exception) -> Decision:
    is_explained = isinstance(error, TaintGuardError)
    reason = str(error) if is_explained else f"The guard failed ({type(error).__name__})."
    return Decision(Action.BLOCK, tool, Reason.GUARD_FAILURE, "guard-failure", reason)


def in_mode(decision: Decision, mode: Mode) -> Decision:
    if decision.allowed or mode is Mode.ENFORCE:
        return decision
    return replace(decision, action=Action.ALLOW, observed_action=decision.action)


def ask_for(monitor: Monitor, session_id: str, ask: str) -> Ask:
    return Ask(f"{monitor.session_key(session_id)}.{ask}", session_id, partial(answer, monitor))


def answer(monitor: Monitor, approval_id: str, approved: bool) -> None:
    session, _, ask = str(approval_id).strip().partition(".")
    if not (session.isalnum() and ask.isalnum()):
        raise InputError("That is no approval id. Pass the `approval_id` of an escalated call.")
    monitor.handle(Answer(SessionKey(session), ask, approved))


def _traced(findings: Iterable[core.Finding], judged: Outcome) -> Mapping[str, str]:
    """A call that is put to a person shows any traced argument, whichever rule asks."""
    for finding in findings:
        if finding.effect and (match := match_of(finding.effect)):
            return match.as_evidence()
        if judged is not Outcome.ASK:
            break
    return {}
