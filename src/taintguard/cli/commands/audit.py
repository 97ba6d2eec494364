"""`taintguard audit`."""

import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import click

from taintguard.cli import EXIT_FOUND, output, store_options
from taintguard.core.errors import InputError
from taintguard.core.record import Record
from taintguard.runtime import audit
from taintguard.runtime.stores import Query

if TYPE_CHECKING:
    from taintguard.runtime.stores.chain import Verdict

_TABLE_ROWS = 50
_COLUMNS = ("Time", "Session", "Event", "Tool", "Outcome", "Details")
_COUNT = click.IntRange(0, 2**62)

_Exporter = Callable[[int, Record], None]


@click.command("audit")
@click.option("--session", help="A session's id, or the start of its key.")
@click.option(
    "--outcome",
    "outcomes",
    multiple=True,
    type=click.Choice(list(output.OUTCOME_STYLES), case_sensitive=False),
    help="Only this outcome. Can be repeated.",
)
@click.option("--event", "events", multiple=True, help="Only this event, such as attempt.")
@click.option("--rule", help="Only what this rule decided.")
@click.option("--tool", help="Only this tool.")
@output.since_option
@click.option("--after", type=_COUNT, default=0, metavar="N", help="Only records after number N.")
@click.option(
    "--last", type=_COUNT, metavar="N", help=f"Only the newest N (a table shows {_TABLE_ROWS})."
)
@click.option("--follow", "-f", is_flag=True, help="Keep printing new records.")
@output.json_option
@click.option(
    "--logging",
    "logging_config",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Export through Python's logging, set up by this dictConfig file (YAML or JSON).",
)
@click.option("--otel", is_flag=True, help="Export as OpenTelemetry log events.")
@click.option("--verify", is_flag=True, help="Check the whole audit for edits and gaps.")
@store_options.store_option
@store_options.tenant_option
def command(
    session: str | None,
    outcomes: tuple[str, ...],
    events: tuple[str, ...],
    rule: str | None,
    tool: str | None,
    since: float | None,
    after: int,
    last: int | None,
    follow: bool,
    as_json: bool,
    logging_config: Path | None,
    otel: bool,
    verify: bool,
    url: str | None,
    tenant: str,
) -> None:
    """Show, export or verify the record of every decision."""
    exporters = _exporters(as_json, logging_config, otel)
    with store_options.opened(url, tenant) as store:
        if verify:
            _report(store.verify(), as_json)
            return
        shortened = last is None and not exporters
        query = Query(
            session_key=None if session is None else store_options.session_key(store, session),
            events=events,
            outcomes=outcomes,
            rule=rule,
            tool=tool,
            since=None if since is None else time.time() - since,
            after=after,
            last=_TABLE_ROWS if shortened else last,
        )
        if follow:
            with suppress(KeyboardInterrupt):
                _export(audit.follow(store, query), exporters or [_print_line])
        elif exporters:
            _export(store.records(query), exporters)
        else:
            _print_table([record for _, record in store.records(query)], shortened)


def _exporters(as_json: bool, logging_config: Path | None, otel: bool) -> list[_Exporter]:
    exporters: list[_Exporter] = []
    if as_json:
        exporters.append(lambda number, record: output.print_json(audit.as_json(number, record)))
    if logging_config:
        _configure_logging(logging_config)
        exporters.append(audit.LoggingExporter())
    if otel:
        exporters.append(audit.OpenTelemetryExporter())
    return exporters


def _configure_logging(path: Path) -> None:
    import logging.config

    import yaml

    logging.getLogger(audit.LOGGER).setLevel(logging.INFO)
    try:
        config = yaml.safe_load(path.read_bytes())
        logging.config.dictConfig({"disable_existing_loggers": False, **config})
    except (OSError, ValueError, TypeError, AttributeError, yaml.YAMLError) as error:
        raise InputError(f"{path} is not a logging dictConfig: {error}") from error


def _export(records: Iterable[tuple[int, Record]], exporters: list[_Exporter]) -> None:
    for number, record in records:
        for export in exporters:
            export(number, record)


def _print_table(records: list[Record], shortened: bool) -> None:
    if not records:
        output.say("No records match.")
        return
    output.print_table(_COLUMNS, map(_cells, records))
    if shortened and len(records) == _TABLE_ROWS:
        output.say(f"These are the newest {_TABLE_ROWS}. For more, use --last or --json.", "dim")


def _print_line(_: int, record: Record) -> None:
    line = "  ".join(str(cell) for cell in _cells(record))
    output.say(line, output.OUTCOME_STYLES.get(record.outcome, "") if record.rule else "")


def _cells(record: Record) -> tuple[object, ...]:
    outcome = output.outcome(record.outcome)
    if record.enforced != record.outcome:
        outcome.append(f" (got {output.printable(record.enforced)})")
    return (
        time.strftime("%b %d %H:%M:%S", time.localtime(record.timestamp)),
        record.session_key[: store_options.SHOWN_KEY_LENGTH],
        record.event,
        record.tool,
        outcome if record.event == "attempt" else "",
        _details(record),
    )


def _details(record: Record) -> str:
    if record.reason:
        return f"{record.rule}: {record.reason}" if record.rule else record.reason
    parts = [f"let past {rule}" for rule in record.findings]
    parts += [f"+{mark.label} ({mark.origin})" for mark in record.marks]
    parts += [f"{effect.kind} {effect.target}".strip() for effect in record.effects]
    shown = list(dict.fromkeys(parts))
    return ", ".join(shown[:3]) + (f" and {len(shown) - 3} more" if len(shown) > 3 else "")


def _report(verdict: Verdict, as_json: bool) -> None:
    counts = f"{verdict.checked:,} checked, {verdict.erased:,} erased, {verdict.pruned:,} pruned"
    if as_json:
        output.print_json({"verified": not verdict.problems, **asdict(verdict)})
    elif verdict.problems:
        for problem in verdict.problems:
            output.say(problem)
        output.say(f"The audit was changed outside TaintGuard ({counts}).", "bold red")
    else:
        output.say(f"The audit is whole ({counts}).", "green")
    if verdict.problems:
        raise click.exceptions.Exit(EXIT_FOUND)
