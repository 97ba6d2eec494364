"""`taintguard install`."""

from pathlib import Path

import click

from taintguard.cli import EXIT_ERROR
from taintguard.core.errors import InputError
from taintguard.hooks.host import HOSTS, host_named


@click.command("install")
@click.argument("agents", nargs=-1, type=click.Choice(HOSTS))
@click.option("--project", is_flag=True, help="Use this folder's shared settings, not your own.")
def command(agents: tuple[str, ...], project: bool) -> None:
    """Register the guard's hooks in agents' settings. It is safe to repeat.

    Unless you name some, that is Claude Code and each other agent on this machine.
    """
    folder = Path.cwd() if project else None
    found = (
        name for name in HOSTS if name == "claude" or host_named(name).installer().is_present()
    )
    succeeded = [_install(name, folder) for name in agents or found]
    if any(succeeded):
        click.echo("`taintguard audit` shows what it decides.")
        if project:
            click.echo("Everyone who uses these settings needs `taintguard` on their PATH.")
    if not all(succeeded):
        raise SystemExit(EXIT_ERROR)


def _install(agent: str, project: Path | None) -> bool:
    """One agent's broken settings must not leave the others unguarded."""
    installer = host_named(agent).installer()
    try:
        click.echo(f"TaintGuard's hooks are in {installer.install(project)}.")
    except InputError as error:
        click.echo(f"Error: {error}", err=True)
        return False
    for problem in installer.problems(project):
        click.echo(f"  {problem}")
    return True
