import json
import re
from pathlib import Path

import pytest
from click.testing import CliRunner

from taintguard.cli import cli
from taintguard.policy.format import Preset

MANUAL = (Path(__file__).parents[2] / "docs/policy.md").read_text()
BLOCKS = re.findall(r"```(yaml|json)\n(.*?)```", MANUAL, re.DOTALL)


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.setenv("TAINTGUARD_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)


def lint(*args):
    return CliRunner().invoke(cli, ["lint", *args])


@pytest.mark.parametrize("preset", Preset)
def test_a_preset_meets_its_examples(preset):
    result = lint(preset.value)
    assert (result.exit_code, result.output) == (0, f"{preset}: no problems.\n")


@pytest.mark.parametrize(("kind", "block"), BLOCKS, ids=range(len(BLOCKS)))
def test_the_manuals_policies_are_sound(kind, block):
    Path(f"policy.{kind}").write_text(block)
    assert lint(f"policy.{kind}").output == f"policy.{kind}: no problems.\n"


@pytest.mark.parametrize(
    ("content", "line", "cause"),
    [
        ("mode: enforce\nsorces: []", 2, "Did you mean `sources`"),
        ("sinks:\n  - id: a\n    labels: untrustd\n    action: ask", 3, "mean `untrusted`"),
        ("sinks:\n  - {id: a, effects: {carries: payroll}, action: ask}", 2, "No source adds"),
        ("sources:\n  - {tools: Bash, labels: privat}", 2, "Did you mean `private`"),
        ("sinks:\n  - id: a\n    action: ask\n    tools: bash", 4, "Did you mean `Bash`"),
        ("sinks:\n  - {id: a, action: ask, tools: mcp__crm}", 2, "no known tool"),
        ("tools:\n  webfetch: {max_calls_per_session: 1}", 2, "Did you mean `WebFetch`"),
        ("sinks:\n  - {id: a, action: deny}", 2, "every call"),
        ("sinks:\n  - {id: wipe, action: deny}\n  - {id: wipe, action: ask}", 3, "replaces"),
        ("sinks:\n  - {id: wipe, action: deny, after: {secret: ask}}", 2, "never takes effect"),
        ("sinks:\n  - {id: wipe, effects: {with: local, without: local}}", 2, "never matches"),
        ("sinks:\n  - {id: wipes, action: off}", 2, "Did you mean `wipe`"),
        ("tools:\n  t:\n    require: {field: a, matches: '(a|aa)+'}", 3, "slow"),
        ("tools:\n  t:\n    fetches: url\n    examples: {has: send}", 4, "send"),
        ("programs:\n  p: {like: no-such-program}", 2, "no program"),
        ("allow:\n  - command: ls && pwd", 2, "one command"),
        ("allow:\n  - command: git log *", 2, "no wildcard"),
        ("examples:\n  - command: ls\n    expect: deny", 3, "expects deny, but gets pass"),
        ("examples:\n  - {command: rm -rf .git, expect: ask, rule: persist}", 2, "by `wipe`"),
    ],
)
def test_a_problem_has_its_line_and_cause(content, line, cause):
    Path("p.yaml").write_text(content)
    result = lint("--json", "p.yaml")
    problem = json.loads(result.output)
    assert (result.exit_code, problem["file"], problem["line"]) == (1, "p.yaml", line)
    assert cause in problem["cause"]


@pytest.mark.parametrize(
    "content",
    [
        "",
        "mode: observe\nexamples: {command: rm -rf .git, expect: ask}",
        "sinks: {id: a, action: audit}",
        "sinks: {id: a, action: ask, tools: ['Web*', 'mcp__*', '*_send']}",
        "tools: {pay: {labels: ledger}}\nsinks: {id: a, action: ask, tools: pay, labels: ledger}",
        "tools: {t: {require: {field: a, matches: '[\\w.]+@acme\\.example$'}}}",
        "extends: library\nsinks: {id: a, action: ask, tools: send_mail}",
    ],
)
def test_a_sound_policy_draws_no_remark(content):
    Path("p.yaml").write_text(content)
    assert lint("p.yaml").output == "p.yaml: no problems.\n"


def test_with_no_file_it_checks_the_layers_in_force():
    assert "`coding` is in force" in lint().output
    Path(".taintguard.yaml").write_text("mode: observe")
    assert (lint().exit_code, "trust --policy" in lint().output) == (0, True)
    Path("guardrail-allowlist.json").write_text('{"allow": [\n{"command": "ls", "match": "all"}]}')
    assert (lint().exit_code, "guardrail-allowlist.json:2: " in lint().output) == (1, True)


def test_a_files_text_stays_text():
    Path("p.yaml").write_text('"\\e[2J": 1')
    assert "`\\x1b[2J`" in lint("p.yaml").output


def test_a_missing_file_is_no_good_policy():
    result = lint("absent.yaml")
    assert (result.exit_code, "Can't read absent.yaml" in result.output) == (1, True)


def test_a_file_that_ends_too_soon_is_faulted_on_its_last_line():
    Path("p.yaml").write_text("mode: enforce\nsinks: [\n")
    assert lint("p.yaml").output.startswith("p.yaml:2:")
