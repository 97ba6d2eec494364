"""`taintguard hook`. A plain call never gets here: the entry point takes it to the client."""

import click

from taintguard.hooks import client
from taintguard.hooks.host import HOSTS


@click.command("hook")
@click.argument("agent", type=click.Choice(HOSTS), default="claude")
def command(agent: str) -> None:
    """Answer one of an agent's hook events, given as JSON on standard input.

    A call that passes gets no output. Exit status 2 means that the event could not be checked.
    """
    raise SystemExit(client.run(agent))
