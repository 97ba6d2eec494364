"""`taintguard uninstall`."""

from pathlib import Path

import click

from taintguard.cli import EXIT_ERROR, output
from taintguard.core.errors import InputError
from taintguard.hooks.host import HOSTS, host_named
from taintguard.hooks.server import supervisor


@click.command("uninstall")
@click.argument("agents", nargs=-1, type=click.Choice(HOSTS))
@click.option("--project", is_flag=True, help="Use this folder's shared settings, not your own.")
@output.json_option
def command(agents: tuple[str, ...], project: bool, as_json: bool) -> None:
    """Take the guard's hooks out of these agents' settings, or out of all.

    The audit and the policy stay.
    """
    installers = {name: host_named(name).installer() for name in HOSTS}
    changed = failed = False
    for name in agents or HOSTS:
        try:
            if path := installers[name].uninstall(Path.cwd() if project else None):
                message = f"Took TaintGuard's hooks out of {path}."
                output.report(as_json, message, agent=name, file=str(path))
                changed = True
        except InputError as error:
            click.echo(f"Error: {error}", err=True)
            failed = True
    if changed and not project and not any(i.is_installed(None) for i in installers.values()):
        supervisor.stop()
    if failed:
        raise SystemExit(EXIT_ERROR)
    if not (changed or as_json):
        click.echo("It was not installed there.")
