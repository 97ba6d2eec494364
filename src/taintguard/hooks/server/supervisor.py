"""Holds the lock, the socket and the port, and keeps a worker behind them.

Calls that arrive between two workers wait in the listening queue, and no other process can take
the port. The supervisor leads a process group, which is how `stop` finds both.
"""

import fcntl
import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from typing import TextIO

from taintguard import places
from taintguard.hooks import wire
from taintguard.hooks.server import endpoint

EXIT_FOR_GOOD = 0
"""A worker's exit status when no other should follow it."""
EXIT_REPLACE = 75
IDLE_VARIABLE = "TAINTGUARD_IDLE_SECONDS"
"""After this long without a call, a server with no HTTP route ends."""

_WORKER_ENVIRONMENT = {
    # Otherwise glibc keeps the memory of the largest result for good.
    "MALLOC_MMAP_THRESHOLD_": str(2**20),
    "MALLOC_TRIM_THRESHOLD_": str(2**22),
    "MALLOC_ARENA_MAX": "1",
    "OPENBLAS_NUM_THREADS": "1",
}
_IDLE_SECONDS = 3600
_MAX_FAILED_STARTS = 10
_MAX_LOG_BYTES = 2**20
_STOP_SECONDS = 8


def serve(*, detach: bool) -> bool:
    """Runs the server until it is stopped. False if one is running already.

    One that a client started, and that the next client can start again, also ends when long idle.
    """
    os.umask(0o077)
    folder = endpoint.private_state_folder()
    if os.environ.get("TAINTGUARD_HOME"):
        os.environ["TAINTGUARD_HOME"] = folder
    os.chdir(folder)
    with open(wire.LOCK, "a") as lock:
        if not _take(lock, fcntl.LOCK_EX):
            return False
        lock.truncate(0)
        listeners = _listen()
        if detach:
            _detach()
        if os.getpgrp() != os.getpid():
            os.setpgid(0, 0)
        print(os.getpid(), file=lock, flush=True)
        _keep_a_worker(lock, listeners, on_demand=detach)
    return True


def running() -> int | None:
    """The id of the server's process group. One that is just starting is waited for."""
    path = os.path.join(places.state_folder(), wire.LOCK)
    with suppress(FileNotFoundError, NotADirectoryError), open(path) as lock:
        while not _take(lock, fcntl.LOCK_SH):
            if group := lock.read():
                return int(group)
            time.sleep(0.01)
    return None


def stop() -> bool:
    """Ends the server and waits until it is gone. False if none was running."""
    group = running()
    if group is None:
        return False
    patience = time.monotonic() + _STOP_SECONDS
    with suppress(ProcessLookupError):
        os.killpg(group, signal.SIGTERM)
        os.killpg(group, signal.SIGCONT)
        while running() == group:
            if time.monotonic() > patience:
                os.killpg(group, signal.SIGKILL)
            time.sleep(0.01)
    return True


def _take(lock: TextIO, how: int) -> bool:
    try:
        fcntl.flock(lock, how | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


def _listen() -> list[socket.socket]:
    with suppress(FileNotFoundError):
        os.unlink(wire.SOCKET)
    saved = endpoint.saved()
    http = saved and endpoint.listen(saved.port)
    local = socket.create_server(wire.SOCKET, family=socket.AF_UNIX, backlog=socket.SOMAXCONN)
    os.chmod(wire.SOCKET, 0o600)
    return [local, http] if http else [local]


def _detach() -> None:
    """Lets the starter go on, and lets go of its pipes, which a host would wait for."""
    with open(wire.LOG, "a") as log, open(os.devnull) as nothing:
        if log.tell() > _MAX_LOG_BYTES:
            log.truncate(0)
        if os.fork():
            os._exit(0)
        for stream, file in enumerate((nothing, log, log)):
            os.dup2(file.fileno(), stream)


def _keep_a_worker(lock: TextIO, listeners: list[socket.socket], *, on_demand: bool) -> None:
    environment = os.environ | _WORKER_ENVIRONMENT
    if on_demand:
        environment.setdefault(IDLE_VARIABLE, str(_IDLE_SECONDS))
    descriptors = [listener.fileno() for listener in listeners]
    command = [sys.executable, "-E", "-P", "-m", "taintguard.hooks.server.worker"]
    failed_starts = 0
    while failed_starts < _MAX_FAILED_STARTS:
        # The worker shares the lock, so that it can serve on if the supervisor is killed.
        status = subprocess.call(
            [*command, *map(str, descriptors)],
            pass_fds=[lock.fileno(), *descriptors],
            env=environment,
        )
        if status == EXIT_FOR_GOOD:
            return
        # An error at the start may be an upgrade that is half done.
        failed_starts = failed_starts + 1 if status > 0 and status != EXIT_REPLACE else 0
        time.sleep(0.05 * failed_starts)


if __name__ == "__main__":
    try:
        serve(detach=True)
    except OSError as error:
        sys.exit(str(error))
