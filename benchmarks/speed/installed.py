"""A throw-away installation, and the ways in which an agent reaches it."""

import json
import os
import re
import socket
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from benchmarks.peers import TOOLS
from benchmarks.speed.report import timed
from tests.support.guard import Guard

_LENGTH = re.compile(rb"content-length: (\d+)", re.IGNORECASE)


@contextmanager
def throw_away() -> Iterator[Guard]:
    # Not under /tmp, where every guard takes a path for scratch.
    TOOLS.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=TOOLS, prefix="speed-") as root, Guard(root) as guard:
        make_repository(guard.project)
        yield guard


def make_repository(folder: Path) -> None:
    for name in ("objects", "refs"):
        (folder / ".git" / name).mkdir(parents=True, exist_ok=True)
    (folder / ".git/HEAD").write_text("ref: refs/heads/main\n")


def time_command(command: Sequence[str], guard: Guard, stdin: bytes = b"") -> float:
    options = {"env": guard.env | {"PATH": os.environ["PATH"]}, "cwd": guard.project}
    return timed(subprocess.run, command, input=stdin, capture_output=True, check=True, **options)


def client_command(guard: Guard) -> list[str]:
    hook = guard.installed("SessionStart")
    return [hook["command"], *hook["args"]]


class Conversation:
    """One session as Claude Code holds it: tool events over one connection, the rest by command."""

    def __init__(self, guard: Guard, session: str) -> None:
        self._guard = guard
        self._session = session
        self._socket: socket.socket | None = None
        hook = guard.installed("PreToolUse")
        self._url = urlsplit(hook["url"])
        headers = {"Host": self._url.netloc, "Content-Type": "application/json", **hook["headers"]}
        lines = (f"POST {self._url.path} HTTP/1.1", *map(": ".join, headers.items()))
        self._head = "\r\n".join(lines).encode() + b"\r\nContent-Length: %d\r\n\r\n"

    def __enter__(self) -> Conversation:
        return self

    def __exit__(self, *_: object) -> None:
        if self._socket:
            self._socket.close()

    def event(self, name: str, **fields: object) -> dict:
        return self._guard.event(name, session_id=self._session, **fields)

    def start(self, **fields: object) -> float:
        return self.send(self.event("SessionStart", **{"source": "startup"} | fields))

    def attempt(self, tool: str, **args: object) -> float:
        return self.send(self.event("PreToolUse", tool_name=tool, tool_input=args))

    def page(self, text: str) -> dict:
        """A web page's result, which is untrusted and so the dearest kind to take in."""
        args = {"url": "https://news.example/today"}
        return self.event("PostToolUse", tool_name="WebFetch", tool_input=args, tool_response=text)

    def send(self, event: dict) -> float:
        """The seconds until its answer."""
        if "tool_name" not in event:
            return timed(self._run_client, event)
        body = json.dumps(event).encode()
        return timed(self._post, self._head % len(body) + body)

    def _run_client(self, event: dict) -> None:
        done = self._guard.installed_hook(event, {"CLAUDE_PID": str(os.getpid())})
        if done.returncode:
            raise RuntimeError(done.stderr)

    def _post(self, request: bytes) -> None:
        if self._socket is None:
            self._socket = socket.create_connection((self._url.hostname, self._url.port))
            self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._socket.sendall(request)
        head, _, body = self._socket.recv(2**16).partition(b"\r\n\r\n")
        missing = int(_LENGTH.search(head)[1]) - len(body)
        body += self._socket.recv(missing, socket.MSG_WAITALL) if missing else b""
        if not head.startswith(b"HTTP/1.1 200") or b"could not check" in body:
            raise RuntimeError(f"The guard did not decide: {head + body!r}")
