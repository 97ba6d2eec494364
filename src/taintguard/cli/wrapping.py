"""What `wrap` and `unwrap` share."""

from collections.abc import Callable
from pathlib import Path

import click

from taintguard.cli import EXIT_ERROR
from taintguard.cli.output import report, say, warn
from taintguard.core.errors import InputError
from taintguard.proxy.wrapping.files import Changes, found_files

files_argument = click.argument("files", nargs=-1, type=click.Path(path_type=Path))


def rewrite(
    files: tuple[Path, ...], edit: Callable[[Path], Changes], done: str, as_json: bool
) -> None:
    """Edit each file, or every client's. One that can't be edited does not stop the others."""
    has_changed = has_failed = False
    for path in files or found_files():
        try:
            changed, left = edit(path)
        except InputError as error:
            warn(error)
            has_failed = True
            continue
        if changed:
            message = f"{path}: {done} {', '.join(changed)}."
            report(as_json, message, file=str(path), servers=changed)
            has_changed = True
        for name, reason in left:
            warn(f"{path}: {name} was not {done}: {reason}.")
    if has_changed and not as_json:
        say("Restart the client to take up the change.")
    elif not (has_failed or as_json):
        say(f"No MCP server was left to be {done}.")
    if has_failed:
        raise click.exceptions.Exit(EXIT_ERROR)
