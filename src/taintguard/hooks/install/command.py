"""The command that an agent's settings run."""

import os
import sys
from pathlib import Path

from taintguard import places
from taintguard.hooks import launch, wire

TIMEOUT_SECONDS = wire.DEADLINE_SECONDS + 10

_LAUNCHER = str(Path(*Path(launch.__file__).parts[-3:]))


def local_command(agent: str) -> list[str]:
    """The fastest form. It names this machine's paths, so it is not for a shared file."""
    return [sys.executable, "-I", "-S", launch.__file__, agent, *_pinned_places()]


def portable_command(agent: str) -> list[str]:
    return ["taintguard", "hook", agent]


def is_our_command(line: str) -> bool:
    return _LAUNCHER in line or _runs_hook(line.split())


def _runs_hook(words: list[str]) -> bool:
    return words[1:2] == ["hook"] and Path(words[0]).name == "taintguard"


def _pinned_places() -> list[str]:
    """An agent started from another shell, or by a project's settings, finds the same server."""
    if os.environ.get("TAINTGUARD_HOME"):
        return [f"TAINTGUARD_HOME={places.state_folder()}"]
    return [f"{name}={os.environ.get(name, '')}" for name in places.VARIABLES]
