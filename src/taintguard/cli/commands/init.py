"""`taintguard init`"""

import os

import click

from taintguard.cli import output
from taintguard.core.errors import InputError
from taintguard.policy.finder import user_file
from taintguard.policy.loading import PROJECT_FILE
from taintguard.policy.schema import SCHEMA_FILE, schema_text
from taintguard.runtime.machine import RealMachine
from taintguard.runtime.workspace import pin

_STARTER = SCHEMA_FILE.with_name("starter.yaml")


@click.command("init")
@click.option("--project/--user", default=False, help="Whose policy to start. [default: user]")
@click.option("--schema", is_flag=True, help="Only print the JSON Schema, for an editor.")
@output.json_option
def command(project: bool, schema: bool, as_json: bool) -> None:
    """Write a policy file to start from. It never overwrites one."""
    if schema:
        click.echo(schema_text(), nl=False)
        return
    text = _STARTER.read_text(encoding="utf-8")
    if project:
        path = os.path.join(pin(RealMachine(), os.getcwd()).root, PROJECT_FILE)
        _create(path, text, 0o666)
    else:
        path = user_file()
        _create(path, f"# yaml-language-server: $schema={SCHEMA_FILE.as_uri()}\n{text}", 0o600)
    if as_json:
        output.print_json({"file": path})
    else:
        output.say(f"Wrote {path}. Edit it, and check it with `taintguard lint`.")


def _create(path: str, text: str, mode: int) -> None:
    if os.path.lexists(path):
        raise InputError(f"{path} is already there. Edit it, and check it with `taintguard lint`.")
    try:
        os.makedirs(os.path.dirname(path), 0o700, exist_ok=True)
        with open(path, "x", encoding="utf-8", opener=lambda p, f: os.open(p, f, mode)) as file:
            file.write(text)
    except OSError as error:
        raise InputError(f"Can't write {path}: {error.strerror}. Check its folder.") from error
