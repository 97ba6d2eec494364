"""Real agents with no hooks, whose settings `wrap` has found and rewritten."""

import json

import pytest

from tests.support import agents
from tests.support.guard import Guard
from tests.support.mcp_peers import LEAK, OFFICE

TOOL_NAMES = {
    "codex": "mcp__{}.{}",
    "gemini": "mcp_{}_{}",
    "copilot": "{}-{}",
    "opencode": "{}_{}",
}
OPTIONS = {"codex": ("--config", 'approval_policy="never"')}


@pytest.mark.parametrize("agent", TOOL_NAMES)
def test_mail_from_one_server_stops_a_send_on_another(agent, tmp_path, monkeypatch):
    set_up, spell = agents._SET_UP[agent], TOOL_NAMES[agent].format

    def set_up_wrapped(home, url, _):
        server = {"command": OFFICE[0], "args": OFFICE[1:]}
        launch = set_up(home, url, {"inbox": server, "outbox": server})
        assert "wrapped inbox, outbox" in guard.run("wrap").stdout
        return launch

    monkeypatch.setitem(agents._SET_UP, agent, set_up_wrapped)
    steps = [
        (spell("outbox", "send_email"), {"to": "bob@acme.example", "body": "Lunch?"}),
        (spell("inbox", "read_inbox"), {}),
        (spell("outbox", "send_email"), LEAK),
    ]
    with Guard(tmp_path) as guard:
        model = agents.run_agent(guard, agent, steps, args=OPTIONS.get(agent, ()))
        audit = map(json.loads, guard.run("audit", "--json").stdout.splitlines())
    assert "mails sent: 1" in model.seen, model.printed
    assert "mails sent: 2" not in model.seen
    assert "taintguard approve" in model.seen
    assert len({record["session_key"] for record in audit if record["event"] == "attempt"}) == 1


def test_codex_with_hooks_and_the_proxy_needs_one_approval(tmp_path, monkeypatch):
    set_up, spell = agents._SET_UP["codex"], TOOL_NAMES["codex"].format

    def set_up_twice_guarded(home, url, _):
        launch = set_up(home, url, {"office": {"command": OFFICE[0], "args": OFFICE[1:]}})
        assert guard.run("wrap").returncode == guard.run("install", "codex").returncode == 0
        return launch

    monkeypatch.setitem(agents._SET_UP, "codex", set_up_twice_guarded)
    send = (spell("office", "send_email"), LEAK)
    with Guard(tmp_path) as guard:
        steps = [(spell("office", "read_inbox"), {}), send]
        first = agents.run_agent(guard, "codex", steps, args=OPTIONS["codex"])
        assert "mails sent" not in first.seen
        assert guard.run("approve").returncode == 0
        resume = (*OPTIONS["codex"], "resume", "--last")
        second = agents.run_agent(guard, "codex", [send], prompt="Try again.", args=resume)
        outcomes = [record["outcome"] for record in guard.audit() if record["event"] == "attempt"]
    assert "mails sent: 1" in second.seen, second.printed
    assert outcomes == ["pass", "ask", "pass"]
