"""`taintguard exposures`."""

import time
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field, replace

import click

from taintguard.cli import EXIT_FOUND, output, steering
from taintguard.core.labels import SECRET
from taintguard.core.record import Record


@dataclass
class _Exposure:
    name: str
    """The variable, the file, or the kind of token."""
    issuer: str
    rotate: str
    files: list[str] = field(default_factory=list)
    last_seen: float = 0.0
    session: str = ""


@click.command("exposures")
@click.option("--all", "everywhere", is_flag=True, help="In every workspace, not only this one.")
@output.since_option
@steering.session_option
@output.json_option
def command(everywhere: bool, since: float | None, session: str | None, as_json: bool) -> None:
    """List the secrets that have reached a model, and how to rotate each.

    It never shows a value. The exit status is 1 if there is one.
    """
    from taintguard.runtime.stores import Query

    with steering.opened(session) as desk:
        query = replace(
            Query() if everywhere else desk.scope,
            events=("attempt", "result", "content", "rebuild"),
            since=None if since is None else time.time() - since,
        )
        exposures = _gather(record for _, record in desk.store.records(query))
    for each in exposures:
        if as_json:
            output.print_json(asdict(each))
        else:
            _print(each)
    if exposures:
        raise click.exceptions.Exit(EXIT_FOUND)
    if not as_json:
        where = "" if everywhere else " here. Add --all for every workspace"
        output.say(f"No secret is known to have reached a model{where}.")


def _gather(records: Iterable[Record]) -> list[_Exposure]:
    from taintguard.analysis.secrets import issuer_of, rotation_steps

    found: dict[str, _Exposure] = {}
    files_read: dict[str, list[str]] = {}
    for record in records:
        if record.event == "attempt":
            if files := _secret_files(record):
                files_read[record.call] = files
            continue
        for mark in record.marks:
            if mark.label == SECRET:
                issuer = mark.kind or issuer_of(mark.origin)
                new = _Exposure(mark.origin, issuer, rotation_steps(issuer))
                each = found.setdefault(mark.origin, new)
                each.files = sorted({*each.files, *files_read.get(record.call, ())} - {each.name})
                each.last_seen, each.session = record.timestamp, record.session_key
    return list(found.values())


def _secret_files(attempt: Record) -> list[str]:
    return [
        effect.target
        for effect in attempt.effects
        if effect.target_kind == "path" and any(mark.label == SECRET for mark in effect.carries)
        if effect.kind == "read"
    ]


def _print(each: _Exposure) -> None:
    source = f" in {', '.join(each.files)}" if each.files else ""
    seen = f"{steering.clock(each.last_seen)} in session {steering.short(each.session)}"
    output.say(f"{each.name}{source} (issuer: {each.issuer or 'not known'}; seen {seen})", "bold")
    output.say(f"  {each.rotate}")
