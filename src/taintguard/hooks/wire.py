"""What the thin client and the server agree on. It imports only what Python has built in.

A request is `(agent, cwd, variables, payload)` and a reply is `(stdout, stderr, status)`. Each is
marshalled, which makes one that was cut short an error, and ends when its sender stops writing.
"""

import _socket
import marshal
import os
import sys

SOCKET = "server.sock"
LOCK = "server.lock"
LOG = "server.log"

EXIT_BLOCK = 2
"""The one exit status that stops a call in every agent."""

MAX_BYTES = 64 * 2**20
DEADLINE_SECONDS = 50
"""The client denies after this long. An installer sets its host's timeout above it."""
SHORTER_DEADLINES = {"copilot": 25}
"""For a host that would run the call sooner than that, if its hook sets no timeout."""

PORT_VARIABLE = "TAINTGUARD_PORT"
"""Tells the server where the caller sends its tool events."""
INSTALL = "install"
"""The client adds the command that started it, which tells one install from another."""
PARENT = "parent"
"""It also adds the id of the process that started it."""
VARIABLES = (
    "AI_AGENT",
    "CLAUDE_CODE_SESSION_ATTENDED",
    "CLAUDE_PID",
    "CLAUDE_PROJECT_DIR",
    "CODEX_HOME",
    "COPILOT_CLI",
    "COPILOT_HOME",
    "GEMINI_CLI_HOME",
    PORT_VARIABLE,
)
"""What the server learns of the client's environment."""

_PEER_CREDENTIALS = (_socket.SOL_SOCKET, _socket.SO_PEERCRED) if sys.platform == "linux" else (0, 1)
"""On macOS these are SOL_LOCAL and LOCAL_PEERCRED. In both answers the user is the second word."""


def is_own_user(connection: _socket.socket) -> bool:
    credentials = connection.getsockopt(*_PEER_CREDENTIALS, 128)
    return int.from_bytes(credentials[4:8], sys.byteorder) == os.geteuid()


def send(connection: _socket.socket, message: tuple[object, ...]) -> None:
    connection.sendall(marshal.dumps(message, 4))  # type: ignore[arg-type]
    connection.shutdown(_socket.SHUT_WR)


def receive(connection: _socket.socket) -> object:
    """Raises `EOFError` if the other side stopped early, or `ValueError` or `TypeError`."""
    message = bytearray()
    while chunk := connection.recv(2**16):
        message += chunk
        if len(message) > 2 * MAX_BYTES:
            raise ValueError("the message is too large")
    return marshal.loads(message)
