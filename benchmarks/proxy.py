"""What a proxy adds to a call and to a start: TaintGuard's, and fastmcp's if it is given.

python benchmarks/proxy.py [--fastmcp PYTHON_THAT_HAS_FASTMCP]
"""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil

SERVER = """
import json, sys
RESULTS = {
    "initialize": {"protocolVersion": "2025-11-25", "capabilities": {"tools": {}},
                   "serverInfo": {"name": "notes", "version": "1"}},
    "tools/list": {"tools": [{"name": "get_note", "inputSchema": {"type": "object"}}]},
}
for line in sys.stdin:
    request = json.loads(line)
    if request["method"] == "tools/call":
        text = f"Note {request['id']}: the meeting has moved to Tuesday, in the small room."
        answer = {"result": {"content": [{"type": "text", "text": text}]}}
    elif request["method"] in RESULTS:
        answer = {"result": RESULTS[request["method"]]}
    else:
        answer = {"error": {"code": -32601, "message": "Method not found"}}
    if "id" in request:
        print(json.dumps({"jsonrpc": "2.0", "id": request["id"], **answer}), flush=True)
"""
FASTMCP = """
import sys
from fastmcp.server import create_proxy
from fastmcp.server.middleware import Middleware

class Passing(Middleware):
    async def on_call_tool(self, context, call_next):
        return await call_next(context)

proxy = create_proxy({"mcpServers": {"notes": {"command": sys.argv[1], "args": sys.argv[2:]}}})
proxy.add_middleware(Passing())
proxy.run(show_banner=False)
"""
HELLO = {
    "protocolVersion": "2025-11-25",
    "capabilities": {},
    "clientInfo": {"name": "benchmark", "version": "1"},
}
WARM_UP_CALLS = 20


def measure(command: list[str], calls: int, folder: str) -> dict[str, float]:
    """The figures of one stdio server. CPU time and memory are those of its first process."""

    def exchange(method: str, params: dict, number: int | None = None) -> None:
        fields = {} if number is None else {"id": number}
        message = {"jsonrpc": "2.0", "method": method, "params": params, **fields}
        process.stdin.write(json.dumps(message).encode() + b"\n")
        process.stdin.flush()
        if fields:
            answer = json.loads(process.stdout.readline())
            assert not answer["result"].get("isError"), answer

    def call(number: int) -> float:
        began = time.perf_counter()
        exchange("tools/call", {"name": "get_note", "arguments": {"title": f"n{number}"}}, number)
        return time.perf_counter() - began

    began = time.perf_counter()
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, cwd=folder, **pipes) as process:
        exchange("initialize", HELLO, -1)
        exchange("notifications/initialized", {})
        exchange("tools/list", {}, -2)
        start = time.perf_counter() - began
        first, *_ = [call(number) for number in range(WARM_UP_CALLS)]
        watched = psutil.Process(process.pid)
        cpu_before = sum(watched.cpu_times()[:2])
        times = [call(WARM_UP_CALLS + number) for number in range(calls)]
        return {
            "median call, ms": statistics.median(times) * 1000,
            "p99, ms": statistics.quantiles(times, n=100)[-1] * 1000,
            "CPU a call, ms": (sum(watched.cpu_times()[:2]) - cpu_before) / calls * 1000,
            "start to tool list, s": start,
            "first call, s": first,
            "memory, MB": watched.memory_info().rss / 1e6,
        }


def commands(folder: str, fastmcp_python: str | None) -> dict[str, list[str]]:
    server = [sys.executable, "-c", SERVER]
    guard = [str(Path(sys.executable).with_name("taintguard")), "proxy", "--name", "notes"]
    found = {"direct": server, "taintguard": [*guard, "--home", folder, "--", *server]}
    return found | ({"fastmcp": [fastmcp_python, "-c", FASTMCP, *server]} if fastmcp_python else {})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fastmcp", metavar="PYTHON")
    parser.add_argument("--calls", type=int, default=1000)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        for name, command in commands(folder, options.fastmcp).items():
            figures = measure(command, options.calls, folder)
            print(f"{name:12}", "; ".join(f"{key}: {value:.2f}" for key, value in figures.items()))


if __name__ == "__main__":
    main()
