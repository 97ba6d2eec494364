"""Judging an attempt: gather the facts, let the core decide, and record the decision."""

import logging
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from taintguard.core import facts
from taintguard.core.decide import Situation, decide, is_lasting
from taintguard.core.decision import Decision, Finding
from taintguard.core.effects import Effect, Kind, TargetKind, Trait
from taintguard.core.errors import InputError, StoreError
from taintguard.core.events import Attempt
from taintguard.core.labels import MASK, REPOSITORY
from taintguard.core.policy import ArgumentRule, Code, Mode, Outcome, SchemaError, ToolLimits
from taintguard.core.reasons import explain, printable
from taintguard.core.record import Record, RecordedEffect
from taintguard.runtime import calls
from taintguard.runtime.session import Analysis, Turn

MAX_PENDING_ATTEMPTS = 32
MAX_RECORDED_EFFECTS = 40
_BY_WEIGHT = (
    *(Kind.SEND, Kind.DELETE, Kind.INSTALL, Kind.UNKNOWN),
    *(Kind.FETCH, Kind.WRITE, Kind.RUN, Kind.READ),
)
_OUTCOMES = tuple(map(str, Outcome))
_WITHHELD = "This call was denied."
_NO_CONTEXT: Mapping[str, Any] = {}
_log = logging.getLogger("taintguard")


def judge(turn: Turn, event: Attempt) -> Decision:
    call, policy = event.call, turn.policy
    record = turn.record("attempt")
    record.tool = printable(call.tool)
    try:
        record.call = calls.digest(turn.session.hasher, call)
        args, analysis, situation = _gather(turn, event, record.call)
        finding, findings = decide(policy, turn.state, situation)
    except StoreError:
        raise
    except Exception as error:
        args, analysis, finding = None, None, _failure(error)
        findings = [finding]
    effects = analysis.effects if analysis else ()
    judged = finding.outcome if finding else Outcome.PASS
    outcome, reason, ask = judged, "", ""
    if finding:
        reason = explain(finding, turn.state, call.tool)
        record.reason = explain(finding, turn.state, call.tool, for_audit=True)
        record.rule, record.code = finding.rule, finding.code.value
    if policy.mode is Mode.OBSERVE:
        outcome = Outcome.PASS
    elif judged is Outcome.ASK and not event.dry_run:
        ask = record.ask = _ask(turn, event, record.call, findings)
        if not event.can_ask:
            outcome = Outcome.DENY
            reason += f" {how_to_approve(ask)}"
    _describe(record, finding, findings, effects)
    if record.effects:
        _mask_secrets_in_paths(turn, record)
    record.outcome, record.enforced = _OUTCOMES[judged], _OUTCOMES[outcome]
    if not event.dry_run:
        if analysis and outcome is not Outcome.DENY:
            _let_run(turn, event, record, analysis, findings if judged is Outcome.PASS else None)
        if analysis:
            calls.note_composed(turn, call, analysis)
        turn.transaction.audit(record)
    notices: tuple[str, ...] = ()
    if judged is Outcome.DENY and not policy.shows_deny_reason:
        reason, notices = _WITHHELD, (reason,)
    return Decision(
        outcome,
        judged,
        finding,
        reason,
        tuple(findings),
        effects,
        ask,
        args,
        (),
        notices,
        (),
        record,
    )


def how_to_approve(ask: str) -> str:
    return f"A person can allow it with `taintguard approve {ask}`; then repeat the call."


def _gather(
    turn: Turn, event: Attempt, digest: str
) -> tuple[Mapping[str, object] | None, Analysis, Situation]:
    call, scope = event.call, event.scope
    plan = turn.policy.plan(call.tool)
    validated, bad_schema = _validate(plan.limits, call.args)
    args = call.args if validated is None else validated
    context = scope.context if scope and scope.context else _NO_CONTEXT
    broken = _broken(plan.rules, args, context) if plan.rules and not bad_schema else ()
    # A door may pass on arguments that the schema dropped, so those are read too.
    analysis = calls.read(turn, call, args if validated is None else {**call.args, **validated})
    situation = Situation(
        call.tool,
        digest,
        analysis.effects,
        turn.now,
        turn.session.hasher,
        scope,
        bad_schema,
        broken,
    )
    return validated, analysis, situation


def _validate(
    limits: tuple[ToolLimits, ...], args: Mapping[str, object]
) -> tuple[Mapping[str, object] | None, tuple[Finding, ...]]:
    validated = None
    try:
        for each in limits:
            if each.schema:
                validated = each.schema(args)
    except SchemaError as error:
        wrong = ", ".join(f"{each['loc']} ({each['type']})" for each in error.errors)
        message = f"The arguments do not fit the tool's schema: {printable(wrong)}."
        evidence = {"errors": error.errors}
        return None, (Finding(Outcome.DENY, "schema", Code.INVALID_ARGUMENTS, message, evidence),)
    return validated, ()


def _broken(
    rules: tuple[ArgumentRule, ...], args: Mapping[str, Any], context: Mapping[str, Any]
) -> tuple[Finding, ...]:
    return tuple(
        Finding(Outcome.DENY, f"require.{rule.name}", Code.INVARIANT_BREACH, message)
        for rule in rules
        if (message := _check(rule, args, context)) is not None
    )


def _check(rule: ArgumentRule, args: Mapping[str, Any], context: Mapping[str, Any]) -> str | None:
    try:
        return rule.check(args, context)
    except Exception as error:  # a rule that can't be evaluated is never skipped
        return f"The rule could not be checked ({type(error).__name__})."


def _failure(error: Exception) -> Finding:
    if isinstance(error, InputError):
        return Finding(Outcome.DENY, "unreadable-call", Code.GUARD_FAILURE, str(error))
    _log.debug("A call could not be judged", exc_info=error)
    message = (
        f"The guard failed while reading this call ({type(error).__name__}). "
        "Write it in a simpler way, and please report this."
    )
    return Finding(Outcome.DENY, "guard-failure", Code.GUARD_FAILURE, message)


def _ask(turn: Turn, event: Attempt, digest: str, findings: list[Finding]) -> str:
    asking = [finding for finding in findings if finding.outcome is Outcome.ASK]
    lasting = tuple(dict.fromkeys(f.approval for f in asking if is_lasting(f)))
    single = tuple(dict.fromkeys(f.approval for f in asking if not is_lasting(f)))
    ask = turn.session.hasher.hex(turn.session.key, digest, *lasting, *single)[:10]
    call, expires = event.call, turn.now + turn.policy.approval_seconds
    turn.append(
        facts.Asked(ask, call.tool, digest, call.id, lasting, single, expires, event.can_ask)
    )
    return ask


def _let_run(
    turn: Turn, event: Attempt, record: Record, analysis: Analysis, passed: list[Finding] | None
) -> None:
    """Remember a call that may now run. One that is only asked about spends and shows nothing."""
    tool, attempts = event.call.tool, turn.session.attempts
    marks = calls.source_marks(turn, tool, analysis, ran=False)
    if passed is not None:
        if analysis.effects:
            marks.update(mark for mark in calls.shown_marks(analysis) if mark.kind != REPOSITORY)
        calls.count(turn, tool, analysis.effects)
        for finding in passed:
            if finding.approval in turn.state.single_approvals:
                turn.append(facts.Spent(finding.approval))
    if marks:
        turn.label(marks)
        record.marks = tuple(sorted(marks))
    calls.remember(turn, analysis)
    attempts[event.call.id or record.call] = analysis
    if len(attempts) > MAX_PENDING_ATTEMPTS:
        del attempts[next(iter(attempts))]


def _describe(
    record: Record, finding: Finding | None, findings: list[Finding], effects: tuple[Effect, ...]
) -> None:
    if findings:
        record.findings = tuple(dict.fromkeys(f.rule for f in findings if f.rule != record.rule))
    if not effects:
        return
    kinds = {effect.kind for effect in effects}
    weightiest = next(kind for kind in _BY_WEIGHT if kind in kinds)
    record.category = (finding.effect.kind if finding and finding.effect else weightiest).value
    rules: dict[int, dict[str, None]] = {}
    for each in findings:
        rules.setdefault(id(each.effect), {})[each.rule] = None
    telling = [e for e in effects if id(e) in rules or Trait.WATCHED not in e.traits]
    if len(telling) > MAX_RECORDED_EFFECTS:
        telling.sort(key=lambda effect: (id(effect) not in rules, _BY_WEIGHT.index(effect.kind)))
    record.effects = tuple(
        [_recorded(e, tuple(rules.get(id(e), ()))) for e in telling[:MAX_RECORDED_EFFECTS]]
    )


def _mask_secrets_in_paths(turn: Turn, record: Record) -> None:
    """A path is recorded, and the agent may have named a file or folder after a secret."""
    secrets_in = turn.session.provenance.secrets_in
    paths = [each.target for each in record.effects if each.target_kind == TargetKind.PATH]
    if not secrets_in("\n".join(paths)):
        return
    for name in filter(secrets_in, {name for path in paths for name in path.split("/")}):
        record.reason = record.reason.replace(name, MASK)
        record.effects = tuple(
            replace(each, target=each.target.replace(name, MASK)) for each in record.effects
        )


def _recorded(effect: Effect, rules: tuple[str, ...]) -> RecordedEffect:
    return RecordedEffect(
        str(effect.kind),
        printable(effect.target.name),
        str(effect.target.kind),
        printable(effect.via),
        tuple(sorted(map(str, effect.traits))),
        tuple(sorted(effect.carries)),
        effect.traced_to.origin if effect.traced_to else "",
        rules,
    )
