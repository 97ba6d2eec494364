"""A server that runs as a child process, and speaks on its standard input and output."""

import os
import signal
import subprocess
import threading
from collections.abc import Sequence
from contextlib import suppress
from typing import IO, TYPE_CHECKING, cast

from taintguard.core.errors import InputError
from taintguard.proxy.messages import Message, lines

if TYPE_CHECKING:
    from taintguard.proxy.relay import Relay

GRACE_SECONDS = 1.0
LAST_ANSWERS_SECONDS = 5.0


class ChildServer:
    def __init__(self, command: Sequence[str]) -> None:
        try:
            # In a group of its own, a launcher can be ended together with what it started.
            self._process = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True
            )
        except OSError as error:
            raise InputError(
                f"The MCP server's command `{command[0]}` can't be run: {error.strerror}."
            ) from None
        self._input = cast(IO[bytes], self._process.stdin)
        self._output_ended = threading.Event()
        self._ended = threading.Event()

    def start(self, relay: Relay) -> None:
        self._relay = relay
        for work in (self._read, self._outlive):
            threading.Thread(target=work, daemon=True).start()

    def send(self, message: Message) -> None:
        try:
            self._input.write(message.raw + b"\n")
            self._input.flush()
        except OSError, ValueError:
            if not self._ended.wait(2 * GRACE_SECONDS):
                self._relay.end("stopped reading its input")

    def finish(self) -> None:
        with suppress(OSError):
            self._input.close()
        self._ended.wait(LAST_ANSWERS_SECONDS if self._relay.is_busy else GRACE_SECONDS)

    def close(self) -> None:
        self._signal(signal.SIGTERM)
        self._status()
        self._signal(signal.SIGKILL)
        self._status()

    def _read(self) -> None:
        for line in lines(cast(IO[bytes], self._process.stdout)):
            self._relay.from_server(line)
        self._output_ended.set()
        status = self._status()
        self._relay.end("closed its output" if status is None else f"exited with status {status}")
        self._ended.set()

    def _outlive(self) -> None:
        """What a dead server started may still hold its output open."""
        status = self._process.wait()
        if not self._output_ended.wait(2 * GRACE_SECONDS):
            self._relay.end(f"exited with status {status}")
            self._ended.set()

    def _status(self) -> int | None:
        with suppress(subprocess.TimeoutExpired):
            return self._process.wait(GRACE_SECONDS)
        return None

    def _signal(self, number: int) -> None:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self._process.pid, number)
