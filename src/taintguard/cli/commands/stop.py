"""`taintguard stop`."""

import click

from taintguard.hooks.server import supervisor


@click.command("stop")
def command() -> None:
    """End the resident server. The next session or prompt starts it again."""
    click.echo("Stopped the server." if supervisor.stop() else "The server was not running.")
