"""The HTTP route, by which Claude Code sends its tool events without starting a process."""

import hmac
import socket
from http import HTTPStatus

import httptools

from taintguard.hooks import claude, wire
from taintguard.hooks.host import Caller
from taintguard.hooks.server.endpoint import LOOPBACK, Endpoint
from taintguard.hooks.server.life import Life
from taintguard.hooks.server.service import Service

MAX_HEAD_BYTES = 16 * 2**10
GREETING_SECONDS = 5
"""How long a connection may take to show the token."""

_RESPONSE = b"HTTP/1.1 %d %b\r\nContent-Type: application/json\r\nContent-Length: %d\r\n%b\r\n%b"


class HttpConnection:
    """One kept-alive connection. The `on_` methods are httptools' callbacks."""

    def __init__(
        self, connection: socket.socket, endpoint: Endpoint, service: Service, life: Life
    ) -> None:
        self._connection = connection
        self._service = service
        self._life = life
        self._host = f"{LOOPBACK}:{endpoint.port}".encode()
        self._authorization = f"Bearer {endpoint.token}".encode()
        self._caller = Caller(speaks_for=self._speaks_for)
        self._is_host_of: dict[str, bool] = {}
        self._parser = httptools.HttpRequestParser(self)
        self._open = True
        self._headers: dict[bytes, bytes] = {}
        self._body: list[bytes] | None = None
        """None until a request's head has been admitted."""
        self._size = 0

    def serve(self) -> None:
        self._connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._connection.settimeout(GREETING_SECONDS)
        while self._open and (data := self._connection.recv(2**16)):
            self._life.busy.add(self._connection)
            self._size += len(data)
            try:
                self._parser.feed_data(data)
            except httptools.HttpParserError, httptools.HttpParserUpgrade:
                self._refuse(HTTPStatus.BAD_REQUEST)
            if self._body is None and self._size > MAX_HEAD_BYTES:
                self._refuse(HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE)

    def on_header(self, name: bytes, value: bytes) -> None:
        self._headers[name.lower()] = value

    def on_headers_complete(self) -> None:
        headers, self._headers = self._headers, {}
        if headers.get(b"host") != self._host or b"origin" in headers:
            self._refuse(HTTPStatus.FORBIDDEN)
        elif not hmac.compare_digest(headers.get(b"authorization", b""), self._authorization):
            self._refuse(HTTPStatus.UNAUTHORIZED)
        elif self._parser.get_method() != b"POST":
            self._refuse(HTTPStatus.METHOD_NOT_ALLOWED)
        elif self._open:
            self._body = []
            if self._connection.gettimeout():
                self._connection.settimeout(None)

    def on_body(self, chunk: bytes) -> None:
        # Past the limit the rest is dropped, and what is kept is refused as too large.
        if self._body is not None and self._size <= wire.MAX_BYTES + 2**18:
            self._body.append(chunk)

    def on_message_complete(self) -> None:
        if self._body is None:
            return
        data, self._body, self._size = b"".join(self._body), None, 0
        reply = self._service.answer(claude, data, self._caller)
        # A connection that is closed comes back to the upgraded worker.
        self._open = self._parser.should_keep_alive() and not self._life.is_outdated()
        if not reply.status:
            self._respond(HTTPStatus.OK, reply.stdout)
        elif refusal := claude.failure_as_json(data, reply.stderr):
            self._respond(HTTPStatus.OK, refusal)
        else:
            self._respond(HTTPStatus.BAD_REQUEST, reply.stderr.encode(errors="replace"))

    def _speaks_for(self, session: str) -> bool:
        """Finding out takes milliseconds, so it is done once for a connection."""
        if session not in self._is_host_of:
            self._is_host_of[session] = self._service.hosts.owns(session, self._connection)
        return self._is_host_of[session]

    def _refuse(self, status: HTTPStatus) -> None:
        if self._open:
            self._open = False
            self._respond(status, b"")

    def _respond(self, status: HTTPStatus, body: bytes) -> None:
        closing = b"" if self._open else b"Connection: close\r\n"
        phrase = status.phrase.encode()
        self._connection.sendall(_RESPONSE % (status, phrase, len(body), closing, body))
        self._life.busy.discard(self._connection)
