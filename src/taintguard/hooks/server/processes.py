"""Which process hosts each session, so that its own requests can be told from the agent's.

The agent can read the HTTP token, but it can't make the host's process open a connection and write
a hook event to it. The notes are files, so that they outlast a worker.
"""

import hashlib
import socket
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

import psutil

from taintguard import places
from taintguard.hooks.claude import ATTENDED

_MAX_SESSIONS = 10_000


class HostProcesses:
    def __init__(self) -> None:
        self._folder = Path(places.state_folder(), "hosts")
        self._environments: dict[str, Mapping[str, str]] = {}

    def note(self, session: str, environment: Mapping[str, str]) -> None:
        """Takes in what a hook command's environment says, which an HTTP request lacks."""
        self._keep(session, environment)
        if (pid := environment.get("CLAUDE_PID", "")).isdecimal():
            self._note_process(session, int(pid), environment.get(ATTENDED, ""))

    def environment(self, session: str) -> Mapping[str, str]:
        """A new worker learns from the notes whether anyone can be asked."""
        if session not in self._environments:
            self._keep(session, {})
            with suppress(OSError, ValueError):
                _, _, attended = self._file(session).read_text().split()
                self._keep(session, {ATTENDED: attended})
        return self._environments.get(session, {})

    def _keep(self, session: str, environment: Mapping[str, str]) -> None:
        if len(self._environments) > _MAX_SESSIONS:
            self._environments.clear()
        self._environments[session] = environment

    def _note_process(self, session: str, pid: int, attended: str) -> None:
        with suppress(psutil.Error, OSError, OverflowError):  # Then the guard only asks again.
            identity = f"{pid} {psutil.Process(pid).create_time()} {attended}"
            self._folder.mkdir(exist_ok=True)
            file = self._file(session)
            if not file.exists() or file.read_text() != identity:
                file.write_text(identity)

    def owns(self, session: str, connection: socket.socket) -> bool:
        """Whether the session's host holds the other end of this connection."""
        process = _living(self._file(session))
        if process is None:
            return False
        try:
            ends = (connection.getpeername(), connection.getsockname())
            return any((held.laddr, held.raddr) == ends for held in process.net_connections("tcp4"))
        except psutil.Error, OSError:
            return False

    def forget_ended(self) -> None:
        for file in self._folder.glob("*"):
            if _living(file) is None:
                file.unlink(missing_ok=True)

    def _file(self, session: str) -> Path:
        return self._folder / hashlib.sha256(session.encode()).hexdigest()


def _living(file: Path) -> psutil.Process | None:
    try:
        pid, created, *_ = file.read_text().split()
        process = psutil.Process(int(pid))
        # The time tells a reused id, and moves a little when the clock is set.
        return process if abs(process.create_time() - float(created)) < 2 else None
    except psutil.Error, OSError, ValueError:
        return None
