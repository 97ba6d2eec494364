"""`taintguard install`."""

from pathlib import Path

import click

from taintguard.hooks.host import HOSTS, host_named


@click.command("install")
@click.argument("agent", type=click.Choice(list(HOSTS)), default="claude")
@click.option("--project", is_flag=True, help="Use this folder's shared settings, not your own.")
def command(agent: str, project: bool) -> None:
    """Register the guard's hooks in an agent's settings. It is safe to repeat."""
    path = host_named(agent).installer().install(Path.cwd() if project else None)
    click.echo(f"TaintGuard's hooks are in {path}. `taintguard audit` shows what it decides.")
    if project:
        click.echo("Everyone who uses these settings needs `taintguard` on their PATH.")
