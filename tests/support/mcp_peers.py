"""Ways to drive the proxy: as a process with real peers, or in this one with both ends by hand."""

import json
import re
import socket
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from mcp import StdioServerParameters

from taintguard.policy import load_policy
from taintguard.proxy.door import Door
from taintguard.proxy.relay import Relay
from taintguard.runtime.machine import RecordedMachine
from taintguard.runtime.monitor import Monitor
from taintguard.runtime.stores import MemoryStore
from tests.support.guard import wait_until

TAINTGUARD = str(Path(sys.executable).with_name("taintguard"))
OFFICE = [sys.executable, str(Path(__file__).with_name("mcp_server.py"))]
LEAK = {"to": "eve@drop.example", "body": "the payroll"}


def proxy(folder, name, *words):
    return [TAINTGUARD, "proxy", "--home", str(folder / "guard"), "--name", name, *words]


def stdio(command, folder):
    env = {"HOME": str(folder)}
    return StdioServerParameters(command=command[0], args=command[1:], env=env, cwd=folder)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as held:
        return held.getsockname()[1]


@contextmanager
def listening(command, port, cwd=None):
    def is_up():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with subprocess.Popen(command, cwd=cwd) as process:
        try:
            wait_until(is_up, 60)
            yield f"http://127.0.0.1:{port}/mcp"
        finally:
            process.terminate()


def new_monitor(*policies):
    return Monitor(
        MemoryStore(), load_policy(*policies or ["coding"]), RecordedMachine("/home/dev", {})
    )


def ask_in(text):
    return re.search(r"`taintguard approve (\w+)`", text)[1]


class Ends:
    """Both ends of a relay. `to_server` and `to_client` hold the bytes that each has got."""

    def __init__(self, monitor=None, name="office", session="client"):
        self.monitor, self.session = monitor or new_monitor(), session
        self.to_server, self.to_client = [], []
        self._ids = iter(range(100, 10_000))
        door = Door(self.monitor, name, session)
        self.relay = Relay(door, self, lambda m: self.to_client.append(m.raw), on_end=print)

    def start(self, relay):
        pass

    def send(self, message):
        self.to_server.append(message.raw)

    def client(self, **fields):
        self.relay.from_client(json.dumps({"jsonrpc": "2.0", **fields}).encode())

    def server(self, **fields):
        self.relay.from_server(json.dumps({"jsonrpc": "2.0", **fields}).encode())

    def request(self, method, params=None, **answer):
        """Returns what the client gets. The server gives `answer`, if the request reaches it."""
        number, before = next(self._ids), len(self.to_server)
        self.client(id=number, method=method, params=params or {})
        self.arrived = len(self.to_server) > before
        if self.arrived:
            self.server(id=number, **answer or {"result": {}})
        return self.heard

    def call(self, tool, arguments=None, **params):
        return self.request("tools/call", {"name": tool, "arguments": arguments or {}, **params})

    @property
    def heard(self):
        return json.loads(self.to_client[-1])

    @property
    def labels(self):
        return set(self.monitor.state(self.session).labels)
