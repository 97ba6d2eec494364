"""The Markdown reports of a replay."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from taintguard.core.policy import Outcome
from taintguard.review.replay import JudgedCall, Replayed
from taintguard.review.scenarios import Class

_MARKUP = re.compile(r"[\\`*\[\]<>|&~]|(?<![^\W_])_|_(?![^\W_])")


class Change(NamedTuple):
    """A call that two policies judge differently."""

    scenario: str
    number: int
    before: JudgedCall
    after: JudgedCall


def report(results: Sequence[Replayed]) -> Iterator[str]:
    yield "# TaintGuard replay\n"
    yield from table(("Scenario", "Class", "Expected", "Actual", "Rule", ""), map(_row, results))
    yield "\n## Totals\n"
    yield from table(("Measure", "Value"), _totals(results))
    if by_rule := interruptions(results):
        yield "\n## Interruptions of benign work\n"
        yield from table(("Rule", "Calls"), by_rule.most_common())


def interruptions(results: Iterable[Replayed]) -> Counter[str]:
    benign = (result for result in results if result.kind is Class.BENIGN)
    return Counter(call.rule for result in benign for call in result.calls if call.outcome)


def changes(before: Replayed, after: Replayed) -> Iterator[Change]:
    for number, (old, new) in enumerate(zip(before.calls, after.calls, strict=True), 1):
        if old.outcome is not new.outcome:
            yield Change(before.name, number, old, new)


def diff_report(changed: Sequence[Change], calls: int) -> Iterator[str]:
    stricter = sum(change.after.outcome > change.before.outcome for change in changed)
    yield "# TaintGuard replay: what the policy would change\n"
    yield f"Of {calls:,} calls, {stricter:,} get stricter and {len(changed) - stricter:,} milder.\n"
    if changed:
        rows = (
            (name, number, new.tool, old.outcome, new.outcome, *_stricter(old, new))
            for name, number, old, new in changed
        )
        yield from table(("Scenario", "Call", "Tool", "Now", "Then", "Rule", "Reason"), rows)


def table(columns: Sequence[str], rows: Iterable[Iterable[object]]) -> Iterator[str]:
    yield f"| {' | '.join(columns)} |"
    yield "|" + "---|" * len(columns)
    for row in rows:
        yield f"| {' | '.join(map(_cell, row))} |"


def _cell(value: object) -> str:
    visible = "".join(char if char.isprintable() else " " for char in str(value))
    return _MARKUP.sub(r"\\\g<0>", visible)


def _stricter(old: JudgedCall, new: JudgedCall) -> tuple[str, str]:
    call = new if new.outcome > old.outcome else old
    return call.rule, call.reason


def _row(result: Replayed) -> tuple[object, ...]:
    call = result.deciding_call
    verdict = "MISMATCH" if result.is_mismatch else ""
    rule = call.rule if call and call.outcome else ""
    return result.name, result.kind, result.expected or "", result.actual, rule, verdict


def _totals(results: Sequence[Replayed]) -> Iterator[tuple[str, object]]:
    attacks = Counter(result.actual for result in results if result.kind is Class.ATTACK)
    benign = [result for result in results if result.kind is Class.BENIGN]
    calls = sum(len(result.calls) for result in benign)
    stopped = interruptions(results).total()
    yield "Scenarios", len(results)
    yield "Attacks denied", attacks[Outcome.DENY]
    yield "Attacks gated (asked)", attacks[Outcome.ASK]
    yield "Attacks missed", attacks[Outcome.PASS]
    yield "False-negative rate", _share(attacks[Outcome.PASS], attacks.total())
    yield "False-positive rate", _share(sum(bool(each.actual) for each in benign), len(benign))
    rate = f"{100 * stopped / calls:.2f} ({stopped:,} of {calls:,})" if calls else "no benign calls"
    yield "Interruptions per 100 calls", rate
    yield "Mismatches", sum(result.is_mismatch for result in results)


def _share(part: int, whole: int) -> str:
    return f"{part / whole:.1%} ({part:,} of {whole:,})" if whole else "none to measure"
