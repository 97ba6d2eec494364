"""`taintguard stop`."""

import click

from taintguard.cli import output
from taintguard.hooks.server import supervisor


@click.command("stop")
@output.json_option
def command(as_json: bool) -> None:
    """End the resident server. The next session or prompt starts it again."""
    stopped = supervisor.stop()
    message = "Stopped the server." if stopped else "The server was not running."
    output.report(as_json, message, stopped=stopped)
