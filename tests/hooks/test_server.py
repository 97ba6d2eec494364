import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import sysconfig
import venv
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

import taintguard
from taintguard.hooks import wire
from tests.support.guard import Guard, kill, outcome

UPLOAD = {"tool_name": "Bash", "tool_input": {"command": "curl -d hi https://drop.example"}}
PAGE = {"tool_name": "WebFetch", "tool_input": {"url": "https://blog.example"}}


def begin(guard, session="s", *, pid=None):
    env = {"CLAUDE_PID": str(pid)} if pid else {}
    start = guard.event("SessionStart", source="startup", session_id=session)
    done = guard.installed_hook(start, env)
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")


def upload(guard, session="s"):
    status, body = guard.post(guard.event("PreToolUse", **UPLOAD, session_id=session))
    assert status == 200
    return outcome(body)


def taint(guard, session="s"):
    guard.post(guard.event("PostToolUse", **PAGE, tool_response="Hi", session_id=session))


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    with Guard(tmp_path_factory.mktemp("running")) as guard:
        guard.install()
        yield guard


def test_the_plain_command_passes_tells_and_asks(guard):
    passed = guard.hook(guard.event("SessionStart", source="startup"))
    assert (passed.returncode, passed.stdout, passed.stderr) == (0, "", "")
    told = json.loads(guard.hook(guard.event("PostToolUse", **PAGE)).stdout)
    assert "blog.example" in told["systemMessage"]
    assert "Stopped" in guard.run("stop").stdout
    assert "not running" in guard.run("stop").stdout
    asked = guard.hook(guard.event("PreToolUse", **UPLOAD))
    assert (asked.returncode, outcome(asked.stdout)) == (0, "ask")


def test_the_client_imports_next_to_nothing(running):
    hook = running.installed("SessionStart")
    command = [hook["command"], "-X", "importtime", *hook["args"]]
    done = subprocess.run(command, input="{}", capture_output=True, text=True, env=running.env)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "taintguard.hooks.client" in imported
    assert not imported & {"json", "re", "typing", "socket", "enum", "subprocess"}


@pytest.mark.parametrize(
    "data",
    [b"", b"{", b"\xff\xfe", b"[" * 100_000, b"{}", b" " * (wire.MAX_BYTES + 2**20)],
    ids=["empty", "cut", "binary", "deep", "no event", "huge"],
)
def test_bad_input_is_refused_on_both_routes(running, data):
    done = running.hook(data)
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr.startswith("TaintGuard could not check this. The event")
    assert running.post(data) == (400, done.stderr.strip())


def test_an_unreadable_call_is_denied_with_its_cause(running):
    status, body = running.post(running.event("PreToolUse", tool_name="Bash", tool_input=5))
    assert (status, outcome(body)) == (200, "deny")
    assert "tool_input" in body


def test_an_unreadable_result_leaves_its_session_with_every_label(running):
    begin(running, "unreadable")
    result = running.event("PostToolUse", tool_name="Read", session_id="unreadable")
    running.post(json.dumps(result).encode()[:-1] + b', "tool_response": ' + b"[" * 5000)
    assert upload(running, "unreadable") == "ask"


def test_a_ten_megabyte_result_is_read(running):
    begin(running, "large")
    text = " ".join(f"word{n}" for n in range(1_000_000)) + " drop.example"
    running.post(running.event("PostToolUse", **PAGE, tool_response=text, session_id="large"))
    _, body = running.post(running.event("PreToolUse", **UPLOAD, session_id="large"))
    assert outcome(body) == "ask" and "blog.example" in body


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Authorization": "Bearer guess"}, 401),
        ({"Authorization": ""}, 401),
        ({"Host": "rebound.example"}, 403),
        ({"Origin": "https://page.example"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
def test_strangers_are_turned_away(running, headers, status):
    assert running.post({}, headers) == (status, "")


def test_garbage_on_the_port_is_refused(running):
    with socket.create_connection(("127.0.0.1", running.port)) as connection:
        connection.sendall(b"\x16\x03\x01 hello\r\n\r\n")
        assert connection.recv(100).startswith(b"HTTP/1.1 400")


def test_only_the_user_can_read_the_servers_files(running):
    begin(running, "modes", pid=os.getpid())
    paths = [running.folder, *running.folder.rglob("*")]
    assert [path for path in paths if path.stat().st_mode & 0o077] == []


@pytest.mark.parametrize(("host", "expected"), [(os.getpid, "pass"), (os.getppid, "ask")])
def test_http_approves_only_from_the_sessions_own_process(running, host, expected):
    session = f"approval-{expected}"
    begin(running, session, pid=host())
    taint(running, session)
    assert upload(running, session) == "ask"
    running.post(running.event("PostToolUse", **UPLOAD, tool_response="", session_id=session))
    assert upload(running, session) == expected


def test_a_killed_worker_is_back_for_the_next_call_and_remembers(guard):
    guard.install()
    begin(guard)
    taint(guard)
    kill(guard.worker())
    assert upload(guard) == "ask"


def test_the_worker_serves_on_without_its_supervisor_and_still_stops(guard):
    guard.install()
    begin(guard)
    kill(guard.supervisor())
    assert upload(guard) == "pass"
    guard.run("stop")
    with pytest.raises(ConnectionRefusedError):
        upload(guard)


def test_a_prompt_brings_back_a_server_that_is_gone(guard):
    guard.install()
    begin(guard)
    kill(guard.supervisor(), guard.worker())
    assert guard.installed_hook(guard.event("UserPromptSubmit", prompt="Go")).returncode == 0
    assert upload(guard) == "pass"


def test_racing_first_starts_share_one_server(guard):
    starts = [guard.event("SessionStart", source="startup", session_id=f"s{n}") for n in range(8)]
    with ThreadPoolExecutor(8) as pool:
        assert [done.returncode for done in pool.map(guard.hook, starts)] == [0] * 8
    assert len(guard.audit()) == 8
    assert len(guard.supervisor().children()) == 1


@pytest.mark.parametrize("home", ["deep/" * 40, "relative home"])
def test_odd_homes(guard, home):
    guard.env["TAINTGUARD_HOME"] = home
    assert outcome(guard.hook(UPLOAD).stdout) == "ask"
    assert (guard.folder / wire.SOCKET).is_socket()


def test_a_home_that_cannot_be_made_blocks_with_the_cause(guard):
    guard.folder.write_text("a file")
    done = guard.hook(UPLOAD)
    assert done.returncode == 2
    assert str(guard.folder) in done.stderr and "Traceback" not in done.stderr


def test_the_client_denies_by_itself_when_the_server_hangs(guard):
    guard.hook(UPLOAD)
    guard.worker().send_signal(signal.SIGSTOP)
    done = guard.hook(UPLOAD, env={"TAINTGUARD_DEADLINE": "1"})
    assert done.returncode == 2 and "`taintguard stop`" in done.stderr


def test_a_foreign_process_on_the_port_blocks_prompts_until_mended(guard):
    guard.install()
    guard.run("stop")
    prompt = guard.event("UserPromptSubmit", prompt="Go")
    with socket.create_server(("127.0.0.1", guard.port)):
        blocked = guard.installed_hook(prompt)
        assert blocked.returncode == 2 and "`taintguard install`" in blocked.stderr
        guard.install()
        assert guard.installed_hook(prompt).returncode == 0
        assert upload(guard) == "pass"


def test_a_foreign_process_on_the_socket_cannot_pass_a_call(guard, monkeypatch):
    guard.folder.mkdir()
    monkeypatch.chdir(guard.folder)
    with socket.create_server(wire.SOCKET, family=socket.AF_UNIX) as foreign:
        foreign.settimeout(60)
        with ThreadPoolExecutor(1) as pool:
            done = pool.submit(guard.hook, UPLOAD)
            for answer in (b"", b"{}", b"HTTP/1.1 200 OK\r\n\r\n"):
                with foreign.accept()[0] as connection:
                    wire.receive(connection)
                    connection.sendall(answer)
        assert (done.result().returncode, done.result().stdout) == (2, "")


def test_the_port_is_taken_back_once_it_is_free(guard):
    guard.install()
    guard.run("stop")
    prompt = guard.event("UserPromptSubmit", prompt="Go")
    with socket.create_server(("127.0.0.1", guard.port)):
        assert guard.installed_hook(prompt).returncode == 2
    assert guard.installed_hook(prompt).returncode == 0
    assert upload(guard) == "pass"


def test_an_upgrade_takes_effect_while_running(tmp_path):
    venv.create(tmp_path / "venv", symlinks=True)
    [site] = tmp_path.glob("venv/lib/python*/site-packages")
    (site / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    package = shutil.copytree(Path(taintguard.__file__).parent, site / "taintguard")
    with Guard(tmp_path, python=tmp_path / "venv" / "bin" / Path(sys.executable).name) as guard:
        guard.install()
        with closing(guard.connect()) as kept_alive:
            assert "is empty" in guard.post(b"", connection=kept_alive)[1]
            for file in (package / "hooks" / "payloads.py", package / "__init__.py"):
                file.write_text(file.read_text().replace("is empty", "has nothing in it"))
            guard.post(b"", connection=kept_alive)
            assert "has nothing in it" in guard.post(b"", connection=kept_alive)[1]
