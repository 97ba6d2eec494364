"""The port and token of the HTTP route. Only an install that uses the route makes them."""

import errno
import os
import socket
from typing import NamedTuple

from taintguard import places

LOOPBACK = "127.0.0.1"
PATH = "/taintguard/send-any-prompt-to-restart-it"
"""When the server is gone, the address is all of ours that Claude Code shows."""

_FILE = "endpoint"
_PORTS = range(20000, 32000)
"""Below those that the system hands to outgoing connections."""


class Endpoint(NamedTuple):
    port: int
    token: str

    @property
    def url(self) -> str:
        return f"http://{LOOPBACK}:{self.port}{PATH}"


def saved() -> Endpoint | None:
    try:
        with open(os.path.join(places.state_folder(), _FILE)) as file:
            port, token = file.read().split()
        return Endpoint(int(port), token)
    except FileNotFoundError, ValueError:
        return None


def reserve() -> Endpoint:
    """The saved endpoint if its port is free, else a new one. Stop the server first."""
    import secrets

    endpoint = saved()
    while endpoint is None or not is_free(endpoint.port):
        endpoint = Endpoint(secrets.choice(_PORTS), secrets.token_urlsafe(32))
    path = os.path.join(private_state_folder(), _FILE)
    with open(path, "w", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.write(f"{endpoint.port} {endpoint.token}\n")
    return endpoint


def listen(port: int) -> socket.socket | None:
    """None if another process has the port."""
    try:
        return socket.create_server((LOOPBACK, port), backlog=socket.SOMAXCONN)
    except OSError as error:
        if error.errno != errno.EADDRINUSE:
            raise
        return None


def private_state_folder() -> str:
    folder = places.state_folder()
    os.makedirs(folder, 0o700, exist_ok=True)
    status = os.stat(folder)
    if status.st_uid != os.geteuid():
        raise PermissionError(f"{folder} belongs to another user")
    os.chmod(folder, status.st_mode & 0o700)
    return folder


def is_free(port: int) -> bool:
    if listener := listen(port):
        listener.close()
    return listener is not None
