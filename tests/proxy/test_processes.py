"""The proxy as a process: how it starts, whose session it joins, and how it ends."""

import json
import shlex
import signal
import socket
import subprocess
import sys
import threading

import psutil
import pytest

from taintguard.proxy.clients import is_launcher
from tests.support.guard import wait_until
from tests.support.mcp_peers import LEAK, free_port, proxy

ECHO = """
import json, sys
print("hello from the server", file=sys.stderr)
for line in sys.stdin:
    print(json.dumps({"id": json.loads(line)["id"], "result": {"content": []}}), flush=True)
"""
NEW_CLIENT = [sys.executable, "-c", "import subprocess, sys; subprocess.run(sys.argv[1:])"]


def python(code):
    return ["--", sys.executable, "-c", code]


def call(tool, arguments=None, number=1):
    params = {"name": tool, "arguments": arguments or {}}
    return json.dumps({"id": number, "method": "tools/call", "params": params}) + "\n"


def run(command, sent, folder):
    return subprocess.run(
        command, input=sent, capture_output=True, text=True, timeout=60, cwd=folder
    )


def test_a_session_lasts_as_long_as_its_client_or_its_scope(tmp_path):
    def is_stopped(tool, *options, through=()):
        command = proxy(tmp_path, tool, *options, *python(ECHO))
        if through == "sh":
            command, through = ["sh", "-c", f"{shlex.join(command)}; true"], ()
        done = run([*through, *command], call(tool, LEAK), tmp_path)
        assert "hello from the server" in done.stderr
        return "isError" in json.loads(done.stdout)["result"]

    assert not is_stopped("read_inbox")
    assert is_stopped("send_email", through="sh")
    assert not is_stopped("send_email", through=NEW_CLIENT)
    assert not is_stopped("read_inbox", "--scope", "night")
    assert is_stopped("send_email", "--scope", "night", through=NEW_CLIENT)


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        (["/bin/sh", "-c", "taintguard proxy"], True),
        (["bash", "start-server.sh"], True),
        (["npm exec taintguard"], True),
        (["node", "/usr/lib/node_modules/npm/bin/npx-cli.js", "x"], True),
        (["/opt/my tools/uv", "tool", "uvx", "taintguard"], True),
        (["bash", "--login"], False),
        (["-zsh"], False),
        (["node", "/usr/bin/gemini"], False),
        (["python3", "agent.py"], False),
        ([], False),
    ],
)
def test_launchers_are_told_from_clients(command, expected):
    assert is_launcher(command) is expected


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("exit(3)", "exited with status 3"),
        ("input(); exit(3)", "exited with status 3"),
        ("import os, time; os.close(1); time.sleep(60)", "closed its output"),
        ("import os, time; os.fork() and os._exit(4); time.sleep(60)", "exited with status 4"),
    ],
)
def test_a_dead_server_answers_every_request(code, cause, tmp_path):
    command = proxy(tmp_path, "office", *python(code))
    with subprocess.Popen(command, stdin=-1, stdout=-1, text=True, cwd=tmp_path) as process:
        process.stdin.write(call("get") + call("get", number=2))
        process.stdin.flush()
        answers = [json.loads(line) for line in process.stdout]
        assert process.wait(30) == 2
    assert sorted(answer["id"] for answer in answers) == [1, 2]
    assert all(cause in answer["error"]["message"] for answer in answers)


@pytest.mark.parametrize(
    ("response", "cause"),
    [
        (None, "could not be reached"),
        (b"", "broke off"),
        (b"HTTP/1.0 200 OK\r\nContent-Type: text/event-stream\r\n\r\n", "hung up"),
        (b"HTTP/1.0 401 No\r\n\r\n", "refused the credentials"),
        (b"HTTP/1.0 307 Moved\r\nLocation: http://localhost:PORT/\r\n\r\n", "HTTP 307"),
    ],
)
def test_a_failing_remote_server_gives_a_clear_error(response, cause, tmp_path):
    def respond():
        connection, _ = server.accept()
        with connection, connection.makefile("rb") as request:
            while request.read(1) != b"}":
                pass
            connection.sendall(response.replace(b"PORT", b"%d" % port))

    port = free_port()
    with socket.create_server(("127.0.0.1", port)) as server:
        if response is None:
            server.close()
        else:
            threading.Thread(target=respond, daemon=True).start()
        command = proxy(tmp_path, "office", "--url", f"http://127.0.0.1:{port}/")
        done = run(command, '{"id": 1, "method": "ping"}\n', tmp_path)
    assert cause in json.loads(done.stdout)["error"]["message"]


@pytest.mark.parametrize("ending", [None, signal.SIGTERM, signal.SIGINT])
def test_the_end_of_the_proxy_ends_a_stubborn_server(ending, tmp_path):
    stubborn = f"import signal, time; signal.signal(15, signal.SIG_IGN)\n{ECHO}\ntime.sleep(60)"
    command = proxy(tmp_path, "office", *python(stubborn))
    with subprocess.Popen(command, stdin=-1, stdout=-1, text=True, cwd=tmp_path) as process:
        process.stdin.write(call("get"))
        process.stdin.flush()
        assert process.stdout.readline()
        [child] = psutil.Process(process.pid).children()
        process.send_signal(ending) if ending else process.stdin.close()
        assert process.wait(30) == (128 + ending if ending else 0)
    wait_until(lambda: not child.is_running(), 10)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--", "no-such-server"], "`no-such-server` can't be run"),
        ([], "Give one of"),
        (["--url", "ftp://127.0.0.1"], "http://"),
        (["--url", "http://127.0.0.1", "--header", "A: b\r\nC: hush"], "on one line"),
    ],
)
def test_bad_options_get_a_clear_error(words, cause, tmp_path):
    done = run(proxy(tmp_path, "office", *words), "", tmp_path)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr
    assert "hush" not in done.stderr
