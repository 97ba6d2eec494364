"""`taintguard learn`"""

import difflib
import os
import stat
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import click

from taintguard.cli import output, recordings, store_options
from taintguard.cli.past_sessions import PastSessions
from taintguard.core.errors import InputError
from taintguard.core.record import Record
from taintguard.policy.finder import user_file
from taintguard.policy.loading import PROJECT_FILE, open_document
from taintguard.review.learn import Evidence, Line, Proposal, propose, verify, with_entries
from taintguard.review.learn.proposal import MIN_SESSIONS
from taintguard.review.past import without_secrets
from taintguard.review.wording import counted
from taintguard.runtime.machine import RealMachine
from taintguard.runtime.stores import Query
from taintguard.runtime.workspace import pin
from taintguard.saving import PRIVATE, save

BACKUP_SUFFIX = ".before-learn"
_SHARED = 0o644
_SHOWN_LEFT_OUT = 15
_DIFF_STYLES = {"+": "green", "-": "red", "@": "dim"}


@click.command("learn")
@recordings.paths_argument
@output.since_option
@click.option("--project/--user", default=False, help="Whose policy to change. [default: user]")
@click.option("--allowlist", is_flag=True, help="Also list the shell commands that PATHS ran.")
@click.option(
    "--min-sessions",
    type=click.IntRange(1),
    default=MIN_SESSIONS,
    show_default=True,
    help="Propose only what so many sessions used.",
)
@output.json_option
@store_options.store_option
@store_options.tenant_option
def command(
    paths: Sequence[Path],
    since: float | None,
    project: bool,
    allowlist: bool,
    min_sessions: int,
    as_json: bool,
    url: str | None,
    tenant: str,
) -> None:
    """Propose a change of policy that saves interruptions, and write it if you agree.

    It learns from the audit, or from the transcripts and scenarios under PATHS.
    """
    if allowlist and not paths:
        raise click.UsageError("The audit holds no commands. Give --allowlist some transcripts.")
    if paths and (since is not None or url or tenant):
        raise click.UsageError("--since, --store and --tenant are for the audit. Drop PATHS.")
    root = pin(RealMachine(), os.getcwd()).root if project else ""
    file = Path(root, PROJECT_FILE) if project else Path(user_file())
    old = _sound_text(file)
    counts = _counting(root, since)
    evidence = Evidence(counts)
    if paths:
        sessions = PastSessions(paths)
        for session in sessions(recordings.policy_of(None)):
            evidence.add_replayed(session, allowlist=allowlist)
        proposal = propose(evidence, min_sessions)
        proposal = verify(proposal, lambda lines: filter(counts, _replayed(sessions, lines)))
    else:
        with store_options.opened(url, tenant) as store:
            for _, record in store.records(Query(events=("attempt", "result"))):
                evidence.add(record)
        proposal = propose(evidence, min_sessions)
    new = with_entries(old, proposal.lines)
    if as_json:
        output.print_json(_as_json(proposal, evidence, file, _diff(file, old, new)))
        return
    _print(proposal, evidence, _diff(file, old, new))
    if proposal.lines and _is_agreed(file):
        _write(file, old, new, _SHARED if project else PRIVATE)
        trust_it = " It takes effect once you run `taintguard trust --policy`." if project else ""
        output.say(f"Wrote {file}.{trust_it}")


def _counting(root: str, since: float | None) -> Callable[[Record], bool]:
    start = 0.0 if since is None else time.time() - since
    return lambda record: record.timestamp >= start and root in ("", record.workspace)


def _sound_text(file: Path) -> str:
    if not os.path.lexists(file):
        return ""
    if problems := open_document(file).problems:
        raise InputError(f"{problems[0]} Mend that, and then learn.")
    try:
        return file.read_bytes().decode()
    except UnicodeDecodeError:
        raise InputError(f"{file} is not in UTF-8. Save it so, and then learn.") from None


def _replayed(sessions: PastSessions, lines: list[Line]) -> Iterator[Record]:
    """A project's entries are tried as the user's, which is how they count once trusted."""
    with tempfile.TemporaryDirectory() as folder:
        trial = Path(folder, "policy.yaml")
        trial.write_bytes(with_entries(_sound_text(Path(user_file())), lines).encode())
        for session in sessions(recordings.policy_of(str(trial))):
            yield from (moment.record for moment in session)


def _diff(file: Path, old: str, new: str) -> list[str]:
    before, after = old.splitlines(), new.splitlines()
    return list(difflib.unified_diff(before, after, str(file), str(file), lineterm=""))


def _print(proposal: Proposal, evidence: Evidence, diff: list[str]) -> None:
    for row in diff:
        output.say(row, _DIFF_STYLES.get(row[0], ""))
    if lines := proposal.lines:
        click.echo()
        rows = ((*line.entry, line.saves, line.sessions) for line in lines)
        output.print_table(("Under", "Entry", "Saves", "Sessions"), rows, title="Proposed")
        click.echo()
    if left_out := [(without_secrets(e.name), why) for e, why in proposal.left_out.items()]:
        output.print_table(("Entry", "Why"), left_out[:_SHOWN_LEFT_OUT], title="Left out")
        if len(left_out) > _SHOWN_LEFT_OUT:
            output.say(f"{len(left_out) - _SHOWN_LEFT_OUT:,} more are in --json.", "dim")
        click.echo()
    if tools := ", ".join(sorted(evidence.unfamiliar_tools)):
        output.say(f"Stopped on a guess at what they do: {tools}. Describe them under `tools`.")
    found = f"{counted(proposal.before, 'interruption')} in {counted(evidence.calls, 'call')}"
    method = "by replay" if proposal.is_verified else "estimated from the audit"
    then = f"With this change: {proposal.after:,} ({method})" if lines else "Nothing to propose"
    output.say(f"{found}. {then}.", "bold")


def _is_agreed(file: Path) -> bool:
    if sys.stdin.isatty() and sys.stdout.isatty():
        return click.confirm(f"Write this to {output.printable(file)}?")
    output.say("Nothing was written. Run this at a terminal, to be asked.", "dim")
    return False


def _write(file: Path, old: str, new: str, mode: int) -> None:
    if _sound_text(file) != old:
        raise InputError(f"{file} has changed meanwhile, so it was left alone. Learn again.")
    if file.exists():
        mode = stat.S_IMODE(file.stat().st_mode)
        save(file.with_name(file.name + BACKUP_SUFFIX), old.encode(), mode)
    try:
        file.parent.mkdir(0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"{file.parent} can't be made: {error.strerror}.") from None
    save(file, new.encode(), mode)


def _as_json(
    proposal: Proposal, evidence: Evidence, file: Path, diff: list[str]
) -> dict[str, object]:
    return {
        "file": str(file),
        "diff": "".join(f"{row}\n" for row in diff),
        "calls": evidence.calls,
        "before": proposal.before,
        "after": proposal.after,
        "verified": proposal.is_verified,
        "lines": [
            {"under": str(section), "entry": name, "saves": saves, "sessions": sessions}
            for (section, name), saves, sessions in proposal.lines
        ],
        "left_out": [
            {"under": str(section), "entry": without_secrets(name), "why": why}
            for (section, name), why in proposal.left_out.items()
        ],
        "unfamiliar_tools": sorted(evidence.unfamiliar_tools),
    }
