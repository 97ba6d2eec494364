"""`taintguard doctor`."""

import os
from pathlib import Path

import click

from taintguard.cli import EXIT_FOUND, output
from taintguard.hooks.host import HOSTS


@click.command("doctor")
@click.argument("agents", metavar="[AGENT]...", nargs=-1, type=click.Choice(list(HOSTS)))
@output.json_option
def command(agents: tuple[str, ...], as_json: bool) -> None:
    """Check that the guard works here, and say how to mend it. Exits 1 on a problem.

    It checks the policy, the store, the server, and the hooks of each AGENT or of all that are
    present. Then it sends a harmless injection through those hooks, finds it in the audit, and
    erases that session. No call in it is run.
    """
    from taintguard.review.doctor.checks import examine
    from taintguard.runtime.machine import RealMachine
    from taintguard.runtime.workspace import pin

    problems = 0
    for each in examine(Path(pin(RealMachine(), os.getcwd()).root), agents):
        problems += not each.ok
        if as_json:
            output.print_json(each._asdict())
        else:
            verdict = output.text("ok     ", "green") if each.ok else output.text("problem", "red")
            line = output.text(f"{each.check}: {each.message}")
            output.console().print(verdict, line, soft_wrap=True)
    if not as_json:
        output.say(f"Problems to mend: {problems}." if problems else "The guard works.", "bold")
    if problems:
        raise SystemExit(EXIT_FOUND)
