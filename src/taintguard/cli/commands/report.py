"""`taintguard report`"""

import time
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

import click

from taintguard.cli import output, recordings, store_options
from taintguard.cli.commands import audit
from taintguard.cli.past_sessions import PastSessions
from taintguard.core.errors import InputError
from taintguard.core.record import Record
from taintguard.review.report import render, with_their_labels
from taintguard.runtime.stores import Query
from taintguard.saving import save

_AS_IN_AUDIT = ("session", "outcomes", "rule", "tool", "since", "url", "tenant")


@click.command("report", params=[p for p in audit.command.params if p.name in _AS_IN_AUDIT])
@click.option(
    "--html",
    "page",
    required=True,
    type=click.Path(dir_okay=False, path_type=Path),
    help="The page to write.",
)
@recordings.paths_argument
@recordings.policy_option
@click.option("--last", type=click.IntRange(0, 2**62), metavar="N", help="Only the newest N.")
@output.json_option
def command(
    page: Path,
    paths: Sequence[Path],
    policy: str | None,
    session: str | None,
    outcomes: tuple[str, ...],
    rule: str | None,
    tool: str | None,
    since: float | None,
    last: int | None,
    url: str | None,
    tenant: str,
    as_json: bool,
) -> None:
    """Write one page that shows the audit, or a replay of the sessions under PATHS."""
    if page.exists() and page.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"{page} is already there and is no page. Name a new file after --html.")
    start = None if since is None else time.time() - since
    query = Query(outcomes=outcomes, rule=rule, tool=tool, since=start, last=last)
    if paths and (query != Query() or session or url or tenant):
        raise click.UsageError("Those options are for the audit. Filter a replay on the page.")
    if policy and not paths:
        raise click.UsageError("--policy is for a replay. Name transcripts or scenarios.")
    if paths:
        sessions = PastSessions(paths)(recordings.policy_of(policy))
        records: Iterable[Record] = (moment.record for each in sessions for moment in each)
        html = render(records, is_replay=True)
    else:
        with store_options.opened(url, tenant) as store:
            key = None if session is None else store_options.session_key(store, session)
            html = render(with_their_labels(store, replace(query, session_key=key)))
    save(page, html.encode())
    message = f"Wrote {page}. It names your hosts and paths, so share it with care."
    output.report(as_json, message, file=str(page))
