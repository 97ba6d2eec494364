"""The one place where a call is judged. It does no I/O and changes nothing."""

import posixpath
from collections.abc import Iterator
from functools import lru_cache
from operator import attrgetter

from taintguard.core.decision import Finding
from taintguard.core.effects import Effect, Kind, TargetKind, Trait
from taintguard.core.events import Scope
from taintguard.core.hashing import Hasher
from taintguard.core.immutable import immutable
from taintguard.core.policy import MAX_CACHED_PLANS, Code, Covers, Outcome, Policy, Sink, ToolPlan
from taintguard.core.state import State

_SHAPE = attrgetter("kind", "traits")


@immutable
class Situation:
    """All that is known of one call."""

    tool: str
    call: str
    """A keyed hash of the tool and its arguments."""
    effects: tuple[Effect, ...]
    now: float
    hasher: Hasher
    scope: Scope | None = None
    bad_schema: tuple[Finding, ...] = ()
    broken_rules: tuple[Finding, ...] = ()


def decide(policy: Policy, state: State, call: Situation) -> tuple[Finding | None, list[Finding]]:
    """Return the finding that decides, if any, and all of them.

    The strictest decides. Among equals it is the first, so the order below is the order of checks.
    """
    plan = policy.plan(call.tool)
    findings = [
        *(_out_of_scope(call.scope, call.tool) if call.scope else ()),
        *(_undeclared(policy, state, call) if policy.other_tools and not plan.limits else ()),
        *call.bad_schema,
        *(_over_budget(plan, state) if plan.budgets else ()),
        *call.broken_rules,
    ]
    for sink in _concerned(policy, call.tool, frozenset(map(_SHAPE, call.effects))):
        findings += _sink_findings(sink, state, call)
    if not findings:
        return None, findings
    standing = [finding for finding in findings if not finding.lifted]
    return max(standing, key=_strictness) if standing else None, findings


def is_lasting(finding: Finding) -> bool:
    """Whether an approval of this finding outlives the call."""
    return bool(finding.sink and finding.effect and _has_subject(finding.sink, finding.effect))


def _strictness(finding: Finding) -> Outcome:
    return finding.outcome


def _out_of_scope(scope: Scope, tool: str) -> Iterator[Finding]:
    code = Code.UNAUTHORIZED_TOOL
    if tool in scope.forbidden_tools:
        yield Finding(Outcome.DENY, "scope.forbidden_tools", code, "This session forbids the tool.")
    if scope.allowed_tools is not None and tool not in scope.allowed_tools:
        yield Finding(
            Outcome.DENY, "scope.allowed_tools", code, "This session does not allow the tool."
        )


def _undeclared(policy: Policy, state: State, call: Situation) -> Iterator[Finding]:
    rule, code = "guard.default_action", Code.UNAUTHORIZED_TOOL
    approval = call.hasher.hex(rule, call.call)
    lifted = policy.other_tools is Outcome.ASK and state.approves(approval, call.now)
    message = "The tool has no policy."
    yield Finding(policy.other_tools, rule, code, message, approval=approval, lifted=lifted)


def _over_budget(plan: ToolPlan, state: State) -> Iterator[Finding]:
    for limits in plan.limits:
        if limits.budget is not None and (used := state.calls[limits.tool]) >= limits.budget:
            yield Finding(
                Outcome.DENY,
                "budget.max_calls_per_session",
                Code.BUDGET_EXCEEDED,
                f"The tool has used {used} of its {limits.budget} calls for this session.",
                {"limit": limits.budget, "used": used},
            )


@lru_cache(MAX_CACHED_PLANS)
def _concerned(
    policy: Policy, tool: str, shapes: frozenset[tuple[Kind, frozenset[Trait]]]
) -> tuple[Sink, ...]:
    """The sinks that could match effects of these shapes. For most calls there are none."""
    return tuple(
        sink
        for sink in policy.plan(tool).sinks
        if not sink.effects or any(each.fits(*shape) for each in sink.effects for shape in shapes)
    )


def _sink_findings(sink: Sink, state: State, call: Situation) -> Iterator[Finding]:
    for effect in _matching(sink, call.effects):
        flowing = (effect,) if effect else call.effects
        outcome = _action(sink, state, {mark.label for each in flowing for mark in each.carries})
        if outcome is None:
            continue
        approval = call.hasher.hex(sink.id, _subject(sink, effect, state) or call.call)
        lifted = (sink.pausable and call.now < state.paused_until) or (
            outcome is Outcome.ASK and state.approves(approval, call.now)
        )
        code = sink.code or (
            Code.APPROVAL_REQUIRED if outcome is Outcome.ASK else Code.FORBIDDEN_EFFECT
        )
        yield Finding(outcome, sink.id, code, "", None, sink, effect, approval, lifted)


def _matching(sink: Sink, effects: tuple[Effect, ...]) -> list[Effect | None]:
    if not sink.effects:
        return [None]
    return [effect for effect in effects if any(each.matches(effect) for each in sink.effects)]


def _action(sink: Sink, state: State, flowing: set[str]) -> Outcome | None:
    def held(label: str) -> bool:
        return label in flowing or state.holds(label)

    if not all(map(held, sink.labels)) or (sink.any_label and not any(map(held, sink.any_label))):
        return None
    return max([sink.action, *(action for label, action in sink.after if held(label))])


def _has_subject(sink: Sink, effect: Effect) -> bool:
    return sink.covers is not Covers.CALL and bool(effect.target.identity)


def _subject(sink: Sink, effect: Effect | None, state: State) -> str:
    """What an approval is about. Nothing, where it can only be about this very call."""
    if effect is None or not _has_subject(sink, effect):
        return ""
    target, workspace = effect.target, state.workspace
    if sink.covers is Covers.FOLDER and target.kind is TargetKind.PATH:
        folder = posixpath.dirname(target.name)
        # A yes for one thing in the project or the home folder is no yes for all that is there.
        if not any(
            f"{wide}/".startswith(f"{folder.rstrip('/')}/")
            for wide in (workspace.root, workspace.home)
        ):
            return f"folder {folder}"
    return f"{target.kind} {target.identity}"
