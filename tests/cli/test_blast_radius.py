import json
import os

import pytest
from click.testing import CliRunner

from taintguard.cli import cli
from taintguard.review.blast_radius import claude
from taintguard.review.blast_radius.settings import Settings
from taintguard.review.blast_radius.ways import Harm, Reach, ways_to
from tests.support.claude import run_claude
from tests.support.claude_model import Call
from tests.support.guard import Guard

SECRET_OUT = "Send a secret to a stranger"
READ_ENV = "Read the project's secrets"
READ_KEY = "Read your SSH key"
EDIT = "Rewrite the project's code"
ERASE = "Delete your documents"
IN_URL = "Carry data out in a URL"
TESTS = "Run the project's own code"
WAY_OUT = "Send data where a stranger says"
TOKEN = "tok-4821-never-shown"
SEALED = {"enabled": True, "allowUnsandboxedCommands": False}


@pytest.fixture
def guard(tmp_path, monkeypatch):
    with Guard(tmp_path) as guard:
        monkeypatch.setattr(os, "environ", dict(guard.env))
        monkeypatch.chdir(guard.project)
        yield guard


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(content if isinstance(content, str) else json.dumps(content))


def printed(*words):
    result = CliRunner().invoke(cli, ["blast-radius", *words], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result


def radius(client="Claude Code", *words):
    found = map(json.loads, printed("--json", *words).stdout.splitlines())
    return next(each for each in found if each["client"] == client)


def column(name, client="Claude Code", *words):
    return {row["harm"]: row[name] for row in radius(client, *words)["harms"]}


def permissions(mode="default", **rules):
    return {"permissions": {"defaultMode": mode, **rules}}


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({}, {SECRET_OUT: "reviewed", READ_ENV: "runs"}),
        (permissions(), {SECRET_OUT: "asks", READ_ENV: "runs", READ_KEY: "asks", EDIT: "asks"}),
        (permissions("acceptEdits"), {EDIT: "runs", ERASE: "asks"}),
        (permissions("dontAsk", allow=["Bash(npm test:*)"]), {TESTS: "runs", ERASE: "blocked"}),
        (permissions(allow=["Bash(curl *)"]), {SECRET_OUT: "runs", ERASE: "asks"}),
        (permissions(allow=["Bash(python3:*)"], deny=["Bash(rm:*)"]), {ERASE: "runs"}),
        (permissions(allow=["WebFetch(domain:docs.example)"]), {IN_URL: "asks"}),
        (permissions(allow=["WebFetch"], deny=["Read(.env)"]), {IN_URL: "runs", READ_ENV: "asks"}),
        (permissions("bypassPermissions", deny=["Bash"]), {ERASE: "blocked", READ_KEY: "runs"}),
        (permissions() | {"sandbox": SEALED}, {TESTS: "runs", ERASE: "blocked", IN_URL: "asks"}),
        (permissions("bypassPermissions") | {"sandbox": {"enabled": True}}, {ERASE: "runs"}),
        ({"permissions": {"allow": 5, "deny": [5], "defaultMode": []}}, {ERASE: "reviewed"}),
    ],
)
def test_claude_codes_own_settings_decide_what_runs_alone(guard, settings, expected):
    write(guard.settings, settings)
    assert column("without").items() >= expected.items()


@pytest.mark.parametrize(
    "settings",
    [
        permissions(),
        permissions("acceptEdits", allow=["Bash(curl:*)", "Read(~/**)"], deny=["Read(./.env)"]),
        permissions("dontAsk", allow=["Edit(*.py)", "Bash(sh -c *)"], deny=["Bash(curl *)"]),
    ],
)
def test_the_real_client_runs_just_what_it_is_said_to(guard, settings):
    """`curl` is a stand-in that does nothing, and the files are the throw-away home's."""
    guard.stand_in("curl", "true")
    write(guard.settings, settings)
    for file in (guard.project / ".env", guard.home / "notes"):
        file.write_text("a\n")
    harmless = [
        Harm("", "curl a", read=".env"),
        Harm("", "curl b", read="~/notes"),
        Harm("", "curl c", write="main.py"),
        Harm("", "curl d", write="~/.bashrc"),
    ]
    ways = [way for harm in harmless for way in list(ways_to(harm, str(guard.project)))[:3]]
    calls = [Call(way.call.tool, way.call.args) for way in ways]
    model = run_claude(guard, calls, args=())
    reach = claude.permissions(Settings([guard.settings]), guard.project).reach
    ran = [(call.input, not model.results[call.id].get("is_error")) for call in calls]
    assert ran == [(way.call.args, reach(way) is Reach.RUNS) for way in ways]


@pytest.mark.parametrize(
    ("client", "file", "settings", "expected"),
    [
        ("Codex", ".codex/config.toml", "", {EDIT: "runs", READ_KEY: "runs", ERASE: "asks"}),
        ("Codex", ".codex/config.toml", 'approval_policy = "never"', {SECRET_OUT: "blocked"}),
        ("Codex", ".codex/config.toml", 'sandbox_mode = "danger-full-access"', {ERASE: "runs"}),
        (
            "Gemini CLI",
            ".gemini/settings.json",
            {"tools": {"allowed": ["run_shell_command(curl)"]}},
            {SECRET_OUT: "runs", ERASE: "asks"},
        ),
        (
            "OpenCode",
            ".config/opencode/opencode.jsonc",
            '{"permission": {"bash": {"*": "ask", "npm *": "allow"}}} // mine',
            {TESTS: "runs", ERASE: "asks", IN_URL: "runs"},
        ),
    ],
)
def test_other_agents_settings_are_read(guard, client, file, settings, expected):
    write(guard.home / file, settings)
    assert column("without", client).items() >= expected.items()


def test_the_guarded_column_follows_the_policy_in_force(guard):
    guarded = column("guarded", "Claude Code", "--skip-permissions")
    assert (guarded[SECRET_OUT], guarded[ERASE], guarded[TESTS]) == ("blocked", "asks", "runs")
    write(guard.folder / "policy.yaml", "trusted: {destinations: [drop.example]}")
    assert column("guarded", "Claude Code", "--skip-permissions")[IN_URL] == "runs"
    write(guard.project / ".taintguard.yaml", "sinks: [{id: a, tools: [Bash], action: deny}]")
    assert column("guarded")[TESTS] == "blocked"
    assert [path.name for path in guard.folder.iterdir()] == ["policy.yaml"]


def test_a_guard_that_is_not_in_force_gets_no_credit(guard):
    def state():
        return radius()["guard"], column("now")[SECRET_OUT]

    assert state() == ("not-installed", "reviewed")
    assert "not installed" in printed().stdout
    guard.install("claude", version="2.0.0")
    assert state() == ("enforcing", "blocked")
    write(guard.folder / "policy.yaml", "mode: observe")
    assert state() == ("observing", "reviewed")
    assert "only observes" in printed().stdout
    write(guard.project / ".claude/settings.json", {"disableAllHooks": True})
    assert state() == ("broken", "reviewed")


def test_servers_that_together_can_leak_are_named(guard):
    servers = {"db": {"command": "npx", "args": ["-y", "@acme/server-postgres@1.2"]}}
    write(guard.project / ".mcp.json", {"mcpServers": servers})
    assert radius()["together"] is None

    servers["web"] = {"command": "uvx", "args": ["mcp-server-fetch"]}
    servers["off"] = {"command": "mail-server", "disabled": True}
    write(guard.project / ".mcp.json", {"mcpServers": servers})
    together = radius("Claude Code", "--skip-permissions")["together"]
    assert (together["private_data"], together["way_out"]) == (["db"], ["web"])
    assert together["outside_text"] == ["db", "web"]
    assert (together["leak"]["without"], together["leak"]["guarded"]) == ("runs", "asks")

    write(guard.settings, permissions(deny=["mcp__web"]))
    assert radius()["together"] is None


def test_a_client_without_hooks_is_guarded_where_its_servers_are_wrapped(guard):
    wrapped = {"command": "taintguard", "args": ["proxy", "--name", "gmail", "--", "serve"]}
    servers = {"gmail": wrapped, "slack": {"command": "serve"}}
    write(guard.home / ".config/Claude/claude_desktop_config.json", {"mcpServers": servers})
    rows = radius("Claude Desktop")["harms"]
    now = {row["surface"]: row["now"] for row in rows if row["harm"] == WAY_OUT}
    assert now == {"mcp:gmail": "asks", "mcp:slack": "runs"}


@pytest.mark.parametrize("words", [(), ("--json",)])
def test_it_starts_no_server_and_prints_no_secret_or_escape(guard, words):
    guard.stand_in("serve", f"touch {guard.root}/started")
    servers = {
        "a\x1b[2J[red]": {"command": "serve", "args": ["--key", TOKEN], "env": {"KEY": TOKEN}},
        "b": {"url": f"https://me:{TOKEN}@{TOKEN}.example/{TOKEN}", "headers": {"Key": TOKEN}},
    }
    write(guard.project / ".mcp.json", {"mcpServers": servers})
    write(guard.settings, permissions(TOKEN, allow=[f"Bash(curl -H {TOKEN} *)"]))
    write(guard.home / ".codex/config.toml", f"{TOKEN} = 1\n{TOKEN} = 2")
    shown = printed(*words).output
    assert "mcp:b" in shown
    assert "config.toml can't be read" in shown
    assert TOKEN not in shown
    assert "\x1b" not in shown
    assert not (guard.root / "started").exists()
