"""`taintguard status`."""

import time
from typing import TYPE_CHECKING, NamedTuple

import click

from taintguard.cli import output, steering
from taintguard.core.policy import Mode
from taintguard.core.state import State

if TYPE_CHECKING:
    from taintguard.cli.steering.desk import Desk

_ORIGINS_SHOWN = 5


class _Status(NamedTuple):
    session: str | None
    workspace: str
    mode: str
    labels: dict[str, list[str]]
    """Each label's origins, newest first."""
    history_known: bool
    paused_until: float | None
    trusted: tuple[str, ...]
    problems: tuple[str, ...]


@click.command("status")
@steering.session_option
@output.json_option
def command(session: str | None, as_json: bool) -> None:
    """Show the session's labels, where each came from, and the policy's state."""
    with steering.opened(session) as desk:
        status = _gather(desk)
        if as_json:
            output.print_json(status._asdict())
            return
        if status.session:
            output.say(f"Session {steering.short(status.session)}, in {status.workspace}", "bold")
            _print_labels(status)
        else:
            output.say(desk.no_session())
    _print_policy(status)


def _gather(desk: Desk) -> _Status:
    state = desk.state if desk.current else State()
    root = state.workspace.root or desk.root
    policy = desk.monitor.policy_for(root)
    return _Status(
        session=desk.current,
        workspace=root,
        mode=policy.mode.value,
        labels={
            label: list(dict.fromkeys(mark.origin for mark in reversed(marks)))
            for label, marks in state.labels.items()
        },
        history_known=not state.lost,
        paused_until=state.paused_until if state.paused_until > time.time() else None,
        trusted=policy.trusted_destinations,
        problems=policy.problems,
    )


def _print_labels(status: _Status) -> None:
    if not status.history_known:
        output.say("Its history is not known, so it holds every label.", "yellow")
    for label, origins in status.labels.items():
        more = len(origins) - _ORIGINS_SHOWN
        rest = f" and {more} more" if more > 0 else ""
        output.say(f"  {label}: from {', '.join(origins[:_ORIGINS_SHOWN])}{rest}", "yellow")
    if status.labels or not status.history_known:
        output.say("If you have checked what it read, `taintguard clear` takes the labels off.")
    else:
        output.say("It holds no label.", "green")


def _print_policy(status: _Status) -> None:
    if status.paused_until:
        until = steering.clock(status.paused_until)
        output.say(f"The guard is paused until {until}. `taintguard pause --end` ends that.", "red")
    if status.mode == Mode.OBSERVE:
        output.say("Mode: observe. Calls are judged and audited, and none is stopped.", "red")
    else:
        output.say(f"Mode: {status.mode}.")
    if status.trusted:
        output.say(f"Trusted beyond this session: {', '.join(status.trusted)}")
    for problem in status.problems:
        output.say(problem, "yellow")
