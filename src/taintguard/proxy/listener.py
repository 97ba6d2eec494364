"""Serving clients that speak Streamable HTTP, on loopback. Each gets a server of its own."""

import queue
import secrets
import select
import socket
import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

import psutil

from taintguard.core.errors import InputError, TaintGuardError
from taintguard.proxy import clients, headers, messages
from taintguard.proxy.door import Door
from taintguard.proxy.messages import META, Message, UnreadableError, failure, report
from taintguard.proxy.relay import Relay, Upstream

MAX_CHANNELS = 64
_POLL_SECONDS = 0.5
_LOOPBACK = ("127.0.0.1", "localhost")

type Connect = Callable[[psutil.Process, Mapping[str, str]], tuple[Door, Upstream]]
"""Given a client and the credentials that it sends, opens its door and its server."""


class _Stream(NamedTuple):
    request: Message | None
    queue: queue.SimpleQueue[Message]


class _Channel:
    """One client's relay, and the open responses that carry its messages."""

    def __init__(self, client: psutil.Process, connect: Connect) -> None:
        self.client = client
        self.credentials: dict[str, str] = {}
        self.streams: list[_Stream] = []
        self.sending = threading.Lock()
        self.relay = Relay(*connect(client, self.credentials), self._route, on_end=report)

    def send(self, message: Message) -> None:
        with self.sending:
            self.relay.from_client(message.raw)

    def _route(self, message: Message) -> None:
        streams = self.streams[::-1]
        best = max(streams, key=lambda stream: _fit(stream.request, message), default=None)
        if best and _fit(best.request, message):
            best.queue.put(message)


def _fit(request: Message | None, message: Message) -> int:
    """How well a request's response suits a message. Zero is not at all."""
    if not message.method:
        return int(request is not None and request.key == message.key)
    if request is None or request.method == "subscriptions/listen":
        subscription = message.meta.get(f"{META}subscriptionId")
        return 3 if request and request.id == subscription else int(request is None)
    token = message.params.get("progressToken")
    return 3 if token is not None and token == request.meta.get("progressToken") else 2


class Listener(ThreadingHTTPServer):
    def __init__(self, port: int, connect: Connect) -> None:
        self.channels: dict[str, _Channel] = {}
        self._connect = connect
        self._opening = threading.Lock()
        try:
            super().__init__((_LOOPBACK[0], port), _Handler)
        except OSError as error:
            raise InputError(f"Port {port} can't be used: {error.strerror}.") from None
        self.hosts = [f"{host}:{self.server_port}" for host in _LOOPBACK]

    def open(self, name: str, client: psutil.Process) -> _Channel:
        with self._opening:
            if name not in self.channels or self.channels[name].relay.ending:
                for other, channel in list(self.channels.items()):
                    if channel.relay.ending or not channel.client.is_running():
                        self.drop(other)
                if len(self.channels) >= MAX_CHANNELS:
                    raise InputError(f"The proxy serves {MAX_CHANNELS} clients already.")
                self.channels[name] = _Channel(client, self._connect)
            return self.channels[name]

    def drop(self, name: str) -> None:
        if channel := self.channels.pop(name, None):
            channel.relay.end("is no longer needed by its client")
            channel.relay.upstream.close()

    def server_close(self) -> None:
        for name in list(self.channels):
            self.drop(name)
        super().server_close()


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: Listener
    _client: psutil.Process | None = None

    def handle(self) -> None:
        with suppress(ConnectionError):
            super().handle()

    def log_message(self, format: str, *args: object) -> None:
        """A request's line may hold a credential, so nothing is logged."""

    def parse_request(self) -> bool:
        """A web page can reach loopback too, directly or by rebinding its own name."""
        if not super().parse_request():
            return False
        origins = (None, *(f"http://{host}" for host in self.server.hosts))
        if self.headers["Host"] in self.server.hosts and self.headers["Origin"] in origins:
            return True
        self._refuse(HTTPStatus.FORBIDDEN, "The proxy serves only programs on this machine.")
        return False

    def do_POST(self) -> None:
        length = self.headers.get("Content-Length", "")
        if self.headers.get_content_type() != "application/json":
            self._refuse(HTTPStatus.UNSUPPORTED_MEDIA_TYPE, "Send application/json.")
        elif not length.isdecimal() or "Transfer-Encoding" in self.headers:
            self._refuse(HTTPStatus.LENGTH_REQUIRED, "Send a Content-Length.")
        elif float(length) > messages.MAX_BYTES:
            self._refuse(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, "The message is too large.")
        else:
            try:
                self._post(messages.parse(self.rfile.read(int(length))))
            except UnreadableError as error:
                self._refuse(HTTPStatus.BAD_REQUEST, str(error), error.code)
            except TaintGuardError as error:
                self._refuse(HTTPStatus.BAD_GATEWAY, str(error), messages.INTERNAL_ERROR)

    def do_GET(self) -> None:
        if headers.SESSION not in self.headers:
            self._refuse(HTTPStatus.METHOD_NOT_ALLOWED, "Only a session has a stream.")
        elif channel := self._session():
            self._stream(channel, None, {})

    def do_DELETE(self) -> None:
        if self._session():
            self.server.drop(self.headers[headers.SESSION])
            self._respond(HTTPStatus.OK, {"Content-Length": "0"})

    def _post(self, message: Message) -> None:
        session = {headers.SESSION: secrets.token_hex(16)} if message.method == "initialize" else {}
        if session or headers.SESSION not in self.headers:
            known = [each.client for each in list(self.server.channels.values())]
            client = self._client = self._client or clients.peer(self.connection, known)
            name = session.get(headers.SESSION) or clients.session_of(client)
            channel: _Channel | None = self.server.open(name, client)
        else:
            channel = self._session()
        if channel is None:
            return
        if "Authorization" in self.headers:
            channel.credentials["Authorization"] = self.headers["Authorization"]
        if not message.is_request:
            channel.send(message)
            self._respond(HTTPStatus.ACCEPTED, {"Content-Length": "0"})
        elif any(each.request and each.request.key == message.key for each in channel.streams[:]):
            raise UnreadableError("has the id of a request that is still open")
        else:
            self._stream(channel, message, session)

    def _session(self) -> _Channel | None:
        channel = self.server.channels.get(self.headers.get(headers.SESSION, ""))
        if channel and not channel.relay.ending:
            return channel
        self._refuse(HTTPStatus.NOT_FOUND, "The session has ended. Connect again.")
        return None

    def _stream(self, channel: _Channel, request: Message | None, extra: dict[str, str]) -> None:
        stream = _Stream(request, queue.SimpleQueue())
        channel.streams.append(stream)
        try:
            first = None
            if request:
                channel.send(request)
                first = _next(stream)
            if first and not first.method:
                self._send_json(HTTPStatus.OK, first, extra)
                return
            self._respond(
                200, extra | {"Content-Type": headers.EVENT_STREAM, "Connection": "close"}
            )
            self._send_events(channel, stream, first)
        finally:
            channel.streams.remove(stream)

    def _send_events(self, channel: _Channel, stream: _Stream, message: Message | None) -> None:
        request = stream.request
        while not self._has_hung_up() and (request or not channel.relay.ending):
            if message:
                self.wfile.write(b"event: message\ndata: %b\n\n" % message.raw)
                if not message.method:
                    return
            message = _next(stream)
        if request and request.version:
            cancel = messages.compose(method=messages.CANCELLED, params={"requestId": request.id})
            channel.send(cancel)

    def _has_hung_up(self) -> bool:
        is_readable = select.select([self.connection], [], [], 0)[0]
        return bool(is_readable) and not self.connection.recv(1, socket.MSG_PEEK)

    def _refuse(self, status: int, text: str, code: int = messages.INVALID_REQUEST) -> None:
        self._send_json(status, failure(None, text, code), {"Connection": "close"})

    def _send_json(self, status: int, message: Message, extra: dict[str, str]) -> None:
        content = {"Content-Type": "application/json", "Content-Length": str(len(message.raw))}
        self._respond(status, extra | content)
        self.wfile.write(message.raw)

    def _respond(self, status: int, fields: Mapping[str, str]) -> None:
        self.send_response(status)
        for name, value in fields.items():
            self.send_header(name, value)
        self.end_headers()


def _next(stream: _Stream) -> Message | None:
    with suppress(queue.Empty):
        return stream.queue.get(timeout=_POLL_SECONDS)
    return None
