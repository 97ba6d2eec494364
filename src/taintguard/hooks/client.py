"""The thin client: hands one event to the resident server, and starts that if need be.

Its start is part of a tool call's time, so it imports next to nothing.
"""

import _signal  # type: ignore[import-not-found]
import _socket
import os
import sys
import time

from taintguard import places
from taintguard.hooks import wire

_TRIES = 3


class UnreachableError(Exception):
    """The server gave no answer."""


def run(agent: str = "claude") -> int:
    """Prints the answer to the event on standard input, and returns the exit status."""
    folder = places.state_folder()
    try:
        _signal.signal(_signal.SIGALRM, _give_up)
        deadline = wire.SHORTER_DEADLINES.get(agent, wire.DEADLINE_SECONDS)
        _signal.alarm(int(os.environ.get("TAINTGUARD_DEADLINE") or deadline))
        payload = sys.stdin.buffer.read(wire.MAX_BYTES + 1)
        variables = {name: os.environ[name] for name in wire.VARIABLES if name in os.environ}
        variables |= {wire.INSTALL: f"{sys.argv[0]} {agent}", wire.PARENT: str(os.getppid())}
        stdout, stderr, status = _exchange(folder, (agent, _cwd(), variables, payload))
        _signal.alarm(0)
    except (Exception, KeyboardInterrupt) as error:  # Any other exit would let the call run.
        stdout, status = b"", wire.EXIT_BLOCK
        stderr = f"TaintGuard could not check this, so it is blocked: {explain(error, folder)}"
    if status and agent == "copilot":
        stdout = _as_copilots_denial(stderr)
    is_delivered = _write(1, stdout)
    if stderr:
        _write(2, f"{stderr}\n".encode(errors="replace"))
    return status if is_delivered else wire.EXIT_BLOCK


def explain(error: BaseException, folder: str) -> str:
    """Why the server could not be reached, and the way to mend that."""
    if isinstance(error, KeyboardInterrupt):
        return "it was interrupted."
    if not (os.path.isdir(folder) and os.access(folder, os.W_OK | os.X_OK)):
        return f"{error}. Set TAINTGUARD_HOME to a folder that you can write to."
    return (
        f"{error}. Run `taintguard stop` in a terminal and try again; "
        f"{folder}/{wire.LOG} may say more."
    )


def start_server() -> None:
    """Returns once the server listens, or another is about to."""
    import subprocess

    starter = subprocess.run(
        [sys.executable, "-E", "-P", "-m", "taintguard.hooks.server.supervisor"],
        input="",
        capture_output=True,
        text=True,
        start_new_session=True,
    )
    if starter.returncode:
        cause = starter.stderr.strip().rpartition("\n")[2]
        raise UnreachableError(f"its server can't start ({cause})")


def _exchange(folder: str, request: tuple[object, ...]) -> tuple[bytes, str, int]:
    """A worker that dies is replaced at once, so the request is worth sending again."""
    for _ in range(_TRIES):
        connection = _connect(folder)
        try:
            if not wire.is_own_user(connection):
                raise UnreachableError("another user's process is on its socket")
            wire.send(connection, request)
            match wire.receive(connection):
                case (bytes(stdout), str(stderr), int(status)):
                    return stdout, stderr, status
        except OSError, EOFError, ValueError, TypeError:
            continue
        finally:
            connection.close()
    raise UnreachableError("its server gave no answer")


def _connect(folder: str) -> _socket.socket:
    next_start = 0.0
    while True:
        connection = _socket.socket(_socket.AF_UNIX)
        try:
            os.chdir(folder)  # A socket's whole path may be too long to name.
            connection.connect(wire.SOCKET)
            return connection
        except FileNotFoundError, ConnectionRefusedError:
            connection.close()
        if time.monotonic() < next_start:
            time.sleep(0.01)
        else:
            if os.environ.get("TAINTGUARD_HOME"):
                os.environ["TAINTGUARD_HOME"] = folder  # It may have been relative.
            start_server()
            next_start = time.monotonic() + 0.5


def _write(descriptor: int, data: bytes) -> bool:
    """Unbuffered, since Python would answer a failed last flush with an exit status of its own."""
    try:
        while data:
            data = data[os.write(descriptor, data) :]
    except OSError:
        return False
    return True


def _as_copilots_denial(cause: str) -> bytes:
    """Copilot does not show a hook's standard error."""
    import json

    return json.dumps({"permissionDecision": "deny", "permissionDecisionReason": cause}).encode()


def _cwd() -> str:
    try:
        return os.getcwd()
    except FileNotFoundError:
        return ""


def _give_up(*_: object) -> None:
    raise UnreachableError("no answer came in time")
