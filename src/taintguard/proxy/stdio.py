"""Serving the client that started this process."""

import os
import queue
import sys
import threading
from contextlib import suppress

from taintguard.core.errors import InputError
from taintguard.proxy.door import Door
from taintguard.proxy.messages import Message, lines
from taintguard.proxy.relay import Relay, Upstream

LINGER_SECONDS = 1.0
"""How long requests that are on their way still get the reason why the server is gone."""


def serve(door: Door, upstream: Upstream) -> None:
    """Relay until either side is gone. Raises if it is the server."""
    # Python's own streams can't be left to a thread when the process ends.
    source, sink = os.dup(sys.stdin.fileno()), os.dup(sys.stdout.fileno())
    writing, gone = threading.Lock(), queue.SimpleQueue[str]()

    def write(message: Message) -> None:
        rest = memoryview(message.raw + b"\n")
        with writing, suppress(OSError):
            while rest:
                rest = rest[os.write(sink, rest) :]

    def read() -> None:
        try:
            with open(source, "rb") as stream:
                for line in lines(stream):
                    relay.from_client(line)
        finally:
            gone.put("")

    relay = Relay(door, upstream, write, on_end=gone.put)
    reader = threading.Thread(target=read, daemon=True)
    reader.start()
    if ending := gone.get():
        reader.join(LINGER_SECONDS)
        raise InputError(ending)
    upstream.finish()
    relay.end("had not answered when the client's input ended")
