import json

import pytest

from taintguard.core.effects import Effect, Kind, Target, TargetKind
from taintguard.core.errors import PolicyConfigError
from taintguard.core.policy import AllowedCommand, Mode, Outcome
from taintguard.policy import load_policy
from taintguard.policy.schema import SCHEMA_FILE, schema_text

CLEAN = """\
extends: [coding]
mode: observe
sources:
  - tools: ["mcp__crm__read_*"]
    labels: [private]
    at: attempt
sinks:
  - id: no
    labels: [private]
    tools: [on]
    action: deny
"""
BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]\n" for n in range(1, 60))


def sinks(policy):
    return {sink.id: sink for sink in policy.sinks}


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        "\ufeff" + CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "  \n\n"),
        CLEAN.encode("utf-16"),
        CLEAN.replace("[", "").replace("]", ""),
        CLEAN.replace("observe", "Observe").replace("deny", "DENY").replace("private", "Private"),
        "---\n" + CLEAN + "trusted:\n",
        CLEAN.removeprefix("extends: [coding]\n"),
    ],
)
def test_a_file_as_people_save_it(load, content):
    policy = load(content)
    assert policy.mode is Mode.OBSERVE
    assert [(s.labels, s.at_attempt) for s in policy.sources] == [(("private",), True)]
    assert policy.sinks[:-1] == load_policy("coding").sinks
    sink = policy.sinks[-1]
    assert (sink.id, sink.tools, sink.labels) == ("no", ("on",), ("private",))
    assert sink.action is Outcome.DENY


@pytest.mark.parametrize("content", ["", "\n\n", "# nothing\n", "---\n", "{}", "extends:\n"])
def test_an_empty_file_is_the_default(load, content):
    assert load(content).sinks == load_policy("coding").sinks
    assert load(content, default="library").sinks == load_policy("library").sinks


@pytest.mark.parametrize(
    ("content", "line", "cause"),
    [
        ("mode: enforce\nsink: []", 2, "Did you mean `sinks`"),
        ("mode: enforce\nmode: observe", 2, "also on line 1"),
        ("extends: [codng]", 1, "Did you mean `coding`"),
        ("sinks:\n  - id: a\n    action: block", 3, "Choose from"),
        ("sinks:\n  - action: deny", 2, "Add `id`"),
        ("sinks:\n  - id: relase\n    action: off", 2, "Did you mean `release`"),
        ("sinks:\n  - id: mine\n    tools: Bash", 2, "give an `action`"),
        ("sinks:\n  - id: a\n    effects:\n      - with: vouchd", 4, "Did you mean `vouched`"),
        ("sinks:\n  - {id: taint, action: ask}", 2, "belongs to `tools`"),
        ("trusted:\n  destinations: [*@acme.example]", 2, "quote text"),
        ("trusted:\n  destinations:\n    -\n", 2, "length"),
        ("trusted:\n\tprompt: false", 2, "Indent with spaces"),
        ("mode: [enforce]", 1, "one value"),
        ("- mode", 1, "`key: value`"),
        ("approval_seconds: soon", 1, "whole number"),
        ("tools:\n  t:\n    require: {field: a, matches: '('}", 3, "not valid"),
        ("tools:\n  t:\n    require: {field: a, max: nan}", 3, "finite"),
        ("tools:\n  t:\n    arguments: {to: string}\n    taint_fields: too", 3, "mean `to`"),
        ("tools:\n  t: {arguments: {to: strng}}", 2, "no type"),
        ("programs:\n  p: {does: explode}", 2, "no action"),
        ('allow:\n  - command: "echo \'a"', 2, "open quote"),
        ("mode: enforce\n---\nmode: observe", 2, "another document"),
        (b"mode: \xff", 1, "UTF-8"),
        pytest.param(BOMB, 14, "expands to over", id="bomb"),
        pytest.param("tools: &a {t: {cases: [*a]}}", 1, "expands to over", id="endless"),
        pytest.param("[" * 500_000, 1, "nest", id="deep"),
        pytest.param("- " * 400_000, 1, "nests more than", id="deep-block"),
        pytest.param("#" * 2_000_000, 1, "bytes", id="huge"),
    ],
)
def test_a_mistake_has_its_line_and_cause(load, content, line, cause):
    with pytest.raises(PolicyConfigError) as raised:
        load(content)
    assert f"policy.yaml:{line}: " in str(raised.value)
    assert cause in str(raised.value)


def test_every_broken_entry_is_told(load):
    with pytest.raises(PolicyConfigError) as raised:
        load("mod: x\nsinks:\n  - {id: a, acton: deny}\n  - {id: b, action: dny}")
    assert len(str(raised.value).splitlines()) == 3


def test_a_missing_file_or_preset():
    with pytest.raises(PolicyConfigError, match="Did you mean `rule-of-two`"):
        load_policy("rule-of-too")


def test_one_sink_is_changed_in_place_or_switched_off(load):
    policy = load(
        "sinks: [{id: send-secret, action: ask}, {id: persist, action: off},"
        " {id: guard-settings, says: Mine.}]"
    )
    coding, changed = sinks(load_policy("coding")), sinks(policy)
    assert list(changed) == [name for name in coding if name != "persist"]
    assert changed["send-secret"].after == ()
    assert changed["send-secret"].effects == coding["send-secret"].effects
    assert changed["guard-settings"].after == coding["guard-settings"].after


@pytest.mark.parametrize(
    ("pattern", "target", "matches"),
    [
        ("~/.aws/**", "/home/dev/.aws/config", True),
        ("~/.aws/", "/home/dev/.aws", True),
        ("~/.aws/**", "/home/dev/.awsome", False),
        ("deploy/**", "/srv/[a]/deploy/prod/app.yaml", True),
        ("./deploy/**/*.yaml", "/srv/[a]/deploy/app.yaml", True),
        ("deploy/**", "/srv/a/deploy/app.yaml", False),
        ("deploy/**", "/srv/[a]/src/deploy/app.yaml", False),
        ("*.Prod.example", "db.prod.example", True),
        ("github.com/acme/*", "github.com/evil/shop", False),
    ],
)
def test_target_patterns(load, pattern, target, matches):
    content = f"sinks: [{{id: s, action: ask, effects: [{{targets: '{pattern}'}}]}}]"
    effect = Effect(Kind.WRITE, Target(TargetKind.PATH, target))
    sink = load(content, root="/srv/[a]", home="/home/dev").sinks[-1]
    assert sink.effects[0].matches(effect) is matches


def test_an_allowlist_file(load):
    policy = load(
        '{\n\t"_comment": "ours",\n\t"allow": [{"command": "git  commit -m \'a b\'"},\n'
        '\t\t{"command": "git log", "match": "Prefix", "why": "history"}],\n'
        '\t"deny_reason_shown_to_agent": false}',
        name="guardrail-allowlist.json",
    )
    assert policy.allowlist == (
        AllowedCommand(("git", "commit", "-m", "a b"), False),
        AllowedCommand(("git", "log"), True),
    )
    assert {"allowlist", "send-secret"} <= set(sinks(policy))
    assert not policy.shows_deny_reason


def test_a_tool_entry_holds_limits_and_a_description(load):
    policy = load(
        "tools:\n"
        "  pay: {risk: critical, sends_to: {to: account}, max_calls_per_session: 1,\n"
        "        require: {field: amount, max: 50}}\n"
        "  Bash: {max_calls_per_session: 9}\n"
    )
    pay, bash = policy.limits
    assert (pay.budget, [rule.name for rule in pay.rules], bash.budget) == (1, ["Max(amount)"], 9)
    assert (policy.tools["pay"].sends_to, policy.tools["pay"].watch) == ({"to": "account"}, ("*",))
    assert "Bash" not in policy.tools


def test_the_shipped_schema_is_current():
    assert SCHEMA_FILE.read_text() == schema_text(), f"taintguard init --schema > {SCHEMA_FILE}"


def test_json_escapes_and_pasted_spaces_in_an_allowlist(load):
    content = json.dumps({"allow": [{"command": "echo\xa0\N{ROCKET} '\\ud83d\\ude80'"}]})
    words = ("echo", "\N{ROCKET}", "\\ud83d\\ude80")
    assert load(content, name="list.json").allowlist == (AllowedCommand(words, False),)


def test_a_policy_in_json_is_not_taken_for_an_allowlist(load):
    policy = load('{"mode": "observe"}', name="policy.json")
    assert (policy.mode, "allowlist" in sinks(policy)) == (Mode.OBSERVE, False)
