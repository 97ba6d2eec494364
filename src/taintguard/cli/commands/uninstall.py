"""`taintguard uninstall`."""

from pathlib import Path

import click

from taintguard.hooks.host import HOSTS, host_named
from taintguard.hooks.server import supervisor


@click.command("uninstall")
@click.argument("agent", type=click.Choice(list(HOSTS)), default="claude")
@click.option("--project", is_flag=True, help="Use this folder's shared settings, not your own.")
def command(agent: str, project: bool) -> None:
    """Take the guard's hooks out of an agent's settings. The audit and the policy stay."""
    path = host_named(agent).installer().uninstall(Path.cwd() if project else None)
    if path and not project:
        supervisor.stop()
    click.echo(f"Took TaintGuard's hooks out of {path}." if path else "It was not installed there.")
