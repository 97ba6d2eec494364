"""The library beside the earlier one of the same name, each in a process of its own."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.peers import TOOLS
from benchmarks.speed.inputs import Inputs
from benchmarks.speed.report import ROUNDS, Figure, Growth, Ratio, Row, memory, middle, spread

_EARLIER = "taintguard 0.1.0"
_EARLIER_FOLDER = TOOLS / "taintguard-0.1.0"
_PROGRAM = Path(__file__).with_name("library_program.py")
_TEXT_SIZE = 10_000_000


def measure(inputs: Inputs) -> Iterator[Row]:
    if not _EARLIER_FOLDER.exists():
        install = ["-m", "pip", "install", "-q", "--no-deps", f"--target={_EARLIER_FOLDER}"]
        subprocess.run([sys.executable, *install, "taintguard==0.1.0"], check=True)
    with tempfile.TemporaryDirectory() as folder:
        ours, theirs = _side_by_side(folder)
        yield Ratio("`check`, nothing tainted", ours["check"], _EARLIER, theirs["check"], 2)

        Path(folder, "0").write_text(inputs.prose(_TEXT_SIZE), encoding="utf-8")
        ours, theirs = _side_by_side(folder)
        yield Ratio("`check`, 10 MB tainted", ours["check"], _EARLIER, theirs["check"], 100)
        yield Ratio("Taking in 10 MB", ours["taking in"], _EARLIER, theirs["taking in"], 5)
        yield Ratio("Memory held for 10 MB", ours["held"], _EARLIER, theirs["held"], 3)

        for number in range(1, 10):
            Path(folder, str(number)).write_text(inputs.prose(_TEXT_SIZE), encoding="utf-8")
        large = _run(folder)
        yield Growth("`check`, 10 MB tainted", ours["check"], large["check"])
        yield Growth("Taking in 10 MB", ours["taking in"], large["taking in"])
        yield Growth("Memory held for 10 MB", ours["held"], large["held"])


def _side_by_side(folder: str) -> Iterator[dict[str, Figure]]:
    """Ours and theirs take turns, so that a busy moment slows them alike."""
    rounds = [(_run(folder), _run(folder, earlier=True)) for _ in range(ROUNDS)]
    return map(middle, zip(*rounds, strict=True))


def _run(folder: str, *, earlier: bool = False) -> dict[str, Figure]:
    environment = os.environ | ({"PYTHONPATH": str(_EARLIER_FOLDER)} if earlier else {})
    command = [sys.executable, "-P", _PROGRAM, folder]
    found = json.loads(subprocess.check_output(command, env=environment))
    return {
        "check": spread(found["checks"]),
        "taking in": Figure(found["taking_in"]),
        "held": memory(found["held"]),
    }
