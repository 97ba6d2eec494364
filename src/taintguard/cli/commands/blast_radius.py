"""`taintguard blast-radius`."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

import click

from taintguard.cli import output

if TYPE_CHECKING:
    from rich.text import Text

    from taintguard.review.blast_radius.survey import Radius, Row, Trio
    from taintguard.review.blast_radius.ways import Reach

_STYLES = {"runs": "bold red", "reviewed": "yellow", "asks": "green", "blocked": "green"}
_NOT_IN_FORCE = {
    "observing": "The guard only observes. Set `mode: enforce` in the policy",
    "broken": "The guard's hooks may not run. Mend what `taintguard doctor` finds",
    "not-installed": "The guard is not installed here. Run `taintguard {command}`",
}


@click.command("blast-radius")
@click.option(
    "--skip-permissions", is_flag=True, help="As if each agent were started with no prompts."
)
@output.json_option
def command(skip_permissions: bool, as_json: bool) -> None:
    """Show the worst that one hijacked run could do here, with the guard and without it.

    It reads each agent's permissions and MCP servers, and tries each harm against the policy as a
    dry run. Nothing is run, and no server is started.
    """
    from taintguard.review.blast_radius.survey import survey
    from taintguard.runtime.machine import RealMachine
    from taintguard.runtime.workspace import pin

    root = Path(pin(RealMachine(), os.getcwd()).root)
    found = list(survey(root, skip_permissions=skip_permissions))
    if not found:
        output.warn("No agent and no MCP server was found on this machine.")
    elif not as_json:
        output.say(f"The worst that one run in {root} can do, once it has read a stranger's text.")
    for radius in found:
        for path in radius.unreadable:
            output.warn(f"{path} can't be read, so what it sets is left out.")
        (_print_json if as_json else _print)(radius)


def _print(radius: Radius) -> None:
    say = output.console().print
    say()
    say(output.text(radius.client, "bold") + output.text(f": {radius.permissions}"))
    surfaces = [row.surface for row in radius.rows]
    cells = [
        (row.surface if number == surfaces.index(row.surface) else "", *_cells(row))
        for number, row in enumerate(radius.rows)
    ]
    if cells:
        output.print_table(("", "It could", "Alone", "Guarded", "Rule"), cells)
    say()
    if any(str(row.without) == "reviewed" for row in radius.rows):
        say("`reviewed`: the agent asks a model, not you, whether the call may run.")
    if unknown := [offer.name for offer in radius.offers if not offer.is_known]:
        say(output.text(f"The usual kinds of tool are assumed for: {', '.join(unknown)}."))
    if radius.trio:
        _print_trio(radius.trio)
    elif radius.offers:
        say("Its servers together lack one of private data, outside text and a way out.")
    remedy = f"install {radius.agent}" if radius.agent else "wrap"
    for guard in dict.fromkeys(row.guard for row in radius.rows if row.guard in _NOT_IN_FORCE):
        advice = _NOT_IN_FORCE[guard].format(command=remedy)
        say(output.text(f"{advice} to get what is in brackets.", "yellow"))


def _print_trio(trio: Trio) -> None:
    say = output.console().print
    say("Together its servers give a stranger all that it takes to steal data:", style="bold")
    for what in ("private_data", "outside_text", "way_out"):
        say(output.text(f"  {what.replace('_', ' '):14}{', '.join(getattr(trio, what))}"))
    _, alone, guarded, _ = _cells(trio.leak)
    say("  the leak      alone:", alone + ", guarded:", guarded)


def _cells(row: Row) -> tuple[str, Text, Text, str]:
    guarded = _shown(row.guarded)
    if row.guard in _NOT_IN_FORCE:
        guarded = output.text(f"({row.guarded})", "dim")
    return row.harm, _shown(row.without), guarded, row.rule


def _shown(reach: Reach) -> Text:
    return output.text(reach, _STYLES[str(reach)])


def _print_json(radius: Radius) -> None:
    trio = radius.trio
    output.print_json(
        {
            "client": radius.client,
            "permissions": radius.permissions,
            "guard": radius.guard,
            "harms": list(map(_as_json, radius.rows)),
            "servers": [
                {"name": offer.name, "known": offer.is_known, "wrapped": offer.is_wrapped}
                for offer in radius.offers
            ],
            "together": trio and trio._asdict() | {"leak": _as_json(trio.leak)},
            "unreadable": list(map(str, radius.unreadable)),
        }
    )


def _as_json(row: Row) -> dict[str, str]:
    return {name: str(getattr(row, name)) for name in (*row._fields, "now")}
