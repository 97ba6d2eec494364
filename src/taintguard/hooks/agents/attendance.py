"""Whether a person sits before an agent. No payload says so, but the agent's process shows it."""

import os
from contextlib import suppress
from pathlib import PurePath

import psutil

from taintguard.hooks import wire
from taintguard.hooks.agents.fields import Message
from taintguard.hooks.host import Caller

_MAX_SHELLS_BETWEEN = 2
_BATCH_OPTIONS = ("-p", "--prompt", "--autopilot")
_BATCH_VARIABLES = ("CI", "GITHUB_ACTIONS")


def can_ask(message: Message, caller: Caller) -> bool:
    asks = message.event.asks
    if asks in ("always", "never"):
        return asks == "always"
    attended = _is_attended(message.agent.programs, caller.environment.get(wire.PARENT, ""))
    return asks == "unless-unattended" if attended is None else attended


def _is_attended(programs: tuple[str, ...], pid: str) -> bool | None:
    """None if that can't be told, as on a system without `/proc`."""
    with suppress(psutil.Error, OSError, ValueError):
        process = psutil.Process(int(pid))
        for _ in range(_MAX_SHELLS_BETWEEN + 1):
            words = process.cmdline()
            if _runs_one_of(programs, words):
                return _is_interactive(process, words)
            process = psutil.Process(process.ppid())
    return None


def _runs_one_of(programs: tuple[str, ...], words: list[str]) -> bool:
    """The program comes first, or after `node` and its options."""
    operands = [PurePath(word).stem for word in words if not word.startswith("-")]
    named = operands[1:2] if operands[:1] == ["node"] else operands[:1]
    return any(name.startswith(programs) for name in named)


def _is_interactive(process: psutil.Process, words: list[str]) -> bool:
    streams = [os.readlink(f"/proc/{process.pid}/fd/{stream}") for stream in (0, 1)]
    return (
        all(stream.startswith(("/dev/pts/", "/dev/tty")) for stream in streams)
        and not any(word.partition("=")[0] in _BATCH_OPTIONS for word in words)
        and "true" not in map(process.environ().get, _BATCH_VARIABLES)
    )
