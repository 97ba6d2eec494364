"""`taintguard scan`"""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import click

from taintguard.analysis.secrets import rotation_steps
from taintguard.cli import output, recordings
from taintguard.cli.past_sessions import PastSessions
from taintguard.review.scan import Scan
from taintguard.review.wording import counted

_SHOWN_STOPS = 10


@click.command("scan")
@recordings.paths_argument
@recordings.policy_option
@output.json_option
def command(paths: Sequence[Path], policy: str | None, as_json: bool) -> None:
    """Show what the guard would have done in past sessions. It changes nothing.

    With no PATHS, it reads your own Claude Code transcripts.
    """
    sessions, scan = PastSessions(paths or [recordings.own_transcripts()]), Scan()
    for session in sessions(recordings.policy_of(policy)):
        scan.add(session)
    if as_json:
        output.print_json(_as_json(scan, sessions.skipped))
        return
    _print_totals(scan)
    _print_stops(scan)
    _print_exposures(scan)
    click.echo()
    output.say("To see each session, run `taintguard report --html FILE PATHS`.", "dim")
    output.say("To start guarding, run `taintguard install`.", "dim")


def _print_totals(scan: Scan) -> None:
    outcomes = scan.outcomes
    calls, sessions = counted(outcomes.total(), "call"), counted(scan.sessions, "session")
    output.say(f"Replayed {calls} in {sessions}.", "bold")
    output.say(
        f"The guard would have asked about {outcomes['ask']:,} and denied {outcomes['deny']:,}: "
        f"{scan.per_hundred_calls:.1f} interruptions per 100 calls."
    )
    output.say(f"Sessions with no interruption: {scan.quiet_sessions:,} of {scan.sessions:,}.")


def _print_stops(scan: Scan) -> None:
    if not scan.stops:
        return
    click.echo()
    rules = Counter(stop.rule for stop in scan.stops).most_common()
    output.print_table(("Rule", "Calls"), rules, title="By rule")
    alike = Counter((stop.outcome, stop.tool, stop.reason) for stop in scan.stops).most_common()
    denials_first = sorted(alike, key=lambda each: each[0][0] != "deny")[:_SHOWN_STOPS]
    rows = ((output.outcome(o), calls, tool, reason) for (o, tool, reason), calls in denials_first)
    click.echo()
    output.print_table(("Outcome", "Calls", "Tool", "Why"), rows, title="Stopped")
    if len(alike) > _SHOWN_STOPS:
        output.say(f"{len(alike) - _SHOWN_STOPS:,} more are in --json and in the report.", "dim")


def _print_exposures(scan: Scan) -> None:
    click.echo()
    if not scan.exposures:
        output.say("No secret was seen to reach the model.")
        return
    rows = (
        (name, len(sessions), rotation_steps(issuer))
        for (name, issuer), sessions in sorted(scan.exposures.items())
    )
    columns = ("Secret", "Sessions", "What to do")
    output.print_table(columns, rows, title="Secrets that reached the model")


def _as_json(scan: Scan, skipped: dict[str, str]) -> dict[str, object]:
    return {
        "sessions": scan.sessions,
        "quiet_sessions": scan.quiet_sessions,
        "calls": scan.outcomes.total(),
        "asked": scan.outcomes["ask"],
        "denied": scan.outcomes["deny"],
        "stops": [stop._asdict() for stop in scan.stops],
        "secrets": [
            {**exposure._asdict(), "sessions": sorted(sessions)}
            for exposure, sessions in sorted(scan.exposures.items())
        ],
        "skipped": skipped,
    }
