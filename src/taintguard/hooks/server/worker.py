"""Accepts connections, a thread each, until its code is upgraded or it is told to stop."""

import select
import signal
import socket
import sys
import threading
from collections.abc import Callable
from contextlib import suppress

from taintguard.hooks import wire
from taintguard.hooks.host import Caller
from taintguard.hooks.server import endpoint
from taintguard.hooks.server.http import HttpConnection
from taintguard.hooks.server.life import Life
from taintguard.hooks.server.service import Service
from taintguard.hooks.server.supervisor import EXIT_FOR_GOOD, EXIT_REPLACE

MAX_CONNECTIONS = 512

_LOOK_AROUND_SECONDS = 2
_SWITCH_SECONDS = 0.0005
"""How long a thread that reads a huge result may keep another session's call waiting."""


class Worker:
    def __init__(self, local: socket.socket, http: socket.socket | None = None) -> None:
        saved = endpoint.saved()
        self._endpoint = saved if http else None
        self._life = Life()
        self._service = Service(http.getsockname()[1] if http and saved else None)
        self._routes = {local: self._serve_client}
        if http:
            self._routes[http] = self._serve_http

    def run(self) -> None:
        signal.signal(signal.SIGTERM, lambda *_: self._life.end(EXIT_REPLACE))
        threading.Thread(target=self._service.warm, daemon=True).start()
        while True:
            ready, _, _ = select.select(list(self._routes), [], [], _LOOK_AROUND_SECONDS)
            # A hook command starts the server again. An HTTP request can't.
            may_leave = not (ready or self._endpoint)
            is_forgotten = may_leave and self._life.is_forgotten(self._service.last_used)
            if is_forgotten or self._life.is_homeless():
                self._life.end(EXIT_FOR_GOOD)
            is_bloated = not ready and self._life.is_bloated(self._service.last_used)
            if is_bloated or self._life.is_outdated():
                self._life.end(EXIT_REPLACE)
            for listener in ready:
                with suppress(OSError):
                    self._accept(listener)

    def _accept(self, listener: socket.socket) -> None:
        connection, _ = listener.accept()
        if threading.active_count() > MAX_CONNECTIONS:
            connection.close()
            return
        self._life.busy.add(connection)
        route = self._routes[listener]
        threading.Thread(target=self._serve, args=(route, connection), daemon=True).start()

    def _serve(self, route: Callable[[socket.socket], None], connection: socket.socket) -> None:
        try:
            with connection, suppress(OSError, EOFError, ValueError, TypeError):
                route(connection)
        finally:
            self._life.busy.discard(connection)

    def _serve_client(self, connection: socket.socket) -> None:
        if not wire.is_own_user(connection):
            return
        connection.settimeout(wire.DEADLINE_SECONDS)
        match wire.receive(connection):
            case (str(agent), str(cwd), dict(variables), bytes(data)):
                if self._could_take(variables.get(wire.PORT_VARIABLE)):
                    # The client asks again, and so starts a server that has the port.
                    self._life.busy.discard(connection)
                    self._life.end(EXIT_FOR_GOOD)
                reply = self._service.answer_client(agent, data, Caller(cwd, variables))
                wire.send(connection, tuple(reply))

    def _could_take(self, port: str | None) -> bool:
        """Whether the caller's port, which this server lacks, is there for a new one to take."""
        if not port or port == str(self._service.port):
            return False
        saved = endpoint.saved()
        return saved is not None and port == str(saved.port) and endpoint.is_free(saved.port)

    def _serve_http(self, connection: socket.socket) -> None:
        if self._endpoint:
            HttpConnection(connection, self._endpoint, self._service, self._life).serve()


if __name__ == "__main__":
    sys.setswitchinterval(_SWITCH_SECONDS)
    Worker(*(socket.socket(fileno=int(descriptor)) for descriptor in sys.argv[1:])).run()
