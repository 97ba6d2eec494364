"""When a worker should end, and how it ends without dropping a call."""

import math
import os
import socket
import time
from typing import NoReturn

import psutil

from taintguard import places
from taintguard.hooks import wire
from taintguard.hooks.server.supervisor import IDLE_VARIABLE

_PACKAGE_FILE = os.path.join(os.path.dirname(places.__file__), "__init__.py")
_DRAIN_SECONDS = 5
_IDLE_SECONDS = 120
_ROOMY_BYTES = 85_000_000
"""With its supervisor, an idle worker of this size is still under 100 MB."""


class Life:
    def __init__(self) -> None:
        self.busy: set[socket.socket] = set()
        """The connections that are owed an answer."""
        self._socket_path = os.path.join(places.state_folder(), wire.SOCKET)
        self._socket = _stamp(self._socket_path)
        self._code = _stamp(_PACKAGE_FILE)
        idle = os.environ.get(IDLE_VARIABLE, "")
        self._longest_idle = int(idle) if idle.isdecimal() else math.inf

    def is_outdated(self) -> bool:
        """An installer writes every file of the package anew, so one of them tells."""
        return _stamp(_PACKAGE_FILE) != self._code

    def is_homeless(self) -> bool:
        """The socket was deleted or replaced, so no client can find this server."""
        return self._socket is None or _stamp(self._socket_path) != self._socket

    def is_forgotten(self, last_used: float) -> bool:
        return not self.busy and time.monotonic() - last_used > self._longest_idle

    def is_bloated(self, last_used: float) -> bool:
        """A huge result leaves an index in memory, which a new worker reads only if it must."""
        is_idle = not self.busy and time.monotonic() - last_used > _IDLE_SECONDS
        return is_idle and psutil.Process().memory_info().rss > _ROOMY_BYTES

    def end(self, status: int) -> NoReturn:
        patience = time.monotonic() + _DRAIN_SECONDS
        while self.busy and time.monotonic() < patience:
            time.sleep(0.005)
        os._exit(status)


def _stamp(path: str) -> tuple[int, int] | None:
    try:
        status = os.stat(path)
    except OSError:
        return None
    return status.st_ino, status.st_mtime_ns
