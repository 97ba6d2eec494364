"""What all commands have in common."""

import json
import re
from pathlib import Path

import click
from click.testing import CliRunner

from taintguard.cli import cli
from tests.support.guard import Guard

MANUAL = (Path(__file__).parents[2] / "docs" / "commands.md").read_text()


def test_the_manual_lists_each_command_and_whether_it_has_json():
    rows = re.findall(r"^\| (`.*?) \| .*? \| (yes )?\|.*\|$", MANUAL, re.MULTILINE)
    listed = {name: bool(yes) for names, yes in rows for name in re.findall(r"`(\w[\w-]*)", names)}
    context = click.Context(cli)
    assert listed == {
        name: any("--json" in option.opts for option in cli.get_command(context, name).params)
        for name in cli.list_commands(context)
    }


def test_the_commands_that_set_up_print_only_json(tmp_path):
    servers = tmp_path / "mcp.json"
    servers.write_text('{"mcpServers": {"mail": {"command": "mail-server"}}}')
    with Guard(tmp_path) as guard:
        for words, key, value in [
            (("install", "claude"), "file", str(guard.settings)),
            (("uninstall",), "agent", "claude"),
            (("wrap", servers), "servers", ["mail"]),
            (("unwrap", servers), "servers", ["mail"]),
            (("report", "--html", "page.html"), "file", "page.html"),
            (("stop",), "stopped", False),
        ]:
            assert json.loads(guard.run(*words, "--json").stdout)[key] == value


def test_an_error_of_the_system_is_a_message(tmp_path, monkeypatch):
    (tmp_path / "gone").mkdir()
    monkeypatch.chdir(tmp_path / "gone")
    monkeypatch.setenv("TAINTGUARD_HOME", str(tmp_path / "guard"))
    (tmp_path / "gone").rmdir()
    done = CliRunner().invoke(cli, ["lint"], catch_exceptions=False)
    assert (done.exit_code, "No such file" in done.output) == (2, True)
