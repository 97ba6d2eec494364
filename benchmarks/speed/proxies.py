"""What the MCP proxy adds to a call, beside fastmcp's."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator

from benchmarks import proxy
from benchmarks.peers import TOOLS
from benchmarks.speed.inputs import Inputs
from benchmarks.speed.report import ROUNDS, Figure, Ratio, Row, Single, memory, middle

CALLS = 1000
_VERSION = "4.2.12"
_FOLDER = TOOLS / "fastmcp"


def measure(inputs: Inputs) -> Iterator[Row]:
    python = str(_FOLDER / "bin/python")
    if not (_FOLDER / "bin/fastmcp").exists():
        subprocess.run([sys.executable, "-m", "venv", _FOLDER], check=True)
        subprocess.run([python, "-m", "pip", "install", "-q", f"fastmcp=={_VERSION}"], check=True)
    with tempfile.TemporaryDirectory() as folder:
        commands = proxy.commands(folder, python).values()
        rounds = [[proxy.measure(each, CALLS, folder) for each in commands] for _ in range(ROUNDS)]
    direct, *proxied = map(middle, zip(*rounds, strict=True))
    ours, theirs = (
        Figure(*((each[name] - direct[name]) / 1000 for name in ("median call, ms", "p99, ms")))
        for each in proxied
    )
    yield Ratio("Proxy, added to a call", ours, f"fastmcp {_VERSION}", theirs, 4)
    ours, theirs = (memory(each["memory, MB"] * 1e6) for each in proxied)
    yield Single("The proxy's memory", f"{ours} (fastmcp: {theirs})")
