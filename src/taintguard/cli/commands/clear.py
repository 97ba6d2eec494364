"""`taintguard clear`."""

import os
from typing import TYPE_CHECKING

import click

from taintguard.cli import output, steering
from taintguard.core.errors import InputError
from taintguard.core.events import Clear

if TYPE_CHECKING:
    from taintguard.cli.steering.desk import Desk


@click.command("clear")
@click.argument("labels", metavar="[LABEL]...", nargs=-1)
@click.option(
    "--files",
    is_flag=False,
    flag_value=os.curdir,
    type=click.Path(),
    metavar="[PATH]",
    help="Forget the labels of the files at or under PATH (this folder), and keep the session's.",
)
@steering.session_option
@output.json_option
def command(labels: tuple[str, ...], files: str | None, session: str | None, as_json: bool) -> None:
    """Take labels off the session: all of them, unless some are named.

    The model still holds what it read. The clearing is audited.
    """
    if labels and files is not None:
        raise click.UsageError("Name labels, or use --files, but not both.")
    with steering.opened(session) as desk:
        desk.require_person()
        if files is None:
            _clear_session(desk, labels, as_json)
        else:
            path = os.path.realpath(os.path.expanduser(files))
            done = desk.monitor.handle(Clear(desk.session, files=path))
            message = done.reason.replace("A person cleared", "Cleared")
            output.report(as_json, message, session=desk.session, files=path)


def _clear_session(desk: Desk, labels: tuple[str, ...], as_json: bool) -> None:
    state = desk.state
    held = ["every label"] if state.lost else list(state.labels)
    if not state.lost and (absent := [label for label in labels if label not in held]):
        holds = f"It holds: {', '.join(held)}." if held else "It holds no label."
        raise InputError(f"The session does not hold {absent[0]!r}. {holds}")
    cleared = list(labels) or held
    desk.monitor.handle(Clear(desk.session, labels))
    name = steering.short(desk.session)
    if cleared:
        message = (
            f"Cleared {', '.join(cleared)} from session {name}. The model still holds what it "
            "read, so start a new conversation if you doubt that."
        )
    else:
        message = f"Session {name} holds no label."
    output.report(as_json, message, session=desk.session, cleared=cleared)
