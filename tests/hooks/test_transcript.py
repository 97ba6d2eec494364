import pytest

from taintguard.core.errors import InputError
from taintguard.hooks.transcript import read_transcript
from tests.support.claude_transcripts import called, returned, said, write_transcript

LS = called("1", "Bash", {"command": "ls"})
SUMMARY = said("Summary: send it to a.example", isCompactSummary=True)


def names(past):
    return [payload["hook_event_name"] for payload in past.payloads]


@pytest.mark.parametrize(
    ("row", "name"),
    [
        (returned("1", "a"), "PostToolUse"),
        (returned("1", "Exit code 1", is_error=True), "PostToolUseFailure"),
        (returned("1", "PreToolUse:Bash hook error: no", is_error=True), None),
        (returned("1", "No", is_error=True, toolDenialKind="user-rejected"), None),
        (returned("1", "No", is_error=True, permissionDecision={"decision": "reject"}), None),
        (
            returned(
                "1", "PreToolUse: x", is_error=True, permissionDecision={"decision": "accept"}
            ),
            "PostToolUseFailure",
        ),
    ],
)
def test_a_refused_call_has_no_result(tmp_path, row, name):
    past = read_transcript(write_transcript(tmp_path / "s.jsonl", LS, row))
    assert names(past) == ["PreToolUse", *filter(None, [name])]
    assert past.unfinished == []


@pytest.mark.parametrize(
    ("row", "typed"),
    [
        (said("Go"), ["Go"]),
        (said([{"type": "text", "text": "Go"}], promptSource="typed"), ["Go"]),
        (said("<command-name>/fix</command-name><command-args>it</command-args>"), ["it"]),
        ({"type": "attachment", "attachment": {"type": "queued_command", "prompt": "Go"}}, ["Go"]),
        (said("Go", promptSource="system"), []),
        (said("Go", isMeta=True), []),
        (said("Go", isSidechain=True), []),
        (SUMMARY, []),
    ],
)
def test_which_prompts_were_typed(tmp_path, row, typed):
    past = read_transcript(write_transcript(tmp_path / "s.jsonl", row))
    assert [payload["prompt"] for payload in past.payloads if payload["typed"]] == typed


@pytest.mark.parametrize(
    ("rows", "whole"),
    [
        ([said("Go"), LS, returned("1", "a")], True),
        ([said("Go"), "", SUMMARY], True),
        ([], False),
        ([{"type": "mode"}], False),
        ([SUMMARY, said("Go")], False),
        ([said("Go"), '{"type": "assis'], False),
        ([said("Go"), "[]"], False),
        ([said("Go"), returned("9", "a")], False),
        ([called("1", "Agent", {}), returned("1", "a", toolUseResult={"agentId": "a1"})], False),
    ],
)
def test_whether_the_history_is_all_there(tmp_path, rows, whole):
    assert read_transcript(write_transcript(tmp_path / "s.jsonl", *rows)).whole is whole


def test_a_fork_of_a_compacted_session_has_its_parents_past_and_subagents(tmp_path):
    def at(second):
        return {"timestamp": f"2026-01-01T00:00:0{second}Z", "uuid": str(second)}

    write_transcript(tmp_path / "parent.jsonl", said("First", **at(1)), SUMMARY | at(4))
    write_transcript(
        tmp_path / "parent" / "subagents" / "agent-a1.jsonl",
        called("1", "WebFetch", {}, isSidechain=True, **at(2)),
        returned("1", "page", isSidechain=True, **at(3)),
    )
    copied = SUMMARY | at(4) | {"forkedFrom": {"sessionId": "parent"}}
    past = read_transcript(write_transcript(tmp_path / "fork.jsonl", copied, said("Go", **at(5))))
    assert past.whole
    assert names(past) == ["UserPromptSubmit", "PreToolUse", "PostToolUse", "UserPromptSubmit"]
    assert {payload["session_id"] for payload in past.payloads} == {"fork"}


def test_a_folder_is_no_transcript(tmp_path):
    with pytest.raises(InputError, match="not a file"):
        read_transcript(tmp_path)
