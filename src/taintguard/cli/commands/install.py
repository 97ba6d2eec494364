"""`taintguard install`."""

from pathlib import Path

import click

from taintguard import places
from taintguard.cli import EXIT_ERROR, output
from taintguard.core.errors import InputError
from taintguard.hooks import client
from taintguard.hooks.host import HOSTS, host_named
from taintguard.hooks.server import endpoint


@click.command("install")
@click.argument("agents", nargs=-1, type=click.Choice(HOSTS))
@click.option("--project", is_flag=True, help="Use this folder's shared settings, not your own.")
@output.json_option
def command(agents: tuple[str, ...], project: bool, as_json: bool) -> None:
    """Register the guard's hooks in agents' settings. It is safe to repeat.

    Unless you name some, that is Claude Code and each other agent on this machine.
    """
    _require_state_folder()
    folder = Path.cwd() if project else None
    found = (
        name for name in HOSTS if name == "claude" or host_named(name).installer().is_present()
    )
    succeeded = [_install(name, folder, as_json) for name in agents or found]
    if any(succeeded) and not as_json:
        click.echo("`taintguard audit` shows what it decides.")
        if project:
            click.echo("Everyone who uses these settings needs `taintguard` on their PATH.")
    if not all(succeeded):
        raise SystemExit(EXIT_ERROR)


def _require_state_folder() -> None:
    """Hooks with nowhere to keep their state would block every call."""
    try:
        endpoint.private_state_folder()
    except OSError as error:
        cause = client.explain(error, places.state_folder())
        raise InputError(f"TaintGuard was not installed: {cause}") from None


def _install(agent: str, project: Path | None, as_json: bool) -> bool:
    """One agent's broken settings must not leave the others unguarded."""
    installer = host_named(agent).installer()
    try:
        path = installer.install(project)
    except InputError as error:
        click.echo(f"Error: {error}", err=True)
        return False
    problems = installer.problems(project)
    lines = (f"TaintGuard's hooks are in {path}.", *(f"  {problem}" for problem in problems))
    output.report(as_json, *lines, agent=agent, file=str(path), problems=problems)
    return True
