"""Which process is the client. Its proxies share a session for as long as it lives."""

import socket
from contextlib import suppress
from pathlib import PurePath

import psutil

_LAUNCHERS = frozenset(
    {"npx", "npm", "pnpm", "yarn", "bunx", "uv", "uvx", "pipx", "poetry", "pdm", "mise", "op"}
    | {"sh", "bash", "dash", "zsh", "fish", "env", "sudo", "timeout", "disclaimer"}
)


def starter() -> psutil.Process:
    """The process that started this one, behind any launchers."""
    process = psutil.Process()
    with suppress(psutil.Error):
        while parent := process.parent():
            process = parent
            if not is_launcher(process.cmdline()):
                break
    return process


def is_launcher(command: list[str]) -> bool:
    words = " ".join([PurePath(word).name for word in command[:1]] + command[1:]).split()
    if words[:1] == ["node"] or "".join(words[:1]).startswith("python"):
        words = words[1:]
    # A shell with nothing to run is a person's terminal.
    has_work = any(not word.startswith("-") for word in words[1:])
    return has_work and PurePath(words[0]).stem.removesuffix("-cli") in _LAUNCHERS


def peer(connection: socket.socket, likely: list[psutil.Process]) -> psutil.Process:
    """The process at the other end of a connection. This one stands in for all that are hidden."""
    ends = (connection.getpeername(), connection.getsockname())
    for candidates in (likely, psutil.process_iter()):
        for process in candidates:
            with suppress(psutil.Error):
                if any(
                    (held.laddr, held.raddr) == ends for held in process.net_connections("tcp4")
                ):
                    return process
    return psutil.Process()


def session_of(process: psutil.Process, scope: str | None = None) -> str:
    if scope:
        return f"mcp-scope:{scope}"
    # Counted from boot, the start time stays the same when the clock is set.
    return f"mcp-client:{process.pid}:{round((process.create_time() - psutil.boot_time()) * 100)}"
