import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from taintguard.cli import cli
from taintguard.proxy.wrapping.documents import Jsonc, Toml
from taintguard.proxy.wrapping.servers import servers

DESKTOP = json.dumps(
    {
        "theme": "dárk",
        "mcpServers": {
            "files": {"command": "npx", "args": ["-y", "--", "files"], "env": {"A": "b"}},
            "bare": {"command": "/opt/my tools/server"},
        },
        "projects": {"/home/dev/shop": {"mcpServers": {"db": {"command": "db", "args": ["x"]}}}},
    },
    indent=2,
)
VS_CODE = """{
\t// Mine.
\t"servers": {
\t\t"files": {
\t\t\t"command": "npx", /* the launcher */
\t\t\t"args": [
\t\t\t\t// first
\t\t\t\t"https://a.example//b", // second
\t\t\t],
\t\t},
\t},
}
"""
OPENCODE = '{"mcp": {"files": {"type": "local", "command": ["npx", "files"], "enabled": true}}}'
CODEX = """model = "m"  # mine

[mcp_servers.files]
command = "npx"  # the launcher
args = ["-y", 'files']

[mcp_servers.files.env]
A = "b"

[mcp_servers.bare]
command = "server"
"""
LOCAL = {
    "desktop.json": DESKTOP,
    "windows.json": "\ufeff" + DESKTOP.replace("\n", "\r\n"),
    "mcp.json": VS_CODE,
    "opencode.json": OPENCODE,
    "config.toml": CODEX,
}
OTHERS = {
    "empty-args.json": '{"mcpServers":{"a":{"command":"caf\\u00e9","args":[]}}}',
    "remote.json": """{"servers": {"a": {
        "type": "http", // mine
        "url": "https://mcp.example/", // theirs
        "headers": {"Authorization": "Bearer hush"}}}}""",
    "remote.jsonc": '{"mcp": {"a": {"url": "http://localhost:3845/mcp", "type": "remote",}}}',
    "remote.toml": '[mcp_servers.a]\nurl = "https://mcp.example/"\nhttp_headers = {Key = "hush"}\n',
    "lines.toml": "[mcp_servers.a]\r\ncommand = 'a'\r\nargs = [\r\n  \"b\",  # why\r\n]\r\n",
}


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    for name in (
        "XDG_CONFIG_HOME",
        "CLAUDE_CONFIG_DIR",
        "GEMINI_CLI_HOME",
        "COPILOT_HOME",
        "CODEX_HOME",
    ):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("TAINTGUARD_HOME", str(tmp_path / "guard"))
    monkeypatch.chdir(tmp_path)


def run(*words):
    return CliRunner().invoke(cli, list(map(str, words)))


def saved(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode())
    return path


def data(path):
    return (Toml if path.suffix == ".toml" else Jsonc)(path.read_text("utf-8-sig")).data


@pytest.mark.parametrize("name", LOCAL | OTHERS)
def test_wrapping_is_safe_to_repeat_and_unwrapping_restores_every_byte(name, tmp_path):
    path = saved(tmp_path / name, (LOCAL | OTHERS)[name])
    path.chmod(0o600)
    original = path.read_bytes()
    assert run("wrap", path).exit_code == 0
    wrapped = path.read_bytes()
    assert {server.is_wrapped for server in servers(data(path))} == {True}
    assert not any("hush" in word for server in servers(data(path)) for word in server.words)
    assert [wrapped.count(mark) for mark in (b"// ", b"# ")] == [
        original.count(mark) for mark in (b"// ", b"# ")
    ]
    assert "No MCP server" in run("wrap", path).output
    assert path.read_bytes() == wrapped
    assert (tmp_path / f"{name}.before-taintguard").read_bytes() == original
    assert run("unwrap", path).exit_code == 0
    assert (path.read_bytes(), path.stat().st_mode & 0o777) == (original, 0o600)


@pytest.mark.parametrize("name", [name for name in LOCAL | OTHERS if name != "empty-args.json"])
def test_unwrapping_keeps_later_edits(name, tmp_path):
    path = saved(tmp_path / name, (LOCAL | OTHERS)[name])
    original, edit = data(path), "# later\n" if name.endswith("toml") else "// later\n"
    run("wrap", path)
    saved(path, path.read_bytes().decode() + edit)
    assert run("unwrap", path).exit_code == 0
    assert data(path) == original
    assert edit in path.read_text()
    assert name not in LOCAL or path.read_bytes().decode() == LOCAL[name] + edit


def test_a_wrapped_server_runs_with_no_environment(tmp_path):
    server = {
        "command": sys.executable,
        "args": ["-c", 'input(); print(\'{"id":1,"result":{}}\'); input()'],
    }
    path = saved(tmp_path / "mcp.json", json.dumps({"mcpServers": {"-my__server": server}}))
    run("wrap", path)
    [wrapped] = servers(data(path))
    ping = b'{"id":1,"method":"ping"}\n'
    done = subprocess.run(wrapped.words, input=ping, capture_output=True, env={}, timeout=60)
    assert json.loads(done.stdout) == {"id": 1, "result": {}}
    assert (tmp_path / "guard").is_dir()


def test_clients_are_found_and_one_bad_file_stops_no_other(tmp_path):
    places = {".cursor/mcp.json": DESKTOP, ".codex/config.toml": CODEX, ".vscode/mcp.json": VS_CODE}
    paths = [saved(tmp_path / place, text) for place, text in places.items()]
    saved(tmp_path / ".claude.json", "{")
    result = run("wrap")
    assert result.exit_code == 2
    assert ".claude.json can't be understood" in result.output
    assert all(server.is_wrapped for path in paths for server in servers(data(path)))
    run("unwrap")
    assert [path.read_text() for path in paths] == list(places.values())


@pytest.mark.parametrize(
    ("entry", "reason"),
    [
        ({"url": "https://mcp.example/"}, "--all"),
        ({"url": "https://mcp.example/", "type": "sse"}, "Streamable HTTP"),
        ({"url": "http://localhost/", "oauth": {"clientId": "a"}}, "signs in"),
        ({"command": "npx -y files"}, "holds spaces"),
        ({"command": "npx", "args": "files"}, "misshapen"),
    ],
)
def test_a_server_that_would_stop_working_is_left_and_named(entry, reason, tmp_path):
    text = json.dumps({"mcpServers": {"a": entry}})
    path = saved(tmp_path / "mcp.json", text)
    assert reason in run("wrap", path).output
    assert path.read_text() == text


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.json", "[]"),
        ("a.json", '{"mcpServers": {"a": {"command": "x", "command": "y"}}}'),
        ("a.toml", "[mcp_servers"),
    ],
)
def test_a_file_that_is_not_understood_is_not_touched(name, text, tmp_path):
    path = saved(tmp_path / name, text)
    result = run("wrap", path)
    assert (result.exit_code, path.read_text()) == (2, text)
    assert "was not changed" in result.output
