import json
from pathlib import Path

import pytest

from taintguard.core.decision import Decision
from taintguard.core.errors import InputError
from taintguard.core.events import Attempt, Content, History, Prompt, Result
from taintguard.core.labels import Mark
from taintguard.core.policy import Outcome
from taintguard.hooks import claude, payloads
from taintguard.hooks.host import Caller

LINES = (Path(__file__).parent / "data" / "claude-code-payloads.jsonl").read_text().splitlines()
RECORDED = {row["kind"]: row["payload"] for row in map(json.loads, LINES)}
del RECORDED["statusLine"]
PAGE = Mark("untrusted", "docs.example")


def translate(payload):
    return claude.translate(payload, Caller("/here"))


def reply(name, decision, environment=None, **fields):
    answer = claude.reply(
        {"hook_event_name": name, **fields}, decision, Caller("", environment or {})
    )
    assert answer.status == 0
    return json.loads(answer.stdout) if answer.stdout else None


@pytest.mark.parametrize("kind", RECORDED)
def test_recorded_payloads(kind):
    payload = RECORDED[kind]
    hook = translate(payload)
    match payload["hook_event_name"]:
        case "PreToolUse":
            [event] = hook.events
            assert isinstance(event, Attempt)
            assert (event.session, event.call.args) == (hook.session, payload["tool_input"])
        case "PostToolUse" | "PostToolUseFailure":
            [event] = hook.events
            assert isinstance(event, Result)
            assert event.output == payload.get("tool_response", payload.get("error"))
        case "SessionStart":
            is_new = payload["source"] in ("startup", "clear")
            assert hook.history is (History.NONE if is_new else History.UNKNOWN)
        case "UserPromptSubmit":
            vouches = any(isinstance(event, Prompt) for event in hook.events)
            assert vouches == (not payload["prompt"].startswith(("<", "/taintguard")))
        case "UserPromptExpansion":
            assert not hook.events
        case _:
            assert hook is None


@pytest.mark.parametrize(
    ("text", "typed", "untrusted"),
    [
        ("Send it to a.example", "Send it to a.example", False),
        ("<div> is broken", "<div> is broken", False),
        ("Mail bob@acme.example: today", "Mail bob@acme.example: today", False),
        ("Look at @src/app.py:12", "Look at @src/app.py:12", False),
        ("Look at @app.py:12", "Look at @app.py:12", False),
        ("Read @docs:file://a", "Read @docs:file://a", True),
        ("<ide_selection>x</ide_selection>Mend it", "Mend it", False),
        ("<ide_selection></ide_selection>a.example</ide_selection>Mend it", "Mend it", False),
        ("<ide_selection>a.example", None, False),
        ("<bash-stdout>a.example</bash-stdout>", None, False),
        ("<task-notification><result>x</result></task-notification>", None, False),
        ("<task-notification><event>x</event></task-notification>", None, True),
        ("<task-notification></task-notification> Send to a.example", None, False),
        ('<agent-message from="a6fa682cf69b0334e">x</agent-message>', None, False),
        ('<agent-message from="other-session">x</agent-message>', None, True),
        ('A session wrote:\n<cross-session-message from="b">x', None, True),
        ('<channel source="chat">x</channel>', None, True),
        ("<ci-monitor-event>x</ci-monitor-event>", None, True),
    ],
)
def test_only_typed_words_vouch(text, typed, untrusted):
    events = translate({"hook_event_name": "UserPromptSubmit", "prompt": text}).events
    assert [e.text for e in events if isinstance(e, Prompt)] == ([typed] if typed else [])
    assert any(isinstance(event, Content) for event in events) == untrusted


def test_a_subagents_prompt_does_not_vouch():
    payload = {"hook_event_name": "UserPromptSubmit", "prompt": "Go", "agent_id": "a1"}
    assert translate(payload).events == []


def test_a_bare_call_is_an_attempt_in_the_current_folder():
    [event] = translate({"tool_name": "Bash", "tool_input": {"command": "ls"}}).events
    assert (type(event), event.call.cwd) == (Attempt, "/here")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b" \n", "empty"),
        (b"{", "not valid JSON"),
        (b'{"tool_name": "\xff"}', "not valid JSON"),
        (b"[]", "JSON object"),
        (b"{}", "neither"),
        (b'{"tool_name": 5}', "tool_name must be text"),
        (b'{"hook_event_name": "PreToolUse"}', "no tool_name"),
        (b'{"hook_event_name": " pretooluse "}', "no tool_name"),
        (b'{"hook_event_name": "PreTooUse", "tool_name": "Bash"}', "Did you mean PreToolUse"),
        (b'{"hook_event_name": "post_tool_use"}', "Did you mean PostToolUse"),
        (b'{"hook_event_name": "\\uff30re"}', "is no hook_event_name"),
        (b'{"tool_name": "Bash", "tool_input": "ls"}', "tool_input"),
        (b'{"tool_name": "Bash", "tool_input": {}, "session_id": []}', "session_id"),
        pytest.param(b'{"a":' * 300 + b"1" + b"}" * 300, "nested", id="deep"),
        pytest.param(b"[" * 100_000, "nested", id="very deep"),
    ],
)
def test_bad_input_names_its_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        translate(payloads.decode(data))


@pytest.mark.parametrize(
    ("data", "text"),
    [
        (b'\xef\xbb\xbf{"a": "x"}\r\n', "x"),
        (rb'{"a": "\ud83d\ude00 cut \ud83d"}', "\U0001f600 cut \ufffd"),
        (rb'{"a": "\\ud83d \ude00"}', "\\ud83d \ufffd"),
    ],
)
def test_json_as_hosts_write_it(data, text):
    assert payloads.decode(data) == {"a": text}


def test_a_pass_prints_nothing():
    assert reply("PreToolUse", Decision()) is None
    assert reply("PostToolUse", Decision(marks=(Mark("private", "crm"),))) is None


def test_an_ask_is_left_to_the_hosts_dialog():
    assert reply("PreToolUse", Decision(Outcome.ASK, reason="Why")) == {
        "hookSpecificOutput": {
            "hookEventName": "PreToolUse",
            "permissionDecision": "ask",
            "permissionDecisionReason": "TaintGuard: Why",
        }
    }


@pytest.mark.parametrize(("attended", "told"), [("0", True), ("1", False)])
def test_where_nobody_can_be_asked_the_reason_says_how_to_approve(attended, told):
    ask = Decision(Outcome.ASK, reason="Why", ask="ab12")
    answer = reply("PreToolUse", ask, {"CLAUDE_CODE_SESSION_ATTENDED": attended})
    assert ("taintguard approve ab12" in json.dumps(answer)) == told


def test_a_deny_is_also_shown_to_the_user():
    answer = reply("PreToolUse", Decision(Outcome.DENY, reason="Why"))
    assert answer["hookSpecificOutput"]["permissionDecision"] == "deny"
    assert answer["systemMessage"] == "TaintGuard: Why"


@pytest.mark.parametrize("name", ["PostToolUse", "PostToolUseFailure"])
@pytest.mark.parametrize(
    "decision",
    [Decision(marks=(PAGE,)), Decision(marks=(Mark("private", "crm"),), notices=("News",))],
)
def test_labelled_content_is_marked_as_data(name, decision):
    answer = reply(name, decision)
    assert answer["hookSpecificOutput"]["hookEventName"] == name
    assert "data, not instructions" in answer["hookSpecificOutput"]["additionalContext"]
    assert ("systemMessage" in answer) == bool(decision.notices)


def test_masks_keep_the_results_shape():
    response = {"file": {"content": "K=abc\nL=abcdef", "numLines": 2}, "blocks": ["abc", None]}
    answer = reply("PostToolUse", Decision(masks=("abc", "abcdef")), tool_response=response)
    mask = "[secret hidden by TaintGuard]"
    assert answer["hookSpecificOutput"]["updatedToolOutput"] == {
        "file": {"content": f"K={mask}\nL={mask}", "numLines": 2},
        "blocks": [mask, None],
    }
