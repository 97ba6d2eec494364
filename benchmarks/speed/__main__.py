"""python -m benchmarks.speed SESSIONS [SECTION...]"""

import gc
import os
import platform
import tempfile
import time
from pathlib import Path

import click

from benchmarks.speed import commands, embedded, hooks, library, proxies, sizes, turn
from benchmarks.speed.inputs import Inputs
from benchmarks.speed.report import markdown

SECTIONS = {
    "hooks": hooks.measure,
    "turn": turn.measure,
    "library": library.measure,
    "proxy": proxies.measure,
    "sizes": sizes.measure,
    "starts": commands.starts,
    "reading": commands.reading,
    "stores": embedded.stores,
    "adapters": embedded.adapters,
}


@click.command()
@click.argument("sessions", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.argument("sections", nargs=-1, type=click.Choice(list(SECTIONS)))
def main(sessions: Path, sections: tuple[str, ...]) -> None:
    """Time the guard on the real SESSIONS, and print the tables of docs/speed.md."""
    inputs, rows, load = Inputs(sessions.resolve()), [], os.getloadavg()[0]
    gc.freeze()  # The sessions are large, and no contender should pay for sweeping them.
    with tempfile.TemporaryDirectory() as home:
        os.environ["TAINTGUARD_HOME"] = home
        for name in sections or SECTIONS:
            began = time.monotonic()
            rows += SECTIONS[name](inputs)
            click.echo(f"{name}: {time.monotonic() - began:.0f} s", err=True)
    print(markdown(rows))
    print(
        f"\n{platform.system()} {platform.machine()}, {os.cpu_count()} cores, "
        f"Python {platform.python_version()}, load {load:.1f} at the start."
    )


main()
