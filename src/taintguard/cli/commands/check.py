"""`taintguard check`."""

import os
import shlex
from typing import TYPE_CHECKING, Any

import click

from taintguard.cli import EXIT_FOUND, output, steering
from taintguard.core.errors import InputError
from taintguard.core.events import Attempt, Call, Content, Start
from taintguard.core.labels import Mark

if TYPE_CHECKING:
    from taintguard.cli.steering.desk import Desk
    from taintguard.runtime.monitor import Monitor

_TRIAL = "check"


@click.command("check")
@click.argument("words", metavar="[COMMAND]", nargs=-1)
@click.option("--tool", help="Check a call of this tool, in place of a shell command.")
@click.option("--input", "given", metavar="JSON", help="The tool's arguments.")
@click.option(
    "--labels",
    metavar="A,B",
    help="Check in a new session that holds these labels ('' for none), not in the current one.",
)
@steering.session_option
@output.json_option
def command(
    words: tuple[str, ...],
    tool: str | None,
    given: str | None,
    labels: str | None,
    session: str | None,
    as_json: bool,
) -> None:
    """Say what a shell command or a call would get. It runs and stores nothing.

    Quote the COMMAND, or put it after `--`. The exit status is 1 if the call would be stopped.
    """
    call = _call(words, tool, given)
    with steering.opened(session) as desk:
        if labels is None and desk.current:
            decision = desk.monitor.handle(Attempt(desk.current, call, dry_run=True))
            where = f"In session {steering.short(desk.current)}"
        else:
            held = (labels or "").replace(",", " ").split()
            decision = _trial(desk, held).handle(Attempt(_TRIAL, call, dry_run=True))
            where = f"In a new session with {', '.join(held) or 'no label'}"
    record = decision.record
    assert record is not None
    if as_json:
        output.print_json(steering.as_json(record) | {"reason": decision.reason})
    else:
        verdict = f"{record.outcome} ({record.rule}). {decision.reason}" if record.rule else "pass."
        output.say(f"{where}: {verdict}", output.OUTCOME_STYLES[record.outcome])
        steering.print_effects(record)
        if decision.judged and not decision.outcome:
            output.say("The policy is in observe mode, so the call would run all the same.")
    if decision.judged:
        raise click.exceptions.Exit(EXIT_FOUND)


def _call(words: tuple[str, ...], tool: str | None, given: str | None) -> Call:
    import msgspec

    if bool(words) == bool(tool) or (given and not tool):
        raise click.UsageError("Give a shell command, or --tool NAME with --input JSON.")
    if not tool:
        line = words[0] if len(words) == 1 else shlex.join(words)
        return Call("Bash", {"command": line}, cwd=os.getcwd())
    try:
        args = msgspec.json.decode(os.fsencode(given or "{}"), type=dict[str, Any])
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise InputError(f"--input must be a JSON object: {error}.") from None
    return Call(tool, args, cwd=os.getcwd())


def _trial(desk: Desk, labels: list[str]) -> Monitor:
    """A session in memory, with this machine's policy and labelled files."""
    from taintguard.runtime.monitor import Monitor
    from taintguard.runtime.stores import MemoryStore

    if unknown := sorted(set(labels) - (known := desk.known_labels())):
        raise InputError(
            f"There is no label {unknown[0]!r}. Choose from: {', '.join(sorted(known))}."
        )
    store = MemoryStore(key=desk.store.key)
    with store.transaction("files") as transaction:
        transaction.read(None)
        for path, file in desk.labelled_files().items():
            transaction.label_file(path, file)
    monitor = Monitor(store, desk.monitor.policy, desk.monitor.machine)
    monitor.handle(Start(_TRIAL, desk.root))
    monitor.handle(Content(_TRIAL, "", tuple(Mark(label, "--labels") for label in labels)))
    return monitor
