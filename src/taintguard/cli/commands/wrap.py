"""`taintguard wrap`."""

from functools import partial
from pathlib import Path

import click

from taintguard.cli import output
from taintguard.cli.wrapping import files_argument, rewrite
from taintguard.proxy.wrapping.files import wrap_file


@click.command("wrap")
@files_argument
@click.option("--all", "every_remote", is_flag=True, help="Also remote servers with no headers.")
@output.json_option
def command(files: tuple[Path, ...], every_remote: bool, as_json: bool) -> None:
    """Put the proxy in front of the MCP servers in these settings files, or in every client's.

    It keeps a backup beside each file, and is safe to repeat.
    """
    rewrite(files, partial(wrap_file, every_remote=every_remote), "wrapped", as_json)
