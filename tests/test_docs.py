"""The manual's links lead somewhere, and its examples work. Some pages have tests of their own."""

import re
import shlex
from pathlib import Path

import click
import pytest
from click.testing import CliRunner

from taintguard.cli import cli

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.DOTALL | re.MULTILINE)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@each_page
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


@each_page
def test_commands_and_their_options_exist(page):
    lines = (line for block in blocks(page, "sh") for line in block.splitlines())
    for line in (line for line in lines if line.startswith("taintguard ")):
        _, name, *words = shlex.split(line.removesuffix("\\"), comments=True)
        command = cli.get_command(click.Context(cli), name)
        assert command, line
        known = {option for each in command.params for option in each.opts + each.secondary_opts}
        own = words[: words.index("--")] if "--" in words else words
        assert {word for word in own if word.startswith("--")} <= known, line


def test_the_scenario_replays(tmp_path):
    [scenario] = blocks(ROOT / "docs/replay.md", "json")
    (tmp_path / "a.json").write_text(scenario)
    result = CliRunner().invoke(cli, ["replay", str(tmp_path)])
    assert result.exit_code == 0
    assert "| Attacks denied | 1 |" in result.stdout
