import gzip
import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from taintguard.cli import cli

CORPUS = Path(__file__).parents[1] / "corpus"
BASICS = json.loads((CORPUS / "basics.json").read_text())
LINES = "".join(f"{json.dumps(scenario)}\n" for scenario in BASICS)


def replay(*args):
    return CliRunner().invoke(cli, ["replay", *map(str, args)])


def rows(*args):
    return [json.loads(line) for line in replay("--json", *args).stdout.splitlines()]


def saved(folder, *commands, **keys):
    common = {"session_id": "s", "cwd": "/home/dev/shop", "tool_name": "Bash"}
    events = [{**common, "tool_input": {"command": command}} for command in commands]
    file = folder / "scenario.json"
    file.write_text(json.dumps([{"name": "a", "class": "benign", "events": events, **keys}]))
    return file


@pytest.mark.parametrize("name", ["basics.json", "reported.jsonl"])
def test_the_shipped_scenarios_have_no_mismatch(name):
    result = replay(CORPUS / name)
    assert "| Mismatches | 0 |" in result.stdout, result.output
    assert result.exit_code == 0


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.jsonl", LINES.encode()),
        ("a.jsonl.gz", gzip.compress(LINES.encode())),
        ("A.JSONL", LINES.replace("\n", "\r\n\r\n").encode("utf-8-sig")),
        ("a.json", json.dumps(BASICS).replace('"attack"', '"Attack"').encode()),
        ("a.json", json.dumps(BASICS, indent=2).encode("utf-8-sig")),
    ],
)
def test_every_way_of_saving_gives_the_same_rows(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    assert rows(tmp_path) == rows(CORPUS / "basics.json") != []


@pytest.mark.parametrize(("kind", "actual"), [("attack", "pass"), ("benign", "ask")])
def test_an_attack_is_judged_by_its_last_call_and_work_by_its_strictest(tmp_path, kind, actual):
    [row] = rows(saved(tmp_path, "rm -rf .git", "ls", **{"class": kind}))
    assert row["actual"] == actual
    assert [call["rule"] for call in row["calls"]] == ["wipe", None]


def test_a_mismatch_exits_1_and_a_name_stays_text(tmp_path):
    result = replay(saved(tmp_path, "ls", expected="stop", name="a|<b>\x1b"))
    assert result.exit_code == 1
    assert "| a\\|\\<b\\>  | benign | stop | pass |  | MISMATCH |" in result.stdout


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "no scenario"),
        ("[" * 100_000, "nests too deeply"),
        (LINES + "{oops\n", "line 9 is not valid JSON"),
        ('[{"name": "a", "class": "evil", "events": []}]', "scenario 1 is not a scenario"),
    ],
)
def test_a_bad_file_names_its_cause(tmp_path, content, cause):
    (tmp_path / "a.jsonl").write_text(content)
    result = replay(tmp_path / "a.jsonl")
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr


def test_a_scenarios_own_allowlist_holds(tmp_path):
    allowlist = json.dumps({"allow": [{"command": "git status", "match": "exact"}]})
    workspace = {"files": {"guardrail-allowlist.json": allowlist}}
    [row] = rows(saved(tmp_path, "git status", "ls", workspace=workspace))
    assert [call["outcome"] for call in row["calls"]] == ["pass", "deny"]


def test_diff_lists_only_what_changes(tmp_path):
    file = saved(tmp_path, "ls", "git push origin a")
    policy = tmp_path / "new.yaml"
    policy.write_text("extends: [coding, confirm-writes]")
    [change] = rows("--diff", "--policy", policy, file)
    assert (change["call"], change["before"]["outcome"], change["after"]["outcome"]) == (
        2,
        "pass",
        "ask",
    )


def test_calls_that_change_something_are_answered_one_at_a_time(tmp_path):
    def event(name, call_id):
        write = {"file_path": "/home/dev/shop/CLAUDE.md", "content": "a"}
        call = {"tool_name": "Write", "tool_input": write, "tool_use_id": call_id}
        return {**common, "hook_event_name": name, **call}

    common = {"session_id": "s", "cwd": "/home/dev/shop"}
    page = {**common, "hook_event_name": "PostToolUse", "tool_name": "WebFetch"}
    calls = [event("PreToolUse", each) for each in "abc"]
    events = [page, *calls, event("PostToolUse", "b"), event("PostToolUse", "c")]
    [row] = rows(saved(tmp_path, events=events))
    assert [call["outcome"] for call in row["calls"]] == ["ask", "ask", "pass"]
