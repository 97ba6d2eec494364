"""`taintguard statusline`."""

import sys

import click

from taintguard.hooks import client
from taintguard.hooks.server import STATUS_LINE


@click.command("statusline")
def command() -> None:
    """Print one line about a session, for Claude Code's status line.

    It reads the JSON that Claude Code gives a status line command, on standard input.
    """
    if sys.stdin.isatty():
        raise click.UsageError("This is for Claude Code to run. Try `taintguard status`.")
    raise SystemExit(client.run(STATUS_LINE))
