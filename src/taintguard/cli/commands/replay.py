"""`taintguard replay`"""

from collections.abc import Sequence
from pathlib import Path

import click

from taintguard.cli import EXIT_FOUND, output, recordings
from taintguard.review import summary
from taintguard.review.replay import JudgedCall, Replayed, replay


@click.command()
@recordings.paths_argument
@recordings.policy_option
@click.option(
    "--diff",
    is_flag=True,
    help="List the calls that --policy judges differently from your own policy. "
    "With no PATHS, in your past Claude Code sessions.",
)
@output.json_option
def command(paths: Sequence[Path], policy: str | None, diff: bool, as_json: bool) -> None:
    """Run recorded sessions through the guard, executing nothing.

    Each of PATHS is a file of scenarios, a Claude Code transcript, or a folder of them.
    Exits 1 if an outcome is not the expected one.
    """
    if diff:
        if policy is None:
            raise click.UsageError("--diff needs --policy FILE, the policy to compare with yours.")
        return _diff(paths or [recordings.own_transcripts()], policy, as_json)
    if not paths:
        raise click.UsageError("Name a scenario file, a transcript or a folder.")
    policy_of = recordings.policy_of(policy)
    results = [replay(scenario, policy_of) for scenario in recordings.scenarios(paths)]
    if as_json:
        for result in results:
            output.print_json(_as_json(result))
    else:
        click.echo("\n".join(summary.report(results)))
    if any(result.is_mismatch for result in results):
        raise SystemExit(EXIT_FOUND)
    return None


def _diff(paths: Sequence[Path], policy: str, as_json: bool) -> None:
    current, proposed = recordings.policy_of(None), recordings.policy_of(policy)
    changed: list[summary.Change] = []
    calls = 0
    for scenario in recordings.scenarios(paths):
        before = replay(scenario, current)
        changed += summary.changes(before, replay(scenario, proposed))
        calls += len(before.calls)
    if not as_json:
        click.echo("\n".join(summary.diff_report(changed, calls)))
        return
    for name, number, old, new in changed:
        output.print_json({"name": name, "call": number, "before": _call(old), "after": _call(new)})


def _as_json(result: Replayed) -> dict[str, object]:
    return {
        "name": result.name,
        "class": result.kind,
        "expected": result.expected,
        "actual": str(result.actual),
        "calls": [_call(call) for call in result.calls],
    }


def _call(call: JudgedCall) -> dict[str, object]:
    return {"tool": call.tool, "outcome": str(call.outcome), "rule": call.rule or None}
