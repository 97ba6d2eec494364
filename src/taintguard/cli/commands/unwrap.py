"""`taintguard unwrap`."""

from pathlib import Path

import click

from taintguard.cli import output
from taintguard.cli.wrapping import files_argument, rewrite
from taintguard.proxy.wrapping.files import unwrap_file


@click.command("unwrap")
@files_argument
@output.json_option
def command(files: tuple[Path, ...], as_json: bool) -> None:
    """Take the proxy out of these MCP settings files, or out of every client's."""
    rewrite(files, unwrap_file, "unwrapped", as_json)
