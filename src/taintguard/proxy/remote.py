"""A server that is reached over Streamable HTTP."""

import asyncio
import threading
from collections.abc import Coroutine, Mapping
from concurrent.futures import Future, wait
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import httpx2

from taintguard.core.errors import InputError
from taintguard.proxy import headers, messages
from taintguard.proxy.child import GRACE_SECONDS, LAST_ANSWERS_SECONDS
from taintguard.proxy.messages import Message, UnreadableError

if TYPE_CHECKING:
    from taintguard.proxy.relay import Relay

CONNECT_SECONDS = 10
MAX_IDLE_RECONNECTS = 3
_ACCEPTED = {"Accept": f"application/json, {headers.EVENT_STREAM}"}
_SAME_METHOD_REDIRECTS = (307, 308)


@dataclass
class _Stream:
    """The answers to one request, or those to none, which may take several connections."""

    request: Message | None = None
    last_event: str = ""
    retry_seconds: float = 1.0


class RemoteServer:
    def __init__(self, url: str, credentials: Mapping[str, str]) -> None:
        """`credentials` are headers. They are read anew for each request."""
        try:
            self._url = httpx2.URL(url)
        except httpx2.InvalidURL:
            self._url = httpx2.URL()
        if self._url.scheme not in ("http", "https") or not self._url.host:
            raise InputError("--url needs an address that starts with http:// or https://.")
        self._credentials = credentials
        self._session: dict[str, str] = {}
        self._client = httpx2.AsyncClient(
            timeout=httpx2.Timeout(None, connect=CONNECT_SECONDS),
            limits=httpx2.Limits(max_connections=None),
        )
        self._loop = asyncio.new_event_loop()
        self._exchanges: dict[str, Future[None]] = {}

    def start(self, relay: Relay) -> None:
        self._relay = relay
        threading.Thread(target=self._loop.run_forever, daemon=True).start()

    def send(self, message: Message) -> None:
        if message.is_request:
            exchange = self._run(self._exchange(message))
            self._exchanges[message.key] = exchange
            exchange.add_done_callback(lambda _: self._exchanges.pop(message.key, None))
        elif message.method == messages.CANCELLED and not self._session:
            # With no session, closing a request's stream is what cancels it.
            if running := self._exchanges.get(str(message.params.get("requestId"))):
                running.cancel()
        else:  # What follows must not overtake it.
            wait([self._run(self._exchange(message))], CONNECT_SECONDS)
            if message.method == "notifications/initialized":
                self._run(self._listen())

    def finish(self) -> None:
        wait(list(self._exchanges.values()), LAST_ANSWERS_SECONDS)

    def close(self) -> None:
        wait([self._run(self._leave())], GRACE_SECONDS)
        self._loop.call_soon_threadsafe(self._loop.stop)

    def _run(self, work: Coroutine[Any, Any, None]) -> Future[None]:
        return asyncio.run_coroutine_threadsafe(work, self._loop)

    async def _exchange(self, message: Message) -> None:
        stream, code = _Stream(message), messages.INTERNAL_ERROR
        extra = headers.routing(message, self._relay.tools) if message.version else {}
        if message.method == "initialize":
            self._session = {}
        try:
            status = await self._connect(
                "POST", stream, extra | {"Content-Type": "application/json"}
            )
            if stream.last_event and message.is_request:
                await self._follow(stream)
            cause = _meaning(status, has_session=headers.SESSION in self._session)
            if message.method == "server/discover" and status in (400, 404, 405):
                code = messages.METHOD_NOT_FOUND
        except Exception as error:  # Its text could quote a credential.
            is_lost = isinstance(error, httpx2.ConnectError | httpx2.ConnectTimeout)
            cause = f"{'could not be reached' if is_lost else 'broke off'} ({type(error).__name__})"
        if message.is_request and self._is_waiting(stream):
            self._relay.fail(message.key, f"The MCP server at {self._url.host} {cause}.", code)

    async def _listen(self) -> None:
        with suppress(httpx2.HTTPError):
            await self._follow(_Stream())

    async def _follow(self, stream: _Stream) -> None:
        """Open a stream again where it stopped, for as long as that brings anything."""
        idle = 0
        while idle < MAX_IDLE_RECONNECTS and self._is_waiting(stream):
            before, began = stream.last_event, self._loop.time()
            if stream.request or idle or before:
                await asyncio.sleep(stream.retry_seconds)
            with suppress(httpx2.ReadError, httpx2.RemoteProtocolError):
                resume = {"Last-Event-ID": before} if before else {}
                if await self._connect("GET", stream, resume) != 200:
                    return
            is_brief = self._loop.time() - began < CONNECT_SECONDS
            idle = idle + 1 if stream.last_event == before and is_brief else 0

    def _is_waiting(self, stream: _Stream) -> bool:
        return stream.request is None or self._relay.is_waiting(stream.request)

    async def _connect(self, verb: str, stream: _Stream, extra: Mapping[str, str]) -> int:
        sent = httpx2.Headers(_ACCEPTED)
        for layer in (self._credentials, self._session, extra):
            sent.update(layer)
        content = stream.request.raw if stream.request and verb == "POST" else None
        request = self._client.build_request(verb, self._url, content=content, headers=sent)
        response = await self._client.send(request, stream=True)
        if (moved := response.next_request) and self._may_follow(response.status_code, moved.url):
            await response.aclose()
            response = await self._client.send(moved, stream=True)
        try:
            await self._read(response, stream)
        finally:
            await response.aclose()
        return response.status_code

    def _may_follow(self, status: int, url: httpx2.URL) -> bool:
        """Credentials never go to another origin."""
        is_same_origin = (url.scheme, url.netloc) == (self._url.scheme, self._url.netloc)
        return status in _SAME_METHOD_REDIRECTS and is_same_origin

    async def _read(self, response: httpx2.Response, stream: _Stream) -> None:
        request, kind = stream.request, response.headers.get("Content-Type", "").lower()
        if request and request.method == "initialize" and headers.SESSION in response.headers:
            self._session[headers.SESSION] = response.headers[headers.SESSION]
        if request and not request.is_request:
            await _body(response)
        elif kind.startswith(headers.EVENT_STREAM) and response.is_success:
            async for event in httpx2.EventSource(response, messages.MAX_BYTES):
                stream.last_event = event.id or stream.last_event
                if event.retry is not None:
                    stream.retry_seconds = min(event.retry / 1000, CONNECT_SECONDS)
                if event.data and event.event == "message":
                    self._deliver(event.data.encode(), request)
                if not self._is_waiting(stream):
                    return
        elif request and kind.startswith("application/json"):
            body = await _body(response)
            if response.is_success:
                self._deliver(body, request)
            else:
                self._deliver_error(body, request)

    def _deliver(self, raw: bytes, request: Message | None) -> None:
        if request and request.method == "initialize":
            with suppress(UnreadableError):
                if version := messages.parse(raw).result.get("protocolVersion"):
                    self._session[headers.VERSION] = str(version)
        self._relay.from_server(raw)

    def _deliver_error(self, raw: bytes, request: Message) -> None:
        """A request that was turned away unread gets an error without its id."""
        with suppress(UnreadableError):
            error = messages.part(messages.parse(raw).body, "error")
            if "code" in error:
                self._relay.from_server(messages.compose(id=request.id, error=error).raw)

    async def _leave(self) -> None:
        for task in asyncio.all_tasks() - {asyncio.current_task()}:
            task.cancel()
        if headers.SESSION in self._session:
            with suppress(httpx2.HTTPError):
                await self._connect("DELETE", _Stream(), {})
        await self._client.aclose()


async def _body(response: httpx2.Response) -> bytes:
    body = bytearray()
    async for chunk in response.aiter_bytes():
        body += chunk
        if len(body) > messages.MAX_BYTES:
            break
    return bytes(body)


def _meaning(status: int, *, has_session: bool) -> str:
    if status in (401, 403):
        return f"refused the credentials (HTTP {status}). Give them with --header"
    if status == 404 and has_session:
        return "has ended this session. Connect to it again"
    return "hung up without an answer" if status < 300 else f"answered with HTTP {status}"
