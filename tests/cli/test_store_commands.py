"""`taintguard audit`, `prune` and `erase`."""

import json
import signal
import subprocess
import sys
from contextlib import closing

import pytest
from click.testing import CliRunner

from taintguard.cli import cli
from taintguard.runtime.stores import open_store
from tests.support.faults import Agent
from tests.support.stores import record, write


@pytest.fixture(autouse=True)
def agent(tmp_path, monkeypatch):
    monkeypatch.setenv("TAINTGUARD_HOME", str(tmp_path))
    monkeypatch.delenv("TAINTGUARD_STORE", raising=False)
    with closing(open_store()) as store:
        agent = Agent(store)
        agent.start("clean").may_upload("clean")
        agent.start("steered").read_page("steered").may_upload("steered")
        yield agent


def run(*arguments, typed=None):
    return CliRunner().invoke(cli, arguments, input=typed, catch_exceptions=False)


def lines(*arguments):
    return [json.loads(line) for line in run(*arguments, "--json").stdout.splitlines()]


def test_json_has_passes_too():
    passed, stopped = lines("audit", "--event", "attempt")
    fixed = {"timestamp", "session_key", "event", "tool", "category", "outcome", "rule", "reason"}
    assert fixed <= set(passed)
    assert (passed["outcome"], stopped["category"]) == ("pass", "send")
    assert lines("audit", "--rule", stopped["rule"]) == [stopped]
    assert lines("audit", "--session", stopped["session_key"][:8], "--last", "1") == [stopped]


@pytest.mark.parametrize(
    ("options", "numbers"),
    [
        ("", [1, 2, 3, 4, 5]),
        ("--session clean", [1, 2]),
        ("--outcome ask --outcome DENY", [5]),
        ("--tool Bash", [2, 5]),
        ("--since 1h --after 3", [4, 5]),
        ("--since 0s", []),
        ("--tenant other", []),
    ],
)
def test_filters(options, numbers):
    assert [each["number"] for each in lines("audit", *options.split())] == numbers


def test_the_table(agent):
    write(agent.store, "s", record(tool="[bold]\x1b[2J"))
    shown = run("audit").stdout
    assert "+untrusted (blog.example)" in shown
    assert "drop.example" in shown
    assert r"[bold]\x1b[2J" in shown
    assert run("audit", "--tool", "none").stdout == "No records match.\n"


def test_follow(agent):
    command = [sys.executable, "-m", "taintguard", "audit", "--follow", "--json", "--last", "1"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        try:
            assert json.loads(process.stdout.readline())["number"] == 5
            agent.may_upload("clean")
            assert json.loads(process.stdout.readline())["number"] == 6
        finally:
            process.send_signal(signal.SIGTERM)


def test_export_through_logging(tmp_path):
    (tmp_path / "logging.yaml").write_text(
        "version: 1\n"
        f"handlers: {{file: {{class: logging.FileHandler, filename: {tmp_path}/out}}}}\n"
        "loggers: {taintguard.audit: {handlers: [file]}}\n"
    )
    command = [sys.executable, "-m", "taintguard", "audit", "--logging", tmp_path / "logging.yaml"]
    subprocess.run(command, check=True)
    assert list(map(json.loads, (tmp_path / "out").read_text().splitlines())) == lines("audit")


def test_verify(agent):
    assert run("audit", "--verify").stdout.startswith("The audit is whole (5 checked")
    agent.store.database.run("DELETE FROM audit WHERE number = 3")
    result = run("audit", "--verify")
    assert result.exit_code == 1
    assert "1 missing before record 4" in result.stdout


def test_prune(agent):
    assert lines("prune") == [{"sessions": 0, "records": 0}]
    assert lines("prune", "--older-than", "0s") == [{"sessions": 2, "records": 5}]
    assert agent.monitor.state("clean").lost
    assert lines("audit", "--verify")[0]["verified"]


def test_a_loss_is_told_until_it_is_accepted(tmp_path):
    (tmp_path / "store.db").unlink()
    assert "was deleted" in run("audit").stderr
    run("prune", "--accept-losses")
    assert run("audit").stderr == ""


def test_erase(agent):
    assert run("erase", "steered", typed="n\n").exit_code == 130
    assert lines("erase", "steered", "--yes") == [{"sessions": 1, "records": 3}]
    assert len(lines("audit", "--session", "clean")) == 2
    assert "Sessions removed: 1." in run("erase", "--all", typed="y\n").stdout
    assert [each["event"] for each in lines("audit")] == ["erase"]
    assert lines("audit", "--verify")[0]["verified"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["erase"], "Name one session"),
        (["erase", "clean", "--all"], "Name one session"),
        (["erase", "", "--yes"], "has no session"),
        (["audit", "--session", "nobody"], "has no session"),
        (["audit", "--store", "memory:"], "lives only inside"),
        (["audit", "--logging", __file__], "not a logging dictConfig"),
        (["prune", "--older-than", "30"], "not a duration"),
    ],
)
def test_mistakes_are_explained(arguments, message):
    result = run(*arguments)
    assert (result.exit_code, message in result.stderr) == (2, True)
