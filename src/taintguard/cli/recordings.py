"""What the commands that read recorded sessions share."""

import os
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

import click

from taintguard.cli import output
from taintguard.core.errors import InputError
from taintguard.policy import PolicyFinder, load_policy
from taintguard.review.replay import PolicyOf
from taintguard.review.scenarios import Scenario, find_files, read_scenarios

LONG_RUN_BYTES = 500_000

paths_argument = click.argument("paths", nargs=-1, type=click.Path(exists=True, path_type=Path))
policy_option = click.option(
    "--policy", metavar="FILE", help="Use this policy file or preset in place of your own."
)


def own_transcripts() -> Path:
    folder = Path(os.environ.get("CLAUDE_CONFIG_DIR") or Path.home() / ".claude") / "projects"
    if not folder.is_dir():
        raise InputError(
            f"There are no Claude Code transcripts in {folder}. Name a file or folder."
        )
    return folder


def policy_of(file: str | None) -> PolicyOf:
    """This machine's layers, with `file` in place of the user's own, under a scenario's files."""
    finder = PolicyFinder()
    if file is None:
        for problem in finder("").problems:
            output.warn(problem)
    else:
        load_policy(file)  # a broken file is an error here, with nothing to fall back on
    return lambda machine: cache(lambda root: finder.recorded(machine, root, file))


def scenarios(paths: Sequence[Path]) -> Iterator[Scenario]:
    """Every scenario under these paths, with a progress bar on a long run."""
    from rich.progress import Progress

    files = find_files(paths)
    total = sum(file.stat().st_size for file in files if file.exists())
    screen = output.console(stderr=True)
    hidden = total < LONG_RUN_BYTES or not screen.is_terminal
    found = False
    with Progress(console=screen, transient=True, disable=hidden, redirect_stdout=False) as bar:
        task = bar.add_task("Replaying", total=total)
        for file in files:
            for scenario in read_scenarios(file, lambda size: bar.advance(task, size), output.warn):
                found = True
                yield scenario
    if not found:
        raise InputError(f"There is no scenario or transcript in {', '.join(map(str, paths))}.")
